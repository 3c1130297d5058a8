"""Fit a learned method to a dataset, and store its scores."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.learner import Predictions
from ppidb.algorithms.prediction.ranking import best_new, n_above
from ppidb.algorithms.prediction.scores import FIRST_SOURCE, Scores
from ppidb.algorithms.prediction.trial import aupr_by_frequency, useless_sources
from ppidb.algorithms.workers import Workers
from ppidb.features.datasets.arrays import DatasetArrays, Names, matrix_of
from ppidb.features.prediction.training import Training
from ppidb.progress import task
from ppidb.store.connection import Connection


@dataclass(frozen=True)
class HeldOut:
    """The scores of a fold while it is hidden."""

    data: DatasetArrays
    matrix: csr_array

    def store(self, con: Connection, key: dict[str, Any]) -> None:
        pairs = self.matrix.tocoo()
        columns = _columns(self.data, pairs.row, pairs.col, pairs.data)
        con.insert("model_score", columns | {"n_above": n_above(pairs.row, pairs.data)}, **key)


@dataclass(frozen=True)
class Whole:
    """The scores of every protein, their back-test, and a trial on a few of the folds."""

    data: DatasetArrays
    earlier: csr_array | None  # the annotations of the back-test
    found: Predictions
    trial: dict[str, Any]  # the columns of model_fit
    without: dict[str, float]  # the AUPR without each further source
    kept: Ints  # the positions of those that the fit was given

    @classmethod
    def fit(
        cls, training: Training, folds: list[Ints], earlier: csr_array | None, workers: Workers
    ) -> "Whole":
        every = range(len(training.sources))
        tried = cache(partial(training.try_without, folds, workers))
        with task(f"Fitting the {training.method} model"):
            useless = useless_sources(len(every), lambda *sources: tried(*sources).aupr)
            prior = training.try_prior(folds)
            by_frequency = aupr_by_frequency(training.annotations.terms, folds)
            trial = {
                "aupr": tried().aupr,
                "prior_aupr": prior.aupr,
                "network_aupr": tried(*every).aupr,
                "n_queries": sum(map(len, folds)),
                "beats_prior": tried().clearly_beats(prior, by_frequency),
            }
            without = {name: tried(source).aupr for source, name in enumerate(training.sources)}
            found = training.learner(workers).predict(training.annotations, earlier, useless)
        return cls(training.data, earlier, found, trial, without, np.delete(every, useless))

    def store(self, con: Connection, key: dict[str, Any]) -> None:
        scores, past = self.found.scores, self.found.back_test
        con.insert_row("model_fit", **key, **self.trial)
        bits = np.array([*range(FIRST_SOURCE), *(FIRST_SOURCE + self.kept)], dtype=np.int32)
        more = {
            "n_above": n_above(scores.protein, scores.score),
            "support": scores.support @ 2**bits,
        }
        con.insert("model_score", self._rows(scores) | more, **key)
        if past is not None:
            con.insert("model_back_test", self._rows(self._listed(con, past)), **key)
        abstained = _named(np.flatnonzero(self.found.abstained), self.data.proteins)
        con.insert("model_abstention", {"protein": abstained}, **key)
        for position, (source, aupr) in enumerate(self.without.items()):
            used = position in self.kept[self.found.used]
            con.insert_row("model_source", source=source, used=used, aupr_without=aupr, **key)

    def _listed(self, con: Connection, past: Scores) -> Scores:
        ruled_out = matrix_of(con, self.data.dataset, "protein_negation")
        return best_new(past, self.earlier, ruled_out, con.value("SELECT most_new_terms()"))

    def _rows(self, scores: Scores) -> dict[str, Any]:
        return _columns(self.data, scores.protein, scores.term, scores.score)


def _columns(data: DatasetArrays, protein: Ints, term: Ints, score: Floats) -> dict[str, Any]:
    names = {"protein": _named(protein, data.proteins), "term": _named(term, data.terms)}
    return names | {"score": score}


def _named(positions: Ints, names: Names) -> pa.Array:
    return pa.DictionaryArray.from_arrays(positions.astype(np.int32), pa.array(names, pa.string()))
