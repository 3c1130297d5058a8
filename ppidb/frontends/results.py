"""Results, as the tables that the report and the exports share."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, starmap
from typing import Any

import pyarrow as pa

from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.clustering.records import RunRecord
from ppidb.features.comparison.complexes import latest_complexes
from ppidb.features.datasets.records import (
    BY_HOMOLOGY,
    Transferred,
    can_predict,
    dataset_record,
    has_network,
)
from ppidb.features.inputs.records import inputs_behind
from ppidb.features.lists.records import list_records
from ppidb.features.omics.measure import Measure
from ppidb.features.outputs import Outputs, Row, Table, has
from ppidb.features.prediction.back_test import RollBack
from ppidb.features.prediction.caveats import caveats, refusal
from ppidb.features.prediction.folds import NOTHING_HIDDEN
from ppidb.features.prediction.model import make_ready, models
from ppidb.frontends.outputs import FEATURES, TABLES
from ppidb.options import one_of
from ppidb.progress import notice
from ppidb.prose import some
from ppidb.store import catalog, definitions
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection, quoted
from ppidb.store.database import Store
from ppidb.store.step import Step

EDGE_TABLES = ("interactions", "interaction", "interaction_source", "graph_edge", "neighbour")


def prepare_predictions(db: Store, run: RunRecord, method: str, workers: Workers) -> None:
    """For a command that asks for them outright."""
    with db.reading() as con:
        is_possible = can_predict(con, run.dataset)
    if is_possible and not run.holds_modules:
        make_ready(db, run, method, workers)


class Findings:
    """What a database holds on a dataset and its gene lists, read through an open connection."""

    run: RunRecord | None = None
    method: str | None = None  # of prediction
    complexes: str | None = None  # the set of known complexes to compare with
    measure: Measure | None = None  # the user's column that colours proteins
    scored: Sequence[Measure] = ()  # those that rank terms

    def __init__(self, con: Connection, dataset: str, lists: Sequence[str] = ()) -> None:
        """By default the lists are those of the dataset, and others tested without a network."""
        self.con, self.dataset = con, dataset_record(con, dataset)
        held = list_records(con, lists)
        tested_here = {found.input for found in held if found.dataset == dataset}
        self.lists = [
            found
            for found in held
            if lists
            or found.dataset == dataset
            or not (found.input in tested_here or has_network(con, found.dataset))
        ]

    @property
    def title(self) -> str:
        return some([found.list for found in self.lists]) or self.dataset.dataset

    @property
    def predictor(self) -> str | None:
        return None

    @property
    def notes(self) -> list[str]:
        """What is missing or out of date, and which command mends that."""
        return []

    def parameters(self) -> dict[str, Any]:
        return {
            "dataset": self.dataset.dataset,
            "lists": [found.list for found in self.lists],
            "run": self.run and self.run.run,
            "complexes": self.complexes,
            "method": self.method,
        }

    def steps(self) -> list[Key]:
        own = (feature.steps(self) for feature in FEATURES if self.run or not feature.needs_run)
        return [Key("dataset", self.dataset.dataset), *starmap(Key, chain.from_iterable(own))]

    @cached_property
    def simulated(self) -> bool:
        return any(
            record.release == "simulated" for record in inputs_behind(self.con, self.steps())
        )

    @cached_property
    def transferred(self) -> Transferred:
        return Transferred.of(self.con, self.dataset.dataset)

    def rows(self, sql: str, /, **more: Any) -> list[dict[str, Any]]:
        """A query's rows. It may name the `parameters`."""
        return self.con.dicts(sql, **self.parameters() | more)

    def arrow(self, sql: str, /, **more: Any) -> pa.Table:
        """The same, for many rows."""
        return self.con.execute(sql, **self.parameters() | more).to_arrow_table()

    @cached_property
    def features(self) -> list[Outputs]:
        """Those that have tables or figures to show."""
        return [own for own in FEATURES if (self.run or not own.needs_run) and own.when(self)]

    def usual_tables(self) -> list[str]:
        """Those of a report, and of a whole workbook or folder. The main one comes first."""
        tables = (table for feature in self.features for table in feature.tables)
        names = [table.name for table in tables if table.when(self) and table.each(self)]
        is_of_lists = not self.run or has("module_run WHERE run = $run AND list IS NOT NULL")(self)
        mains = ["list_terms"] if is_of_lists else ["modules", "bait_prey", "clusters"]
        main = next((name for name in mains if name in names), None)
        return sorted(names, key=lambda name: name != main)

    def described(self, name: str) -> tuple[str, str, Callable[[str], str | None]]:
        """A table's title and description, and what gives the meaning of a column."""
        views = name if name in definitions.relations() else ""
        about = f"The run's rows of the view {name}."
        table = TABLES.get(name) or Table(name, name, about, "", key="", views=views)
        return table.title, table.instead_of_about(self) or table.about, table.meaning

    def table_named(self, given: str) -> str:
        return one_of("table of gene lists", given, self.usual_tables())

    def table(self, name: str) -> pa.Table:
        """A parameter that is part of the key, such as diff, becomes a column if it is none."""
        table, parts = TABLES[name], []
        nothing = dict.fromkeys(table.parameters)  # which gives the columns, without a row
        for own in table.each(self) or [nothing]:
            rows = self.arrow(table.query, **own)
            for column in table.key.split(", "):
                if column in own and column not in rows.column_names:
                    rows = rows.add_column(0, column, pa.array([own[column]] * len(rows), "str"))
            parts.append(rows)
        return self._marked(name, pa.concat_tables(parts))

    def _marked(self, name: str, rows: pa.Table) -> pa.Table:
        if name in EDGE_TABLES and self.transferred.edges:
            return rows.append_column("method", pa.repeat(BY_HOMOLOGY, len(rows)))
        return rows


class Results(Findings):
    """Those of one run."""

    run: RunRecord
    method: str
    predicts = True

    def __init__(
        self,
        con: Connection,
        run: RunRecord,
        method: str,
        complexes: str | None = None,
        lists: Sequence[str] = (),
    ) -> None:
        super().__init__(con, run.dataset, lists)
        self.run, self.method = run, method
        self.complexes = complexes or latest_complexes(con, run)

    @property
    def title(self) -> str:
        return self.run.run

    @property
    def covers_prediction(self) -> bool:
        """Whether there is anything to predict, and it is wanted. Modules have no part in that."""
        is_wanted = self.predicts and not self.run.holds_modules
        return is_wanted and can_predict(self.con, self.run.dataset)

    @cached_property
    def _fits(self) -> list[Step]:
        return [*models(self.run.dataset, [self.method], NOTHING_HIDDEN)]

    @cached_property
    def _is_fitted(self) -> bool:
        return all(catalog.entry(self.con, fit.key()) for fit in self._fits)

    @property
    def predictor(self) -> str | None:
        """The method, if the database holds its predictions."""
        return self.method if self.covers_prediction and self._is_fitted else None

    @property
    def notes(self) -> list[str]:
        if not self.covers_prediction:
            return []
        command = f"`ppidb predict --run {shlex.quote(self.run.run)}`"
        if not self._is_fitted:
            return [
                f"There are no predictions, since no model has been fitted. {command} makes them."
            ]
        for step in [*self._fits, RollBack(self.run.dataset)]:
            if (entry := catalog.entry(self.con, step.key())) and entry.version < step.version():
                return [
                    f"The model was fitted and back-tested by ppidb {entry.ppidb_version}, whose "
                    f"method has changed since. {command} fits it again."
                ]
        return []

    def notice_predictions(self) -> None:
        refused = self.predictor and refusal(self.con, self.run, self.method)
        for note in [*self.notes, *filter(None, [refused])]:
            notice(note)

    def caveats(self, rows: Iterable[Row], column: str) -> list[str]:
        return caveats(self.con, self.run, self.method, rows, column)

    def table_named(self, given: str) -> str:
        """Check a choice among TABLES and the views with a run or a dataset column."""
        names = sorted({*TABLES, *self._owners})
        for name in names:
            if name.lower() == given.lower():
                return name
        views = ", ".join(name for name in names if name not in TABLES)
        raise PpidbError(
            f"There is no table {given!r} to export. Choose from {', '.join(TABLES)}; or a view "
            f"with a run or dataset column: {views}."
        )

    def table(self, name: str) -> pa.Table:
        if name in TABLES:
            return super().table(name)
        relation, owner = definitions.relations().get(name), self._owners[name]
        order = ", ".join(map(quoted, relation.key)) if relation else "ALL"
        query = f"FROM main.{quoted(name)} WHERE {owner} = ${owner} ORDER BY {order}"
        return self._marked(name, self.con.execute(query, self.run).to_arrow_table())

    @cached_property
    def _owners(self) -> dict[str, str]:
        """For each view or table, the column that ties its rows to the run."""
        return dict(
            self.con.rows(
                """SELECT table_name, max(column_name) FROM duckdb_columns()
                   WHERE database_name = current_database() AND schema_name = 'main'
                       AND column_name IN ('run', 'dataset')
                   GROUP BY table_name"""
            )
        )
