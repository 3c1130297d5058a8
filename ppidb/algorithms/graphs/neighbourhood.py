"""Edge weights from shared neighbours."""

from typing import TYPE_CHECKING

import numpy as np

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.oriented import Oriented, triangle_sums

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def shared_neighbours(graph: Graph) -> Floats:
    """How many partners each edge's two ends have in common."""
    return _shared_weight(graph.unweighted())


def _shared_weight(graph: Graph) -> Floats:
    """For each edge, the sum over those partners of the product of their two edges' weights."""
    oriented, sums = Oriented.of(graph), np.empty(len(graph.edges))
    sums[oriented.edge] = triangle_sums(oriented, graph.weights[oriented.edge])
    return sums


def neighbour_jaccard(graph: Graph) -> Floats:
    """The Jaccard index of each edge's two closed neighbourhoods."""
    shared = shared_neighbours(graph) + 2  # the edge's own two ends
    sizes = np.add(*graph.degrees()[graph.edges.T]) + 2
    return shared / (sizes - shared)


def neighbourhood(graph: Graph) -> Graph:
    """Multiply each weight by the squared Jaccard index, which breaks up dense networks."""
    return graph.with_weights(graph.weights * neighbour_jaccard(graph) ** 2)


def rescaled(scores: Floats) -> Floats:
    """Scores of which the highest is 1 and a tenth reach one half, whatever a few outliers are."""
    return np.minimum(scores / min(scores.max(), 2 * np.quantile(scores, 0.9)), 1)


def cosine_weighted(graph: Graph, power: float) -> Graph:
    """Multiply each rescaled score by a power of the cosine of its ends' closed neighbourhoods."""
    scores = rescaled(graph.weights)
    lengths = np.sqrt(graph.with_weights(scores**2).strengths() + 1)
    products = _shared_weight(graph.with_weights(scores)) + 2 * scores
    cosine = products / np.multiply(*lengths[graph.edges.T])
    return graph.with_weights(scores * cosine**power)


def row_products(matrix: "csr_array", pairs: Ints) -> Floats:
    """The dot product of each pair of rows, at the cost of the shorter: a hub's is read once."""
    lengths = np.diff(matrix.indptr)[pairs]
    longer, shorter = np.where(lengths[:, 0] >= lengths[:, 1], pairs.T, pairs.T[::-1])
    start, column = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)
    return _products(
        start,
        column,
        matrix.data.astype(np.float64, copy=False),
        longer,
        shorter,
        np.argsort(longer),
        np.zeros(matrix.shape[1]),
    )


@compiled()
def _products(
    start: Ints,
    column: Ints,
    value: Floats,
    longer: Ints,
    shorter: Ints,
    order: Ints,
    spread: Floats,
) -> Floats:
    products, held = np.zeros(len(order)), 0
    for place, pair in enumerate(order):
        if place == 0 or longer[pair] != held:
            spread[column[start[held] : start[held + 1]]] = 0
            held = longer[pair]
            spread[column[start[held] : start[held + 1]]] = value[start[held] : start[held + 1]]
        for entry in range(start[shorter[pair]], start[shorter[pair] + 1]):
            products[pair] += spread[column[entry]] * value[entry]
    return products
