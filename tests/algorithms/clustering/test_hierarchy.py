from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from ppidb.algorithms.clustering.candidates import Candidates
from ppidb.algorithms.clustering.hierarchy import hierarchy
from ppidb.algorithms.clustering.procedure import Procedure
from ppidb.algorithms.clustering.proposals import Backbone, _average_linkage, proposals
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.graphs.merging import merge
from ppidb.algorithms.graphs.neighbourhood import cosine_weighted, rescaled, shared_neighbours
from tests.algorithms.graphs.samples import listed, random_graph, ring_of_cliques, to_networkx


def groups(clusters):
    return [set(nodes) for nodes in listed(clusters) if len(nodes) > 1]


def candidates(name, graph):
    """What an algorithm finds, before any test."""
    return ALGORITHMS[name].load()(graph, 1, **({"cluster_fdr": 1} if name == "hierarchy" else {}))


def planted(seed):
    """Six assemblies, each of four complexes of eight."""
    rng = np.random.default_rng(seed)
    edges = [
        (a, b)
        for a, b in combinations(range(192), 2)
        if rng.random() < (0.95 if a // 8 == b // 8 else 0.15 if a // 32 == b // 32 else 0.002)
    ]
    return Graph.from_edges(192, edges)


@pytest.mark.parametrize("seed", [1, 2])
def test_both_planted_levels_are_found(seed):
    found = groups(hierarchy(planted(seed), seed))
    for size in (8, 32):
        assert all(set(range(start, start + size)) in found for start in range(0, 192, size))
    assert len(found) <= 24 + 6 + 1


@pytest.mark.parametrize("graph", [planted(3), planted(4)])
def test_a_parent_is_the_smallest_cluster_that_holds_its_part(graph):
    found = hierarchy(graph, 1)
    sets = groups(found)
    for own, parent in zip(sets, found.parents(), strict=False):
        holders = [len(other) for other in sets if own < other]
        assert (len(sets[parent]) if parent >= 0 else None) == min(holders, default=None)
        assert parent < 0 or own < sets[parent]
        assert nx.is_connected(to_networkx(graph).subgraph(own))
    assert (found.parents() >= 0).any()


@pytest.mark.parametrize("name", ["hierarchy", "complexes"])
def test_a_bare_path_has_no_complexes(name):
    assert groups(candidates(name, Graph.from_edges(301, list(pairwise(range(301)))))) == []


def test_each_baits_star_is_one_candidate_and_no_cluster():
    stars = [set(range(start, end)) for start, end in pairwise([0, 4, 11, 31, 71])]
    edges = [(min(star), prey) for star in stars for prey in star - {min(star)}]
    weights = np.random.default_rng(1).uniform(0.7, 1, len(edges))
    graph = Graph.from_edges(71, edges, weights, np.ones(len(edges), np.int64))
    assert groups(candidates("hierarchy", graph)) == stars[::-1]
    assert groups(hierarchy(graph, 1)) == []


@pytest.mark.parametrize("name", ["hierarchy", "complexes"])
@pytest.mark.parametrize(
    ("n", "edges", "expected"),
    [
        (2, [], []),
        (4, [(0, 1), (2, 3)], []),
        (3, [(0, 1), (0, 2), (1, 2)], [{0, 1, 2}]),
        (5, [(1, 2), (1, 3), (2, 3)], [{1, 2, 3}]),
    ],
)
def test_the_smallest_graphs(name, n, edges, expected):
    assert groups(candidates(name, Graph.from_edges(n, edges))) == expected


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_scale_of_the_weights_changes_nothing(name):
    cliques, _ = ring_of_cliques()
    ring = Graph.from_edges(40, [*cliques.edges, (36, 37), (37, 38), (36, 38), (38, 39)])
    weights = np.random.default_rng(1).uniform(0.3, 1, len(ring.edges)).round(2)
    procedure = Procedure.chosen(name, None, 1, {"remove_edges": "6"} if "girvan" in name else {})
    first, *others = (
        listed(procedure.run(ring.with_weights(weights * scale)).clusters) for scale in (1, 0.01, 7)
    )
    assert others == [first, first]
    assert 1 < len(first) < ring.n


def test_candidates_are_measured_as_plain_sets_would_be():
    graph = random_graph(40, 0.3, 1, weighted=True)
    partitions = np.random.default_rng(1).integers(9, size=(5, 40))
    parts = [[set(np.flatnonzero(row == k)) for k in set(row)] for row in partitions]
    found = Candidates.of_partitions(partitions)
    sets = [set(found[i]) for i in range(len(found.sizes()))]
    assert set(map(frozenset, sets)) == {frozenset(s) for row in parts for s in row if len(s) >= 3}
    assert found.best_jaccard(partitions).tolist() == [
        [max(len(own & s) / len(own | s) for s in row) for row in parts] for own in sets
    ]
    inside = [to_networkx(graph).subgraph(own).size("weight") for own in sets]
    pairs = [len(own) * (len(own) - 1) / 2 for own in sets]
    assert found.densities(graph) == pytest.approx(np.divide(inside, pairs))


def test_a_noisy_network_counts_for_less_and_drowns_nothing():
    ring, cliques = ring_of_cliques(12, 6)
    half = Graph(ring.n, ring.edges[::2], ring.weights[::2])
    noise = random_graph(ring.n, 0.1, 1)
    merged = merge([ring, half, noise])
    assert merged.weight.argmin() == 2
    assert all(set(clique) in groups(hierarchy(merged.graph, 1)) for clique in cliques)
    reported, own = to_networkx(ring), to_networkx(noise)
    shares = [np.mean([reported.has_edge(a, b) for b in own[a]]) for a in own if own[a]]
    assert merged.confirmed[2] == pytest.approx(np.mean(shares))
    only_noise = [not reported.has_edge(a, b) for a, b in merged.graph.edges]
    assert merged.graph.weights[only_noise] == pytest.approx(merged.weight[2])


def test_a_huge_star_proposes_nothing():
    """Average linkage on it would take minutes."""
    star = Graph.from_edges(20_001, [(0, leaf) for leaf in range(1, 20_001)])
    assert list(proposals(star, Backbone.of(star))[0]) == []


def test_average_linkage_is_scipys():
    graph = random_graph(60, 0.15, 1, weighted=True)
    groups = [{node} for node in range(graph.n)]
    for a, b, distance, _ in linkage(100 - squareform(graph.adjacency().toarray()), "average"):
        groups.append(groups[int(a)] | groups[int(b)] if distance < 100 - 1e-9 else set())
    found = Candidates(*_average_linkage(graph.edges.ravel(), graph.weights, graph.degrees()))
    assert [own.tolist() for own in found] == [sorted(own) for own in groups if len(own) >= 3]


def test_shared_partners_and_cosines_are_those_of_the_matrix():
    graph = random_graph(60, 0.3, 1, weighted=True)
    graph, pairs = graph.with_weights(rescaled(graph.weights)), tuple(graph.edges.T)
    closed, touch = graph.adjacency().toarray() + np.eye(60), graph.unweighted().adjacency()
    closed /= np.linalg.norm(closed, axis=1, keepdims=True)
    assert shared_neighbours(graph).tolist() == (touch @ touch).toarray()[pairs].tolist()
    assert cosine_weighted(graph, 1).weights == pytest.approx(
        graph.weights * (closed @ closed.T)[pairs]
    )
