"""The calibrated method: scores for every protein, their back-test, and held-out scores.

`prepare` measures how near proteins are, once for a dataset. `predict` and `predict_folds` then
learn from the annotations.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction import additions
from ppidb.algorithms.prediction.hidden import score_as_hidden
from ppidb.algorithms.prediction.inputs import Annotations, Evidence
from ppidb.algorithms.prediction.learner import Predictions
from ppidb.algorithms.prediction.prepared import Prepared, prepare
from ppidb.algorithms.prediction.scores import Scores


class Calibrated:
    """The model, as the registry of predictors takes it."""

    def __init__(self, evidence: Evidence, seed: int) -> None:
        self.prepared, self.seed = prepare(evidence, seed), seed

    def predict(
        self, annotations: Annotations, earlier: csr_array | None, without: Sequence[int] = ()
    ) -> Predictions:
        return predict(self.prepared.without(*without), annotations, earlier, self.seed)

    def heldout(
        self, annotations: Annotations, folds: Sequence[Ints], without: Sequence[int] = ()
    ) -> Iterator[csr_array]:
        return predict_folds(self.prepared.without(*without), annotations, folds, self.seed)


def predict(
    prepared: Prepared, annotations: Annotations, earlier: csr_array | None, seed: int
) -> Predictions:
    """Score every protein, and do the same from `earlier`, which is like `annotations.terms`.

    For a protein with no annotation, a score is the probability that a hidden protein has the
    term. Other proteins' new terms are on the same scale, but their scores only rank. No score
    in the back-test comes from a model that saw what was added to its protein.
    """
    back_test, model = None, None
    if earlier is not None:
        back_test, model = _back_test(prepared, annotations, earlier, seed)
    everyone = np.arange(annotations.terms.shape[0])
    now, columns = annotations.carried()
    found = score_as_hidden(prepared, now, everyone, seed, explain=True)
    scores = found.scores
    if model is not None and len(scores.score):
        candidates = additions.candidates_for(now, scores, found.groundless)
        log_odds = model.log_odds(candidates)
        scores = additions.rescore(now, scores, candidates, log_odds, np.zeros_like(everyone))
    return Predictions(_in_columns(scores, columns), back_test, found.groundless, found.used)


def _back_test(
    prepared: Prepared, annotations: Annotations, earlier: csr_array, seed: int
) -> tuple[Scores | None, additions.Additions | None]:
    """The scores from the earlier annotations, and what can be learned from those added since."""
    then, columns = replace(annotations, terms=earlier).carried()
    found = score_as_hidden(prepared, then, np.arange(earlier.shape[0]), seed, explain=True)
    scores = found.scores
    if not len(scores.score):
        return None, None
    candidates = additions.candidates_for(then, scores, found.groundless)
    model = additions.learn(candidates, csr_array(annotations.terms)[:, columns], seed)
    if model is not None:
        log_odds = model.heldout_log_odds(candidates)
        scores = additions.rescore(then, scores, candidates, log_odds, model.fold)
    return _in_columns(scores, columns), model


def predict_folds(
    prepared: Prepared,
    annotations: Annotations,
    hidden_sets: Sequence[ArrayLike],
    seed: int,
    *,
    threads: int = 2,
) -> Iterator[csr_array]:
    """For each set in turn, hide its proteins' annotations and score them, as proteins × terms.

    The folds share nothing but `prepared`, so the scores do not depend on `threads`.
    """

    def predict_fold(hidden: ArrayLike) -> csr_array:
        targets = np.unique(np.asarray(hidden, dtype=np.int64))
        # Terms that only hidden proteins carry must not even shift the random numbers.
        visible, columns = annotations.hiding(targets).carried()
        found = score_as_hidden(prepared, visible, targets, seed, explain=False)
        return _in_columns(found.scores, columns).matrix(annotations.terms.shape)

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(predict_fold, hidden_sets)


def _in_columns(scores: Scores, columns: Ints) -> Scores:
    return replace(scores, term=columns[scores.term])
