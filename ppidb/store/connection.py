"""Short-lived connections to the database file.

A DuckDB writer excludes everybody else, so nothing holds the file while it computes: a step
opens it to read what it needs, closes it, and opens it again to commit once.
"""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.store import schema

if TYPE_CHECKING:
    import pandas as pd

Location = str | os.PathLike[str]

NEW_FILE = {
    "storage_compatibility_version": "v1.4.0"
}  # so that R and other older clients can read it
# Set after connecting: within one process, DuckDB refuses connections that differ in configuration.
SETTINGS = """SET autoinstall_known_extensions = false; SET python_enable_replacements = false;
              SET enable_progress_bar = false"""

# Each thread needs memory of its own to spill, so they are limited together.
BULK_SETTINGS = {
    "memory_limit": "'1700MB'",
    "threads": "least(current_setting('threads'), 4)",
    "preserve_insertion_order": "false",
}
ROWS_PER_BATCH = 122_880  # DuckDB gives each thread a batch; this is one row group
REFUSAL = "ppidb refuses: "  # opens the message of the SQL macro `refuse`

_writing: ContextVar[tuple[Path, "Connection"] | None] = ContextVar("writing", default=None)


@cache
def _loader(name: str) -> str:
    return files("ppidb.loaders").joinpath(f"{name}.sql").read_text("utf-8")


class Connection:
    """Runs SQL with `$name` parameters. Users' text reaches DuckDB only as a parameter."""

    def __init__(self, raw: duckdb.DuckDBPyConnection) -> None:
        self.raw = raw
        self.once_committed: list[str] = []  # notices that a rollback would make untrue

    def execute(self, sql: str, /, **parameters: Any) -> duckdb.DuckDBPyConnection:
        """Run one or more statements, giving each the parameters that it names."""
        try:
            for statement in self.raw.extract_statements(sql):
                self.raw.execute(statement, {p: parameters[p] for p in statement.named_parameters})
        except duckdb.InvalidInputException as error:
            if REFUSAL in str(error):
                raise PpidbError(str(error).partition(REFUSAL)[2]) from None
            raise
        return self.raw

    def script(self, name: str, /, **parameters: Any) -> None:
        """Run a file of `loaders/`."""
        self.execute(_loader(name), **parameters)

    def rows(self, sql: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        return self.execute(sql, **parameters).fetchall()

    def column(self, sql: str, /, **parameters: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, **parameters)]

    def value(self, sql: str, /, **parameters: Any) -> Any:
        """The first cell of the result, or None when it is empty."""
        return next(iter(self.column(sql, **parameters)), None)

    def records(self, sql: str, /, **parameters: Any) -> list[dict[str, Any]]:
        rows = self.rows(sql, **parameters)
        names = [column[0] for column in self.raw.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def record(self, sql: str, /, **parameters: Any) -> dict[str, Any]:
        return self.records(sql, **parameters)[0]

    def arrays(self, sql: str, /, **parameters: Any) -> dict[str, Any]:
        return self.execute(sql, **parameters).fetchnumpy()

    def frame(self, sql: str, /, **parameters: Any) -> "pd.DataFrame":
        result = self.execute(sql, **parameters)
        types = [str(column[1]) for column in result.description]
        frame = result.df()
        for name, type in zip(frame.columns, types, strict=True):
            if type == "HUGEINT" and not (frame[name].abs() >= 2**53).any():  # a sum of integers
                frame[name] = frame[name].astype("Int64")
        return frame

    @contextmanager
    def staged(self, name: str, columns: Mapping[str, Any]) -> Iterator[None]:
        """Offer arrays to SQL as a table called `name`."""
        import pyarrow as pa

        table = pa.table(dict(columns))
        self.raw.register(
            name, pa.Table.from_batches(table.to_batches(ROWS_PER_BATCH), table.schema)
        )
        yield
        self.raw.unregister(name)

    def spill_early(self) -> None:
        """For bulk work on temporary tables: use the disk, not all the machine's memory."""
        self.execute(";".join(f"SET {name} = {value}" for name, value in BULK_SETTINGS.items()))

    def drop_temporary(self) -> None:
        """End bulk work."""
        for kind, name in self.rows(
            """SELECT 'TABLE', table_name FROM duckdb_tables() WHERE temporary
               UNION ALL SELECT 'VIEW', view_name FROM duckdb_views()
               WHERE temporary AND NOT internal"""
        ):
            self.execute(f"DROP {kind} temp.{name}")
        self.execute(";".join(f"RESET {name}" for name in BULK_SETTINGS))

    def insert(self, table: str, columns: Mapping[str, Any], /, **constants: Any) -> None:
        """Append arrays to one of ppidb's tables. `constants` fill further columns."""
        extra = "".join(f', ${name} AS "{name}"' for name in constants)
        with self.staged("inserted", columns):
            self.execute(f"INSERT INTO {table} BY NAME SELECT *{extra} FROM inserted", **constants)


def is_duckdb(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def check_name(path: Path) -> None:
    """Refuse a name for a new database that would make `omics.table` ambiguous."""
    if path.name.lower().partition(".")[0] == "omics":
        raise PpidbError("A database cannot be called omics, which is the name of a schema in it.")


def explain_lock(path: Path, error: Exception) -> PpidbError:
    """Say why the file would not open."""
    detail = str(error).splitlines()[0]
    if "lock" in detail or "different configuration" in detail or "being used" in detail:
        return PpidbError(
            f"{path} is locked: it is open in another program or session, such as a DuckDB "
            f"shell, DBeaver or a notebook. Close it there and try again. ({detail})"
        )
    return PpidbError(f"Cannot open {path} as a database. Check --db. ({detail})")


@contextmanager
def _opened(path: Path, read_only: bool, **config: Any) -> Iterator[duckdb.DuckDBPyConnection]:
    if path.is_file() and not is_duckdb(path):  # DuckDB would open a CSV file as a view, in memory
        raise PpidbError(f"{path} is not a DuckDB file. Choose another with --db.")
    try:
        raw = duckdb.connect(path, read_only=read_only, config=config)
    except duckdb.Error as error:
        raise explain_lock(path, error) from None
    try:
        raw.execute(SETTINGS)
        yield raw
    except duckdb.OutOfMemoryException as error:
        raise PpidbError(
            f"Out of memory or temporary space; nothing was changed. ({error})"
        ) from None
    except duckdb.Error as error:
        if any(sign in str(error) for sign in ("No space left", "too large", "quota exceeded")):
            raise PpidbError(
                f"The disk that holds {path} is full. Earlier data is whole. Free some space "
                "and repeat the command."
            ) from None
        raise
    except RuntimeError as error:
        if "Query interrupted" in str(error):
            raise KeyboardInterrupt from None
        raise
    finally:
        raw.interrupt()  # after Ctrl-C the query's threads work on, and closing would wait for them
        raw.close()  # rolls back whatever was not committed


def _create(path: Path) -> None:
    """Build an empty database aside and move it into place, so that none is left half-made."""
    if not path.parent.is_dir():
        raise PpidbError(f"The folder {path.parent} does not exist. Create it, or check --db.")
    check_name(path)
    with tempfile.TemporaryDirectory(prefix=".ppidb-", dir=path.parent) as folder:
        draft = Path(folder) / "draft.duckdb"
        with _opened(draft, read_only=False, **NEW_FILE) as raw:
            _upgrade(raw)
            raw.execute("CHECKPOINT")
        if not path.exists():
            draft.rename(path)


def _upgrade(raw: duckdb.DuckDBPyConnection) -> None:
    raw.begin()
    schema.upgrade(raw)
    raw.commit()


def in_memory() -> Connection:
    """An empty database for working things out. It lasts as long as the connection."""
    raw = duckdb.connect()
    raw.execute(SETTINGS)
    _upgrade(raw)
    return Connection(raw)


def existing(db: Location) -> Path:
    path = Path(db).expanduser().resolve()
    if not path.exists():
        raise PpidbError(
            f"There is no database at {db}. Start one with `ppidb analyze` or `ppidb load`, "
            "or choose another with --db."
        )
    return path


def _outer(path: Path) -> Connection | None:
    held = _writing.get()
    return held[1] if held and held[0] == path else None


@contextmanager
def writing(db: Location, *, create: bool = False) -> Iterator[Connection]:
    """One transaction, committed whole or not at all. Inside another, it joins that one."""
    path = Path(db).expanduser().resolve()
    if con := _outer(path):
        yield con
        return
    if create and not path.exists():
        _create(path)
    with _opened(existing(db), read_only=False) as raw:
        if not schema.is_current(raw):
            _upgrade(raw)
        con = Connection(raw)
        token = _writing.set((path, con))
        try:
            raw.begin()
            yield con
            raw.commit()
            for message in con.once_committed:
                notice(message)
        finally:
            _writing.reset(token)


@contextmanager
def reading(db: Location) -> Iterator[Connection]:
    """A read-only connection, which other readers can share the file with."""
    path = existing(db)
    if con := _outer(path):
        yield con
        return
    with _opened(path, read_only=True) as raw:
        if schema.is_current(raw):
            yield Connection(raw)
            return
    with writing(path) as con:
        yield con
