"""Complexes within assemblies within systems, from the network alone.

Leiden proposes sets at many resolutions. A second series, on networks that have lost edges, shows
which of them come back. The best are kept and nested. docs/clusters.md gives the reasons.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ppidb.algorithms.clustering.candidates import Candidates, potts_partitions
from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.nesting import nest
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.neighbourhood import corroborated, shared_neighbours
from ppidb.algorithms.workers import ALONE, Workers

RESOLUTIONS = np.geomspace(0.0005, 0.7, 60)  # of the constant Potts model
SCALE = 15  # neighbouring resolutions that make up one scale, a factor of 5.6
FOUND_AGAIN = 0.8  # the Jaccard index from which a cluster counts as the same
PARTNERS = 30  # an edge counts if it is among this many of the heaviest at either end
CORE = 0.5  # a core's members have this share of the mean weight within their set
LEAST_QUALITY = 0.04
SIZE_LIMITS = (50, 1000)  # of the largest cluster, which is otherwise half the network


def hierarchy(graph: Graph, seed: int, workers: Workers = ALONE) -> Clusters:
    """Nested clusters of three or more proteins; any other protein is left alone.

    A cluster's stability is the share of the disturbed networks, at its own scale, in which it
    is found again, as a cluster or as the core of one.
    """
    if not len(graph.edges):
        return Clusters.from_sets(graph.n, [], [], nested=True)
    weighted = corroborated(graph, power=1)
    counts = _heaviest(weighted)
    backbone = Graph(graph.n, graph.edges[counts], weighted.weights[counts])
    proposed = potts_partitions(backbone, RESOLUTIONS, seed, workers)
    sets = Candidates.of_partitions(np.vstack([proposed, _cores(backbone, proposed)]))
    doubt = 1 / (2 + shared_neighbours(graph)[counts])
    disturbed = potts_partitions(backbone, RESOLUTIONS, seed, workers, doubt)
    either = disturbed, _cores(backbone, disturbed)
    likeness = np.maximum(*workers.map(Candidates.best_jaccard, sets, either, threads=True))
    stability = _at_best_scale(likeness >= FOUND_AGAIN)
    quality = _at_best_scale(likeness**4) * sets.densities(backbone) * sets.sizes() ** 1.25
    is_fit = (sets.sizes() <= np.clip(graph.n / 2, *SIZE_LIMITS)) & ~sets.are_chains(graph)
    ranked = np.argsort(-quality, kind="stable")
    kept = nest(graph, sets, ranked[(is_fit & (quality >= LEAST_QUALITY))[ranked]], stability)
    return Clusters.from_sets(graph.n, kept.values(), stability[list(kept)].tolist(), nested=True)


def _heaviest(graph: Graph) -> Ints:
    """The edges that count. All that tie for a last place do, so that names do not matter."""
    ends, weights = graph.edges.T.ravel(), np.tile(graph.weights, 2)
    degrees = graph.degrees()
    last = np.cumsum(degrees) - degrees + np.minimum(degrees, PARTNERS) - 1
    least = weights[np.lexsort((-weights, ends))][last]
    return np.flatnonzero(graph.weights >= least[graph.edges].min(axis=1))


def _cores(graph: Graph, partitions: Ints) -> Ints:
    """The same partitions, with each cluster's loosely attached members set apart."""
    (a, b), cores = graph.edges.T, partitions.copy()
    for labels in cores:
        within = np.tile(graph.weights * (labels[a] == labels[b]), 2)
        strength = np.bincount(graph.edges.T.ravel(), within, graph.n)
        is_loose = strength < CORE * (np.bincount(labels, strength) / np.bincount(labels))[labels]
        labels[is_loose] = labels.max() + 1 + np.arange(is_loose.sum())
    return cores


def _at_best_scale(values: np.ndarray) -> Floats:
    """Each row's highest mean over neighbouring resolutions."""
    return sliding_window_view(values, SCALE, axis=1).mean(axis=2).max(axis=1)
