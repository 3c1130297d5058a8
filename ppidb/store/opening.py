"""Opening, creating and upgrading a database file, and the connections to it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import duckdb

from ppidb import memory
from ppidb.errors import PpidbError
from ppidb.options import Location
from ppidb.progress import notice
from ppidb.store import blank, definitions, derived, files, locks, schema
from ppidb.store.connection import Connection, limited_to
from ppidb.store.files import located
from ppidb.version import VERSION

STORAGE_VERSION = "v1.4.0"  # so that R and other older clients can read the file
# Set after connecting: within one process, DuckDB refuses connections that differ in configuration.
SETTINGS = """SET autoinstall_known_extensions = false; SET python_enable_replacements = false;
              SET enable_progress_bar = false"""
# DuckDB tries every method on whatever it writes. These seldom win, and take a third of the time.
FEWER_COMPRESSIONS = "SET disabled_compression_methods = 'fsst,zstd,alprd,roaring'"


def check_name(path: Path) -> None:
    """Refuse a name for a database that would make `omics.table` or `internal.table` ambiguous."""
    if (name := path.name.lower().lstrip(".").partition(".")[0]) in ("omics", "internal"):
        raise PpidbError(
            f"A database cannot be called {name}, which is the name of a schema in it. Give "
            f"{path.name} another name."
        )


def _no_database(db: Location) -> PpidbError:
    return PpidbError(
        f"There is no database at {db}. Start one with `ppidb analyze` or `ppidb load`, or choose "
        "another with --db."
    )


@contextmanager
def _opened(
    path: Path, read_only: bool, wait_for_lock: bool = False, **config: Any
) -> Iterator[duckdb.DuckDBPyConnection]:
    if path.exists() and not files.is_duckdb(path):  # DuckDB would open a CSV file as a view
        raise PpidbError(f"{path} is not a DuckDB file. Choose another with --db.")
    with _in_use(locks.connect(path, read_only, config, wait_for_lock), path, read_only) as raw:
        yield raw.execute(f"{limited_to(memory.for_queries())}; {FEWER_COMPRESSIONS}")


@contextmanager
def _in_use(
    raw: duckdb.DuckDBPyConnection, path: Path, read_only: bool
) -> Iterator[duckdb.DuckDBPyConnection]:
    """Set a connection up, explain its failures, and close it."""
    try:
        yield raw.execute(SETTINGS)
    except duckdb.OutOfMemoryException:
        raise memory.exhausted() from None
    except (
        duckdb.IOException,
        duckdb.TransactionException,
        duckdb.FatalException,
        duckdb.SerializationException,
    ) as error:
        raise PpidbError(
            f"Cannot {'read' if read_only else 'write to'} {path}. ({str(error).splitlines()[0]}) "
            "If its disk is full, free some space. If it is damaged, restore it from a copy."
        ) from None
    except RuntimeError as error:
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
    finally:
        # After Ctrl-C a query works on. It also keeps the file open for good, and the next
        # connection waiting, unless another statement follows it.
        raw.interrupt()
        with suppress(duckdb.Error):  # there may be no transaction
            raw.rollback()
        raw.close()


def _create(path: Path) -> None:
    """Build an empty database as a draft and move it into place, so that none is left half-made."""
    if not path.parent.is_dir():
        raise PpidbError(f"The folder {path.parent} does not exist. Create it, or check --db.")
    check_name(path)
    with files.scratch_in(path.parent) as scratch:
        draft = scratch / "draft.duckdb"
        with _opened(draft, read_only=False, storage_compatibility_version=STORAGE_VERSION):
            pass
        blank.fill(draft, _define)
        if not path.exists():
            draft.rename(path)


def _define(path: Path) -> None:
    with _opened(path, read_only=False) as raw:
        _upgrade(raw)
        raw.execute("CHECKPOINT")  # as closing would, but that fails in silence


def _upgrade(raw: duckdb.DuckDBPyConnection) -> None:
    raw.begin()
    notices = schema.upgrade(raw)
    derived.make_afresh(Connection(raw, Path()))
    raw.commit()
    for message in notices:
        notice(message)


def can_write(raw: duckdb.DuckDBPyConnection) -> bool:
    return raw.execute("SELECT current_setting('access_mode')").fetchall() != [("read_only",)]


def in_memory(*views: str) -> Connection:
    """An empty database for working things out, with every table and these views, or else all."""
    raw = duckdb.connect(config={"temp_directory": ""})
    raw.execute(f"{SETTINGS}; {limited_to(memory.for_queries())}; CREATE SCHEMA internal")
    con = Connection(raw, Path(":memory:"))  # whose search path puts everything in that schema
    raw.execute("\n".join([*definitions.migrations(), *definitions.views_in_order(*views)]))
    return con


class DatabaseFile:
    """The owner of the connection to one file, for use in `with`, by one thread.

    Entering upgrades an older file. The file then stays open until it is `released`: to read,
    which other programs may do too, or from the first `writing` to write, which excludes them.
    """

    def __init__(self, location: Location) -> None:
        self.path = located(location)
        self.wait_for_lock = False  # a lock stops a command at once, until it has work to lose
        self._open_file = ExitStack()
        self._raw: duckdb.DuckDBPyConnection | None = None
        self._is_writer = False
        self._transaction: Connection | None = None
        self._is_released = False
        self._n_cursors = 0
        self._while_open: dict[str, Any] = {}

    def __enter__(self) -> Self:
        if not self.is_blank():
            check_name(self.path)
            with ExitStack() as on_failure:
                on_failure.callback(self.close)
                self._bring_up_to_date()
                on_failure.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()

    def is_blank(self) -> bool:
        """Whether there is no file, or just the three headers that a DuckDB client starts with."""
        return not self.path.exists() or (
            self.path.stat().st_size == 3 * files.HEADER and not files.log_of(self.path).exists()
        )

    def existing(self) -> Path:
        if self.is_blank():
            raise _no_database(self.path)
        return self.path

    def create(self) -> None:
        """Make an empty database, unless there is one."""
        with locks.thread_lock(self.path):
            if not self.path.exists():
                _create(self.path)
                self._open(write=True)  # or it would be opened to read, and then again
            if self.is_blank():
                self._upgrade()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection for queries. They see what this owner has written, committed or not."""
        if self._transaction:
            yield self._transaction
            return
        with self._cursor(write=False) as raw:
            if can_write(raw):
                raw.execute("BEGIN TRANSACTION READ ONLY")
            yield Connection(raw, self.path, self._while_open)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, committed whole or not at all. Inside another, it is part of that."""
        if self._transaction:
            yield self._transaction
            return
        with self._cursor(write=True) as raw:
            raw.begin()
            self._transaction = Connection(raw, self.path, self._while_open)
            try:
                yield self._transaction
                raw.commit()
            except BaseException:
                self._while_open.clear()  # it has what is now rolled back
                raise
            finally:
                self._transaction = None

    @contextmanager
    def released(self) -> Iterator[None]:
        """Leave the file to others during long work, except while it is read or written.

        A transaction that is in progress keeps the file.
        """
        before, self._is_released = self._is_released, True
        self._close_if_released()
        try:
            yield
        finally:
            self._is_released = before

    def close(self) -> None:
        self._raw = None
        self._while_open.clear()
        self._open_file.close()

    def _close_if_released(self) -> None:
        if self._is_released and not self._n_cursors:
            self.close()

    @contextmanager
    def _cursor(self, write: bool) -> Iterator[duckdb.DuckDBPyConnection]:
        """Each block has its own cursor, and so its own temporary tables."""
        self.existing()
        if self._raw is None or (write and not self._is_writer):
            if self._n_cursors:
                raise RuntimeError("`writing` cannot begin inside `reading`.")
            if not self._open(write):
                self.close()
                raise PpidbError(
                    f"Another release of ppidb changed {self.path} meanwhile. Repeat this command."
                )
        assert self._raw is not None
        self._n_cursors += 1
        try:
            with _in_use(self._raw.cursor(), self.path, read_only=not write) as raw:
                yield raw
        finally:
            self._n_cursors -= 1
            self._close_if_released()

    def _open(self, write: bool) -> bool:
        """Open the file afresh. Returns whether it has the format and views of this release."""
        if write and not os.access(self.path.parent, os.W_OK):
            raise PpidbError(
                f"ppidb needs to write to {self.path}, but its folder is read-only. Work on a copy."
            )
        self.close()
        with ExitStack() as opened:
            opened.enter_context(locks.thread_lock(self.path))
            raw = opened.enter_context(_opened(self.path, not write, self.wait_for_lock))
            is_current = schema.is_current(raw)
            self._open_file, self._raw, self._is_writer = opened.pop_all(), raw, write
        return is_current

    def _bring_up_to_date(self) -> None:
        """Upgrade an older file, and clear up after a command that was killed.

        It is read first: opening somebody else's file to write would merge its log into it.
        """
        if not self._open(write=False):
            assert self._raw is not None
            if not schema.stored_format(self._raw)[0]:
                raise _no_database(self.path)
            if self._upgrade():
                notice(f"{self.path.name} is upgraded for ppidb {VERSION}; its results are kept.")
        files.delete_stale_scratch(self.path.parent)
        if files.spill_of(self.path).exists():
            with locks.thread_lock(self.path), self.released(), suppress(PpidbError):
                if not files.is_open(self.path):
                    with self.writing():  # which shows that no other process is using the folder
                        files.delete_spill(self.path)

    def _upgrade(self) -> bool:
        """Returns False if another command has just done it."""
        if is_needed := not self._open(write=True):
            assert self._raw is not None
            with _in_use(self._raw.cursor(), self.path, read_only=False) as raw:
                _upgrade(raw)
        self.close()
        return is_needed


@contextmanager
def open_to_read(location: Location) -> Iterator[Connection]:
    """For queries outside a command. As for a command, opening upgrades an older file."""
    with DatabaseFile(location) as file, file.reading() as con:
        yield con


@contextmanager
def open_for_user(location: Location) -> Iterator[duckdb.DuckDBPyConnection]:
    """A read-only connection that a user may keep for long, so other threads do not wait for it."""
    with ExitStack() as opened:
        with DatabaseFile(location) as file:
            raw = opened.enter_context(_opened(file.existing(), read_only=True))
        yield raw
