"""Proposed interactions, and the pairs' measures against dense matrices."""

import numpy as np
import pytest

import ppidb
from ppidb.algorithms.partners import pairs
from ppidb.algorithms.partners.missing import missing_pairs
from ppidb.algorithms.workers import ALONE
from tests.lab import tsv
from tests.planting import planted


@pytest.fixture(scope="module")
def thinned(new_lab):
    """Planted groups, a tenth of whose edges the screen missed."""
    lab, (graph, groups) = new_lab(), planted(1, 900, degree=3, n_groups=30)
    is_missed = np.random.default_rng(1).random(len(graph.edges)) < 0.1
    lab.dataset(tsv((f"P{a:03}", f"P{b:03}") for a, b in graph.edges[~is_missed]))
    group = {f"P{node:03}": i for i, members in enumerate(groups) for node in members}
    return lab, group, ppidb.predict(lab.db, partners=True, workers=ALONE)


def test_proposed_pairs_are_absent_and_lie_within_groups(thinned):
    lab, group, found = thinned
    proposed = list(zip(found["protein_a"], found["protein_b"], strict=True))
    assert not {edge[:2] for edge in lab.edges()}.intersection(proposed)
    assert len(set(proposed)) == len(proposed) > 500
    assert np.mean([group.get(a, a) == group.get(b, b) for a, b in proposed[:500]]) > 0.95
    assert list(found["rank"]) == list(range(1, len(found) + 1))
    assert found["score"].is_monotonic_decreasing


def test_shared_partners_are_those_of_the_network(thinned):
    lab, _, found = thinned
    partners = dict(lab.rows("SELECT protein, list(partner) FROM neighbour GROUP BY protein"))
    for row in found.sample(200, random_state=1).itertuples():
        a, b = (set(partners[name]) for name in (row.protein_a, row.protein_b))
        assert set(row.shared_partners) == a & b
        assert (row.n_shared, row.degree_a, row.degree_b) == (len(a & b), len(a), len(b))
        assert row.like_a in b
        assert row.like_b in a


def test_one_protein_keeps_its_ranks_and_show_has_them(thinned):
    lab, _, found = thinned
    name = found["protein_a"][0]
    own = ppidb.predict(lab.db, partners=True, proteins=name.lower())
    expected = found[(found["protein_a"] == name) | (found["protein_b"] == name)]
    assert list(own["rank"]) == list(expected["rank"])
    assert list(ppidb.show(lab.db, name)["candidates"]["rank"]) == list(own["rank"])
    with pytest.raises(ppidb.PpidbError, match="--aspect is for predicted terms"):
        ppidb.predict(lab.db, partners=True, aspect="P")


@pytest.mark.parametrize("is_heavy", [False, True])
def test_noise_gives_none(is_heavy):
    graph, _ = planted(2, 1500, degree=10, is_heavy=is_heavy, n_groups=0)
    found = missing_pairs(graph, ALONE)
    assert not found.trial.beats_chance
    assert len(found.ends) == 0


def test_a_tiny_network_says_why_it_has_none(lab, caplog):
    lab.dataset("A\tB\nB\tC\n")
    assert ppidb.predict(lab.db, partners=True).empty
    assert "No interaction is proposed" in caplog.text


def test_walks_are_those_of_the_squared_matrix():
    graph, _ = planted(3, 120, n_groups=3)
    graph = graph.with_weights(np.random.default_rng(1).uniform(0.2, 1, len(graph.edges)))
    a, b = pairs.Pairs.of(graph, ALONE).ends.T
    seen, _ = pairs._measured(pairs.Rows.of(graph), a, b)
    weights = graph.adjacency().toarray()
    degrees = (weights > 0).sum(axis=1).clip(1)
    expected = {
        pairs.WALKS: (weights > 0).astype(int) @ (weights > 0),
        pairs.WEIGHTED: weights @ weights,
        pairs.ALLOCATED: weights / degrees @ weights,
    }
    for measure, matrix in expected.items():
        assert seen[:, measure] == pytest.approx(matrix[a, b], rel=1e-4)
