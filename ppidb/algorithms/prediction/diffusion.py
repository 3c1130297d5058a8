"""Diffusion between near proteins, without a dense matrix of all pairs."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ppidb.algorithms.graphs.graph import Graph, Ints
from ppidb.algorithms.prediction.inputs import Singles

NEAREST = 60
SHORT, LONG = 0.5, 0.85  # the share of the flow that survives each step
STEPS = 8
NEGLIGIBLE = 1e-9
COLUMNS_AT_ONCE = 64


def diffuse(graph: Graph) -> tuple[Ints, Singles, Singles]:
    """The near pairs (a < b), and the short and the long diffusion between each.

    Diffusion is (I − αS)⁻¹ with S = D^(−½)·A·D^(−½) (Zhou et al. 2004; Mostafavi et al. 2008),
    summed as a series in αS. Two proteins are near if either is among the other's nearest by
    short diffusion.
    """
    adjacency = graph.adjacency()
    strength = adjacency.sum(axis=1)
    scale = diags_array(np.where(strength > 0, strength, 1) ** -0.5)
    step = csr_array(scale @ adjacency @ scale, dtype=np.float32)
    found = []
    for first in range(0, graph.n, COLUMNS_AT_ONCE):
        walk = step[first : first + COLUMNS_AT_ONCE].T.toarray(order="C")
        short, long = SHORT * walk, LONG * walk
        for length in range(2, STEPS + 1):
            walk = step @ walk
            short += SHORT**length * walk
            long += LONG**length * walk
        np.fill_diagonal(short[first:], 0)
        # A hub's leaves all tie, so the count is enforced by rank and not by a threshold.
        node = np.argpartition(-short.T, min(NEAREST, graph.n - 1))[:, :NEAREST]
        column = np.broadcast_to(np.arange(len(node))[:, None], node.shape)
        reached = short[node, column] > NEGLIGIBLE
        node, column = node[reached], column[reached]
        found.append((node, first + column, short[node, column], long[node, column]))
    a, b, near, far = (np.concatenate(part) for part in zip(*found, strict=True))
    pairs = np.sort(np.column_stack([a, b]))
    _, distinct = np.unique(pairs[:, 0] * graph.n + pairs[:, 1], return_index=True)
    return pairs[distinct], near[distinct], far[distinct]
