"""The connected components of a graph, and the communities of a large one."""

from dataclasses import dataclass

import numpy as np

from ppidb.algorithms.clustering.candidates import Candidates
from ppidb.algorithms.clustering.leiden import Leiden
from ppidb.algorithms.graphs.graph import Graph, Ints
from ppidb.algorithms.graphs.oriented import Oriented, components

SMALLEST = 3
RESOLUTION = 0.5  # of modularity


@dataclass(frozen=True)
class Module:
    nodes: Ints
    linkers: Ints
    direction: str | None = None
    evidence: float | None = None
    p_fwer: float | None = None


def communities(graph: Graph, most: int, seed: int) -> Ints:
    """A label for each node, which is that of its component if this has `most` nodes or fewer.

    Unrelated themes join through a few edges, so a larger set gives way to its communities, as long
    as it has any. Each set has a modularity of its own, by the scale of its nodes' sizes.
    """
    label, may_divide = components(Oriented.of(graph)), np.ones(graph.n, bool)
    while len(large := np.flatnonzero(may_divide & (np.bincount(label)[label] > most))):
        within, own = graph.among(large).unweighted(), label[large]
        within = within.with_edges(np.equal(*own[within.edges.T]))
        degrees, rng = within.degrees(), np.random.default_rng(seed)
        sizes = degrees / np.sqrt(np.bincount(own, degrees))[own]
        part = Leiden.of(within).partition(within.weights, sizes, RESOLUTION, rng)
        may_divide[large] = np.bincount(part)[part] < np.bincount(own)[own]
        label[large] = label.max() + 1 + part
    return label


def groups(labels: Ints) -> Candidates:
    """The nodes of each label that has enough for a module."""
    sizes = np.bincount(labels)
    every = Candidates(np.append(0, np.cumsum(sizes)), np.argsort(labels, kind="stable"))
    return every.picked(np.flatnonzero(sizes >= SMALLEST))
