"""Diffusion between near proteins, at a cost that is bounded for each."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.prediction.inputs import Singles
from ppidb.algorithms.workers import ALONE, Workers, blocks

NEAREST = 60
SHORT, LONG = 0.5, 0.85  # the share of the flow that survives each step
STEPS = 8
PIECES = 4000  # a step passes on no piece of its flow that is smaller than one in this many
WIDEST = 300  # edges of a hub that carry flow on: its heaviest
PROTEINS_AT_ONCE = 2000


def diffuse(graph: Graph, workers: Workers = ALONE) -> tuple[Ints, Singles, Singles]:
    """The near pairs (a < b), and the short and the long diffusion between each.

    Diffusion is (I − αS)⁻¹ with S = D^(−½)·A·D^(−½) (Zhou et al. 2004; Mostafavi et al. 2008),
    summed as a series in αS, without its smallest pieces. Two proteins are near if either is among
    the other's nearest by short diffusion.
    """
    adjacency = graph.adjacency()
    strength = adjacency.sum(axis=1)
    scale = diags_array(np.where(strength > 0, strength, 1) ** -0.5)
    step = csr_array(scale @ adjacency @ scale).sorted_indices()
    owner = np.repeat(np.arange(graph.n), np.diff(step.indptr))
    order = np.argsort(2 * owner - step.data, kind="stable")  # no weight exceeds 1
    rows = step.indptr.astype(np.uint32), step.indices[order].astype(np.uint32), step.data[order]
    found = workers.map(_nearest, rows, blocks(np.arange(graph.n), PROTEINS_AT_ONCE), threads=True)
    a, b, near, far = (np.concatenate(part) for part in zip(*found, strict=True))
    pair = np.minimum(a, b) * graph.n + np.maximum(a, b)
    order = np.argsort(2 * pair + (a > b))
    # Each end's walk falls short, so where both find the other, the higher is better.
    twice = np.flatnonzero(np.diff(pair[order]) == 0)
    kept = np.delete(order, twice + (near[order[twice]] >= near[order[twice + 1]]))
    pairs = np.column_stack(np.divmod(pair[kept], graph.n))
    return pairs, near[kept].astype(np.float32), far[kept].astype(np.float32)


def _nearest(rows: tuple[Ints, Ints, Floats], sources: Ints) -> tuple[Ints, Ints, Floats, Floats]:
    node = np.zeros((len(sources), NEAREST), np.int64)
    short, long = np.zeros((2, *node.shape))
    _walk(*rows, sources, node, short, long)
    is_near = short > 0
    return sources[is_near.nonzero()[0]], node[is_near], short[is_near], long[is_near]


@compiled()
def _walk(
    start: Ints, partner: Ints, weight: Floats, sources: Ints, node: Ints, near: Floats, far: Floats
) -> None:
    """Fill in each source's row of nearest proteins. A protein's edges come heaviest first."""
    n = len(start) - 1
    short, long, arriving, flow = np.zeros(n), np.zeros(n), np.zeros(n), np.zeros(n)
    reached, holder = np.zeros(n + 1, np.uint32), np.zeros(n + 1, np.uint32)
    next_holder = np.zeros(n + 1, np.uint32)
    for row, source in enumerate(sources):
        holder[0], flow[0], n_holders, n_reached, least = source, 1.0, 1, 0, 0.0
        for length in range(1, STEPS + 1):
            n_next, widest = np.uint32(0), n if length == 1 else WIDEST
            for place in range(n_holders):
                first, last, held = start[holder[place]], start[holder[place] + 1], flow[place]
                for entry in range(first, np.uint32(min(np.int64(last), first + widest))):
                    piece = held * weight[entry]
                    if piece <= least:
                        break
                    v = next_holder[n_next] = partner[entry]
                    n_next = np.uint32(n_next + (arriving[v] == 0))
                    arriving[v] += piece
            holder, next_holder, n_holders, least = next_holder, holder, int(n_next), 0.0
            kept_short, kept_long = SHORT**length, LONG**length
            for place in range(n_holders):
                v = reached[n_reached] = holder[place]
                n_reached += long[v] == 0
                flow[place], arriving[v] = arriving[v], 0
                short[v] += kept_short * flow[place]
                long[v] += kept_long * flow[place]
                least += flow[place]
            least /= PIECES
        short[source] = 0
        for v in reached[:n_reached]:
            place = NEAREST - 1  # of a hub's leaves, which all tie, the first stay
            while place >= 0 and short[v] > near[row, place]:
                if place + 1 < NEAREST:
                    near[row, place + 1], far[row, place + 1] = near[row, place], far[row, place]
                    node[row, place + 1] = node[row, place]
                node[row, place], near[row, place], far[row, place] = v, short[v], long[v]
                place -= 1
            short[v] = long[v] = 0
