"""Short paths between two sets of nodes. It needs only NumPy, which is quick to import."""

import heapq
from collections.abc import Iterator
from itertools import count

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Ints

MOST_TRIED = 100_000  # beginnings of paths


def steps_from(n: int, arcs: Ints, sources: Ints) -> Floats:
    """How many arcs lead from the nearest source to each node; infinity if none do."""
    steps = np.full(n, np.inf)
    reached = sources
    for step in count():
        if not len(reached):
            break
        steps[reached] = step
        arcs = arcs[np.isinf(steps[arcs[:, 1]])]
        reached = arcs[steps[arcs[:, 0]] == step, 1]
    return steps


def within(n: int, arcs: Ints, sources: Ints, targets: Ints, most: float) -> Ints:
    """The arcs that lie on a walk of at most so many steps."""
    before, after = steps_from(n, arcs, sources), steps_from(n, arcs[:, ::-1], targets)
    return arcs[before[arcs[:, 0]] + 1 + after[arcs[:, 1]] <= most]


def cheapest(
    n: int, arcs: Ints, costs: Floats, sources: Ints, targets: Ints, most: int
) -> Iterator[list[int]]:
    """Paths of at most so many steps, without a loop, in the order of their cost (A*)."""
    order = np.argsort(arcs[:, 0], kind="stable")
    (tails, heads), costs = arcs[order].T, costs[order]
    start = np.searchsorted(tails, np.arange(n + 1))
    rest = np.full((most + 1, n), np.inf)  # the least cost to a target, with so many steps left
    rest[:, targets] = 0
    for left in range(1, most + 1):
        np.minimum.at(rest[left], tails, costs + rest[left - 1, heads])
    waiting = sorted((rest[most, a], 0.0, [a]) for a in sources.tolist() if rest[most, a] < np.inf)
    for _ in range(MOST_TRIED):
        if not waiting:
            return
        _, spent, path = heapq.heappop(waiting)
        if path[-1] in targets:
            yield path
            continue
        own = slice(start[path[-1]], start[path[-1] + 1])
        so_far = spent + costs[own]
        bounds = (so_far + rest[most - len(path), heads[own]]).round(9)
        for bound, cost, node in zip(bounds, so_far, heads[own].tolist(), strict=True):
            if bound < np.inf and node not in path:
                heapq.heappush(waiting, (bound, cost, [*path, node]))
