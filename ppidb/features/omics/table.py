"""Load a table into the schema `omics`."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.inputs.options import Given, Reading, TableReading, is_text
from ppidb.features.inputs.origin import Origin
from ppidb.features.inputs.records import loaded, stem
from ppidb.features.inputs.resolving import as_before
from ppidb.features.inputs.step import InputStep
from ppidb.features.omics.match import Match
from ppidb.features.omics.roles import ADDED, RENAMED
from ppidb.progress import notice
from ppidb.reading.source import Source
from ppidb.store import catalog, omics
from ppidb.store.connection import Connection, quoted
from ppidb.store.database import Store
from ppidb.store.step import ensure_within

RESERVED = (
    *ADDED,
    "rowid",
    "ppidb_line",
    "ppidb_value",
    "ppidb_name",
    "ppidb_column",
    "ppidb_counts",
)


def column_names(header: list[str], width: int) -> list[str]:
    """A distinct name for each column. R leaves the first without one."""
    names: list[str] = []
    for i, given in enumerate((header + [""] * width)[:width]):
        name = given.strip() or ("id" if i == 0 else f"column_{i + 1}")
        name += RENAMED if name.lower() in RESERVED else ""
        while name.lower() in map(str.lower, names):
            name += f"_{i + 1}"
        names.append(name)
    return names


@dataclass(frozen=True)
class _Column:
    """What the cells of a column show of its type."""

    i: int = 0
    type: str = "DOUBLE"
    mark: str | None = None
    share_numeric: float = 0
    first_text: str | None = None


def _type_cells(con: Connection, names: list[str]) -> None:
    """Fill omics_typed from the staged rows of a text file or a workbook."""
    con.loader("table/cells", width=len(names))
    found = {column.i: column for column in con.all(_Column, "FROM omics_column")}
    marks = {column.mark for column in found.values() if column.type == "DOUBLE" and column.mark}
    selected = []
    for i, name in enumerate(names, 1):
        column = found.get(i, _Column())
        mark = column.mark or (min(marks) if len(marks) == 1 else None)
        if column.type == "VARCHAR":
            value = f"nullif(c[{i}], 'NA')" if i > 1 else "c[1]"  # NA is also a gene
            if column.share_numeric > 0.2 and i > 1:
                notice(f"Column {name} is kept as text, because {column.first_text}.")
        elif column.type == "BIGINT":
            value = f"try_cast(c[{i}] AS BIGINT)"
        else:
            parsed = f"number(c[{i}], {repr(mark) if mark else 'NULL'}, line)"
            value = f"CASE WHEN NOT is_missing(c[{i}]) THEN {parsed} END"
        selected.append(f"{value} AS {quoted(name)}")
    con.execute(
        f"""CREATE OR REPLACE TEMP TABLE omics_typed AS
            SELECT line AS ppidb_line, {", ".join(selected)} FROM omics_row"""
    )


@dataclass(frozen=True)
class TableStep(InputStep):
    """The table outlives the dataset that it is loaded for, so that is an option, not a source."""

    dataset: str

    def version(self) -> int:
        return super().version() + 1

    def stated(self) -> dict[str, Any]:
        return super().stated() | {"dataset": self.dataset}

    def conflict(self) -> str:
        return (
            f"omics.{self.name} is loaded already, with different content or options. Add "
            "--replace to load this one in its place, which drops what was made from it. Or keep "
            "both, with `ppidb load table FILE --name NAME`."
        )

    def is_intact(self, con: Connection) -> bool:
        if not omics.is_loaded(con, self.name):
            return False
        n_rows = con.value(f"SELECT count(*) FROM {omics.table_sql(self.name)}")
        is_whole = n_rows == con.value("SELECT n_loaded FROM input WHERE input = $name", self)
        if not is_whole and not self.replace:
            raise PpidbError(
                f"omics.{self.name} has been changed since it was loaded. Add --replace to load it "
                "afresh, or give `ppidb load table` another --name."
            )
        return bool(is_whole)

    def open(self) -> Source:
        if '"' in self.name:
            raise PpidbError("A table's name cannot hold a double quote. Choose another --name.")
        if len(self.reading.columns) > 1:
            raise PpidbError("For a table, --columns takes one column: that of the genes.")
        return super().open()

    def fill(self, con: Connection, source: Source) -> None:
        if self.name.lower() in map(str.lower, omics.names(con)):
            raise PpidbError(
                f"omics.{self.name} already exists, and ppidb did not load it under that name. "
                "Drop that table first, or give `ppidb load table` another --name."
            )
        if source.table is None:
            _type_cells(con, column_names(source.layout.header, source.layout.width))
        else:
            names = column_names(source.table.column_names, source.table.num_columns)
            columns = dict(zip(names, source.table.columns, strict=True))
            with con.staged("given", {"ppidb_line": range(source.table.num_rows)} | columns):
                con.execute("CREATE OR REPLACE TEMP TABLE omics_typed AS FROM given")
        con.execute(
            f"""CREATE TABLE {omics.table_sql(self.name)} AS
                SELECT
                    NULL::VARCHAR AS protein, * EXCLUDE (ppidb_line), NULL::VARCHAR AS protein_match
                FROM omics_typed ORDER BY ppidb_line"""
        )
        omics.mark_as_loaded(con, self.name)
        con.insert_row("omics_home", input=self.name, dataset=self.dataset)

    def store(self, con: Connection, result: None) -> None:
        super().store(con, result)
        with self.origin.about():
            ensure_within(con, Match(self.name, self.dataset, required=True))
        for dataset in catalog.names(con, "dataset"):
            ensure_within(con, Match(self.name, dataset))


def table_name(origin: Origin) -> str:
    return re.sub(r"\W+", "_", stem(origin.default_name("table")))


def load_table(
    db: Store, origin: Origin, name: str, dataset: str, options: Reading, replace: bool
) -> str:
    options = as_before(origin, options, loaded(db, "table").get(name))
    db.ensure(TableStep("table", origin, options, dataset, name=name, replace=replace))
    db.ensure(Match(name, dataset))
    return name


def _to_join_with(con: Connection, dataset: str) -> str:
    """Clusters are joined by a network's names. So one that knows the same genes goes first."""
    alike = con.rows(
        """SELECT other.dataset FROM dataset own JOIN dataset other USING (annotations)
           WHERE own.dataset = $dataset AND own.networks = [] AND other.networks <> []
               AND list_has_all(other.aliases, own.aliases)""",
        dataset=dataset,
    )
    latest_first = reversed(catalog.names(con, "dataset"))
    return next((name for name in latest_first if (name,) in alike), dataset)


def table_meant(db: Store, given: Given, dataset: str, stated: TableReading, replace: bool) -> str:
    """The name in `omics` of a table, a file or data in memory, which is loaded if need be."""
    reading = Reading(**stated.values())
    with db.reading() as con:
        tables, homes = omics.names(con), omics.homes(con)
    if is_text(given) and (given in tables or not Path(given).expanduser().exists()):
        if reading.given():
            raise PpidbError(f"--sheet, --columns and --header describe a file. {given} is none.")
        bare = str(given).removeprefix("omics.")
        if Path(bare).suffix and bare.lower() not in map(str.lower, tables):
            raise PpidbError(f"{given}: no such file. Check the name and the folder.")
        return str(given)
    origin = Origin.of(given, "table")
    name = "_".join([table_name(origin), *(re.sub(r"\W+", "_", sheet) for sheet in reading.sheet)])
    with db.reading() as con:
        home = homes.get(name) or _to_join_with(con, dataset)
    return load_table(db, origin, name, home, reading, replace)
