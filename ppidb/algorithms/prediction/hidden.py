"""The probability that a protein whose annotations are hidden has a term.

Near proteins vote, and an ensemble learns from the annotated ones what such votes are worth.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction import grounds, perceptron
from ppidb.algorithms.prediction.features import Voters, Votes
from ppidb.algorithms.prediction.inputs import FUNCTION, Annotations, Flags, Singles
from ppidb.algorithms.prediction.ontology import obey_ontology
from ppidb.algorithms.prediction.prepared import Prepared
from ppidb.algorithms.prediction.scores import FIRST_SOURCE, FLOOR, NETWORK, Scores, three_digits

CEILING = 0.999
TRAINING_PROTEINS = 8_000
DECAY = 100.0  # weight decay is this over the number of training proteins
MOST_DECAY = 1.0
PROTEINS_AT_ONCE = 16
LEAST_EFFECT = 1.5  # the factor by which evidence must raise the odds to count as support


@dataclass(frozen=True)
class HiddenScores:
    """`groundless` marks the proteins that get no score, and `used` the sources that had a say."""

    scores: Scores
    groundless: Flags
    used: Flags


def score_as_hidden(
    prepared: Prepared, annotations: Annotations, targets: Ints, seed: int, *, explain: bool
) -> HiddenScores:
    """Score the targets, which are distinct and in order. Every term must have a carrier.

    No term scores above an ancestor, and one that no other protein carries is not scored. An
    annotated target is scored from the other proteins' annotations; its own count only as
    training examples for the weights that all proteins share. Without `explain`, nothing is
    marked as support or as copied.
    """
    terms, n_sources = annotations.terms, len(prepared.sources)
    found = [Scores.empty(n_sources)]
    used = np.array([grounds.is_informative(s, terms) for s in prepared.sources], dtype=bool)
    untrained = HiddenScores(found[0], np.ones(terms.shape[0], bool), used)
    if not terms.nnz:
        return untrained
    rng = np.random.default_rng(seed)
    voters = Voters(prepared.without(*np.flatnonzero(~used)), annotations)
    training = rng.permutation(voters.annotated)[:TRAINING_PROTEINS]
    examples = voters.examples(training, rng)
    if not len(examples.rate):
        return untrained
    ensemble = perceptron.fit(examples, min(DECAY / len(training), MOST_DECAY), rng)
    del examples
    # Laplace's rule of succession: a few proteins cannot vouch for near certainty.
    ceiling = min(CEILING, (len(training) + 1) / (len(training) + 2))
    groundless = grounds.unlike_training(prepared.network, voters.annotated)
    targets = targets[~groundless[targets]]
    is_function = annotations.aspect == FUNCTION
    columns = np.array([NETWORK, *FIRST_SOURCE + np.flatnonzero(used)])
    for first in range(0, len(targets), PROTEINS_AT_ONCE):
        pairs, _ = voters.candidates(targets[first : first + PROTEINS_AT_ONCE])
        features, votes = voters.features(pairs)
        log_odds = ensemble.log_odds(features)
        score = np.minimum(expit(log_odds), ceiling)
        score = obey_ontology(pairs.protein, pairs.term, score, annotations.ancestors)
        support = np.zeros((len(score), FIRST_SOURCE + n_sources), bool)
        copied = np.zeros(len(score), bool)
        if explain:
            support[:, columns] = _support(ensemble, features, votes, log_odds)
            few = votes[0].direct < grounds.LEAST_CARRIERS
            copied = is_function[pairs.term] & few & ~support[:, FIRST_SOURCE:].any(axis=1)
        block = Scores(pairs.protein, pairs.term, three_digits(score), support, copied)
        found.append(block[score >= FLOOR])
    return HiddenScores(Scores.joined(found), groundless, used)


def _support(
    ensemble: perceptron.Ensemble, features: Singles, votes: list[Votes], log_odds: Floats
) -> Flags:
    """Pairs × kinds of evidence: those whose votes raise the odds clearly, or else the most."""
    voted = np.column_stack([vote.voted for vote in votes])
    if len(votes) == 1:
        return voted
    effect, first = np.zeros(voted.shape), 0
    for kind, vote in enumerate(votes):
        without = features.copy()
        rows = slice(first, first + vote.n_votes)
        without[rows] = ensemble.low[rows, None]
        effect[:, kind] = (log_odds - ensemble.log_odds(without)) * vote.voted
        first += len(vote.rows)
    enough = np.minimum(effect.max(axis=1, keepdims=True), np.log(LEAST_EFFECT))
    return (effect > 0) & (effect >= enough)
