"""Add up how one method fares on hidden proteins, or on what newer annotations add."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.clustering.records import OfRun, RunRecord
from ppidb.features.datasets.records import dataset_record
from ppidb.features.datasets.step import FOLDS
from ppidb.features.evaluation.folds import Folds, design_of
from ppidb.features.prediction.folds import Design
from ppidb.features.prediction.model import fit, models
from ppidb.progress import notice, task
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store

QUERIES_AT_ONCE = 1500  # bounds the memory of the running sums
ACCRETION = 2  # the first version of the step whose Smin is by information accretion


@dataclass
class Truth:
    """The temporary tables of what there is to find, which methods share until the `last`."""

    last: str | None = None
    staged_in: Connection | None = None

    def stage(self, con: Connection, step: "Evaluation") -> None:
        if self.staged_in is not con:
            con.script(
                "evaluation/truth",
                step,
                by_fold=step.test == FOLDS and step.design.folds > 0,
                is_sample=bool(step.design.folds_used),
                n_proteins=dataset_record(con, step.dataset).n_proteins,
                part_size=QUERIES_AT_ONCE,
            )
        self.staged_in = con


@dataclass(frozen=True)
class Evaluation(OfRun):
    kind = "evaluation"

    test: str
    method: str
    design: Design
    truth: Truth = field(default_factory=Truth, compare=False)

    def version(self) -> int:
        return ACCRETION

    def sources(self) -> list[Key]:
        truth = Key("folds", self.run) if self.test == FOLDS else Key("dataset", self.test)
        fits = (model.key() for model in models(self.dataset, [self.method], self.design))
        return [*super().sources(), truth, *fits]

    def store(self, con: Connection, result: None) -> None:
        for method in PREDICTORS:  # measures of different versions must not share a table
            other = Key.of(self.kind, self.run, self.test, method)
            if (entry := catalog.entry(con, other)) and entry.version != self.version():
                con.displaced += catalog.drop(con, other)
        heldout = self.test == FOLDS
        con.spill_early()
        self.truth.stage(con, self)
        parts = con.column("SELECT DISTINCT part FROM query")
        if not parts:
            raise PpidbError(
                f"The dataset {self.test} adds no term that {self.dataset} could predict. Check "
                "that its annotations are newer."
            )
        scaled = bool(con.value("SELECT scaled FROM vote_method WHERE method = $method", self))
        with task(f"Evaluating {self.method}", len(parts) + 1) as advance:
            con.script("evaluation/scores", self, self.design, heldout=heldout)
            con.execute("DROP TABLE scored")
            advance(1)
            for part in parts:
                con.script("evaluation/part", part=part, scaled=scaled)
                advance(1)
            con.script("evaluation/store", self)
        if self.truth.last in (None, self.method):
            con.drop_temporary()


def evaluations(
    run: RunRecord, test: str, methods: Sequence[str], design: Design
) -> list[Evaluation]:
    truth = Truth(methods[-1] if methods else None)
    return [Evaluation(run, test, method, design, truth) for method in methods]


def evaluated(con: Connection, run: RunRecord) -> list[str]:
    """The methods that have been measured on the run's folds."""
    query = "SELECT DISTINCT method FROM evaluation_stratum WHERE run = $run AND test = $test"
    return sorted(con.column(query, run, test=FOLDS))


def evaluate_on_folds(
    db: Store, run: RunRecord, design: Design, methods: Sequence[str], workers: Workers
) -> None:
    """Other folds replace the run's earlier evaluation, but only once the new one is whole."""
    methods = list(dict.fromkeys(methods))
    with db.reading() as con:
        earlier = design_of(con, run.run)
        if run.uses_annotations and earlier != design:
            run.repetition(con)  # which refuses carried clusters, before the fits and not after
    fit(db, models(run.dataset, methods, design), workers)
    db.checkpoint()
    totals = evaluations(run, FOLDS, methods, design)
    db.ensure_all([Folds(run, design), *totals], workers)
    if earlier and not design.extends(earlier):
        notice(f"This evaluation of {run.run} replaces one with other folds.")
