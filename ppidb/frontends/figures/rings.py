"""What the pictures of small networks share: a blank sheet, rings of names, edges and a legend."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ppidb.algorithms.graphs.graph import Floats
from ppidb.frontends.figures.canvas import INK, POINTS, short, text_width, wrapped

LONGEST_SYMBOL = 24
CHORD: dict[str, Any] = {"color": "#7fb7a4", "linewidth": 0.5, "linestyle": "--"}


def blank(inches: float, reach: float, *title: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(inches, inches))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-reach, reach), ylim=(-reach, reach))
    axes.set_axis_off()
    axes.set_title("\n".join(wrapped(line, max(int(14 * inches), 60)) for line in title))
    return figure, axes


def ring(n: int) -> Floats:
    """Points on the unit circle, clockwise from the top."""
    angles = np.pi / 2 - 2 * np.pi * (np.arange(n) + 0.5) / n
    return np.column_stack([np.cos(angles), np.sin(angles)])


def lines(axes: Axes, ends: Floats, label: str, **style: Any) -> list[Line2D]:
    """Draw edges, and give their entry in the legend if there are any."""
    axes.add_collection(LineCollection(list(ends), zorder=1, **style), autolim=False)
    return [Line2D([], [], label=wrapped(label, 44), **style)] if len(ends) else []


def outward_names(
    axes: Axes, places: Floats, directions: Floats, names: Iterable[str], **style: Any
) -> None:
    """Each starts at its place and runs in its direction, and none is upside down."""
    for (x, y), (dx, dy), name in zip(places, directions, names, strict=True):
        axes.text(
            x, y, short(name, LONGEST_SYMBOL),
            rotation=np.degrees(np.arctan2(dy, dx)) + 180 * (dx < 0), rotation_mode="anchor",
            ha="right" if dx < 0 else "left", va="center_baseline", **style,
        )  # fmt: skip


def centre_name(axes: Axes, place: Sequence[float], name: str, **style: Any) -> None:
    box = {"boxstyle": "round,pad=0.35", "color": INK, "lw": 0}
    x, y = place
    axes.text(x, y, name, color="white", ha="center", va="center", bbox=box, **style)


def wheel(names: Sequence[str], centre: str, *title: str) -> tuple[Figure, Axes, Floats]:
    """One protein with others named around it. Their points are on the unit circle."""
    points, radius = ring(len(names)), max(1.4, len(names) / 32)  # in inches
    longest = max((text_width(short(name, LONGEST_SYMBOL)) for name in names), default=0)
    reach = max(1.45, 1.1 + longest * rcParams["font.size"] / POINTS / radius)
    figure, axes = blank(2 * radius * reach, reach, *title)
    outward_names(axes, 1.07 * points, points, names)
    centre_name(axes, (0, 0), short(centre, LONGEST_SYMBOL))
    return figure, axes, points


def dot_key(label: str, colour: str, **style: Any) -> Line2D:
    return Line2D([], [], ls="", marker="o", color=colour, label=wrapped(label, 44), **style)


def legend(axes: Axes, keys: Sequence[Line2D]) -> None:
    axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1))
