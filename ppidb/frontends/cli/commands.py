"""What each command prints. Its options are those of its feature."""

import sys
from collections import Counter
from typing import Annotated, Literal

from typer import Argument, Option

from ppidb.errors import PpidbError
from ppidb.frontends.cli import lists
from ppidb.frontends.cli.app import Call, app, command
from ppidb.frontends.cli.printing import SCREEN_ROWS, for_shell, print_rows, print_tables, say
from ppidb.frontends.cli.proteins import print_paths, print_protein
from ppidb.frontends.cli.rates import candidates_on_screen, predictions_on_screen
from ppidb.frontends.cli.screens import print_baits, print_diff
from ppidb.frontends.cli.summary import (
    cluster_rule,
    coverage,
    print_clusters,
    print_predictions,
    rows_loaded,
)
from ppidb.frontends.cli.tree import print_regions, print_tree
from ppidb.prose import counted

__all__ = ["app"]  # which has its commands once this module is imported

START, FUNCTIONS, DATA = "Start here", "Clusters and functions", "Data"
COMPARISONS, DATABASE, FILES = "Comparisons", "The database", "Files to hand on"
FEW_ROWS = 15  # of each table, where a command prints several long ones

Format = Annotated[
    Literal["table", "tsv", "csv", "json"], Option(help="How to print.", rich_help_panel="Output")
]
Limit = Annotated[
    int | None,
    Option(
        help=f"Most rows of each table; 0 for all. By default {SCREEN_ROWS} on screen, and all in "
        "other formats.",
        min=0,
        rich_help_panel="Output",
    ),
]
Only = Annotated[
    str | None, Option(help="Print just the table of this name.", rich_help_panel="Output")
]


def _few(limit: int | None, format: str) -> int | None:
    return FEW_ROWS if limit is None and format == "table" else limit


@command(
    START,
    "features.analysis.Analyze",
    "analyze screen.tsv --ontology go-basic.obo --annotations YEAST-mod.gaf.gz --run screen",
)
def analyze(call: Call) -> None:
    """Load, cluster, enrich, predict, evaluate and summarise."""
    print_predictions(call(when_clustered=print_clusters), call.db, call.given.get("report"))


@command(
    START,
    "features.lists.Hits",
    "hits up.txt down.txt --background measured.txt --annotations reactome.gmt",
)
def hits(call: Call, format: Format = "table", limit: Limit = None, only: Only = None) -> None:
    """Test gene lists for terms and, given a network, find their modules."""
    if format == "table" and only is None:
        from ppidb.features.lists.job import findings
        from ppidb.features.lists.options import Hits
        from ppidb.frontends.hits import tested_lists
        from ppidb.store.database import Store

        options = Hits.gather(**call.given)
        with Store(call.db) as db:
            tested = tested_lists(db, options)
            with db.reading() as con:
                tables = findings(con, tested)
        lists.print_hits(tables, tested, limit)
    else:
        print_tables(call(), format, limit, only)


@command(
    START,
    "features.transfers.Transfer",
    "transfer proteome.fasta --from yeast --from human --name fungus --report fungus.html",
)
def transfer(call: Call) -> None:
    """Annotate and cluster a new organism, by homology."""
    from ppidb.frontends.cli.transfers import print_transfer

    with call.opened() as (db, dataset):
        print_transfer(db, dataset, call.db, call.given.get("report"))


@command(START, "features.analysis.Demo", "demo --report demo.html")
def demo(call: Call) -> None:
    """Analyse a simulated network. Needs no download."""
    found = call()
    say("SIMULATED DATA: the proteins, their modules and their terms are made up.", "bold magenta")
    print_clusters(found)
    print_predictions(found, call.db, call.given.get("report"))


@command(DATA, "features.downloads.Fetch", "fetch yeast --source string")
def fetch(call: Call) -> None:
    """Download GO, annotations, sequences and interactions."""
    from ppidb.features.downloads.commands import fetch_files
    from ppidb.features.downloads.options import Fetch

    fetched = fetch_files(Fetch.gather(**call.given))
    print_rows(fetched.files.select("role", "path", "release", "n_loaded", "checksum"))
    say()
    say("Next:", "bold")
    say(for_shell(*fetched.command))


@command(
    DATA,
    "features.loading.Load",
    "load network screen.xlsx --columns Bait,Prey,Score --name screen",
)
def load(call: Call) -> None:
    """Load one file. Clusters become a run, and a table becomes omics.NAME."""
    with call.opened() as (db, name), db.reading() as con:
        (row,) = con.table("show_input", name)
    say(f"{row['input']} ({row['kind']}, read as {row['format']}): {rows_loaded(row)}")


@command(
    DATA,
    "features.datasets.Prepare",
    "prepare --network biogrid.tab3.txt --min-evidence 2 --exclude-evidence IEA --name strict",
)
def prepare(call: Call) -> None:
    """Build a dataset from chosen inputs and filters."""
    with call.opened() as (db, name), db.reading() as con:
        size = con.result(
            "SELECT * EXCLUDE (dataset) FROM dataset_summary WHERE dataset = $d", d=name
        )
        tables = {"network": size} | con.tables("show", "merging matching sources left_out", name)
    say(f"Dataset {name}", "bold")
    print_tables(tables, "table")


@command(
    FUNCTIONS,
    "features.clustering.Cluster",
    "cluster --algorithm girvan-newman --remove-edges 25% --run gn",
)
def cluster(call: Call) -> None:
    """Cluster a dataset, as a new run."""
    from ppidb.features.clustering.records import run_record

    with call.opened() as (db, run), db.reading() as con:
        (row,) = con.table("summary_sizes", run)
        rule = cluster_rule(run_record(con, run).cluster_fdr)
    sizes = f", the largest of {row['largest']:,}; {coverage(row)}" if row["n_clusters"] else ""
    say(f"Run {run}: {counted(row['n_clusters'], 'cluster')} {rule}{sizes}")


@command(FUNCTIONS, "features.enrichment.Clusters", "clusters --run screen --format tsv")
def clusters(call: Call, format: Format = "table", limit: Limit = None) -> None:
    """List each cluster with its label, terms and members; a hierarchy as a tree."""
    from ppidb.features.clustering.records import stored_run

    if format != "table":
        print_rows(call(), format, limit)
        return
    with call.opened() as (db, found), db.reading() as con:
        is_whole = not call.given.keys() & {"cluster", "region"} and any(found["region"])
        regions = is_whole and con.table("regions", stored_run(con, call.given.get("run")).run)
    if regions:
        print_regions(regions)
        say()
    if {*found["parent"], *found["fdr"]} - {None}:
        print_tree(found, limit)
    else:
        central = map(_central_first, found["leaders"], found["members"])
        hidden = ["terms", "name", "level", "label_from", "leaders"]
        print_rows(found.assign(members=central), format, limit, off_screen=hidden)


def _central_first(leaders: list[str], members: list[str]) -> list[str]:
    return [*leaders, *(Counter(members) - Counter(leaders)).elements()]


@command(FUNCTIONS, "features.clustering.SomeRuns", "summary --run gn400 --run gn800")
def summary(call: Call, format: Format = "table", only: Only = None) -> None:
    """Set runs' cluster sizes and significant terms side by side."""
    print_tables(call(), format, 0, only)


@command(FUNCTIONS, "features.cuts.Cuts", "cuts --run gn --at 10%,20%,30%")
def cuts(call: Call, format: Format = "table") -> None:
    """Show the criteria for choosing a Girvan–Newman cut."""
    print_rows(call(), format, 0)


@command(
    FUNCTIONS,
    "features.enrichment.Enrich",
    "enrich --run screen --background annotated --permutations 1000",
)
def enrich(call: Call, format: Format = "table", limit: Limit = None) -> None:
    """Print enriched terms. Settings that you give stay with the run."""
    print_rows(
        call(), format, limit, off_screen=["aspect", "background_size", "q_cluster", "source"]
    )


@command(FUNCTIONS, "features.prediction.Predict", "predict --run screen --unknown --aspect P")
def predict(call: Call, format: Format = "table", limit: Limit = None) -> None:
    """Print each protein's most specific new terms, or with --partners missing interactions."""
    found = call()
    if format == "table":
        on_screen = candidates_on_screen if call.given.get("partners") else predictions_on_screen
        found = on_screen(found)
    print_rows(found, format, limit, as_rows="rank" in found)


@command(FUNCTIONS, "features.evaluation.Evaluate", "evaluate --run screen --folds 5 --only degree")
def evaluate(call: Call, format: Format = "table", only: Only = None) -> None:
    """Measure accuracy on hidden proteins, or across time."""
    print_tables(call(), format, 0, only, ["overall", "sources"])


@command(
    FUNCTIONS, "features.scoring.Score", "score deseq2.csv stat --terms --annotations reactome.gmt"
)
def score(call: Call, format: Format = "table", limit: Limit = None) -> None:
    """Rank clusters, or with --terms every term, on columns of your own data."""
    if format != "table":
        print_rows(call(), format, limit)
    elif call.given.get("terms"):
        lists.print_term_scores(call(), limit)
    else:
        lists.print_cluster_scores(call(), limit)


@command(FUNCTIONS, "features.modules.Active", "active expression stat --run responding")
def active(call: Call, format: Format = "table", limit: Limit = None) -> None:
    """Find the connected parts of the network that respond, as a new run."""
    from ppidb.features.modules.outputs import MODULES

    with call.opened() as (db, run), db.reading() as con:
        modules = con.result(MODULES.query, run=run)
    if format == "table":
        lists.print_active(run, modules, limit)
    else:
        print_rows(modules, format, limit)


@command(
    FUNCTIONS, "features.screens.Baits", "baits --complexes corum.txt --known biogrid.tab3.txt"
)
def baits(call: Call, format: Format = "table", limit: Limit = None, only: Only = None) -> None:
    """Show what each bait of a screen pulled down."""
    if format == "table" and only is None:
        print_baits(call(), SCREEN_ROWS if limit is None else limit)
    else:
        print_tables(call(), format, limit, only)


@command(COMPARISONS, "features.diffs.Diff", "diff untreated treated")
def diff(call: Call, format: Format = "table", limit: Limit = None, only: Only = None) -> None:
    """Show what changed between two datasets, or two conditions of a screen."""
    if format == "table" and only is None:
        print_diff(call(), limit)
    else:
        print_tables(call(), format, limit, only)


@command(
    COMPARISONS,
    "features.comparison.Compare",
    "compare --run screen --complexes CYC2008_complex.tab",
)
def compare(
    call: Call,
    named: Annotated[
        list[str] | None, Argument(metavar="[RUN]...", help="Runs, as with --run.")
    ] = None,
    format: Format = "table",
    limit: Limit = None,
    only: Only = None,
) -> None:
    """Compare runs with each other, or with known complexes."""
    tables = call(runs=[*(named or ()), *call.given.get("runs", ())])
    print_tables(tables, format, _few(limit, format), only)


@command(COMPARISONS, "features.robustness.Perturb", "perturb --run gn --replicates 100")
def perturb(call: Call, format: Format = "table", limit: Limit = None, only: Only = None) -> None:
    """Test how clusters hold when the network or the seed changes."""
    tables = call()
    print_tables(
        tables, format, limit, only, [n for n in tables if n not in ("flagged", "stability")]
    )


@command(
    COMPARISONS,
    "features.grid.Grid",
    "grid --graphs simple,hybrid --algorithms timebgll --sweep time=1,2,5",
)
def grid(call: Call, format: Format = "table", only: Only = None) -> None:
    """Evaluate every graph with every algorithm. Resumes if interrupted."""
    print_tables(call(), format, 0, only)


@command(COMPARISONS, "features.grid.Planted", "planted --algorithms infomap,mcl --mixing 0.3")
def planted(call: Call, format: Format = "table") -> None:
    """Score algorithms on LFR graphs shaped like your network."""
    print_rows(call(), format, 0)


@command(
    DATABASE,
    "features.contents.Sql",
    "sql \"SELECT * FROM enrichment WHERE run = 'screen' AND q < 0.01\" --format tsv",
)
def sql(call: Call, format: Format = "table") -> None:
    """Run any query."""
    query = call.given["query"]
    if query == "-":  # a file or pipe is in UTF-8, whatever Windows' code page
        query = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    print_rows(call(query=query, as_printed=True), format, exact=True)


@command(DATABASE, "features.contents.Contents", "list --only runs")
def contents(call: Call, format: Format = "table", only: Only = None) -> None:
    """List the inputs, datasets, runs, diffs, gene lists and omics tables."""
    print_tables(call(), format, 0, only)


@command(DATABASE, "features.contents.Show", "show YAL001C")
def show(call: Call, format: Format = "table", limit: Limit = None, only: Only = None) -> None:
    """Say what is known of a protein, or how two connect; or describe an input, dataset or run."""
    tables = call()
    if format == "table" and only is None and tables.keys() & {"protein", "paths"}:
        (print_paths if "paths" in tables else print_protein)(tables, limit)
    else:
        print_tables(tables, format, _few(limit, format), only)


@command(DATABASE, "features.contents.Drop", "drop old-screen.tsv --cascade")
def drop(call: Call) -> None:
    """Delete an input, dataset, run, diff or list."""
    for dropped in call():
        say(f"Dropped {dropped}")


@command(
    FILES, "frontends.report.Report", "report --run screen -o screen.html --highlight baits.txt"
)
def report(call: Call) -> None:
    """Write one HTML file that works offline."""
    say(f"Wrote {call()}")


@command(
    FILES,
    "frontends.figures.Figure",
    "figure cluster --cluster 10 --color-by expression.log2FoldChange -o cluster.svg",
)
def figure(call: Call) -> None:
    """Draw one picture, as SVG, PDF or PNG."""
    if "output" not in call.given:
        raise PpidbError("Name the file to write, as in -o figure.svg.")
    say(f"Wrote {call()}")


@command(FILES, "frontends.export.Export", "export --run screen -o results.xlsx")
def export(call: Call) -> None:
    """Write a workbook, tables, gene sets, a Cytoscape network or a copy of the database."""
    say(f"Wrote {call()}")
