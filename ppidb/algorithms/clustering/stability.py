"""How often another method finds a cluster again, after the network has lost edges."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ppidb.algorithms.clustering.candidates import Candidates, potts_partitions
from ppidb.algorithms.clustering.proposals import Backbone
from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.workers import Workers

RESOLUTIONS = np.geomspace(0.0005, 0.7, 60)  # of the constant Potts model
SCALE = 15  # neighbouring resolutions that make up one scale, a factor of 5.6
FOUND_AGAIN = 0.8  # the Jaccard index from which a cluster counts as the same
CORE = 0.5  # a core's members have this share of the mean weight within their set


def disturbed_partitions(
    backbone: Backbone, shared: Floats, seed: int, workers: Workers
) -> tuple[Ints, Ints]:
    """Leiden's clusters at each resolution, and their cores.

    An edge is the likelier lost, the fewer partners its ends have `shared`.
    """
    graph, drop_probability = backbone.graph, 1 / (2 + shared[backbone.positions])
    found = potts_partitions(graph, RESOLUTIONS, seed, workers, drop_probability)
    return found, _cores(graph.edges.ravel(), graph.weights, found)


def stabilities(sets: Candidates, disturbed: tuple[Ints, Ints]) -> Floats:
    """The share of the partitions, at a set's best scale, with a cluster or core like it."""
    is_found = np.maximum(*map(sets.best_jaccard, disturbed)) >= FOUND_AGAIN
    return sliding_window_view(is_found, SCALE, axis=1).mean(axis=2).max(axis=1)


@compiled()
def _cores(ends: Ints, weights: Floats, partitions: Ints) -> Ints:
    """The same partitions, with each cluster's loosely attached members set apart."""
    cores, n = partitions.copy(), partitions.shape[1]
    for labels in cores:
        strength, total, size = np.zeros(n), np.zeros(n), np.zeros(n)
        for edge, weight in enumerate(weights):
            a, b = ends[2 * edge], ends[2 * edge + 1]
            if labels[a] == labels[b]:
                strength[a] += weight
                strength[b] += weight
        for node, label in enumerate(labels):
            total[label] += strength[node]
            size[label] += 1
        for node, label in enumerate(labels):
            if strength[node] < CORE * (total[label] / size[label]):
                labels[node] = n + node
    return cores
