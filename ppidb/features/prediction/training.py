"""What a learned method is fitted to."""

from collections.abc import Sequence

from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction import trial
from ppidb.algorithms.prediction.inputs import Annotations, Evidence
from ppidb.algorithms.prediction.learner import Learner
from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.algorithms.workers import ALONE, Workers
from ppidb.features.datasets.arrays import INFORMATIVE, DatasetArrays, matrix_of
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.prediction.sources import read_source
from ppidb.progress import task
from ppidb.store.connection import Connection

SEED = 1


class Training:
    """A dataset's arrays. Fits that are made together share them, and any folds in common."""

    def __init__(self, con: Connection, dataset: str, method: str) -> None:
        def read(query: str) -> dict:
            return con.arrays(query, dataset=dataset)

        self.dataset, self.method = dataset, method
        self.data = DatasetArrays.read(con, dataset, with_terms=True)
        proteins = self.data.proteins
        self.sources = Recipe.of(con, dataset).further_sources
        (n_evidence,) = read(
            """SELECT n_evidence FROM interaction WHERE dataset = $dataset
               ORDER BY protein_a, protein_b"""
        ).values()
        sources = tuple(read_source(con, dataset, source, proteins) for source in self.sources)
        self.evidence = Evidence(self.data.network, n_evidence, sources)
        ancestors = matrix_of(con, dataset, "dataset_ancestor", "term, ancestor", rows=INFORMATIVE)
        (aspect,) = read(
            """SELECT aspect FROM term_frequency WHERE dataset = $dataset AND informative
               ORDER BY term"""
        ).values()
        self.annotations = Annotations(self.data.carriers, ancestors, aspect)
        self._learner: Learner | None = None
        self._scored: dict[bytes, csr_array] = {}

    def earlier(self, con: Connection) -> csr_array | None:
        """The annotations as they are rolled back, if they can be."""
        terms = matrix_of(con, self.dataset, "earlier_term")
        return terms if terms.nnz else None

    def learner(self, workers: Workers) -> Learner:
        if self._learner is None:
            with task("Finding near proteins"):
                self._learner = PREDICTORS[self.method].load()(self.evidence, SEED, workers)
        return self._learner

    def heldout(self, folds: Sequence[Ints], workers: Workers = ALONE) -> list[csr_array]:
        """Each fold's scores while its annotations are hidden."""
        if new := [fold for fold in folds if fold.tobytes() not in self._scored]:
            found = self.learner(workers).heldout(self.annotations, new)
            self._scored |= dict(zip((fold.tobytes() for fold in new), found, strict=True))
        return [self._scored[fold.tobytes()] for fold in folds]

    def try_without(self, folds: Sequence[Ints], workers: Workers, *sources: int) -> trial.Result:
        """How the learner fares on some folds, without the sources at these positions."""
        if sources:
            scores = list(self.learner(workers).heldout(self.annotations, folds, sources))
        else:
            scores = self.heldout(folds, workers)
        return trial.measure(self.annotations.terms, folds, scores)

    def try_prior(self, folds: Sequence[Ints]) -> trial.Result:
        return trial.measure_prior(self.annotations.terms, folds)
