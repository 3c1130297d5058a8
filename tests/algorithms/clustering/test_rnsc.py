import numpy as np
import pytest

from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.clustering.rnsc import ALONE, _move, _state
from ppidb.algorithms.graphs.graph import Graph
from tests.algorithms.graphs.samples import listed, random_graph, ring_of_cliques

rnsc = ALGORITHMS["rnsc"].load()


def cost(graph, labels, scaled=True):
    adjacent = graph.adjacency().toarray() > 0
    together = labels[:, None] == labels
    faults = (adjacent != together).sum(axis=1) - 1
    return (faults / ((adjacent | together).sum(axis=1) if scaled else 2)).sum()


def cost_after(graph, labels, node, target, scaled=True):
    return cost(graph, np.where(np.arange(graph.n) == node, target, labels), scaled)


def labels_of(clusters):
    return clusters.cluster[np.argsort(clusters.node)]


@pytest.mark.parametrize("scaled", [False, True])
def test_costs_and_best_moves_stay_right_as_nodes_move(scaled):
    graph, rng = random_graph(14, 0.25, 1), np.random.default_rng(1)
    near = graph.adjacency().toarray() > 0
    state = _state(graph, rng.integers(5, size=14), scaled)
    for step in range(20):
        _move(state, int(rng.integers(14)), int(rng.choice(state.label)))
        if state.target[step % 14] == ALONE and state.change[step % 14] < np.inf:
            _move(state, step % 14, ALONE)
        labels = state.label
        now = cost(graph, labels, scaled)
        assert state.cost.sum() == pytest.approx(now)
        for node in range(14):
            targets = set(labels[near[node]]) - {labels[node]}
            targets |= {ALONE} if (labels == labels[node]).sum() > 1 else set()
            changes = {t: cost_after(graph, labels, node, t, scaled) - now for t in targets}
            best = pytest.approx(min(changes.values(), default=np.inf))
            assert state.change[node] == best
            assert changes.get(state.target[node], np.inf) == best


def test_the_result_is_a_local_minimum():
    graph = random_graph(70, 0.08, 1)
    labels = labels_of(rnsc(graph, 1))
    moves = [(a, labels[b]) for edge in graph.edges for a, b in (edge, edge[::-1])]
    moves += [(node, ALONE) for node in range(graph.n)]
    assert min(cost_after(graph, labels, *move) for move in moves) > cost(graph, labels) - 1e-9


def test_cliques_and_isolated_nodes():
    ring, cliques = ring_of_cliques()
    assert listed(rnsc(Graph.from_edges(38, ring.edges), 1)) == [*cliques, [36], [37]]
    assert listed(rnsc(Graph.from_edges(2, []), 1)) == [[0], [1]]
    assert listed(rnsc(Graph.from_edges(2, [(0, 1)]), 1)) == [[0, 1]]


def test_seeds_repeat_and_more_experiments_help():
    graph = random_graph(120, 0.06, 1)
    assert listed(rnsc(graph, 1)) == listed(rnsc(graph, 1)) != listed(rnsc(graph, 2))
    one, many = (cost(graph, labels_of(rnsc(graph, 1, experiments=n))) for n in (1, 20))
    assert many < one
