"""Every stored result is a step, and `ensure` is the one way in."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from itertools import count
from typing import Any, ClassVar, TypeVar

from ppidb.algorithms.workers import ALONE, Workers
from ppidb.errors import PpidbError
from ppidb.options import Location
from ppidb.progress import notice
from ppidb.store import catalog, locks
from ppidb.store.catalog import Entry, Key
from ppidb.store.connection import Connection
from ppidb.store.opening import held, reading, writing
from ppidb.store.work import Work, working


class Step:
    """A result that can be stored. `schema/steps.toml` declares its kind, and the tables it owns.

    A step has an attribute for each part of its kind's key. One that is SQL throughout only
    stores. One that computes first reads, and does not hold the file in between.
    """

    kind: ClassVar[str]
    is_brief: ClassVar[bool] = False  # too quick to compute to be worth closing the file for

    def version(self) -> int:
        """Raised when the same sources and options would give another result."""
        return 1

    def key(self) -> Key:
        return Key.of(self.kind, *(getattr(self, part) for part in catalog.kinds()[self.kind].key))

    def sources(self) -> list[Key]:
        """What it is made from. A setting counts even while it has its default, and no entry."""
        raise NotImplementedError

    def options(self) -> dict[str, Any]:
        """All else that decides the result, with no default left to fill in."""
        return {}

    def completed(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Stored options, with the former value of each one that was added since."""
        return stored

    def is_intact(self, con: Connection) -> bool:
        """Whether the stored result is still there, where users may change it."""
        return True

    def overwrites(self, con: Connection) -> bool:
        """Whether storing it changes something that dropping it would not restore."""
        return False

    def read(self, con: Connection) -> Any:
        return None

    def compute(self, arrays: Any, workers: Workers) -> Any:
        return None

    def store(self, con: Connection, result: Any) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class NamedStep(Step):
    """An input, a dataset or a run. Users refer to these, so one is replaced only on request.

    Without a `name`, any step with these sources and options serves: the `preferred` one, or else
    the latest that is not one to `avoid`. Failing that, `suggestion` is numbered until it is free.
    So a step without a name displaces nothing: `replace` only passes over outdated ones.
    """

    _: KW_ONLY
    name: Any = None  # text, once it is claimed
    suggestion: str = ""
    preferred: str = ""
    avoid: frozenset[str] = frozenset()
    replace: bool = False

    def key(self) -> Key:
        return Key(self.kind, self.name)

    def conflict(self) -> str:
        return (
            f"The {self.kind} {self.name!r} already exists, with different content or options. "
            "Choose another name, or add --replace to drop it and whatever was made from it."
        )


AnyStep = TypeVar("AnyStep", bound=Step)


@dataclass(frozen=True)
class _Claim:
    """The decision on a step, taken before any work."""

    asked: Step
    step: Step  # with its name
    sources: dict[Key, str | None]  # and their fingerprints
    exists: bool
    displaces: bool
    remark: str


def _is_same(step: Step, entry: Entry) -> bool:
    ours, theirs = json.loads(json.dumps([step.options(), step.completed(entry.options)]))
    return bool(ours == theirs) and entry.source_keys == set(step.sources())


def _named(con: Connection, step: Step) -> Step:
    if not isinstance(step, NamedStep):
        return step
    if step.name is not None:
        if not step.name.strip() or not step.name.isprintable():
            raise PpidbError(f"{step.name!r} cannot name the {step.kind}: use visible characters.")
        return step
    entries = catalog.entries(con, step.kind)
    fresh = [e for e in entries if not step.replace or e.version >= step.version()]
    same = [e.name for e in fresh if e.name not in step.avoid and _is_same(step, e)]
    same.sort(key=lambda name: name == step.preferred)
    taken = {entry.name for entry in entries}
    numbered = (step.suggestion if n == 1 else f"{step.suggestion}-{n}" for n in count(1))
    return replace(step, name=same[-1] if same else next(n for n in numbered if n not in taken))


def _claim(con: Connection, asked: Step, coming: Sequence[Key] = ()) -> _Claim:
    """Reuse, make or refuse. `coming` are steps that will be stored just before this one."""
    step = _named(con, asked)
    key, entry = step.key(), catalog.entry(con, step.key())
    sources = catalog.fingerprints(con, (s for s in step.sources() if s not in coming))
    for source, fingerprint in sources.items():
        if not fingerprint and not catalog.kinds()[source.kind].setting:
            raise _changed(source)
    exists = entry is not None and _is_same(step, entry) and len(sources) == len(entry.sources)
    is_protected = isinstance(step, NamedStep) and not step.replace
    if isinstance(step, NamedStep) and is_protected and entry and not exists:
        raise PpidbError(step.conflict())
    remark = ""
    if entry and exists and entry.version < step.version():
        exists = is_protected
        remedy = "--replace makes it afresh" if exists else "it is made afresh"
        remark = f"The {key} is from ppidb {entry.ppidb_version}, which did it otherwise; {remedy}."
    exists = exists and step.is_intact(con)
    displaces = not exists and bool(entry or catalog.dependents(con, key) or step.overwrites(con))
    return _Claim(asked, step, sources, exists, displaces, remark)


def _changed(source: Key) -> PpidbError:
    return PpidbError(f"Another command changed the {source} meanwhile. Repeat this one.")


def _begin(work: Work, steps: Sequence[Step]) -> tuple[list[_Claim], list[Any]]:
    """Claim the steps, and read for each one that is to be made.

    Reading opens the file to write, so that a lock shows before the work. Reusing a result shares
    the file with other readers.
    """
    computes = any(type(step).compute is not Step.compute for step in steps)
    is_named = all(isinstance(step, NamedStep) for step in steps)  # and so, most likely, new
    claims: list[_Claim] = []
    with ExitStack() as opened:
        con = opened.enter_context((writing if computes and is_named else reading)(work.path))
        for step in steps:
            claims.append(_claim(con, step, [c.step.key() for c in claims if not c.exists]))
        todo = [claim.step for claim in claims if not claim.exists]
        if todo and computes and not is_named:
            opened.close()
            con = opened.enter_context(writing(work.path))
        arrays = [step.read(con) for step in todo]
    for remark in filter(None, (claim.remark for claim in claims)):
        notice(remark)
    if todo and computes:
        locks.patient.set(True)
        if not all(step.is_brief for step in todo):
            locks.let_go()
    return claims, arrays


def _commit(work: Work, claims: Sequence[_Claim], results: Sequence[Any]) -> list[Step]:
    if any(claim.displaces for claim in claims):
        work.hold()
    stored, added = [], []
    with writing(work.path) as con:
        for claim, result in zip(claims, results, strict=True):
            for source, fingerprint in catalog.fingerprints(con, claim.sources).items():
                if fingerprint != claim.sources[source]:
                    raise _changed(source)
            again = _claim(con, claim.asked)  # another command may have taken the name
            step = again.step
            if not again.exists:
                work.displaced += catalog.enter(
                    con, step.key(), step.options(), step.sources(), step.version()
                )
                step.store(con, result)
                added.append(step.key())
            stored.append(step)
    work.added += [] if held(work.path) else added
    locks.patient.set(True)
    return stored


def ensure_all(db: Location, steps: Sequence[Step], workers: Workers = ALONE) -> list[Step]:
    """Reuse or make each step, in one commit. Returns them, with their names.

    A step may have earlier ones as its sources, but finds their rows only when it stores.
    """
    if not steps:
        return []
    with working(db) as work:
        claims, arrays = _begin(work, steps)
        todo = [claim for claim in claims if not claim.exists]
        made = iter(_commit(work, todo, _computed(todo, arrays, workers)) if todo else ())
        return [claim.step if claim.exists else next(made) for claim in claims]


def _computed(todo: Sequence[_Claim], arrays: Sequence[Any], workers: Workers) -> list[Any]:
    return [claim.step.compute(own, workers) for claim, own in zip(todo, arrays, strict=True)]


@contextmanager
def ensuring(db: Location, steps: Sequence[Step], workers: Workers) -> Iterator[None]:
    """The same, but the steps compute beside the block, on the cores that its SQL leaves idle.

    They are stored when it ends.
    """
    with working(db) as work:
        claims, arrays = _begin(work, steps)
        todo = [claim for claim in claims if not claim.exists]
        with workers.aside(partial(_computed, todo, arrays, workers)) as results:
            yield
            if todo:
                locks.let_go()
                _commit(work, todo, results())


def ensure(db: Location, step: AnyStep, workers: Workers = ALONE) -> AnyStep:
    """Reuse a step, or make it, provided that its sources stay unchanged meanwhile."""
    return ensure_all(db, [step], workers)[0]  # type: ignore[return-value]


def _compute(work: Sequence[tuple[Step, Any]], i: int) -> Any:
    step, arrays = work[i]
    return step.compute(arrays, ALONE)


def ensure_each(
    db: Location, steps: Sequence[AnyStep], workers: Workers, description: str
) -> Iterator[AnyStep]:
    """Ensure independent steps side by side, committing and yielding each in turn."""
    with working(db) as work:
        claims, arrays = _begin(work, steps)
        shared = list(zip((c.step for c in claims if not c.exists), arrays, strict=True))
        with closing(workers.map(_compute, shared, range(len(shared)), description)) as results:
            for claim in claims:
                made = claim.step if claim.exists else _commit(work, [claim], [next(results)])[0]
                locks.let_go()
                yield made  # type: ignore[misc]
