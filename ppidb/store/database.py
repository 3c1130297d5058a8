"""The object that a command works through. If the command fails, the database is as it was.

Steps commit one by one, so that the file is free while Python computes. A failure therefore drops
the steps that the command added. What it would replace cannot be brought back that way, so from
the first such step on it keeps one transaction, and the file, until the next checkpoint.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext, suppress
from typing import Any, TypeVar

from ppidb import memory
from ppidb.algorithms.workers import ALONE, Workers
from ppidb.errors import LockedError, PpidbError
from ppidb.options import Location
from ppidb.progress import notice
from ppidb.store import catalog, derived
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.files import is_open, log_of
from ppidb.store.locks import thread_lock
from ppidb.store.opening import DatabaseFile
from ppidb.store.rows import with_frames
from ppidb.store.step import Decision, Step, check_sources, decide, store_if_new

AnyStep = TypeVar("AnyStep", bound=Step)


class Store(DatabaseFile):
    """A command makes one, in `with`, and passes it down as `db`."""

    def __init__(self, location: Location, gives_frames: bool = False) -> None:
        super().__init__(location)
        self._gives_frames = gives_frames
        self._log_at_start = self._log()
        self._long_transaction = ExitStack()
        # Since the last checkpoint:
        self._is_new = not self.path.exists()
        self._added: list[Key] = []  # and committed
        self._latest: Key | None = None

    def __exit__(self, *error: Any) -> None:
        if error[0]:
            self._undo(*error)
            if isinstance(error[1], MemoryError):
                raise memory.exhausted() from None
            return
        try:
            self.checkpoint()
        except BaseException as failure:
            self._undo(type(failure), failure, failure.__traceback__)
            raise
        self.close()
        self._merge_log(has_failed=False)

    def for_caller(self, result: Any) -> Any:
        """A Python caller gets data frames in place of `Rows`."""
        return with_frames(result) if self._gives_frames else result

    def ensure(self, step: AnyStep, workers: Workers = ALONE) -> AnyStep:
        """Reuse a step, or make it, provided that its sources stay unchanged meanwhile."""
        return self.ensure_all([step], workers)[0]  # type: ignore[return-value]

    def ensure_all(self, steps: Sequence[Step], workers: Workers = ALONE) -> list[Step]:
        """Reuse or make each step, in one commit. Returns them, with their names.

        A step may have earlier ones as its sources, but finds their rows only when it stores.
        """
        decisions = self._decide(steps)
        todo = [decision for decision in decisions if not decision.exists]
        inputs = self._read(todo)
        with self.released() if any(decision.step.computes for decision in todo) else nullcontext():
            results = [_compute(inputs, i, workers) for i in range(len(inputs))]
        made = iter(self._commit(todo, results))
        return [decision.step if decision.exists else next(made) for decision in decisions]

    def ensure_each(
        self, steps: Sequence[AnyStep], workers: Workers, description: str
    ) -> Iterator[AnyStep]:
        """Ensure independent steps side by side, committing and yielding each in turn."""
        decisions = self._decide(steps)
        inputs = self._read([decision for decision in decisions if not decision.exists])
        with closing(workers.map(_compute, inputs, range(len(inputs)), description)) as results:
            for decision in decisions:
                step = decision.step
                if not decision.exists:
                    with self.released():
                        result = next(results)
                    (step,) = self._commit([decision], [result])
                yield step  # type: ignore[misc]

    def displace(self, key: Key) -> None:
        """Drop a step to make way for another, if this command succeeds."""
        con = self._until_checkpoint()
        con.displaced += catalog.drop(con, key)
        derived.complete(con)

    def make_latest(self, key: Key) -> None:
        """Make a step the one that later commands take by default, if this command succeeds."""
        self._latest = key

    def checkpoint(self) -> None:
        """Keep what is done so far, even if the command goes on to fail."""
        if self._latest:
            with self.reading() as con:
                is_behind = catalog.names(con, self._latest.kind)[-1] != self._latest.name
            if is_behind:
                with self.writing() as con:
                    catalog.touch(con, self._latest)
        lost = _not_remade(self._transaction) if self._transaction else []
        self._long_transaction.close()
        if lost:
            notice(f"Dropped, to make way: the earlier {catalog.describe(lost)}.")
        self._is_new, self._added, self._latest = not self.path.exists(), [], None

    def _until_checkpoint(self) -> Connection:
        return self._transaction or self._long_transaction.enter_context(self.writing())

    def _decide(self, steps: Sequence[Step]) -> list[Decision]:
        decisions: list[Decision] = []
        with self.reading() as con:
            for step in steps:
                decisions.append(
                    decide(con, step, [d.step.key() for d in decisions if not d.exists])
                )
        for remark in filter(None, (decision.remark for decision in decisions)):
            notice(remark)
        return decisions

    def _read(self, todo: Sequence[Decision]) -> list[tuple[Step, Any]]:
        """Each step, with what it computes from."""
        steps = [decision.step for decision in todo]
        if not any(step.computes for step in steps):
            return [(step, None) for step in steps]
        with self.writing() as con:  # so that another program's lock shows before the work
            self.wait_for_lock = True
            return [(step, step.read(con) if step.computes else None) for step in steps]

    def _commit(self, todo: Sequence[Decision], results: Sequence[Any]) -> list[Step]:
        if not todo:
            return []
        final = []
        with ExitStack() as transaction:
            con = self._transaction or transaction.enter_context(self.writing())
            for decision, result in zip(todo, results, strict=True):
                check_sources(con, decision)
                final.append(decide(con, decision.asked))  # another command may have the name now
                store_if_new(con, final[-1], result)
            derived.complete(con)
            if con.displaced or any(decision.displaces for decision in final):
                self._long_transaction.enter_context(transaction.pop_all())
        if not self._transaction:
            self._added += [decision.step.key() for decision in final if not decision.exists]
        self.wait_for_lock = True
        return [decision.step for decision in final]

    def _undo(self, *error: Any) -> None:
        try:
            self._long_transaction.__exit__(*error)  # which rolls back, and may explain the error
        finally:
            self.close()
            self.wait_for_lock = not isinstance(error[1], KeyboardInterrupt)
            try:
                self._drop_added()
            except PpidbError:  # such as a full disk
                if self._added:
                    notice("The finished steps could not be undone. They stay, and are whole.")
            self._merge_log(has_failed=True)

    def _drop_added(self) -> None:
        if not (self._added or (self._is_new and self.path.exists())):
            return
        with thread_lock(self.path):
            with self.released(), self.writing() as con:
                for key in reversed(self._added):
                    # Another command may have built on it meanwhile.
                    if not any(made.is_named for made in catalog.dependents(con, key)):
                        catalog.drop(con, key)
                derived.complete(con)
                is_empty = self._is_new and not con.rows("FROM catalog")
            if is_empty:
                self.path.unlink()
                log_of(self.path).unlink(missing_ok=True)

    def _log(self) -> tuple[int, int] | None:
        """The size and time of the write-ahead log, if it holds anything."""
        with suppress(OSError):
            if (log := log_of(self.path).stat()).st_size:
                return log.st_size, log.st_mtime_ns
        return None

    def _merge_log(self, has_failed: bool) -> None:
        """See that the file is whole without its log, unless someone has it open and will.

        DuckDB merges the log as it closes the file, but gives up in silence if the disk is full.
        """
        if not (log := self._log()) or is_open(self.path):
            return
        is_own = log != self._log_at_start
        if has_failed and not is_own:
            return
        self.wait_for_lock = False
        try:
            with self.released(), self.writing() as con:
                con.execute("COMMIT; CHECKPOINT; BEGIN")
        except LockedError:
            return
        except PpidbError:
            if not self._log():
                return
            message = (
                f"Could not finish writing {self.path}: its disk is full, or refuses. The latest "
                f"changes are only in {log_of(self.path).name}, so keep the two files together: a "
                "copy of the database alone lacks them. Once there is room, any ppidb command "
                "merges them."
            )
            if is_own and not has_failed:
                raise PpidbError(message) from None
            notice(message)


def _compute(inputs: Sequence[tuple[Step, Any]], i: int, workers: Workers = ALONE) -> Any:
    step, arrays = inputs[i]
    return step.compute(arrays, workers) if step.computes else None


def _not_remade(con: Connection) -> list[Key]:
    """Of the steps that a transaction displaced, those that the user should hear of."""
    lost = catalog.worth_reporting(list(dict.fromkeys(con.displaced)), in_notice=True)
    remade = catalog.fingerprints(con, lost)
    return [key for key in lost if key.is_named or not remade[key]]
