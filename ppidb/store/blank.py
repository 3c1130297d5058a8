"""The empty database that a new file starts as.

DuckDB takes seconds to define the views, so one such file is kept in the user's cache folder.
"""

from collections.abc import Callable
from pathlib import Path

import duckdb

from ppidb.store import cache, definitions, files


def cached_name() -> str:
    comments = (definitions.folder() / "columns.toml").read_text("utf-8")
    parts = [duckdb.__version__, definitions.views_checksum(), comments, *definitions.migrations()]
    return cache.name_for("blank", *parts)


def fill(new: Path, define: Callable[[Path], None]) -> None:
    """Make a new DuckDB file one of ppidb's, from the kept copy if there is one.

    The file keeps its own first header. By that DuckDB tells its log from another file's.
    """
    if content := cache.read(cached_name()):
        new.write_bytes(new.read_bytes()[: files.HEADER] + content[files.HEADER :])
        return
    define(new)
    cache.write(cached_name(), new.read_bytes(), compression=6)
