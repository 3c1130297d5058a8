"""Search one input's sequences for another's, in parts that each stand once they are done."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.search import DIAMOND, INSTALL, Hits, Program, best_program
from ppidb.algorithms.workers import Workers
from ppidb.progress import notice
from ppidb.prose import duration
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.step import Step

LONG = 60  # seconds, from which a search is announced
Residues = tuple[list[str], list[str]]


@dataclass(frozen=True)
class SearchPart(Step):
    """The queries from `start` up to `stop`. Whichever program found their hits, they serve."""

    kind = "search"
    computes = True

    query: str
    target: str
    start: int
    stop: int
    program: Program
    work: float  # pairs of residues

    def sources(self) -> list[Key]:
        return [Key("input", name) for name in dict.fromkeys((self.query, self.target))]

    def read(self, con: Connection) -> Residues:
        def residues(name: str) -> list[str]:
            query = "SELECT residues FROM sequence WHERE input = $name ORDER BY position"
            return con.cached(("residues", name), lambda: con.column(query, name=name))

        return residues(self.query)[self.start : self.stop], residues(self.target)

    def compute(self, residues: Residues, workers: Workers) -> Hits:
        return self.program.search(*residues)

    def store(self, con: Connection, hits: Hits) -> None:
        key = {"query": self.query, "target": self.target, "start": self.start}
        program = {"program": self.program.name, "version": hits.version}
        con.insert_row("search_part", **key, stop=self.stop, **program)
        found = {"query_position": self.start + hits.query, "target_position": hits.target}
        con.insert("homologue", found | {"bits": hits.bits}, **key)


def lengths_of(con: Connection, name: str) -> Ints:
    query = "SELECT length FROM sequence WHERE input = $name ORDER BY position"
    return con.arrays(query, name=name)["length"].astype(np.int64)


def names_of(con: Connection, name: str) -> list[str]:
    return con.column("SELECT name FROM sequence WHERE input = $name ORDER BY position", name=name)


def hits_of(con: Connection, query: str, target: str) -> Hits:
    found = con.arrays(
        """SELECT query_position::BIGINT, target_position::BIGINT, bits::DOUBLE FROM homologue
           WHERE query = $query AND target = $target ORDER BY ALL""",
        query=query,
        target=target,
    )
    return Hits(*found.values())


def _parts_left(con: Connection, query: str, target: str, program: Program) -> Iterator[SearchPart]:
    """Parts are stored in order, so what is left is the end."""
    done = "SELECT coalesce(max(stop), 0) FROM search_part WHERE query = $own AND target = $other"
    start = con.value(done, own=query, other=target)
    work = lengths_of(con, query)[start:] * float(lengths_of(con, target).sum())
    n_parts = min(int(np.ceil(work.sum() / program.part)), len(work))
    for own in np.array_split(np.arange(len(work)), n_parts) if n_parts else ():
        first, last = int(start + own[0]), int(start + own[-1])
        yield SearchPart(query, target, first, last + 1, program, work[own].sum())


def search(db: Store, pairs: Iterable[tuple[str, str]], workers: Workers, quicker: str) -> None:
    """Find the homologues for each query and target. `quicker` is how a user could need less."""
    program = best_program()
    with db.reading() as con:
        parts = [part for pair in dict.fromkeys(pairs) for part in _parts_left(con, *pair, program)]
    if not parts:
        return
    work = sum(part.work for part in parts) / min(workers.at_once(), len(parts))
    if (seconds := work * program.seconds) > LONG:
        faster = f"DIAMOND would take {duration(work * DIAMOND.seconds)}: {INSTALL}. "
        notice(
            f"Searching with {program.name} will take {duration(seconds)}. "
            f"{faster * (program is not DIAMOND)}{quicker} The hits are kept as they come, so the "
            "same command resumes the search."
        )
    chosen = workers.if_worth(work * program.seconds > 3)
    for _ in db.ensure_each(parts, chosen, f"Searching with {program.name}"):
        db.checkpoint()
