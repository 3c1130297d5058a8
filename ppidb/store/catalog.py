"""The record of every stored step: what it is, what it was made from, and what goes with it."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from ppidb.errors import PpidbError
from ppidb.prose import choices
from ppidb.store import definitions, omics
from ppidb.store.connection import Connection
from ppidb.version import VERSION

LISTINGS = ("catalog", "dependency")


@dataclass(frozen=True)
class Kind:
    """A kind of step, as `schema/steps.toml` declares it."""

    key: list[str]
    title: str
    tables: list[str] = field(default_factory=list)
    also: str = ""
    command: str = ""
    setting: bool = False
    notify_on_drop: bool = False
    needs_cascade: bool = False
    script: str = ""
    sources: str = ""


@cache
def kinds() -> dict[str, Kind]:
    declared = tomllib.loads((definitions.folder() / "steps.toml").read_text("utf-8"))
    return {name: Kind(**kind) for name, kind in declared.items()}


class Key(NamedTuple):
    """A step's kind and name. Where the kind's key has several parts, the name is a JSON array."""

    kind: str
    name: str

    @classmethod
    def of(cls, kind: str, *parts: Any) -> Self:
        several = json.dumps(parts, separators=(",", ":"), ensure_ascii=False)
        return cls(kind, parts[0] if len(parts) == 1 else several)

    def parts(self) -> dict[str, Any]:
        columns = kinds()[self.kind].key
        values = json.loads(self.name) if len(columns) > 1 else [self.name]
        return dict(zip(columns, values, strict=True))

    @property
    def is_named(self) -> bool:
        """Whether users know it by its name: an input, a dataset or a run."""
        return bool(kinds()[self.kind].command)

    def __str__(self) -> str:
        return kinds()[self.kind].title.format(**self.parts())


@dataclass(frozen=True)
class Entry:
    """A row of `catalog`, with the step's sources."""

    kind: str
    name: str
    options: dict[str, Any]
    version: int
    fingerprint: str
    ppidb_version: str
    sources: list[list[str]]

    @cached_property
    def source_keys(self) -> set[Key]:
        return {Key(*source) for source in self.sources}


def _held(con: Connection) -> dict[Key, Entry]:
    """Every step, the latest last. A command asks hundreds of times, so it is read once."""
    if "catalog" not in con.while_open:
        found = con.all(
            Entry,
            """SELECT catalog.*, coalesce(sources, []) AS sources
               FROM catalog LEFT JOIN (
                   SELECT kind, name, list([source_kind, source]) AS sources
                   FROM dependency GROUP BY kind, name
               ) USING (kind, name)
               ORDER BY position""",
        )
        con.while_open["catalog"] = {Key(entry.kind, entry.name): entry for entry in found}
    return con.while_open["catalog"]


def entries(con: Connection, kind: str, name: str | None = None) -> list[Entry]:
    """The steps of a kind, the latest last; or just the one of this name."""
    return [e for e in _held(con).values() if e.kind == kind and name in (None, e.name)]


def entry(con: Connection, key: Key) -> Entry | None:
    return _held(con).get(key)


def names(con: Connection, kind: str) -> list[str]:
    """The steps of a kind, the latest last."""
    return [entry.name for entry in entries(con, kind)]


def find(con: Connection, kind: str, name: str | None) -> str:
    """Check that an input, dataset or run exists. Without a name, take the latest."""
    held = names(con, kind)
    if name is None and held:
        return held[-1]
    if name is None:
        raise PpidbError(
            f"The database has no {kind} yet. Make one with `ppidb {kinds()[kind].command}`."
        )
    if name not in held:
        raise PpidbError(f"There is no {kind} named {name!r}. The database has: {choices(held)}.")
    return name


def fingerprints(con: Connection, keys: Iterable[Key]) -> dict[Key, str | None]:
    """None for a step that does not exist."""
    held = _held(con)
    return {key: held[key].fingerprint if key in held else None for key in keys}


def touch(con: Connection, key: Key) -> None:
    """Make a step the latest of its kind."""
    con.execute(
        """UPDATE catalog SET position = (SELECT max(position) + 1 FROM catalog)
           WHERE kind = $kind AND name = $name""",
        key,
    )
    con.while_open.pop("catalog", None)


def dependents(con: Connection, key: Key) -> list[Key]:
    """Everything made from a step, directly or not."""
    found, latest = set[Key](), {key}
    while latest:
        made = (own for own, e in _held(con).items() if not latest.isdisjoint(e.source_keys))
        latest = set(made) - found
        found |= latest
    return sorted(found)


def worth_reporting(lost: Sequence[Key], *, in_notice: bool = False) -> list[Key]:
    """Of steps that are dropped together, those that a user would miss.

    They are the named ones, and of a run that remains those that `steps.toml` marks.
    """

    def is_missed(key: Key) -> bool:
        kind = kinds()[key.kind]
        is_marked = kind.needs_cascade or (in_notice and kind.notify_on_drop)
        return is_marked and Key("run", key.parts()["run"]) not in lost

    return [key for key in lost if key.is_named or is_missed(key)]


def describe(keys: Iterable[Key]) -> str:
    return choices(map(str, keys))


def record(
    con: Connection, key: Key, options: Mapping[str, Any], sources: Iterable[Key], version: int = 1
) -> None:
    """Record a step whose rows are about to be stored, and drop what that displaces."""
    made_from = fingerprints(con, sources)
    if made_from.keys() & {key, *dependents(con, key)}:
        raise PpidbError(f"The {key} cannot replace what it is made from.")
    con.displaced += drop(con, key)
    summary = json.dumps([options, version, sorted(made_from.items())], sort_keys=True)
    fingerprint, text = hashlib.sha256(summary.encode()).hexdigest(), json.dumps(options)
    listed = [list(source) for source in made_from]
    _held(con)[key] = Entry(*key, json.loads(text), version, fingerprint, VERSION, listed)
    con.execute(
        """INSERT INTO catalog BY NAME
           SELECT
               $kind AS kind, $name AS name, $fingerprint AS fingerprint, $options AS options,
               $version AS version, $release AS ppidb_version,
               make_timestamp(epoch_us(now())) AS created_at,
               coalesce(max(position), 0) + 1 AS position
           FROM catalog;
           INSERT INTO dependency (kind, name, source_kind, source)
           SELECT $kind, $name, unnest($kinds), unnest($names)""",
        key,
        fingerprint=fingerprint,
        options=text,
        version=version,
        release=VERSION,
        kinds=[source.kind for source in made_from],
        names=[source.name for source in made_from],
    )


def drop(con: Connection, key: Key) -> list[Key]:
    """Delete a step, if it exists, and whatever was made from it. Returns which they were."""
    dropped = ([key] if fingerprints(con, [key])[key] else []) + dependents(con, key)
    con.cache.clear()
    for each in dropped:
        if each.kind == "input":
            omics.drop(con, each.name)
        con.execute(_deletions(each.kind), each, **each.parts())
        del _held(con)[each]
    return dropped


@cache
def _deletions(kind: str) -> str:
    declared = kinds()[kind]
    statements = [f"DELETE FROM {t} WHERE kind = $kind AND name = $name" for t in LISTINGS]
    for table in declared.tables:
        name, *columns = re.findall(r"\w+", table)
        pairs = zip(columns or declared.key, declared.key, strict=True)
        owned = " AND ".join(f'"{column}" = ${part}' for column, part in pairs)
        statements.append(f"DELETE FROM {name} WHERE {owned}")
    return ";".join([*statements, declared.also])
