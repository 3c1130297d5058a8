"""The modules of gene lists: their connected hits, and the few other proteins that join them."""

import heapq
from dataclasses import dataclass
from functools import cached_property
from math import ceil, exp, log, log1p

import numpy as np

from ppidb.algorithms.clustering.candidates import Candidates
from ppidb.algorithms.clustering.leiden import Leiden
from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.oriented import Oriented, Unsigned, among, components, root
from ppidb.algorithms.modules.parts import SMALLEST, Module, communities, groups
from ppidb.algorithms.modules.surprise import log_factorials

HITS_PER_LINKER = 10
MOST_MEMBERS = 30


@dataclass(frozen=True)
class Linking:
    """Lists of one length are the rows of an array of nodes. Any node may be a linker."""

    graph: Graph

    @cached_property
    def degrees(self) -> Ints:
        return self.graph.degrees()

    @cached_property
    def _oriented(self) -> Oriented:
        return Oriented.of(self.graph)

    @cached_property
    def _partners(self) -> tuple[Unsigned, Unsigned, Floats]:
        rows = Leiden.of(self.graph)
        return rows.start, rows.partner, log_factorials(self.graph.n)

    def _for_this_thread(self) -> Oriented:
        return self._oriented._replace(place=np.zeros_like(self._oriented.place))

    def edges_among(self, lists: Ints) -> Ints:
        return _edges_among(self._for_this_thread(), lists)

    def modules_of(self, lists: Ints, seed: int) -> tuple[Candidates, Ints]:
        """All the lists' modules, and which list each is of, in order."""
        node, row, is_hit, ends = _linked(self._for_this_thread(), *self._partners, lists)
        sets = groups(communities(Graph.from_edges(len(node), ends), MOST_MEMBERS, seed))
        first = sets.node[sets.start[:-1]]
        (kept,) = (sets.totals(is_hit.astype(float)) >= SMALLEST).nonzero()
        kept = kept[np.argsort(first[kept])]
        return Candidates(sets.start, node[sets.node]).picked(kept), row[first[kept]]

    def modules(self, hits: Ints, seed: int) -> list[Module]:
        sets, _ = self.modules_of(hits[None], seed)
        return [Module(np.sort(nodes), np.setdiff1d(nodes, hits)) for nodes in sets]


@compiled()
def _edges_among(graph: Oriented, lists: Ints) -> Ints:
    found = np.zeros(len(lists), np.int64)
    for i in range(len(lists)):
        found[i] = len(among(graph, lists[i]).edge)
    return found


@compiled()
def _linked(
    graph: Oriented, start: Unsigned, partner: Unsigned, log_factorial: Floats, lists: Ints
) -> tuple[Ints, Ints, Ints, Ints]:
    """Each list's graph, of its hits and linkers that have an edge, side by side in one.

    Gives each node's number in the network, its list and whether it is a hit; and the edges' ends.
    """
    node, row, is_hit, ends = [0][:0], [0][:0], [0][:0], [0][:0]
    for i in range(len(lists)):
        chosen = _with_linkers(graph, start, partner, log_factorial, lists[i])
        inside, number = among(graph, chosen), np.full(len(chosen), -1)
        for a in range(len(chosen)):
            for b in inside.partner[inside.start[a] : inside.start[a + 1]]:
                for end in (a, np.int64(b)):
                    if number[end] < 0:
                        number[end] = len(node)
                        node.append(chosen[end])
                        row.append(i)
                        is_hit.append(int(end < lists.shape[1]))
                    ends.append(number[end])
    return np.array(node), np.array(row), np.array(is_hit), np.array(ends)


@compiled()
def _with_linkers(
    graph: Oriented, start: Unsigned, partner: Unsigned, log_factorial: Floats, hits: Ints
) -> Ints:
    """The hits; then, by how much their partners are hits, the nodes that join what is apart.

    A hub touches many hits by chance. So a linker needs more than chance would give to any one
    protein of the network; or else half of its partners to be hits, of two connected groups.
    """
    n, k = len(graph.place), len(hits)
    piece, size, place = components(among(graph, hits)), np.zeros(k, np.int64), graph.place
    chosen, count = np.empty(k + ceil(k / HITS_PER_LINKER), np.int64), k
    for a in range(k):
        chosen[a], place[hits[a]] = hits[a], a + 1
        size[piece[a]] += 1
    queue = _fit_to_link(start, partner, log_factorial, hits, place)
    seen, joined = np.full(k, -1), np.empty(k, np.int64)
    while queue and count < len(chosen):
        (chance, node), n_joined, n_groups = heapq.heappop(queue), 0, 0
        for other in partner[start[node] : start[node + 1]]:
            if not place[other]:
                continue
            own = root(piece, np.int64(place[other]) - 1)
            if seen[own] != node:
                seen[own], joined[n_joined] = node, own
                n_joined, n_groups = n_joined + 1, n_groups + (chance * n < 1 or size[own] > 1)
        if n_groups > 1:
            chosen[count], count = node, count + 1
            for own in joined[1:n_joined]:
                piece[own] = joined[0]
                size[joined[0]] += size[own]
    for hit in hits:
        place[hit] = 0
    return chosen[:count]


@compiled()
def _fit_to_link(
    start: Unsigned, partner: Unsigned, log_factorial: Floats, hits: Ints, is_hit: Unsigned
) -> list[tuple[float, int]]:
    """A heap of the nodes that touch enough hits, under the binomial chance of so many."""
    n, n_ends, n_near = len(is_hit), 0, 0
    touched, near, queue = np.zeros(n, np.int32), np.empty(n + 1, np.int64), [(0.0, 0)][:0]
    for hit in hits:
        for node in partner[start[hit] : start[hit + 1]]:
            touched[node] += 1
            near[n_near] = node
            n_near, n_ends = n_near + (touched[node] == 2), n_ends + 1
    share = n_ends / max(len(partner), 1)
    log_hit, log_miss = log(share), log1p(-share)
    for node in near[:n_near]:
        if is_hit[node]:
            continue
        degree, chance = np.int64(start[node + 1] - start[node]), 0.0
        is_half = 2 * touched[node] >= degree
        for k in range(touched[node], degree + 1):
            ways = log_factorial[degree] - log_factorial[k] - log_factorial[degree - k]
            exactly = exp(ways + k * log_hit + (degree - k) * log_miss)
            chance += exactly
            if (chance * n >= 1 and not is_half) or (
                k > degree * share and exactly <= 1e-17 * chance
            ):
                break
        if is_half or chance * n < 1:
            heapq.heappush(queue, (chance, node))
    return queue
