"""Many baits, each ringed by its prey. A prey is drawn once, with the bait that has most of it.

Lengths are in points.
"""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Wedge

from ppidb.algorithms.graphs.graph import Floats
from ppidb.frontends.figures import rings
from ppidb.frontends.figures.canvas import INK, POINTS, short, text_width, wrapped
from ppidb.frontends.layout import pack_circles
from ppidb.frontends.network import PALETTE
from ppidb.prose import counted

MOST_PREY, MOST_BAITS = 600, 80  # in all, by default
NAME, BAIT_NAME, PITCH, DOT = 5.5, 6.5, 7.2, 2  # sizes of text; between prey; a prey's radius
TINT, BOW = 0.22, 0.1
Grouping = Callable[[str, Sequence[str]], Mapping[str, Sequence[str]]]  # a bait's prey, by name


@dataclass(frozen=True)
class Spoke:
    bait: str
    prey: str
    symbol: str
    weight: float
    kinds: tuple[str, ...]  # the styles of its line, which are laid over each other
    as_bait: str | None = None  # the prey's name as a bait, if it is one


@dataclass
class _Flower:
    bait: str
    prey: list[Spoke]  # in their order round the ring
    groups: list[str | None]

    @property
    def name(self) -> str:
        """In short lines, but no word is split: a last letter may tell two alleles apart."""
        words = short(self.bait, 40).replace("_", "_ ")
        return textwrap.fill(words, 13, break_long_words=False).replace("_ ", "_")

    @property
    def radius(self) -> float:
        lines = self.name.splitlines()
        core = BAIT_NAME * np.hypot(max(map(text_width, lines)) / 2, 0.6 * len(lines))
        return max(len(self.prey) * PITCH / (2 * np.pi), core + (13 if self.prey else 3))

    @property
    def rim(self) -> float:
        """Where the prey's names end."""
        widths = [text_width(short(own.symbol, rings.LONGEST_SYMBOL)) for own in self.prey]
        return self.radius + NAME * max(widths, default=-1) + DOT + 4

    @property
    def reach(self) -> float:
        return self.rim + (10 if any(self.groups) else 3)


def _chosen(spokes: Sequence[Spoke], top: int | None) -> tuple[list[Spoke], str]:
    """Those that fit, and what that leaves out."""
    counts = Counter(own.bait for own in spokes)
    baits = dict(counts.most_common(MOST_BAITS))
    ranks: dict[str, int] = {}  # each prey's best
    seen: Counter[str] = Counter()
    for own in sorted((own for own in spokes if own.bait in baits), key=lambda own: -own.weight):
        seen[own.bait] += 1
        ranks[own.prey] = min(seen[own.bait], ranks.get(own.prey, len(spokes)))
    if top is None:
        top = max([*sorted(ranks.values())[MOST_PREY:], len(spokes) + 1][0] - 1, 1)
    kept = [own for own in spokes if own.bait in baits and ranks[own.prey] <= top]
    limits = [f"the {len(baits)} rings with most pairs"] if len(baits) < len(counts) else []
    limits += [f"the top {top} of each"] if max(ranks.values()) > top else []
    shown = f", of which {len(kept):,} are drawn ({'; '.join(limits)})" if limits else ""
    return kept, f"{counted(len(spokes), 'pair')}{shown}"


def _arranged(spokes: Sequence[Spoke], grouping: Grouping) -> list[_Flower]:
    """The largest first. A prey that is a bait too is drawn only as that."""
    baits = sorted({own.bait for own in spokes})
    homes: dict[str, Spoke] = {}
    for own in sorted(spokes, key=lambda own: -own.weight):
        if own.as_bait not in baits:
            homes.setdefault(own.prey, own)
    found = []
    for bait in baits:
        prey = [own for own in homes.values() if own.bait == bait]
        groups = grouping(bait, [own.symbol for own in prey])
        group = {symbol: name for name, members in groups.items() for symbol in members}
        order = [*groups, None]
        prey.sort(key=lambda own: (order.index(group.get(own.symbol)), own.kinds, own.symbol))
        found.append(_Flower(bait, prey, [group.get(own.symbol) for own in prey]))
    return sorted(found, key=lambda flower: -flower.reach)


def _shade(axes: Axes, flower: _Flower, centre: Floats, tints: Mapping[str, str]) -> None:
    """Each group's wedge, with its number outside."""
    start, step = 90.0, 360 / max(len(flower.prey), 1)
    for name, members in groupby(flower.groups):
        end = start - step * len(list(members))
        if name:
            width = flower.rim - flower.radius + DOT + 2
            wedge = Wedge(tuple(centre), flower.rim, end, start, width=width, zorder=0.5)
            axes.add_artist(wedge).set(facecolor=tints[name], alpha=TINT, edgecolor="white")
            angle = np.radians((start + end) / 2)
            x, y = centre + (flower.rim + 5.5) * np.array([np.cos(angle), np.sin(angle)])
            number = str(list(tints).index(name) + 1)
            axes.text(x, y, number, size=6, weight="bold", ha="center", va="center_baseline")
        start = end


def _bowed(start: Floats, end: Floats) -> Floats:
    """A curve, which cannot be taken for two edges where it passes behind a bait."""
    t, (dx, dy) = np.linspace(0, 1, 13)[:, None], end - start
    return start + t * (end - start) + BOW * 4 * t * (1 - t) * [-dy, dx]


def _sheet(centres: Floats, reaches: Floats, title: str) -> tuple[Figure, Axes]:
    low, high = (centres - reaches[:, None]).min(axis=0), (centres + reaches[:, None]).max(axis=0)
    figure = Figure(figsize=tuple((high - low) / POINTS))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    axes.set_title(wrapped(title, max(int((high - low)[0] / 5), 60)))
    return figure, axes


def flowers(
    spokes: Sequence[Spoke],
    styles: Mapping[str, Mapping[str, Any]],
    title: str,
    top: int | None = None,
    grouping: Grouping = lambda bait, prey: {},
    centre: str = "bait",
) -> Figure:
    """`styles` are those of lines, by their names in the legend."""
    spokes, counts = _chosen(spokes, top)
    arranged = _arranged(spokes, grouping)
    number = {flower.bait: i for i, flower in enumerate(arranged)}
    home = {own.prey: number[own.bait] for flower in arranged for own in flower.prey}
    joined = np.array(
        [(number[s.bait], home.get(s.prey, number.get(s.as_bait or ""))) for s in spokes]
    )
    reaches = np.array([flower.reach for flower in arranged])
    centres = pack_circles(reaches, joined)
    figure, axes = _sheet(centres, reaches, f"{title}: {counts}")
    names = dict.fromkeys(name for flower in arranged for name in flower.groups if name)
    tints = dict(zip(names, cycle(PALETTE), strict=False))
    place: dict[str, Floats] = {}
    for flower, middle in zip(arranged, centres, strict=True):
        directions = rings.ring(len(flower.prey))
        points = middle + flower.radius * directions
        place |= dict(zip((own.prey for own in flower.prey), points, strict=True))
        symbols = (own.symbol for own in flower.prey)
        rings.outward_names(axes, points + (DOT + 1.5) * directions, directions, symbols, size=NAME)
        rings.centre_name(axes, middle.tolist(), flower.name, size=BAIT_NAME)
        _shade(axes, flower, middle, tints)
    x, y = np.reshape(list(place.values()), (-1, 2)).T
    axes.scatter(x, y, (2 * DOT) ** 2, "white", edgecolors=INK, lw=0.5, zorder=2)

    ends = defaultdict(list)
    for own, (a, b) in zip(spokes, joined, strict=True):
        start, end = centres[a], place.get(own.prey, centres[b])
        ends[a == b, own.kinds].append([start, end] if a == b else _bowed(start, end))
    n_far = int((joined[:, 0] != joined[:, 1]).sum())
    faint = {"linewidth": 0.4, "alpha": float(np.clip(8 / np.sqrt(n_far + 1), 0.3, 0.7))}
    for (is_home, kinds), own_ends in sorted(ends.items(), key=lambda item: item[0]):
        style: dict[str, Any] = {"linewidth": 0.7} if is_home else dict(faint)
        style |= {name: value for kind in kinds for name, value in styles[kind].items()}
        axes.add_collection(LineCollection(own_ends, zorder=1, **style), autolim=False)

    used = {kind for own in spokes for kind in own.kinds}
    keys: list[Any] = [Line2D([], [], ls="", marker="s", color=INK, label=centre.capitalize())]
    keys += [
        Line2D([], [], label=wrapped(kind, 44), **{"color": INK, "linewidth": 1, **style})
        for kind, style in styles.items()
        if kind in used
    ]
    if n_far:
        label = f"Curved: to another {centre}, or to a\nprotein that is drawn with one"
        keys.append(Line2D([], [], color=INK, linewidth=0.4, alpha=0.5, label=label))
    keys += [
        Patch(color=tint, alpha=TINT, label=wrapped(f"{i}  {name}", 44))
        for i, (name, tint) in enumerate(tints.items(), 1)
    ]
    columns = max(int(figure.get_figwidth() / 2.5), 1)
    axes.legend(
        handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, fontsize=6.5
    )
    return figure
