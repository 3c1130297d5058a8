"""Edge weights from shared neighbours."""

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Graph

EDGES_AT_ONCE = 20_000  # bounds the memory that hubs' rows take


def neighbour_jaccard(graph: Graph) -> Floats:
    """The Jaccard index of each edge's two closed neighbourhoods."""
    adjacency = graph.unweighted().adjacency()
    shared = np.full(len(graph.edges), 2.0)  # the edge's own two ends
    for start in range(0, len(graph.edges), EDGES_AT_ONCE):
        a, b = graph.edges[start : start + EDGES_AT_ONCE].T
        shared[start : start + EDGES_AT_ONCE] += adjacency[a].multiply(adjacency[b]).sum(axis=1)
    sizes = graph.degrees()[graph.edges].sum(axis=1) + 2
    return shared / (sizes - shared)


def neighbourhood(graph: Graph) -> Graph:
    """Multiply each weight by the squared Jaccard index, which breaks up dense networks."""
    return graph.with_weights(graph.weights * neighbour_jaccard(graph) ** 2)
