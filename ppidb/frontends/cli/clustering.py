"""Commands that make a run and say what its clusters do."""

from typing import Annotated, Any

from typer import Argument, Context, Option

import ppidb
from ppidb.frontends.cli import app as shared
from ppidb.frontends.cli.app import command, with_parameters
from ppidb.frontends.cli.printing import print_frame, print_tables, say
from ppidb.options import METHODS

PANEL = "Clusters and functions"


@command(PANEL, "cluster --algorithm girvan-newman --remove-edges 25% --run gn")
@with_parameters
def cluster(
    context: Context,
    algorithm: shared.Algorithm = None,
    graph: shared.Graph = None,
    dataset: shared.Dataset = None,
    networks: shared.Networks = None,
    run: Annotated[str | None, Option(help="A name for the run.")] = None,
    seed: shared.Seed = 1,
    from_run: Annotated[
        str | None, Option(help="Carry this run's clusters to the dataset instead.")
    ] = None,
    workers: shared.WorkerCount = None,
    replace: shared.Replace = False,
    *,
    parameters: dict[str, Any],
) -> None:
    """Cluster a dataset, as a new run."""
    run = ppidb.cluster(
        context.obj,
        algorithm,
        graph=graph,
        dataset=dataset,
        networks=networks or (),
        run=run,
        seed=seed,
        from_run=from_run,
        workers=workers,
        replace=replace,
        **parameters,
    )
    sizes = ppidb.sql(context.obj, "FROM run_size WHERE run = $run", {"run": run}).to_dict(
        "records"
    )[0]
    say(
        f"Run {run}: {sizes['n_clusters']:,} clusters of two or more, the largest of "
        f"{sizes['largest']:,}; {sizes['singletons']:,} proteins alone"
    )


@command(PANEL, "clusters --run screen --format tsv")
def clusters(
    context: Context,
    run: shared.Run = None,
    format: shared.Format = "table",
    limit: shared.Limit = None,
) -> None:
    """List each cluster with its label, terms and members."""
    found = ppidb.clusters(context.obj, run)
    print_frame(found.drop(columns="terms") if format == "table" else found, format, limit)


@command(PANEL, "summary --run gn400 --run gn800")
def summary(
    context: Context,
    runs: shared.Runs = None,
    format: shared.Format = "table",
    only: shared.Only = None,
) -> None:
    """Set runs' cluster sizes and significant terms side by side."""
    print_tables(ppidb.summary(context.obj, runs or ()), format, 0, only)


@command(PANEL, "cuts --run gn --at 10%,20%,30%")
def cuts(
    context: Context,
    run: shared.Run = None,
    at: Annotated[
        list[str] | None,
        Option(help="Cuts to show, as N or P%. By default, steps through the stored order."),
    ] = None,
    workers: shared.WorkerCount = None,
    format: shared.Format = "table",
) -> None:
    """Show the criteria for choosing a Girvan–Newman cut."""
    print_frame(ppidb.cuts(context.obj, run, at=at or (), workers=workers), format, 0)


@command(PANEL, "enrich --run screen --background annotated --permutations 1000")
def enrich(
    context: Context,
    run: shared.Run = None,
    show: Annotated[
        str,
        Option(
            help=(
                "top: a few terms a cluster, not redundant. significant. all: every pair with a "
                "hit. proteins: those behind each term."
            )
        ),
    ] = "top",
    cluster: Annotated[int | None, Option(help="Only this cluster.")] = None,
    background: Annotated[
        str | None, Option(help="all (at first), annotated, or a protein list.")
    ] = None,
    min_term_size: Annotated[
        int | None, Option(help="Test no term on fewer background proteins.")
    ] = None,
    max_term_size: Annotated[
        int | None, Option(help="Test no term on more; 0 for no limit.")
    ] = None,
    significance: Annotated[
        str | None, Option(help="What decides: q (at first), q_cluster, p_fwer or p.")
    ] = None,
    alpha: Annotated[
        float | None, Option(help="A term is significant below this (at first 0.05).")
    ] = None,
    permutations: Annotated[
        int | None, Option(help="Reallocate annotations this many times, for p_fwer.")
    ] = None,
    seed: shared.Seed = 1,
    proteins: Annotated[
        str | None, Option(help="Test this protein list, as a run of one cluster.")
    ] = None,
    dataset: shared.Dataset = None,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    format: shared.Format = "table",
    limit: shared.Limit = None,
) -> None:
    """Print enriched terms. Settings that you give stay with the run."""
    found = ppidb.enrich(
        context.obj,
        run,
        show=show,
        cluster=cluster,
        background=background,
        min_term_size=min_term_size,
        max_term_size=max_term_size,
        significance=significance,
        alpha=alpha,
        permutations=permutations,
        seed=seed,
        proteins=proteins,
        dataset=dataset,
        workers=ppidb.Workers(workers, scheduler),
    )
    if format == "table":
        found = found.drop(columns=["aspect", "background_size", "q_cluster"], errors="ignore")
    print_frame(found, format, limit)


@command(PANEL, "predict --run screen --unknown --aspect P")
def predict(
    context: Context,
    run: shared.Run = None,
    method: Annotated[str, Option(help=", ".join(METHODS))] = "calibrated",
    proteins: Annotated[
        list[str] | None,
        Option("--protein", "--proteins", help="Only these: names, or a list file."),
    ] = None,
    aspect: Annotated[str | None, Option(help="Only this aspect: P, F or C.")] = None,
    unknown: Annotated[
        bool,
        Option("--unknown", help="Only proteins with no informative term (in --aspect, if given)."),
    ] = False,
    min_score: Annotated[
        float | None,
        Option(help="Lowest score. By default 0.3, or 0.1 with --protein or --unknown."),
    ] = None,
    per_protein: Annotated[int, Option(help="Most terms for one protein.")] = 5,
    format: shared.Format = "table",
    limit: shared.Limit = None,
) -> None:
    """Print each protein's most specific new terms, and the support for them."""
    found = ppidb.predict(
        context.obj,
        run,
        method=method,
        proteins=proteins or (),
        aspect=aspect,
        unknown=unknown,
        min_score=min_score,
        per_protein=per_protein,
    )
    if format == "table":
        found = found.drop(columns=["aspect", "degree", "cluster_carriers"])
    print_frame(found, format, limit)


@command(PANEL, "evaluate --run screen --folds 5 --only degree")
def evaluate(
    context: Context,
    run: shared.Run = None,
    folds: Annotated[
        str | None,
        Option(
            help="A number, or loo for leave-one-out. By default the run's earlier choice, else 10."
        ),
    ] = None,
    seed: Annotated[int | None, Option(help="Seed of the folds (at first 1).")] = None,
    methods: Annotated[
        list[str] | None, Option("--method", help=f"{', '.join(METHODS)}. By default all.")
    ] = None,
    against: Annotated[
        str | None, Option(help="Newer annotations: hide nothing, and test on what they add.")
    ] = None,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    format: shared.Format = "table",
    only: shared.Only = None,
) -> None:
    """Measure accuracy on hidden proteins, or across time."""
    tables = ppidb.evaluate(
        context.obj,
        run,
        folds=folds,
        seed=seed,
        methods=methods or (),
        against=against,
        workers=ppidb.Workers(workers, scheduler),
    )
    print_tables(tables, format, 0, only, ["overall"])


@command(PANEL, "score expression log2FoldChange --run screen")
def score(
    context: Context,
    table: Annotated[str, Argument(help="A table in the schema omics.")],
    column: Annotated[str, Argument(help="One of its numeric columns.")],
    run: shared.Run = None,
    format: shared.Format = "table",
    limit: shared.Limit = None,
) -> None:
    """Rank clusters on a column of your own data."""
    print_frame(ppidb.score(context.obj, table, column, run), format, limit)
