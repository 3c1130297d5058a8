"""The calibrated method: scores for every protein, their back-test, and held-out scores.

`prepare` measures how near proteins are, once for a dataset. `predict` and `predict_folds` then
learn from the annotations. Proteins are scored in blocks, which the workers share.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction import additions
from ppidb.algorithms.prediction.additions import Additions, CandidateScores
from ppidb.algorithms.prediction.cooccurrence import Candidates, Cooccurrence
from ppidb.algorithms.prediction.hidden import HeldOutModel
from ppidb.algorithms.prediction.inputs import Annotations, Evidence
from ppidb.algorithms.prediction.learner import Predictions
from ppidb.algorithms.prediction.prepared import Prepared, prepare
from ppidb.algorithms.prediction.scores import Scores
from ppidb.algorithms.workers import ALONE, Workers, blocks

PROTEINS_AT_ONCE = 256
MOST_BACK_TESTED = 15_000  # of the proteins that had terms, and of those that had none


class Calibrated:
    """The model, as the registry of predictors takes it."""

    def __init__(self, evidence: Evidence, seed: int, workers: Workers) -> None:
        self.prepared, self.seed, self.workers = prepare(evidence, seed, workers), seed, workers

    def predict(
        self, annotations: Annotations, earlier: csr_array | None, without: Sequence[int] = ()
    ) -> Predictions:
        prepared = self.prepared.without(*without)
        return predict(prepared, annotations, earlier, self.seed, self.workers)

    def heldout(
        self, annotations: Annotations, folds: Sequence[Ints], without: Sequence[int] = ()
    ) -> Iterator[csr_array]:
        prepared = self.prepared.without(*without)
        return predict_folds(prepared, annotations, folds, self.seed, self.workers)


@dataclass(frozen=True)
class _Fit:
    """What is learned from one state of the annotations, whose terms are some of the `columns`."""

    annotations: Annotations
    columns: Ints
    hidden: HeldOutModel
    own_terms: Cooccurrence

    def described(self, proteins: Ints) -> tuple[Scores, Candidates]:
        """The proteins' scores as if hidden, and the promising new terms of the annotated ones."""
        scores = self.hidden.score(proteins, explain=True, best_only=True)
        terms = self.annotations.terms
        proteins = proteins[(np.diff(terms.indptr) > 0)[proteins]]
        proteins = proteins[~self.hidden.abstained[proteins]]
        return scores, self.own_terms.candidates(proteins, scores.matrix(terms.shape))

    def whole(self, parts: Sequence[Scores]) -> Scores:
        return _in_columns(Scores.joined(parts), self.columns)


def _fit(shared: tuple[Prepared, Annotations, int], terms: csr_array) -> _Fit:
    prepared, annotations, seed = shared
    carried, columns = replace(annotations, terms=terms).carried()
    return _Fit(carried, columns, HeldOutModel(prepared, carried, seed), Cooccurrence(carried))


def predict(
    prepared: Prepared,
    annotations: Annotations,
    earlier: csr_array | None,
    seed: int,
    workers: Workers = ALONE,
) -> Predictions:
    """Score every protein, and do the same from `earlier`, which is like `annotations.terms`.

    For a protein with no annotation, a score is the probability that a hidden protein has the
    term. Other proteins' new terms are on the same scale, but their scores only rank. No score
    in the back-test comes from a model that saw what was added to its protein.
    """
    states = [annotations.terms, *([] if earlier is None else [earlier])]
    now, *past = workers.map(_fit, (prepared, annotations, seed), states, threads=True)
    back_test, model = _back_test(past.pop(), annotations, seed, workers) if past else (None, None)
    everyone = blocks(np.arange(annotations.terms.shape[0]), PROTEINS_AT_ONCE)
    if model is None:
        parts = list(workers.map(_plain, now, everyone, "Scoring the proteins", threads=True))
    else:
        batches = workers.map(
            _candidate_scores, (now, model), everyone, "Scoring the proteins", threads=True
        )
        parts = additions.rescored(now.annotations, list(batches), 0 * model.fold, workers)
    return Predictions(now.whole(parts), back_test, now.hidden.abstained, now.hidden.used)


def _plain(fit: _Fit, proteins: Ints) -> Scores:
    return fit.hidden.score(proteins, explain=True)


def _candidate_scores(shared: tuple[_Fit, Additions], proteins: Ints) -> CandidateScores:
    fit, model = shared
    scores, candidates = fit.described(proteins)
    return CandidateScores.of(fit.annotations, scores, candidates, model.log_odds(candidates))


def _heldout_candidate_scores(
    shared: tuple[Annotations, Additions], own: tuple[Scores, Candidates]
) -> CandidateScores:
    return CandidateScores.of(shared[0], *own, shared[1].heldout_log_odds(own[1]))


def _back_test(
    then: _Fit, today: Annotations, seed: int, workers: Workers
) -> tuple[Scores | None, Additions | None]:
    """The scores from the earlier annotations, and what can be learned from those added since."""
    had_terms = np.diff(then.annotations.terms.indptr) > 0
    order = np.random.default_rng([seed, 1]).permutation(len(had_terms))
    drawn = [order[had_terms[order] == side][:MOST_BACK_TESTED] for side in (True, False)]
    proteins = blocks(np.sort(np.concatenate(drawn)), PROTEINS_AT_ONCE)
    parts = list(workers.map(_Fit.described, then, proteins, "Back-testing", threads=True))
    if not any(len(scores.score) for scores, _ in parts):
        return None, None
    later = csr_array(today.terms != 0)[:, then.columns]
    if not (model := additions.learn([own for _, own in parts], later, seed, workers)):
        return then.whole(list(workers.map(_plain, then, proteins, threads=True))), None
    batches = list(
        workers.map(_heldout_candidate_scores, (then.annotations, model), parts, threads=True)
    )
    del parts
    return then.whole(additions.rescored(then.annotations, batches, model.fold, workers)), model


def predict_folds(
    prepared: Prepared,
    annotations: Annotations,
    hidden_sets: Sequence[ArrayLike],
    seed: int,
    workers: Workers = ALONE,
) -> Iterator[csr_array]:
    """For each set in turn, hide its proteins' annotations and score them, as proteins × terms."""
    shared = prepared, annotations, seed
    return workers.map(_fold, shared, hidden_sets, "Fitting without each fold", threads=True)


def _fold(shared: tuple[Prepared, Annotations, int], hidden: ArrayLike) -> csr_array:
    prepared, annotations, seed = shared
    targets = np.unique(np.asarray(hidden, dtype=np.int64))
    # Terms that only hidden proteins carry must not even shift the random numbers.
    visible, columns = annotations.hiding(targets).carried()
    scores = HeldOutModel(prepared, visible, seed).score(targets, explain=False)
    return _in_columns(scores, columns).matrix(annotations.terms.shape)


def _in_columns(scores: Scores, columns: Ints) -> Scores:
    return replace(scores, term=columns.astype(np.int32)[scores.term])
