"""The report's sections on a screen's baits and on diffs."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

from ppidb.features.diffs import methods as diffs
from ppidb.features.screens import methods as screens
from ppidb.frontends.results import Results

MOST_BAITS, MOST_NETWORKS = 200, 12  # in the table; drawn with their prey
MOST_CHANGES, MOST_DRAWN = 15, 3  # clusters of each diff


def _picture(draw: Callable[[], Any]) -> str:
    """As an image, in which nothing can run."""
    from ppidb.frontends.figures.canvas import rendered

    return f"data:image/svg+xml;base64,{base64.b64encode(rendered(draw, 'svg')).decode()}"


def baits(results: Results) -> dict[str, Any] | None:
    rows = results.rows(
        """FROM baits_summary($dataset, complexes_name := $complexes)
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
        "rows": rows[:MOST_BAITS],
        "n_rows": len(rows),
        "has_conditions": len(conditions) > 1,
        "caveats": list(screens.caveats(con, dataset)),
        "dots": drawn and _picture(partial(dot_plot, con, dataset, drawn)),
        "networks": [
            (row, _picture(partial(bait_network, con, dataset, row["bait"], row["condition"])))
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
        "clusters": clusters[:MOST_CHANGES],
        "n_changed": sum(row["q"] < 0.05 for row in clusters),
        "pictures": [
            (row, _picture(partial(changed_cluster, results.con, found, row["cluster"])))
            for row in drawn
        ],
    }
