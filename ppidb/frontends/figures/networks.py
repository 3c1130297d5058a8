"""A bait with its prey around it, and a cluster with its gained and lost edges."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ppidb.algorithms.graphs.graph import Floats, Graph
from ppidb.errors import PpidbError
from ppidb.features.diffs.methods import DiffRecord
from ppidb.frontends.figures.canvas import FAINT, INK, short, wrapped
from ppidb.frontends.figures.dots import with_abundance
from ppidb.frontends.layout import node_positions
from ppidb.frontends.network import GREY, PALETTE
from ppidb.store.connection import Connection
from ppidb.store.definitions import default
from ppidb.store.rows import Rows

PREY_IN_A_RING, MOST_GROUPS, IN_A_CIRCLE, MOST_MEMBERS = 70, 8, 16, 400
STATUSES: dict[str, dict[str, Any]] = {  # in the order of drawing; they differ in grey too
    "untested": {"color": FAINT, "linestyle": ":", "linewidth": 0.7},
    "inconclusive": {"color": "#b9a15a", "linestyle": "-.", "linewidth": 0.7},
    "kept": {"color": "#7d8896", "linestyle": "-", "linewidth": 0.8},
    "lost": {"color": "#d55e00", "linestyle": "--", "linewidth": 1.1},
    "gained": {"color": "#0072b2", "linestyle": "-", "linewidth": 1.5},
}
SPOKES: dict[str, tuple[str, dict[str, Any]]] = {  # by novelty
    "": ("Pulled down", {"color": FAINT, "linewidth": 0.8}),
    "unmatched": ("Not matched to the reference", {"color": FAINT, "linestyle": ":"}),
    "undecided": ("Undecided", {"color": "#7d8896", "linestyle": "-.", "linewidth": 0.8}),
    "new": ("New to the reference", {"color": FAINT, "linewidth": 0.8}),
    "known": ("Known", {"color": INK, "linewidth": 0.9}),
}


def _blank(inches: float, reach: float, title: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(inches, inches))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-reach, reach), ylim=(-reach, reach))
    axes.set_axis_off()
    axes.set_title(title)
    return figure, axes


def _ring(n: int) -> tuple[Floats, Floats]:
    """Angles clockwise from the top, and their points on the unit circle."""
    angles = np.pi / 2 - 2 * np.pi * (np.arange(n) + 0.5) / n
    return angles, np.column_stack([np.cos(angles), np.sin(angles)])


def _lines(axes: Axes, ends: Floats, label: str, **style: Any) -> list[Line2D]:
    """Draw edges, and give their entry in the legend if there are any."""
    axes.add_collection(LineCollection(list(ends), zorder=1, **style), autolim=False)
    return [Line2D([], [], label=label, **style)] if len(ends) else []


def _legend(axes: Axes, keys: list[Line2D]) -> None:
    axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1))


def _leading(con: Connection, dataset: str) -> Rows:
    """Every bait's leading complexes, then its terms. Testing one bait takes as long as all."""
    query = """SELECT bait, condition, name, prey FROM (
                   SELECT *, short_complex_name(complex_name) AS name, 0 AS place
                   FROM baits_complexes($dataset) WHERE shared >= 3 OR shared = full_size
                   UNION ALL BY NAME
                   SELECT *, term_name AS name FROM baits_terms($dataset))
               WHERE is_leading AND q < 0.05
               ORDER BY place, p, name"""
    return con.cached(("leading of baits", dataset), lambda: con.result(query, dataset=dataset))


def _groups(
    con: Connection, prey: Rows, dataset: str, bait: str, condition: str
) -> dict[str, list[str]]:
    """Each prey goes with the first of the bait's leading complexes or terms that holds it."""
    own = _leading(con, dataset).where("bait", bait.__eq__).where("condition", condition.__eq__)
    findings = zip(own["name"], own["prey"], strict=True)
    groups, left = {}, list(prey["prey_symbol"])
    for name, members in findings:
        found = [symbol for symbol in left if symbol in members]
        if 2 * len(found) > max(len(set(members) & set(prey["prey_symbol"])), 2):
            groups[name], left = found, [symbol for symbol in left if symbol not in found]
    return dict(list(groups.items())[:MOST_GROUPS])


def bait_network(
    con: Connection, dataset: str, bait: str, condition: str, top: int | None = None
) -> Figure:
    own = {"dataset": dataset, "bait": bait, "condition": condition}
    query = "FROM baits_prey($dataset) WHERE bait = $bait AND condition = $condition"
    everything, measure = with_abundance(con.result(query, **own))
    prey = everything.sorted(lambda row: -row["abundance"]).head(top or PREY_IN_A_RING)
    groups = _groups(con, prey, **own)
    number = {symbol: i for i, members in enumerate(groups.values()) for symbol in members}
    prey = prey.assign(group=(number.get(symbol, len(groups)) for symbol in prey["prey_symbol"]))
    prey = prey.sorted(lambda row: row["group"])
    angles, points = _ring(len(prey))
    place = dict(zip(prey["prey"], points, strict=True))
    shown = f"the {len(prey):,} most abundant of " if len(prey) < len(everything) else ""
    where = f" in {condition}" if condition != default("condition") else ""
    title = f"{bait}{where}: {shown}{len(everything):,} prey"
    figure, axes = _blank(max(4, len(prey) / 11), 1.4, wrapped(title, 60))

    spokes = np.stack([points * 0, points], axis=1)
    novelty = np.array([given or "" for given in prey["novelty"]])
    keys = []
    for own_novelty, (label, style) in SPOKES.items():
        keys += _lines(axes, spokes[novelty == own_novelty], label, **style)
    pairs = con.rows(
        """SELECT protein_a, protein_b FROM interaction
           WHERE dataset = $dataset AND list_has_all($prey, [protein_a, protein_b]) ORDER BY ALL""",
        dataset=dataset,
        prey=list(place),
    )
    chords = np.array([(place[a], place[b]) for a, b in pairs])
    keys += _lines(axes, chords, "Between prey", color="#7fb7a4", linewidth=0.5, linestyle="--")
    colours = [*PALETTE[: len(groups)], GREY]
    most = max(prey["abundance"])
    areas = 15 + 110 * (np.array(prey["abundance"]) / (most or 1))
    axes.scatter(points[:, 0], points[:, 1], areas, [colours[i] for i in prey["group"]], zorder=2)
    for angle, point, symbol in zip(np.degrees(angles), points, prey["prey_symbol"], strict=True):
        is_left = point[0] < 0
        axes.text(
            point[0] * 1.07, point[1] * 1.07, short(symbol, 16),
            rotation=angle + 180 * is_left, rotation_mode="anchor",
            ha="right" if is_left else "left", va="center",
        )  # fmt: skip
    box = {"boxstyle": "round,pad=0.5", "color": INK}
    axes.text(0, 0, short(bait, 24), color="white", ha="center", va="center", bbox=box)
    dot: dict[str, Any] = {"ls": "", "marker": "o"}
    keys += [
        Line2D([], [], color=c, label=wrapped(n, 36), **dot)
        for n, c in zip(groups, colours, strict=False)
    ]
    if measure:
        label = f"{measure} of {most:.3g}"
        keys.append(Line2D([], [], color=GREY, ms=125**0.5, label=label, **dot))
    _legend(axes, keys)
    return figure


def changed_cluster(con: Connection, found: DiffRecord, cluster: int | None = None) -> Figure:
    rows = con.dicts(
        """FROM diff_named_clusters($diff, $run)
           WHERE cluster = $cluster OR $cluster IS NULL AND size <= $most LIMIT 1""",
        found,
        cluster=cluster,
        most=MOST_MEMBERS,
    )
    if not rows:
        which = "No cluster" if cluster is None else f"No cluster {cluster}"
        raise PpidbError(
            f"{which} of the run {found.run} has a pair in the diff {found.diff}. "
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
        points = _ring(n)[1][np.arctan2(points[:, 1], points[:, 0]).argsort().argsort()] * n**0.5
    verdict = "too few pairs to test" if row["q"] is None else f"q = {row['q']:.2g}"
    heading = f"Cluster {row['cluster']}: {row['name']}", f"{found.a} to {found.b}; {verdict}"
    title = "\n".join(wrapped(line, 60) for line in heading)
    figure, axes = _blank(max(3.2, 0.95 * n**0.5), np.abs(points).max() * 1.08 + 0.3, title)
    keys = []
    for status, style in STATUSES.items():
        own = edges[pairs["status"] == status]
        keys += _lines(axes, points[own], f"{status.capitalize()} ({len(own):,})", **style)
    box = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": FAINT}
    for (x, y), symbol in zip(points, members.values(), strict=True):
        axes.text(x, y, short(symbol, 14), size=7, ha="center", va="center", bbox=box)
    _legend(axes, keys[::-1])
    return figure
