"""The bait × prey dot plot: colour for abundance, size for relative abundance, rim for FDR."""

from collections.abc import Sequence
from itertools import starmap

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ppidb.errors import PpidbError
from ppidb.frontends.figures.canvas import FAINT, INK, short, wrapped
from ppidb.store.connection import Connection
from ppidb.store.rows import Rows

MOST_COLUMNS, ROWS_ON_A_PAGE = 80, 70
CELL, DOT = 0.17, 10.5  # inches; and points, across the largest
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


def dot_plot(
    con: Connection,
    dataset: str,
    baits: Sequence[str] = (),
    condition: str | None = None,
    top: int | None = None,
) -> Figure:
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
    if not (hits := rows.where("passes")):
        raise PpidbError("No prey of these baits passes the filters, so there is nothing to draw.")
    if len(columns) > MOST_COLUMNS:
        raise PpidbError(
            f"{len(columns):,} baits and conditions are more than the {MOST_COLUMNS} that fit. "
            "Choose some with --bait or --condition."
        )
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
    return _draw(rows, columns, symbols, measure, f"{dataset}, {shown}")


def _draw(
    rows: Rows, columns: list[str], prey: list[str], measure: str | None, title: str
) -> Figure:
    width, height = CELL * len(columns), CELL * len(prey)
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes(
        (0, 0, 1, 1), xlim=(-0.5, len(columns) - 0.5), ylim=(len(prey) - 0.5, -0.5)
    )
    axes.set_xticks(range(len(columns)), map(short, columns), rotation=90)
    axes.set_yticks(range(len(prey)), map(short, prey))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.grid(color="#eef1f5", linewidth=0.5)
    axes.set_axisbelow(True)
    axes.spines[:].set_color(FAINT)
    axes.set_xlabel(wrapped(title, 60), loc="left")
    abundance, bfdr = np.array(rows["abundance"]), np.array(rows["bfdr"], float)
    most = {name: max(own["abundance"]) for name, own in rows.groups("prey").items()}
    relative = np.array([r["abundance"] / most[r["prey"]] if most[r["prey"]] else 1 for r in rows])
    strict, lenient, failed = RIMS.values()
    has_fdr = not np.isnan(bfdr).all()
    sure = [bfdr <= 0.01, bfdr <= 0.05] if has_fdr else [np.array(rows["passes"])] * 2
    rims = np.select(sure, [strict, lenient], failed).tolist()
    highest = min(abundance.max(), FULL_COLOUR)
    dots = axes.scatter(
        rows["x"], rows["y"], DOT**2 * relative.clip(0.03), abundance,
        cmap="Blues", vmin=0, vmax=highest, edgecolors=rims, linewidths=0.9,
    )  # fmt: skip

    def beside(down: float) -> tuple[float, float]:
        return 1 + 0.2 / width, 1 - down / height

    def key(label: str, size: float, rim: str) -> Line2D:
        return Line2D([], [], ls="", marker="o", ms=size, mfc="white", mec=rim, label=label)

    named = RIMS if has_fdr else {"Passes": strict, "Fails": failed}
    keys = [key(label, DOT * 0.8, rim) for label, rim in named.items()]
    figure.legend(handles=keys, loc="upper left", bbox_to_anchor=beside(0), borderaxespad=0)
    if measure:
        keys = [key(f"{share:.0%}", DOT * share**0.5, INK) for share in (0.1, 0.5, 1)]
        figure.legend(
            handles=keys, title="Of the prey's highest", loc="upper left", alignment="left",
            bbox_to_anchor=beside(0.7), borderaxespad=0,
        )  # fmt: skip
        left, bottom = beside(2.7)
        bar = figure.add_axes((left + 0.08 / width, bottom, 0.12 / width, 1 / height))
        extend = "max" if abundance.max() > highest else "neither"
        figure.colorbar(dots, bar, label=measure, extend=extend)
    return figure
