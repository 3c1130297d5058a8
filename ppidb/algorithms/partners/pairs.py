"""The pairs that are worth scoring, and what a network says of each.

All of it comes from walks of two steps from one protein, which tell how *alike* every other is to
it: the cosine of their closed neighbourhoods. A walk of three steps is one of those, and an edge.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Graph, Ints
from ppidb.algorithms.prediction.inputs import Singles
from ppidb.algorithms.workers import Workers, blocks

FEWEST, MOST = 8, 50  # a protein proposes by each measure: the first plus its degree, or the second
MOST_ALIKE = 30  # proteins whose partners it considers
AT_ONCE = 500  # proteins in a task

# Sums over the walks from one protein to another. A step counts by its weight, and in the last
# two a walk is divided by the degree of its middle, or by the root of that.
WALKS, WEIGHTED, ALLOCATED, ROOTED = range(4)
N_MEASURES = 13  # of a pair, as seen from one end; the first six are the same from the other
N_MUTUAL = 6
Nodes = NDArray[np.uint32]


class Rows(NamedTuple):
    """A graph in compressed rows."""

    start: NDArray[np.uint32]
    partner: Nodes
    weight: Singles
    inverse_degree: Singles
    inverse_length: Singles  # of the closed neighbourhood

    @classmethod
    def of(cls, graph: Graph) -> Self:
        matrix = graph.adjacency()
        lengths = np.sqrt(graph.with_weights(graph.weights**2).strengths() + 1)
        places = (own.astype(np.uint32) for own in (matrix.indptr, matrix.indices))
        values = matrix.data, 1 / graph.degrees().clip(1), 1 / lengths
        return cls(*places, *(own.astype(np.float32) for own in values))


@dataclass(frozen=True)
class Pairs:
    """Pairs that do not interact. Each row of `ends` has its smaller node first."""

    ends: Ints
    features: Singles
    n_shared: Ints
    lookalikes: Ints  # for each end, the partner of the other that is most like it; or −1

    @classmethod
    def of(cls, graph: Graph, workers: Workers) -> Self:
        rows, n = Rows.of(graph), graph.n
        tasks = blocks(np.arange(n), AT_ONCE)
        a, b = np.concatenate(list(workers.map(_proposed, rows, tasks, threads=True))).T
        ends = np.column_stack(np.divmod(np.unique(np.minimum(a, b) * n + np.maximum(a, b)), n))
        order = np.argsort(ends.ravel(), kind="stable")
        sources, targets = ends.ravel()[order], ends.ravel()[order ^ 1]
        cuts = np.searchsorted(sources, np.arange(AT_ONCE, n, AT_ONCE))
        asked = zip(np.split(sources, cuts), np.split(targets, cuts), strict=True)
        seen, lookalikes = np.empty((len(order), N_MEASURES), np.float32), np.empty_like(order)
        found = workers.map(lambda own, task: _measured(own, *task), rows, asked, threads=True)
        for places, own in zip(np.split(order, cuts), found, strict=True):
            seen[places], lookalikes[places] = own
        from_both = seen.reshape(-1, 2, N_MEASURES)
        n_shared = from_both[:, 0, WALKS].astype(np.int64)
        return cls(ends, _features(graph, ends, from_both), n_shared, lookalikes.reshape(-1, 2))


def _features(graph: Graph, ends: Ints, seen: Singles) -> Singles:
    """Logarithms, with the end that has fewer partners first."""
    degrees, strengths = graph.degrees(), graph.strengths()
    size = degrees + strengths / (2 * degrees.clip(1))
    is_turned = size[ends[:, 0]] > size[ends[:, 1]]
    seen[is_turned] = seen[is_turned, ::-1]
    ends = np.where(is_turned[:, None], ends[:, ::-1], ends)
    own = np.column_stack([degrees, strengths / degrees.clip(1)]).astype(np.float32)
    parts = [seen[:, 0], seen[:, 1, N_MUTUAL:], own[ends[:, 0]], own[ends[:, 1]]]
    features = np.hstack(parts)
    floors = 0.1 * features.mean(axis=0, dtype=np.float64) if len(ends) else 0
    features += np.float32(1e-6) + np.asarray(floors, np.float32)
    return np.log(features, out=features)


@compiled()
def _walk(rows: Rows, a: int, sums: Singles, alike: Singles, room: Nodes) -> Nodes:
    """Fill `sums` and `alike` for the proteins within two steps of a, and return those."""
    start, partner, weight, inverse_degree, inverse_length = rows
    n = 0
    for first in range(start[a], start[a + 1]):
        u, step = partner[first], weight[first]
        allocated, rooted = step * inverse_degree[u], step * np.sqrt(inverse_degree[u])
        for second in range(start[u], start[u + 1]):
            v, last = partner[second], weight[second]
            room[n] = v
            n += sums[v, WALKS] == 0
            sums[v, WALKS] += 1
            sums[v, WEIGHTED] += step * last
            sums[v, ALLOCATED] += allocated * last
            sums[v, ROOTED] += rooted * last
    for first in range(start[a], start[a + 1]):
        u = room[n] = partner[first]
        n += sums[u, WALKS] == 0
        alike[u] = 2 * weight[first]
    for v in room[:n]:
        alike[v] = (alike[v] + sums[v, WEIGHTED]) * inverse_length[a] * inverse_length[v]
    sums[a], alike[a] = 0, 0
    return room[:n]


@compiled()
def _best(nodes: Nodes, values: Singles, is_barred: NDArray[np.bool_], most: int) -> Ints:
    """The nodes with the highest positive values."""
    best, least = np.empty(most + 1, np.int64), np.float32(0)
    n = 0
    for v in nodes:
        if values[v] > least and not is_barred[v]:
            place = n
            while place and values[best[place - 1]] < values[v]:
                best[place] = best[place - 1]
                place -= 1
            best[place], n = v, min(n + 1, most)
            if n == most:
                least = values[best[most - 1]]
    return best[:n]


@compiled()
def _proposed(rows: Rows, sources: Ints) -> Ints:
    """Each source with those most like it, those best joined to it, and their likes' partners."""
    start, partner, weight, inverse_degree, _ = rows
    n = len(inverse_degree)
    sums, alike, value = np.zeros((n, 4), np.float32), np.zeros(n, np.float32), np.zeros(n, "f4")
    room, further = np.empty(n + 1, np.uint32), np.empty(n + 1, np.uint32)
    is_known, is_none = np.zeros(n, np.bool_), np.zeros(n, np.bool_)
    found, n_found = np.empty((3 * MOST * len(sources), 2), np.int64), 0
    for a in sources:
        own = partner[start[a] : start[a + 1]]
        near, most = _walk(rows, a, sums, alike, room), min(FEWEST + len(own), MOST)
        is_known[own] = is_known[a] = True
        n_further = 0
        for v in _best(near, alike, is_none, MOST_ALIKE):
            for third in range(start[v], start[v + 1]):
                b = further[n_further] = partner[third]
                n_further += value[b] == 0
                value[b] += max(alike[v] ** 2 * weight[third], np.float32(1e-30))
        by_partners = _best(further[:n_further], value, is_known, most)
        value[further[:n_further]] = 0
        for v in near:
            value[v] = sums[v, ALLOCATED]
        by_walks = _best(near, value, is_known, most)
        for chosen in (by_partners, by_walks, _best(near, alike, is_known, most)):
            for b in chosen:
                found[n_found, 0], found[n_found, 1] = a, b
                n_found += 1
        is_known[own] = is_known[a] = False
        _clear(near, sums, alike)
        value[near] = 0
    return found[:n_found].copy()


@compiled()
def _clear(nodes: Nodes, sums: Singles, alike: Singles) -> None:
    for v in nodes:
        alike[v] = sums[v, WALKS] = sums[v, WEIGHTED] = sums[v, ALLOCATED] = sums[v, ROOTED] = 0


@compiled(error_model="numpy")
def _measured(rows: Rows, sources: Ints, targets: Ints) -> tuple[Singles, Ints]:
    """Each pair as its source sees it, and the target's partner that is most like the source."""
    start, partner, weight, inverse_degree, _ = rows
    n = len(inverse_degree)
    sums, alike = np.zeros((n, 4), np.float32), np.zeros(n, np.float32)
    room, root = np.empty(n + 1, np.uint32), np.sqrt(inverse_degree)
    seen, lookalike = np.zeros((len(sources), N_MEASURES), np.float32), np.full(len(sources), -1)
    near, all_votes, most_alike, cohesion = room[:0], 0.0, 0.0, 0.0
    for i in range(len(sources)):
        a, b = sources[i], targets[i]
        if i == 0 or a != sources[i - 1]:
            _clear(near, sums, alike)
            near, all_votes, most_alike = _walk(rows, a, sums, alike, room), 1e-9, 0.0
            for v in near:
                all_votes, most_alike = all_votes + alike[v] ** 4, max(most_alike, alike[v])
            cohesion = alike[partner[start[a] : start[a + 1]]].sum() * inverse_degree[a]
        l3 = flow = total = votes = best = 0.0
        for third in range(start[b], start[b + 1]):
            v, last = partner[third], weight[third]
            l3 += sums[v, ROOTED] * root[v] * last
            flow += sums[v, ALLOCATED] * inverse_degree[v] * last
            total += alike[v] * last
            votes += alike[v] ** 4 * last
            if alike[v] * last > best:
                best, lookalike[i] = alike[v] * last, v
        measures = (
            np.float64(sums[b, WALKS]), np.float64(sums[b, WEIGHTED]),
            np.float64(sums[b, ALLOCATED]), np.float64(alike[b]), l3, flow,
            total * inverse_degree[b], votes, votes / all_votes, best,
            all_votes, most_alike, cohesion,
        )  # fmt: skip
        for k in range(N_MEASURES):
            seen[i, k] = measures[k]
    return seen, lookalike
