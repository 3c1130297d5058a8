"""Make a public function of a feature's function and its options."""

import inspect
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import MISSING, Field, fields
from functools import wraps
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, overload

from ppidb.options import Location, Options, shown
from ppidb.store.database import Store
from ppidb.store.rows import Rows, Tables

if TYPE_CHECKING:
    import pandas as pd

Result = TypeVar("Result")


def _with_groups(options: type[Options]) -> Iterator[Field[Any]]:
    for entry in fields(options):
        yield entry
        if "group" in entry.metadata:
            yield from fields(entry.default_factory)  # type: ignore[arg-type]


def describe(public: Any, options: type[Options], leading: list[inspect.Parameter]) -> None:
    """Give a function the signature and the help of its options."""
    parameters, lines = list(leading), []
    for entry in _with_groups(options):
        is_positional = not entry.kw_only and entry in fields(options)
        kind = "POSITIONAL_OR_KEYWORD" if is_positional else "KEYWORD_ONLY"
        default = None if "group" in entry.metadata else entry.default
        parameters.append(
            inspect.Parameter(
                entry.name,
                getattr(inspect.Parameter, kind),
                default=inspect.Parameter.empty if default is MISSING else default,
            )
        )
        if about := entry.metadata.get("about"):
            is_plain = default and isinstance(default, str | int | float | tuple)
            text = f"{entry.name}: {about.help}" + (
                f" Default: {shown(default)}." if is_plain else ""
            )
            lines.append(textwrap.fill(text, 96, subsequent_indent="    "))
    public.__signature__ = inspect.Signature(parameters)
    public.__doc__ = "\n".join([inspect.cleandoc(public.__doc__), "", *lines])
    public.options = options


class _Decorator(Protocol):
    @overload
    def __call__(self, function: Callable[..., Rows]) -> Callable[..., "pd.DataFrame"]: ...
    @overload
    def __call__(
        self, function: Callable[..., Tables]
    ) -> Callable[..., dict[str, "pd.DataFrame"]]: ...
    @overload
    def __call__(self, function: Callable[..., Result]) -> Callable[..., Result]: ...


def command(options: type[Options]) -> _Decorator:
    """`function(store, options)` becomes `function(path, **options)`, and all or nothing.

    Its tables become data frames. The command line, or a command that calls another, passes its
    own store instead of a path. The function is then a part of that one's work, and gives `Rows`.
    """

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def public(db: Location | Store, *values: Any, **keywords: Any) -> Any:
            given = options.gather(*values, **keywords)
            if isinstance(db, Store):
                return function(db, given)
            with Store(db, gives_frames=True) as store:
                result = function(store, given)
            return store.for_caller(result)

        describe(
            public, options, [inspect.Parameter("db", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
        )
        return public

    return decorate
