"""The compiled search for a list's modules, against the rule as docs/lists.md states it."""

from math import ceil

import networkx as nx
import numpy as np
import pytest
from scipy.stats import binom, chisquare, hypergeom

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.modules import linking
from ppidb.algorithms.modules.linking import Linking
from ppidb.algorithms.modules.parts import communities, groups
from ppidb.algorithms.modules.random_lists import RandomLists
from ppidb.algorithms.modules.shuffling import degree_strata
from ppidb.algorithms.modules.surprise import Carriers, surprises
from ppidb.algorithms.workers import ALONE, Workers
from tests.algorithms.graphs.samples import ring_of_cliques, to_networkx
from tests.planting import planted

GRAPH, TRUTH = planted(1, n=600, degree=3, is_heavy=True, n_groups=15)
NETWORK = to_networkx(GRAPH)


def plain_modules(hits):
    share = sum(len(NETWORK[hit]) for hit in hits) / (2 * len(GRAPH.edges))
    pieces, linkers = list(nx.connected_components(NETWORK.subgraph(hits))), set()
    near = {node: own for node in set(NETWORK) - hits if len(own := hits & {*NETWORK[node]}) > 1}
    chance = {node: binom.sf(len(near[node]) - 1, len(NETWORK[node]), share) for node in near}
    for node in sorted(near, key=lambda node: (chance[node], node)):
        joined = [piece for piece in pieces if piece & near[node]]
        is_half = 2 * len(near[node]) >= len(NETWORK[node])
        counted = [
            own for own in joined if chance[node] * GRAPH.n < 1 or (is_half and len(own) > 1)
        ]
        if len(counted) > 1 and len(linkers) < ceil(len(hits) / 10):
            pieces = [piece for piece in pieces if piece not in joined] + [set().union(*joined)]
            linkers.add(node)
    found = nx.connected_components(NETWORK.subgraph(hits | linkers))
    return {frozenset(own) for own in found if len(own & hits) >= 3}


@pytest.mark.parametrize("size", [2, 25, 100, 400, 600])
def test_linkers_and_modules_follow_the_rule(size, monkeypatch):
    monkeypatch.setattr(linking, "MOST_MEMBERS", GRAPH.n)
    rng, odds = np.random.default_rng(size), 1 + 30 * np.isin(range(GRAPH.n), TRUTH[0])
    lists = np.array([rng.choice(GRAPH.n, size, False, odds / odds.sum()) for _ in range(8)])
    sets, row = Linking(GRAPH).modules_of(lists, 1)
    for i, hits in enumerate(lists):
        found = {frozenset(own.tolist()) for own in sets.picked(np.flatnonzero(row == i))}
        assert found == plain_modules({*hits.tolist()})
    assert Linking(GRAPH).edges_among(lists).tolist() == [
        NETWORK.subgraph(hits).size() for hits in lists
    ]


def test_each_large_component_is_divided_by_its_own_modularity():
    ring, cliques = ring_of_cliques(4, 6)
    edges = np.vstack([ring.edges + copy * ring.n for copy in range(50)])
    found = groups(communities(Graph.from_edges(50 * ring.n, edges), 10, 1))
    assert {frozenset(own % ring.n) for own in found} == set(map(frozenset, cliques))
    assert list(groups(communities(ring, ring.n, 1)).sizes()) == [ring.n]


def test_random_lists_are_drawn_evenly_from_the_strata_of_the_hits():
    background = np.arange(0, GRAPH.n, 2)
    is_hit = np.random.default_rng(1).random(len(background)) < 0.2
    random = RandomLists.like(Linking(GRAPH), background, is_hit, 1)
    strata, rows = degree_strata(GRAPH.degrees()[background]), random.drawn(range(2000))
    assert np.isin(rows, background).all()
    assert (np.diff(np.sort(rows)) > 0).all()
    assert (strata[rows // 2] == np.sort(strata[is_hit])).all()
    expected = 2000 * np.bincount(strata, is_hit)[strata] / np.bincount(strata)[strata]
    seen = np.bincount(rows.ravel() // 2, minlength=len(background))
    assert chisquare(seen[expected > 0], expected[expected > 0]).pvalue > 0.01
    assert random.edges(250, ALONE).tolist() == random.edges(250, Workers(2)).tolist()


def test_surprise_is_hypergeometric_within_the_background():
    carries = np.random.default_rng(1).random((60, 9)) < 0.3
    pairs = (own.astype(np.uint32) for own in carries.nonzero())
    terms = Carriers(*pairs, carries.shape).against(np.arange(10, 60))
    _, term, found = surprises(terms, np.array([0, 12]), np.arange(8, 20), np.empty(0, np.int64))
    hits, sizes = carries[10:20].sum(axis=0), carries[10:].sum(axis=0)
    expected = -hypergeom.logpmf(hits, 50, sizes, 10) * (5 * hits > sizes)
    assert sorted(term) == np.flatnonzero(hits).tolist()
    assert found == pytest.approx(expected[term])
