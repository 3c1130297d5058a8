"""Volcano plots of the baits that ppidb scored, each against its controls."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ppidb.algorithms.graphs.graph import Floats
from ppidb.errors import PpidbError
from ppidb.frontends.delimited import visible
from ppidb.frontends.figures.canvas import FAINT, INK, POINTS, on_hover, wrapped
from ppidb.frontends.figures.labels import place_labels
from ppidb.frontends.network import PALETTE
from ppidb.prose import counted
from ppidb.store.connection import Connection
from ppidb.store.rows import Rows

MOST_PANELS, IN_A_ROW = 48, 3
ALONE, AMONG_OTHERS = (4.2, 25), (2.3, 10)  # a panel's side in inches, and the hits that it names
LEFT, BELOW, ABOVE = 0.6, 0.5, 0.35  # inches around a panel
HIT, BAIT, RADIUS = PALETTE[0], PALETTE[3], 1.8
PIXEL = 6.5 / 11  # points to a pixel of the script that places labels, whose text has 11
Pulldown = tuple[str, str]  # a bait and its condition


def scored_baits(
    con: Connection, dataset: str, baits: Sequence[str] = (), condition: str | None = None
) -> list[Pulldown]:
    return con.rows(
        """SELECT DISTINCT bait, condition
           FROM pull_down SEMI JOIN scorings($dataset) USING (network)
           WHERE dataset = $dataset AND condition = coalesce($own, condition)
               AND coalesce(list_contains($baits::VARCHAR[], bait), true) ORDER BY ALL""",
        dataset=dataset,
        baits=list(baits) or None,
        own=condition,
    )


def _name(axes: Axes, side: float, places: Floats, rows: Rows, most: int) -> None:
    """`places` are shares of the panel. The bait is named first, and then the best hits."""
    size = side * POINTS / PIXEL
    spots = [
        {"x": x, "y": y, "r": RADIUS / PIXEL, "symbol": visible(row["symbol"])}
        | {"isMarked": row["is_bait"], "room": 99 * (row["is_hit"] and i <= most)}
        for i, (row, (x, y)) in enumerate(zip(rows, (places * size).tolist(), strict=True))
    ]
    view = {"discs": {}, "parts": [], "ranked": [], "isNetwork": True}
    for tag in place_labels(width=size, height=size, spots=spots, **view)["tags"]:
        axes.text(
            tag["box"]["x"] / size, tag["box"]["y"] / size, tag["lines"][0], ha="center",
            va="center", size=tag["size"] * PIXEL, weight=tag["weight"], color=INK,
            transform=axes.transAxes,
        )  # fmt: skip
        if "leader" in tag:
            ends = np.array([[end["x"], end["y"]] for end in tag["leader"]]) / size
            axes.plot(*ends.T, color=INK, lw=0.3, transform=axes.transAxes)


def _panel(axes: Axes, rows: Rows, title: str, side: float, most: int) -> None:
    points = np.column_stack(
        [np.log2(rows["fold_change"]), -np.log10(np.clip(rows["p"], 1e-300, 1))]
    )
    low, high = np.minimum(points.min(axis=0), (-1, 0)), np.maximum(points.max(axis=0), (2, 3))
    low, high = low - (high - low) * 0.04, high + (high - low) * (0.16, 0.08)
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    places = (points - low) / (high - low)
    is_bait, is_hit = np.array(rows["is_bait"]), np.array(rows["is_hit"])
    # Of the others that would lie on top of each other, one is drawn.
    cells = np.round(places * side * POINTS / RADIUS)
    is_drawn = (
        is_hit | is_bait | np.isin(range(len(rows)), np.unique(cells, axis=0, return_index=True)[1])
    )
    rest = points[is_drawn & ~is_hit & ~is_bait]
    axes.plot(*rest.T, "o", color=FAINT, markersize=1.6 * RADIUS, markeredgewidth=0)
    for chosen, colour in ((is_hit & ~is_bait, HIT), (is_bait, BAIT)):
        dots = axes.scatter(
            points[chosen, 0], points[chosen, 1], s=(2 * RADIUS) ** 2, c=colour, lw=0, zorder=3
        )
        dots.set_urls(
            on_hover(
                f"{row['symbol']}: {row['fold_change']:.3g}-fold, FDR {row['bfdr']:.2g}"
                for row, own in zip(rows, chosen, strict=True)
                if own
            )
        )
    is_in_the_way = is_hit | is_bait | is_drawn & (places[:, 1] > 0.1)
    in_the_way = rows.assign(own=is_in_the_way.tolist()).where("own")
    _name(axes, side, places[is_in_the_way], in_the_way, most)
    hits = counted(int((is_hit & ~is_bait).sum()), "hit")
    axes.set_title(wrapped(f"{title}: {hits}", int(side * 15)), loc="left", size=8)
    axes.set(xlabel="log₂ fold change over the controls", ylabel="−log₁₀ p")
    axes.spines[["top", "right"]].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))


def volcano_plots(
    con: Connection, dataset: str, pulldowns: Sequence[Pulldown], top: int | None = None
) -> Figure:
    if not pulldowns:
        raise PpidbError(
            "ppidb scored no such bait. A volcano plot needs its counts or intensities."
        )
    if len(pulldowns) > MOST_PANELS:
        raise PpidbError(
            f"{len(pulldowns):,} plots do not fit one figure. Choose up to {MOST_PANELS} with "
            "--bait or --condition."
        )
    rows = con.result(
        """SELECT bait, condition, symbol, fold_change, p, bfdr, is_bait,
               outcome = 'passed' AS is_hit
           FROM scored_pairs($dataset) WHERE list_contains($baits::VARCHAR[], bait)
           ORDER BY is_bait DESC, is_hit DESC, score DESC, prey""",
        dataset=dataset,
        baits=[bait for bait, _ in pulldowns],
    ).groups("bait")
    has_conditions = len({condition for _, condition in scored_baits(con, dataset)}) > 1
    side, most = AMONG_OTHERS if pulldowns[1:] else ALONE
    across, down = min(len(pulldowns), IN_A_ROW), -(-len(pulldowns) // IN_A_ROW)
    width, height = across * (side + LEFT), down * (side + BELOW + ABOVE)
    figure = Figure((width, height))
    for i, (bait, condition) in enumerate(pulldowns):
        left = LEFT + i % IN_A_ROW * (side + LEFT)
        bottom = BELOW + (down - 1 - i // IN_A_ROW) * (side + BELOW + ABOVE)
        axes = figure.add_axes((left / width, bottom / height, side / width, side / height))
        title = f"{bait} in {condition}" if has_conditions else bait
        _panel(axes, rows[bait].where("condition", condition.__eq__), title, side, top or most)
    fdr = con.value("SELECT filters.max_fdr::DOUBLE FROM dataset WHERE dataset = $d", d=dataset)
    keys = {
        "The bait": BAIT,
        f"Twofold or more, at an FDR of {fdr:g}" if fdr < 1 else "Kept": HIT,
        "Also detected": FAINT,
    }
    handles = [Line2D([], [], marker="o", ls="", ms=4, color=c, label=k) for k, c in keys.items()]
    figure.legend(handles=handles, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3)
    return figure
