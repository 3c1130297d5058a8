"""A hierarchy and its regions on the screen."""

from ppidb.frontends.cli.printing import SCREEN_ROWS, draw, first_few, say
from ppidb.store.rows import Rows


def _abridged(clusters: Rows, limit: int) -> dict[int, int]:
    """The levels, from 0, of the clusters with the strongest labels, or else the largest.

    What holds them comes along, unless it has no label and only wraps one of them.
    """
    paths: dict[int, list[int]] = {}
    for cluster, parent in zip(clusters["cluster"], clusters["parent"], strict=True):
        paths[cluster] = [*paths.get(parent, []), cluster]
    labelled = set(clusters.select("cluster", "label").where("label")["cluster"])
    ranked = clusters.select("cluster", "q").sorted(
        lambda row: (row["cluster"] not in labelled, row["q"] is None, row["q"], row["cluster"])
    )
    shown: set[int] = set()
    passed: set[int] = set()
    for cluster in ranked["cluster"]:
        fork = [above for above in paths[cluster] if above in passed][-1:]
        added = {cluster, *fork, *labelled.intersection(paths[cluster])}
        if len(shown | added) <= limit:
            shown |= added
            passed.update(paths[cluster])
    return {cluster: len(shown.intersection(paths[cluster])) - 1 for cluster in shown}


def _branches(levels: list[int]) -> list[str]:
    """What to draw before each name, given the rows' levels from 0."""
    drawn, goes_on = [], list[bool]()
    for level in reversed(levels):
        *above, has_next = (goes_on + [False] * (level + 1))[: level + 1]
        lines = "".join("│ " if is_open else "  " for is_open in above[1:])
        drawn.append(lines + ("├ " if has_next else "└ ") if level else "")
        goes_on = [*above, True]
    return drawn[::-1]


def print_tree(clusters: Rows, limit: int | None) -> None:
    """Print the rows of `clusters`, each under its parent."""
    limit = SCREEN_ROWS if limit is None else limit or len(clusters)
    levels = _abridged(clusters, limit)
    shown = clusters.where("cluster", levels.__contains__)
    branches = _branches([levels[cluster] for cluster in shown["cluster"]])
    shown = shown.assign(
        name=[branch + name for branch, name in zip(branches, shown["name"], strict=True)],
        members=map(first_few, shown["leaders"]),
    )
    draw(shown.select("cluster", "name", "size", "fdr", "stability", "hits", "q", "members"))
    if set(shown["fdr"]) - {None}:
        say("fdr is for being denser than chance; hits and q are for the label.", "dim")
    if None in shown["label"]:
        say("A name in [brackets] is no finding: it gives leading members or parts.", "dim")
    if more := len(clusters) - len(shown):
        say(f"… and {more:,} more. --cluster N opens one; --limit 0 prints them all.", "dim")


def print_regions(regions: Rows, limit: int = 0) -> None:
    limit = limit or len(regions)
    say(f"Regions: {len(regions)}, to find your way by; they are not findings", "bold")
    draw(regions.head(limit).select("region", "name", "size", "hits", "n_clusters"))
    more = f"… and {len(regions) - limit} more. " if len(regions) > limit else ""
    say(f"{more}hits carry the name's term. `ppidb clusters --region N` opens one.", "dim")
