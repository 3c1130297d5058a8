"""What the partners' annotations say about a protein and a term, leaving the protein's own out."""

from dataclasses import dataclass

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ppidb.graphs.graph import Floats, Ints
from ppidb.prediction.partners import Partners, Singles

CANDIDATES = 600
PRIOR_VOTE = 0.05


@dataclass(frozen=True)
class Candidates:
    """Parallel arrays of protein–term pairs, grouped by protein. `features` has a column each."""

    protein: Ints
    term: Ints
    is_true: NDArray[np.bool_]
    weight: Singles
    features: Singles


class Voters:
    """The visible annotations, arranged for voting."""

    def __init__(self, partners: Partners, terms: csr_array, ancestors: csr_array) -> None:
        n, n_terms = terms.shape
        self.partners = partners
        self.term_start, self.term = terms.indptr.astype(np.int64), terms.indices.astype(np.int64)
        self.n_terms = np.diff(self.term_start)
        self.carriers = np.bincount(self.term, minlength=n_terms)
        self.n_ancestors = np.diff(ancestors.indptr)
        self.n_descendants = np.bincount(ancestors.indices, minlength=n_terms)
        size = np.maximum(self.n_terms, 1)[partners.partner].astype(np.float32)
        self.nearness = np.column_stack(
            [partners.nearness, partners.nearness[:, 0] * 30 / (size + 10)]
        )
        self.nearness[self.n_terms[partners.partner] == 0] = 0
        owner = np.repeat(np.arange(n), np.diff(partners.start))
        self.totals = np.array(
            [np.bincount(owner, column, n) for column in self.nearness.T], dtype=np.float32
        )
        self.reach = np.bincount(owner, partners.nearness[:, 0], n) + 1e-3
        self.support = _support(
            partners.start, partners.partner, self.nearness, self.term_start, self.term, n_terms
        )
        carrier = np.repeat(np.arange(n), self.n_terms)
        self.term_support = np.bincount(self.term, self.support, n_terms)
        self.term_reach = np.bincount(self.term, self.reach[carrier], n_terms)
        self.term_degree = np.bincount(self.term, partners.traits[carrier, 0], n_terms)
        self.term_breadth = np.bincount(self.term, np.log(self.n_terms[carrier]), n_terms)

    def candidates(self, proteins: Ints, rng: np.random.Generator | None = None) -> Candidates:
        p = self.partners
        width = min(CANDIDATES, len(self.carriers))
        annotated = np.count_nonzero(self.n_terms) - (self.n_terms > 0)
        chance = (
            np.zeros((len(proteins), width)) if rng is None else rng.random((len(proteins), width))
        )
        protein, term, own, weight, sums = _tally(
            proteins,
            p.start,
            p.partner,
            self.nearness,
            self.term_start,
            self.term,
            self.support,
            self.reach,
            self.carriers,
            PRIOR_VOTE / np.maximum(annotated, 1),
            chance,
        )
        f4 = np.float32
        m = len(self.totals)
        sums = np.ascontiguousarray(sums.T)
        count = (self.carriers[term] - own).astype(f4)
        totals = self.totals[:, protein]
        share = sums[:m] / (totals + f4(0.01))
        coherence = np.maximum(self.term_support[term] - 2 * own * sums[0], 0) / (
            self.term_reach[term] - own * self.reach[protein] + 0.5
        )
        degree = (
            self.term_degree[term] - own * p.traits[protein, 0] + 2 * p.traits[:, 0].mean()
        ) / (count + 2)
        breadth = (
            self.term_breadth[term] - own * np.log(np.maximum(self.n_terms, 1))[protein] + 8
        ) / (count + 2)
        rows = [
            *np.sqrt(share),
            *np.log(share[:2] + f4(1e-3)),
            *np.log(self.totals + f4(0.01))[:, protein],
            *p.traits.T[:, protein],
            np.log(count),
            np.log(sums[1] / count + f4(1e-4)),
            np.sqrt(sums[m] / (totals[0] + f4(0.01))),
            np.sqrt(np.maximum(sums[m + 1], 0) / (sums[0] + f4(1e-3))),
            np.sqrt(coherence),
            degree,
            breadth,
            np.log1p(self.n_ancestors)[term],
            np.log1p(self.n_descendants)[term],
        ]
        return Candidates(protein, term, own, weight, np.array(rows, dtype=f4))


@numba.njit(cache=True, nogil=True)
def _support(
    start: Ints, partner: Ints, nearness: Singles, term_start: Ints, term: Ints, n_terms: int
) -> Floats:
    """For each annotation, the diffusion that reaches its protein from the term's other carriers."""
    support = np.zeros(len(term))
    votes = np.zeros(n_terms)
    for i in range(len(start) - 1):
        for k in range(term_start[i], term_start[i + 1]):
            votes[term[k]] = 0
        for pair in range(start[i], start[i + 1]):
            j = partner[pair]
            for k in range(term_start[j], term_start[j + 1]):
                votes[term[k]] += nearness[pair, 0]
        for k in range(term_start[i], term_start[i + 1]):
            support[k] = votes[term[k]]
    return support


@numba.njit(cache=True, nogil=True)
def _tally(
    proteins, start, partner, nearness, term_start, term, support, reach, carriers, prior, chance
):  # type: ignore
    m = nearness.shape[1]
    width = chance.shape[1]
    n_terms = len(carriers)
    out_p = np.empty(chance.size, np.int64)
    out_t = np.empty(chance.size, np.int64)
    out_y = np.empty(chance.size, np.bool_)
    out_w = np.empty(chance.size, np.float32)
    out = np.empty((chance.size, m + 2), np.float32)
    sums = np.zeros((n_terms, m + 2), np.float32)
    own = np.zeros(n_terms, np.bool_)
    key = np.zeros(n_terms)
    size = 0
    for row, i in enumerate(proteins):
        sums[:] = 0
        own[:] = False
        for k in range(term_start[i], term_start[i + 1]):
            own[term[k]] = True
        for pair in range(start[i], start[i + 1]):
            j = partner[pair]
            near = nearness[pair, 0]
            for k in range(term_start[j], term_start[j + 1]):
                t = term[k]
                for c in range(m):
                    sums[t, c] += nearness[pair, c]
                sums[t, m] = max(sums[t, m], near)
                sums[t, m + 1] += near * (support[k] - own[t] * near) / reach[j]
        for t in range(n_terms):
            key[t] = sums[t, 0] + prior[i] * (carriers[t] - own[t])
        least = (
            np.partition(key, n_terms - width - 1)[n_terms - width - 1] if n_terms > width else 0.0
        )
        slot = 0
        for t in range(n_terms):
            if key[t] > least:
                rate = min(1.0, 0.03 + 1.0 * key[t] / reach[i])
                if own[t] or chance[row, slot] < rate:
                    out_p[size], out_t[size], out_y[size], out_w[size] = i, t, own[t], 1 / rate
                    for c in range(m + 2):
                        out[size, c] = sums[t, c]
                    size += 1
                slot += 1
    return out_p[:size], out_t[:size], out_y[:size], out_w[:size], out[:size]
