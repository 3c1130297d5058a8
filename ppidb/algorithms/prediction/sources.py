"""Each protein's nearest partners in a further source of evidence. No annotation enters."""

from collections.abc import Callable

import numpy as np
import scipy  # which imports scipy.stats, slowly, only when that is used
from scipy.sparse import csr_array, diags_array, eye_array

from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.neighbourhood import neighbour_jaccard, row_products
from ppidb.algorithms.prediction.diffusion import diffuse
from ppidb.algorithms.prediction.inputs import GeneSets, Similarities, Singles, Source
from ppidb.algorithms.prediction.partners import Partners, cosines, entries

STRONGEST = 50  # the edges of a network that each protein keeps
MOST_ALIKE = 60  # partners by gene sets
MOST_CORRELATED = 20  # partners by profile
LEAST_COLUMNS = 5  # for a correlation
SIMILARITIES_AT_ONCE = 4_000_000


def source_partners(source: Source, seed: int) -> Partners:
    """Near pairs, and five measures of their nearness.

    As in the network, the first sums to about one or less for a protein, and the third marks
    direct partners.
    """
    rng = np.random.default_rng(seed)
    if isinstance(source, Similarities):
        return _in_network(source.graph, rng)
    if isinstance(source, GeneSets):
        return _in_sets(source.members, rng)
    return _in_network(_correlated(source.values, rng), rng)


def _in_network(graph: Graph, rng: np.random.Generator) -> Partners:
    """Weights become ranks, overall and among a protein's own edges, so their scale is free."""
    given = ~np.isnan(graph.weights)
    ranks = scipy.stats.rankdata(graph.weights[given])
    graph = Graph(graph.n, graph.edges[given], ranks / max(given.sum(), 1))
    ends = graph.edges.T.ravel()
    order = np.lexsort((rng.random(len(ends)), -np.tile(graph.weights, 2), ends))
    place = np.empty(len(ends))
    place[order] = np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])
    kept = place.reshape(2, -1).min(axis=0) < STRONGEST
    graph = graph.with_edges(kept)
    # The top of the ranking counts for most: the best edge has fifty times the worst's weight.
    strong = graph.with_weights(1 / (1.02 - graph.weights) / 10)
    weighted = strong.with_weights(strong.weights * np.sqrt(neighbour_jaccard(graph)))
    pairs, short, long = diffuse(weighted)
    closed = csr_array(strong.adjacency().sqrt() + eye_array(graph.n))
    measures: list[Floats | Singles] = [
        short,
        long,
        entries(graph.unweighted().adjacency(), pairs),
        entries(strong.with_weights(strong.weights**2).adjacency(), pairs),
        cosines(closed, pairs) ** 3,
    ]
    return Partners.of_pairs(pairs, measures, graph.degrees(), weighted.adjacency().sum(axis=1))


def _in_sets(members: csr_array, rng: np.random.Generator) -> Partners:
    """Proteins are alike if they share sets, above all small ones, and differ in few."""
    members = csr_array(members != 0).astype(np.float64)
    n, size = members.shape[0], members.sum(axis=0)
    rarity = members @ diags_array(np.log((n + 1) / np.maximum(size, 1)) ** 0.5)
    length = np.sqrt(rarity.power(2).sum(axis=1))
    unit = csr_array(diags_array(1 / np.maximum(length, 1e-9)) @ rarity)
    columns = csr_array(unit.T)
    pairs, alike = _best_pairs(n, lambda rows: (unit[rows] @ columns).toarray(), MOST_ALIKE, rng)
    share = csr_array(members @ diags_array(np.maximum(size - 1, 1) ** -0.5))
    shared = row_products(members, pairs)
    graph = Graph(n, pairs, alike**2)
    strength = graph.adjacency().sum(axis=1)
    measures = [
        graph.weights / np.sqrt((strength[pairs] + 0.5).prod(axis=1)),
        row_products(share, pairs),
        np.ones(len(pairs)),
        alike**8,
        (shared * alike) ** 2 / 4,
    ]
    return Partners.of_pairs(pairs, measures, np.diff(members.indptr), strength)


def _correlated(values: Floats, rng: np.random.Generator) -> Graph:
    """Join each protein to those whose profiles correlate best with its own.

    Columns are standardised, and a missing value counts as the protein's mean, which shrinks
    the correlations that rest on few values. Too few columns for a correlation are compared
    by distance.
    """
    table = np.ma.masked_invalid(np.asarray(values, dtype=np.float64))
    table = table[:, np.ma.filled(table.std(axis=0), 0) > 0] if table.size else table
    n = len(table)
    if not table.size:
        return Graph.from_edges(n, [])
    table = (table - table.mean(axis=0)) / table.std(axis=0)
    measured = table.count(axis=1) > 0
    if table.shape[1] < LEAST_COLUMNS:
        points = table.filled(0)

        def alike(rows: slice) -> Floats:
            distance = ((points[rows, None] - points) ** 2).sum(axis=2)
            return np.outer(measured[rows], measured) / (1 + distance)

    else:
        centred = (table - table.mean(axis=1)[:, None]).filled(0)
        length = np.sqrt((centred**2).sum(axis=1, keepdims=True))
        # Products of whole numbers add up exactly, in whatever order BLAS's threads take them.
        points = np.round(centred / np.maximum(length, 1e-9) * 2**20)

        def alike(rows: slice) -> Floats:
            return points[rows] @ points.T / 2**40

    return Graph(n, *_best_pairs(n, alike, MOST_CORRELATED, rng))


def _best_pairs(
    n: int, similarity: Callable[[slice], Floats], most: int, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """The pairs (a < b) in which either is among the other's most similar, and their similarity.

    Ties are broken at random, so that a large family's members do not all choose the same few.
    """
    found, n_rows = [], max(SIMILARITIES_AT_ONCE // n, 1)
    for first in range(0, n, n_rows):
        block = similarity(slice(first, first + n_rows))
        np.fill_diagonal(block[:, first:], 0)
        jitter = 1e-9 * rng.random(block.shape)
        best = np.argpartition(-block - jitter, min(most, n - 1))[:, :most]
        row = np.broadcast_to(np.arange(len(block))[:, None], best.shape)
        positive = block[row, best] > 0
        row, best = row[positive], best[positive]
        found.append((first + row, best, block[row, best]))
    a, b, value = (np.concatenate(part) for part in zip(*found, strict=True))
    pairs = np.sort(np.column_stack([a, b]))
    _, distinct = np.unique(pairs[:, 0] * n + pairs[:, 1], return_index=True)
    return pairs[distinct], value[distinct]
