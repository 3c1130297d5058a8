"""Query in another thread while Python draws or writes. DuckDB and zlib let go of the GIL."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Generic, TypeVar

from ppidb.algorithms.workers import Workers, thread_pool
from ppidb.frontends.results import Findings
from ppidb.store.database import Store

Subject = TypeVar("Subject", bound=Findings)
Result = TypeVar("Result")

# Seconds. Each statement takes the GIL several times, and by default would wait 5 ms for each.
SWITCH_INTERVAL = 0.0005


@dataclass(frozen=True)
class Ahead(Generic[Subject]):
    """Starts jobs, which run in turn. Without a `pool`, each runs when its result is asked for."""

    findings: Subject
    pool: ThreadPoolExecutor | None
    started: list[Future[Any]] = field(default_factory=list)

    def start(self, job: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        """Returns what awaits the result."""
        if not self.pool:
            return cache(partial(job, *arguments))
        self.started.append(self.pool.submit(job, *arguments))
        return self.started[-1].result

    def read(self, job: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        """The same for a job that takes the findings first."""
        return self.start(job, self.findings, *arguments)


@contextmanager
def reading_ahead(db: Store, findings: Subject, workers: Workers) -> Iterator[Ahead[Subject]]:
    """Jobs get a connection of their own. Within a transaction there is none, and so no thread."""
    with db.reading() as con:
        if con is findings.con or workers.at_once() == 1:
            yield Ahead(findings, None)
            return
        own, usual = copy(findings), sys.getswitchinterval()
        own.con = con
        with thread_pool(1) as pool:
            ahead = Ahead(own, pool)
            sys.setswitchinterval(SWITCH_INTERVAL)
            try:
                yield ahead
            finally:  # after an error or Ctrl-C, a job may still be using the connection
                if usual > SWITCH_INTERVAL:  # or else another command has set it, and will reset it
                    sys.setswitchinterval(usual)
                unfinished = [job for job in reversed(ahead.started) if not job.cancel()]
                while wait(unfinished, timeout=0.01).not_done:
                    con.raw.interrupt()
