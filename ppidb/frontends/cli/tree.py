"""A hierarchy on the screen."""

from typing import TYPE_CHECKING

from ppidb.frontends.cli.printing import SCREEN_ROWS, as_table, draw, first_few, say

if TYPE_CHECKING:
    import pandas as pd


def _chosen(clusters: "pd.DataFrame", limit: int) -> set[int]:
    """The clusters with the strongest labels, or else the largest, and all that hold them."""
    parents = dict(zip(clusters["cluster"], clusters["parent"].fillna(0), strict=True))
    ranked = clusters.assign(unnamed=clusters["label"].isna())
    chosen: set[int] = set()
    for cluster in ranked.sort_values(["unnamed", "q", "cluster"])["cluster"]:
        line = set()
        while cluster in parents and cluster not in chosen:
            line.add(cluster)
            cluster = parents[cluster]
        if len(chosen) + len(line) <= limit:
            chosen |= line
    return chosen


def _branches(levels: list[int]) -> list[str]:
    """What to draw before each name, given the rows' levels from 0."""
    drawn, goes_on = [], list[bool]()
    for level in reversed(levels):
        *above, has_next = (goes_on + [False] * (level + 1))[: level + 1]
        lines = "".join("│ " if is_open else "  " for is_open in above[1:])
        drawn.append(lines + ("├ " if has_next else "└ ") if level else "")
        goes_on = [*above, True]
    return drawn[::-1]


def print_tree(clusters: "pd.DataFrame", limit: int | None) -> None:
    """Print the rows of `clusters`, each under its parent."""
    limit = SCREEN_ROWS if limit is None else limit or len(clusters)
    shown = clusters[clusters["cluster"].isin(_chosen(clusters, limit))]
    branches = _branches((shown["level"] - shown["level"].min()).tolist())
    shown = shown.assign(
        name=[branch + name for branch, name in zip(branches, shown["name"], strict=True)],
        members=shown["members"].map(first_few),
    )
    draw(as_table(shown[["cluster", "name", "size", "stability", "hits", "q", "members"]]))
    if shown["label"].isna().any():
        say("A name in [brackets] is no finding: it gives leading members or parts.", "dim")
    if more := len(clusters) - len(shown):
        say(f"… and {more:,} more. --cluster N opens one; --limit 0 prints them all.", "dim")
