"""The main job, and its one-screen summary."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

import ppidb
from ppidb.frontends.cli import app as shared
from ppidb.frontends.cli.app import command, with_filters, with_parameters
from ppidb.frontends.cli.printing import as_table, brief, draw, say

if TYPE_CHECKING:
    from ppidb.api.analysis import Analysis

PANEL = "Start here"


@command(PANEL, "analyze screen.tsv --ontology go-basic.obo --annotations sgd.gaf.gz --run screen")
@with_filters
@with_parameters
def analyze(
    context: Context,
    networks: Annotated[
        list[str], Argument(help="Network files or loaded networks; several are merged.")
    ],
    ontology: shared.Ontology = None,
    annotations: shared.Annotations = None,
    aliases: shared.Aliases = None,
    evidence_networks: shared.EvidenceNetworks = None,
    complexes: shared.Complexes = None,
    algorithm: shared.Algorithm = None,
    graph: shared.Graph = None,
    run: Annotated[str | None, Option(help="A name for the run.")] = None,
    seed: shared.Seed = 1,
    report: shared.Report = None,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    replace: Annotated[
        bool,
        Option(
            "--replace",
            help=(
                "Drop an input or run whose name is needed for other content, and whatever was "
                "made from it."
            ),
        ),
    ] = False,
    *,
    filters: ppidb.Filters,
    parameters: dict[str, Any],
) -> None:
    """Load, cluster, enrich, predict, evaluate and summarise."""
    found = ppidb.analyze(
        context.obj,
        networks,
        ontology=ontology,
        annotations=annotations,
        aliases=aliases or (),
        evidence_networks=evidence_networks or (),
        complexes=complexes,
        filters=filters,
        algorithm=algorithm,
        graph=graph,
        run=run,
        seed=seed,
        report=report,
        workers=ppidb.Workers(workers, scheduler),
        replace=replace,
        **parameters,
    )
    print_analysis(found, context.obj, report)


@command(PANEL, "demo --report demo.html")
def demo(
    context: Context,
    report: shared.Report = None,
    folder: Annotated[Path | None, Option(help="Keep the simulated files in this folder.")] = None,
) -> None:
    """Analyse a simulated network. Needs no download."""
    found = ppidb.demo(context.obj, folder=folder, report=report)
    say("SIMULATED DATA: the proteins, their modules and their terms are made up.", "bold magenta")
    print_analysis(found, context.obj, report)


def _heading(title: str, text: str) -> None:
    say()
    say(f"{title}: {text}", "bold")


def print_analysis(found: "Analysis", db: Path, report: Path | None) -> None:
    run, data = found.run, found.dataset
    say(
        f"Run {run['run']}: {data['n_proteins']:,} proteins, {data['n_interactions']:,} "
        "interactions",
        "bold",
    )
    for row in found.inputs.to_dict("records"):
        unit = "terms" if row["kind"] == "ontology" else "rows"
        say(
            f"  {row['kind']:<12}{row['input']}: {row['n_loaded']:,} {unit} loaded, "
            f"{row['n_rejected']:,} rejected"
        )
    if data["annotations"]:
        say(
            f"  {'matched':<12}{data['n_matched']:,} proteins "
            f"({data['n_matched'] / data['n_proteins']:.1%}); "
            f"{data['n_annotated']:,} annotated; {data['n_informative']:,} informative terms"
        )
    for subject, reasons in found.left_out.groupby("subject", sort=False):
        listed = ", ".join(
            f"{n:,} {reason}" for n, reason in zip(reasons["n"], reasons["reason"], strict=True)
        )
        say(f"  {'unannotated' if subject == 'names' else 'left out':<12}{subject}: {listed}")

    _heading(
        "Clusters",
        f"{run['n_clusters']:,} of two or more, by {run['algorithm']} on the {run['graph']} graph",
    )
    say(
        f"  mean size {run['mean_size'] or 0:.1f}, largest {run['largest']:,}, "
        f"{run['singletons']:,} proteins alone"
    )
    if run["n_significant"] is not None:
        say(
            f"  {run['n_clusters'] - run['clusters_without_terms']:,} have a significant "
            f"term ({found.rule})"
        )
    elif run["uses_annotations"]:
        say(
            "  no term is called significant: the graph was built from annotations, so a "
            "test would be circular"
        )
    if run["largest_share"] > 0.2 and run["largest"] > 200:
        say("  one cluster holds much of the network: try --algorithm leiden, or stricter filters")
    if found.complexes and found.complexes["n_complexes"]:
        known = found.complexes
        say(
            f"  {known['recall']:.0%} of {known['n_complexes']:,} known complexes are "
            f"recovered (MMR {known['mmr']:.2f}, F {known['f']:.2f})"
        )
    if len(found.clusters):
        best = found.clusters.head(6)
        best = best.assign(
            hits=[f"{h}/{s}" for h, s in zip(best["hits"], best["size"], strict=True)],
            members=[", ".join(m[:3]) + " …" * (len(m) > 3) for m in best["members"]],
        )
        draw(as_table(best[["cluster", "label", "hits", "q", "members"]]))

    if len(found.accuracy):
        how = f"{found.folds} folds" if found.folds else "one at a time"
        _heading("Accuracy", f"on proteins with their annotations hidden ({how})")
        roles = {
            "calibrated": "the default predictor",
            "frequency": "vote of the cluster",
            "neighbours": "baseline: vote of the partners",
            "prior": "baseline: no network",
        }
        draw(as_table(found.accuracy.assign(**{" ": found.accuracy["method"].map(roles)})))
    if len(found.predictions):
        _heading("Predictions", "the best for proteins with no known function")
        for row in found.predictions.head(3).to_dict("records"):
            say(
                f"  {row['symbol']}: {row['term_name']} ({row['term']}), probability "
                f"{brief(row['score'])}"
            )

    start = "ppidb" if db == Path("ppidb.duckdb") else f"ppidb --db {shlex.quote(str(db))}"
    own = f"--run {shlex.quote(run['run'])}"
    _heading("Next", f"open {report}, or try" if report else "try")
    if not report:
        say(f"  {start} report {own} -o report.html")
    say(f"  {start} {'enrich' if data['annotations'] else 'clusters'} {own}")
    if len(found.accuracy):
        say(f"  {start} predict {own} --unknown")
    say(f"  {start} show {shlex.quote(data['dataset'])}")
