"""The Typer application, and how a feature's options become a command's."""

import inspect
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import MISSING, Field, dataclass, fields
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

import typer
from typer.core import TyperCommand, TyperGroup

import ppidb
from ppidb import memory
from ppidb.algorithms.workers import Workers
from ppidb.options import About, shown
from ppidb.version import VERSION

if TYPE_CHECKING:
    from ppidb.store.database import Store

DEFAULT_DATABASE = Path("ppidb.duckdb")
SCHEDULER = typer.Option(help="Address of a Dask scheduler to work on instead.")


class _OnceEach:
    """Refuses a second value for an option that takes one, where Click would keep the last."""

    def parse_args(self: Any, context: Any, arguments: list[str]) -> Any:
        *_, given = self.make_parser(context).parse_args(args=list(arguments))
        for parameter, n in Counter(given).items():
            is_switch = parameter.is_flag and not parameter.secondary_opts if n > 1 else True
            if not is_switch and not parameter.multiple:
                context.fail(f"{parameter.opts[0]} is given {n} times, but takes one value.")
        return super().parse_args(context, arguments)  # type: ignore[misc]


class _Command(_OnceEach, TyperCommand):
    pass


class _Commands(Mapping[str, Any]):
    """Each is made when it is wanted, since making them all takes longer than most run."""

    def __init__(self) -> None:
        self.makers: dict[str, Callable[[], Any]] = {}

    def __getitem__(self, name: str) -> Any:
        return self.makers[name]()

    def __iter__(self) -> Iterator[str]:
        return iter(self.makers)

    def __len__(self) -> int:
        return len(self.makers)


COMMANDS = _Commands()


class _Group(_OnceEach, TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = COMMANDS  # type: ignore[assignment]


app = typer.Typer(
    cls=_Group,
    help=(
        "Cluster protein interactions, test the clusters for GO terms and predict functions, in "
        "one DuckDB file."
    ),
    epilog="Start with: ppidb demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"ppidb {VERSION}")
        raise typer.Exit


@app.callback()
def choose_database(
    context: typer.Context,
    db: Annotated[
        Path, typer.Option(envvar="PPIDB_DB", help="The database file.")
    ] = DEFAULT_DATABASE,
    most_memory: Annotated[
        str | None,
        typer.Option(
            "--memory",
            envvar=memory.VARIABLE,
            help="The memory to plan for, such as 4GB. By default 80% of the machine's or job's.",
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    context.obj = db
    if most_memory:
        os.environ[memory.VARIABLE] = most_memory  # which workers inherit
        memory.budget()


@dataclass(frozen=True)
class Call:
    """A public function, with the database and the options that were given."""

    function: str
    db: Path
    given: dict[str, Any]

    @contextmanager
    def opened(self, **changed: Any) -> Iterator[tuple["Store", Any]]:
        """Its result, while the file is still open for what the printer wants besides."""
        from ppidb.store.database import Store

        with Store(self.db) as db:
            yield db, getattr(ppidb, self.function)(db, **self.given | changed)

    def __call__(self, **changed: Any) -> Any:
        with self.opened(**changed) as (_, result):
            return result


def _typed_as(annotation: Any) -> Any:
    """The type that a field's values have on the command line."""
    kinds = get_args(annotation) if isinstance(annotation, UnionType) else [annotation]
    kinds = [kind for kind in kinds if kind is not NoneType]
    if get_origin(kinds[0]) is Sequence:
        return list[str]
    if kinds == [Workers]:
        return int
    return kinds[0] if kinds in ([int], [float], [bool]) else str


def _parameter(name: str, type: Any, info: Any, default: Any = None) -> inspect.Parameter:
    annotation: Any = Annotated[type | None, info]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _offered(entry: Field[Any], about: About, panel: str | None) -> Iterator[inspect.Parameter]:
    """Every default is None here, so that the function can tell what was stated."""
    is_plain = entry.default and isinstance(entry.default, str | int | float | tuple)
    settings: dict[str, Any] = {
        "help": about.help,
        "show_default": shown(entry.default) if is_plain else False,
        "rich_help_panel": panel,
        "metavar": about.metavar,
        "envvar": about.envvar,
    }
    info = typer.Argument(**settings) if about.argument else typer.Option(*about.flags, **settings)
    default = inspect.Parameter.empty if entry.default is MISSING else None
    yield _parameter(
        entry.name, list[str] if about.repeatable else _typed_as(entry.type), info, default
    )
    if entry.type is Workers:
        yield _parameter("scheduler", str, SCHEDULER)


def _parameters(options: Any, panel: str | None = None) -> Iterator[inspect.Parameter]:
    for entry in sorted(fields(options), key=lambda entry: bool(entry.kw_only)):
        if "group" in entry.metadata:
            yield from _parameters(entry.default_factory, entry.metadata["group"] or None)
        elif not entry.metadata["about"].python_only:
            yield from _offered(entry, entry.metadata["about"], panel)


def _made(printer: Callable[..., None], panel: str, options: str, example: str) -> Any:
    _, *own = inspect.signature(printer).parameters.values()
    own = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own]

    def run(context: typer.Context, **values: Any) -> None:
        printing = {parameter.name: values.pop(parameter.name) for parameter in own}
        if "workers" in values:
            values["workers"] = Workers(values["workers"], values.pop("scheduler"))
        given = {name: value for name, value in values.items() if value is not None}
        printer(Call(printer.__name__, context.obj, given), **printing)

    (context, _) = inspect.signature(run).parameters.values()
    module, _, name = f"ppidb.{options}".rpartition(".")
    parameters = [context, *_parameters(resolve_name(f"{module}.options:{name}")), *own]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    alone = typer.Typer(add_completion=False)
    alone.command(
        example.split()[0],
        cls=_Command,
        help=printer.__doc__,
        rich_help_panel=panel,
        epilog=f"Example: ppidb {example}",
    )(run)
    return typer.main.get_command(alone)


def command(
    panel: str, options: str, example: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Offer the public function of a printer's name. The example starts with the command's name.

    `options` is a folder and a class in its options.py, such as "features.lists.Hits". The printer
    takes a `Call`, and then any options of its own.
    """

    def decorate(printer: Callable[..., None]) -> Callable[..., None]:
        COMMANDS.makers[example.split()[0]] = partial(_made, printer, panel, options, example)
        return printer

    return decorate
