"""What a learned method is fitted to."""

from collections.abc import Callable, Sequence
from functools import cached_property

from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction import trial
from ppidb.algorithms.prediction.inputs import Annotations, Evidence
from ppidb.algorithms.prediction.learner import Learner
from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.datasets.arrays import DatasetArrays, incidence
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.prediction.sources import read_source
from ppidb.store.connection import Connection

SEED = 1


class Training:
    """A dataset's arrays. Fits that are made together share them, and any folds in common."""

    def __init__(self, con: Connection, dataset: str, method: str) -> None:
        def read(query: str) -> dict:
            return con.arrays(query, dataset=dataset)

        self.method, self.data = method, DatasetArrays.read(con, dataset, with_terms=True)
        proteins, terms = self.data.proteins, self.data.terms
        self.sources = Recipe.of(con, dataset).predict_from
        (n_evidence,) = read(
            """SELECT n_evidence FROM interaction WHERE dataset = $dataset
               ORDER BY protein_a, protein_b"""
        ).values()
        sources = tuple(read_source(con, dataset, source, proteins) for source in self.sources)
        self.evidence = Evidence(self.data.network, n_evidence, sources)
        kept = "SELECT term FROM term_frequency WHERE dataset = $dataset AND informative"
        lineage = read(
            f"""SELECT term, ancestor FROM dataset_ancestor
                WHERE dataset = $dataset AND term IN ({kept}) AND ancestor IN ({kept})"""
        )
        (aspect,) = read(
            """SELECT aspect FROM term_frequency WHERE dataset = $dataset AND informative
               ORDER BY term"""
        ).values()
        self.annotations = Annotations(self.data.carriers, incidence(terms, terms, lineage), aspect)
        earlier = read("SELECT protein, term FROM earlier_term WHERE dataset = $dataset")
        self.earlier = incidence(proteins, terms, earlier) if len(earlier["term"]) else None
        self._scored: dict[bytes, csr_array] = {}

    @cached_property
    def learner(self) -> Learner:
        return PREDICTORS[self.method].load()(self.evidence, SEED)

    def heldout(
        self, folds: Sequence[Ints], advance: Callable[[int], None] = lambda n: None
    ) -> list[csr_array]:
        """Each fold's scores while its annotations are hidden."""
        new = [fold for fold in folds if fold.tobytes() not in self._scored]
        advance(len(folds) - len(new))
        for fold, scores in zip(new, self.learner.heldout(self.annotations, new), strict=True):
            self._scored[fold.tobytes()] = scores
            advance(1)
        return [self._scored[fold.tobytes()] for fold in folds]

    def try_without(self, folds: Sequence[Ints], *sources: int) -> trial.Result:
        """How the learner fares on some folds, without the sources at these positions."""
        if sources:
            scores = list(self.learner.heldout(self.annotations, folds, sources))
        else:
            scores = self.heldout(folds)
        return trial.measure(self.annotations.terms, folds, scores)

    def try_prior(self, folds: Sequence[Ints]) -> trial.Result:
        return trial.measure(self.annotations.terms, folds, [None] * len(folds))
