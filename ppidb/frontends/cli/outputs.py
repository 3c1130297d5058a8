"""Commands that write files."""

from typing import Annotated

from typer import Context, Option

import ppidb
from ppidb.frontends.cli import app as shared
from ppidb.frontends.cli.app import command
from ppidb.frontends.cli.printing import say

PANEL = "Files to hand on"


@command(PANEL, "report --run screen -o screen.html --highlight baits.txt")
def report(
    context: Context,
    output: Annotated[str, Option("--output", "-o", help="The HTML file to write.")],
    runs: Annotated[
        list[str] | None,
        Option(
            "--run", help="The run; by default the latest. Repeat to overlay others in the plots."
        ),
    ] = None,
    highlight: Annotated[
        list[str] | None,
        Option(help="Proteins to mark: names joined by commas, a list file or a loaded list."),
    ] = None,
    color_by: Annotated[
        str | None,
        Option(metavar="TABLE.COLUMN", help="Colour proteins by a number in an omics table."),
    ] = None,
    complexes: shared.Complexes = None,
) -> None:
    """Write one HTML file that works offline."""
    path = ppidb.report(
        context.obj,
        output,
        runs or (),
        highlight=highlight or (),
        color_by=color_by,
        complexes=complexes,
    )
    say(f"Wrote {path}")


@command(PANEL, "export --run screen -o results.xlsx")
def export(
    context: Context,
    output: Annotated[
        str, Option("--output", "-o", help="The file to write, or a folder/ for all the tables.")
    ],
    run: shared.Run = None,
    format: Annotated[
        str | None,
        Option(
            help=(
                "xlsx, tsv, csv, parquet, gmt, graphml, cx2, duckdb or methods. By default the "
                "output's suffix."
            )
        ),
    ] = None,
    table: Annotated[
        str | None,
        Option(
            help=(
                "members (the default for one table), clusters, enrichment, predictions, "
                "accuracy, complexes, unmatched, or any view with a run or dataset column."
            )
        ),
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Allow the output to overwrite a DuckDB file or an input.")
    ] = False,
) -> None:
    """Write a workbook, tables, gene sets, a Cytoscape network or a copy of the database."""
    path = ppidb.export(context.obj, output, run, format=format, table=table, replace=replace)
    say(f"Wrote {path}")
