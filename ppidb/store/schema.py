"""Tell whose a DuckDB file is, and bring one of ppidb's up to date."""

import re
from contextlib import suppress
from itertools import count

from duckdb import (
    BinderException,
    CatalogException,
    DependencyException,
    DuckDBPyConnection,
    StatementType,
)

from ppidb.errors import PpidbError
from ppidb.store import definitions
from ppidb.store.definitions import CREATED, format_version, views_checksum
from ppidb.store.namespaces import SEARCH_BOTH, alias, full_name, qualified, schema_of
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
USERS_SQL = f"""
    SELECT sql FROM (
        SELECT database_name, schema_name, view_name AS name, sql
        FROM duckdb_views() WHERE NOT internal
        UNION ALL
        SELECT database_name, schema_name, function_name, macro_definition
        FROM duckdb_functions() WHERE NOT internal
    )
    WHERE {HERE} AND schema_name || '.' || name NOT IN (SELECT name FROM ppidb_definition)"""
RELATIONS = ("TABLE", "VIEW")

Objects = set[tuple[str, str]]  # the kind and the name of each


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
    """Every opening asks, and DuckDB is slow to list its tables, so the mark is tried first."""
    with suppress(CatalogException, BinderException):
        mark = _rows(con, "SELECT version, views_checksum FROM main.ppidb_format")
        if mark == [(format_version(), views_checksum())]:
            return True
    stored_format(con)  # which refuses what is not ppidb's to upgrade
    return False


def upgrade(con: DuckDBPyConnection) -> list[str]:
    """Apply the missing migrations and define the views afresh, within the open transaction.

    Returns what the user must be told.
    """
    version, _ = stored_format(con)
    before, notices = _held(con, "main"), []
    created = CREATED.findall("\n".join(definitions.migrations()))
    defined = {(r.kind, r.name) for r in definitions.relations().values() if r.kind == "VIEW"}
    defined |= {(macro.kind, macro.name) for macro in definitions.macros().values()}
    if ("TABLE", "ppidb_definition") not in _held(con, "internal"):  # so any such is the user's
        notices += _make_room(con, "internal", {*created, *defined})
    con.execute(f"CREATE SCHEMA IF NOT EXISTS internal; {SEARCH_BOTH}")
    _migrate(con, version)
    _drop_definitions(con)
    notices += _place_tables(con)
    notices += _make_room(con, "main", {each for each in defined if schema_of(each[1]) == "main"})
    con.execute(qualified("\n".join(definitions.views_in_order())))
    describe(con)
    _record(con, *((kind, full_name(name)) for kind, name in sorted(defined)))
    notices += _keep_used_names(con, before - _held(con, "main"))
    con.execute(
        f"""DELETE FROM ppidb_format;
            INSERT INTO ppidb_format (version, views_checksum, ppidb_version)
            VALUES ({format_version()}, '{views_checksum()}', '{VERSION}')"""
    )
    return notices


def _held(con: DuckDBPyConnection, schema: str) -> Objects:
    where = f"{HERE} AND schema_name = '{schema}'"
    return set(_rows(con, f"SELECT kind, lower(name) FROM ({OBJECTS}) WHERE {where}"))


def _migrate(con: DuckDBPyConnection, version: int) -> None:
    """By the search path, a migration finds a table in either schema, and makes one in `internal`.

    One that ends in a query has that query's rows run as statements, for names that only the file
    knows.
    """
    for migration in definitions.migrations()[version:]:
        *statements, last = con.extract_statements(migration)
        for statement in statements:
            con.execute(statement)
        rows = con.execute(last).fetchall()
        for (sql,) in rows if last.type == StatementType.SELECT else ():
            con.execute(sql)


def _record(con: DuckDBPyConnection, *defined: tuple[str, str]) -> None:
    con.execute(f"INSERT INTO ppidb_definition (kind, name) VALUES {', '.join(map(str, defined))}")


def _drop_definitions(con: DuckDBPyConnection) -> None:
    for kind, name in _rows(
        con,
        f"""SELECT DISTINCT kind, schema_name || '.' || held.name
            FROM ({OBJECTS}) held JOIN ppidb_definition own USING (kind)
            WHERE {HERE} AND schema_name || '.' || held.name IN (own.name, 'main.' || own.name)""",
    ):
        con.execute(f"DROP {kind} {name}")
    con.execute("DELETE FROM ppidb_definition")


def _place_tables(con: DuckDBPyConnection) -> list[str]:
    """Move each table that is in the wrong schema. DuckDB can do that only by copying it."""
    tables = [r.name for r in definitions.relations().values() if r.kind == "TABLE"]
    inside = {name for kind, name in _held(con, "internal") if kind == "TABLE"}
    now = {name: "internal" if name in inside else "main" for name in tables}
    moving = [name for name in tables if now[name] != schema_of(name)]
    notices = _make_room(con, "main", {("TABLE", name) for name in moving if name in inside})
    creating = dict(
        _rows(
            con, f"SELECT schema_name || '.' || table_name, sql FROM duckdb_tables() WHERE {HERE}"
        )
    )
    for name in moving:
        old, new = f"{now[name]}.{name}", full_name(name)
        con.execute(
            f"""CREATE TABLE {new} ({creating[old].partition("(")[2]}
                INSERT INTO {new} FROM {old};
                DROP TABLE {old}"""
        )
    return notices


def _make_room(con: DuckDBPyConnection, schema: str, wanted: Objects) -> list[str]:
    """Rename whatever of the user's own has a name that is about to be defined."""
    relations = {name for kind, name in wanted if kind in RELATIONS}
    held, notices = _held(con, schema), []
    taken = {name for _, name in held}
    for kind, name in sorted(held):
        in_the_way = PpidbError(
            f"The database needs an upgrade, which needs the name {name}. It was left untouched. "
            f"In a DuckDB client, give your own {kind.split()[0].lower()} {name} another name."
        )
        if kind.startswith("MACRO") and (kind, name) in wanted:  # which DuckDB cannot rename
            raise in_the_way
        if kind in RELATIONS and name in relations:
            free = next(new for n in count(1) if (new := f"{name}{'_own' * n}") not in taken)
            try:
                con.execute(f"ALTER {kind} {schema}.{name} RENAME TO {free}")
            except DependencyException:  # such as an index
                raise in_the_way from None
            notices.append(
                f"Your {kind.lower()} {name} is now called {free}, as ppidb needs its name. "
                "Change your queries and views that use it."
            )
    return notices


def _keep_used_names(con: DuckDBPyConnection, left: Objects) -> list[str]:
    """Of the names that have left `main`, give an alias there to those that the user's SQL needs.

    The aliases are recorded as ppidb's, so the next upgrade drops those that are needed no more.
    """
    if not left:
        return []
    own_sql = " ".join(sql for (sql,) in _rows(con, USERS_SQL))
    words = set(re.findall(r"\w+", own_sql.lower()))
    used = sorted({name for _, name in left} & words)
    aliases = {name: found for name in used if (found := alias(name))}
    for name, (kind, sql) in aliases.items():
        con.execute(sql)
        _record(con, (kind, f"main.{name}"))
    notices = []
    if aliases:
        notices.append(
            f"Your own views or macros mention {', '.join(aliases)}, which ppidb now keeps in the "
            "schema internal. They work as before, through an alias, but what is internal may "
            "change in any release."
        )
    if gone := [name for name in used if name not in aliases]:
        notices.append(
            f"Your own views or macros mention {', '.join(gone)}, which ppidb no longer has. "
            "The changelog says what to use."
        )
    return notices


def describe(con: DuckDBPyConnection) -> None:
    """Give ppidb's tables, views and columns their comments."""
    common = definitions.common_columns()
    relations = {full_name(name): relation for name, relation in definitions.relations().items()}
    comments = [f"{r.kind} {name} IS $c${r.comment}$c$" for name, r in relations.items()]
    for table, column in _rows(
        con,
        f"""SELECT schema_name || '.' || table_name, column_name FROM duckdb_columns()
            WHERE {HERE} AND NOT internal""",
    ):
        if table in relations:
            text = relations[table].column_comments.get(column, common.get(column))
            comments += [f'COLUMN {table}."{column}" IS $c${text}$c$'] if text else []
    con.execute(";".join(f"COMMENT ON {comment}" for comment in comments))
