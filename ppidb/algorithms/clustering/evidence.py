"""How surprising a set of proteins is, in a network or within a cluster.

By chance, proteins i and j interact with the odds x_i x_j that give everyone their degree,
and any edge may have any weight. In a cluster, each pair has a further chance ρ of an
edge, which tends to be heavy. A set's *surprise* is the log of the likelihood ratio, and its
*evidence* is that less the log of the number of such sets that one could have picked.
"""

from math import lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.oriented import Oriented, among, degrees, triangle_sums

SCORE_POWERS = (0, 1, 4, 16)  # of a weight's rank: from not mattering, to only the best counting
SHARING_POWERS = (1, 2, 4, 8)  # of the excess of partners that an edge's ends share outside
PRIOR_PARTNERS = 3  # added to shared partners, seen and expected, so that one says little
FOLDED = 1e100  # a product of likelihoods goes into their log from here, before it can overflow


class Null(NamedTuple):
    """A graph, and what chance would make of it.

    `tilts` has a column for each way in which a cluster's edges may be heavy: how much likelier
    that makes the edge's weight. In a cluster a set is much of the whole, so the edges around it
    count too.
    """

    graph: Oriented
    degree: Ints
    propensity: Floats
    tilts: Floats
    is_cluster: bool | np.bool_

    @classmethod
    def of(cls, graph: Graph, tilts: Floats, is_cluster: bool) -> "Null":
        degree = graph.degrees()
        return cls(Oriented.of(graph), degree, _propensities(degree), tilts, is_cluster)


class Network(NamedTuple):
    """What is searched: its null, and what its clusters' nulls are made from."""

    null: Null
    scores: Floats
    shared: Floats  # the partners that each edge's ends have in common


def network_null(graph: Graph, shared: Floats) -> Null:
    """An edge counts for more where its ends have more `shared` partners than degrees imply."""
    null = Null.of(graph, _tilts(graph.weights, np.empty(0)), is_cluster=False)
    x, kind, counts = np.unique(null.propensity, return_inverse=True, return_counts=True)
    chance, (a, b) = 1 - 1 / (1 + np.outer(x, x)), kind[graph.edges.T]
    direct, own = chance[a, b], chance.diagonal()
    paths = ((chance * counts) @ chance)[a, b] - direct * (own[a] + own[b])
    ends = null.degree[np.ascontiguousarray(graph.edges.T)]
    others = (ends - 1) / np.maximum(ends - direct, 1e-9)  # given this edge
    expected = paths * others.prod(axis=0)
    variance = expected * np.maximum(1 - expected / np.maximum(ends.min(axis=0) - 1, 1), 0)
    factor = (shared + PRIOR_PARTNERS) ** 2 / ((expected + PRIOR_PARTNERS) ** 2 + variance)
    return null._replace(tilts=null.tilts * factor[:, None])


@compiled()
def cluster_null(network: Network, members: Ints) -> tuple[Null, Ints, Floats]:
    """What a cluster's parts are held to; its edges' positions in the network; and their sharing.

    A part's edges may have high scores, or their ends may share partners outside the cluster.
    """
    start, partner, edge, place = among(network.null.graph, members)
    scores, positions = np.zeros(len(edge)), np.zeros(len(edge), np.int64)
    for entry in range(len(edge)):
        scores[entry], positions[entry] = network.scores[edge[entry]], edge[entry]
        edge[entry] = entry
    graph = Oriented(start, partner, edge, place)
    degree = degrees(graph)
    sharing = _outside_sharing(network, members, positions, graph, degree)
    null = Null(graph, degree, _propensities(degree), _tilts(scores, sharing), np.bool_(True))
    return null, positions, sharing


@compiled()
def _outside_sharing(
    network: Network, members: Ints, positions: Ints, graph: Oriented, degree: Ints
) -> Floats:
    """For each edge of a cluster, the excess of partners that its ends share outside it."""
    reach, in_all = np.ones(len(positions)), network.null.degree
    outside, all_outside, all_reach = triangle_sums(graph, reach), 0.0, 0.0
    for a in range(len(members)):
        for entry in range(graph.start[a], graph.start[a + 1]):
            b = graph.partner[entry]
            outside[entry] = network.shared[positions[entry]] - outside[entry]
            reach[entry] = sqrt((in_all[members[a]] - degree[a]) * (in_all[members[b]] - degree[b]))
            all_outside += outside[entry]
            all_reach += reach[entry]
    for entry, seen in enumerate(outside):
        expected = reach[entry] * all_outside / max(all_reach, 1.0)
        # One outsider that binds several members by chance would raise all of their edges at once.
        noise = sqrt(max(seen, expected))
        beyond = seen - min(max(seen - expected, -noise), noise)
        outside[entry] = (beyond + PRIOR_PARTNERS) / (expected + PRIOR_PARTNERS)
    return outside


@compiled(error_model="numpy")
def _tilts(scores: Floats, sharing: Floats) -> Floats:
    """Powers of the scores' ranks, so that their scale does not count, and of any `sharing`."""
    n, n_scored = len(scores), 1
    for score in scores:
        if score != scores[0]:
            n_scored = len(SCORE_POWERS)
    ranks = _ranks(scores) if n_scored > 1 else np.ones(n)
    tilts = np.empty((n, n_scored + (len(SHARING_POWERS) if len(sharing) else 0)))
    for way in range(tilts.shape[1]):
        values, total = ranks if way < n_scored else sharing, 0.0
        power = SCORE_POWERS[way] if way < n_scored else SHARING_POWERS[way - n_scored]
        for edge in range(n):
            tilts[edge, way] = values[edge] ** power
            total += tilts[edge, way]
        for edge in range(n):
            tilts[edge, way] *= n / total
    return tilts


@compiled()
def _ranks(values: Floats) -> Floats:
    """From ½. Equal values share the mean of theirs."""
    order, ranks, first = np.argsort(values, kind="mergesort"), np.zeros(len(values)), 0
    for end in range(1, len(order) + 1):
        if end == len(order) or values[order[end]] != values[order[first]]:
            for place in range(first, end):
                ranks[order[place]] = (first + end) / 2
            first = end
    return ranks


@compiled()
def log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


@compiled(error_model="numpy")
def _propensities(degree: Ints) -> Floats:
    """Each node's x. Nodes of one degree are of one kind, and are fitted together."""
    n, most, n_kinds, total = len(degree), len(degree) - 1, 0, 0.0
    kind, count, wanted = np.full(n, -1), np.zeros(n), np.zeros(n)
    for own in degree:
        if kind[own] < 0:
            kind[own], wanted[n_kinds] = n_kinds, min(max(own, 1e-3), most - 1e-3)
            n_kinds += 1
        count[kind[own]] += 1
        total += wanted[kind[own]]
    x, expected, found = np.zeros(n_kinds), np.zeros(n_kinds), np.zeros(n)
    for a in range(n_kinds):
        x[a] = wanted[a] / sqrt(total)
    for _ in range(50):
        worst = 0.0
        for a in range(n_kinds):
            partners = -x[a] * x[a] / (1 + x[a] * x[a])  # none is its own
            for b in range(n_kinds):
                partners += count[b] * x[a] * x[b] / (1 + x[a] * x[b])
            expected[a], worst = partners, max(worst, abs(partners - wanted[a]))
        if worst < 0.02:
            break
        for a in range(n_kinds):
            x[a] *= sqrt(wanted[a] / (most - wanted[a]) * (most - expected[a]) / expected[a])
    for node in range(n):
        found[node] = x[kind[degree[node]]]
    return found


@compiled(error_model="numpy")
def surprise(null: Null, members: Ints, group: Ints) -> float:
    """Of these members. Pairs within one `group` are set aside."""
    start, partner, edge, aside = among(null.graph, members)
    n, k, tilts = len(null.degree), len(members), null.tilts
    for a in range(k):
        for entry in range(start[a], start[a + 1]):
            if group[a] == group[partner[entry]]:
                aside[a] += 1
                aside[partner[entry]] += 1
    x, n_pairs, ends = np.empty(k), 0, 0
    for a in range(k):
        degree, x[a] = null.degree[members[a]], null.propensity[members[a]]
        if aside[a]:  # which use up a degree. The root supposes that others' do as much.
            x[a] *= sqrt(max(degree - aside[a], 1) / degree)
        ends += degree
        for b in range(a):
            n_pairs += group[a] != group[b]
    ratios, n_edges = np.empty((tilts.shape[1], len(edge))), 0
    for a in range(k):
        for entry in range(start[a], start[a + 1]):
            if group[a] != group[partner[entry]]:
                rarity = 1 + 1 / (x[a] * x[partner[entry]])
                for way in range(len(ratios)):
                    ratios[way, n_edges] = rarity * tilts[edge[entry], way]
                n_edges += 1
    total = _best_log_ratio(ratios, n_edges, n_pairs)
    if not null.is_cluster:
        return total
    expected = np.zeros(k)  # a sum for each member, so that several pairs are done at once
    for a in range(k):
        for b in range(a):
            expected[b] += (group[a] != group[b]) * x[a] * x[b] / (1 + x[a] * x[b])
    extra = n_edges - expected.sum()
    if extra > 0:
        # With fixed degrees, an extra edge within means two fewer leaving and one more outside.
        leaving = ends - 2 * len(edge)
        outside = len(tilts) - len(edge) - leaving
        total += _deviance(leaving, leaving + 2 * extra, k * (n - k))
        total += _deviance(outside, outside - extra, (n - k) * (n - k - 1) // 2)
    return total


@compiled(error_model="numpy")
def _best_log_ratio(ratios: Floats, n_edges: int, n_pairs: int) -> float:
    """Σ ln(1 − ρ + ρ × ratio) over all pairs, at the likeliest ρ and row. A non-edge's is 0."""
    best = 0.0
    for way in range(len(ratios) if n_edges else 0):
        rho = n_edges / (n_pairs + 0.5)
        for _ in range(4):  # of expectation–maximisation
            rho = _expected_edges(ratios[way, :n_edges], rho) / (n_pairs + 0.5)
        total, product = (n_pairs - n_edges) * log(1 - rho), 1.0
        for edge in range(n_edges):
            product *= 1 - rho + rho * ratios[way, edge]
            if not 1 / FOLDED < product < FOLDED:
                total, product = total + log(product), 1.0
        best = max(best, total + log(product))
    return best


@compiled(error_model="numpy", inline="always")
def _expected_edges(ratios: Floats, rho: float) -> float:
    """Σ ρ × ratio ÷ (1 − ρ + ρ × ratio). Two terms share a division, which takes most time."""
    total, rest = 0.0, 1 - rho
    for pair in range(len(ratios) // 2):
        a, b = rho * ratios[2 * pair], rho * ratios[2 * pair + 1]
        total += (a * (rest + b) + b * (rest + a)) / ((rest + a) * (rest + b))
    last = rho * ratios[-1] * (len(ratios) % 2)
    return total + last / (rest + last)


@compiled()
def _deviance(seen: int, expected: float, n_pairs: int) -> float:
    """The binomial log-likelihood ratio of a count of edges."""
    if not 0 < expected < n_pairs:
        return 0.0
    absent = n_pairs - seen
    return seen * log(max(seen, 1) / expected) + absent * log(max(absent, 1) / (n_pairs - expected))
