"""Keeps databases open between the commands of a test.

Opening and closing the file is a third of a small command's time, and DuckDB skips both while the
process has another connection. A test marked `closed`, and any other process, gets the file as
users do.
"""

import subprocess

import duckdb

from ppidb.store import connection, locks

is_on = False
_kept = {}
_MEMORY_PER_THREAD = connection.MEMORY_PER_THREAD


def use_one_thread(is_wanted):
    """Other threads only slow DuckDB down on such small tables."""
    connection.MEMORY_PER_THREAD = 10**18 if is_wanted else _MEMORY_PER_THREAD


def close_all():
    while _kept:
        _kept.popitem()[1].close()


def install(patch):
    connect, start = locks.connect, subprocess.Popen.__init__

    def connect_and_keep(path, read_only, config, wait_for_lock):
        is_ours = path.stem in ("lab", "demo", "awkward", "bare") and path.exists()
        if is_on and is_ours and not config and path not in _kept:
            _kept[path] = duckdb.connect(path)
        return connect(path, read_only, config, wait_for_lock)

    def close_all_and_start(*arguments, **options):
        close_all()
        start(*arguments, **options)

    patch.setattr(locks, "connect", connect_and_keep)
    patch.setattr(subprocess.Popen, "__init__", close_all_and_start)
