"""The Typer application, and the options that commands share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Option

from ppidb.algorithms.clustering.registry import ALGORITHMS, PARAMETERS
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.options import Filters
from ppidb.version import VERSION

Command = Callable[..., None]

app = typer.Typer(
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
    db: Annotated[Path, Option(envvar="PPIDB_DB", help="The database file.")] = Path(
        "ppidb.duckdb"
    ),
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    context.obj = db


def command(panel: str, example: str, name: str | None = None) -> Callable[[Command], Command]:
    return app.command(name, rich_help_panel=panel, epilog=f"Example: ppidb {example}")


OUTPUT = "Output"
Run = Annotated[str | None, Option(help="The run; by default the latest.")]
Runs = Annotated[
    list[str] | None, Option("--run", help="A run; repeat for more. By default the latest.")
]
Dataset = Annotated[str | None, Option(help="The dataset, when there is more than one.")]
Networks = Annotated[
    list[str] | None,
    Option("--network", help="A network, as a file or a loaded input; repeat to merge several."),
]
Ontology = Annotated[str | None, Option(help="The ontology, as a file or a loaded input.")]
Annotations = Annotated[str | None, Option(help="The annotations, as a file or a loaded input.")]
Aliases = Annotated[
    list[str] | None, Option(help="A table of other names for the proteins; may be repeated.")
]
EvidenceNetworks = Annotated[
    list[str] | None,
    Option(
        "--evidence-network",
        help="A network that adds evidence to the others' pairs, but no edges.",
    ),
]
Complexes = Annotated[str | None, Option(help="Known complexes, as a file or a loaded input.")]
Algorithm = Annotated[str | None, Option(help=f"{', '.join(ALGORITHMS)}. By default infomap.")]
Graph = Annotated[
    str | None,
    Option(
        help=f"{', '.join(GRAPHS)}. By default neighbourhood, or confidence for a named algorithm."
    ),
]
Seed = Annotated[int, Option(help="Seed of the random numbers.")]
Replace = Annotated[
    bool,
    Option("--replace", help="Drop what has this name already, and whatever was made from it."),
]
WorkerCount = Annotated[
    int | None, Option("--workers", help="Cores to use; by default all.", min=1)
]
Scheduler = Annotated[str | None, Option(help="Address of a Dask scheduler to work on instead.")]
Report = Annotated[Path | None, Option(help="Also write an HTML report to this file.")]
Format = Annotated[
    Literal["table", "tsv", "csv", "json"], Option(help="How to print.", rich_help_panel=OUTPUT)
]
Limit = Annotated[
    int | None,
    Option(
        help=(
            "Most rows of each table; 0 for all. By default 40 on screen, and all in other formats."
        ),
        min=0,
        rich_help_panel=OUTPUT,
    ),
]
Only = Annotated[
    str | None, Option(help="Print just the table of this name.", rich_help_panel=OUTPUT)
]


def _gathered(
    target: str, options: list[inspect.Parameter], gather: Callable[..., Any]
) -> Callable[[Command], Command]:
    """Offer `options` on the command line, gathered into the argument `target`."""

    def decorate(function: Command) -> Command:
        @wraps(function)
        def wrapper(**given: Any) -> None:
            values = {option.name: given.pop(option.name) for option in options}
            function(
                **given, **{target: gather(**{k: v for k, v in values.items() if v is not None})}
            )

        signature = inspect.signature(function)
        own = [parameter for parameter in signature.parameters.values() if parameter.name != target]
        wrapper.__signature__ = signature.replace(parameters=own + options)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {
            parameter.name: parameter.annotation for parameter in own + options
        }
        return wrapper

    return decorate


def _option(name: str, type: Any, help: str, panel: str, default: Any = None) -> inspect.Parameter:
    shown = ",".join(default) if isinstance(default, tuple) else str(default or "")
    option = Option(help=help, rich_help_panel=panel, show_default=shown or False)
    plain = list[str] if type == Sequence[str] else type
    annotation: Any = Annotated[plain | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


with_filters = _gathered(
    "filters",
    [_option(f.name, f.type, f.metadata["help"], "Filters", f.default) for f in fields(Filters)],
    Filters,
)
with_parameters = _gathered(
    "parameters",
    [_option(name, p.type, p.help, "Algorithms' parameters") for name, p in PARAMETERS.items()],
    dict,
)
