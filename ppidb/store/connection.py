"""Running SQL on an open database."""

import json
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from ppidb import allotment, memory
from ppidb.errors import PpidbError
from ppidb.store.namespaces import SEARCH_BOTH
from ppidb.store.rows import Rows, Tables

if TYPE_CHECKING:
    import pandas as pd
    from _typeshed import DataclassInstance

Record = TypeVar("Record", bound="DataclassInstance")
Value = TypeVar("Value")
Sql = str | duckdb.Statement

MEMORY_PER_THREAD = 4 * 10**8  # each needs memory of its own to spill, so they are limited together
ROWS_PER_BATCH = 122_880  # DuckDB gives each thread a batch; this is one row group
CREATE = duckdb.StatementType.CREATE
TEMPORARY = re.compile(r" TEMP (TABLE|VIEW) (?:IF NOT EXISTS )?(\w+)")
REFUSAL = "ppidb refuses: "  # the mark that the SQL macro `refuse` puts on its errors


def quoted(identifier: str) -> str:
    """A user's text as an SQL identifier, for the places that take no parameter."""
    return '"' + identifier.replace('"', '""') + '"'


def limited_to(size: int) -> str:
    """The SQL that holds DuckDB to this many bytes, and to the cores that are allotted."""
    most = min(max(size // MEMORY_PER_THREAD, 1), allotment.cores())
    return f"SET memory_limit = '{size}B'; SET threads = least(current_setting('threads'), {most})"


def usual_limits() -> str:
    """The SQL that sets those for queries, as after bulk work. They hold for the whole file."""
    return f"RESET threads; RESET preserve_insertion_order; {limited_to(memory.for_queries())}"


@cache
def _sql_file(package: str, name: str) -> str:
    return files(package).joinpath(f"{name}.sql").read_text("utf-8")


class Connection:
    """Runs SQL with `$name` parameters. Users' text reaches DuckDB only as a parameter.

    A parameter is taken from the keywords, or else from the attribute of one of the records
    before them: `con.rows("FROM cluster WHERE run = $run AND size > $least", run, least=2)`.
    """

    def __init__(
        self, raw: duckdb.DuckDBPyConnection, path: Path, while_open: dict[str, Any] | None = None
    ) -> None:
        """The connections to one open file share `while_open`, in which the catalog is kept."""
        self.raw = raw.execute(SEARCH_BOTH)
        self.path = path
        self.while_open = {} if while_open is None else while_open
        self._temporary: dict[str, str] = {}  # each table or view, and which it is
        self.cache: dict[Hashable, Any] = {}
        self.displaced: list[Any] = []  # the keys of steps dropped to make way for others

    def cached(self, key: Hashable, read: Callable[[], Value]) -> Value:
        """Read something large just once, for as long as no step is stored."""
        if key not in self.cache:
            self.cache[key] = read()
        return self.cache[key]

    def execute(self, sql: Sql, /, *records: object, **named: Any) -> duckdb.DuckDBPyConnection:
        """Run one or more statements, giving each the parameters that it names."""

        def value(name: str) -> Any:
            holders = [] if name in named else [r for r in records if hasattr(r, name)]
            if len(holders) > 1:
                raise TypeError(f"Several records have the parameter ${name}.")
            return getattr(holders[0], name) if holders else named[name]

        try:
            for statement in self.raw.extract_statements(sql) if isinstance(sql, str) else [sql]:
                self.raw.execute(statement, {p: value(p) for p in statement.named_parameters})
                if statement.type == CREATE and (made := TEMPORARY.search(statement.query)):
                    self._temporary[made[2]] = made[1]
        except duckdb.InvalidInputException as error:
            if message := str(error).partition(REFUSAL)[2]:
                raise PpidbError(message) from None
            raise
        return self.raw

    def script(self, name: str, /, *records: object, **named: Any) -> None:
        """Run a file of `schema/steps/`."""
        self.execute(_sql_file("ppidb.schema", f"steps/{name}"), *records, **named)

    def loader(self, name: str, /, **named: Any) -> None:
        """Run a file of `loaders/`."""
        self.execute(_sql_file("ppidb.loaders", name), **named)

    def rows(self, sql: str, /, *records: object, **named: Any) -> list[tuple[Any, ...]]:
        return self.execute(sql, *records, **named).fetchall()

    def column(self, sql: str, /, *records: object, **named: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, *records, **named)]

    def value(self, sql: str, /, *records: object, **named: Any) -> Any:
        """The first value of the result, or None when it is empty."""
        return next(iter(self.column(sql, *records, **named)), None)

    def dicts(self, sql: str, /, *records: object, **named: Any) -> list[dict[str, Any]]:
        """Rows by their columns' names, for what goes on to a page or a file as it is."""
        rows = self.rows(sql, *records, **named)
        names = [column[0] for column in self.raw.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def all(self, type: type[Record], sql: str, /, *records: object, **named: Any) -> list[Record]:
        """Rows as dataclasses, which take the columns that they have fields for. JSON is parsed."""
        rows = self.dicts(sql, *records, **named)
        parsed = {name for name, kind, *_ in self.raw.description if str(kind) == "JSON"}
        wanted = [entry.name for entry in fields(type)]
        return [
            type(**{n: json.loads(row[n]) if n in parsed else row[n] for n in wanted})
            for row in rows
        ]

    def one(self, type: type[Record], sql: str, /, *records: object, **named: Any) -> Record:
        return self.all(type, sql, *records, **named)[0]

    def arrays(self, sql: str, /, *records: object, **named: Any) -> dict[str, Any]:
        return self.execute(sql, *records, **named).fetchnumpy()

    def arrow(self, sql: str, /, *records: object, **named: Any) -> dict[str, Any]:
        """Columns that keep their types and NULLs, to be offered or inserted later."""
        table = self.execute(sql, *records, **named).to_arrow_table()
        return dict(zip(table.column_names, table.columns, strict=True))

    def frame(self, sql: Sql, /, *records: object, **named: Any) -> "pd.DataFrame":
        """Only for a Python caller: the command line has no pandas."""
        result = self.execute(sql, *records, **named)
        types = [str(column[1]) for column in result.description]
        frame = result.df()
        for name, type in zip(frame.columns, types, strict=True):
            if type == "HUGEINT" and not (frame[name].abs() >= 2**53).any():  # a sum of integers
                frame[name] = frame[name].astype("Int64")
        return frame

    def result(self, sql: Sql, /, *records: object, **named: Any) -> Rows:
        """A table for a command to give."""
        return Rows.fetched(self.execute(sql, *records, **named))

    def table(self, macro: str, /, *arguments: Any) -> Rows:
        """The rows of one of the table macros in `schema/views/`."""
        named = {f"p{i}": argument for i, argument in enumerate(arguments)}
        return self.result(f"FROM {macro}({', '.join(f'${name}' for name in named)})", **named)

    def tables(self, command: str, names: str, /, *arguments: Any) -> Tables:
        """The tables that a command prints, each from the macro COMMAND_NAME."""
        return {name: self.table(f"{command}_{name}", *arguments) for name in names.split()}

    def offer(self, name: str, columns: Mapping[str, Any], batch: int = ROWS_PER_BATCH) -> None:
        """Offer arrays to SQL as a temporary view called `name`."""
        import pyarrow as pa

        table = pa.table(dict(columns))
        self.raw.register(name, pa.Table.from_batches(table.to_batches(batch), table.schema))
        self._temporary[name] = "VIEW"

    @contextmanager
    def staged(self, name: str, columns: Mapping[str, Any]) -> Iterator[None]:
        """The same, for a while."""
        self.offer(name, columns)
        yield
        self.raw.unregister(name)
        self._temporary.pop(name, None)

    def insert(self, table: str, columns: Mapping[str, Any], /, **constants: Any) -> None:
        """Append arrays to one of ppidb's tables. `constants` fill further columns."""
        extra = "".join(f', ${name} AS "{name}"' for name in constants)
        with self.staged("inserted", columns):
            self.execute(f"INSERT INTO {table} BY NAME SELECT *{extra} FROM inserted", **constants)

    def insert_row(self, table: str, /, **values: Any) -> None:
        """Append one row. A dictionary is stored as JSON."""
        columns = ", ".join(f'${name} AS "{name}"' for name in values)
        plain = {name: json.dumps(v) if isinstance(v, dict) else v for name, v in values.items()}
        self.execute(f"INSERT INTO {table} BY NAME SELECT {columns}", **plain)

    def spill_early(self) -> None:
        """For bulk work on temporary tables: use the disk, not all the machine's memory."""
        self.execute(f"{limited_to(memory.for_bulk_work())}; SET preserve_insertion_order = false")

    def drop_temporary(self) -> None:
        """End bulk work."""
        drops = [f"DROP {kind} IF EXISTS temp.{name}" for name, kind in self._temporary.items()]
        self._temporary.clear()
        self.raw.execute(";".join([*drops, usual_limits()]))
