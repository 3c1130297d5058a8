"""Commands that compare runs and methods."""

from typing import Annotated, Any

from typer import Argument, Context, Option

import ppidb
from ppidb.frontends.cli import app as shared
from ppidb.frontends.cli.app import command, with_parameters
from ppidb.frontends.cli.printing import print_frame, print_tables

PANEL = "Comparisons"
Algorithms = Annotated[
    list[str] | None,
    Option(
        "--algorithms",
        "--algorithm",
        help="By default fastgreedy, louvain, timebgll, edgecluster and infomap.",
    ),
]
Sweep = Annotated[str | None, Option(help="Try several values of a parameter, such as time=1,2,5.")]


@command(PANEL, "compare --run screen --complexes CYC2008_complex.tab")
def compare(
    context: Context,
    named: Annotated[
        list[str] | None, Argument(metavar="[RUN]...", help="Runs, as with --run.")
    ] = None,
    runs: shared.Runs = None,
    complexes: shared.Complexes = None,
    cuts: Annotated[
        list[str] | None,
        Option(
            help="Compare these cuts of a Girvan–Newman run, as N or P%. Each is kept as a run."
        ),
    ] = None,
    complex: Annotated[
        list[str] | None, Option(help="Only complexes with this in their name; may be repeated.")
    ] = None,
    term: Annotated[str | None, Option(help="Add Dunn's table for this term.")] = None,
    subset: Annotated[
        str | None, Option(help="With --term, also count the members of this complex.")
    ] = None,
    format: shared.Format = "table",
    limit: shared.Limit = None,
    only: shared.Only = None,
) -> None:
    """Compare runs with each other, or with known complexes."""
    tables = ppidb.compare(
        context.obj,
        (named or []) + (runs or []),
        complexes=complexes,
        cuts=cuts or (),
        complex=complex or (),
        term=term,
        subset=subset,
    )
    print_tables(tables, format, 15 if limit is None and format == "table" else limit, only)


@command(PANEL, "perturb --run gn --replicates 100")
def perturb(
    context: Context,
    run: shared.Run = None,
    prey: Annotated[
        str | None, Option(help="A protein list to flag, instead of counting baits.")
    ] = None,
    max_baits: Annotated[int, Option(help="Flag prey caught by more baits than this.")] = 3,
    edges: Annotated[
        str | None,
        Option(
            help="Random edges to change, as N or P%. By default as many as the flagged prey have."
        ),
    ] = None,
    replicates: Annotated[int, Option(help="Replicates of each random condition.")] = 100,
    seed_only: Annotated[
        bool, Option("--seed-only", help="Leave the network alone, and vary the algorithm's seed.")
    ] = False,
    seed: shared.Seed = 1,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    format: shared.Format = "table",
    limit: shared.Limit = None,
    only: shared.Only = None,
) -> None:
    """Test how clusters hold when the network or the seed changes."""
    tables = ppidb.perturb(
        context.obj,
        run,
        prey=prey,
        max_baits=max_baits,
        edges=edges,
        replicates=replicates,
        seed_only=seed_only,
        seed=seed,
        workers=ppidb.Workers(workers, scheduler),
    )
    print_tables(
        tables,
        format,
        limit,
        only,
        [name for name in tables if name not in ("flagged", "stability")],
    )


@command(PANEL, "grid --graphs simple,hybrid --algorithms timebgll --sweep time=1,2,5")
@with_parameters
def grid(
    context: Context,
    graphs: Annotated[
        list[str] | None,
        Option(
            "--graphs",
            "--graph",
            help="By default simple, content, structure, hybrid, protein-term and ffc.",
        ),
    ] = None,
    algorithms: Algorithms = None,
    dataset: shared.Dataset = None,
    networks: shared.Networks = None,
    method: Annotated[str, Option(help="frequency, hypergeometric or chi-square.")] = "frequency",
    folds: Annotated[str, Option(help="A number, or loo for leave-one-out.")] = "10",
    sweep: Sweep = None,
    seed: shared.Seed = 1,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    format: shared.Format = "table",
    only: shared.Only = None,
    *,
    parameters: dict[str, Any],
) -> None:
    """Evaluate every graph with every algorithm. Resumes if interrupted."""
    tables = ppidb.grid(
        context.obj,
        graphs=graphs or (),
        algorithms=algorithms or (),
        dataset=dataset,
        networks=networks or (),
        method=method,
        folds=folds,
        sweep=sweep,
        seed=seed,
        workers=ppidb.Workers(workers, scheduler),
        **parameters,
    )
    print_tables(tables, format, 0, only)


@command(PANEL, "planted --algorithms infomap,mcl --mixing 0.3")
@with_parameters
def planted(
    context: Context,
    algorithms: Algorithms = None,
    graph: Annotated[str, Option(help="simple or neighbourhood.")] = "simple",
    dataset: shared.Dataset = None,
    networks: shared.Networks = None,
    mixing: Annotated[float, Option(help="Share of edges between communities.")] = 0.2,
    min_size: Annotated[int, Option(help="Smallest community.")] = 10,
    max_size: Annotated[int, Option(help="Largest community.")] = 60,
    replicates: Annotated[int, Option(help="Graphs to generate.")] = 5,
    sweep: Sweep = None,
    seed: shared.Seed = 1,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    format: shared.Format = "table",
    *,
    parameters: dict[str, Any],
) -> None:
    """Score algorithms on LFR graphs shaped like your network."""
    scored = ppidb.planted(
        context.obj,
        algorithms=algorithms or (),
        graph=graph,
        dataset=dataset,
        networks=networks or (),
        mixing=mixing,
        min_size=min_size,
        max_size=max_size,
        replicates=replicates,
        sweep=sweep,
        seed=seed,
        workers=ppidb.Workers(workers, scheduler),
        **parameters,
    )
    print_frame(scored, format, 0)
