"""Changed copies of a network."""

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.graphs.graph import Graph


def keeping_edges(graph: Graph, kept: NDArray[np.bool_]) -> Graph:
    return Graph(graph.n, graph.edges[kept], graph.weights[kept])


def touching(graph: Graph, nodes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which edges have an end among these nodes."""
    return nodes[graph.edges[:, 0]] | nodes[graph.edges[:, 1]]


def keeping_nodes(graph: Graph, kept: NDArray[np.bool_]) -> Graph:
    """The graph among these nodes, which are numbered afresh in the same order."""
    inside = keeping_edges(graph, ~touching(graph, ~kept))
    return Graph(int(kept.sum()), (np.cumsum(kept) - 1)[inside.edges], inside.weights)


def with_edges_deleted(graph: Graph, count: int, rng: np.random.Generator) -> Graph:
    return keeping_edges(graph, rng.permutation(len(graph.edges)) >= count)


def with_edges_added(graph: Graph, count: int, rng: np.random.Generator) -> Graph:
    """Join random pairs that are not yet joined. They draw their weights from the real edges."""
    n = graph.n
    present = graph.edges[:, 0] * n + graph.edges[:, 1]
    count = min(count, n * (n - 1) // 2 - len(present))
    added: dict[int, None] = {}
    while len(added) < count:
        a, b = np.sort(rng.integers(n, size=(2, 2 * count)), axis=0)
        added |= dict.fromkeys((a * n + b)[(a < b) & ~np.isin(a * n + b, present)].tolist())
    pairs = np.column_stack(np.divmod(np.array(list(added)[:count], dtype=np.int64), n))
    weights = np.concatenate([graph.weights, rng.choice(graph.weights, count)])
    return Graph.from_edges(n, np.vstack([graph.edges, pairs]), weights)
