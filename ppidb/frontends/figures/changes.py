"""What changed in a diff: a cluster with its gained and lost edges, or all the changed pairs."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ppidb.algorithms.graphs.graph import Floats, Graph
from ppidb.errors import PpidbError
from ppidb.features.diffs.methods import DiffRecord
from ppidb.frontends.figures import rings
from ppidb.frontends.figures.canvas import FAINT, POINTS, short, text_width
from ppidb.frontends.figures.flowers import Spoke, flowers
from ppidb.frontends.layout import node_positions
from ppidb.store.connection import Connection

IN_A_CIRCLE, MOST_MEMBERS, NAME = 16, 400, 7  # the last is a size of text
STATUSES: dict[str, dict[str, Any]] = {  # in the order of drawing; they differ in grey too
    "untested": {"color": FAINT, "linestyle": ":", "linewidth": 0.7},
    "inconclusive": {"color": "#b9a15a", "linestyle": "-.", "linewidth": 0.7},
    "kept": {"color": "#7d8896", "linestyle": "-", "linewidth": 0.8},
    "lost": {"color": "#d55e00", "linestyle": "--", "linewidth": 1.1},
    "gained": {"color": "#0072b2", "linestyle": "-", "linewidth": 1.5},
}
CHANGES: dict[str, dict[str, Any]] = {
    "gained": {"color": "#0072b2", "linestyle": "-"},
    "lost": {"color": "#d55e00", "linestyle": (0, (3, 1.5))},
    "kept, with more": {"color": "#56b4e9", "linestyle": "-."},
    "kept, with less": {"color": "#e69f00", "linestyle": ":"},
}


def changed_clusters(con: Connection, found: DiffRecord) -> list[int]:
    """Those that changed significantly and can be drawn, the most changed first."""
    query = """SELECT cluster FROM diff_named_clusters($diff, $run)
               WHERE is_leading AND q < default_fdr() AND size <= $most"""
    return con.column(query, found, most=MOST_MEMBERS)


def changed_pairs(con: Connection, found: DiffRecord, top: int | None = None) -> Figure:
    rows = con.dicts("FROM diff_changed_pairs($diff)", found)
    if not rows:
        raise PpidbError(
            f"No pair and no cluster changed from {found.a} to {found.b}, so there is nothing to "
            "draw. --cluster N draws a cluster all the same."
        )
    centres = {row["first_protein"]: row["bait"] or row["first_symbol"] for row in rows}
    counts = Counter(row["change"] for row in rows)
    labels = {change: f"{change.capitalize()} ({n:,})" for change, n in counts.items()}
    spokes = [
        Spoke(
            row["bait"] or row["first_symbol"],
            row["second_protein"],
            row["second_symbol"],
            abs(row["log2_change"] or 0),
            (labels[row["change"]],),
            centres.get(row["second_protein"]),
        )
        for row in rows
    ]
    styles = {labels[change]: style for change, style in CHANGES.items() if change in labels}
    title = f"What changed from {found.a} to {found.b}"
    if found.n_by_presence:
        title += f" ({found.n_by_presence:,} by presence alone, with no test or error rate)"
    return flowers(spokes, styles, title, top, centre="bait" if rows[0]["bait"] else "protein")


def _apart(points: Floats, widths: Floats) -> float:
    """The least scale at which no two names touch."""
    a, b = np.triu_indices(len(points), 1)
    needed = np.column_stack([(widths[a] + widths[b]) / 2, np.full(len(a), 2.1 * NAME)])
    return float((needed / np.abs(points[a] - points[b]).clip(1e-6)).min(axis=1).max(initial=0))


def changed_cluster(con: Connection, found: DiffRecord, cluster: int) -> Figure:
    query = "FROM diff_named_clusters($diff, $run) WHERE cluster = $cluster"
    if not (rows := con.dicts(query, found, cluster=cluster)):
        raise PpidbError(
            f"No cluster {cluster} of the run {found.run} has a pair in the diff {found.diff}. "
            "`ppidb figure dotplot` sets the conditions of a screen side by side."
        )
    (row,) = rows
    if row["size"] > MOST_MEMBERS:
        raise PpidbError(
            f"Cluster {cluster} has over {MOST_MEMBERS} proteins. Draw one of its parts."
        )
    members = dict(
        con.rows(
            """SELECT protein, symbol FROM diff_member JOIN diff_protein USING (diff, protein)
               WHERE diff = $diff AND cluster = $cluster ORDER BY protein""",
            found,
            cluster=row["cluster"],
        )
    )
    pairs = con.arrays(
        """SELECT list_position($names, protein_a) - 1 AS a,
               list_position($names, protein_b) - 1 AS b, status
           FROM interaction_change WHERE diff = $diff AND a + b IS NOT NULL ORDER BY a, b""",
        found,
        names=list(members),
    )
    edges, n = np.column_stack([pairs["a"], pairs["b"]]).astype(np.int64), len(members)
    points = node_positions(Graph.from_edges(n, edges).adjacency(), np.arange(n))
    if n <= IN_A_CIRCLE:  # where no edge passes behind a protein
        points = rings.ring(n)[np.arctan2(points[:, 1], points[:, 0]).argsort().argsort()] * n**0.5
    verdict = "too few pairs to test" if row["q"] is None else f"q = {row['q']:.2g}"
    heading = f"Cluster {row['cluster']}: {row['name']}", f"{found.a} to {found.b}; {verdict}"
    symbols = [short(symbol, rings.LONGEST_SYMBOL) for symbol in members.values()]
    widths = NAME * (np.array([text_width(symbol) for symbol in symbols]) + 1)
    points *= max(_apart(points, widths), 32, 95 / np.abs(points).max())
    reach = np.abs(points).max() + widths.max() / 2
    figure, axes = rings.blank(2 * reach / POINTS, reach, *heading)
    keys = []
    for status, style in STATUSES.items():
        own = edges[pairs["status"] == status]
        keys += rings.lines(axes, points[own], f"{status.capitalize()} ({len(own):,})", **style)
    box = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": FAINT}
    for (x, y), symbol in zip(points, symbols, strict=True):
        axes.text(x, y, symbol, size=NAME, ha="center", va="center", bbox=box)
    rings.legend(axes, keys[::-1])
    return figure
