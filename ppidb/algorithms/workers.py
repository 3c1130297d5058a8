"""One executor for fits, resolutions, grid cells, permutations and replicates.

Work runs in this process, in local processes or on a Dask cluster, with the same results
provided that it takes its seeds from its arguments and leaves them unchanged.
"""

import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib import import_module
from itertools import islice
from typing import Any, TypeVar

from ppidb import allotment, memory
from ppidb.errors import PpidbError
from ppidb.options import option, whole
from ppidb.progress import notice, task

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")
Finished = Generator[tuple[int, Any], None, None]  # items' positions and results, in any order

CONNECT_SECONDS = 10.0
MEMORY_EACH = 10**9  # bytes for a local worker, where their number is not given
BATCHES_PER_DASK_THREAD = 50  # Dask takes milliseconds over a task, so many items go in batches
THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
    "LOKY_MAX_CPU_COUNT",
)


@dataclass(frozen=True)
class Workers:
    """Where work runs: `count` local processes (by default, one for each usable core, as far
    as memory allows), or the Dask cluster whose scheduler is at the address `scheduler`."""

    count: int | None = None
    scheduler: str | None = None

    @classmethod
    def given(cls, workers: "int | Workers", flag: str = "") -> "Workers":
        """A number stands for that many local processes."""
        return workers if isinstance(workers, cls) else cls(whole(1)(workers, flag))

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise PpidbError(f"Cannot work with {self.count} workers: choose 1 or more.")

    def if_worth(self, is_large: bool) -> "Workers":
        """Starting processes takes seconds, so by default small work stays in this one."""
        return Workers(1) if self == Workers() and not is_large else self

    def at_once(self) -> int:
        """How many tasks to offer together. A Dask cluster takes any number."""
        if self.scheduler is not None:
            return sys.maxsize
        return self.count or max(min(usable_cores(), memory.budget() // MEMORY_EACH), 1)

    def map(
        self,
        function: Callable[[Shared, Item], Result],
        shared: Shared,
        items: Iterable[Item],
        description: str | None = None,
        *,
        threads: bool = False,
    ) -> Generator[Result, None, None]:
        """Yield `function(shared, item)` for each item, in order, as the results come.

        `shared` travels once to each worker. An error, Ctrl-C or dropping the iterator stops
        the work; Dask workers, which others may share, first finish the batch in hand. Compiled
        work, which lets go of the GIL, may use `threads` in place of local processes.
        """
        todo = list(items)
        if not todo:
            return
        early: dict[int, Result] = {}
        position = 0
        with (
            task(description, len(todo)) if description else nullcontext(bool) as advance,
            closing(self._start(partial(function, shared), todo, threads)) as finished,
        ):
            for index, result in finished:
                advance(1)
                early[index] = result
                while position in early:
                    yield early.pop(position)
                    position += 1

    @contextmanager
    def in_background(self, function: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
        """Start a function in another thread. Yields what awaits its result.

        With one worker it starts only when asked.
        """
        pool = thread_pool(1)
        try:
            yield function if self.at_once() == 1 else pool.submit(function).result
        finally:
            pool.shutdown(wait=False)

    def _start(self, job: Callable[[Any], Any], items: list[Any], threads: bool) -> Finished:
        if self.scheduler is not None:
            return _on_dask(job, items, self.scheduler)
        if self.count != 1 and (count := min(self.at_once(), len(items))) > 1:
            return (_in_threads if threads else _in_processes)(job, items, count)
        return ((index, job(item)) for index, item in enumerate(items))


ALONE = Workers(1)


def usable_cores() -> int:
    """Those that are allotted, but one in a worker, and no more than a pool can have on Windows."""
    from loky import cpu_count

    return min(cpu_count(), allotment.cores())


def blocks(items: Any, size: int) -> list[Any]:
    """A sequence in consecutive slices."""
    return [items[first : first + size] for first in range(0, len(items), size)]


def workers_option() -> Any:
    return option(Workers(), "Cores to use; by default all that are allotted.", Workers.given)


def thread_pool(count: int) -> ThreadPoolExecutor:
    """On Windows, matplotlib must be loaded while there is one thread. igraph imports it too.

    Its font library takes the GIL while it holds the system's lock for loading libraries. A thread
    that has the GIL and needs that lock, as DuckDB's may, would wait for ever.
    """
    if sys.platform == "win32":
        import_module("matplotlib.ft2font")
    return ThreadPoolExecutor(count)


def _in_threads(job: Callable[[Any], Any], items: list[Any], count: int) -> Finished:
    pool = thread_pool(count)
    try:
        yield from enumerate(pool.map(job, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _in_processes(job: Callable[[Any], Any], items: list[Any], count: int) -> Finished:
    import cloudpickle
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        count,
        initializer=_prepare_worker,
        initargs=(cloudpickle.dumps(job), os.getpid()),
        env=dict.fromkeys(THREAD_LIMITS, "1"),
    )
    waiting = enumerate(items)
    running: dict[Any, int] = {}
    try:
        while True:
            for index, item in islice(waiting, 2 * count - len(running)):
                running[pool.submit(_run_in_worker, item)] = index
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenProcessPool as error:
        raise PpidbError(
            "A worker process died, most likely for lack of memory. Try fewer workers."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


_pickled_job = b""  # set in each local worker


def _prepare_worker(pickled_job: bytes, parent: int) -> None:
    from loky import process_executor

    global _pickled_job
    _pickled_job = pickled_job
    # loky takes a worker that grows by 300 MB for a leak, and restarts it with a warning.
    process_executor._MAX_MEMORY_LEAK_SIZE = float("inf")
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends even compiled code, silently
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """Leave no worker behind a parent that was killed."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


@cache
def _worker_job() -> Callable[[Any], Any]:
    """Unpickled by the first item, so that a failure is reported as that item's error."""
    return pickle.loads(_pickled_job)


def _run_in_worker(item: Any) -> Any:
    return _worker_job()(item)


def _on_dask(job: Callable[[Any], Any], items: list[Any], address: str) -> Finished:
    try:
        from distributed import Client, KilledWorker, as_completed
        from distributed.comm import CommClosedError
    except ImportError as error:
        raise PpidbError("A scheduler needs Dask: pip install distributed.") from error
    import cloudpickle

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PpidbError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Give the address that "
            "`dask scheduler` prints, or none to work on this machine."
        ) from error
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            notice(f"The Dask scheduler at {address} has no workers yet; waiting for one.")
        size = max(1, len(items) // (BATCHES_PER_DASK_THREAD * max(1, threads)))
        # Scattered data dies with the workers that hold it; a task's result is made again.
        # Everything goes as bytes, in which Dask cannot mistake tuples or names for its own, nor
        # put arrays into its buffers, where SciPy cannot index with them.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            remote_job = client.submit(_PickledJob, cloudpickle.dumps(job), pure=False)
        starts = {}
        for start in range(0, len(items), size):
            batch = cloudpickle.dumps(items[start : start + size])
            future = client.submit(_run_batch, remote_job, batch, pure=False, priority=-start)
            starts[future] = start
        for future in as_completed(starts, loop=client.loop):
            yield from enumerate(pickle.loads(future.result()), starts.pop(future))
    except KilledWorker as error:
        raise PpidbError(
            "Several Dask workers died on the same task, most likely for lack of memory. "
            "Give each worker more."
        ) from error
    except (CancelledError, CommClosedError) as error:
        raise PpidbError(
            f"The Dask scheduler at {address} stopped or cancelled the work. Check that it is "
            "running and that its workers have this version of ppidb, then repeat the command."
        ) from error
    except ModuleNotFoundError as error:
        raise PpidbError(
            f"A Dask worker lacks the module {error.name}. Install this version of ppidb on "
            "every worker."
        ) from error
    finally:
        client.close()


@dataclass
class _PickledJob:
    """A job that travels between Dask's workers as bytes, and that each unpacks once."""

    pickled: bytes

    @cached_property
    def job(self) -> Callable[[Any], Any]:
        return pickle.loads(self.pickled)

    def __reduce__(self) -> tuple[Any, ...]:
        return _PickledJob, (self.pickled,)


def _run_batch(parcel: _PickledJob, batch: bytes) -> bytes:
    import cloudpickle

    return cloudpickle.dumps([parcel.job(item) for item in pickle.loads(batch)])
