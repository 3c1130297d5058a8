"""Commands that look into the database, or take things out of it."""

import sys
from typing import Annotated

from typer import Argument, Context, Option

import ppidb
from ppidb.frontends.cli import app as shared
from ppidb.frontends.cli.app import command
from ppidb.frontends.cli.printing import print_frame, print_tables, say

PANEL = "The database"


@command(PANEL, "sql \"SELECT * FROM enrichment WHERE run = 'screen' AND q < 0.01\" --format tsv")
def sql(
    context: Context,
    query: Annotated[str, Argument(help="The query, or - to read it from standard input.")],
    write: Annotated[
        bool, Option("--write", help="Allow changes, such as tables in the schema omics.")
    ] = False,
    format: shared.Format = "table",
) -> None:
    """Run any query."""
    print_frame(
        ppidb.sql(context.obj, sys.stdin.read() if query == "-" else query, write=write),
        format,
        exact=True,
    )


@command(PANEL, "list --only runs", name="list")
def list_contents(
    context: Context, format: shared.Format = "table", only: shared.Only = None
) -> None:
    """List the inputs, datasets, runs and omics tables."""
    print_tables(ppidb.contents(context.obj), format, 0, only)


@command(PANEL, "show YAL001C")
def show(
    context: Context,
    name: Annotated[
        str | None, Argument(help="An input, dataset, run or protein; by default the latest run.")
    ] = None,
    kind: Annotated[
        str | None, Option(help="input, dataset, run or protein, where a name is several.")
    ] = None,
    format: shared.Format = "table",
    limit: shared.Limit = None,
    only: shared.Only = None,
) -> None:
    """Describe an input, dataset or run, or explain how a name matched."""
    print_tables(
        ppidb.show(context.obj, name, kind=kind),
        format,
        15 if limit is None and format == "table" else limit,
        only,
    )


@command(PANEL, "drop old-screen.tsv --cascade")
def drop(
    context: Context,
    name: Annotated[str, Argument(help="An input, dataset or run.")],
    kind: Annotated[
        str | None, Option(help="input, dataset or run, where a name is several.")
    ] = None,
    cascade: Annotated[
        bool, Option("--cascade", help="Also drop whatever was made from it.")
    ] = False,
) -> None:
    """Delete an input, dataset or run."""
    for dropped in ppidb.drop(context.obj, name, kind=kind, cascade=cascade):
        say(f"Dropped {' '.join(dropped)}")
