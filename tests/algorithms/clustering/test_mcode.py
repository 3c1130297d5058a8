from fractions import Fraction

import networkx as nx
import pytest

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.graph import Graph
from tests.algorithms.graphs.samples import listed, random_graph, to_networkx
from tests.real_data import real_graph

mcode = ALGORITHMS["mcode"].load()


def slow_mcode(graph, cutoff):
    network = to_networkx(graph)

    def weigh(node):
        if network.degree(node) < 2:
            return 0
        core = nx.k_core(nx.Graph(network.subgraph([node, *network[node]])))
        k = min(degree for _, degree in core.degree)
        return k * Fraction(2 * core.size(), len(core) * (len(core) - 1))

    weight = {node: weigh(node) for node in network}
    unused, complexes = set(network), []
    for node in sorted(network, key=lambda node: -weight[node]):
        if node in unused and weight[node]:
            least = weight[node] * (1 - Fraction(cutoff))
            heavy = network.subgraph(other for other in unused if weight[other] >= least)
            members = nx.node_connected_component(heavy, node)
            unused -= members
            complexes.append(nx.k_core(nx.Graph(network.subgraph(members)), 2))
    return listed(Clusters.from_sets(graph.n, complexes))


@pytest.mark.parametrize("cutoff", ["0", "0.2", "0.5"])
@pytest.mark.parametrize("density", [0.06, 0.15, 0.4])
def test_agrees_with_a_slow_version(density, cutoff):
    graph = random_graph(60, density, 1)
    assert listed(mcode(graph, 1, node_score_cutoff=float(cutoff))) == slow_mcode(graph, cutoff)


def test_agrees_with_a_slow_version_on_a_real_network():
    _, graph = real_graph("gavin2002.tsv")
    assert listed(mcode(graph, 1)) == slow_mcode(graph, "0.2")


def test_options_on_a_clique_with_a_tail():
    graph = Graph.from_edges(7, [*random_graph(4, 1, 1).edges, (3, 4), (4, 5)])

    def largest(**options):
        return listed(mcode(graph, 1, **options))[0]

    assert largest() == largest(node_score_cutoff=1) == [0, 1, 2, 3]
    assert largest(node_score_cutoff=1, haircut=False) == [0, 1, 2, 3, 4, 5]
    assert largest(node_score_cutoff=1, haircut=False, max_depth=2) == [0, 1, 2, 3, 4]
    assert largest(fluff=0.5) == [0, 1, 2, 3, 4]
    assert largest(fluff=0.7) == [0, 1, 2, 3]
    assert largest(k_core=4) == largest(degree_cutoff=5) == [0]


def test_no_edges():
    assert listed(mcode(Graph.from_edges(2, []), 1)) == [[0], [1]]
