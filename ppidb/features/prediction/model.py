"""The steps that a method needs before it can predict. Nothing heavy is imported until one runs."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.clustering.records import RunRecord
from ppidb.features.prediction.back_test import RollBack, VoteBackTest
from ppidb.features.prediction.folds import NOTHING_HIDDEN, TRIAL, Design
from ppidb.options import Location
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import Step, ensure, ensure_all

if TYPE_CHECKING:
    from ppidb.features.prediction.fitting import HeldOut, Whole
    from ppidb.features.prediction.training import Training


def applicable(run: RunRecord, methods: Sequence[str]) -> list[str]:
    """The methods asked for; by default, all that apply to the run."""
    graph = None if run.carried_from else run.graph
    fitting = [name for name, method in PREDICTORS.items() if method.graph in (None, graph)]
    for name in sorted(set(methods) - set(fitting)):
        raise PpidbError(
            f"The {name} method needs a run clustered on the {PREDICTORS[name].graph} graph."
        )
    return list(dict.fromkeys(methods)) or fitting


@dataclass(frozen=True)
class Model(Step):
    """The scores of every protein; or, under a design, those of each fold while it is hidden."""

    kind = "model"

    dataset: str
    method: str
    design: Design

    @property
    def is_whole(self) -> bool:
        return self.design == NOTHING_HIDDEN

    def version(self) -> int:
        return PREDICTORS[self.method].version

    def key(self) -> Key:
        return Key.of(self.kind, self.dataset, self.method, *astuple(self.design))

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset), *[RollBack(self.dataset).key()] * self.is_whole]

    def read(self, con: Connection) -> tuple["Training", list[Ints]]:
        from ppidb.features.prediction.training import Training

        if not self.design.folds:
            raise PpidbError(
                f"The {self.method} model would be refitted for every protein under leave-one-out. "
                "Use --folds with a number."
            )
        key = (Training, self.dataset, self.method)
        training = con.once(key, lambda: Training(con, self.dataset, self.method))
        design = TRIAL if self.is_whole else self.design
        return training, list(design.deal(con, self.dataset).values())

    def compute(self, arrays: tuple["Training", list[Ints]], workers: Workers) -> "HeldOut | Whole":
        from ppidb.features.prediction.fitting import HeldOut, Whole

        return Whole.fit(*arrays) if self.is_whole else HeldOut.fit(*arrays)

    def store(self, con: Connection, fit: "HeldOut | Whole") -> None:
        fit.store(con, self.key().parts())


def models(dataset: str, methods: Iterable[str], *designs: Design) -> list[Model]:
    """The fits that some methods need. A vote needs none."""
    learned = [method for method in methods if PREDICTORS[method].learner]
    return [Model(dataset, method, design) for method in learned for design in designs]


def fit(db: Location, fits: Sequence[Model]) -> None:
    for model in fits:
        if model.is_whole:
            ensure(db, RollBack(model.dataset))
    ensure_all(db, fits)


def make_ready(db: Location, run: RunRecord, method: str) -> None:
    """Store whatever it takes for `predict` to list a method's rows, with their rates."""
    if fits := models(run.dataset, applicable(run, [method]), NOTHING_HIDDEN):
        fit(db, fits)
    else:
        ensure_all(db, [RollBack(run.dataset), VoteBackTest(run, method)])
