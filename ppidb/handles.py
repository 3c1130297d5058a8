"""Objects for notebooks. A handle is a path and a name; each method calls the public function."""

from collections.abc import Sequence
from dataclasses import dataclass
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from ppidb.errors import PpidbError
from ppidb.features.clustering.commands import cluster
from ppidb.features.clustering.records import (
    notice_outdated,
    run_record,
    stored_run,
)
from ppidb.features.comparison.commands import compare
from ppidb.features.contents.commands import contents, drop, show, sql
from ppidb.features.cuts.commands import cuts
from ppidb.features.datasets.commands import prepare
from ppidb.features.diffs.commands import diff
from ppidb.features.enrichment.commands import enrich
from ppidb.features.enrichment.listing import clusters, summary
from ppidb.features.evaluation.commands import evaluate
from ppidb.features.grid.commands import grid, planted
from ppidb.features.loading.commands import load
from ppidb.features.modules.commands import active
from ppidb.features.prediction.commands import predict
from ppidb.features.robustness.commands import perturb
from ppidb.features.scoring.commands import score
from ppidb.features.screens.commands import baits
from ppidb.frontends.analysis import analyze, demo
from ppidb.frontends.export.commands import export, to_igraph, to_networkx
from ppidb.frontends.figures.commands import figure
from ppidb.frontends.hits import hits
from ppidb.frontends.report.commands import report
from ppidb.frontends.transfer import transfer
from ppidb.options import Location, Named, by_name, names
from ppidb.prose import choices, counted, some
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.files import located
from ppidb.store.opening import DatabaseFile, open_to_read

if TYPE_CHECKING:
    import pandas as pd


def _method(function: Any, own: str | None = None, gives: str | None = None, **fixed: Any) -> Any:
    """A public function as a method. The handle's name goes to the option `own`.

    `gives` is the method of Database that makes a handle of the name that the function returns.
    """
    _, *parameters = signature(function).parameters.values()
    offered = [p for p in parameters if p.name not in (own, *fixed)]
    positional = [p.name for p in offered if p.kind is Parameter.POSITIONAL_OR_KEYWORD]

    def method(self: Any, *values: Any, **keywords: Any) -> Any:
        if len(values) > len(positional):
            raise TypeError(
                f"{function.__name__} takes at most {len(positional)} arguments by position"
            )
        db = self if isinstance(self, Database) else self.db
        given = dict(zip(positional, values, strict=False)) | ({own: self.name} if own else {})
        result = function(db.path, **given, **fixed, **keywords)
        return getattr(db, gives)(result) if gives else result

    method.__name__, method.__doc__ = function.__name__, function.__doc__
    this = Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
    method.__signature__ = signature(function).replace(parameters=[this, *offered])  # type: ignore[attr-defined]
    return method


class Protein(dict[str, "pd.DataFrame"]):
    """The tables of `show PROTEIN`. Its `answer` says where the network places it."""

    @property
    def answer(self) -> str:
        return str(self["protein"]["answer"][0])

    def __repr__(self) -> str:
        (about,) = self["protein"].to_dict("records")

        def own(table: str, key: str) -> "pd.DataFrame":
            return self[table][self[table][key] == about[key]]

        lists = {
            "Clusters": own("clusters", "run").query("size > 1")["name"],
            "Partners": own("partners", "dataset")["symbol"],
            "Known": own("terms", "dataset")["term_name"],
            "Predicted": self["predictions"]["term_name"],
        }
        lines = [f"{title}: {some(names, 6) or 'none'}." for title, names in lists.items()]
        lines[-1] += f" {about['why_no_prediction'] or 'Their rates are in the table.'}"
        return "\n".join([self.answer, *lines, f"Tables: {', '.join(self)}."])


@dataclass(frozen=True, repr=False)
class Database:
    """A database file. It is open only while a method runs, and created by the first to load."""

    path: Path

    load = _method(load)
    prepare = _method(prepare, gives="dataset")
    transfer = _method(transfer, gives="dataset")
    cluster = _method(cluster, gives="run")
    analyze = _method(analyze)
    demo = _method(demo)
    hits = _method(hits)
    active = _method(active, gives="run")
    score = _method(score)
    report = _method(report)
    summary = _method(summary)
    compare = _method(compare)
    baits = _method(baits)
    diff = _method(diff)
    figure = _method(figure)
    contents = _method(contents)
    show = _method(show)
    drop = _method(drop)
    sql = _method(sql)
    export = _method(export)

    def protein(self, name: str, run: "Run | str | None" = None) -> Protein:
        """What is known of a protein: by default from the latest run that has it."""
        return Protein(show(self.path, name, run=run, kind="protein"))

    def dataset(self, name: str | None = None) -> "Dataset":
        """The dataset of this name; by default the latest."""
        with open_to_read(self) as con:
            return Dataset(self, catalog.find(con, "dataset", name))

    def run(self, name: str | None = None) -> "Run":
        """The run of this name; by default the latest."""
        with open_to_read(self) as con:
            return Run(self, stored_run(con, name).run)

    @property
    def datasets(self) -> list["Dataset"]:
        return [Dataset(self, name) for name in self._names("dataset")]

    @property
    def runs(self) -> list["Run"]:
        return [Run(self, name) for name in self._names("run")]

    def session(self) -> Any:
        """A read-only SQLAlchemy session, for use in `with`."""
        from ppidb.store.sessions import session

        with open_to_read(self) as con:
            notice_outdated(con)
        return session(self)

    def _names(self, kind: str) -> list[str]:
        if DatabaseFile(self).is_blank():
            return []
        with open_to_read(self) as con:
            return catalog.names(con, kind)

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        try:
            inputs, datasets, runs = map(self._names, ("input", "dataset", "run"))
        except PpidbError as error:
            return f"<Database {self.path.name}: {error}>"
        held = (
            f"{counted(len(inputs), 'input')}; datasets: {choices(datasets)}; runs: {choices(runs)}"
        )
        return f"<Database {self.path.name}: {held if inputs else 'empty'}>"


@dataclass(frozen=True, repr=False)
class _Part(Named):
    db: Database
    name: str

    DESCRIPTION: ClassVar[str]  # a query for one line on it

    def _check(self, con: Connection) -> None:
        catalog.find(con, type(self).__name__.lower(), self.name)

    def _frame(self, query: str) -> "pd.DataFrame":
        with open_to_read(self.db) as con:
            self._check(con)
            return con.frame(query, name=self.name)

    def __repr__(self) -> str:
        try:
            about = self._frame(self.DESCRIPTION).iloc[0, 0]
        except PpidbError as error:
            about = error
        return f"<{type(self).__name__} {self.name!r} in {self.db.path.name}: {about}>"


class Dataset(_Part):
    """Networks, annotations and filters, frozen together."""

    DESCRIPTION = """
        SELECT format('{:,} proteins, {:,} interactions, {:,} annotated',
            n_proteins, n_interactions, n_annotated)
        FROM dataset_summary WHERE dataset = $name"""

    cluster = _method(cluster, "dataset", gives="run")
    load = _method(load, "dataset")
    hits = _method(hits, "dataset")
    active = _method(active, "dataset", gives="run")
    score = _method(score, "dataset", terms=True, run=None)
    baits = _method(baits, "dataset")
    diff = _method(diff, "a")
    figure = _method(figure, "dataset")
    grid = _method(grid, "dataset")
    planted = _method(planted, "dataset")
    show = _method(show, "name", kind="dataset", other=None, run=None, dataset=None)
    drop = _method(drop, "name", kind="dataset")
    to_networkx = _method(to_networkx, "dataset", run=None)
    to_igraph = _method(to_igraph, "dataset", run=None)

    def enrichment(self, proteins: Any, **options: Any) -> "pd.DataFrame":
        """The enriched terms of a protein list, which becomes a run of one cluster."""
        return enrich(self.db, proteins=proteins, dataset=self, **options)

    def protein(self, name: str) -> Protein:
        """What is known of a protein."""
        return Protein(show(self.db.path, name, dataset=self.name, kind="protein"))

    def proteins(self) -> "pd.DataFrame":
        """Its rows of the table `protein`."""
        return self._frame(
            "SELECT * EXCLUDE (dataset) FROM protein WHERE dataset = $name ORDER BY ALL"
        )

    def interactions(self) -> "pd.DataFrame":
        """Its rows of the table `interaction`."""
        return self._frame(
            "SELECT * EXCLUDE (dataset) FROM interaction WHERE dataset = $name ORDER BY ALL"
        )

    @property
    def runs(self) -> list["Run"]:
        found = self._frame("SELECT run FROM contents_runs() WHERE dataset = $name")
        return [Run(self.db, name) for name in found["run"]]


class Run(_Part):
    """One clustering of a dataset, and all that follows from it."""

    DESCRIPTION = """
        SELECT format('{} on {}, {:,} clusters of two or more, the largest of {:,}',
            algorithm, dataset, n_clusters, largest)
        FROM run JOIN run_size USING (run) WHERE run = $name"""

    clusters = _method(clusters, "run")
    enrichment = _method(enrich, "run", proteins=None, dataset=None)
    predictions = _method(predict, "run")
    evaluate = _method(evaluate, "run")
    cuts = _method(cuts, "run")
    perturb = _method(perturb, "run")
    score = _method(score, "run")
    baits = _method(baits, "run")
    figure = _method(figure, "run")
    summary = _method(summary, "runs")
    report = _method(report, "runs")
    export = _method(export, "run")
    show = _method(show, "name", kind="run", other=None, run=None, dataset=None)
    drop = _method(drop, "name", kind="run")
    to_networkx = _method(to_networkx, "run")
    to_igraph = _method(to_igraph, "run")

    def _check(self, con: Connection) -> None:
        run_record(con, self.name)

    def protein(self, name: str) -> Protein:
        """What is known of a protein."""
        return self.db.protein(name, self)

    def members(self) -> "pd.DataFrame":
        """Each protein with its cluster, and that cluster's size and label."""
        return self._frame("FROM export_members($name)")

    def regions(self) -> "pd.DataFrame":
        """The regions of a large network, by which to find one's way among its clusters."""
        return self._frame("FROM regions($name)")

    def modules(self) -> "pd.DataFrame":
        """For a run that `active` or `hits` made: each module, with its test and its linkers."""
        return self._frame("FROM modules($name)")

    def compare(self, others: "Run | str | Sequence[Run | str]" = (), **options: Any) -> Any:
        """As `ppidb.compare`, for this run and any others."""
        return compare(self.db, [self, *names(by_name(others))], **options)

    @property
    def dataset(self) -> Dataset:
        with open_to_read(self.db) as con:
            return Dataset(self.db, stored_run(con, self.name).dataset)


def open(path: Location = "ppidb.duckdb") -> Database:
    """A handle on a database file, which need not exist yet. Refuses a file that is not ppidb's."""
    db = Database(located(path))
    with DatabaseFile(db):
        return db
