"""Whether each sample worked: a row for each label, with a dot for each of its samples."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullFormatter

from ppidb.errors import PpidbError
from ppidb.frontends.figures.canvas import FAINT, INK, on_hover, short
from ppidb.frontends.network import GREY, PALETTE
from ppidb.store.connection import Connection

ROW, PANEL, MOST_ROWS = 0.17, 1.7, 120  # inches, inches and labels
MEASURES = {
    "n_detected": "Proteins detected",
    "depth": "Depth, relative to\nthe controls",
    "agreement": "Correlation with\nits replicates",
    "bait_rank": "The bait's rank\nby enrichment",
}
COLOURS = {"A bait's sample": PALETTE[0], "A control": GREY, "May have failed": PALETTE[3]}


def sample_plot(con: Connection, dataset: str) -> Figure:
    rows = con.result(
        """SELECT *, concat(label, ' in ' || condition) AS title FROM baits_samples($dataset)""",
        dataset=dataset,
    )
    if not rows:
        raise PpidbError("ppidb did not score this screen, so it knows nothing of the samples.")
    doubted, every = set(rows.where("problem")["title"]), list(dict.fromkeys(rows["title"]))
    shown = set(sorted(every, key=lambda title: title not in doubted)[:MOST_ROWS])
    titles = [title for title in every if title in shown]
    rows = rows.where("title", shown.__contains__).sorted(lambda row: bool(row["problem"]))
    measures = [name for name in MEASURES if set(rows[name]) != {None}]
    figure = Figure((PANEL * len(measures), ROW * (len(titles) + 1)))
    spacing = {"left": 0, "right": 1, "bottom": 0, "top": 1, "wspace": 0.18}
    panels = figure.subplots(1, len(measures), sharey=True, gridspec_kw=spacing)
    bait, control, failed = COLOURS.values()
    for axes, measure in zip(panels, measures, strict=True):
        own = rows.where(measure, lambda value: value is not None)
        colours = [failed if r["problem"] else control if r["is_control"] else bait for r in own]
        heights = list(map(titles.index, own["title"]))
        dots = axes.scatter(
            own[measure], heights, 20, colours, edgecolors="white", lw=0.4, zorder=3
        )
        dots.set_urls(on_hover(f"{row['sample']}: {row[measure]:.4g}" for row in own))
        if measure in ("depth", "bait_rank"):
            low, high = min(*own[measure], 1) / 1.5, max(*own[measure], 2) * 1.5
            axes.set(xscale="log", xlim=(low, high))
            axes.xaxis.set_major_locator(LogLocator(subs=(1,) if high > 40 * low else (1, 2, 5)))
            axes.xaxis.set_major_formatter("{x:g}")
            axes.xaxis.set_minor_formatter(NullFormatter())
        elif measure == "n_detected":
            axes.set_xlim(0, 1.08 * max(own[measure]))
        else:
            axes.set_xlim(min(*own[measure], 0.5) - 0.05, 1.03)
        axes.set_xlabel(MEASURES[measure])
        axes.grid(axis="y", color=FAINT, lw=0.3)
        axes.tick_params(axis="y", length=0)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(titles)), list(map(short, titles)))
    panels[0].set_ylim(len(titles), -1)
    for title, own in rows.where("problem").groups("title").items():
        said = short("; ".join(f"{row['sample']}: {row['problem']}" for row in own), 70)
        place = panels[-1].get_yaxis_transform()
        panels[-1].text(
            1.04, titles.index(title), said, va="center", size=6.5, color=INK, transform=place
        )
    part = f", {len(titles)} of {len(every):,} labels" * (len(titles) < len(every))
    handles = [
        Line2D([], [], marker="o", ls="", ms=4, color=c, label=k) for k, c in COLOURS.items()
    ]
    figure.legend(
        handles=handles, loc="lower left", bbox_to_anchor=(0, 1), ncols=3,
        title=f"The samples of {short(dataset)}{part}", alignment="left",
    )  # fmt: skip
    return figure
