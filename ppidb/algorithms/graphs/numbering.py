"""Number nodes by their place in a graph, so that their names decide no tie."""

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.graphs.graph import Graph, Ints

ROUNDS = 4


def structural_numbers(graph: Graph) -> Ints:
    """Each node's rank by a hash of its surroundings (Weisfeiler and Leman's colour refinement).

    Nodes that are alike as far as four steps away keep their order.
    """
    ends, partners = graph.edges.ravel(), graph.edges[:, ::-1].ravel()
    ranks = np.unique(graph.weights, return_inverse=True)[1]
    weights = mixed(np.repeat(ranks + 1, 2).astype(np.uint64))
    colour = np.zeros(graph.n, np.uint64)
    for _ in range(ROUNDS):
        np.add.at(colour, ends, mixed(colour[partners] + weights))
        colour = mixed(colour)
    return np.argsort(np.argsort(colour, kind="stable"))


def mixed(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's hash."""
    values = (values ^ values >> 30) * 0xBF58476D1CE4E5B9
    values = (values ^ values >> 27) * 0x94D049BB133111EB
    return values ^ values >> np.uint64(31)
