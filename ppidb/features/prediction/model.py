"""The steps that a method needs before it can predict. Nothing heavy is imported until one runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.algorithms.workers import Workers, blocks
from ppidb.errors import PpidbError
from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.prediction.back_test import RollBack, VoteBackTest
from ppidb.features.prediction.folds import NOTHING_HIDDEN, TRIAL, Design
from ppidb.features.prediction.options import LENIENT_SCORE, MIN_SCORE, PER_PROTEIN
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.step import Step

if TYPE_CHECKING:
    from ppidb.features.prediction.training import Training

QUERIES_AT_ONCE = 3000  # hidden proteins whose fits are stored together, at the least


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
    """The scores of every protein. Under a design it has none of its own: its folds have them.

    The fits of one command share `trainings`.
    """

    kind = "model"
    computes = True

    dataset: str
    method: str
    design: Design
    trainings: dict[Any, "Training"] = field(default_factory=dict, compare=False)

    @property
    def is_whole(self) -> bool:
        return self.design == NOTHING_HIDDEN

    def version(self) -> int:
        return PREDICTORS[self.method].version

    def key(self) -> Key:
        return Key.of(self.kind, self.dataset, self.method, self.design.folds, self.design.seed)

    def sources(self) -> list[Key]:
        return [
            Key("dataset", self.dataset),
            *([RollBack(self.dataset).key()] if self.is_whole else []),
        ]

    def training(self, con: Connection) -> "Training":
        from ppidb.features.prediction.training import Training

        key = self.method, *catalog.fingerprints(con, [Key("dataset", self.dataset)]).values()
        if key not in self.trainings:
            self.trainings[key] = Training(con, self.dataset, self.method)
        return self.trainings[key]

    def read(self, con: Connection) -> Any:
        if not self.is_whole:
            return None
        training = self.training(con)
        folds = TRIAL.tried(con, self.dataset).deal(con, self.dataset)
        return training, list(folds.values()), training.earlier(con)

    def compute(self, arrays: Any, workers: Workers) -> Any:
        from ppidb.features.prediction.fitting import Whole

        if not self.is_whole:
            return None
        training, folds, earlier = arrays
        return Whole.fit(training, folds, earlier, workers)

    def store(self, con: Connection, fit: Any) -> None:
        if self.is_whole:
            fit.store(con, self.key().parts())
        else:
            con.insert_row("model_fit", **self.key().parts())


@dataclass(frozen=True)
class HiddenFold(Step):
    """The scores of one fold while it is hidden. It is fitted beside those of its `batch`."""

    kind = "model_fold"
    computes = True

    model: Model
    fold: int
    batch: dict[int, Any] = field(default_factory=dict, compare=False)

    def key(self) -> Key:
        return Key.of(self.kind, *self.model.key().parts().values(), self.fold)

    def sources(self) -> list[Key]:
        return [self.model.key()]

    def read(self, con: Connection) -> "Training":
        return self.model.training(con)

    def compute(self, training: "Training", workers: Workers) -> Any:
        from ppidb.features.prediction.fitting import HeldOut

        scores = training.heldout(list(self.batch.values()), workers)
        return HeldOut(training.data, scores[list(self.batch).index(self.fold)])

    def store(self, con: Connection, fit: Any) -> None:
        fit.store(con, self.model.key().parts())


@dataclass(frozen=True)
class Rates(Step):
    """A model's back-tested rates for the lists that `predict` gives by default."""

    kind = "model_rates"

    dataset: str
    method: str

    def sources(self) -> list[Key]:
        return [Model(self.dataset, self.method, NOTHING_HIDDEN).key()]

    def store(self, con: Connection, result: None) -> None:
        run = con.value("SELECT min(run) FROM run WHERE dataset = $dataset", self)
        for least, is_unknown in (MIN_SCORE, False), (LENIENT_SCORE, False), (LENIENT_SCORE, True):
            options = {"min_score": least, "per_protein": PER_PROTEIN, "only_unknown": is_unknown}
            con.script("prediction/rates", self, run=run, **options)


def models(dataset: str, methods: Iterable[str], *designs: Design) -> list[Model]:
    """The fits that some methods need. A vote needs none."""
    learned = [method for method in methods if PREDICTORS[method].learner]
    shared: dict[Any, Training] = {}
    return [Model(dataset, method, design, shared) for method in learned for design in designs]


def _fit_folds(db: Store, model: Model, workers: Workers) -> None:
    """A few folds at a time, each batch standing once it is done, so that a long fit resumes."""
    if not model.design.folds:
        raise PpidbError(
            f"The {model.method} model would be refitted for every protein under leave-one-out. "
            "Use --folds with a number."
        )
    with db.reading() as con:
        folds = model.design.deal(con, model.dataset)
        entry = catalog.entry(con, model.key())
        held = catalog.fingerprints(con, (HiddenFold(model, fold).key() for fold in folds))
    is_current = entry is not None and entry.version == model.version()
    todo = [fold for fold in folds if not (is_current and held[HiddenFold(model, fold).key()])]
    size = max(QUERIES_AT_ONCE // max(map(len, folds.values()), default=1), workers.at_once())
    for numbers in blocks(todo, size):
        batch = {fold: folds[fold] for fold in numbers}
        db.ensure_all([model, *(HiddenFold(model, fold, batch) for fold in batch)], workers)
        db.checkpoint()


def fit(db: Store, fits: Sequence[Model], workers: Workers) -> None:
    """Folds come first, since the trial of a whole model can use them."""
    with db.reading() as con:
        proteomes = [Recipe.of(con, model.dataset).sequences for model in fits]
    if pairs := [(name, name) for name in proteomes if name]:
        from ppidb.features.sequences.search import search

        search(db, pairs, workers, "Without --sequences there is no search.")
    for model in sorted(fits, key=lambda model: model.is_whole):
        if model.is_whole:
            db.ensure(RollBack(model.dataset))
            db.ensure(model, workers)
            db.ensure(Rates(model.dataset, model.method))
        else:
            _fit_folds(db, model, workers)


def make_ready(db: Store, run: RunRecord, method: str, workers: Workers) -> None:
    """Store whatever it takes for `predict` to list a method's rows, with their rates."""
    if fits := models(run.dataset, applicable(run, [method]), NOTHING_HIDDEN):
        fit(db, fits, workers)
    else:
        db.ensure_all([RollBack(run.dataset), VoteBackTest(run, method)])
