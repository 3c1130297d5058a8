from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

from ppidb.algorithms.clustering import edgecluster as module
from ppidb.algorithms.clustering.edgecluster import edge_labels, single_edges
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.graph import Graph
from tests.algorithms.graphs.samples import listed, random_graph

edgecluster = ALGORITHMS["edgecluster"].load()


def explicit_line_graph(graph):
    strength = graph.adjacency().sum(axis=1)
    links = np.zeros((len(graph.edges),) * 2)
    for node in range(graph.n):
        for a, b in permutations(np.flatnonzero((graph.edges == node).any(axis=1)), 2):
            links[a, b] = graph.weights[a] / (strength[node] - graph.weights[b])
    return (links + links.T) / 2


def implied_line_graph(graph):
    groups = single_edges(graph)
    w, u = (csr_array((x, groups.node, groups.starts)).toarray() for x in (groups.w, groups.u))
    links = (w @ u.T + u @ w.T) / 2
    np.fill_diagonal(links, 0)
    assert groups.strength == pytest.approx(links.sum(axis=1))
    return links


def slow_louvain(links, resolution, orders):
    """Louvain on a dense matrix, with one pass for each order of visits, level by level."""
    labels = np.arange(len(links))
    for passes in orders:
        strength, cluster = links.sum(axis=1), np.arange(len(links))
        gains = links - resolution * np.outer(strength, strength) / links.sum()
        np.fill_diagonal(gains, 0)
        for vertex in np.concatenate(passes):
            candidates = [cluster[vertex], *cluster[links[vertex] > 0]]
            cluster[vertex] = max(candidates, key=np.bincount(cluster, gains[vertex]).__getitem__)
        cluster = np.unique(cluster, return_inverse=True)[1]
        members = np.eye(cluster.max() + 1)[cluster]
        labels, links = cluster[labels], members.T @ links @ members
    return labels


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        (None, [1, 1, 0.5, 0.5, 0.5]),
        ([0.84375, 0.65625, 0.5, 0.875], [1, 1, 0.3961, 0.6020, 0.5019]),
    ],
)
def test_worked_example(weights, expected):
    links = implied_line_graph(Graph.from_edges(4, [(0, 1), (0, 2), (1, 2), (2, 3)], weights))
    assert links[[0, 0, 1, 1, 2], [1, 2, 2, 3, 3]] == pytest.approx(expected, abs=5e-5)
    assert links[0, 3] == 0


@pytest.mark.parametrize("resolution", [0.5, 1, 3])
@pytest.mark.parametrize(("n", "density"), [(60, 0.05), (30, 0.3), (30, 0.9)])
def test_every_move_is_as_on_the_explicit_line_graph(n, density, resolution, monkeypatch):
    # A ring keeps every degree above 2, where links of exactly 1 would tie.
    edges = {tuple(edge) for edge in random_graph(n, density, 1).edges.tolist()}
    edges |= {tuple(sorted((i, (i + step) % n))) for i in range(n) for step in (1, 2)}
    graph = Graph.from_edges(n, sorted(edges), np.random.default_rng(1).uniform(0.5, 1, len(edges)))
    links = explicit_line_graph(graph)
    assert implied_line_graph(graph) == pytest.approx(links)

    orders, move = {}, module._move_groups

    def recorded(groups, tables, order, *rest):
        orders.setdefault(len(order), []).append(order)
        return move(groups, tables, order, *rest)

    monkeypatch.setattr(module, "_move_groups", recorded)
    labels = edge_labels(graph, 1, resolution)
    assert labels.tolist() == slow_louvain(links, resolution, orders.values()).tolist()


@pytest.mark.parametrize("weighted", [False, True])
def test_modularity_is_as_high_as_networkx_finds(weighted):
    graph = random_graph(100, 0.05, 2, weighted)
    line = nx.from_numpy_array(explicit_line_graph(graph))
    labels = edge_labels(graph, 1)
    ours = [set(np.flatnonzero(labels == label)) for label in set(labels)]
    theirs = nx.community.louvain_communities(line, seed=1)
    assert nx.community.modularity(line, ours) > nx.community.modularity(line, theirs) - 0.015


def test_a_shared_node_is_in_both_clusters():
    bow_tie = [(0, 1), (0, 2), (1, 2), (2, 3), (2, 4), (3, 4)]
    found = edgecluster(Graph.from_edges(8, [*bow_tie, (5, 6)]), 1)
    assert listed(found) == [[0, 1, 2], [2, 3, 4], [5, 6], [7]]


def test_graphs_whose_line_graph_has_no_links():
    assert listed(edgecluster(Graph.from_edges(2, []), 1)) == [[0], [1]]
    assert listed(edgecluster(Graph.from_edges(3, [(0, 2)]), 1)) == [[0, 2], [1]]


def test_weights_far_apart_and_seeds():
    graph = random_graph(80, 0.06, 1)
    graph = graph.with_weights(10.0 ** np.random.default_rng(1).integers(-30, 1, len(graph.edges)))
    first, other, again = (listed(edgecluster(graph, seed)) for seed in (1, 2, 1))
    assert first == again != other
