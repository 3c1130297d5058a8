"""The inputs that a database holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ppidb.features.inputs.options import Loaded, Reading
from ppidb.reading.formats import SERVE_AS
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store

PART = "list"  # the option of an input that is one list of another


@dataclass(frozen=True)
class InputRecord:
    """A row of `input`."""

    input: str
    kind: str
    file_name: str
    checksum: str
    format: str
    release: str | None
    options: dict[str, Any]
    n_loaded: int
    n_rejected: int

    def reading(self) -> Reading:
        return Reading(**{n: v for n, v in self.options.items() if n in Reading().values()})


def input_records(con: Connection, kind: str | None = None) -> dict[str, InputRecord]:
    """By name, the latest last."""
    names = catalog.names(con, "input")
    held = {record.input: record for record in con.all(InputRecord, "FROM input")} if names else {}
    return {name: held[name] for name in names if name in held and kind in (None, held[name].kind)}


def loaded(db: Store, kind: str) -> dict[str, InputRecord]:
    """The inputs that serve as a kind. An empty database is created if there is none."""
    kinds = (kind, *SERVE_AS.get(kind, ()))
    db.create()
    with db.reading() as con:
        return {name: held for name, held in input_records(con).items() if held.kind in kinds}


def inputs_of(con: Connection, kind: str) -> list[str]:
    """Those that a command may take by default. One that came as a source or aliases is not."""
    aside = {"source", "aliases"} - {kind}
    others = {e.name for e in catalog.entries(con, "input") if e.options.get("kind") in aside}
    return [Loaded(name) for name in input_records(con, kind) if name not in others]


def inputs_behind(con: Connection, steps: Sequence[Key]) -> list[InputRecord]:
    """Every file that these steps were made from, directly or not."""
    return con.all(
        InputRecord,
        """WITH RECURSIVE made(kind, name) AS (
               SELECT unnest($kinds::VARCHAR[]), unnest($names::VARCHAR[])
               UNION SELECT source_kind, source FROM dependency JOIN made USING (kind, name))
           FROM input WHERE input IN (SELECT name FROM made WHERE made.kind = 'input')
               AND format NOT IN ('scored', 'transferred', 'carried')
           ORDER BY list_position(
               ['quantities', 'design', 'network', 'ontology', 'annotations', 'aliases'], kind
           ), kind, input""",
        kinds=[step.kind for step in steps],
        names=[step.name for step in steps],
    )


def checksum_of(con: Connection, name: str | None) -> str | None:
    return con.value("SELECT checksum FROM input WHERE input = $name", name=name)


def stem(name: str) -> str:
    """A file's name without the suffixes of its format and compression."""
    path = Path(name)
    while path.suffix[1:].isalpha() and len(path.suffix) <= 8 and path.stem:
        path = Path(path.stem)
    return path.name or name
