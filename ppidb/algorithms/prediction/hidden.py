"""The probability that a protein whose annotations are hidden has a term.

Near proteins vote, and an ensemble learns from the annotated ones what such votes are worth.
"""

import numpy as np

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction import abstention, perceptron
from ppidb.algorithms.prediction.features import Voters, Votes
from ppidb.algorithms.prediction.inputs import Annotations, Flags, Singles
from ppidb.algorithms.prediction.ontology import obey_ontology
from ppidb.algorithms.prediction.prepared import Prepared
from ppidb.algorithms.prediction.scores import DECIMALS, FIRST_SOURCE, FLOOR, NETWORK, Scores
from ppidb.algorithms.workers import blocks

CEILING = 0.999
TRAINING_PROTEINS = 8_000
DECAY = 100.0  # weight decay is this over the number of training proteins
MOST_DECAY = 1.0
PROTEINS_AT_ONCE = 64
LEAST_EFFECT = 1.5  # the factor by which evidence must raise the odds to count as support


class HeldOutModel:
    """A fit to some annotations, of which every term must have a carrier.

    `abstained` marks the proteins that get no score, and `used` the sources that have a say.
    """

    def __init__(self, prepared: Prepared, annotations: Annotations, seed: int) -> None:
        terms, rng = annotations.terms, np.random.default_rng(seed)
        self.annotations, self.abstained = annotations, np.ones(terms.shape[0], bool)
        self.used = np.array([abstention.is_informative(s, terms) for s in prepared.sources], bool)
        if not terms.nnz:
            return
        self._voters = Voters(prepared.without(*np.flatnonzero(~self.used)), annotations)
        training = rng.permutation(self._voters.annotated)[:TRAINING_PROTEINS]
        examples = self._voters.examples(training, rng)
        if not len(examples.rate):
            return
        self._ensemble = perceptron.fit(examples, min(DECAY / len(training), MOST_DECAY), rng)
        # Laplace's rule of succession: a few proteins cannot vouch for near certainty.
        self._ceiling = min(CEILING, (len(training) + 1) / (len(training) + 2))
        self.abstained = abstention.unlike_training(
            prepared.network, self._voters.tallies[0].voter_weight, self._voters.annotated
        )

    def score(self, targets: Ints, *, explain: bool, best_only: bool = False) -> Scores:
        """Score the targets, which are distinct and in order.

        No term scores above an ancestor, and one that no other protein carries is not scored. An
        annotated target is scored from the other proteins' annotations; its own count only as
        training examples for the weights that all proteins share. Without `explain`, nothing is
        marked as support. With `best_only`, an annotated target has fewer candidates.
        """
        scored = blocks(targets[~self.abstained[targets]], PROTEINS_AT_ONCE)
        found = (self._block(own, explain, best_only) for own in scored)
        return Scores.joined([Scores.empty(len(self.used)), *found])

    def _block(self, targets: Ints, explain: bool, best_only: bool) -> Scores:
        pairs, _ = self._voters.candidates(targets, best_only=best_only)
        features, votes = self._voters.features(pairs)
        log_odds = self._ensemble.log_odds(features)
        score = np.minimum(perceptron.chance(log_odds), self._ceiling)
        score = obey_ontology(pairs.protein, pairs.term, score, self.annotations.ancestors)
        support = np.zeros((len(score), FIRST_SOURCE + len(self.used)), bool)
        if explain:
            columns = np.array([NETWORK, *FIRST_SOURCE + np.flatnonzero(self.used)])
            support[:, columns] = _support(self._ensemble, features, votes, log_odds)
        scores = Scores(pairs.protein, pairs.term, score.round(DECIMALS), support)
        return scores[score >= FLOOR]


def _support(
    ensemble: perceptron.Ensemble, features: Singles, votes: list[Votes], log_odds: Singles
) -> Flags:
    """Pairs × kinds of evidence: those whose votes raise the odds clearly, or else the most."""
    voted = np.column_stack([vote.voted for vote in votes])
    if len(votes) == 1:
        return voted
    effect = np.zeros(voted.shape)
    for kind, vote in enumerate(votes):
        without = features.copy()
        without[vote.rows] = ensemble.scaling.low[vote.rows, None]
        effect[:, kind] = (log_odds - ensemble.log_odds(without)) * vote.voted
    enough = np.minimum(effect.max(axis=1, keepdims=True), np.log(LEAST_EFFECT))
    return (effect > 0) & (effect >= enough)
