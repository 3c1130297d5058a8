"""The report's sections on a screen's baits and on diffs."""

from functools import partial
from typing import Any

from ppidb.features.diffs import methods as diffs
from ppidb.features.pulldowns import methods as scoring
from ppidb.features.screens import methods as screens
from ppidb.features.screens.options import NOVELTIES
from ppidb.frontends.report.pictures import picture
from ppidb.frontends.results import Results

MOST_NETWORKS = 12  # baits that are drawn with their prey
MOST_DRAWN = 3  # clusters of each diff
MOST_PANELS = 6  # of the dot plot, and of the volcano plots
VOLCANOES = 9  # in one of those
MOST_PAIRS = 5000  # that changed, of each diff


def baits(results: Results) -> dict[str, Any] | None:
    if not results.rows("SELECT 1 FROM bait WHERE dataset = $dataset LIMIT 1"):
        return None
    rows = results.rows(
        """FROM baits_summary($dataset, complexes_name := $complexes) LEFT JOIN (
               SELECT bait, condition, list(prey_symbol ORDER BY score DESC, prey_symbol) AS caught
               FROM bait_prey WHERE dataset = $dataset GROUP BY ALL
           ) USING (bait, condition)
           ORDER BY best_q, n_prey DESC, bait, condition"""
    )
    if not (caught := [row for row in rows if row["n_prey"]]):
        return None
    from ppidb.frontends.figures.baits import bait_network, screen_network
    from ppidb.frontends.figures.dots import dot_panels, dot_plot
    from ppidb.frontends.figures.upset import upset_plot

    con, dataset = results.con, results.run.dataset
    conditions = {row["condition"] for row in rows}
    is_shared = results.rows("SELECT 1 FROM baits_conditions($dataset) WHERE n_pairs > 0 LIMIT 1")
    return {
        "rows": rows,
        "has_conditions": len(conditions) > 1,
        "novelties": [name for name in NOVELTIES if any(row[f"n_{name}"] for row in rows)],
        "caveats": list(screens.caveats(con, dataset)),
        "screen": picture(partial(screen_network, con, dataset)),
        "upset": is_shared and picture(partial(upset_plot, con, dataset)),
        "dots": [
            picture(partial(dot_plot, [panel])) for panel in dot_panels(con, dataset)[:MOST_PANELS]
        ],
        "networks": [
            (row, picture(partial(bait_network, con, dataset, row["bait"], row["condition"])))
            for row in caught[:MOST_NETWORKS]
        ],
    }


def samples(results: Results) -> dict[str, Any] | None:
    """Of the screens that ppidb scored."""
    if not results.rows("FROM scorings($dataset)"):
        return None
    from ppidb.frontends.figures.samples import sample_plot
    from ppidb.frontends.figures.volcano import scored_baits, volcano_plots

    con, dataset = results.con, results.run.dataset
    every = scored_baits(con, dataset)
    parts = [every[i : i + VOLCANOES] for i in range(0, len(every), VOLCANOES)][:MOST_PANELS]
    return {
        "caveats": list(scoring.caveats(con, dataset)),
        "picture": picture(partial(sample_plot, con, dataset)),
        "volcanoes": [
            (own[0][0], own[-1][0], picture(partial(volcano_plots, con, dataset, own)))
            for own in parts
        ],
        "n_undrawn": len(every) - sum(map(len, parts)),
    }


def changes(results: Results) -> list[dict[str, Any]]:
    """Each diff that tested the run's clusters."""
    return [_changes(results, found) for found in diffs.diffs_of(results.con, results.run.run)]


def _changes(results: Results, found: diffs.DiffRecord) -> dict[str, Any]:
    from ppidb.frontends.figures.changes import changed_cluster, changed_clusters, changed_pairs

    query = "FROM diff_named_clusters($diff, $run) WHERE is_leading AND p IS NOT NULL"
    clusters = results.rows(query, diff=found.diff)
    changed = changed_clusters(results.con, found)[:MOST_DRAWN]
    drawn = [row for row in clusters if row["cluster"] in changed]
    pairs = results.rows("FROM diff_changed_pairs($diff)", diff=found.diff)
    return {
        "diff": found,
        "summary": results.rows("FROM diff_summary($diff)", diff=found.diff),
        "caveats": list(diffs.caveats(found)),
        "pairs": pairs[:MOST_PAIRS],
        "n_pairs": len(pairs),
        "has_counts": any(row["count_a"] or row["count_b"] for row in pairs),
        "picture": pairs and picture(partial(changed_pairs, results.con, found)),
        "clusters": clusters,
        "n_changed": sum(row["q"] < 0.05 for row in clusters),
        "pictures": [
            (row, picture(partial(changed_cluster, results.con, found, row["cluster"])))
            for row in drawn
        ],
    }
