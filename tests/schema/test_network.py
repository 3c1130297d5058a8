import networkx as nx
import pytest

import ppidb
from tests.lab import tsv


def test_statistics_agree_with_networkx(analysed, world):
    graph = world.network
    rows = analysed.rows(
        "SELECT protein, degree, triangles, clustering_coefficient FROM protein_statistics"
    )
    assert {p: numbers for p, *numbers in rows} == {
        p: pytest.approx([graph.degree(p), nx.triangles(graph, p), nx.clustering(graph, p)])
        for p in graph
    }
    components = sorted(
        map(sorted, nx.connected_components(graph)), key=lambda nodes: (-len(nodes), nodes)
    )
    assert (
        analysed.column(
            """SELECT list(protein ORDER BY protein) FROM protein GROUP BY component
               ORDER BY component"""
        )
        == components
    )
    assert analysed.rows(
        """SELECT n_interactions, density, n_components, largest_component, clustering_coefficient
           FROM network_statistics"""
    )[0] == pytest.approx(
        (
            graph.number_of_edges(),
            nx.density(graph),
            len(components),
            len(components[0]),
            nx.average_clustering(graph),
        )
    )
    assert dict(analysed.rows("SELECT degree, n_proteins FROM degree_distribution")) == {
        k: n for k, n in enumerate(nx.degree_histogram(graph)) if n
    }


def test_a_hub_stands_out(lab):
    lab.dataset(tsv(("hub", f"P{i}") for i in range(30)))
    assert lab.column("SELECT protein FROM protein_statistics WHERE is_hub") == ["hub"]


def test_the_neighbourhood_graph_can_be_queried(copy, world):
    ppidb.cluster(copy.db, "infomap", graph="neighbourhood")
    closed = {p: set(world.network[p]) | {p} for p in world.network}
    expected = {
        (min(a, b), max(a, b)): weight
        * (len(closed[a] & closed[b]) / len(closed[a] | closed[b])) ** 2
        for a, b, weight in world.network.edges(data="weight")
    }
    rows = copy.rows("SELECT node_a, node_b, weight FROM graph_edge WHERE graph = 'neighbourhood'")
    assert {(a, b): weight for a, b, weight in rows} == pytest.approx(expected)


def test_the_worked_example_of_annotation_graphs_can_be_queried(lab):
    annotations = [
        (p, f"T{t}") for p, own in {"a": "12", "b": "1", "c": "23", "d": "3"}.items() for t in own
    ]
    lab.dataset(
        tsv(["ab", "ac", "bc", "cd", "da"][:4]), {"T1": "", "T2": "", "T3": ""}, annotations
    )
    for graph in ("hybrid", "protein-term"):
        ppidb.cluster(lab.db, "louvain", graph=graph)
    assert lab.column(
        "SELECT weight FROM graph_edge WHERE graph = 'hybrid' ORDER BY node_a, node_b"
    ) == pytest.approx([0.84375, 0.65625, 0.5, 0.875])
    assert lab.rows("SELECT n_nodes, n_edges FROM graph_summary WHERE graph = 'protein-term'") == [
        (7, 10)
    ]
