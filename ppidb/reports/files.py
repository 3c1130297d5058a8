"""Where an output may go, and how it gets there whole or not at all."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.reading.text import checksum
from ppidb.store.connection import Location, existing, is_duckdb, reading


def log_of(database: Path) -> Path:
    """DuckDB's write-ahead log for a file."""
    return database.with_name(database.name + ".wal")


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise PpidbError(f"The folder {path.parent} does not exist. Create it, or choose another.")


def check_target(db: Location, path: Path, replace: bool | None = None) -> None:
    """Refuse a file that cannot or must not be written. `replace` is None where it is no option."""
    check_folder(path)
    database = existing(db)
    if path.resolve() == log_of(database) or (path.exists() and path.samefile(database)):
        raise PpidbError(f"{path} is the database itself. Choose another name for the output.")
    if not path.exists():
        return
    if not path.is_file():
        raise PpidbError(f"{path} is not an ordinary file. Name a file to write.")
    if replace:
        return
    remedy = "" if replace is None else ", or add --replace to overwrite it"
    if is_duckdb(path):
        raise PpidbError(f"{path} is a DuckDB database. Choose another name{remedy}.")
    with reading(db) as con:
        if con.rows(
            "FROM input WHERE file_name = $name OR checksum = $digest",
            name=path.name,
            digest=checksum(path),
        ):
            raise PpidbError(
                f"{path} is one of the files that you loaded. Choose another name{remedy}."
            )


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A temporary folder from which files can be moved into `folder` in one step."""
    try:
        with tempfile.TemporaryDirectory(prefix=".ppidb-", dir=folder) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise PpidbError(
            f"Cannot write in {folder} ({error.strerror or error}). Check its permissions and free "
            "space, and that no other program has the output open."
        ) from None


@contextmanager
def aside(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if all goes well."""
    target = path.resolve()
    with scratch_in(target.parent) as scratch:
        draft = scratch / f"draft{target.suffix}"
        yield draft
        draft.replace(target)


@contextmanager
def aside_folder(path: Path) -> Iterator[Path]:
    """A folder of drafts, which move into the folder `path` once all of them are written."""
    with scratch_in(path if path.is_dir() else path.parent) as scratch:
        yield scratch
        path.mkdir(exist_ok=True)
        for draft in sorted(scratch.iterdir()):
            draft.replace(path / draft.name)
