"""The one-screen summary of `analyze`."""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ppidb.frontends.cli.app import DEFAULT_DATABASE
from ppidb.frontends.cli.printing import brief, draw, first_few, for_shell, say
from ppidb.frontends.cli.rates import rate_in_words
from ppidb.frontends.cli.screens import print_findings
from ppidb.frontends.cli.tree import print_regions

if TYPE_CHECKING:
    from ppidb.features.analysis.job import Analysis

SHOWN_BAITS = SHOWN_REGIONS = 12


def rows_loaded(row: Mapping[Any, Any]) -> str:
    unit = "terms" if row["kind"] == "ontology" else "rows"
    return f"{row['n_loaded']:,} {unit} loaded, {row['n_rejected']:,} rejected"


def cluster_rule(fdr: float | None) -> str:
    if fdr is None:
        return "of two or more"
    return f"at an FDR of {fdr:g}" if fdr < 1 else "at any FDR"


def coverage(run: Mapping[Any, Any]) -> str:
    return f"they cover {run['n_covered']:,} of {run['n_proteins']:,} proteins"


def _heading(title: str, text: str) -> None:
    say()
    say(f"{title}: {text}", "bold")


def _dataset(found: "Analysis") -> None:
    data = found.dataset
    size = f"{data['n_proteins']:,} proteins, {data['n_interactions']:,} interactions"
    say(f"Run {found.run['run']}: {size}", "bold")
    if data["transferred"]:
        say(f"  {data['transferred']}")
    for row in found.inputs:
        say(f"  {row['kind']:<12}{row['input']}: {rows_loaded(row)}")
    if len(found.merging):
        weights = (f"{row['network']} {row['weight']:.2f}" for row in found.merging)
        say(f"  {'weights':<12}{', '.join(weights)}")
    if data["annotations"]:
        matched = f"{data['n_matched']:,} proteins ({data['n_matched'] / data['n_proteins']:.1%})"
        terms = f"{data['n_informative']:,} informative terms"
        say(f"  {'matched':<12}{matched}; {data['n_annotated']:,} annotated; {terms}")
    for subject, reasons in found.left_out.groups("subject").items():
        listed = ", ".join(
            f"{row['n']:,} {row['reason']}" + (f" ({row['meaning']})" if row["meaning"] else "")
            for row in reasons
        )
        say(f"  {'unannotated' if subject == 'names' else 'left out':<12}{subject}: {listed}")


def _baits(found: "Analysis") -> None:
    if len(found.baits):
        n_baits, n_rows = len(set(found.baits["bait"])), len(found.baits)
        by_condition = f", or {n_rows:,} by condition" if n_rows > n_baits else ""
        _heading("Baits", f"{n_baits:,}{by_condition}, the clearest first")
        print_findings(found.baits, SHOWN_BAITS)
        for caveat in found.bait_caveats:
            say(f"  {caveat}", "dim")


def print_run(found: "Analysis") -> None:
    run = found.run
    if len(found.regions):
        say()
        print_regions(found.regions, SHOWN_REGIONS)
    how = f"by {run['algorithm']} on the {run['graph']} graph"
    _heading("Clusters", f"{run['n_clusters']:,} {cluster_rule(run['cluster_fdr'])}, {how}")
    if found.why_few:
        say(f"  {found.why_few}")
    if not run["n_clusters"]:
        return
    say(f"  {coverage(run)}; mean size {run['mean_size']:.1f}, largest {run['largest']:,}")
    if run["n_significant"] is not None:
        n_enriched = run["n_clusters"] - run["clusters_without_terms"]
        n_labelled = len(found.clusters)
        say(f"  {n_enriched:,} have a significant term ({found.rule}), {n_labelled:,} a label")
    elif run["uses_annotations"]:
        say(f"  no term is called significant: {run['why_circular']}, so a test would be circular")
    if run["largest_share"] > 0.2 and run["largest"] > 200 and not run["nested"]:
        say("  one cluster holds much of the network: try the default algorithm")
    if (known := found.complexes) and known["n_complexes"]:
        say(
            f"  {known['recall']:.0%} of {known['n_complexes']:,} known complexes are recovered "
            f"(MMR {known['mmr']:.2f}, F {known['f']:.2f})"
        )
    if len(best := found.clusters.head(6)):
        best = best.assign(members=map(first_few, best["leaders"]))
        draw(best.select("cluster", "name", "size", "fdr", "hits", "q", "members"))


def _predictions(found: "Analysis") -> None:
    from ppidb.algorithms.prediction.registry import PREDICTORS
    from ppidb.features.prediction.options import DEFAULT_METHOD, SHOWN_PREDICTIONS

    if len(found.accuracy):
        how = f"{found.folds} folds" if found.folds else "one at a time"
        if found.folds_used:
            how = f"{found.folds_used} of {how}; ± is the standard error"
        _heading("Accuracy", f"on proteins with their annotations hidden ({how})")
        roles = {name: predictor.role for name, predictor in PREDICTORS.items()}
        roles[DEFAULT_METHOD] = "the default predictor"
        draw(found.accuracy.assign(**{" ": map(roles.get, found.accuracy["method"])}))
        if len(found.accuracy) <= 2:
            say("  `ppidb evaluate` measures the other methods too.", "dim")
    if len(sources := found.sources):
        alone, together = (brief(sources[name][0]) for name in ("network_aupr", "aupr"))
        _heading(
            "Sources", f"AUPR {alone} with the network alone and {together} with all, in a trial"
        )
        draw(sources.select("source", "read_as", "n_proteins", "used", "gain"))
    if len(found.predictions) or found.caveats:
        _heading("Predictions", "the best for proteins with no known function")
    for row in found.predictions.head(SHOWN_PREDICTIONS):
        say(f"  {row['symbol']}: {row['term_name']} ({row['term']}), {_score_and_rate(row)}")
    for caveat in found.caveats:
        say(f"  {caveat}", "dim")


def _score_and_rate(row: Mapping[Any, Any]) -> str:
    if not isinstance(row["period"], str):
        return f"score {brief(row['score'])}"
    return f"score {row['score']:.2f}; rate {rate_in_words(row)}"


def print_clusters(found: "Analysis") -> None:
    _dataset(found)
    _baits(found)
    print_run(found)
    sys.stdout.flush()


def program(db: Path) -> str:
    return "ppidb" if db == DEFAULT_DATABASE else f"ppidb --db {for_shell(str(db))}"


def print_predictions(found: "Analysis", db: Path, report: str | None) -> None:
    _predictions(found)
    start = program(db)
    own = f"--run {for_shell(found.run['run'])}"
    _heading("Next", f"open {report}, or try" if report else "try")
    if not report:
        say(f"  {start} report {own} -o report.html")
    say(f"  {start} clusters {own}")
    if len(found.baits):
        say(f"  {start} baits {own}")
    conditions = [name for name, _ in Counter(filter(None, found.baits["condition"])).most_common()]
    if len(conditions) > 1:
        say(f"  {start} diff {for_shell(*conditions[:2])} {own}")
    if found.dataset["n_informative"] and not found.dataset["transferred"]:
        say(f"  {start} predict {own} --unknown")
        say(f"  {start} evaluate {own}")
    say(f"  {start} show {for_shell(found.dataset['dataset'])}")
    for leaders in found.clusters.head(1)["leaders"]:
        say(f"  {start} show {for_shell(leaders[0])}")
