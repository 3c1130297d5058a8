"""A gene list's tests against random lists of as many proteins, with about as many partners."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ppidb.algorithms.clustering.candidates import Candidates
from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.modules.linking import Linking
from ppidb.algorithms.modules.parts import Module
from ppidb.algorithms.modules.shuffling import batches, degree_strata, permutation_p
from ppidb.algorithms.modules.surprise import TERM_SHUFFLES, Terms, surprises
from ppidb.algorithms.workers import Workers

BATCH = 100  # lists in one task


@dataclass(frozen=True)
class RandomLists:
    """The `pool` is the background, by stratum. Hit i's match is from `pool[low[i]:high[i]]`."""

    linking: Linking
    pool: Ints
    low: Ints
    high: Ints
    seed: int

    @classmethod
    def like(cls, linking: Linking, background: Ints, is_hit: np.ndarray, seed: int) -> Self:
        strata = degree_strata(linking.degrees[background])
        own, high = np.sort(strata[is_hit]), np.cumsum(np.bincount(strata))
        earlier = np.arange(len(own)) - own.searchsorted(own)  # hits of the same stratum
        low = np.append(0, high)[own] + earlier
        return cls(linking, background[np.argsort(strata, kind="stable")], low, high[own], seed)

    def drawn(self, batch: range) -> Ints:
        """A row of nodes for each list."""
        draws = np.random.default_rng([self.seed, batch.start]).random((len(batch), len(self.low)))
        return _drawn(self.pool.copy(), self.low, self.high, draws)

    def edges(self, count: int, workers: Workers) -> Ints:
        """How many lie within each of so many lists."""
        return np.concatenate([*workers.map(_edges, self, batches(count, BATCH), threads=True)])

    def test_terms(
        self, hits: Ints, modules: list[Module], terms: Terms, workers: Workers
    ) -> tuple[Ints, Ints, Floats]:
        """Each module and term with a hit, and the share of lists that do as well for any term.

        The modules of a random list are pieces of complexes too, but each time of others. So to
        test each term by itself passes most of them, and to ask for more than the best of them
        passes few real ones. What tells the two apart is that the term is enriched in the whole
        list as well.
        """
        sets = Candidates.of([module.nodes for module in modules])
        module, term, real = surprises(terms, sets.start, sets.node, hits)
        rounds = batches(TERM_SHUFFLES, BATCH)
        best = np.concatenate([*workers.map(_best, (self, terms), rounds, threads=True)])
        return module, term, permutation_p(real, best[:, None])


@compiled()
def _drawn(pool: Ints, low: Ints, high: Ints, draws: Floats) -> Ints:
    """The first steps of Fisher and Yates's shuffle, in each stratum."""
    lists = np.empty(draws.shape, np.int64)
    for row in range(len(lists)):
        for i, place in enumerate(low):
            other = place + int(draws[row, i] * (high[i] - place))
            pool[place], pool[other] = pool[other], pool[place]
            lists[row, i] = pool[place]
    return lists


def _edges(random: RandomLists, batch: range) -> Ints:
    return random.linking.edges_among(random.drawn(batch))


def _best(shared: tuple[RandomLists, Terms], batch: range) -> Floats:
    random, terms = shared
    sets, row = random.linking.modules_of(lists := random.drawn(batch), random.seed)
    return _best_surprises(
        terms, sets.start, sets.node, row.searchsorted(range(len(lists) + 1)), lists
    )


@compiled()
def _best_surprises(terms: Terms, start: Ints, node: Ints, first_set: Ints, lists: Ints) -> Floats:
    """In each list, that of the best term in any module."""
    best = np.zeros(len(lists))
    for i in range(len(lists)):
        own = start[first_set[i] : first_set[i + 1] + 1]
        for value in surprises(terms, own, node, lists[i])[2]:
            best[i] = max(best[i], value)
    return best
