"""What a protein's own terms say about a term that it lacks.

The protein does not carry that term, so it is in none of the counts that speak for it.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction.inputs import COMPONENT, Annotations, Flags, Singles
from ppidb.algorithms.prediction.tally import TINY, Unsigned, spread, threshold_for

FROM_PARTNERS = 120  # a protein's candidates that its partners suggest
FROM_OWN_TERMS = 120  # and those that its own terms do
LOOKALIKES = 30  # the proteins with the most similar annotations, which vote
FAINT = 0.03  # a lower share of an own term's carriers counts as none
SMOOTHING = 2.0  # imagined carriers of each own term, which have nothing else

# The shares that describe a candidate. The first six are of an own term's carriers that have the
# candidate too: the highest, the mean, the mean over the most specific own terms, the highest
# times the converse share, the highest from another aspect, and the most specific terms' summed
# squares. Then come the lookalikes' vote, the closest lookalike that has it, and its highest
# share of an own ancestor's carriers.
HIGHEST, MEAN, SPECIFIC, MUTUAL, ACROSS, SQUARES, VOTE, CLOSEST, OF_ANCESTOR = range(9)
# The counts: its ancestors that the protein has and lacks, the protein's terms in its aspect, and
# the lookalikes' weight.
ANCESTORS_HAD, ANCESTORS_LACKED, IN_ASPECT, VOTER_WEIGHT = range(9, 13)
SCORE = 13  # its score for the protein as if hidden


@dataclass(frozen=True)
class Candidates:
    """New terms of annotated proteins, in order of protein.

    `found` has a column of shares, counts and score for each pair. `breadth` has a value for every
    protein, and `about_terms` a column for every term.
    """

    protein: NDArray[Any]  # of 32 bits, as there are millions
    term: NDArray[Any]
    found: Singles
    breadth: Singles
    about_terms: Singles

    @property
    def score(self) -> Singles:
        """Each pair's, as if the protein were hidden."""
        return self.found[SCORE]

    @property
    def share(self) -> Singles:
        """The highest share of an own term's carriers that have the new one."""
        return self.found[HIGHEST]

    def where(self, chosen: Flags) -> Self:
        pairs = np.flatnonzero(chosen)
        protein, term = self.protein.take(pairs), self.term.take(pairs)
        return replace(self, protein=protein, term=term, found=self.found.take(pairs, axis=1))

    def features(self) -> Singles:
        """A column for each pair. They take twice the room of what they come from."""
        shares, counts = self.found[:ANCESTORS_HAD], self.found[ANCESTORS_HAD:SCORE]
        sizes = [1, len(shares), len(counts), len(shares), 1, 1, len(self.about_terms)]
        features = np.empty((sum(sizes), len(self.term)), np.float32)
        *logged, roots, score, breadth, about_terms = np.split(features, np.cumsum(sizes[:-1]))
        for rows, values, floor in zip(
            logged, (self.score, shares, counts), (1e-3, 3e-3, 1), strict=True
        ):
            np.log(np.add(values, floor, out=rows), out=rows)
        np.sqrt(shares, out=roots)
        score[:], breadth[:] = self.score, self.breadth.take(self.protein)
        spread(self.about_terms, self.term, about_terms)
        return features


class Rows(NamedTuple):
    """Compressed rows: row i is `column[start[i]:start[i + 1]]`, with those of `value`."""

    start: Ints
    column: Unsigned
    value: Singles


class Index(NamedTuple):
    """The annotations, arranged for looking from one term to others.

    `own` is proteins × terms, and 1 only for a protein's most specific terms. `holders` is
    terms × proteins, and `together` counts the carriers of each two terms, unless they are a FAINT
    share of the first's. `length` is the root of a protein's terms' summed `rarity`.
    """

    own: Rows
    holders: Rows
    together: Rows
    ancestors: Rows
    carriers: Singles
    aspect: Ints
    rarity: Singles
    length: Singles


class Cooccurrence:
    """Suggests new terms for annotated proteins. Every term must have a carrier."""

    def __init__(self, annotations: Annotations) -> None:
        terms = annotations.terms.astype(np.float32)
        ancestors = annotations.ancestors.astype(np.float32)
        specific = terms - terms.multiply(terms @ ancestors != 0)
        own, holders = _rows(terms + specific), _rows(csr_array(terms.T))
        carriers = terms.sum(axis=0)
        rarity = np.log((terms.shape[0] + 1) / carriers).astype(np.float32)
        self._index = Index(
            own._replace(value=own.value - 1),
            holders,
            Rows(*_together(own, holders)),
            _rows(ancestors),
            carriers,
            np.unique(annotations.aspect.astype(str), return_inverse=True)[1].astype(np.int64),
            rarity,
            np.sqrt(terms @ rarity),
        )
        self._breadth = np.log(np.maximum(terms.sum(axis=1), 1))
        # A column for each term: how common, on how well studied proteins, how often as their
        # most specific term, how general, and of which aspect.
        self._about_terms = np.array(
            [
                np.log(carriers),
                self._breadth @ terms / carriers,
                (specific.sum(axis=0) + 0.5) / (carriers + 1),
                np.log1p(ancestors.sum(axis=0)),
                annotations.is_function,
                annotations.aspect == COMPONENT,
            ],
            dtype=np.float32,
        )

    def candidates(self, proteins: Ints, as_hidden: csr_array) -> Candidates:
        """The proteins' most promising new terms, given their scores as if hidden."""
        protein, term, found = _describe(self._index, proteins, _rows(as_hidden))
        return Candidates(protein, term, found, self._breadth, self._about_terms)


def _rows(matrix: csr_array) -> Rows:
    matrix = csr_array(matrix)
    return Rows(
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.int32, copy=False).view(np.uint32),
        matrix.data.astype(np.float32, copy=False),
    )


@compiled()
def _together(own: Rows, holders: Rows) -> tuple[Ints, Any, Singles]:
    """For each term, the counts of its carriers' other terms."""
    n_terms, room = len(holders.start) - 1, 0
    for j in range(len(own.start) - 1):
        room += (own.start[j + 1] - own.start[j]) ** 2
    room = min(room, n_terms**2) + 1  # what goes unused takes no memory
    start = np.zeros(n_terms + 1, np.int64)
    column, value = np.empty(room, np.uint32), np.empty(room, np.float32)
    count, met = np.zeros(n_terms, np.float32), np.empty(n_terms + 1, np.uint32)
    for s in range(n_terms):
        carriers, n_met = holders.column[holders.start[s] : holders.start[s + 1]], np.uint64(0)
        for j in carriers if len(carriers) > 1 else carriers[:0]:  # a lone carrier learns nothing
            for t in own.column[own.start[j] : own.start[j + 1]]:
                met[n_met] = t
                n_met += np.uint64(count[t] == 0)
                count[t] += 1
        end, least = start[s], FAINT * (len(carriers) - 1 + SMOOTHING)
        for t in met[:n_met]:
            column[end], value[end] = t, count[t]
            end += count[t] >= least
            count[t] = 0
        start[s + 1] = end
    return start, column[: start[-1]], value[: start[-1]]


@compiled(error_model="numpy")
def _describe(index: Index, proteins: Ints, as_hidden: Rows) -> tuple[Any, Any, Singles]:
    """The candidates as (protein, term, a column of shares, counts and score)."""
    own, ancestors, carriers, aspect = index.own, index.ancestors, index.carriers, index.aspect
    n_terms, most = len(carriers), len(proteins) * (FROM_PARTNERS + FROM_OWN_TERMS)
    protein, term = np.empty(most, np.int32), np.empty(most, np.int32)
    found = np.zeros((SCORE + 1, most), np.float32)
    # By term, and zero between proteins. `met` lists the terms that have a highest share.
    score, highest = np.zeros(n_terms, np.float32), np.zeros(n_terms, np.float32)
    vote, closest = np.zeros(n_terms, np.float32), np.zeros(n_terms, np.float32)
    has, columns = np.zeros(n_terms, np.bool_), np.zeros(n_terms, np.uint32)
    met, promise = np.empty(n_terms + 1, np.uint32), np.empty(n_terms, np.float32)
    in_aspect = np.zeros(aspect.max() + 1 if n_terms else 0)
    shared = np.zeros(len(index.length), np.float32)
    others = np.empty(len(index.length) + 1, np.uint32)
    size = 0
    for i in proteins:
        terms, first = own.column[own.start[i] : own.start[i + 1]], size
        in_aspect.fill(0)
        for s in terms:
            has[s], highest[s] = True, 1  # so that it is never met
            in_aspect[aspect[s]] += 1
        n_met = _highest_shares(index, terms, highest, met)
        voter_weight = np.float32(0.02)
        for j, alike in _lookalikes(index, i, shared, others):
            weight = alike * alike * alike
            voter_weight += weight
            for t in own.column[own.start[j] : own.start[j + 1]]:
                n_met = _meet(t, TINY, highest, met, n_met)
                vote[t] += weight
                closest[t] = max(closest[t], alike)
        scored = slice(as_hidden.start[i], as_hidden.start[i + 1])
        scores = as_hidden.value[scored]
        for place, t in enumerate(as_hidden.column[scored]):
            n_met = _meet(t, TINY, highest, met, n_met)
            promise[place] = score[t] = scores[place] * np.float32(not has[t])
        least_score = threshold_for(promise[: len(scores)], FROM_PARTNERS)
        for place, t in enumerate(met[:n_met]):
            promise[place] = highest[t] + vote[t] / voter_weight
        least_promise = threshold_for(promise[:n_met], FROM_OWN_TERMS)
        for place, t in enumerate(met[:n_met]):
            if (score[t] > least_score) | (promise[place] > least_promise):
                protein[size], term[size], columns[t] = i, t, size + 1
                found[VOTE, size], found[CLOSEST, size] = vote[t] / voter_weight, closest[t]
                found[IN_ASPECT, size], found[SCORE, size] = in_aspect[aspect[t]], score[t]
                n_had, rarest = 0, np.float32(np.inf)
                for a in ancestors.column[ancestors.start[t] : ancestors.start[t + 1]]:
                    n_had += has[a]
                    rarest = min(rarest, carriers[a] if has[a] else rarest)
                found[ANCESTORS_HAD, size] = n_had
                found[ANCESTORS_LACKED, size] = ancestors.start[t + 1] - ancestors.start[t] - n_had
                found[OF_ANCESTOR, size] = carriers[t] / (rarest - 1 + SMOOTHING)
                size += 1
            highest[t] = vote[t] = closest[t] = score[t] = 0
        _add_shares(index, i, columns, found, met)
        found[VOTER_WEIGHT, first:size] = voter_weight
        for place in range(first, size):
            found[MUTUAL, place] /= carriers[term[place]] + np.float32(1)
            columns[term[place]] = 0
        for s in terms:
            has[s] = highest[s] = vote[s] = closest[s] = 0
    return protein[:size], term[:size], found[:, :size]


@compiled(inline="always")
def _meet(t: int, share: np.float32, highest: Singles, met: Unsigned, n_met: Any) -> Any:
    """Raise a term's highest share, and list the term if it is new. Returns the list's length."""
    met[n_met], before = t, highest[t]
    highest[t] = max(before, share)
    return n_met + np.uint64(before == 0)  # a branch would too often be mispredicted


@compiled(error_model="numpy", fastmath={"nnan", "nsz"})
def _highest_shares(index: Index, terms: Unsigned, highest: Singles, met: Unsigned) -> Any:
    """For each term, the highest share of the carriers of one of `terms` that have it."""
    start, column, value = index.together
    n_met = np.uint64(0)
    for s in terms:
        unit = np.float32(1 / (index.carriers[s] - 1 + SMOOTHING))
        others, counts = column[start[s] : start[s + 1]], value[start[s] : start[s + 1]]
        for place in range(len(others)):
            n_met = _meet(others[place], counts[place] * unit, highest, met, n_met)
    return n_met


@compiled(error_model="numpy", fastmath={"nnan", "nsz"})
def _add_shares(index: Index, i: int, columns: Unsigned, shares: Singles, places: Unsigned) -> None:
    """Fill in the shares from the carriers of protein i's terms, for the terms that have a column.

    Columns count from 1, and `places` is room to work in.
    """
    own, aspect = index.own, index.aspect
    start, column, value = index.together
    first, last = own.start[i], own.start[i + 1]
    each, each_specific = np.float32(1 / (last - first)), 1 / own.value[first:last].sum()
    for k in range(first, last):
        s, specific = own.column[k], own.value[k]
        unit, own_aspect = np.float32(1 / (index.carriers[s] - 1 + SMOOTHING)), aspect[s]
        weight = np.float32(specific * each_specific)
        others, counts = column[start[s] : start[s + 1]], value[start[s] : start[s + 1]]
        n_wanted = np.uint64(0)
        for place in range(len(others)):
            places[n_wanted] = place
            n_wanted += np.uint64(columns[others[place]] > 0)
        for place in places[:n_wanted]:
            c, both = np.uint32(columns[others[place]] - 1), counts[place]
            share = both * unit
            across = share * np.float32(aspect[others[place]] != own_aspect)
            shares[HIGHEST, c] = max(shares[HIGHEST, c], share)
            shares[MEAN, c] += each * share
            shares[MUTUAL, c] = max(shares[MUTUAL, c], share * both)
            shares[ACROSS, c] = max(shares[ACROSS, c], across)
            if specific:
                shares[SPECIFIC, c] += weight * share
                shares[SQUARES, c] += share * share


@compiled(error_model="numpy")
def _lookalikes(
    index: Index, i: int, shared: Singles, met: Unsigned
) -> list[tuple[int, np.float32]]:
    """The proteins whose annotations are most like i's, each with how like.

    `shared`, which is zero before and after, and `met` are room to work in.
    """
    own, holders, length = index.own, index.holders, index.length
    n_met = np.uint64(0)
    for s in own.column[own.start[i] : own.start[i + 1]]:
        rarity = index.rarity[s]
        for j in holders.column[holders.start[s] : holders.start[s + 1]]:
            met[n_met] = j
            n_met += np.uint64(shared[j] == 0)
            shared[j] += rarity
    shared[i] = 0
    alike = np.empty(n_met, np.float32)
    for place, j in enumerate(met[:n_met]):
        alike[place], shared[j] = shared[j] / (length[i] * length[j] + np.float32(1e-6)), 0
    least = threshold_for(alike, LOOKALIKES)
    return [(met[place], alike[place]) for place in range(len(alike)) if alike[place] > least]
