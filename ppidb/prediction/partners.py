"""Each protein's nearest partners, and several measures of how near. No annotation enters."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, eye_array

from ppidb.clustering.library import leiden
from ppidb.graphs.graph import Floats, Graph, Ints
from ppidb.graphs.neighbourhood import neighbour_jaccard

Singles = NDArray[np.float32]

NEAREST = 100
DAMPING = (0.5, 0.85)  # of the short and the long diffusion
STEPS = 8
RESOLUTIONS = (2, 5, 10, 20, 50)
REPEATS = 3
COLUMNS_AT_ONCE = 64
PAIRS_AT_ONCE = 20_000
JACCARD_POWER = 0.5
EVIDENCE_POWER = 2.0


@dataclass(frozen=True)
class Partners:
    """A symmetric relation in compressed rows; no protein is its own partner.

    Protein i's partners are `partner[start[i]:start[i + 1]]`. `nearness` has a row for each
    of those and a column for each measure, the short diffusion first.
    """

    start: Ints
    partner: Ints
    nearness: Singles
    traits: Singles


def find_partners(graph: Graph, n_evidence: Ints, seed: int) -> Partners:
    """Weight the edges by score, evidence and shared neighbours, and measure nearness on them."""
    jaccard = neighbour_jaccard(graph)
    trusted = graph.with_weights(graph.weights * np.maximum(n_evidence, 1.0) ** EVIDENCE_POWER)
    weighted = graph.with_weights(trusted.weights * jaccard**JACCARD_POWER)
    pairs, short, long = diffuse(weighted)
    a, b = pairs.T
    measures = np.column_stack(
        [
            short,
            long,
            short**2 * 10,
            _entries(graph.unweighted().adjacency(), pairs),
            _entries(trusted.adjacency(), pairs),
            _shared_neighbours(trusted, pairs) ** 3,
            _clustered_together(weighted, pairs, seed),
        ]
    ).astype(np.float32)
    protein, partner = np.concatenate([a, b]), np.concatenate([b, a])
    order = np.argsort(protein * graph.n + partner)
    start = np.searchsorted(protein[order], np.arange(graph.n + 1))
    traits = np.column_stack([graph.degrees(), weighted.adjacency().sum(axis=1)])
    return Partners(
        start,
        partner[order],
        np.vstack([measures, measures])[order],
        np.log(traits + 0.1).astype(np.float32),
    )


def diffuse(graph: Graph) -> tuple[Ints, Floats, Floats]:
    """Near pairs, with their entries of (I − αS)⁻¹ for both dampings α (Zhou et al. 2004)."""
    adjacency = graph.adjacency()
    scale = diags_array(np.maximum(adjacency.sum(axis=1), 1e-30) ** -0.5)
    step = csr_array(scale @ adjacency @ scale, dtype=np.float32)
    found = []
    for first in range(0, graph.n, COLUMNS_AT_ONCE):
        walk = step[first : first + COLUMNS_AT_ONCE].T.toarray(order="C")
        short, long = DAMPING[0] * walk, DAMPING[1] * walk
        for length in range(2, STEPS + 1):
            walk = step @ walk
            short += DAMPING[0] ** length * walk
            long += DAMPING[1] ** length * walk
        np.fill_diagonal(short[first:], 0)
        rank = max(graph.n - NEAREST, 0)
        least = np.partition(short.T.copy(), rank)[:, rank]
        node, column = np.nonzero(short >= np.maximum(least, 1e-12))
        found.append((node, column + first, short[node, column], long[node, column]))
    a, b, near, far = (np.concatenate(part) for part in zip(*found, strict=True))
    pairs = np.sort(np.column_stack([a, b]))
    _, keep = np.unique(pairs[:, 0] * graph.n + pairs[:, 1], return_index=True)
    return pairs[keep], near[keep], far[keep]


def _entries(matrix: csr_array, pairs: Ints) -> Floats:
    return matrix[pairs[:, 0], pairs[:, 1]] if len(pairs) else np.zeros(0)


def _shared_neighbours(graph: Graph, pairs: Ints) -> Floats:
    """The cosine of two closed neighbourhoods, in which hubs count for less."""
    closed = (graph.adjacency() + eye_array(graph.n)).sqrt() @ diags_array(
        (graph.degrees() + 1.0) ** -0.25
    )
    rows = csr_array(diags_array(closed.power(2).sum(axis=1) ** -0.5) @ closed)
    cosine = np.empty(len(pairs))
    for first in range(0, len(pairs), PAIRS_AT_ONCE):
        a, b = pairs[first : first + PAIRS_AT_ONCE].T
        cosine[first : first + PAIRS_AT_ONCE] = rows[a].multiply(rows[b]).sum(axis=1)
    return cosine


def _clustered_together(graph: Graph, pairs: Ints, seed: int) -> Floats:
    """The mean, over many clusterings, of a partner's share of the vote in its cluster."""
    a, b = pairs.T
    share = np.zeros(len(pairs))
    label = np.empty(graph.n, dtype=np.int64)
    runs = RESOLUTIONS * REPEATS
    for run, resolution in enumerate(runs):
        clusters = leiden(
            graph, seed * len(runs) + run, resolution=resolution, objective="modularity"
        )
        label[clusters.node] = clusters.cluster
        share += (label[a] == label[b]) / np.maximum(clusters.sizes() - 1, 1)[label[a]]
    return share / len(runs)
