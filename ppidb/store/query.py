"""A user's own SQL, which must not overwrite a database by accident."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb import StatementType, token_type

from ppidb.errors import PpidbError
from ppidb.store import files, values
from ppidb.store.connection import REFUSAL, Connection
from ppidb.store.namespaces import SEARCH_BOTH, SEARCH_MAIN
from ppidb.store.rows import Rows

if TYPE_CHECKING:
    import pandas as pd

CHANGING = {
    StatementType.INSERT,
    StatementType.UPDATE,
    StatementType.DELETE,
    StatementType.MERGE_INTO,
    StatementType.CREATE,
    StatementType.ALTER,
    StatementType.DROP,
}
GIVING_ROWS = {StatementType.SELECT, StatementType.CALL, StatementType.EXECUTE}


def _tokens(sql: str) -> list[tuple[str, token_type]]:
    data = sql.encode()  # DuckDB counts bytes
    if not (found := duckdb.tokenize(sql)):  # the parts that DuckDB makes of a PIVOT have no text
        return []
    starts, types = zip(*found, strict=True)
    ends = [*starts[1:], len(data)]
    return [(data[a:b].decode(), type) for a, b, type in zip(starts, ends, types, strict=True)]


def _copy_target(tokens: list[tuple[str, token_type]]) -> str | None:
    """What follows TO in a COPY statement, as an expression."""
    words = [text.split()[0].upper() if type == token_type.keyword else "" for text, type in tokens]
    if "COPY" not in words or "FROM DATABASE" in " ".join(words):
        return None
    depth, start = 0, None
    for i, (text, type) in enumerate(tokens):
        following = tokens[i + 1][0] if tokens[i + 1 :] else ""
        if type == token_type.operator:
            depth += {"(": 1, ")": -1}.get(text[0], 0)
        if start is None:
            start = i + 1 if words[i] == "TO" and not depth else None
        elif not depth and text[0] not in "$." and following[:1] != ".":
            target = "".join(text for text, _ in tokens[start : i + 1]).strip()
            is_bare = tokens[start][1] in (token_type.identifier, token_type.keyword)
            return "'" + target.replace('"', "").replace("'", "''") + "'" if is_bare else target
    return None


def _paths_written(con: Connection, statement: Any, named: Mapping[str, Any]) -> Iterator[Path]:
    """The target of a COPY, or any text given to a setting, such as profiling_output."""
    tokens = _tokens(statement.query)
    if target := _copy_target(tokens):
        expressions = [target]
    elif statement.type in (StatementType.SET, StatementType.PRAGMA, StatementType.CALL):
        expressions = [text for text, type in tokens if type == token_type.string_const]
    else:
        return
    for expression in expressions:
        text = str(con.value(f"SELECT {expression}\n", **named))
        yield Path(text.removeprefix("file://")).expanduser()


def _check(con: Connection, statement: Any, named: Mapping[str, Any], write: bool) -> None:
    if statement.type == StatementType.TRANSACTION and not write:
        raise PpidbError("A query that only reads has no transaction to end. Add --write.")
    if statement.type == StatementType.SELECT or statement.type in CHANGING:
        return
    for path in _paths_written(con, statement, named):
        holds_it = statement.type == StatementType.COPY and path.resolve() in con.path.parents
        if files.is_part_of(con.path, path) or holds_it:
            raise PpidbError(
                f"Writing to {path} could destroy the database itself. Choose another name; "
                "`ppidb export -o copy.duckdb` makes a copy."
            )
        if files.is_duckdb(path):
            raise PpidbError(f"{path} is a DuckDB database. Choose another name.")


def _result(
    con: Connection, statement: Any, named: Mapping[str, Any], as_printed: bool
) -> "pd.DataFrame | Rows":
    tokens = _tokens(statement.query)
    if statement.type not in GIVING_ROWS and not any(
        type == token_type.keyword and text.upper().startswith("RETURNING") for text, type in tokens
    ):
        return con.result(statement, **named)  # a count or a plan
    given = {name: named[name] for name in statement.named_parameters}
    rows = con.raw.sql(statement, params=given or None)
    if rows is None:
        return Rows()
    return values.as_printed(rows) if as_printed else values.frame_of(rows)


def run(
    con: Connection, query: str, named: Mapping[str, Any], write: bool, as_printed: bool
) -> "pd.DataFrame | Rows":
    """Run each statement, and return the last one's result."""
    statement = None
    try:
        con.execute(SEARCH_MAIN)  # as in any other client
        statements = con.raw.extract_statements(query)
        if not statements:
            raise PpidbError("The query is empty. Try: SELECT * FROM run_summary")
        for statement in statements:
            _check(con, statement, named, write)
            result = _result(con, statement, named, as_printed)
        con.execute(SEARCH_BOTH)
        return result
    except KeyError as error:
        raise PpidbError(f"The query has a parameter, ${error.args[0]}, with no value.") from None
    except duckdb.OutOfMemoryException:
        raise  # the connection gives the remedy
    except duckdb.Error as error:
        changes = statement is not None and statement.type in CHANGING
        if refusal := str(error).partition(REFUSAL)[2]:
            raise PpidbError(refusal) from None
        remedy = " Add --write to change the database." if changes and not write else ""
        raise PpidbError(f"{error}{remedy}") from None
