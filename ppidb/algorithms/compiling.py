"""Compiling loops with numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numba.extending import is_jitted


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile on first use, to run without the GIL, and keep the code where a folder allows it.

    A loop that another calls is compiled twice, by itself and within its caller. The first process
    runs the one and later ones the other, so under a `fastmath` that regroups sums they would
    differ. Use that only in a loop that Python calls, and in any that are forced inline there.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            loop = njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # neither the package nor the home folder is writable
            return njit(nogil=True, **options)(function)
        _expire_with_imports(loop, function)
        return loop

    return decorate


def _expire_with_imports(loop: Any, function: Callable[..., Any]) -> None:
    """Kept code holds the loops that it calls, but numba watches only the caller's own file."""
    imported: list[Any] = [
        own
        for own in function.__globals__.values()
        if is_jitted(own) and own.__module__ != function.__module__
    ]
    with suppress(AttributeError):  # it has no public way
        stamps = [own._cache._cache_file._source_stamp for own in (loop, *imported)]
        loop._cache._cache_file._source_stamp = stamps
