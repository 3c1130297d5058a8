"""Create and upgrade tables and views from the SQL in `schema/`.

The SQL documents itself. The comment above a CREATE becomes the object's COMMENT and opens
with its key: "One row per (a, b)". A table's columns are described at the end of their
lines, a view's in lines of the form `--   column: text`, and common ones in `columns.toml`.
"""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from duckdb import CatalogException, DuckDBPyConnection

from ppidb.errors import PpidbError

DEFINITION = re.compile(r"((?:^--.*\n)+)CREATE (TABLE|VIEW) (\w+)(?: \(\n((?:.*\n)*?)\);)?", re.M)
VIEW_COLUMN = re.compile(r"^--   (\w+): (.*(?:\n--     .*)*)\n", re.M)
TABLE_COLUMN = re.compile(r"^    (\w+) .*?(?:-- (.*))?$", re.M)


@dataclass(frozen=True)
class Relation:
    """A table or view, as its SQL file describes it."""

    name: str
    kind: str
    comment: str
    column_comments: dict[str, str]

    @property
    def key(self) -> list[str]:
        return self.comment.partition("(")[2].partition(")")[0].split(", ")


@cache
def scripts(folder: str) -> tuple[str, ...]:
    entries = sorted((files("ppidb.schema") / folder).iterdir(), key=lambda entry: entry.name)
    return tuple(entry.read_text("utf-8") for entry in entries if entry.name.endswith(".sql"))


def format_version() -> int:
    return len(scripts("migrations"))


@cache
def views_checksum() -> str:
    return hashlib.sha256("".join(scripts("views")).encode()).hexdigest()


def _prose(comment: str) -> str:
    return " ".join(re.sub(r"^--", "", comment, flags=re.M).split())


@cache
def relations() -> dict[str, Relation]:
    """Every table and view that ppidb owns, in the order of definition."""
    found = {}
    for header, kind, name, body in DEFINITION.findall(
        "\n".join(scripts("migrations") + scripts("views"))
    ):
        columns = TABLE_COLUMN.findall(body) + VIEW_COLUMN.findall(header)
        comments = {column: _prose(text) for column, text in columns if text}
        found[name] = Relation(name, kind, _prose(VIEW_COLUMN.sub("", header)), comments)
    return found


def is_current(con: DuckDBPyConnection) -> bool:
    """Whether the file needs no upgrade. Refuses one that is foreign or too new."""
    return _stored_format(con) == (format_version(), views_checksum())


def _stored_format(con: DuckDBPyConnection) -> tuple[int, str]:
    try:
        version, checksum = con.execute("FROM ppidb_format").fetchall()[0][:2]
    except CatalogException:
        if con.execute("FROM duckdb_tables() WHERE schema_name = 'main'").fetchall():
            raise PpidbError(
                "This DuckDB file holds tables that ppidb did not make. Choose another with --db."
            ) from None
        return 0, ""
    if version > format_version():
        raise PpidbError(
            f"This database has format {version}, from a newer ppidb; this one reads up to "
            f"{format_version()}. It was left untouched. Upgrade ppidb to open it."
        )
    return version, checksum


def upgrade(con: DuckDBPyConnection) -> None:
    """Apply the missing migrations and define the views afresh, within the open transaction."""
    version, _ = _stored_format(con)
    for migration in scripts("migrations")[version:]:
        con.execute(migration)
    for script in scripts("views"):
        con.execute(re.sub(r"^CREATE (VIEW|MACRO)", r"CREATE OR REPLACE \1", script, flags=re.M))
    con.execute(";".join(_comments(con)))
    con.execute("DELETE FROM ppidb_format")
    con.execute(f"INSERT INTO ppidb_format VALUES ({format_version()}, '{views_checksum()}')")


def own_columns(con: DuckDBPyConnection) -> list[tuple[Relation, str]]:
    """Every column of ppidb's own tables and views."""
    rows = con.execute(
        """SELECT table_name, column_name FROM duckdb_columns()
           WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal"""
    ).fetchall()
    return [(relations()[table], column) for table, column in rows if table in relations()]


def _comments(con: DuckDBPyConnection) -> Iterator[str]:
    common = tomllib.loads((files("ppidb.schema") / "columns.toml").read_text("utf-8"))
    for relation in relations().values():
        yield f"COMMENT ON {relation.kind} {relation.name} IS $c${relation.comment}$c$"
    for relation, column in own_columns(con):
        if text := relation.column_comments.get(column, common.get(column)):
            yield f'COMMENT ON COLUMN {relation.name}."{column}" IS $c${text}$c$'
