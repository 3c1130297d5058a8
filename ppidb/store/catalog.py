"""The objects in a file: naming, finding, reusing and dropping them.

An object is an input, a dataset or a run. Its fingerprint sums up its sources
and options, so repeating a command finds the earlier result.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.store import schema
from ppidb.store.connection import Connection
from ppidb.version import VERSION

Key = tuple[str, str]  # kind and name

# A row of any of ppidb's tables goes when an object named in one of these columns does.
OWNER_COLUMNS = {
    "input": {"input", "ontology", "annotations", "network", "complexes"},
    "dataset": {"dataset", "test"},
    "run": {"run"},
}
HOW_TO_MAKE = {"input": "load", "dataset": "prepare", "run": "cluster"}


def quoted(identifier: str) -> str:
    """A user's text as an SQL identifier, for the places that take no parameter."""
    return '"' + identifier.replace('"', '""') + '"'


def names(con: Connection, kind: str) -> list[str]:
    """The objects of a kind, the latest last."""
    return con.column("SELECT name FROM catalog WHERE kind = $kind ORDER BY position", kind=kind)


def choices(options: Iterable[str]) -> str:
    return ", ".join(options) or "none"


def find(con: Connection, kind: str, name: str | None) -> str:
    """Check that an object exists. Without a name, take the latest."""
    held = names(con, kind)
    if name is None and held:
        return held[-1]
    if name is None:
        raise PpidbError(
            f"The database has no {kind} yet. Make one with `ppidb {HOW_TO_MAKE[kind]}`."
        )
    if name not in held:
        raise PpidbError(f"There is no {kind} named {name!r}. The database has: {choices(held)}.")
    return name


def fingerprint_of(con: Connection, key: Key) -> str | None:
    return con.value(
        "SELECT fingerprint FROM catalog WHERE kind = $kind AND name = $name",
        kind=key[0],
        name=key[1],
    )


@dataclass(frozen=True)
class Claim:
    """A name set aside for an object that is about to be made, or that exists already."""

    kind: str
    name: str
    fingerprint: str
    sources: dict[Key, str | None]
    replace: bool
    exists: bool


def claim(
    con: Connection,
    kind: str,
    name: str | None,
    content: Any,
    *,
    sources: Iterable[Key] = (),
    suggestion: str = "",
    replace: bool = False,
) -> Claim:
    """Decide, before any work, whether to reuse an object, make it or refuse.

    Without a name, any object with this content serves; failing that, the suggestion is
    numbered until it is free.
    """
    made_from = {source: fingerprint_of(con, source) for source in sources}
    summary = json.dumps([content, list(made_from.items())], sort_keys=True)
    fingerprint = hashlib.sha256(summary.encode()).hexdigest()
    held = {
        row[0]: row[1:]
        for row in con.rows(
            """SELECT name, fingerprint, ppidb_version FROM catalog WHERE kind = $kind
               ORDER BY position""",
            kind=kind,
        )
    }
    if name is None:
        same = [known for known, (other, _) in held.items() if other == fingerprint]
        numbered = (suggestion if n == 1 else f"{suggestion}-{n}" for n in count(1))
        name = same[-1] if same else next(free for free in numbered if free not in held)
    if not name.strip() or not name.isprintable():
        raise PpidbError(f"{name!r} cannot name the {kind}: use some visible characters.")
    exists = False
    if name in held:
        other, version = held[name]
        if other != fingerprint and not replace and kind == "input":
            raise PpidbError(
                f"An input called {name!r} is loaded already, with different content or options. "
                "Load this one under another name with `ppidb load KIND FILE --name NAME`. Or give "
                "--replace to `load` or `analyze`, which drops the old one and all that was "
                "made from it."
            )
        if other != fingerprint and not replace:
            raise PpidbError(
                f"The {kind} {name!r} already exists, with different content or options. Choose "
                "another name, or add --replace to drop it and whatever was made from it."
            )
        exists = other == fingerprint and (version == VERSION or not replace)
        if exists and version != VERSION:
            notice(f"The {kind} {name} was made by ppidb {version}; --replace makes it afresh.")
    return Claim(kind, name, fingerprint, made_from, replace, exists)


def touch(con: Connection, kind: str, name: str) -> None:
    """Make an object the latest."""
    con.execute(
        """UPDATE catalog SET position = (SELECT max(position) + 1 FROM catalog)
           WHERE kind = $kind AND name = $name
               AND position < (SELECT max(position) FROM catalog)""",
        kind=kind,
        name=name,
    )


def check_unchanged(con: Connection, fingerprints: dict[Key, str | None]) -> None:
    """Refuse to store a result whose sources changed while the file was let go."""
    for key, fingerprint in fingerprints.items():
        if fingerprint_of(con, key) != fingerprint:
            raise PpidbError(
                f"Another command changed the {key[0]} {key[1]!r} meanwhile. Repeat this one."
            )


def register(con: Connection, claimed: Claim) -> None:
    """Enter a claimed object in the catalog, dropping the one that it replaces."""
    key = (claimed.kind, claimed.name)
    if not claimed.replace:
        check_unchanged(con, {key: None})
    elif fingerprint_of(con, key):
        if set(claimed.sources) & {key, *dependents(con, key)}:
            raise PpidbError(f"The {key[0]} {key[1]!r} cannot replace what it is made from.")
        con.once_committed.append(f"Replacing dropped {describe(drop(con, key))}.")
    check_unchanged(con, claimed.sources)
    con.execute(
        """INSERT INTO catalog
           SELECT $kind, $name, $fingerprint, $version, make_timestamp(epoch_us(now())),
                  coalesce(max(position), 0) + 1
           FROM catalog;
           INSERT INTO dependency SELECT $kind, $name, unnest($kinds), unnest($names)""",
        kind=claimed.kind,
        name=claimed.name,
        fingerprint=claimed.fingerprint,
        version=VERSION,
        kinds=[kind for kind, _ in claimed.sources],
        names=[name for _, name in claimed.sources],
    )


def dependents(con: Connection, key: Key) -> list[Key]:
    """Everything made from an object, directly or not."""
    return con.rows(
        """WITH RECURSIVE made(kind, name) AS (
               SELECT kind, name FROM dependency WHERE source_kind = $kind AND source = $name
               UNION
               SELECT d.kind, d.name FROM dependency d
               JOIN made ON d.source_kind = made.kind AND d.source = made.name)
           FROM made ORDER BY ALL""",
        kind=key[0],
        name=key[1],
    )


def describe(keys: Iterable[Key]) -> str:
    return choices(f"{kind} {name}" for kind, name in keys)


def drop(con: Connection, key: Key) -> list[Key]:
    """Delete an object and its dependents, and say which they were."""
    doomed = [key, *dependents(con, key)]
    columns = [(r.name, column) for r, column in schema.own_columns(con.raw) if r.kind == "TABLE"]
    for kind, name in doomed:
        if kind == "input" and con.rows(
            "FROM input WHERE input = $name AND kind = 'table'", name=name
        ):
            con.execute(f"DROP TABLE IF EXISTS omics.{quoted(name)}")
        owned = [
            f"{table} WHERE {column} = $name"
            for table, column in columns
            if column in OWNER_COLUMNS[kind]
        ]
        listed = [
            f"{table} WHERE kind = $kind AND name = $name" for table in ("catalog", "dependency")
        ]
        con.execute(
            ";".join(f"DELETE FROM {rows}" for rows in owned + listed), kind=kind, name=name
        )
    return doomed
