"""The graph that every algorithm takes."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    import igraph
    from scipy.sparse import csr_array

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Graph:
    """An undirected graph on nodes 0 to n-1, without loops or parallel edges.

    Proteins are numbered in the code-point order of their names. Each row of `edges` has
    its smaller node first and the rows are sorted, so no result depends on a file's row
    order. Weights are positive.

    `origins` says how each edge came about, which rewiring keeps. Its size is the same for edges
    that the same networks report. It is odd where one end was the bait: positive if the first, and
    negative if the second. None stands for one network without baits.
    """

    n: int
    edges: Ints
    weights: Floats
    origins: Ints | None = None

    @classmethod
    def from_edges(
        cls, n: int, edges: ArrayLike, weights: ArrayLike | None = None, origins: Ints | None = None
    ) -> Self:
        """Put distinct pairs of distinct nodes in order. Weights default to 1."""
        given = np.asarray(edges, dtype=np.int64).reshape(-1, 2)
        pairs = np.column_stack([np.minimum(*given.T), np.maximum(*given.T)])
        values = np.ones(len(pairs)) if weights is None else np.asarray(weights, dtype=np.float64)
        if origins is not None:
            origins = np.where((origins % 2 == 1) & (given[:, 0] > given[:, 1]), -origins, origins)
        order = np.argsort(pairs[:, 0] * n + pairs[:, 1], kind="stable")
        return cls(n, pairs, values, origins).with_edges(order)

    def with_edges(self, chosen: NDArray[Any]) -> Self:
        """The same nodes, with only the edges that a mask or a list of positions picks."""
        origins = None if self.origins is None else self.origins[chosen]
        return type(self)(self.n, self.edges[chosen], self.weights[chosen], origins)

    def each_origin(self) -> Ints:
        return np.zeros(len(self.edges), np.int64) if self.origins is None else self.origins

    def with_weights(self, weights: Floats) -> Self:
        return replace(self, weights=weights)

    def unweighted(self) -> Self:
        return self.with_weights(np.ones(len(self.edges)))

    def normalised(self) -> Self:
        """With a highest weight of 1. The last bits go, as they would tell of the old scale."""
        mantissa, exponent = np.frexp(self.weights / self.weights.max(initial=0))
        return self.with_weights(np.ldexp(np.round(mantissa * 2**40), exponent - 40))

    def among(self, nodes: Ints) -> Self:
        """The graph among these nodes, which are in order and are numbered afresh."""
        number = np.full(self.n, -1)
        number[nodes] = np.arange(len(nodes))
        is_in = number >= 0
        inside = self.with_edges(is_in[self.edges[:, 0]] & is_in[self.edges[:, 1]])
        return replace(inside, n=len(nodes), edges=number[inside.edges])

    def renumbered(self, numbers: Ints) -> Self:
        """The same graph, in which node i is node `numbers[i]`."""
        return self.from_edges(self.n, numbers[self.edges], self.weights, self.origins)

    def degrees(self) -> Ints:
        return np.bincount(self.edges.ravel(), minlength=self.n)

    def strengths(self) -> Floats:
        """The weight of each node's edges."""
        return np.bincount(self.edges.ravel(), np.repeat(self.weights, 2), self.n).astype(float)

    def adjacency(self) -> "csr_array":
        """The symmetric matrix of weights."""
        from scipy.sparse import csr_array

        a, b = self.edges.T
        entries = (np.concatenate([a, b]), np.concatenate([b, a]))
        return csr_array((np.tile(self.weights, 2), entries), shape=(self.n, self.n))

    def to_igraph(self) -> "igraph.Graph":
        """The same nodes and edges, in the same order, without the weights."""
        import igraph

        return igraph.Graph(n=self.n, edges=self.edges)
