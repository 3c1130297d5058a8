"""Commands that bring data in."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import ppidb
from ppidb.frontends.cli import app as shared
from ppidb.frontends.cli.app import command, with_filters
from ppidb.frontends.cli.printing import print_frame, print_tables, say
from ppidb.options import KINDS
from ppidb.organisms import ORGANISMS

PANEL = "Data"
Url = Annotated[str | None, Option(help="Download from this address instead.")]


@command(PANEL, "fetch yeast --source string")
def fetch(
    organism: Annotated[str, Argument(help=", ".join(ORGANISMS))],
    source: Annotated[str, Option(help="Whose interactions: biogrid or string.")] = "biogrid",
    folder: Annotated[Path, Option(envvar="PPIDB_CACHE", help="Where to keep the files.")] = Path(
        "ppidb-data"
    ),
    ontology_url: Url = None,
    annotations_url: Url = None,
    network_url: Url = None,
    aliases_url: Url = None,
    refresh: Annotated[
        bool, Option("--refresh", help="Download even what the folder has.")
    ] = False,
    timeout: Annotated[float, Option(help="Seconds to wait for a silent server.")] = 60,
    retries: Annotated[int, Option(help="Further tries after a failure.")] = 3,
) -> None:
    """Download GO, annotations and interactions."""
    fetched = ppidb.fetch(
        organism,
        source=source,
        folder=folder,
        ontology_url=ontology_url,
        annotations_url=annotations_url,
        network_url=network_url,
        aliases_url=aliases_url,
        refresh=refresh,
        timeout=timeout,
        retries=retries,
    )
    print_frame(fetched.files[["role", "path", "release", "n_loaded", "checksum"]])
    say()
    say("Next:", "bold")
    say(shlex.join(fetched.command))


@command(PANEL, "load network screen.xlsx --columns Bait,Prey,Score --name screen")
def load(
    context: Context,
    kind: Annotated[str, Argument(help=", ".join(KINDS))],
    file: Annotated[str, Argument(help="The file: plain, gzipped, zipped or a workbook.")],
    name: Annotated[
        str | None, Option("--name", "--run", help="A name for the input; by default the file's.")
    ] = None,
    format: Annotated[
        str | None, Option(help="The format, where the content does not tell it.")
    ] = None,
    columns: Annotated[
        str | None,
        Option(
            help=(
                "Columns of a plain table, by name or number: A,B[,SCORE] or bait=1,prey=2 for a "
                "network; PROTEIN,GROUP for groups; the genes' column otherwise."
            )
        ),
    ] = None,
    sheet: Annotated[
        str | None, Option(help="A workbook's sheet, or a file within a zip archive.")
    ] = None,
    header: Annotated[
        bool | None, Option(help="Whether a plain table's first row names its columns.")
    ] = None,
    dataset: Annotated[
        str | None, Option(help="For clusters and tables: the dataset to match names to.")
    ] = None,
    replace: shared.Replace = False,
) -> None:
    """Load one file. Clusters become a run, and a table becomes omics.NAME."""
    name = ppidb.load(
        context.obj,
        kind,
        file,
        name=name,
        format=format,
        columns=columns or (),
        sheet=sheet,
        header=header,
        dataset=dataset,
        replace=replace,
    )
    row = ppidb.show(context.obj, name, kind="input")["input"].to_dict("records")[0]
    unit = "terms" if row["kind"] == "ontology" else "rows"
    say(
        f"{name} ({row['kind']}, read as {row['format']}): {row['n_loaded']:,} {unit} "
        f"loaded, {row['n_rejected']:,} rejected"
    )


@command(
    PANEL,
    "prepare --network biogrid.tab3.txt --min-evidence 2 --exclude-evidence IEA --name strict",
)
@with_filters
def prepare(
    context: Context,
    networks: shared.Networks = None,
    ontology: shared.Ontology = None,
    annotations: shared.Annotations = None,
    aliases: shared.Aliases = None,
    evidence_networks: shared.EvidenceNetworks = None,
    name: Annotated[
        str | None, Option("--name", "--dataset", help="A name for the dataset.")
    ] = None,
    replace: shared.Replace = False,
    *,
    filters: ppidb.Filters,
) -> None:
    """Build a dataset from chosen inputs and filters."""
    name = ppidb.prepare(
        context.obj,
        networks or (),
        ontology=ontology,
        annotations=annotations,
        aliases=aliases or (),
        evidence_networks=evidence_networks or (),
        filters=filters,
        name=name,
        replace=replace,
    )
    say(f"Dataset {name}", "bold")
    tables = ppidb.show(context.obj, name, kind="dataset")
    print_tables(
        {key: tables[key] for key in ("network", "matching", "left_out")}, "table", None, None
    )
