"""The connected parts of a network that respond, and their tests against shuffled values.

A protein's odds of responding are its own likelihood ratio, times a prior that rises with its
partners' beliefs. Beliefs are passed along the edges for a few rounds. See docs/lists.md.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri
from scipy.stats import rankdata

from ppidb.algorithms.clustering.candidates import Candidates
from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.modules.parts import Module, communities, groups
from ppidb.algorithms.modules.shuffling import batches, donors, permutation_p
from ppidb.algorithms.modules.surprise import TERM_SHUFFLES, Terms, surprises
from ppidb.algorithms.workers import Workers

SHIFT = 2.0  # of a responding protein's normal score
ALONE = 0.002  # the prior odds of a protein with no responding partner
SPREAD = 1.5  # what those odds gain if all its partners respond, and are of its own degree
ROUNDS = 6
BELIEF = 0.4  # from which a protein is a member
MOST_MEMBERS = 150


def normal_scores(values: Floats, has_sign: bool) -> Floats:
    """By rank, the highest first. A value of the wrong sign does not respond, whatever its rank."""
    scores = ndtri((rankdata(values) - 0.5) / len(values))
    return np.where(values > 0, scores, scores.clip(max=0)) if has_sign else scores


@compiled()
def _prior_odds(edges: Ints, weights: Floats, ratio: Floats) -> Floats:
    """What a protein tells a partner leaves out what that partner told it, so nothing echoes."""
    heard, told = np.zeros(len(ratio)), np.zeros(edges.shape)
    for _ in range(ROUNDS):
        news = np.zeros(len(ratio))
        for e in range(len(edges)):
            a, b = edges[e, 0], edges[e, 1]
            odds_a = (ALONE + SPREAD * max(heard[a] - told[e, 0], 0.0)) * ratio[a]
            odds_b = (ALONE + SPREAD * max(heard[b] - told[e, 1], 0.0)) * ratio[b]
            told[e, 0] = weights[e] * odds_b / (1 + odds_b)
            told[e, 1] = weights[e] * odds_a / (1 + odds_a)
            news[a] += told[e, 0]
            news[b] += told[e, 1]
        heard = news
    return ALONE + SPREAD * heard


@dataclass(frozen=True)
class Search:
    graph: Graph
    scores: dict[str | None, Floats]  # the normal scores for each direction
    strata: Ints
    seed: int

    @cached_property
    def _weights(self) -> Floats:
        return 1 / np.sqrt(self.graph.degrees()[self.graph.edges].prod(axis=1))

    def weigh(self, scores: Floats) -> tuple[Floats, Floats]:
        """Each protein's belief, and the evidence in its own score given its partners'."""
        ratio = np.exp(SHIFT * scores - SHIFT**2 / 2)
        odds = _prior_odds(self.graph.edges, self._weights, ratio)
        return odds * ratio / (1 + odds * ratio), np.log((1 + odds * ratio) / (1 + odds))

    def modules_among(self, chosen: NDArray[np.bool_]) -> list[Ints]:
        nodes = np.flatnonzero(chosen)
        labels = communities(self.graph.among(nodes), MOST_MEMBERS, self.seed)
        return [nodes[own] for own in groups(labels)]

    def candidates(self, direction: str | None) -> Iterator[Module]:
        """A member whose own score speaks against it is a linker."""
        scores = self.scores[direction]
        belief, evidence = self.weigh(scores)
        for nodes in self.modules_among(belief > BELIEF):
            linkers = nodes[scores[nodes] < SHIFT / 2]
            yield Module(nodes, linkers, direction, float(evidence[nodes].sum()))


def _most_evidence(search: Search, batch: range) -> Floats:
    """In each shuffle, that of the best candidate in any direction."""
    most = np.zeros(len(batch))
    for i, donor in enumerate(donors(search.strata, search.seed, batch)):
        for scores in search.scores.values():
            belief, evidence = search.weigh(scores[donor])
            for nodes in search.modules_among(belief > BELIEF):
                most[i] = max(most[i], evidence[nodes].sum())
    return most


def responding(search: Search, n_shuffles: int, alpha: float, workers: Workers) -> list[Module]:
    """The candidates that pass, the strongest first."""
    found = [module for direction in search.scores for module in search.candidates(direction)]
    if not found:
        return []
    most, best = np.zeros(0), max(module.evidence or 0 for module in found)
    for batch in workers.map(_most_evidence, search, batches(n_shuffles), "Shuffling the values"):
        most = np.append(most, batch)
        if (most >= best).sum() > alpha * (1 + n_shuffles):  # so that nothing can pass any more
            return []
    tested = [replace(m, p_fwer=float(permutation_p(m.evidence or 0, most))) for m in found]
    return sorted((m for m in tested if (m.p_fwer or 1) <= alpha), key=lambda m: -(m.evidence or 0))


def _surprises(terms: Terms, proteins: Ints, modules: list[Ints]) -> tuple[Ints, Ints, Floats]:
    sets = Candidates.of(modules)
    return surprises(terms, sets.start, proteins[sets.node], np.empty(0, np.int64))


def _best_surprise(
    shared: tuple[Search, dict[str | None, int], Terms, Ints, Ints], batch: range
) -> Floats:
    """In each shuffle, each term's best among modules that hold as many proteins as the real."""
    search, sizes, terms, proteins, wanted = shared
    best = np.zeros((len(batch), len(terms.size)))
    for i, donor in enumerate(donors(search.strata, search.seed, batch)):
        sets = []
        for direction, size in sizes.items():
            belief, _ = search.weigh(search.scores[direction][donor])
            sets += search.modules_among(belief >= np.partition(belief, -size)[-size])
        np.maximum.at(best[i], *_surprises(terms, proteins, sets)[1:])
    return best[:, wanted]


def shuffled_terms(
    search: Search, modules: list[Module], terms: Terms, proteins: Ints, workers: Workers
) -> tuple[Ints, Ints, Floats]:
    """Each module and term with a hit, and the share of shuffles with as good a module for it.

    `proteins` gives the number that each node of the search has in `terms`.
    """
    module, term, real = _surprises(terms, proteins, [module.nodes for module in modules])
    wanted, column = np.unique(term, return_inverse=True)
    sizes = {
        direction: len({n for m in modules if m.direction == direction for n in m.nodes})
        for direction in dict.fromkeys(module.direction for module in modules)
    }
    shared = search, sizes, terms, proteins, wanted
    rounds = workers.map(_best_surprise, shared, batches(TERM_SHUFFLES), "Testing the terms")
    return module, term, permutation_p(real, np.concatenate(list(rounds))[:, column])
