"""Load files as inputs, and find the inputs that a user names."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ppidb.errors import PpidbError
from ppidb.progress import notice, task
from ppidb.reading import text
from ppidb.reading.source import ReadOptions, Source, checksum, folder_of, open_source
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, reading, writing

Locations = Location | Sequence[Location]


def several(given: Locations) -> list[Location]:
    return list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]


class Loaded(str):
    """The name of an input that is known to be loaded, so no file of that name is meant."""


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Open each error with the name of the file that it concerns."""
    try:
        yield
    except PpidbError as error:
        raise (error if str(path) in str(error) else PpidbError(f"{path}: {error}")) from None
    except OSError as error:
        raise PpidbError(f"{path}: It cannot be read ({error.strerror or error}).") from None


def stage(con: Connection, source: Source) -> None:
    """Put a file's rows where the loaders look for them."""
    con.drop_temporary()
    con.spill_early()
    con.execute("CREATE OR REPLACE TEMP TABLE staged_line (line BIGINT, text VARCHAR)")
    for rows in source.rows:
        with con.staged("block", {"line": rows["line"], "text": rows["text"]}):
            con.execute("INSERT INTO staged_line FROM block")
    layout = source.layout
    con.script(
        "cells", header=layout.names, header_line=layout.header_line, first_line=layout.first_line
    )


def _count_loaded(con: Connection, source: Source, name: str) -> int:
    """Count the rows that loaded. Refuses a file that gave none, or that breaks off."""
    rejected = con.rows(
        "SELECT line, reason, text FROM rejected_row WHERE input = $name ORDER BY line", name=name
    )
    if source.format.kind == "ontology":
        n_loaded = con.value("SELECT count(*) FROM term WHERE ontology = $name", name=name)
    else:
        n_loaded = con.value("SELECT count(*) FROM staged_row") - len(rejected)
    if (
        source.ends_mid_line
        and rejected
        and rejected[-1][:2] == (con.value("SELECT max(line) FROM staged_line"), "too few columns")
    ):
        raise PpidbError(
            f"It is cut short in the middle of line {rejected[-1][0]}. Download it again."
        )
    partly = source.format.name in ("lines", "gmt") and any("name" in row[1] for row in rejected)
    if not n_loaded and not partly:
        example = "".join(
            f" Line {line}, {reason}: {row[:100]!r}." for line, reason, row in rejected[:1]
        )
        raise PpidbError(
            f"Nothing in it could be loaded as {source.format.title}.{example} Check that it "
            "is the right file."
        )
    if rejected:
        line, reason, _ = rejected[0]
        notice(
            f"{name}: {len(rejected):,} of {n_loaded + len(rejected):,} rows were rejected, "
            "first line "
            f"{line} ({reason}). `ppidb show` and the table rejected_row list them."
        )
    return int(n_loaded)


def record(
    con: Connection, name: str, path: Path, digest: str, source: Source, options: dict[str, Any]
) -> None:
    """Account for every staged row, and enter the file's provenance."""
    con.script("rejections", input=name)
    con.execute(
        """INSERT INTO input
           SELECT $name, $kind, $file_name, $digest, $format, $release, $options, $n_loaded,
               count(*)
           FROM rejected_row WHERE input = $name""",
        name=name,
        kind=source.format.kind,
        file_name=file_name(path),
        digest=digest,
        format=source.format.name,
        release=source.release,
        options=json.dumps(options),
        n_loaded=_count_loaded(con, source, name),
    )
    con.drop_temporary()


def file_name(path: Path) -> str:
    return os.fsencode(path.absolute().name).decode(errors="replace")


def stated(options: ReadOptions) -> dict[str, Any]:
    return {key: value for key, value in asdict(options).items() if value or value is False}


def load_input(
    db: Location, kind: str, file: Location, name: str | None, options: ReadOptions, replace: bool
) -> str:
    """Load a file, unless it is loaded already, and return the input's name."""
    path = text.checked(Path(file))
    with about(path):
        digest = checksum(path)
    name = file_name(path) if name is None else name
    content = [kind, digest, stated(options)]
    if Path(db).expanduser().exists():
        with writing(db) as con:
            if catalog.claim(con, "input", name, content, replace=replace).exists:
                return name
    with task(f"Loading {name}"):
        with about(path):
            source = open_source(path, kind, options)
        with writing(db, create=True) as con:
            catalog.register(con, catalog.claim(con, "input", name, content, replace=replace))
            folder = folder_of(source.format.kind)
            with about(path):
                stage(con, source)
                for script in (f"{folder}/begin", source.loader, f"{folder}/store", "other_names"):
                    con.script(script, input=name, **source.parameters)
                if source.format.name == "sif":
                    _check_lone_names(con, name)
                if source.parameters.get("score"):
                    _check_scores(con, name, source)
                record(con, name, path, digest, source, stated(options))
    return name


def _check_lone_names(con: Connection, name: str) -> None:
    """In SIF a line with one name is a node, and so cannot be told from a title."""
    lone = con.column(
        "SELECT name_a FROM evidence WHERE network = $name AND name_b IS NULL ORDER BY line",
        name=name,
    )
    if lone:
        notice(f"{name}: {len(lone):,} lines are proteins without a partner, first {lone[0]!r}.")


def _check_scores(con: Connection, name: str, source: Source) -> None:
    """Say how a table's score column is read. Only the whole file shows that it is a 0/1 flag."""
    n_scored, n_missing, flags = con.rows(
        """SELECT count(score), count(name_b) - count(score), bool_and(score IN (0, 1))
           FROM evidence WHERE network = $name""",
        name=name,
    )[0]
    column = source.parameters["score"]
    if source.parameters.get("guessed") and flags:
        con.execute("UPDATE evidence SET score = NULL WHERE network = $name", name=name)
        notice(
            f"{name}: column {column} holds only 0 and 1, so it is not used as a score, and "
            f"every row is an interaction. To use it: --columns 1,2,{column}."
        )
    elif source.parameters.get("guessed"):
        notice(
            f"{name}: column {column} has no name; it is read as a score, higher being "
            "better. To ignore it, load with --columns 1,2."
        )
    elif flags and source.format.name == "table":
        notice(f"{name}: every score is 0 or 1. Datasets leave out the rows with 0.")
    if n_scored and n_missing:
        notice(
            f"{name}: {n_missing:,} rows have no score. Datasets give them the file's "
            "median, or drop them under --min-score."
        )


def inputs_of(con: Connection, kind: str) -> list[str]:
    names = con.column(
        """SELECT input FROM input JOIN catalog ON catalog.kind = 'input' AND name = input
           WHERE input.kind = $kind ORDER BY position""",
        kind=kind,
    )
    return [Loaded(name) for name in names]


def checksum_of(con: Connection, name: str | None) -> str | None:
    return con.value("SELECT checksum FROM input WHERE input = $name", name=name)


def stem(name: str) -> str:
    """A file's name without the suffixes of its format and compression."""
    path = Path(name)
    while path.suffix[1:].isalpha() and len(path.suffix) <= 8 and path.stem:
        path = Path(path.stem)
    return path.name or name


def resolve(db: Location, kind: str, given: Location, replace: bool = False) -> str:
    """The input that a user means by a file to load, an input's name or that name's stem."""
    if isinstance(given, Loaded):
        return str(given)
    path = Path(given).expanduser()
    held = {}
    if Path(db).expanduser().exists():
        with reading(db) as con:
            loaded = con.records("FROM input WHERE kind = $kind", kind=kind)
        held = {row["input"]: row for row in loaded}
    name = str(given)
    if path.is_file() or (path.exists() and name not in held):
        # A file that was loaded with options, or under another name, need not be described again.
        described = [
            known
            for known, row in held.items()
            if row["file_name"] == file_name(path)
            and (known != row["file_name"] or row["options"] != "{}")
        ]
        with about(path):
            same = [known for known in described if held[known]["checksum"] == checksum(path)]
        if file_name(path) in same:
            return file_name(path)
        return (
            same[0] if len(same) == 1 else load_input(db, kind, path, None, ReadOptions(), replace)
        )
    matches = [name] if name in held else [known for known in held if stem(known) == name]
    if len(matches) != 1:
        raise PpidbError(
            f"{given}: no such file, and no loaded {kind} of that name. Check the name and the "
            f"folder. Loaded: {catalog.choices(held)}."
        )
    return matches[0]
