"""The sets that `hierarchy` chooses among. No random number is used."""

import heapq
from dataclasses import dataclass
from typing import Self

import numpy as np

from ppidb.algorithms.clustering.candidates import LEAST_SIZE, Candidates
from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.neighbourhood import cosine_weighted
from ppidb.algorithms.graphs.oriented import root
from ppidb.algorithms.graphs.perturb import touching

PARTNERS = 30  # an edge counts if it is among this many of the heaviest at either end
LARGEST = 1000
LARGEST_GROWN = 40
MOST_LINKS = 2 * LARGEST  # a hub costs average linkage the square of its links, and marks no group
DROP = 0.9  # a growing set is proposed when the next member is tied less than this times the last
BLOCK = 16  # of the nodes around a growing set, whose highest tie is kept


@dataclass(frozen=True)
class Backbone:
    """The edges that count, so that hubs do not join everything.

    An edge's weight is its score times the likeness of its ends' neighbourhoods.
    """

    graph: Graph
    positions: Ints  # of those edges in the network
    heaviest: tuple[Ints, Ints, Floats]  # of each node, in compressed rows

    @classmethod
    def of(cls, network: Graph) -> Self:
        weighted = cosine_weighted(network, power=1)
        start = np.append(0, np.cumsum(np.minimum(network.degrees(), PARTNERS)))
        ends = network.edges.ravel()
        end, weight = _heaviest(ends, weighted.weights, start)
        positions = np.flatnonzero(np.bincount(end // 2))
        return cls(weighted.with_edges(positions), positions, (start, ends[end ^ 1], weight))


def proposals(network: Graph, backbone: Backbone) -> tuple[Candidates, Floats]:
    """The groups of average linkage and the sets that grow from each node; and how cohesive."""
    counted = backbone.graph
    linking = counted.with_edges(~touching(counted, counted.degrees() > MOST_LINKS))
    linked = _average_linkage(linking.edges.ravel(), linking.weights, linking.degrees())
    grown = _grow(*backbone.heaviest)
    sets = _with_whole_stars(network, Candidates(*linked), Candidates(*grown)).distinct()
    sets = sets.picked(np.flatnonzero(~sets.are_chains(network)))
    return sets, sets.cohesiveness(counted)


@compiled()
def _heaviest(ends: Ints, weights: Floats, start: Ints) -> tuple[Ints, Floats]:
    """Fill each node's row with its heaviest edges, in order: its end of each, and the weight."""
    end, weight = np.zeros(start[-1], np.int64), np.full(start[-1], -1.0)
    for i, node in enumerate(ends):
        place = start[node + 1] - 1
        if weights[i // 2] > weight[place]:
            while place > start[node] and weights[i // 2] > weight[place - 1]:
                end[place], weight[place] = end[place - 1], weight[place - 1]
                place -= 1
            end[place], weight[place] = i, weights[i // 2]
    return end, weight


def _with_whole_stars(graph: Graph, *proposed: Candidates) -> Candidates:
    """Nothing tells apart the prey that only one bait caught, so a set of them has them all."""
    is_leaf, bait_of = graph.degrees() == 1, np.full(graph.n, -1)
    for ours, theirs in (graph.edges.T, graph.edges.T[::-1]):
        bait_of[ours[is_leaf[ours]]] = theirs[is_leaf[ours]]
    prey = np.argsort(bait_of, kind="stable")
    first = np.searchsorted(bait_of[prey], np.arange(graph.n + 1))
    found = []
    for sets in proposed:
        is_star, whole = 2 * sets.totals(is_leaf.astype(float)) > sets.sizes(), []
        for members in sets.picked(np.flatnonzero(is_star)):
            stars = [prey[first[bait] : first[bait + 1]] for bait in {*bait_of[members]} - {-1}]
            if sum(map(len, stars)) + len(members) <= LARGEST:
                whole.append(np.unique(np.concatenate([members, *stars])))
        found += [sets.picked(np.flatnonzero(~is_star)), Candidates.of(whole)]
    return Candidates.joined(found)


@compiled()
def _average_linkage(ends: Ints, weights: Floats, degree: Ints) -> tuple[Ints, Ints]:
    """Join the two groups with the highest mean weight over their pairs, until none touch.

    A join raises no group's best mean, so a group waits in the queue under the last that it had.
    """
    n = len(degree)
    links, ties = [np.zeros(own, np.int64) for own in degree], [np.zeros(own) for own in degree]
    count = np.zeros(n, np.int64)  # of a group's links that are in use
    for i, a in enumerate(ends):
        links[a][count[a]], ties[a][count[a]] = ends[i ^ 1], weights[i // 2]
        count[a] += 1
    leader, size, after = np.arange(n), np.ones(n, np.int64), np.full(n + 1, n)
    queue, place, start, node = [(-np.inf, a) for a in range(n)], np.full(n, -1), [0], [0][:0]
    while queue:
        a = heapq.heappop(queue)[1]
        if leader[a] != a:
            continue
        link, tie, kept = links[a], ties[a], 0
        for i in range(count[a]):  # links to what is now one group become one
            b, weight = root(leader, link[i]), tie[i]
            if place[b] >= 0:
                tie[place[b]] += weight
            elif b != a:
                place[b], link[kept], tie[kept] = kept, b, weight
                kept += 1
        count[a], loss, b = kept, 0.0, n
        for i in range(kept):
            place[link[i]], own = -1, -tie[i] / (size[a] * size[link[i]])
            if own < loss or (own == loss and link[i] < b):
                loss, b = own, link[i]
        if not kept:
            continue
        if not queue or (loss, a) <= queue[0]:
            a, b = min(a, b), max(a, b)
            links[a] = np.concatenate((links[a][: count[a]], links[b][: count[b]]))
            ties[a] = np.concatenate((ties[a][: count[a]], ties[b][: count[b]]))
            links[b], ties[b] = links[a][:0].copy(), ties[a][:0].copy()
            leader[b], count[a], size[a] = a, count[a] + count[b], size[a] + size[b]
            if size[a] <= LARGEST:
                _interleave(after, a, b)
            if LEAST_SIZE <= size[a] <= LARGEST:
                node.append(a)
                while after[node[-1]] < n:
                    node.append(after[node[-1]])
                start.append(len(node))
        heapq.heappush(queue, (loss, a))
    return np.array(start), np.array(node)


@compiled()
def _interleave(after: Ints, a: int, b: int) -> None:
    """Merge two rising linked lists, of which that from `a` starts lower. Both end at the last."""
    while b < len(after) - 1:
        if b < after[a]:
            after[a], b = b, after[a]
        a = after[a]


@compiled()
def _grow(start: Ints, partner: Ints, weight: Floats) -> tuple[Ints, Ints]:
    """From each node, keep adding whoever has the most weight on edges to the set."""
    room = LARGEST_GROWN * PARTNERS + BLOCK
    met, tie, highest = np.zeros(room, np.int64), np.zeros(room), np.zeros(room // BLOCK + 1)
    place, members = np.full(len(start) - 1, -1), np.zeros(LARGEST_GROWN, np.int64)
    starts, node = [0], [0][:0]
    for seed in range(len(place)):
        met[0], place[seed], n_met, best, before = seed, 0, 1, 0, 0.0
        for size in range(1, LARGEST_GROWN + 1):
            added, tie[best], block, i = met[best], -np.inf, best // BLOCK, size - 1
            while i and members[i - 1] > added:
                members[i], i = members[i - 1], i - 1
            members[i], most = added, 0.0
            for i in range(block * BLOCK, (block + 1) * BLOCK):
                most = max(most, tie[i])
            highest[block] = most
            for entry in range(start[added], start[added + 1]):
                other = met[n_met] = partner[entry]
                i = place[other] = n_met if place[other] < 0 else place[other]
                n_met += i == n_met
                tie[i] += weight[entry]
                highest[i // BLOCK] = max(highest[i // BLOCK], tie[i])
            most = 0.0
            for block in range(n_met // BLOCK + 1):
                if highest[block] > most:
                    best, most = block * BLOCK, highest[block]
            if size >= LEAST_SIZE and most / size < DROP * before:
                for i in range(size):
                    node.append(members[i])
                starts.append(len(node))
            if most == 0:
                break
            while tie[best] != most:
                best += 1
            before = most / size
        for i in range(n_met):
            place[met[i]], tie[i], highest[i // BLOCK] = -1, 0, 0
    return np.array(starts), np.array(node)
