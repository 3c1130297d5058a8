from itertools import product

import igraph
import networkx as nx
import numpy as np
import pytest

from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.clustering.spc import correlations
from ppidb.algorithms.graphs.graph import Graph
from tests.algorithms.graphs.samples import listed, random_graph, ring_of_cliques

spc = ALGORITHMS["spc"].load()


@pytest.mark.parametrize("temperature", [0.4, 1])
def test_correlations_match_the_exact_potts_model(temperature):
    graph = random_graph(7, 0.5, 1, weighted=True)
    spins = np.array(list(product(range(3), repeat=7)))
    agree = spins[:, graph.edges[:, 0]] == spins[:, graph.edges[:, 1]]
    exact = np.average(agree, axis=0, weights=np.exp(agree @ graph.weights / temperature))
    assert correlations(graph, 1, temperature, 3, 10_000) == pytest.approx(exact, abs=0.025)


def test_the_three_phases():
    ring, cliques = ring_of_cliques()
    assert spc(ring, 1, temperature=0.05).sizes().tolist() == [36]
    assert listed(spc(ring, 1, temperature=0.6)) == cliques
    assert spc(ring, 1, temperature=5).sizes().max() == 1


@pytest.mark.parametrize("scale", [0.001, 1, 900])
@pytest.mark.parametrize("count", [3, 6, 30])
def test_the_chosen_temperature_finds_cliques_at_any_scale(count, scale):
    ring, cliques = ring_of_cliques(count, 8)
    assert listed(spc(ring.with_weights(ring.weights * scale), 1, sweeps=300)) == cliques


@pytest.mark.parametrize("seed", [11, 12])
def test_the_chosen_temperature_finds_planted_groups_in_a_narrow_phase(seed):
    planted = nx.planted_partition_graph(40, 15, 0.7, 0.001, seed=seed)
    found = spc(Graph.from_edges(600, list(planted.edges)), 1)
    labels = found.cluster[np.argsort(found.node)].tolist()
    assert igraph.compare_communities(labels, [i // 15 for i in range(600)], "nmi") > 0.95


def test_the_smallest_graphs():
    assert listed(spc(Graph.from_edges(2, []), 1)) == [[0], [1]]
    assert spc(Graph.from_edges(2, [(0, 1)]), 1).n == 2
