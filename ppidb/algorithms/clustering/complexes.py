"""Protein complexes: the dense, well-separated sets that keep turning up across resolutions.

Leiden proposes sets at many resolutions. Each is rated by its stability, size, density and
cohesiveness (Nepusz et al. 2012), and the best are kept, leaving out near copies.
"""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array, eye_array

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.library import seeded_igraph
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints

RESOLUTIONS = np.geomspace(0.02, 0.7, 40)  # of the constant Potts model, one run at each
JITTER = 0.2  # the standard deviation of the noise on each run's log weights
LEAST_SIZE = 3
LEAST_DENSITY = 0.1
LEAST_QUALITY = 0.08
NEAR_COPY = 0.7  # the Jaccard index from which two sets count as one complex
ROWS_AT_ONCE = 5_000  # bounds the memory that hubs and large sets take


def complexes(graph: Graph, seed: int) -> Clusters:
    """Overlapping complexes of three or more proteins; any other protein is left alone.

    A complex's stability is the share of the runs that found it, where a cluster that
    matches it in part counts as the fourth power of their Jaccard index.
    """
    if not len(graph.edges):
        return Clusters.from_sets(graph.n, [], [])
    graph = _reweight(graph)
    found = _propose(graph, seed)
    if not found:
        return Clusters.from_sets(graph.n, [], [])
    sets, times = list(found), np.array(list(found.values()))
    members = _memberships(sets, graph.n)
    merit = _merit(graph, members)
    hopeful = np.flatnonzero(merit >= LEAST_QUALITY)  # stability is at most 1
    stability = np.zeros(len(sets))
    for rows in _blocks(hopeful):
        stability[rows] = _jaccard(members[rows], members).power(4) @ times / len(RESOLUTIONS)
    quality = stability * merit
    ranked = np.argsort(-quality, kind="stable")[: np.count_nonzero(quality >= LEAST_QUALITY)]
    kept = ranked[_without_near_copies(members[ranked])]
    return Clusters.from_sets(graph.n, [sets[i] for i in kept], stability[kept].tolist())


def _reweight(graph: Graph) -> Graph:
    """Multiply each score by the root of the cosine of its ends' closed neighbourhoods.

    Scores are first stretched so that the highest is 1 and a tenth reach one half. Otherwise
    a few outliers would make every other set look sparse.
    """
    unit = min(graph.weights.max(), 2 * np.quantile(graph.weights, 0.9))
    scores = np.minimum(graph.weights / unit, 1)
    closed = csr_array(graph.with_weights(scores).adjacency() + eye_array(graph.n))
    shared = [
        closed[ends[:, 0]].multiply(closed[ends[:, 1]]).sum(axis=1) for ends in _blocks(graph.edges)
    ]
    lengths = np.sqrt(closed.power(2).sum(axis=1))
    cosine = np.concatenate(shared) / lengths[graph.edges].prod(axis=1)
    return graph.with_weights(scores * np.sqrt(cosine))


def _propose(graph: Graph, seed: int) -> Counter[tuple[int, ...]]:
    """How many runs of Leiden (Traag et al. 2019) gave each set."""
    rng = np.random.default_rng(seed)
    network = graph.to_igraph()
    found: Counter[tuple[int, ...]] = Counter()
    with seeded_igraph(seed):
        for resolution in RESOLUTIONS:
            weights = graph.weights * rng.lognormal(0, JITTER, len(graph.weights))
            clusters = network.community_leiden(
                "cpm", weights, resolution=resolution, n_iterations=2
            )
            found.update(tuple(nodes) for nodes in clusters if len(nodes) >= LEAST_SIZE)
    return found


def _merit(graph: Graph, members: csr_array) -> Floats:
    """Each set's size² × density³ × cohesiveness, or zero if it is too sparse to be a complex."""
    adjacency = graph.adjacency()
    blocks = (members[rows] for rows in _blocks(np.arange(members.shape[0])))
    inside = (
        np.concatenate([(block @ adjacency).multiply(block).sum(axis=1) for block in blocks]) / 2
    )
    touching = members @ adjacency.sum(axis=1) - inside
    size = members.sum(axis=1)
    density = inside / (size * (size - 1) / 2)
    return np.where(density >= LEAST_DENSITY, size**2 * density**3 * inside / touching, 0)


def _without_near_copies(members: csr_array) -> Ints:
    """The rows that are not a near copy of an earlier row that was kept."""
    keep = np.ones(members.shape[0], dtype=bool)
    for rows in _blocks(np.arange(len(keep))):
        copies = _jaccard(members[rows], members) >= NEAR_COPY
        for row, others in zip(rows, np.split(copies.indices, copies.indptr[1:-1]), strict=True):
            if keep[row]:
                keep[others[others > row]] = False
    return np.flatnonzero(keep)


def _memberships(sets: list[tuple[int, ...]], n: int) -> csr_array:
    start = np.cumsum([0, *map(len, sets)])
    return csr_array((np.ones(start[-1]), np.concatenate(sets), start), shape=(len(sets), n))


def _jaccard(some: csr_array, others: csr_array) -> csr_array:
    """The Jaccard index of each row of one membership matrix with each row of another."""
    shared = some @ others.T
    sizes = np.repeat(some.sum(axis=1), np.diff(shared.indptr)) + others.sum(axis=1)[shared.indices]
    shared.data /= sizes - shared.data
    return shared


def _blocks(rows: Ints) -> list[Ints]:
    return [rows[first : first + ROWS_AT_ONCE] for first in range(0, len(rows), ROWS_AT_ONCE)]
