"""What other proteins' annotations say about a protein and a term.

Every feature leaves the protein's own annotations out. An annotated protein therefore looks
as it would if it were hidden, and can serve as a training example.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.inputs import COMPONENT, FUNCTION, Annotations, Flags, Singles
from ppidb.algorithms.prediction.partners import Partners
from ppidb.algorithms.prediction.perceptron import Examples
from ppidb.algorithms.prediction.prepared import Prepared
from ppidb.algorithms.prediction.tally import (
    LOGGED,
    MEASURES,
    VoteInputs,
    promising,
    spread,
    standing,
    tally,
)
from ppidb.algorithms.workers import blocks

CANDIDATES = 1000  # the most terms that one protein is scored for
SHORT_LIST = 600  # the same for an annotated one, where only its best are wanted
PRIOR_VOTE = 0.05  # the promise of a term that is on every protein, in units of diffusion
PROTEINS_AT_ONCE = 128
TYPICAL_BREADTH = 4.0  # the log of a protein's number of terms


@dataclass(frozen=True)
class Pairs:
    """Protein–term pairs as parallel arrays, grouped by protein.

    `is_true` marks those that are annotated.
    """

    protein: Ints
    term: Ints
    is_true: Flags


@dataclass(frozen=True)
class Votes:
    """What one kind of evidence says of some pairs.

    `rows` are those of the features that depend on which partners carry the term, and `voted`
    says whether any near one does.
    """

    rows: slice
    voted: Flags


class Tally:
    """The visible annotations, arranged for voting by one kind of evidence."""

    def __init__(self, partners: Partners, terms: csr_array) -> None:
        self.inputs = _vote_inputs(partners.start, partners.partner, partners.nearness, terms)
        self._support, self.voter_weight = standing(self.inputs)
        self._voter_weight = self.voter_weight + np.float32(0.01)
        term_support = np.bincount(terms.indices, self._support, terms.shape[1])
        self._term_support = term_support.astype(np.float32)
        self._reach = CarrierSums(self.inputs.reach, terms)
        # A column for each protein: how much there is to go on.
        self._standing = np.array(
            [*np.log(self._voter_weight.T), partners.log_degree, partners.log_strength],
            dtype=np.float32,
        )
        self._n_votes = MEASURES + partners.nearness.shape[1] + 1
        self.n_features = self._n_votes + 1 + len(self._standing)

    def fill(self, pairs: Pairs, features: Singles, first: int) -> Votes:
        """Write this evidence's features, from the row `first` on."""
        protein, term, is_true = pairs.protein, pairs.term, pairs.is_true
        rows, n = features[first : first + self.n_features], self._n_votes
        short, direct = tally(
            self.inputs, self._support, self._voter_weight, protein, term, is_true, rows[: n - 1]
        )
        # One partner's molecular function says far less than three partners' do.
        np.log1p(direct, out=rows[n - 1])
        np.log(rows[:LOGGED], out=rows[:LOGGED])
        # Nearness is symmetric: a carrier gives the others as much support as it gets.
        among_carriers = np.maximum(self._term_support.take(term) - 2 * short * is_true, 0)
        np.sqrt(among_carriers / (self._reach.others(pairs) + 0.5), out=rows[n])
        spread(self._standing, protein, rows[n + 1 :])
        return Votes(slice(first, first + n), short > 0)


class CarrierSums:
    """A value of each protein, summed over a term's carriers."""

    def __init__(self, values: Floats, terms: csr_array) -> None:
        self._values = values.astype(np.float32)
        self._sums = (values @ terms).astype(np.float32)

    def others(self, pairs: Pairs) -> Singles:
        """Each pair's sum, without its own protein."""
        sums = self._sums.take(pairs.term)
        sums[pairs.is_true] -= self._values.take(pairs.protein[pairs.is_true])
        return sums


class Voters:
    """The visible annotations, arranged for voting by the network and by each further source."""

    def __init__(self, prepared: Prepared, annotations: Annotations) -> None:
        terms = annotations.terms
        sizes = np.diff(terms.indptr)
        self.annotated, self._has_terms = np.flatnonzero(sizes), sizes > 0
        self.tallies = [Tally(p, terms) for p in (prepared.network, *prepared.sources)]
        pooled = prepared.pooled()
        self._pooled = _vote_inputs(pooled.indptr, pooled.indices, pooled.data[:, None], terms)
        others = len(self.annotated) - (sizes > 0)
        self._prior = (PRIOR_VOTE / np.maximum(others, 1)).astype(np.float32)
        # A protein's own terms count one carrier fewer, so the next commonest could pass them.
        carriers = self._pooled.carriers
        least = np.sort(carriers)[-CANDIDATES - 1 :][0] - 1
        self._commonest = np.flatnonzero(carriers >= least).astype(np.uint32)
        self._mean_degree = float(prepared.network.log_degree.mean())
        self._degree = CarrierSums(prepared.network.log_degree, terms)
        self._breadth = CarrierSums(np.log(np.maximum(sizes, 1)), terms)
        depth = np.log1p(np.diff(annotations.ancestors.indptr))
        aspects = [annotations.aspect == a for a in (FUNCTION, COMPONENT)]
        self._about_terms = np.array([depth, *aspects], np.float32)
        self._n_features = sum(each.n_features for each in self.tallies) + 6

    def candidates(
        self, proteins: Ints, rng: np.random.Generator | None = None, *, best_only: bool = False
    ) -> tuple[Pairs, Singles]:
        """The proteins' most promising pairs; with `rng`, only a sample of the false ones.

        With them comes the chance that sampling keeps each, if it is false.
        """
        is_short = best_only & self._has_terms[proteins]
        places = np.where(is_short, SHORT_LIST, CANDIDATES).clip(0, len(self._pooled.carriers))
        n = places.sum()
        draws = np.zeros(n, np.float32) if rng is None else rng.random(n, np.float32)
        *pairs, rate = promising(
            self._pooled, proteins, self._prior, self._commonest, places, draws
        )
        return Pairs(*pairs), rate

    def examples(self, proteins: Ints, rng: np.random.Generator) -> Examples:
        """The annotated proteins' promising pairs, with a sample of the false ones."""
        drawn = [self.candidates(own, rng) for own in blocks(proteins, PROTEINS_AT_ONCE)]
        rate = np.concatenate([rate for _, rate in drawn])
        features, end = np.empty((len(rate), self._n_features), np.float32), 0
        for pairs, own in drawn:
            features[end : end + len(own)] = self.features(pairs)[0].T
            end += len(own)
        return Examples(features, np.concatenate([pairs.is_true for pairs, _ in drawn]), rate)

    def features(self, pairs: Pairs) -> tuple[Singles, list[Votes]]:
        """A column for each pair, and each kind of evidence's votes, the network's first."""
        features = np.empty((self._n_features, len(pairs.term)), np.float32)
        votes, first = [], 0
        for each in self.tallies:
            votes.append(each.fill(pairs, features, first))
            first += each.n_features
        # The term: how common, on what kind of protein, how deep, and of which aspect.
        carriers = self._pooled.carriers.take(pairs.term) - pairs.is_true
        features[first] = np.log(np.maximum(carriers, 1))
        features[first + 1] = (self._degree.others(pairs) + 2 * self._mean_degree) / (carriers + 2)
        features[first + 2] = (self._breadth.others(pairs) + 2 * TYPICAL_BREADTH) / (carriers + 2)
        spread(self._about_terms, pairs.term, features[first + 3 :])
        return features, votes


def _vote_inputs(start: Ints, partner: Ints, nearness: Singles, terms: csr_array) -> VoteInputs:
    n, n_terms = terms.shape
    reach = csr_array((nearness[:, 0], partner, start), (n, n)) @ np.ones(n)
    return VoteInputs(
        start.astype(np.uint32),
        partner.astype(np.uint32),
        np.ascontiguousarray(nearness, dtype=np.float32),
        terms.indptr.astype(np.uint32),
        terms.indices.astype(np.uint32),
        reach + 1e-3,
        np.bincount(terms.indices, minlength=n_terms).astype(np.float32),
    )
