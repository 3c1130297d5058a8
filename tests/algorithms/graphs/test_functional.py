from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

from ppidb.algorithms.graphs import functional
from ppidb.algorithms.graphs.functional import content, ffc, hybrid, protein_term, structure
from ppidb.algorithms.graphs.graph import Graph
from ppidb.errors import PpidbError

EXAMPLE = Graph.from_edges(4, [(0, 1), (0, 2), (1, 2), (2, 3)])
TERMS = csr_array([[1, 1, 0], [1, 0, 0], [0, 1, 1], [0, 0, 1]])
BUILDERS = [content, structure, hybrid, protein_term, ffc]


def weights(graph):
    return dict(zip(map(tuple, graph.edges.tolist()), graph.weights, strict=True))


def test_worked_example():
    assert content(EXAMPLE, TERMS).weights == pytest.approx([0.75, 0.5, 1e-6, 0.75])
    assert structure(EXAMPLE, TERMS).weights == pytest.approx([0.9375, 0.8125, 1, 1])
    assert hybrid(EXAMPLE, TERMS).weights == pytest.approx([0.84375, 0.65625, 0.5, 0.875])
    assert ffc(EXAMPLE, TERMS).weights == pytest.approx([1.75, 1.5, 1, 1.75])


def test_worked_example_with_a_protein_hidden_by_stored_zeros():
    hidden = TERMS.copy()
    hidden.data[-1] = 0
    for build in (content, structure, hybrid):
        assert weights(build(EXAMPLE, hidden))[2, 3] == pytest.approx(0.75)
    assert weights(ffc(EXAMPLE, hidden))[2, 3] == pytest.approx(1.75)
    assert protein_term(EXAMPLE, hidden).degrees()[3] == 1
    assert hidden.nnz == TERMS.nnz


def test_terms_follow_the_proteins_and_may_be_isolated():
    graph = protein_term(EXAMPLE, csr_array([[1, 0, 1], [0, 0, 0], [0, 0, 1], [0, 0, 0]]))
    assert graph.n == 7
    assert graph.edges.tolist() == [[0, 1], [0, 2], [0, 4], [0, 6], [1, 2], [2, 3], [2, 6]]
    assert set(graph.weights) == {1}


@pytest.mark.parametrize("seed", range(5))
def test_weights_match_their_definitions(seed, monkeypatch):
    monkeypatch.setattr(functional, "PAIRS_AT_ONCE", 100)
    rng = np.random.default_rng(seed)
    pairs = list(combinations(range(25), 2))
    edges = [pair for pair in pairs if rng.random() < 0.12]
    carried = rng.random((25, 12)) < 0.15
    sets = [set(np.flatnonzero(row)) for row in carried]
    near = [[a + b - i for a, b in edges if i in (a, b)] for i in range(25)]

    def c(i, j):
        common = len(sets[i] & sets[j])
        return common and (common / len(sets[i]) + common / len(sets[j])) / 2

    def towards(i, j):
        return np.mean([c(i, n) for n in near[j]])

    s = np.array([towards(i, j) + towards(j, i) for i, j in edges])
    s /= s.max()
    mixed = np.where([bool(sets[i] and sets[j]) for i, j in edges], [c(*e) for e in edges], s)
    graph, terms = Graph.from_edges(25, edges), csr_array(carried)
    for build, expected in [(content, mixed), (structure, s), (hybrid, (mixed + s) / 2)]:
        assert build(graph, terms).weights == pytest.approx(np.maximum(expected, 1e-6))
    full = {pair: c(*pair) for pair in pairs if c(*pair)} | dict(zip(edges, mixed + 1, strict=True))
    assert weights(ffc(graph, terms)) == pytest.approx(full)
    assert list(weights(ffc(graph, terms))) == sorted(full)


@pytest.mark.parametrize("build", BUILDERS)
@pytest.mark.parametrize("graph", [EXAMPLE, Graph.from_edges(4, [])])
@pytest.mark.parametrize("n_terms", [0, 3])
def test_without_annotations_the_network_remains(build, graph, n_terms):
    built = build(graph, csr_array((4, n_terms)))
    assert built.edges.tolist() == graph.edges.tolist()
    assert built.edges.dtype == np.int64
    assert (built.weights > 0).all()


def test_ffc_refuses_too_many_edges(monkeypatch):
    monkeypatch.setattr(functional, "FFC_EDGE_LIMIT", 1000)
    with pytest.raises(PpidbError, match="more than 1,000 edges"):
        ffc(Graph.from_edges(100_000, []), csr_array(np.ones((100_000, 1))))
