import random

import networkx as nx
import pytest

from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.graph import Graph
from tests.algorithms.graphs.samples import listed, random_graph, ring_of_cliques, to_networkx

fastgreedy = ALGORITHMS["fastgreedy"].load()
infomap = ALGORITHMS["infomap"].load()
leiden = ALGORITHMS["leiden"].load()
louvain = ALGORITHMS["louvain"].load()
timebgll = ALGORITHMS["timebgll"].load()
FOR_MODULARITY = ALGORITHMS["leiden"].parameters({"objective": "modularity"})

ALGORITHMS = [fastgreedy, infomap, leiden, louvain, timebgll]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_cliques_are_found_and_isolated_nodes_left_alone(algorithm):
    ring, cliques = ring_of_cliques(12, 5)
    graph = Graph.from_edges(62, ring.edges)
    assert listed(algorithm(graph, 1)) == [*cliques, [60], [61]]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_no_edges(algorithm):
    assert listed(algorithm(Graph.from_edges(2, []), 1)) == [[0], [1]]


@pytest.mark.parametrize("algorithm", [fastgreedy, infomap, leiden, louvain])
def test_weights_decide(algorithm):
    complete = random_graph(8, 1, 1)
    graph = complete.with_weights(0.01 + (complete.edges.sum(axis=1) % 2 == 0))
    assert listed(algorithm(graph, 1)) == [[0, 2, 4, 6], [1, 3, 5, 7]]


@pytest.mark.parametrize("algorithm", [fastgreedy, infomap, leiden, louvain])
def test_one_clique_is_one_cluster(algorithm):
    graph = Graph.from_edges(6, random_graph(5, 1, 1).edges)
    assert listed(algorithm(graph, 1)) == [[0, 1, 2, 3, 4], [5]]


@pytest.mark.parametrize("algorithm", [infomap, leiden, louvain, timebgll])
def test_only_the_seed_matters(algorithm):
    graph = random_graph(150, 0.03, 1)
    state = random.getstate()
    first, other, again = (listed(algorithm(graph, seed)) for seed in (1, 2, 1))
    assert first == again != other
    assert random.getstate() == state


def test_time_is_the_inverse_of_resolution():
    graph = random_graph(100, 0.05, 1)
    assert listed(timebgll(graph, 1)) == listed(louvain(graph, 1, resolution=5))
    assert listed(timebgll(graph, 1, time=2)) == listed(louvain(graph, 1, resolution=0.5))


@pytest.mark.parametrize("seed", range(3))
def test_fastgreedy_agrees_with_networkx(seed):
    graph = random_graph(60, 0.08, seed, weighted=True)
    expected = nx.community.greedy_modularity_communities(to_networkx(graph), "weight")
    assert sorted(listed(fastgreedy(graph, 1))) == sorted(map(sorted, expected))


def test_leiden_maximises_modularity_on_request():
    graph = Graph.from_edges(34, list(nx.karate_club_graph().edges))
    found = listed(leiden(graph, 1, **FOR_MODULARITY))
    assert nx.community.modularity(to_networkx(graph), found) == pytest.approx(0.4198, abs=0.005)
