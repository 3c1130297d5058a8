"""Shuffles among proteins of like degree."""

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Ints

ENOUGH = 20  # nodes in a stratum
CLOSE = 0.9  # the least share of its highest degree that the others have
BATCH = 25  # shuffles in one task


def degree_strata(degrees: Ints) -> Ints:
    """A label for each node. From the hubs down, close degrees are pooled until there are enough.

    A hub with no peer stays alone, and so keeps its value in every shuffle.
    """
    distinct, position, counts = np.unique(-degrees, return_inverse=True, return_counts=True)
    labels, first, held = np.empty(len(counts), np.int64), 0, 0
    for i, count in enumerate(counts):
        if held >= ENOUGH or -distinct[i] < CLOSE * -distinct[first]:
            first, held = i, 0
        labels[i], held = first, held + count
    return labels[position]


def batches(n_shuffles: int, size: int = BATCH) -> list[range]:
    return [range(i, min(i + size, n_shuffles)) for i in range(0, n_shuffles, size)]


def donors(strata: Ints, seed: int, batch: range) -> Ints:
    """A row for each shuffle, where node i takes the value of node row[i], of its stratum."""
    random = np.random.default_rng([seed, batch.start])
    rows = np.empty((len(batch), len(strata)), np.int64)
    for stratum in np.unique(strata):
        nodes = np.flatnonzero(strata == stratum)
        rows[:, nodes] = random.permuted(np.tile(nodes, (len(batch), 1)), axis=1)
    return rows


def permutation_p(observed: Floats | float, shuffled: Floats | Ints) -> Floats:
    """The permutation p of each observed value, where higher is more. Shuffles run along axis 0."""
    return (1 + (shuffled >= np.asarray(observed) - 1e-9).sum(axis=0)) / (1 + len(shuffled))
