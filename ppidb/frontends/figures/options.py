"""The options of `figure`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ppidb.features.screens.options import screen_option
from ppidb.options import Location, Options, choice, names, option, required, whole

KINDS = ("dotplot", "bait", "diff")
SUFFIXES = ("svg", "pdf", "png")


@dataclass(frozen=True)
class Figure(Options):
    kind: str = required(
        "dotplot, of baits and prey; bait, with its prey around it; or diff, a cluster with its "
        "gained and lost edges.",
        choice("kind of figure", KINDS),
        argument=True,
    )
    output: Location = required("The .svg, .pdf or .png file to write.", flags=("--output", "-o"))
    _: KW_ONLY
    dataset: str | None = screen_option()
    run: str | None = option(None, "A run, which stands for its dataset or its latest diff.")
    baits: Sequence[str] = option(
        (),
        "A bait, by its name, gene or label; repeat for a dot plot of several. By default all, or "
        "the one with most prey.",
        names,
        flags=("--bait",),
    )
    condition: str | None = option(None, "Only this condition of the screen.")
    top: int | None = option(
        None, "The most prey of each bait to draw. By default as many as fit a page.", whole(1, 500)
    )
    diff: str | None = option(None, "The diff; by default the latest.")
    cluster: int | None = option(None, "The cluster; by default the most changed.", whole(1))
