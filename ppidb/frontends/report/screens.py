"""The report's sections on a screen's baits and on diffs."""

from functools import partial
from typing import Any

from ppidb.features.diffs import methods as diffs
from ppidb.features.screens import methods as screens
from ppidb.features.screens.options import NOVELTIES
from ppidb.frontends.report.pictures import picture
from ppidb.frontends.results import Results

MOST_NETWORKS = 12  # baits that are drawn with their prey
MOST_DRAWN = 3  # clusters of each diff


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
    from ppidb.frontends.figures.dots import MOST_COLUMNS, dot_plot
    from ppidb.frontends.figures.networks import bait_network

    con, dataset = results.con, results.run.dataset
    conditions = {row["condition"] for row in rows}
    names = list(dict.fromkeys(row["bait"] for row in caught))
    drawn = names if len(rows) <= MOST_COLUMNS else names[: MOST_COLUMNS // len(conditions)]
    return {
        "rows": rows,
        "has_conditions": len(conditions) > 1,
        "novelties": [name for name in NOVELTIES if any(row[f"n_{name}"] for row in rows)],
        "caveats": list(screens.caveats(con, dataset)),
        "dots": drawn and picture(partial(dot_plot, con, dataset, drawn)),
        "networks": [
            (row, picture(partial(bait_network, con, dataset, row["bait"], row["condition"])))
            for row in caught[:MOST_NETWORKS]
        ],
    }


def changes(results: Results) -> list[dict[str, Any]]:
    """Each diff that tested the run's clusters."""
    return [_changes(results, found) for found in diffs.diffs_of(results.con, results.run.run)]


def _changes(results: Results, found: diffs.DiffRecord) -> dict[str, Any]:
    from ppidb.frontends.figures.networks import MOST_MEMBERS, changed_cluster

    query = "FROM diff_named_clusters($diff, $run) WHERE is_leading AND p IS NOT NULL"
    clusters = results.rows(query, diff=found.diff)
    drawn = [row for row in clusters if row["size"] <= MOST_MEMBERS][:MOST_DRAWN]
    return {
        "diff": found,
        "summary": results.rows("FROM diff_summary($diff)", diff=found.diff),
        "caveats": list(diffs.caveats(found)),
        "clusters": clusters,
        "n_changed": sum(row["q"] < 0.05 for row in clusters),
        "pictures": [
            (row, picture(partial(changed_cluster, results.con, found, row["cluster"])))
            for row in drawn
        ],
    }
