"""Many overlapping sets of nodes, from partitions at many resolutions, and their measures."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.clustering.leiden import Leiden
from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.numbering import mixed
from ppidb.algorithms.graphs.oriented import Oriented, among
from ppidb.algorithms.workers import ALONE, Workers

LEAST_SIZE = 3
FEW = 5
JITTER = 0.2  # the standard deviation of the noise on a proposal's log weights


def _partition(shared: tuple[Leiden, Floats, Floats | None, int], own: tuple[int, float]) -> Ints:
    (leiden, weights, drop_probability, seed), (place, resolution) = shared, own
    rng = np.random.default_rng([seed, drop_probability is not None, place])
    if drop_probability is None:
        weights = weights * np.exp(JITTER * rng.standard_normal(len(weights)))
    else:
        weights = weights * (rng.random(len(drop_probability)) >= drop_probability)
    return leiden.partition(weights, np.ones(len(leiden.start) - 1), resolution, rng)


def potts_partitions(
    graph: Graph,
    resolutions: Floats,
    seed: int,
    workers: Workers,
    drop_probability: Floats | None = None,
) -> Ints:
    """A row of labels for each resolution of the constant Potts model.

    Weights are slightly perturbed, so that close calls go either way; or else each edge is lost
    with its `drop_probability`.
    """
    shared = Leiden.of(graph), graph.weights, drop_probability, seed
    shown = "Proposing sets" if workers != ALONE and drop_probability is None else None
    found = workers.map(_partition, shared, enumerate(resolutions), shown, threads=True)
    return np.array(list(found))


@dataclass(frozen=True)
class Candidates:
    """Distinct sets of three or more. Set i is `node[start[i]:start[i + 1]]`, in order."""

    start: Ints
    node: Ints

    @classmethod
    def of(cls, sets: Collection[Ints]) -> Self:
        return cls(np.cumsum([0, *map(len, sets)]), np.concatenate([np.empty(0, np.int64), *sets]))

    @classmethod
    def joined(cls, several: Collection[Self]) -> Self:
        sizes = np.concatenate([[0], *(sets.sizes() for sets in several)])
        return cls(np.cumsum(sizes), np.concatenate([sets.node for sets in several]))

    @classmethod
    def of_partitions(cls, partitions: Ints) -> Self:
        sets = []
        for labels in partitions:
            sizes = np.bincount(labels)
            nodes = np.flatnonzero(sizes[labels] >= LEAST_SIZE)
            nodes = nodes[np.argsort(labels[nodes], kind="stable")]
            sets += np.split(nodes, np.cumsum(sizes[sizes >= LEAST_SIZE]))[:-1]
        return cls.of(sets).distinct()

    def distinct(self) -> Self:
        """The first of each, as told by a sum of 64-bit hashes."""
        hashes = mixed(np.arange(1, self.node.max(initial=0) + 2, dtype=np.uint64))
        sums = np.add.reduceat(hashes[self.node], self.start[:-1])
        return self.picked(np.sort(np.unique(sums, return_index=True)[1]))

    def picked(self, numbers: Ints) -> Self:
        """These sets, in this order."""
        return type(self)(*_picked(self.start, self.node, numbers))

    def __iter__(self) -> Iterator[Ints]:
        return (self.node[first:end] for first, end in pairwise(self.start.tolist()))

    def __getitem__(self, i: int) -> Ints:
        return self.node[self.start[i] : self.start[i + 1]]

    def sizes(self) -> Ints:
        return np.diff(self.start)

    def totals(self, values: Floats) -> Floats:
        """Sum a value of each node over each set."""
        return np.add.reduceat(values[self.node], self.start[:-1])

    def inner_weights(self, graph: Graph) -> Floats:
        """The weight of the edges within each set."""
        return _inner_weights(self.start, self.node, Oriented.of(graph), graph.weights)

    def densities(self, graph: Graph) -> Floats:
        """The mean weight over each set's pairs."""
        return 2 * self.inner_weights(graph) / (self.sizes() * (self.sizes() - 1))

    def cohesiveness(self, graph: Graph) -> Floats:
        """The share of the weight on each set's edges that lies within it (Nepusz et al. 2012)."""
        inside = self.inner_weights(graph)
        return inside / (self.totals(graph.strengths()) - inside)

    def best_jaccard(self, partitions: Ints, least: int = 1) -> Floats:
        """Sets × partitions: the Jaccard index with the most similar cluster of `least` or more."""
        return _best_jaccard(self.start, self.node, partitions, least)

    def are_chains(self, graph: Graph) -> NDArray[np.bool_]:
        """Whether each set is a stretch of a bare path, whose ends could be anywhere: no member has
        three partners. A few nodes that touch no others are a group all the same.
        """
        degrees = graph.degrees().astype(float)
        is_bare = self.totals(np.maximum(degrees - 2, 0)) == 0
        bare = self.picked(np.flatnonzero(is_bare))
        is_whole = bare.totals(degrees) == 2 * bare.inner_weights(graph.unweighted())
        is_bare[is_bare] = ~(is_whole & (bare.sizes() <= FEW))
        return is_bare


class SetIndex:
    """Which of some numbered sets hold each node."""

    def __init__(self) -> None:
        self.of: dict[int, list[int]] = defaultdict(list)

    def add(self, number: int, nodes: Iterable[int]) -> None:
        for node in nodes:
            self.of[node].append(number)

    def shared(self, nodes: Iterable[int]) -> Counter[int]:
        """How many of these nodes each set holds."""
        return Counter(chain.from_iterable(map(self.of.__getitem__, nodes)))


@compiled()
def _picked(start: Ints, node: Ints, numbers: Ints) -> tuple[Ints, Ints]:
    first = np.zeros(len(numbers) + 1, np.int64)
    for i, number in enumerate(numbers):
        first[i + 1] = first[i] + start[number + 1] - start[number]
    found = np.empty(first[-1], np.int64)
    for i, number in enumerate(numbers):
        for place in range(first[i + 1] - first[i]):
            found[first[i] + place] = node[start[number] + place]
    return first, found


@compiled()
def _inner_weights(start: Ints, node: Ints, graph: Oriented, weights: Floats) -> Floats:
    found = np.zeros(len(start) - 1)
    for i in range(len(found)):
        for edge in among(graph, node[start[i] : start[i + 1]]).edge:
            found[i] += weights[edge]
    return found


@compiled()
def _best_jaccard(start: Ints, node: Ints, partitions: Ints, least: int) -> Floats:
    best = np.zeros((len(start) - 1, len(partitions)))
    for run, labels in enumerate(partitions):
        sizes = np.bincount(labels)
        shared = np.zeros(len(sizes))
        for i in range(len(best)):
            members = node[start[i] : start[i + 1]]
            for member in members:
                shared[labels[member]] += 1
            for member in members:
                label = labels[member]
                union = len(members) + sizes[label] - shared[label]
                if sizes[label] >= least:
                    best[i, run] = max(best[i, run], shared[label] / union)
                shared[label] = 0
    return best
