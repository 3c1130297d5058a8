"""The options of `figure`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.features.inputs.options import Given, names_or_lists
from ppidb.features.scoring.options import rows_option
from ppidb.frontends.outputs import FIGURES
from ppidb.options import Location, Options, choice, names, option, required, whole

SUFFIXES = ("svg", "pdf", "png")


def highlight_option() -> Any:
    return option(
        (),
        "Proteins to mark: names joined by commas, a list file or a loaded list.",
        names_or_lists,
    )


def color_option() -> Any:
    return option(None, "Colour proteins by a number in an omics table.", metavar="TABLE.COLUMN")


def lists_option() -> Any:
    return option(
        (), "A gene list that `hits` has tested; may be repeated.", names, flags=("--list",)
    )


def scores_option() -> Any:
    return option(
        (),
        "Rank terms on this column, as `score --terms` does; may be repeated.",
        names,
        flags=("--score",),
        metavar="TABLE.COLUMN",
    )


@dataclass(frozen=True)
class Figure(Options):
    kind: str = required(
        "; ".join(f"{kind}: {figure.about}" for kind, figure in FIGURES.items()) + ".",
        choice("kind of figure", FIGURES),
        argument=True,
    )
    output: Location | None = option(
        None, "The .svg, .pdf or .png file to write.", flags=("--output", "-o")
    )
    _: KW_ONLY
    run: str | None = option(
        None, "The run; by default the latest. It also stands for its dataset or diff."
    )
    cluster: int | None = option(
        None, "The cluster. For a diff, by default the most changed, if any is.", whole(1)
    )
    region: int | None = option(None, "For the map, one region in place of all.", whole(1))
    protein: str | None = option(None, "The protein to draw with its partners.")
    color_by: str | None = color_option()
    highlight: Sequence[Given] = highlight_option()
    lists: Sequence[str] = lists_option()
    scores: Sequence[str] = scores_option()
    rows: str | None = rows_option()
    dataset: str | None = option(None, "The dataset, when there is more than one.")
    baits: Sequence[str] = option(
        (),
        "A bait, by its name, gene or label; repeat for a picture of several. By default all, or "
        "the one with most prey.",
        names,
        flags=("--bait",),
    )
    condition: str | None = option(None, "Only this condition of the screen.")
    top: int | None = option(
        None,
        "The most modules, terms, prey or partners to draw. By default as many as fit a page.",
        whole(1, 500),
    )
    diff: str | None = option(None, "The diff; by default the latest.")
