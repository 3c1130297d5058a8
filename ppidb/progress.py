"""Notices and progress. Notices go to the `ppidb` logger; the command line also draws bars."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

Advance = Callable[[int], None]

logger = logging.getLogger("ppidb")
display: ContextVar["Progress | None"] = ContextVar("display", default=None)


def notice(message: str) -> None:
    """Tell the user of a choice made for them, or of something left out."""
    logger.warning(message)


@contextmanager
def task(description: str, total: int | None = None) -> Iterator[Advance]:
    """Show a piece of work while it lasts. Yields a function that counts finished steps."""
    bars = display.get()
    if bars is None:
        logger.info(description)
        yield lambda steps: None
        return
    bar = bars.add_task(description, total=total)
    bars.start()
    try:
        yield lambda steps: bars.advance(bar, steps)
    finally:
        bars.remove_task(bar)
        if not bars.tasks:
            bars.stop()
