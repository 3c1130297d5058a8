"""A graph as compiled loops read it, to find the edges within many sets, and its triangles."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints

Unsigned = NDArray[np.uint32]  # which numba need not check for a sign


class Oriented(NamedTuple):
    """Compressed rows with each edge once, at its end with fewer partners: a hub's row is short.

    Node i's entries begin at `start[i]`. An entry has a `partner`, and the position of its `edge`.
    """

    start: Unsigned
    partner: Unsigned
    edge: Unsigned
    place: Unsigned  # room for one thread to work in, which it leaves at 0

    @classmethod
    def of(cls, graph: Graph) -> "Oriented":
        return _oriented(graph.edges.ravel(), graph.degrees())


@compiled()
def _oriented(ends: Ints, degree: Ints) -> Oriented:
    n, n_edges = len(degree), len(ends) // 2
    start, place = np.zeros(n + 1, np.uint32), np.zeros(n, np.uint32)
    partner, edge = np.zeros(n_edges, np.uint32), np.zeros(n_edges, np.uint32)
    for i in range(n_edges):
        start[ends[2 * i + (degree[ends[2 * i]] > degree[ends[2 * i + 1]])]] += 1
    for node in range(n):
        start[node + 1] += start[node]
    for i in range(n_edges - 1, -1, -1):
        end = 2 * i + (degree[ends[2 * i]] > degree[ends[2 * i + 1]])
        start[ends[end]] -= 1
        partner[start[ends[end]]], edge[start[ends[end]]] = ends[end ^ 1], i
    return Oriented(start, partner, edge, place)


@compiled()
def among(graph: Oriented, members: Ints) -> Oriented:
    """The graph among the members, numbered by their places. Its edges keep their positions."""
    first, other, position, place = graph
    k, most = len(members), 1
    for a in range(k):
        place[members[a]] = a + 1
        length: Any = np.int64(first[members[a] + 1] - first[members[a]])
        most += min(k, length)
    room, found = np.empty(2 * (k + most) + 1, np.uint32), np.uint32(0)
    start, partner, edge = room[: k + 1], room[2 * k + 1 : -most], room[-most:]
    start[0] = 0
    for a in range(k):
        for entry in range(first[members[a]], first[members[a] + 1]):
            edge[found] = entry
            found += np.uint32(place[other[entry]] > 0)
        start[a + 1] = found
    for i in range(found):
        partner[i], edge[i] = place[other[edge[i]]] - 1, position[edge[i]]
    for a in range(k):
        place[members[a]] = room[k + 1 + a] = 0
    return Oriented(start, partner[:found], edge[:found], room[k + 1 : 2 * k + 1])


@compiled()
def degrees(graph: Oriented) -> Ints:
    found = np.zeros(len(graph.place), np.int64)
    for node in range(len(found)):
        found[node] += graph.start[node + 1] - graph.start[node]
    for node in graph.partner:
        found[node] += 1
    return found


@compiled()
def components(graph: Oriented) -> Ints:
    """For each node, the first node of its connected component."""
    leader = np.arange(len(graph.place))
    for node in range(len(leader)):
        for entry in range(graph.start[node], graph.start[node + 1]):
            a, b = root(leader, node), root(leader, np.int64(graph.partner[entry]))
            leader[max(a, b)] = min(a, b)
    for node in range(len(leader)):
        leader[node] = leader[leader[node]]
    return leader


@compiled(inline="always")
def root(leader: Ints, node: int) -> int:
    """Of a node's tree in a forest of disjoint sets, which it flattens on the way."""
    while leader[node] != node:
        leader[node] = leader[leader[node]]
        node = leader[node]
    return node


@compiled()
def triangle_sums(graph: Oriented, values: Floats) -> Floats:
    """For each entry, the sum over its triangles of the product of the other entries' values."""
    start, partner, _, place = graph
    sums, closing = np.zeros(len(partner)), np.zeros(len(place) + 1, np.uint32)
    for a in range(len(place)):
        for ac in range(start[a], start[a + 1]):
            place[partner[ac]] = ac + 1
        for ab in range(start[a], start[a + 1]):
            found = np.uint32(0)
            for bc in range(start[partner[ab]], start[partner[ab] + 1]):
                closing[found] = bc
                found += np.uint32(place[partner[bc]] > 0)
            for i in range(found):
                bc, ac = closing[i], place[partner[closing[i]]] - np.uint32(1)
                sums[ab] += values[ac] * values[bc]
                sums[ac] += values[ab] * values[bc]
                sums[bc] += values[ab] * values[ac]
        for ac in range(start[a], start[a + 1]):
            place[partner[ac]] = 0
    return sums
