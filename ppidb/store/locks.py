"""Connecting to a file that others may hold: saying who does, waiting for them, and staying on."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from ppidb.errors import LockedError, PpidbError
from ppidb.options import Location
from ppidb.progress import notice
from ppidb.store.files import descriptor_of, located

SECONDS_BETWEEN_TRIES = 0.2

# A lock stops a command that has done nothing yet. One that has work to lose waits.
patient: ContextVar[bool] = ContextVar("patient", default=False)


@dataclass
class _Stay:
    """An idle connection. While there is one, DuckDB neither reads the catalog nor saves it."""

    path: Path
    idle: duckdb.DuckDBPyConnection | None = None
    read_only: bool = False


_stay: ContextVar[_Stay | None] = ContextVar("stay", default=None)


@contextmanager
def staying_open(db: Location) -> Iterator[None]:
    """For many short uses of a file: once it is open, keep it so until `let_go` or the end."""
    if (stay := _stay.get()) and stay.path == located(db):
        yield
        return
    token = _stay.set(_Stay(located(db)))
    try:
        yield
    finally:
        let_go()
        _stay.reset(token)


def let_go() -> None:
    """Close a file that is only staying open, before work that does not need it."""
    if (stay := _stay.get()) and stay.idle:
        idle, stay.idle = stay.idle, None
        idle.close()


def connect(path: Path, read_only: bool, config: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    if not (stay := _stay.get()) or stay.path != path:
        return _when_free(path, read_only, config)
    if stay.read_only and not read_only:
        let_go()
    if not stay.idle:
        stay.idle, stay.read_only = _when_free(path, read_only, config), read_only
    return _when_free(path, read_only, config)


def _when_free(path: Path, read_only: bool, config: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    awaited = None
    while True:
        try:
            return _connect(path, read_only, config)
        except _Held as held:
            if not patient.get():
                raise LockedError(
                    f"{path} is locked. If another ppidb command is at work on it, try again "
                    "shortly. If it is open in a DuckDB shell, DBeaver or a notebook, close it "
                    f"there. ({held})"
                ) from None
            if str(held) != awaited:
                awaited = str(held)
                notice(f"Waiting for {path} to be closed. {held}. Ctrl-C gives up the work.")
        time.sleep(SECONDS_BETWEEN_TRIES)


class _Held(Exception):
    """Its message says by whom."""


def _connect(path: Path, read_only: bool, config: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    for _ in range(3):  # a holder may let go between DuckDB's attempt and the look at the lock
        try:
            return duckdb.connect(path, read_only=read_only, config=config)
        except duckdb.ConnectionException:  # this process has it open in the other mode
            if read_only:
                return _joining_a_writer(path)
            raise _Held("This program holds it, through a session or a connection") from None
        except duckdb.BinderException:
            _lock_again(path)
            raise _Held("This program has it attached to another DuckDB connection") from None
        except duckdb.Error as error:
            detail = str(error).splitlines()[0]
        if _is_locked(path, read_only):
            holder = re.search(r"\S+ \(PID \d+\)", detail)
            raise _Held(f"It is held by {holder[0] if holder else 'another process'}")
    raise PpidbError(
        f"Cannot open {path}: it is damaged or cut short, or from a newer DuckDB. Restore it from "
        f"a copy, or choose another with --db. ({detail})"
    )


def _joining_a_writer(path: Path) -> duckdb.DuckDBPyConnection:
    try:
        raw = duckdb.connect(path)
    except duckdb.ConnectionException:
        raise _Held("This program holds it, with settings of its own") from None
    return raw.execute("BEGIN TRANSACTION READ ONLY")


def _is_locked(path: Path, read_only: bool) -> bool:
    """Try the lock that DuckDB takes. It has just failed to, so this process has none to lose."""
    if not path.is_file():
        return False
    if not os.access(path, os.R_OK if read_only else os.R_OK | os.W_OK):
        raise PpidbError(
            f"You may not {'read' if read_only else 'write to'} {path}. Change its permissions, "
            "or work on a copy."
        )
    try:
        with path.open("rb" if read_only else "r+b") as file:  # Windows refuses this much
            _lock(file.fileno(), read_only)
    except (BlockingIOError, PermissionError):
        return True
    return False


def _lock(descriptor: int, shared: bool) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.lockf(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)


def _lock_again(path: Path) -> None:
    """DuckDB opens and closes an attached file before it refuses it, which drops the lock."""
    if (descriptor := descriptor_of(path)) is not None:
        for shared in (False, True):  # only a descriptor that can write takes the first
            with suppress(OSError):
                _lock(descriptor, shared)
                break
