import numpy as np
import pytest

from ppidb.algorithms.clustering.agreement import nmi
from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.graphs.lfr import lfr_like
from ppidb.errors import PpidbError
from tests.algorithms.graphs.samples import random_graph
from tests.real_data import real_graph

infomap = ALGORITHMS["infomap"].load()

NETWORK = random_graph(500, 0.02, 1)


def realised_mixing(graph, labels):
    a, b = graph.edges.T
    assert (a < b).all()
    assert len(np.unique(graph.edges, axis=0)) == len(graph.edges)
    return np.mean(labels[a] != labels[b])


@pytest.mark.parametrize("mixing", [0, 0.1, 0.2, 0.5, 1])
def test_degrees_sizes_and_mixing_are_as_asked(mixing):
    planted, labels = lfr_like(NETWORK, 1, mixing=mixing)
    assert planted.degrees().mean() == pytest.approx(NETWORK.degrees().mean(), rel=0.002)
    assert (planted.degrees() <= NETWORK.degrees()).all()
    assert realised_mixing(planted, labels) == pytest.approx(mixing, abs=0.01)
    assert 10 <= np.bincount(labels).min() <= np.bincount(labels).max() <= 60


@pytest.mark.parametrize("name", ["krogan2006_core.txt", "uetz2000.tsv"])
def test_real_networks(name):
    _, network = real_graph(name)
    planted, labels = lfr_like(network, 1)
    assert planted.degrees().tolist() == network.degrees().tolist()
    assert realised_mixing(planted, labels) == pytest.approx(0.2, abs=0.01)


def test_a_hub_keeps_its_degree_and_the_graph_its_mixing():
    network = Graph.from_edges(501, [*NETWORK.edges, *[(i, 500) for i in range(200)]])
    planted, labels = lfr_like(network, 1)
    assert planted.degrees()[500] == 200
    assert np.bincount(labels)[labels[500]] == np.bincount(labels).max()
    assert realised_mixing(planted, labels) == pytest.approx(0.2, abs=0.01)


def test_the_seed_fixes_the_graph_and_its_communities_can_be_found():
    (first, labels), (again, same), (other, _) = (lfr_like(NETWORK, seed) for seed in (1, 1, 2))
    assert np.array_equal(first.edges, again.edges) and np.array_equal(labels, same)
    assert not np.array_equal(first.edges, other.edges)
    assert nmi(infomap(first, 1), Clusters.from_labels(labels)) > 0.95


def test_an_unreachable_mixing_gets_a_notice(caplog):
    lfr_like(random_graph(100, 0.5, 1), 1, min_size=5, max_size=10)
    assert "need larger communities" in caplog.text


def test_a_network_without_edges():
    planted, labels = lfr_like(Graph.from_edges(20, []), 1)
    assert (len(planted.edges), np.bincount(labels).tolist()) == (0, [10, 10])


@pytest.mark.parametrize(
    "options",
    [{"mixing": 1.5}, {"min_size": 0}, {"min_size": 70}, {"min_size": 300, "max_size": 600}],
)
def test_impossible_requests_are_refused(options):
    with pytest.raises(PpidbError):
        lfr_like(NETWORK, 1, **options)
