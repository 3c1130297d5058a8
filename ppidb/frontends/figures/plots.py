"""The report's plots. Where runs are overlaid, a colour is a run and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from ppidb.algorithms.prediction.registry import BASELINES, PREDICTORS
from ppidb.features.clustering.records import RunRecord
from ppidb.frontends.figures.canvas import FAINT, INK, short
from ppidb.frontends.network import PALETTE
from ppidb.store.connection import Connection

MOST_POINTS = 250  # of a curve
PANEL = (3.5, 2.6)  # inches
SHARED = "#7d8896"  # of what belongs to no one run
DASHES = ("-", "--", ":", "-.", (0, (6, 1.5)), (0, (3, 1, 1, 1, 1, 1)))
SIZE_RANGES = {
    "singletons": "1",
    "size_2_5": "2–5",
    "size_6_20": "6–20",
    "size_21_50": "21–50",
    "size_51_200": "51–200",
    "size_over_200": "> 200",
}
CRITERIA = {  # each with its title, and Dunn's limits
    "modularity": ("Modularity", ()),
    "size_distance": ("Distance from the sizes of complexes (lower is better)", ()),
    "terms_per_protein": ("Significant terms per protein", ()),
    "mean_size": ("Mean cluster size (aim: 5 to 20)", (5, 20)),
    "largest_share": ("Share in the largest cluster (aim: under 0.2)", (0, 0.2)),
    "singleton_share": ("Share of proteins alone (aim: under 0.1)", (0, 0.1)),
}
HELD_OUT = "run = $run AND test = 'folds' AND split = 'all'"


def run_colours(runs: Sequence[RunRecord]) -> dict[str, str]:
    return {run.run: PALETTE[i % len(PALETTE)] for i, run in enumerate(runs)}


def thinned(x: Any, y: Any) -> Any:
    """Positions of points at even steps along a curve, with both of its ends."""
    if len(x) <= MOST_POINTS:
        return np.arange(len(x))
    steps = sum(np.abs(np.diff(v, prepend=v[0])) / (np.ptp(v) or 1) for v in (x, y))
    along = np.cumsum(steps)
    found = np.searchsorted(along, np.linspace(0, along[-1], MOST_POINTS)).clip(max=len(x) - 1)
    return np.unique(np.concatenate([found, (found - 1).clip(0), [len(x) - 1]]))


def _panel(x: str, y: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=PANEL)
    axes = figure.add_axes((0, 0, 1, 1), xlabel=x, ylabel=y, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#edf0f4")
    return figure, axes


def _legend(axes: Axes) -> None:
    """Beneath the plot, which so keeps its size. A name may start with an underscore."""
    drawn: list[Any] = [*axes.containers, *(line for line in axes.lines if line.get_gid())]
    names = [short(own.get_label(), 60) for own in drawn]
    columns = 2 if max(map(len, names)) < 30 else 1
    axes.legend(
        drawn, names, loc="upper left", bbox_to_anchor=(-0.1, -0.15), ncols=columns, handlelength=3
    )


def _line(axes: Axes, x: Any, y: Any, label: str, **style: Any) -> None:
    kept = thinned(x, y)
    axes.plot(x[kept], y[kept], label=label, gid="curve", **style)


def _in_full(axis: Any) -> None:
    """A logarithmic axis whose every label is a whole number."""
    axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(lambda value, _: f"{value:,g}")
    axis.set_minor_formatter(NullFormatter())


def _owner(runs: Sequence[RunRecord], sharing: Sequence[str]) -> tuple[str, str]:
    """The name and colour of what some of the runs have in common."""
    if len(sharing) == 1:
        return sharing[0], run_colours(runs)[sharing[0]]
    return ("all runs" if len(sharing) == len(runs) else ", ".join(sharing)), SHARED


def _degrees(con: Connection, runs: Sequence[RunRecord]) -> Figure:
    figure, axes = _panel("Partners", "Proteins")
    for dataset, marker in zip(
        dict.fromkeys(run.dataset for run in runs), "os^v" * len(runs), strict=False
    ):
        found = con.arrays(
            "FROM degree_distribution WHERE dataset = $dataset AND degree > 0 ORDER BY degree",
            dataset=dataset,
        )
        name, colour = _owner(runs, [run.run for run in runs if run.dataset == dataset])
        style = {"ls": "", "marker": marker, "ms": 3, "color": colour}
        _line(axes, found["degree"], found["n_proteins"], f"{dataset} · {name}", **style)
    axes.set(xscale="log", yscale="log")
    for axis in (axes.xaxis, axes.yaxis):
        _in_full(axis)
    if runs[1:]:
        _legend(axes)
    return figure


def _sizes(con: Connection, runs: Sequence[RunRecord]) -> Figure:
    figure, axes = _panel("Proteins in the cluster", "Clusters")
    width, places = 0.8 / len(runs), np.arange(len(SIZE_RANGES))
    for i, (run, colour) in enumerate(run_colours(runs).items()):
        (row,) = con.dicts("FROM run_size WHERE run = $run", run=run)
        heights = [row[column] for column in SIZE_RANGES]
        bars = axes.bar(places - 0.4 + (i + 0.5) * width, heights, width, color=colour)
        bars.set_label(run)
        axes.bar_label(bars, fmt="{:,.0f}", size=7, padding=2, rotation=90 * (len(runs) > 2))
    axes.set_xticks(places, SIZE_RANGES.values())
    axes.grid(False, axis="x")
    if runs[1:]:
        _legend(axes)
    return figure


@dataclass(frozen=True)
class _Curve:
    label: str
    style: dict[str, Any]
    points: dict[str, Any]
    bins: dict[str, Any]


def _curves(con: Connection, runs: Sequence[RunRecord]) -> Iterator[_Curve]:
    """Runs on the same folds share the curve of a method that sees no clusters."""
    sharing: dict[Any, list[str]] = {}
    for run in runs:
        design = con.rows("SELECT folds, seed FROM evaluation_design WHERE run = $run", run)
        for method in con.column(
            f"SELECT method FROM evaluation_stratum WHERE {HELD_OUT} ORDER BY 1", run
        ):
            basis = run.run if PREDICTORS[method].uses_clusters else (run.dataset, *design)
            sharing.setdefault((method, basis), []).append(run.run)
    methods = sorted({method for method, _ in sharing}, key=lambda name: (name in BASELINES, name))
    for (method, _), names in sorted(sharing.items(), key=lambda entry: methods.index(entry[0][0])):
        label, i = f"{method} (baseline)" if method in BASELINES else method, methods.index(method)
        colour = SHARED if method in BASELINES else PALETTE[i % len(PALETTE)]
        if runs[1:]:
            owner, colour = _owner(runs, names)
            label += f" · {owner}"
        own, named = f"WHERE {HELD_OUT} AND method = $method", {"run": names[0], "method": method}
        points = con.arrays(
            f"""SELECT precision, recall, coalesce(false_positive_rate, 0) AS rate
                FROM score_curve {own} ORDER BY score DESC""",
            **named,
        )
        bins = con.arrays(f"FROM calibration {own} ORDER BY score_from", **named)
        yield _Curve(
            label, {"color": colour, "ls": DASHES[i % len(DASHES)], "lw": 1.5}, points, bins
        )


def _accuracy(curves: list[_Curve], kind: str) -> Figure:
    figure, axes = _panel(
        *{
            "precision": ("Recall", "Precision"),
            "roc": ("False positive rate", "Sensitivity"),
            "calibration": ("Score", "Share that hidden proteins had"),
        }[kind]
    )
    for curve in curves:
        x, y = {
            "precision": (curve.points["recall"], curve.points["precision"]),
            "roc": [np.concatenate([[0], curve.points[name], [1]]) for name in ("rate", "recall")],
            "calibration": (curve.bins["mean_score"], curve.bins["share_right"]),
        }[kind]
        _line(axes, x, y, curve.label, **curve.style)
    if kind != "precision":
        axes.plot([0, 1], [0, 1], color=FAINT, lw=0.6, zorder=0)
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    _legend(axes)
    return figure


def _criterion(runs: Sequence[RunRecord], column: str, profiles: dict[str, Any]) -> Figure:
    figure, axes = _panel("Edges removed", "")
    for i, (run, colour) in enumerate(
        (run, run_colours(runs)[run.run]) for run in runs if run.run in profiles
    ):
        x, y = profiles[run.run].values()
        _line(axes, x, y, run.run, color=colour, marker="o" if len(x) < 30 else "", ms=3)
        axes.axvline(run.n_removed or 0, color=colour, ls="--", lw=0.8)
        where = axes.get_xaxis_transform()
        axes.text(
            run.n_removed or 0,
            0.97 - 0.07 * i,
            f" cut at {run.n_removed:,}",
            transform=where,
            color=INK,
            va="top",
        )
    if limits := CRITERIA[column][1]:
        axes.axhspan(*limits, color="#d8f0e5", lw=0, zorder=0)
    if column == "mean_size":
        axes.set_yscale("log")
        _in_full(axes.yaxis)
    if runs[1:]:
        _legend(axes)
    return figure


def plots(con: Connection, runs: Sequence[RunRecord]) -> dict[str, Callable[[], Figure]]:
    """Each plot that has something to show, by the name of its place on the page."""
    found: dict[str, Callable[[], Figure]] = {"sizes": partial(_sizes, con, runs)}
    if any(con.rows("FROM interaction WHERE dataset = $dataset LIMIT 1", run) for run in runs):
        found["degrees"] = partial(_degrees, con, runs)
    if curves := list(_curves(con, runs)):
        found |= {
            kind: partial(_accuracy, curves, kind) for kind in ("precision", "roc", "calibration")
        }
    for column in CRITERIA:
        query = f"""SELECT n_removed, {column} AS y FROM cut_criteria
            WHERE run = $run AND y NOTNULL ORDER BY 1"""
        profiles = {run.run: con.arrays(query, run) for run in runs if run.n_removed is not None}
        if profiles := {name: own for name, own in profiles.items() if len(own["y"])}:
            found[column] = partial(_criterion, runs, column, profiles)
    return found
