from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from ppidb.algorithms.clustering.complexes import complexes
from ppidb.algorithms.graphs.graph import Graph
from tests.real_data import real, real_graph


def cliques(n, groups, extra=()):
    pairs = {pair for group in groups for pair in combinations(group, 2)} | set(extra)
    return Graph.from_edges(n, sorted(pairs))


def found(clusters):
    return [set(nodes.tolist()) for nodes in clusters.sets() if len(nodes) > 1]


@pytest.fixture(scope="module")
def noisy():
    """Twenty cliques of six among 300 nodes, under random edges."""
    groups = [range(first, first + 6) for first in range(0, 120, 6)]
    noise = np.argwhere(np.triu(np.random.default_rng(1).random((300, 300)) < 0.015, 1))
    return cliques(300, groups, map(tuple, noise.tolist())), [set(group) for group in groups]


def test_separate_cliques_are_wholly_stable_and_other_proteins_are_alone():
    clusters = complexes(cliques(11, [range(5), range(5, 8), range(8, 10)]), 1)
    assert found(clusters) == [{0, 1, 2, 3, 4}, {5, 6, 7}]
    np.testing.assert_allclose(clusters.stability, [1, 1, np.nan, np.nan, np.nan], atol=0.05)


def test_a_shared_subunit_is_in_both_complexes():
    sets = found(complexes(cliques(11, [range(6), range(5, 11)]), 1))
    assert set(range(6)) in sets
    assert set(range(5, 11)) in sets


def test_planted_complexes_stand_out_from_noise(noisy):
    graph, groups = noisy
    clusters = complexes(graph, 1)
    sets = found(clusters)
    assert all(group in sets for group in groups)
    planted = np.array([nodes in groups for nodes in sets])
    stability = clusters.stability[: len(sets)]
    assert 0 < stability.min() <= stability.max() <= 1
    assert stability[planted].min() > stability[~planted].max(initial=0)
    assert all(len(a & b) < 0.7 * len(a | b) for a, b in combinations(sets, 2))


def test_scores_split_a_clique():
    graph = cliques(8, [range(8)])
    same_half = graph.edges[:, 0] // 4 == graph.edges[:, 1] // 4
    sets = found(complexes(graph.with_weights(np.where(same_half, 1, 0.01)), 1))
    assert sets == [{0, 1, 2, 3}, {4, 5, 6, 7}]


def test_results_do_not_depend_on_the_unit_of_scores(noisy):
    graph, _ = noisy
    first = complexes(graph, 1)
    second = complexes(graph.with_weights(graph.weights / 64), 1)
    assert found(first) == found(second)
    np.testing.assert_array_equal(first.stability, second.stability)


@pytest.mark.parametrize(("n", "edges"), [(1, []), (3, []), (2, [(0, 1)])])
def test_networks_too_small_for_a_complex(n, edges):
    clusters = complexes(Graph.from_edges(n, edges), 1)
    assert clusters.sizes().tolist() == [1] * n
    assert np.isnan(clusters.stability).all()


def test_a_star_is_not_one_complex():
    star = Graph.from_edges(200, [(0, leaf) for leaf in range(1, 200)])
    assert complexes(star, 1).sizes().max() < 10


def test_recovers_more_of_cyc2008_than_clusterone():
    names, graph = real_graph("krogan2006_core.txt")
    index = {name: i for i, name in enumerate(names)}
    known = {}
    for line in real("yeast/complexes/CYC2008_complex.tab").read_text("latin-1").splitlines():
        orf, _, name, *_ = line.split("\t")
        if orf in index:
            known.setdefault(name, set()).add(index[orf])
    reference = [members for members in known.values() if len(members) >= 3]
    sets = found(complexes(graph, 1))
    overlap = np.array([[len(a & b) ** 2 / len(a) / len(b) for b in sets] for a in reference])
    precision, recall = ((overlap.max(axis=axis) >= 0.25).mean() for axis in (0, 1))
    # ClusterONE's defaults give an MMR of 0.486 and an F of 0.437.
    assert overlap[linear_sum_assignment(-overlap)].sum() / len(reference) > 1.05 * 0.486
    assert 2 * precision * recall / (precision + recall) > 1.05 * 0.437
