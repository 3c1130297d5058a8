"""The map of a run, one cluster, and a sheet of modules. The report draws the same in SVG."""

from itertools import compress
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle

from ppidb.algorithms.graphs.graph import Floats
from ppidb.errors import PpidbError
from ppidb.features.outputs import Row
from ppidb.frontends.colouring import ColourScale
from ppidb.frontends.delimited import visible
from ppidb.frontends.figures.canvas import INK, POINTS, wrapped
from ppidb.frontends.figures.labels import place_labels
from ppidb.frontends.map_layout import WHOLE
from ppidb.frontends.map_style import MapStyle
from ppidb.frontends.network import GREY
from ppidb.prose import counted

MARK, LINE, HIT = "#ffd21f", "#8893a0", "#2fa37c"
WIDEST, LONGEST_UNIT = 7.0, 26.0  # inches across a picture; points to a unit of its layout
ASIDE = 0.8  # inches on each side of discs, for their labels
MOST_LINKS, MOST_MODULES = 300, 6
FONT_SIZE = 6.5  # points
PIXEL = FONT_SIZE / 11  # points to a pixel of the report's map, whose text has 11


def _mappable(colouring: ColourScale) -> ScalarMappable:
    colours = LinearSegmentedColormap.from_list("", colouring.stops).with_extremes(bad="white")
    return ScalarMappable(Normalize(colouring.low, colouring.high), colours)


def _key(label: str, colour: Any, marker: str = "o", rim: str = "none") -> Line2D:
    return Line2D([], [], ls="", marker=marker, mfc=colour, mec=rim, label=wrapped(label, 40))


def _is_network(style: MapStyle, cluster: int) -> bool:
    return cluster > WHOLE and not style.layout.of(cluster).parts


class _Picture:
    """One cluster on axes whose unit is the point."""

    def __init__(self, axes: Axes, style: MapStyle, cluster: int) -> None:
        self.axes, self.style, self.cluster = axes, style, cluster
        self.reach: Floats = np.array(axes.bbox.size) / axes.figure.dpi * POINTS / 2
        self.inner = style.layout.of(cluster)
        across, down = self.reach
        axes.set(xlim=(-across, across), ylim=(down, -down))
        axes.set_axis_off()
        self.is_network = _is_network(style, cluster)
        self.scale = min((down - (24 if self.is_network else 4)) / self.inner.radius, LONGEST_UNIT)
        self.placed = list(style.layout.placed(cluster))
        self.is_plain = not (self.is_network or style.colouring)  # discs show no protein
        owners = [own for own in self.placed for _ in own.proteins]
        proteins = np.concatenate([own.proteins for own in self.placed])
        is_marked = np.isin(proteins, style.nodes(style.highlighted))
        shown = is_marked | [not (own.path and self.is_plain) for own in owners]
        self.proteins, self.is_marked = proteins[shown], is_marked[shown]
        self.owners = list(compress(owners, shown))
        self.points = self.scale * np.concatenate([own.points for own in self.placed])[shown]
        units = self.scale * np.array([own.unit for own in self.owners])
        self.radii = (units * [0.55 if own.path else 0.3 for own in self.owners]).clip(0.4, 6)
        self.is_twice = np.bincount(self.proteins, minlength=1)[self.proteins] > 1
        self.is_linker = np.isin(self.proteins, style.modules.get(cluster, {}).get("linkers", []))
        self.numbered: list[int] = []  # the discs that show a number in place of their name

    def draw(self) -> list[Line2D]:
        """Returns what its legend needs."""
        self._edges() if self.is_network else self._discs()
        keys = self._proteins()
        self._labels()
        if n := len(set(self.proteins[self.is_twice])):
            star = "* " * any(text.get_text().endswith("*") for text in self.axes.texts)
            note = f"{star}Drawn in each of its clusters: {counted(n, 'protein')}"
            keys.append(_key(note, "none"))
        if self.style.measure and not self.is_network:
            keys.append(_key(self._what_is_named(), "none"))
        return keys

    def _what_is_named(self) -> str:
        if {own.cluster for own in self.placed[1:]} & set(self.style.ranked):
            return "Named: clusters whose values differ from the rest (rank test, q < 0.05)"
        return (
            "No cluster here differs from the rest (rank test, q < 0.05). Names only show the way"
        )

    def _within(self) -> Any:
        return self.style.layout.adjacency[self.proteins][:, self.proteins]

    def _by_degree(self) -> Any:
        return np.argsort(-self._within().sum(axis=1), kind="stable")

    def _lines(self, ends: Floats, colour: Any, width: float = 0.5) -> None:
        self.axes.add_collection(LineCollection(list(ends), colors=colour, lw=width, zorder=1))

    def _edges(self) -> None:
        a, b = self._within().tocoo().coords
        is_dense = len(a) > 8 * len(self.proteins)
        self._lines(
            self.points[np.column_stack([a, b])[a < b]], "#dde2e8" if is_dense else "#b4bcc6"
        )

    def _discs(self) -> None:
        if len(self.inner.links) <= MOST_LINKS:
            self._lines(self.scale * self.inner.centres[self.inner.links], "#d3d9e0")
        discs = [own for own in self.placed[1:] if len(own.path) == 1 or not self.is_plain]
        colours = [GREY if self.style.colouring else self._colour(own.path[0]) for own in discs]
        circles = [Circle(tuple(self.scale * own.centre), self.scale * own.radius) for own in discs]
        tops = [circle for circle, own in zip(circles, discs, strict=True) if len(own.path) == 1]
        self.axes.add_collection(PatchCollection(tops, color="white", lw=0, zorder=2))
        tints = [to_rgba(colour, 0.3 if self.is_plain else 0.16) for colour in colours]
        rims = colours if self.is_plain else "none"
        self.axes.add_collection(
            PatchCollection(circles, facecolors=tints, edgecolors=rims, lw=0.6, zorder=2)
        )

    def _colour(self, cluster: int) -> str:
        return GREY if cluster == WHOLE else self.style.discs[cluster]["colour"]

    def _by_cluster(self) -> tuple[list[str], list[Line2D]]:
        if not self.is_network:
            kind = "region" if min(self.inner.parts, default=1) < WHOLE else "cluster"
            used = [self._colour(part) for part in self.inner.parts]
            label = f"A {kind}, with an area that follows its size; colours repeat"
            keys = [_key(label, to_rgba(c, 0.3), rim=c) for c in used if c != GREY][:1]
            keys += [_key(f"A {kind} without a label", to_rgba(GREY, 0.3), rim=GREY)] * (
                GREY in used
            )
            loose = f"protein in no {kind} here" if self.cluster <= WHOLE else "member in no part"
            keys += [_key(f"A {loose}", GREY, ".")] * bool(len(self.inner.proteins))
            return [self._colour(own.colour_from) for own in self.owners], keys
        layout, clusters = self.style.layout, self.style.clusters
        parts = [part for part in layout.children[self.cluster] if clusters[part]["label"]]
        home = {node: part for part in parts for node in layout.members[part]}
        rest = HIT if self.style.modules else GREY if parts else self._colour(self.cluster)
        colours = [self._colour(home[node]) if node in home else rest for node in self.proteins]
        keys = [_key(clusters[part]["name"], self._colour(part)) for part in parts]
        return colours, [*keys, _key("Other members" if parts else "Members", rest)]

    def _proteins(self) -> list[Line2D]:
        if colouring := self.style.colouring:
            values = colouring.values[self.proteins]
            colours = _mappable(colouring).to_rgba(values.clip(colouring.low, colouring.high))
            keys = [_key("No value", "white", rim=LINE)] if np.isnan(values).any() else []
        else:
            names, keys = self._by_cluster()
            colours = np.array([to_rgba(name) for name in names]).reshape(-1, 4)
        is_linker, areas = self.is_linker, (2 * self.radii) ** 2
        x, y = self.points.T
        marked = self.is_marked
        halo = (2 * self.radii[marked] + 5) ** 2
        self.axes.scatter(x[marked], y[marked], halo, MARK, edgecolors=INK, lw=0.6, zorder=4)
        rim = 0.4 * self.is_network
        for chosen, marker, layer in ((~is_linker, "o", 3), (is_linker, "D", 3), (marked, "o", 5)):
            size, edge = (0.7, INK) if marker == "D" else (1, LINE)
            self.axes.scatter(
                x[chosen], y[chosen], size * areas[chosen], colours[chosen], marker=marker,
                edgecolors=edge, lw=rim, zorder=layer,
            )  # fmt: skip
        keys += [_key("Linker", "white", "D", INK)] if is_linker.any() else []
        return [*keys, _key("Highlighted", MARK, rim=INK)] if marked.any() else keys

    def _labels(self) -> None:
        layout, clusters = self.style.layout, self.style.discs
        parents = {part: parent for parent, parts in layout.children.items() for part in parts}

        def pixels(centre: Floats, radius: float) -> Row:
            x, y = ((centre + self.reach) / PIXEL).tolist()
            return {"x": x, "y": y, "r": radius / PIXEL}

        def points(place: Row) -> tuple[float, float]:
            return place["x"] * PIXEL - self.reach[0], place["y"] * PIXEL - self.reach[1]

        def path(cluster: int | None) -> list[Row]:
            return [*path(parents[cluster]), {"cluster": cluster}] if cluster else []

        def described(cluster: int) -> Row:
            name, label = visible(clusters[cluster]["name"]), clusters[cluster]["label"]
            own = {"members": layout.members[cluster].tolist(), "path": path(cluster)}
            return {"cluster": cluster, "name": name, "label": label} | own

        spots = [
            pixels(self.points[i], self.radii[i])
            | {
                "protein": int(self.proteins[i]),
                "symbol": visible(layout.symbols[self.proteins[i]]),
                "isMarked": bool(self.is_marked[i]),
                "isLinker": bool(self.is_linker[i]),
                "isTwice": bool(self.is_twice[i]),
                "holder": self.owners[i].cluster,
                "room": self.scale * self.owners[i].unit / PIXEL,
            }
            for i in (self._by_degree() if self.is_network else range(len(self.proteins)))
        ]
        found = place_labels(
            width=2 * self.reach[0] / PIXEL,
            height=2 * self.reach[1] / PIXEL,
            isPlain=self.is_plain,
            isNetwork=self.is_network,
            spots=spots,
            discs={
                own.cluster: pixels(self.scale * own.centre, self.scale * own.radius)
                for own in self.placed[1:]
                if len(own.path) == 1 or not self.is_plain
            },
            parts=list(map(described, self.inner.parts)),
            ranked=list(map(described, self.style.ranked)),
        )
        for ring in found["rings"]:
            circle = Circle(points(ring), ring["r"] * PIXEL, fill=False, lw=0.7, zorder=4)
            self.axes.add_patch(circle)
        for tag in found["tags"]:
            self._write(tag, points(tag["box"]))
            if "leader" in tag:
                ends = np.array(list(map(points, tag["leader"])))
                self.axes.plot(*ends.T, color=INK, lw=0.4, zorder=3.5)
            if tag.get("isNumber"):
                self.numbered.append(tag["cluster"]["cluster"])

    def _write(self, tag: Row, place: tuple[float, float]) -> None:
        box: Row | None = None
        if tag.get("isFramed"):
            rim = LINE if self.style.colouring else self._colour(tag["cluster"]["cluster"])
            box = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": rim, "lw": 0.8}
        elif "cluster" not in tag:
            box = {"pad": 0, "fc": "white", "lw": 0, "alpha": 0.7}
        self.axes.text(
            *place, "\n".join(tag["lines"]), size=tag["size"] * PIXEL, weight=tag["weight"],
            ha="center", va="center", color=INK, zorder=6, bbox=box, linespacing=1.05,
        )  # fmt: skip


def _title(style: MapStyle, cluster: int, width: int) -> str:
    if cluster == WHOLE:
        clusters = counted(sum(not row["parent"] for row in style.clusters.values()), "cluster")
        where = f", in {counted(len(style.regions), 'region')}" if style.regions else ""
        return wrapped(
            f"{style.run.run}: {clusters}{' at the top' * style.run.nested}{where}", width
        )
    row, module = style.discs[cluster], style.modules.get(cluster, {})
    kind = "Cluster" if cluster > WHOLE else "Region"
    facts = [f"{kind} {abs(cluster)}", counted(row["size"], "protein"), module.get("direction")]
    facts += [f"module's p = {module['p_fwer']:.2g}"] if module.get("p_fwer") else []
    facts += [f"FDR {row['fdr']:.2g}"] if row.get("fdr") is not None else []
    return f"{wrapped(row['name'], width)}\n{wrapped(', '.join(filter(None, facts)), width)}"


def _add_keys(figure: Figure, style: MapStyle, keys: list[Line2D], is_below: bool = False) -> None:
    width, height = figure.get_size_inches()
    top = 1.0
    if style.colouring:
        bar = figure.add_axes((1 + 0.15 / width, 1 - 1.6 / height, 0.12 / width, 1.3 / height))
        label = wrapped(style.colouring.name, 26)
        figure.colorbar(_mappable(style.colouring), bar, label=label, extend="both")
        top = 1 - 1.7 / height
    keys = list({key.get_label(): key for key in keys}.values())
    if keys and is_below:
        place: Row = {
            "loc": "upper center",
            "bbox_to_anchor": (0.5, 0),
            "ncols": int(width / 2.3) or 1,
        }
        figure.legend(handles=keys, fontsize=FONT_SIZE, handletextpad=0.2, columnspacing=1, **place)
    elif keys:
        figure.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, top))


def _inches(style: MapStyle, cluster: int) -> float:
    return float(np.clip((style.layout.of(cluster).radius * LONGEST_UNIT + 24) / 36, 2.6, WIDEST))


def cluster_map(style: MapStyle, cluster: int = WHOLE) -> Figure:
    if not style.clusters:
        raise PpidbError(f"The run {style.run.run} has no cluster, so there is nothing to draw.")
    if cluster not in (WHOLE, *style.discs):
        which = f"cluster {cluster} of two or more" if cluster > WHOLE else f"region {-cluster}"
        raise PpidbError(f"The run {style.run.run} has no {which}. `ppidb clusters` lists them.")
    width = height = _inches(style, cluster)
    is_network, has_regions = _is_network(style, cluster), cluster == WHOLE and style.regions
    if not is_network and (style.colouring or not has_regions):
        width = min(height + 2 * ASIDE, WIDEST)
        height = width - 2 * ASIDE
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_title(_title(style, cluster, int(14 * width)))
    picture = _Picture(axes, style, cluster)
    keys = picture.draw()
    for number in sorted(picture.numbered, key=abs):
        row = style.discs[number]
        keys.append(
            _key(
                f"{'R' * (number < WHOLE)}{abs(number)}  {row['name']}",
                to_rgba(row["colour"], 0.3),
                rim=row["colour"],
            )
        )
    _add_keys(figure, style, keys, is_below=not is_network)
    return figure


def module_sheet(style: MapStyle, top: int | None = None) -> Figure:
    """The strongest modules, or the largest, two abreast."""
    modules = style.modules
    if not modules:
        raise PpidbError(
            f"The run {style.run.run} has no module to draw. `active` and `hits` find them."
        )
    order = sorted(modules, key=lambda c: (-(modules[c]["evidence"] or 0), c))[
        : top or MOST_MODULES
    ]
    rows = [order[i : i + 2] for i in range(0, len(order), 2)]
    sizes = {cluster: min(_inches(style, cluster), 5.2) for cluster in order}
    width = max(sum(sizes[cluster] for cluster in row) for row in rows)
    height = sum(max(sizes[cluster] for cluster in row) + 0.6 for row in rows) - 0.6
    figure, keys, y = Figure(figsize=(width, height)), [], height
    for row in rows:
        x = 0.0
        for cluster, size in ((cluster, sizes[cluster]) for cluster in row):
            axes = figure.add_axes((x / width, (y - size) / height, size / width, size / height))
            axes.set_title(_title(style, cluster, int(13 * size)))
            keys += _Picture(axes, style, cluster).draw()
            x += size
        y -= max(sizes[cluster] for cluster in row) + 0.6
    _add_keys(figure, style, [key for key in keys if key.get_label() != "Members"])
    return figure
