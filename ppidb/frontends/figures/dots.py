"""The bait × prey dot plot: colour for abundance, size for relative abundance, rim for FDR."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ppidb.errors import PpidbError
from ppidb.frontends.figures.canvas import FAINT, INK, POINTS, on_hover, short, text_width, wrapped
from ppidb.store.connection import Connection
from ppidb.store.rows import Row, Rows

MOST_COLUMNS, ROWS_ON_A_PAGE = 80, 70
CELL, DOT = 0.17, 10.5  # inches; and points, across the largest
BETWEEN_PANELS = 0.7  # inches, beside the room for the baits' names
ABUNDANCES = {
    "spectral_count": "Mean spectral count",
    "fold_change": "Fold change",
    "score": "Score",
}
FULL_COLOUR = 50  # spectra, or fold
RIMS = {"FDR ≤ 0.01": "black", "FDR ≤ 0.05": "#3b7dd8", "FDR above 0.05": "#cfd8e3"}


def with_abundance(rows: Rows) -> tuple[Rows, str | None]:
    """The rows with a column `abundance`, and its title; None if the screen measures nothing."""
    measure = next((name for name in ABUNDANCES if any((v or 0) > 0 for v in rows[name])), None)
    values = [min(max(v or 0, 0), 1e9) for v in rows[measure]] if measure else [1] * len(rows)
    return rows.assign(abundance=map(float, values)), ABUNDANCES.get(measure or "")


def _most_abundant(hits: Rows, top: int | None) -> tuple[set[str], int]:
    """The prey that are among the `top` of some column; by default as many as fit a page."""
    ranks: dict[str, int] = {}  # each prey's best
    for own in hits.sorted(lambda row: -row["abundance"]).groups("column").values():
        for rank, prey in enumerate(own["prey"], 1):
            ranks[prey] = min(rank, ranks.get(prey, rank))
    if top is None:
        beyond = sorted(ranks.values())[ROWS_ON_A_PAGE:]
        top = max(beyond[0] - 1, 1) if beyond else len(hits)
    return {prey for prey, rank in ranks.items() if rank <= top}, top


@dataclass(frozen=True)
class Panel:
    """`rows` have x among the columns and y among the prey."""

    rows: Rows
    columns: list[str]
    prey: list[str]
    measure: str | None
    highest: float  # abundance, in any panel
    title: str


def dot_panels(
    con: Connection,
    dataset: str,
    baits: Sequence[str] = (),
    condition: str | None = None,
    top: int | None = None,
) -> list[Panel]:
    """Of equal widths. Each has its own baits' prey, and all have the same scales."""
    query = (
        "FROM dot_plot($dataset, bait_names := $baits) WHERE condition = coalesce($own, condition)"
    )
    rows = con.result(query, dataset=dataset, baits=list(baits) or None, own=condition)
    rows, measure = with_abundance(rows)
    run = con.rows(
        """SELECT DISTINCT bait, condition FROM bait
           WHERE dataset = $dataset AND condition = coalesce($own, condition)
               AND coalesce(list_contains($baits::VARCHAR[], bait), true) ORDER BY ALL""",
        dataset=dataset,
        baits=list(baits) or None,
        own=condition,
    )
    has_conditions = len({where for _, where in run}) > 1

    def column_of(bait: str, where: str) -> str:
        return f"{bait} · {where}" if has_conditions else bait

    columns = list(starmap(column_of, run))
    rows = rows.assign(
        column=map(column_of, rows["bait"], rows["condition"]),
        passes=(outcome == "passed" for outcome in rows["outcome"]),
    )
    if not rows.where("passes"):
        raise PpidbError("No prey of these baits passes the filters, so there is nothing to draw.")
    most = {name: max(own["abundance"]) for name, own in rows.groups("prey").items()}
    rows = rows.assign(
        share=(r["abundance"] / most[r["prey"]] if most[r["prey"]] else 1 for r in rows)
    )
    n, panels = -(-len(columns) // MOST_COLUMNS), []
    for i, part in enumerate(np.array_split(columns, n), 1):
        own, prey, shown = _arranged(
            rows.where("column", set(part).__contains__), part.tolist(), top
        )
        title = f"{dataset}{f', part {i} of {n}' * (n > 1)}, {shown}"
        panels.append(Panel(own, part.tolist(), prey, measure, max(most.values()), title))
    return [panel for panel in panels if panel.prey]


def _arranged(rows: Rows, columns: list[str], top: int | None) -> tuple[Rows, list[str], str]:
    """The rows that are drawn, their prey's symbols, and which those are."""
    hits = rows.where("passes")
    chosen, top = _most_abundant(hits, top)
    rows = rows.where("prey", chosen.__contains__)
    rows = rows.take([i for i, row in enumerate(rows) if row["abundance"] or row["passes"]])
    rows = rows.assign(x=map(columns.index, rows["column"]))
    # Each prey lies with the bait that caught most of it.
    best = rows.sorted(lambda row: (not row["passes"], -row["abundance"])).groups("prey")
    prey = sorted(best, key=lambda name: best[name]["x"][0])
    rows = rows.assign(y=map({name: i for i, name in enumerate(prey)}.get, rows["prey"]))
    symbols, n_all = [best[name]["symbol"][0] for name in prey], len(set(hits["prey"]))
    shown = (
        f"{len(prey):,} of {n_all:,} prey: the top {top} of each bait"
        if len(prey) < n_all
        else f"{n_all:,} prey"
    )
    return rows, symbols, shown


def dot_plot(panels: Sequence[Panel]) -> Figure:
    """One below another."""
    tops = [8 * max(map(text_width, map(short, own.columns))) / POINTS for own in panels]
    heights = [max(CELL * len(own.prey), 2.7 * (len(panels) > 1)) for own in panels]
    width = CELL * max(len(own.columns) for own in panels)
    y = height = sum(heights) + sum(top + BETWEEN_PANELS for top in tops[1:])
    figure = Figure(figsize=(width, height))
    for panel, room, top in zip(panels, heights, [*tops[1:], 0], strict=True):
        across, down = CELL * len(panel.columns) / width, CELL * len(panel.prey) / height
        _draw(figure, figure.add_axes((0, y / height - down, across, down)), panel)
        y -= room + top + BETWEEN_PANELS
    return figure


def _in_words(row: Row, measure: str | None) -> str:
    facts = [f"{measure.lower()} {row['abundance']:.4g}"] if measure else []
    facts += [] if row["bfdr"] is None else [f"FDR {row['bfdr']:.2g}"]
    facts += ["passes" if row["passes"] else "does not pass"]
    return f"{row['symbol']} with {row['column']}: {', '.join(facts)}"


def _draw(figure: Figure, axes: Axes, panel: Panel) -> None:
    rows, columns, prey, measure = panel.rows, panel.columns, panel.prey, panel.measure
    width, height = CELL * len(columns), CELL * len(prey)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(prey) - 0.5, -0.5))
    axes.set_xticks(range(len(columns)), map(short, columns), rotation=90)
    axes.set_yticks(range(len(prey)), map(short, prey))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    for i, label in enumerate(axes.get_xticklabels()):
        label.set_gid(f"column-{len(figure.axes)}-{i}")  # which the report keeps in view
    axes.grid(color="#eef1f5", linewidth=0.5)
    axes.set_axisbelow(True)
    axes.spines[:].set_color(FAINT)
    axes.set_xlabel(wrapped(panel.title, 60), loc="left")
    abundance, bfdr = np.array(rows["abundance"]), np.array(rows["bfdr"], float)
    strict, lenient, failed = RIMS.values()
    has_fdr = not np.isnan(bfdr).all()
    sure = [bfdr <= 0.01, bfdr <= 0.05] if has_fdr else [np.array(rows["passes"])] * 2
    rims = np.select(sure, [strict, lenient], failed).tolist()
    highest = min(panel.highest, FULL_COLOUR)
    dots = axes.scatter(
        rows["x"], rows["y"], DOT**2 * np.clip(rows["share"], 0.03, 1), abundance,
        cmap="Blues", vmin=0, vmax=highest, edgecolors=rims, linewidths=0.9,
    )  # fmt: skip
    dots.set_urls(on_hover(_in_words(row, measure) for row in rows))

    def beside(down: float) -> tuple[float, float]:
        return 1 + 0.2 / width, 1 - down / height

    def key(label: str, size: float, rim: str) -> Line2D:
        return Line2D([], [], ls="", marker="o", ms=size, mfc="white", mec=rim, label=label)

    named = RIMS if has_fdr else {"Passes": strict, "Fails": failed}
    keys = [key(label, DOT * 0.8, rim) for label, rim in named.items()]
    place: Row = {"loc": "upper left", "borderaxespad": 0, "bbox_transform": axes.transAxes}
    figure.legend(handles=keys, bbox_to_anchor=beside(0), **place)
    if measure:
        keys = [key(f"{share:.0%}", DOT * share**0.5, INK) for share in (0.1, 0.5, 1)]
        title = "Of the prey's highest"
        figure.legend(
            handles=keys, title=title, alignment="left", bbox_to_anchor=beside(0.7), **place
        )
        left, bottom = beside(2.7)
        bar = axes.inset_axes((left + 0.08 / width, bottom, 0.12 / width, 1 / height))
        extend = "max" if panel.highest > highest else "neither"
        figure.colorbar(dots, bar, label=measure, extend=extend)
