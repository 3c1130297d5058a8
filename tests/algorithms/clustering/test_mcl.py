import shutil
import subprocess

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from ppidb.algorithms.clustering import mcl as module
from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.graph import Graph
from tests.algorithms.graphs.samples import listed, random_graph, ring_of_cliques
from tests.real_data import real_graph

mcl = ALGORITHMS["mcl"].load()


def mcl_program(graph, inflation):
    if not shutil.which("mcl"):
        pytest.skip("the mcl program is not installed")
    rows = zip(*graph.edges.T, graph.weights, strict=True)
    done = subprocess.run(
        ["mcl", "-", "--abc", "-I", str(inflation), "-o", "-"],
        input="".join(f"{a}\t{b}\t{weight}\n" for a, b, weight in rows),
        capture_output=True,
        text=True,
        check=True,
    )
    return Clusters.from_sets(graph.n, map(str.split, done.stdout.splitlines()))


@pytest.mark.parametrize(
    ("name", "inflation"),
    [("krogan2006_core.txt", 2), ("collins2007.txt", 1.5), ("gavin2002.tsv", 3)],
)
def test_agrees_with_the_mcl_program(name, inflation):
    _, graph = real_graph(name)
    assert listed(mcl(graph, 1, inflation=inflation)) == listed(mcl_program(graph, inflation))


@pytest.mark.parametrize("inflation", [1.6, 2, 4])
def test_agrees_with_dense_matrices_without_pruning(inflation, monkeypatch):
    monkeypatch.setattr(module, "FLOWS_AT_ONCE", 1000)
    graph = random_graph(60, 0.1, 1, weighted=True)
    flow = graph.adjacency().toarray()
    flow += np.diag(flow.max(axis=0))
    for _ in range(100):
        flow /= flow.sum(axis=0)
        flow = (flow @ flow) ** inflation
    expected = Clusters.from_labels(connected_components(flow > 1e-9, directed=False)[1])
    assert listed(mcl(graph, 1, inflation=inflation)) == listed(expected)


def test_cliques_and_isolated_nodes():
    ring, cliques = ring_of_cliques()
    assert listed(mcl(Graph.from_edges(37, ring.edges), 1)) == [*cliques, [36]]
    assert listed(mcl(Graph.from_edges(2, []), 1)) == [[0], [1]]


def test_a_balanced_node_does_not_merge_two_clusters():
    path = Graph.from_edges(5, [(0, 1), (1, 2), (2, 3), (3, 4)])
    assert mcl(path, 1).sizes().tolist() == [3, 2]


@pytest.mark.parametrize(
    ("flows", "kept"),
    [
        ([0.99995, 0.00005], 1),
        ([1 / 1150] * 1150, module.SELECT),
        ([1 / 3000] * 3000, module.RECOVER),
        ([1 / 20_000] * 20_000, module.RECOVER),
    ],
)
def test_pruning_cuts_selects_and_recovers(flows, kept):
    row = np.array(flows)
    module._prune_and_inflate(np.array([0, len(row)]), row, 2.0)
    assert (np.count_nonzero(row), row.sum()) == (kept, pytest.approx(1))


def test_stopping_early_gets_a_notice(caplog):
    mcl(ring_of_cliques()[0], 1, iterations=1)
    assert "had not settled" in caplog.text
