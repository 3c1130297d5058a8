"""The runs that a database holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ppidb.algorithms.clustering.registry import ALGORITHMS, AUTOMATIC
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Rows
from ppidb.store.step import Step

if TYPE_CHECKING:
    from ppidb.algorithms.clustering.procedure import Procedure


@dataclass(frozen=True)
class RunRecord:
    """A row of `run`."""

    run: str
    dataset: str
    algorithm: str
    graph: str | None
    parameters: dict[str, Any]
    seed: int | None
    n_removed: int | None
    carried_from: str | None
    uses_annotations: bool
    versions: dict[str, str]
    seconds: float
    nested: bool

    @property
    def holds_modules(self) -> bool:
        """Whether `active` or `hits` made it, so that most proteins are in no cluster."""
        return self.algorithm in ("active", "hits")

    @property
    def cluster_fdr(self) -> float | None:
        """The FDR at which its clusters passed, if they were tested in its own network."""
        is_untested = self.carried_from or self.has_carried_edges
        return None if is_untested else self.parameters.get("cluster_fdr")

    @property
    def has_carried_edges(self) -> bool:
        """Whether its annotations are circular because its network came from homologues too."""
        return self.uses_annotations and not (self.graph and GRAPHS[self.graph].uses_annotations)

    @property
    def why_circular(self) -> str:
        if self.has_carried_edges:
            return "the network was transferred from homologues, as terms are"
        return f"the {self.graph} graph is built from annotations"

    @property
    def not_tested(self) -> str:
        return (
            f"{self.why_circular.capitalize()}, so its clusters are bound to share terms. Testing "
            f"them would be circular: {'p, ' * self.has_carried_edges}q, q_cluster and p_fwer are "
            "left empty."
        )

    def procedure(self) -> "Procedure":
        """How it was made, with the default of any parameter that was added since."""
        from ppidb.algorithms.clustering.procedure import Procedure

        if self.carried_from is not None or self.graph is None or self.seed is None:
            origin = self.carried_from or f"`ppidb {self.algorithm}`"
            raise PpidbError(
                f"The clusters of {self.run} came from {origin}, so they cannot be "
                "computed again as this needs. Use a run made by `ppidb cluster --algorithm`."
            )
        parameters = ALGORITHMS[self.algorithm].defaults | self.parameters
        return Procedure(self.algorithm, self.graph, parameters, self.seed)

    def repetition(self, con: Connection) -> "Procedure":
        """How to repeat it on a changed network. Its cut is kept, not chosen again."""
        procedure, entry = self.procedure(), catalog.entry(con, Key("run", self.run))
        if entry and entry.version < ALGORITHMS[self.algorithm].version:
            raise PpidbError(
                f"The run {self.run} is from ppidb {entry.ppidb_version}, whose {self.algorithm} "
                "gave other clusters, so it cannot be repeated as this needs. Make a run with "
                f"`ppidb cluster --algorithm {self.algorithm} --run NEW`, and use that."
            )
        if procedure.parameters.get("remove_edges") == AUTOMATIC:
            procedure.parameters["remove_edges"] = str(self.n_removed)
        return procedure


@dataclass(frozen=True)
class OfRun(Step):
    """A step that belongs to a run."""

    record: RunRecord

    @property
    def run(self) -> str:
        return self.record.run

    @property
    def dataset(self) -> str:
        return self.record.dataset

    def sources(self) -> list[Key]:
        return [Key("run", self.run)]


def stored_run(con: Connection, run: str | None) -> RunRecord:
    """By default the latest. One made of a gene list is passed over, if there is another.

    Whatever shows or uses its clusters takes `run_record` instead.
    """
    run = con.value("SELECT run FROM runs_by_precedence()") if run is None else run
    return con.one(RunRecord, "FROM run WHERE run = $run", run=catalog.find(con, "run", run))


def why_outdated(con: Connection, run: RunRecord) -> str | None:
    """Only a run of `active` can be, since users may edit the table that it was made from."""
    if run.algorithm != "active" or not (entry := catalog.entry(con, Key("run", run.run))):
        return None
    from ppidb.features.omics.response import is_unchanged

    made_with = entry.options
    if con.cached(("is current", run.run), lambda: is_unchanged(con, run.dataset, made_with)):
        return None
    table = made_with["omics_table"].replace('"', "")
    return (
        f"The run {run.run} is out of date: {table} no longer gives the values of "
        f"{made_with['omics_column']} that its modules were found in. Repeat `ppidb active` with "
        f"--run {run.run} --replace, or drop the run."
    )


def notice_outdated(con: Connection) -> None:
    """Where every run is within reach, as in SQL."""
    for run in con.all(RunRecord, "FROM run WHERE algorithm = 'active' ORDER BY run"):
        if reason := why_outdated(con, run):
            notice(reason)


def run_record(con: Connection, run: str | None) -> RunRecord:
    """As `stored_run`, but one that is out of date is refused."""
    if reason := why_outdated(con, found := stored_run(con, run)):
        raise PpidbError(reason)
    return found


def latest_whole_run(con: Connection, dataset: str | None = None) -> RunRecord | None:
    """The latest that clusters all of a dataset, or of any."""
    query = (
        "SELECT run FROM runs_by_precedence() WHERE is_whole AND dataset = coalesce($d, dataset)"
    )
    return (name := con.value(query, d=dataset)) and stored_run(con, name)


def dataset_and_run(
    con: Connection, dataset: str | None, run: str | None
) -> tuple[str, str | None]:
    """For what needs a dataset, and says more with a run. By default the latest run's."""
    named = dataset and catalog.find(con, "dataset", dataset)
    found = run_record(con, run) if run else latest_whole_run(con, named)
    if found and named not in (None, found.dataset):
        raise PpidbError(f"The run {found.run} is of the dataset {found.dataset}, not {named}.")
    return (found.dataset, found.run) if found else (catalog.find(con, "dataset", named), None)


def dataset_of_run(db: Store, run: str | None) -> str:
    with db.reading() as con:
        return stored_run(con, run).dataset


def run_records(con: Connection, runs: Sequence[str]) -> list[RunRecord]:
    """Those that are named, or else the latest."""
    return [run_record(con, run) for run in dict.fromkeys(runs)] or [run_record(con, None)]


def find_run(db: Store, run: str | None) -> RunRecord:
    with db.reading() as con:
        return run_record(con, run)


def each_run(con: Connection, macro: str, runs: Sequence[RunRecord], *more: Any) -> Rows:
    """A macro's rows, run by run: DuckDB pushes `run = …` into a view, but not `run IN …`."""
    return Rows.joined(con.table(macro, run.run, *more) for run in runs)


def run_or_dataset(
    db: Store, run: str | None, dataset: str | None
) -> tuple[str | None, str | None]:
    """Of the two options, only one is left: the dataset if it has no run."""
    if dataset is None:
        return run, None
    if run is not None:
        raise PpidbError("Give --run or --dataset, not both.")
    with db.reading() as con:
        latest = latest_whole_run(con, name := catalog.find(con, "dataset", dataset))
    return (latest.run, None) if latest else (None, name)
