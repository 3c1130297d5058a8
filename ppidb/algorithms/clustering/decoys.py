"""False discovery rates, from the clusters that the same search finds in rewired networks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.clustering.registry import CLUSTER_FDR
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.workers import Workers

ENOUGH = 5  # decoys that the limit should allow, so that the added one matters little
SMALL = 40  # members
COPIES = (20, 50)  # the most at the usual limit, for a large and for a small network
EDGES = 500_000  # in all the copies, within those bounds
STRICT = 0.01  # a lower limit gets more copies, up to five times as many


class Found(NamedTuple):
    """Some clusters' evidence and sizes."""

    evidence: Floats
    size: Ints

    @classmethod
    def joined(cls, several: Iterable["Found"]) -> "Found":
        return cls(*map(np.concatenate, zip(*several, strict=True)))

    def where(self, chosen: NDArray[np.bool_]) -> "Found":
        return Found(self.evidence[chosen], self.size[chosen])


@dataclass(frozen=True)
class Decoys:
    """The clusters that `search` found in each of some rewired copies, which it takes by number."""

    search: Callable[[int], Found]
    n_edges: int
    workers: Workers
    copies: tuple[Found, ...] = ()

    def with_copies(self, count: int) -> Self:
        numbers = range(len(self.copies), count)
        more = self.workers.map(_search, self.search, numbers, threads=True)
        return replace(self, copies=(*self.copies, *more))

    def enough_for(self, real: Found, limit: float) -> Self:
        """Search further copies, until more of them would change little at the `limit`.

        Many real clusters need only one copy. A lone one must beat twenty to pass at 0.05.
        """
        limit, room = (limit, 5) if limit < STRICT else (CLUSTER_FDR, 1)
        most = room * int(np.clip(EDGES // self.n_edges, *COPIES))
        decoys = self.with_copies(min(ceil(ENOUGH / limit / max(len(real.size), 1)), 4))
        while True:
            is_hopeful = decoys.fdr(real, real, added=0) <= limit
            count = int((is_hopeful & (real.size <= SMALL)).sum() or is_hopeful.sum())
            wanted = min(ceil(ENOUGH / limit / count), 3 * len(decoys.copies), most) if count else 0
            if wanted <= len(decoys.copies):
                return decoys
            decoys = decoys.with_copies(wanted)

    def fdr(self, clusters: Found, real: Found, added: int = 1) -> Floats:
        """For each cluster, the lowest FDR of a list of the `real` ones that goes down to it.

        The FDR at a threshold is (decoys + 1) ÷ copies ÷ real clusters, of those that reach it.
        A small cluster is set against small ones: each of two merged networks can make a large
        decoy with more evidence than any complex has.
        """
        found = Found.joined(self.copies)
        thresholds, place = np.unique(clusters.evidence, return_inverse=True)

        def up_to(size: float) -> Floats:
            n_decoys, n_real = (
                (own.size <= size).sum()
                - np.sort(own.evidence[own.size <= size]).searchsorted(thresholds)
                for own in (found, real)
            )
            rates = (n_decoys + added) / (len(self.copies) * np.maximum(n_real, 1))
            return np.minimum(np.minimum.accumulate(rates), 1)[place]

        return np.where(clusters.size <= SMALL, up_to(SMALL), up_to(np.inf))


def _search(search: Callable[[int], Found], copy: int) -> Found:
    return search(copy)
