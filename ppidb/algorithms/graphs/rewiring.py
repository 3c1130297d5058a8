"""Random networks in which every protein has as many partners as in a real one."""

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Graph, Ints
from ppidb.algorithms.graphs.oriented import Unsigned

SWAPS = 6  # tried for each edge


def rewired(graph: Graph, rng: np.random.Generator) -> Graph:
    """Swap the ends of edges, and shuffle their weights (Maslov and Sneppen 2002).

    Only edges of one origin swap, and a bait stays a bait. So each protein keeps its degree in each
    of the networks that were merged, and in a screen its numbers of prey and of baits.
    """
    return rewired_with_order(graph, rng)[0]


def rewired_with_order(graph: Graph, rng: np.random.Generator) -> tuple[Graph, Ints]:
    """Also, for each new edge, the position of the old one whose weight it has."""
    signed = graph.each_origin()
    order = np.argsort(abs(signed), kind="stable")
    origins = abs(signed[order])
    ends = np.where(signed[:, None] < 0, graph.edges[:, ::-1], graph.edges)[order]
    first, last = (np.searchsorted(origins, origins, side) for side in ("left", "right"))
    degrees, by_node = graph.degrees(), np.argsort(ends.ravel(), kind="stable")
    start = np.append(0, np.cumsum(degrees)).astype(np.uint32)
    partner, slots = ends.ravel()[by_node ^ 1].astype(np.uint32), np.empty(ends.shape, np.uint32)
    slots.ravel()[by_node] = np.arange(ends.size)
    for _ in range(SWAPS):
        others, turns = rng.integers(first, last), rng.random(len(ends)) < 0.5
        turn = rng.permutation(len(ends))
        _swap(start, partner, slots, turn, others[turn], (turns & (origins % 2 == 0))[turn])
    ends = partner[slots[:, ::-1]]
    dealt = order[np.lexsort((rng.random(len(ends)), origins))]
    new = Graph.from_edges(graph.n, ends, dealt, origins)
    dealt = new.weights.astype(np.int64)
    return new.with_weights(graph.weights[dealt]), dealt


@compiled()
def _swap(
    start: Unsigned,
    partner: Unsigned,
    slots: Unsigned,
    edges: Ints,
    others: Ints,
    turns: NDArray[np.bool_],
) -> None:
    """Make a–d and c–b of a–b and c–d, unless that gives a loop or a pair that is there.

    The graph is in compressed rows, whose lengths stay. An edge has a slot in the row of each end.
    """

    def are_apart(a: int, b: int) -> bool:
        if start[a + 1] - start[a] > start[b + 1] - start[b]:
            a, b = b, a
        is_met = a == b
        for slot in range(start[a], start[a + 1]):
            is_met |= partner[slot] == b
        return not is_met

    for step in range(len(edges)):
        i, j, turn = edges[step], others[step], int(turns[step])
        of_a, of_b, of_c, of_d = slots[i, 0], slots[i, 1], slots[j, turn], slots[j, 1 - turn]
        a, b, c, d = partner[of_b], partner[of_a], partner[of_d], partner[of_c]
        if are_apart(a, d) and are_apart(c, b):
            partner[of_a], partner[of_b], partner[of_c], partner[of_d] = d, c, b, a
            slots[i, 1], slots[j, 1 - turn] = of_d, of_b
