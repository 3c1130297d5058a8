"""The leading terms of lists or columns: as bars, and side by side as a heat map."""

from itertools import cycle
from operator import itemgetter
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ppidb.errors import PpidbError
from ppidb.frontends.colouring import DIVERGING
from ppidb.frontends.figures.canvas import FAINT, INK, short, wrapped
from ppidb.frontends.network import PALETTE
from ppidb.frontends.terms import side_by_side, sides_of
from ppidb.store.definitions import default
from ppidb.store.rows import Rows

TOP, ROW = 10, 0.2  # terms of each list or direction; inches
SMALLEST_Q, DARKEST = 1e-300, 10  # the latter as −log10 q
KINDS = {
    "biological_process": "GO process",
    "cellular_component": "GO component",
    "molecular_function": "GO function",
}
STRENGTH = "−log₁₀ q"


def _strength(q: list[Any]) -> np.ndarray:
    return -np.log10(np.maximum(np.asarray(q, float), SMALLEST_Q))


def _require_terms(terms: Rows) -> None:
    if not any(terms["is_leading"]):
        raise PpidbError("No term is significant, so there is nothing to draw.")


def term_bars(terms: Rows, by: str, top: int | None = None) -> Figure:
    """A panel for each list or column. Lowered terms point left."""
    _require_terms(terms)
    leading = terms.assign(side=sides_of(terms)).where("is_leading")
    leading = leading.assign(kind=(KINDS.get(row["aspect"], row["source"]) for row in leading))
    panels = {
        name: Rows.joined(rows.head(top or TOP) for rows in own.groups("side").values())
        for name, own in leading.groups(by).items()
    }
    leading = Rows.joined(panels.values())
    sets = terms.select("aspect", "source").where("aspect", lambda aspect: aspect not in KINDS)
    kinds = [*KINDS.values(), *sorted(set(sets["source"]))]
    every = zip(kinds, cycle(PALETTE), strict=False)  # the same in each picture
    colours = {kind: colour for kind, colour in every if kind in leading["kind"]}
    height = ROW * len(leading) + 0.9 * (len(panels) - 1)
    figure, y = Figure(figsize=(3.2, height)), height
    for name, rows in panels.items():
        rows, y = rows.sorted(itemgetter("side")), y - ROW * len(rows)
        first = figure.axes[0] if figure.axes else None
        axes = figure.add_axes((0, y / height, 1, ROW * len(rows) / height), sharex=first)
        signs, fills = [side or 1 for side in rows["side"]], [colours[k] for k in rows["kind"]]
        bars = axes.barh(range(len(rows)), signs * _strength(rows["q"]), 0.7, color=fills)
        is_list = "hits" in rows
        counts = map(("{hits}/{term_size}" if is_list else "{n_measured}").format_map, rows)
        axes.bar_label(bars, list(counts), padding=2, size=7, color=INK)
        for sign in set(signs):
            axes.axvline(-sign * np.log10(default("fdr")), color=FAINT, lw=0.8, ls="--", zorder=0)
        axes.set_yticks(range(len(rows)), [short(text, 60) for text in rows["term_name"]])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.margins(x=0.2)
        axes.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
        sides = "; lowered to the left" if any(rows["side"]) else ""
        axes.set_xlabel(f"{STRENGTH}{sides}. Numbers: {'hits/term size' if is_list else 'genes'}")
        size = f" ({rows['list_size'][0]:,} genes)" if is_list else ""
        axes.set_title(short(str(name)) + size, loc="left")
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params("y", length=0)
        y -= 0.9
    keys = [Patch(color=colour, label=wrapped(kind, 30)) for kind, colour in colours.items()]
    figure.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def heat_map(terms: Rows, by: str, top: int | None = None) -> Figure:
    from matplotlib.colors import LinearSegmentedColormap

    _require_terms(terms)
    grid = side_by_side(terms, by, top)
    is_signed = any(map(any, grid.sides))
    values = _strength(grid.q) * np.where(np.array(grid.sides) < 0, -1, 1)
    width, height = 0.4 * len(grid.columns), ROW * len(grid.terms)
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), facecolor="#f4f6f9")
    stops = (
        (DIVERGING[0], "#f7f7f7", DIVERGING[2]) if is_signed else ("#fde8c4", "#e8833a", "#6b2405")
    )
    darkest = min(np.nanmax(np.abs(values)), DARKEST)
    cells = axes.pcolormesh(
        np.ma.masked_invalid(values), cmap=LinearSegmentedColormap.from_list("", stops),
        vmin=-darkest * is_signed, vmax=darkest, edgecolors="white", linewidth=1,
    )  # fmt: skip
    axes.set_xticks(
        np.arange(len(grid.columns)) + 0.5, map(short, grid.columns), rotation=45, ha="left"
    )
    axes.set_yticks(np.arange(len(grid.terms)) + 0.5, [short(name, 60) for name in grid.names])
    axes.invert_yaxis()
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    axes.set_xlabel(f"Leading terms. Grey: q ≥ {default('fdr'):g}", loc="right")
    bar = figure.add_axes((1 + 0.5 / width, 1 - 1.3 / height, 0.12 / width, 1.3 / height))
    label = f"{STRENGTH}, negative if lowered" if is_signed else STRENGTH
    figure.colorbar(cells, bar, label=label, extend="both" if is_signed else "max")
    return figure
