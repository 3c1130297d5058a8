"""Fit a learned method to a dataset, and store its scores."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.arrays import DatasetArrays, Names, incidence
from ppidb.features.prediction.folds import NOTHING_HIDDEN, Design
from ppidb.options import Location
from ppidb.progress import task
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import Step, ensure_all

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from ppidb.algorithms.prediction.evidence import Learner

SEED = 1


def applicable(run: RunRecord, methods: Sequence[str]) -> list[str]:
    """The methods asked for; by default, all that apply to the run."""
    graph = None if run.carried_from else run.graph
    fitting = [name for name, method in PREDICTORS.items() if method.graph in (None, graph)]
    for name in sorted(set(methods) - set(fitting)):
        raise PpidbError(
            f"The {name} method needs a run clustered on the {PREDICTORS[name].graph} graph."
        )
    return list(dict.fromkeys(methods)) or fitting


class Training:
    """What a method learns from. Fits that are made together share the work of preparing it."""

    def __init__(self, con: Connection, dataset: str, method: str) -> None:
        from ppidb.algorithms.prediction.evidence import Evidence

        self.method, self.data = method, DatasetArrays.read(con, dataset, with_terms=True)
        n_evidence = con.arrays(
            """SELECT n_evidence FROM interaction WHERE dataset = $dataset
               ORDER BY protein_a, protein_b""",
            dataset=dataset,
        )["n_evidence"]
        lineage = con.arrays(
            """WITH kept AS (
                   SELECT term FROM term_frequency WHERE dataset = $dataset AND informative)
               SELECT term, ancestor FROM dataset_ancestor
               WHERE dataset = $dataset AND term IN (FROM kept) AND ancestor IN (FROM kept)""",
            dataset=dataset,
        )
        ancestors = incidence(self.data.terms, self.data.terms, lineage)
        self.evidence = Evidence(self.data.network, n_evidence, self.data.carriers, ancestors)

    @cached_property
    def learner(self) -> "Learner":
        return PREDICTORS[self.method].load()(self.evidence, SEED)


@dataclass(frozen=True)
class Model(Step):
    """The scores of every protein; or, under a design, those of each fold while it is hidden."""

    kind = "model"

    dataset: str
    method: str
    design: Design

    def version(self) -> int:
        return PREDICTORS[self.method].version

    def key(self) -> Key:
        return Key.of(self.kind, self.dataset, self.method, *astuple(self.design))

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset)]

    def read(self, con: Connection) -> tuple[Training, list[Ints]]:
        if not self.design.folds:
            raise PpidbError(
                f"The {self.method} model would be refitted for every protein under leave-one-out. "
                "Use --folds with a number."
            )
        key = (Training, self.dataset, self.method)
        training = con.once(key, lambda: Training(con, self.dataset, self.method))
        return training, list(self.design.deal(con, self.dataset).values())

    def compute(
        self, arrays: tuple[Training, list[Ints]], workers: Workers
    ) -> tuple[DatasetArrays, "list[csr_array]"]:
        (training, folds), matrices = arrays, []
        if self.design == NOTHING_HIDDEN:
            with task(f"Fitting the {self.method} model"):
                return training.data, [training.learner.scores()]
        with task(f"Fitting the {self.method} model without each fold", len(folds)) as advance:
            for matrix in training.learner.heldout(folds):
                matrices.append(matrix)
                advance(1)
        return training.data, matrices

    def store(self, con: Connection, found: tuple[DatasetArrays, "list[csr_array]"]) -> None:
        data, matrices = found
        con.insert_row("model_fit", **self.key().parts())
        for matrix in matrices:
            pairs, rows = matrix.tocoo(), np.split(matrix.data, matrix.indptr[1:-1])
            columns = {
                "protein": _named(pairs.row, data.proteins),
                "term": _named(pairs.col, data.terms),
                "score": pairs.data,
                "n_above": np.concatenate([np.searchsorted(np.sort(-row), -row) for row in rows]),
            }
            con.insert("model_score", columns, **self.key().parts())


def _named(positions: Ints, names: Names) -> pa.Array:
    return pa.DictionaryArray.from_arrays(positions.astype(np.int32), pa.array(names, pa.string()))


def models(dataset: str, methods: Iterable[str], *designs: Design) -> list[Model]:
    """The fits that some methods need. A vote needs none."""
    learned = [method for method in methods if PREDICTORS[method].learner]
    return [Model(dataset, method, design) for method in learned for design in designs]


def make_ready(db: Location, run: RunRecord, method: str) -> None:
    """Fit whatever it takes for the view `prediction` to have a method's rows."""
    ensure_all(db, models(run.dataset, applicable(run, [method]), NOTHING_HIDDEN))
