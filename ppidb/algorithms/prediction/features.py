"""What other proteins' annotations say about a protein and a term.

Every feature leaves the protein's own annotations out. An annotated protein therefore looks
as it would if it were hidden, and can serve as a training example.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.diffusion import Singles
from ppidb.algorithms.prediction.partners import Partners
from ppidb.algorithms.prediction.tally import (
    Ballots,
    Flags,
    annotation_support,
    candidate_pairs,
    tally,
)

CANDIDATES = 700  # the most terms that one protein is scored for
PRIOR_VOTE = 0.05  # a term on every protein gets this towards candidacy, in units of diffusion
TYPICAL_BREADTH = 4.0  # the log of a protein's number of terms


@dataclass(frozen=True)
class Candidates:
    """Protein–term pairs as parallel arrays, grouped by protein. `features` has a column each.

    `rate` is the chance that sampling keeps the pair if it is false.
    """

    protein: Ints
    term: Ints
    is_true: Flags
    rate: Singles
    features: Singles


class Voters:
    """The visible annotations, arranged for voting."""

    def __init__(self, partners: Partners, terms: csr_array) -> None:
        n, n_terms = terms.shape
        sizes = np.diff(terms.indptr)
        owner = np.repeat(np.arange(n), np.diff(partners.start))
        self.annotated = np.flatnonzero(sizes)
        self._partners = partners
        self._ballots = Ballots(
            partners.start,
            partners.partner,
            partners.nearness,
            terms.indptr.astype(np.int64),
            terms.indices.astype(np.int64),
            np.bincount(owner, partners.nearness[:, 0], n).astype(np.float64) + 1e-3,
            np.bincount(terms.indices, minlength=n_terms).astype(np.float32),
        )
        others = len(self.annotated) - (sizes > 0)
        self._prior = (PRIOR_VOTE / np.maximum(others, 1)).astype(np.float32)
        self._support = annotation_support(self._ballots)
        self._term_support = np.bincount(terms.indices, self._support, n_terms)
        self._breadth = np.log(np.maximum(sizes, 1))
        self._terms = terms
        # For each measure and protein, the nearness summed over annotated partners.
        votes = sizes[partners.partner] > 0
        turnout = [np.bincount(owner, near * votes, n) for near in partners.nearness.T]
        self._turnout = np.array(turnout, dtype=np.float32) + 0.01

    def candidates(self, proteins: Ints, rng: np.random.Generator | None = None) -> Candidates:
        """The proteins' candidate pairs; with `rng`, only a sample of the false ones."""
        shape = len(proteins), min(CANDIDATES, self._terms.shape[1])
        draws = np.zeros(shape, np.float32) if rng is None else rng.random(shape, np.float32)
        protein, term, is_true, rate = candidate_pairs(self._ballots, proteins, self._prior, draws)
        return Candidates(protein, term, is_true, rate, self._features(protein, term, is_true))

    def _features(self, protein: Ints, term: Ints, is_true: Flags) -> Singles:
        def over_other_carriers(values: Floats) -> Floats:
            return (values @ self._terms)[term] - is_true * values[protein]

        votes, nearest, backed = tally(self._ballots, self._support, protein, term, is_true)
        short, long = votes.T[:2]
        turnout = self._turnout.take(protein, axis=1)
        share = votes.T / turnout
        carriers = self._ballots.carriers[term] - is_true
        # Diffusion is symmetric: a carrier gives the others as much support as it gets.
        among_carriers = np.maximum(self._term_support[term] - 2 * is_true * short, 0)
        degree = self._partners.log_degree
        rows = [
            # The vote, by each measure of nearness.
            *np.sqrt(share),
            *np.log(share[:2] + 1e-3),
            np.log(long / carriers + 1e-4),
            np.sqrt(nearest / turnout[0]),
            np.sqrt(backed / (short + 1e-3)),
            # The protein: how much there is to go on.
            *np.log(turnout),
            degree[protein],
            self._partners.log_strength[protein],
            # The term: how common, how clustered, and on what kind of protein.
            np.log(carriers),
            np.sqrt(among_carriers / (over_other_carriers(self._ballots.reach) + 0.5)),
            (over_other_carriers(degree) + 2 * degree.mean()) / (carriers + 2),
            (over_other_carriers(self._breadth) + 2 * TYPICAL_BREADTH) / (carriers + 2),
        ]
        return np.array(rows, dtype=np.float32)
