"""Tell whose a DuckDB file is, and bring one of ppidb's up to date."""

import re
import tomllib
from collections.abc import Iterator
from itertools import count

from duckdb import DependencyException, DuckDBPyConnection, StatementType

from ppidb.errors import PpidbError
from ppidb.store import definitions
from ppidb.store.definitions import CREATED, format_version, views_checksum
from ppidb.version import VERSION

OBJECTS = """
    SELECT 'TABLE' AS kind, table_name AS name, database_name, schema_name FROM duckdb_tables()
    UNION ALL
    SELECT 'VIEW', view_name, database_name, schema_name FROM duckdb_views() WHERE NOT internal
    UNION ALL
    SELECT CASE function_type WHEN 'macro' THEN 'MACRO' ELSE 'MACRO TABLE' END,
        function_name, database_name, schema_name
    FROM duckdb_functions() WHERE NOT internal
    UNION ALL
    SELECT 'SEQUENCE', sequence_name, database_name, schema_name FROM duckdb_sequences()
    UNION ALL
    SELECT 'TYPE', type_name, database_name, schema_name FROM duckdb_types() WHERE NOT internal
    UNION ALL
    SELECT 'SCHEMA', schema_name, database_name, NULL FROM duckdb_schemas() WHERE NOT internal"""
HERE = "database_name = current_database()"


def _rows(con: DuckDBPyConnection, sql: str) -> list[tuple]:
    return con.execute(sql).fetchall()


def _release_order(release: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", release)]


def stored_format(con: DuckDBPyConnection) -> tuple[int, str]:
    """The file's format and the checksum of its views; 0 for an empty file.

    Refuses a file that is somebody else's, or that an upgrade would set back.
    """
    marked = "schema_name = 'main' AND table_name = 'ppidb_format'"
    if not _rows(con, f"FROM duckdb_tables() WHERE {HERE} AND {marked}"):
        if _rows(con, f"FROM ({OBJECTS}) WHERE {HERE}"):
            raise PpidbError(
                "This DuckDB file holds things that ppidb did not make, and was left untouched. "
                "Choose another with --db."
            )
        return 0, ""
    ((stored,),) = _rows(con, "SELECT ppidb_format FROM main.ppidb_format")
    version, checksum = stored["version"], stored["views_checksum"]
    release = stored.get("ppidb_version") or ""
    later = _release_order(release) > _release_order(VERSION)
    if version > format_version() or (later and checksum != views_checksum()):
        raise PpidbError(
            f"This database is from a newer ppidb (format {version}, release {release}; this is "
            f"format {format_version()}, release {VERSION}). It was left untouched. Upgrade ppidb "
            "to open it."
        )
    return version, checksum


def is_current(con: DuckDBPyConnection) -> bool:
    return stored_format(con) == (format_version(), views_checksum())


def upgrade(con: DuckDBPyConnection) -> list[str]:
    """Apply the missing migrations and define the views afresh, within the open transaction.

    Returns what the user must be told. A migration that ends in a query has that query's rows run
    as statements, for names that only the file knows.
    """
    version, _ = stored_format(con)
    notices: list[str] = []
    for migration in definitions.migrations()[version:]:
        notices += _make_room(con, migration) if version else []
        *statements, last = con.extract_statements(migration)
        for statement in statements:
            con.execute(statement)
        rows = con.execute(last).fetchall()
        for (sql,) in rows if last.type == StatementType.SELECT else ():
            con.execute(sql)
    views = "\n".join(definitions.views_in_order())
    if version:
        for kind, name in _rows(
            con,
            f"""SELECT DISTINCT kind, name FROM ({OBJECTS})
                SEMI JOIN ppidb_definition USING (kind, name)
                WHERE {HERE} AND schema_name = 'main' """,
        ):
            con.execute(f"DROP {kind} main.{name}")
        notices += _make_room(con, views)
    con.execute(views)
    describe(con)
    defined = [f"('VIEW', '{name}')" for kind, name in CREATED.findall(views) if kind == "VIEW"]
    defined += [f"('{macro.kind}', '{macro.name}')" for macro in definitions.macros_in(views)]
    con.execute(
        f"""DELETE FROM ppidb_definition;
            INSERT INTO ppidb_definition (kind, name) VALUES {", ".join(defined)};
            DELETE FROM ppidb_format;
            INSERT INTO ppidb_format (version, views_checksum, ppidb_version)
            VALUES ({format_version()}, '{views_checksum()}', '{VERSION}')"""
    )
    return notices


def _make_room(con: DuckDBPyConnection, script: str) -> Iterator[str]:
    """Rename whatever of the user's own has a name that the script is about to define."""
    relations = {name for kind, name in CREATED.findall(script) if kind != "MACRO"}
    macros = {(macro.kind, macro.name) for macro in definitions.macros_in(script)}
    held = _rows(
        con,
        f"SELECT DISTINCT kind, lower(name) FROM ({OBJECTS}) WHERE {HERE} AND schema_name = 'main'",
    )
    taken = {name for _, name in held}
    for kind, name in held:
        in_the_way = PpidbError(
            f"The database needs an upgrade, which needs the name {name}. It was left untouched. "
            f"In a DuckDB client, give your own {kind.split()[0].lower()} {name} another name."
        )
        if (kind, name) in macros:  # which DuckDB cannot rename
            raise in_the_way
        if kind in ("TABLE", "VIEW") and name in relations:
            free = next(new for n in count(1) if (new := f"{name}{'_own' * n}") not in taken)
            try:
                con.execute(f"ALTER {kind} main.{name} RENAME TO {free}")
            except DependencyException:  # such as an index
                raise in_the_way from None
            yield (
                f"Your {kind.lower()} {name} is now called {free}, as ppidb needs its name. "
                "Change your queries and views that use it."
            )


def describe(con: DuckDBPyConnection) -> None:
    """Give ppidb's tables, views and columns their comments."""
    common = tomllib.loads((definitions.folder() / "columns.toml").read_text("utf-8"))
    relations = definitions.relations()
    comments = [f"{r.kind} {r.name} IS $c${r.comment}$c$" for r in relations.values()]
    for table, column in _rows(
        con,
        f"""SELECT table_name, column_name FROM duckdb_columns()
            WHERE {HERE} AND schema_name = 'main' AND NOT internal""",
    ):
        if table in relations:
            text = relations[table].column_comments.get(column, common.get(column))
            comments += [f'COLUMN {table}."{column}" IS $c${text}$c$'] if text else []
    con.execute(";".join(f"COMMENT ON {comment}" for comment in comments))
