"""An UpSet plot of the pairs that a screen's conditions share."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ppidb.errors import PpidbError
from ppidb.frontends.figures.canvas import FAINT, INK, short, wrapped
from ppidb.prose import counted
from ppidb.store.connection import Connection

MOST_SETS, CELL, BARS, TOTALS = 30, 0.3, 1.7, 1.0  # the last three in inches


def upset_plot(con: Connection, dataset: str, top: int | None = None) -> Figure:
    rows = con.result("FROM baits_conditions($dataset)", dataset=dataset)
    if not (every := rows.where("n_pairs")):
        raise PpidbError(
            f"{dataset} has no bait that was run in all of three or more conditions, and caught "
            "something. `ppidb diff` compares two."
        )
    query = "SELECT DISTINCT condition FROM bait WHERE dataset = $dataset ORDER BY ALL"
    conditions, sets = con.column(query, dataset=dataset), every.head(top or MOST_SETS)
    holds = np.array([[name in own for own in every["conditions"]] for name in conditions])
    totals, holds = holds @ every["n_pairs"], holds[:, : len(sets)]
    width, height = CELL * len(sets), 0.75 * CELL * len(conditions)
    figure = Figure(figsize=(width, height))
    across, down = (-0.5, len(sets) - 0.5), (len(conditions) - 0.5, -0.5)

    matrix = figure.add_axes((0, 0, 1, 1), xlim=across, ylim=down, xticks=[])
    x, y = np.meshgrid(np.arange(len(sets)), np.arange(len(conditions)))
    matrix.scatter(x, y, 55, np.where(holds, INK, "#e1e6ec").ravel().tolist(), lw=0)
    matrix.vlines(x[0], holds.argmax(axis=0), len(y) - 1 - holds[::-1].argmax(axis=0), INK, lw=1.4)
    matrix.set_yticks(y[:, 0], map(short, conditions))
    matrix.tick_params(length=0)
    matrix.spines[:].set_visible(False)

    bars = figure.add_axes((0, 1 + 0.05 / height, 1, BARS / height), xlim=across, xticks=[])
    bars.bar_label(bars.bar(x[0], sets["n_pairs"], 0.65, color=INK), fmt="{:,.0f}", size=7)
    bars.set_ylabel("Pairs in just these")
    bars.margins(y=0.12)
    bars.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    bars.spines[["top", "right"]].set_visible(False)
    title = f"{dataset}: {counted(sum(every['n_pairs']), 'pair')} of a bait and a prey"
    title += f", in the {len(sets)} largest of {len(every):,} sets" * (len(sets) < len(every))
    if left_out := sum(rows["n_other_pairs"]):
        title += f". {left_out:,} more are of baits that were not run in every condition"
    bars.set_title(wrapped(title, max(int(13 * (width + TOTALS)), 50)), loc="left")

    beside = figure.add_axes((1 + 0.1 / width, 0, TOTALS / width, 1), ylim=down, yticks=[])
    beside.bar_label(beside.barh(y[:, 0], totals, 0.6, color=FAINT), fmt=" {:,.0f}", size=7)
    beside.set(xticks=[], xlabel="Pairs in all")
    beside.spines[:].set_visible(False)
    return figure
