"""Which terms get added to a protein that has some already, learned from earlier annotations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction import perceptron
from ppidb.algorithms.prediction.cooccurrence import Candidates
from ppidb.algorithms.prediction.inputs import Annotations, Singles
from ppidb.algorithms.prediction.ontology import obey_ontology, raise_ancestors
from ppidb.algorithms.prediction.ranking import are_in, entries_of
from ppidb.algorithms.prediction.scores import FLOOR, OWN_TERMS, Scores
from ppidb.algorithms.workers import Workers

FOLDS = 3
LEAST_PROTEINS = 100  # that gained a candidate term, for anything to be learned
DECAY = 1.25
LEAST_RATE = 0.05  # the chance that a false pair with nothing for it is drawn for training
LEAST_SHARE = 0.25  # of an own term's carriers that have the new term, for it to count as support


@dataclass(frozen=True)
class Additions:
    """`fold` deals the proteins, and each fold's ensemble was trained on the other folds."""

    fold: Ints
    ensembles: list[perceptron.Ensemble]

    def log_odds(self, candidates: Candidates) -> Singles:
        """The mean of all the ensembles."""
        features = candidates.features()
        return np.mean([each.log_odds(features) for each in self.ensembles], axis=0)

    def heldout_log_odds(self, candidates: Candidates) -> Singles:
        """By the ensemble that never saw what was added to the pair's protein."""
        log_odds = np.empty(len(candidates.protein), np.float32)
        for fold, ensemble in enumerate(self.ensembles):
            own = self.fold[candidates.protein] == fold
            log_odds[own] = ensemble.log_odds(candidates.where(own).features())
        return log_odds


def learn(
    parts: Sequence[Candidates], later: csr_array, seed: int, workers: Workers
) -> Additions | None:
    """Learn which candidates `later` has, unless too few proteins gained any."""
    rng = np.random.default_rng(seed)
    fold = rng.permutation(later.shape[0]) % FOLDS
    drawn = workers.map(_drawn, later, zip(parts, rng.spawn(len(parts)), strict=True), threads=True)
    protein, *columns = map(np.concatenate, zip(*drawn, strict=True))
    examples = perceptron.Examples(*columns)
    if len(np.unique(protein[examples.is_true])) < LEAST_PROTEINS or not np.ptp(fold[protein]):
        return None
    # A generator each, so that one fold's outcomes do not even shift another's random numbers.
    others = [(np.flatnonzero(fold[protein] != k), own) for k, own in enumerate(rng.spawn(FOLDS))]
    return Additions(fold, list(workers.map(_fit, examples, others, threads=True)))


def _drawn(later: csr_array, own: tuple[Candidates, np.random.Generator]) -> list[Any]:
    """The added pairs and a sample of the others, as their proteins and the fields of examples."""
    candidates, rng = own
    added = are_in(later, candidates.protein, candidates.term)
    rate = np.minimum(LEAST_RATE + candidates.score + candidates.share / 2, 1)
    kept = added | (rng.random(len(rate), np.float32) < rate)
    chosen = candidates.where(kept)
    return [chosen.protein, chosen.features().T.copy(), added[kept], rate[kept]]


def _fit(
    examples: perceptron.Examples, own: tuple[Ints, np.random.Generator]
) -> perceptron.Ensemble:
    return perceptron.fit(examples, DECAY, own[1], rows=own[0])


@dataclass(frozen=True)
class CandidateScores:
    """Some proteins' scores that are `kept`, and their `new` terms, each with its `chance`."""

    kept: Scores
    new: Scores
    chance: Floats

    @classmethod
    def of(
        cls, annotations: Annotations, hidden: Scores, candidates: Candidates, log_odds: Singles
    ) -> Self:
        """The new terms still have their scores as if hidden."""
        protein, term = candidates.protein, candidates.term
        row = entries_of(hidden.matrix(annotations.terms.shape), protein, term)
        present = np.flatnonzero(row >= 0)
        own = hidden[row[present].astype(np.int64)]
        score, support = np.zeros(len(term)), np.zeros((len(term), hidden.support.shape[1]), bool)
        score[present], support[present] = own.score, own.support
        support[:, OWN_TERMS] = candidates.share >= LEAST_SHARE
        unannotated = np.diff(annotations.terms.indptr)[hidden.protein] == 0
        return cls(
            hidden[unannotated | are_in(annotations.terms, hidden.protein, hidden.term)],
            Scores(protein, term, score, support),
            obey_ontology(protein, term, perceptron.chance(log_odds), annotations.ancestors),
        )


def rescored(
    annotations: Annotations, batches: Sequence[CandidateScores], group: Ints, workers: Workers
) -> list[Scores]:
    """Replace the scores of annotated proteins' new terms.

    Within each `group` of proteins, the candidates' scores as if hidden are dealt out again in
    the order of their chance, so that as many reach any level as before. A known term keeps its
    score, unless a new descendant's is higher.
    """
    steps = []
    for label in range(group.max() + 1):
        own = [(candidates, group[candidates.new.protein] == label) for candidates in batches]
        chances = np.sort(np.concatenate([candidates.chance[rows] for candidates, rows in own]))
        scores = np.concatenate([candidates.new.score[rows] for candidates, rows in own])
        levels, counts = np.unique(scores, return_counts=True)
        steps.append((chances[counts.cumsum() - 1], levels))
    return list(workers.map(_finish, (annotations.ancestors, group, steps), batches, threads=True))


def _finish(
    shared: tuple[csr_array, Ints, list[tuple[Floats, Floats]]], candidates: CandidateScores
) -> Scores:
    """Each step has the highest chance that gets each level."""
    ancestors, group, steps = shared
    score = np.empty(len(candidates.chance))
    for label, (highest, levels) in enumerate(steps):
        rows = group[candidates.new.protein] == label
        score[rows] = levels[np.searchsorted(highest, candidates.chance[rows])]
    both = Scores.joined([candidates.kept, replace(candidates.new, score=score)[score >= FLOOR]])
    both = both[np.argsort(both.protein, kind="stable")]
    return replace(both, score=raise_ancestors(both.protein, both.term, both.score, ancestors))
