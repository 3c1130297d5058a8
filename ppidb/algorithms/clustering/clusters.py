"""The clusters that every algorithm returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from ppidb.algorithms.graphs.graph import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Clusters:
    """Sets of nodes, which may overlap, as parallel arrays: `node[i]` is in `cluster[i]`.

    Every node from 0 to n-1 is in at least one cluster. Clusters are numbered from 0, by
    falling size and then by their nodes. `stability` has one value for each cluster, where
    the algorithm measures it (NaN for a node left alone).
    """

    n: int
    cluster: Ints
    node: Ints
    stability: Floats | None = None

    @classmethod
    def from_labels(cls, labels: ArrayLike) -> Self:
        """A partition, given as one label for each node."""
        _, first, label, size = np.unique(
            np.asarray(labels), return_index=True, return_inverse=True, return_counts=True
        )
        cluster = np.argsort(np.lexsort((first, -size)))[label]
        node = np.argsort(cluster, kind="stable")
        return cls(len(node), cluster[node], node)

    @classmethod
    def from_sets(
        cls, n: int, sets: Iterable[Iterable[int]], stability: Sequence[float] | None = None
    ) -> Self:
        """Any sets. Repeated and empty ones are dropped; a node in none is a cluster of one."""
        found = {
            tuple(sorted({int(node) for node in nodes})): np.nan
            if stability is None
            else stability[i]
            for i, nodes in enumerate(sets)
        }
        found.pop((), None)
        found |= {(node,): np.nan for node in set(range(n)).difference(*found)}
        ordered = sorted(found, key=lambda nodes: (-len(nodes), nodes))
        return cls(
            n,
            np.repeat(np.arange(len(ordered)), [len(nodes) for nodes in ordered]),
            np.array([node for nodes in ordered for node in nodes], dtype=np.int64),
            None if stability is None else np.array([found[nodes] for nodes in ordered]),
        )

    def sizes(self) -> Ints:
        return np.bincount(self.cluster)

    def sets(self) -> list[Ints]:
        """Each cluster's nodes, in order."""
        return np.split(self.node, np.cumsum(self.sizes())[:-1])

    def matrix(self) -> "csr_array":
        """The clusters × nodes matrix of memberships."""
        from scipy.sparse import csr_array

        entries = (np.ones(len(self.node)), (self.cluster, self.node))
        return csr_array(entries, shape=(len(self.sizes()), self.n))
