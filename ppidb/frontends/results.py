"""A run's results, as the tables that the report and the exports share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import RunRecord
from ppidb.features.comparison.complexes import latest_complexes
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import DatasetRecord, dataset_record, has_baits
from ppidb.features.inputs.records import InputRecord
from ppidb.features.prediction.caveats import caveats, refusal
from ppidb.features.prediction.model import make_ready
from ppidb.frontends.export.options import TABLES
from ppidb.options import Location
from ppidb.progress import notice
from ppidb.store import definitions
from ppidb.store.connection import Connection, quoted
from ppidb.store.opening import reading

CIRCULAR_ENRICHMENT = (
    "Each cluster's leading terms. They describe it and are not tests, because the graph was built "
    "from annotations."
)


def prepare_predictions(db: Location, run: RunRecord, method: str) -> None:
    with reading(db) as con:
        can_predict = dataset_record(con, run.dataset).n_informative
    if can_predict:
        make_ready(db, run, method)
        with reading(db) as con:
            if refused := refusal(con, run, method):
                notice(refused)


@dataclass
class Results:
    """One run, read through an open connection."""

    con: Connection
    run: RunRecord
    method: str
    chosen_complexes: str | None = None

    @cached_property
    def dataset(self) -> DatasetRecord:
        return dataset_record(self.con, self.run.dataset)

    @cached_property
    def complexes(self) -> str | None:
        return self.chosen_complexes or latest_complexes(self.con, self.run)

    @property
    def predictor(self) -> str | None:
        """The method, if there is anything to predict."""
        return self.method if self.dataset.n_informative else None

    @cached_property
    def predictions(self) -> list[dict[str, Any]]:
        """The exported rows, but for names that match no gene product."""
        rows = self.table("predictions").to_pylist() if self.predictor else []
        return [row for row in rows if row["matched"]]

    def caveats(self, column: str = "share_right") -> list[str]:
        return caveats(self.con, self.run, self.method, self.predictions, column)

    @cached_property
    def inputs(self) -> list[InputRecord]:
        """Every file behind the run and its results, and behind runs that it was carried from."""
        return self.con.all(
            InputRecord,
            """WITH RECURSIVE made(kind, name) AS (
                   SELECT unnest(['run', 'background', 'perturbation']), $run
                   UNION SELECT unnest(['reference', 'bait_background']), $dataset
                   UNION SELECT 'diff', diff FROM diffs_of($run)
                   UNION SELECT 'dataset', test FROM evaluation_stratum WHERE run = $run
                   UNION SELECT source_kind, source FROM dependency JOIN made USING (kind, name))
               FROM input
               WHERE input IN (SELECT name FROM made WHERE made.kind = 'input')
                   OR input = $complexes
               ORDER BY
                   list_position(['network', 'ontology', 'annotations', 'aliases'], kind),
                   kind, input""",
            self.run,
            complexes=self.complexes,
        )

    @property
    def simulated(self) -> bool:
        return any(record.release == "simulated" for record in self.inputs)

    @property
    def _chosen(self) -> dict[str, str | None]:
        return {"complexes": self.complexes, "method": self.method}

    def rows(self, sql: str, /, **more: Any) -> list[dict[str, Any]]:
        """A query's rows. It may name $run, $dataset, $complexes and $method."""
        return self.con.dicts(sql, self.run, **self._chosen, **more)

    def description(self, table: str) -> str:
        if table == "enrichment" and self.run.uses_annotations:
            return CIRCULAR_ENRICHMENT
        if table == "predictions" and (refused := refusal(self.con, self.run, self.method)):
            return refused
        return TABLES[table].about if table in TABLES else f"The run's rows of the view {table}."

    def usual_tables(self) -> list[str]:
        """Those of a whole workbook or folder."""
        is_screen = has_baits(self.con, self.run.dataset)
        holds = {
            None: True,
            "baits": is_screen,
            "origins": is_screen or len(Recipe.of(self.con, self.run.dataset).all_networks) > 1,
            "diffs": bool(self.rows("FROM diffs_of($run)")),
        }
        return [name for name, table in TABLES.items() if holds[table.needs]]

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
            query = f"FROM {TABLES[name].call}"
        else:
            relation, owner = definitions.relations().get(name), self._owners[name]
            order = ", ".join(map(quoted, relation.key)) if relation else "ALL"
            query = f"FROM main.{quoted(name)} WHERE {owner} = ${owner} ORDER BY {order}"
        return self.con.execute(query, self.run, **self._chosen).to_arrow_table()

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
