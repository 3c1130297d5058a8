from dataclasses import replace

import numpy as np
from ppidb.algorithms.prediction.measures import clearly_beats_prior
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.prediction.calibrated import predict, prepare
from ppidb.algorithms.prediction.inputs import COMPONENT, FUNCTION, Annotations, Evidence


def test_baits_unlike_any_annotated_protein_get_no_score():
    bait = np.repeat(np.arange(20), np.arange(1, 21))
    n = 20 + len(bait)
    stars = Graph.from_edges(n, np.column_stack([bait, np.arange(20, n)]))
    terms = csr_array((np.ones(len(bait)), (np.arange(20, n), bait)))
    annotations = Annotations(terms, csr_array((20, 20)), np.full(20, COMPONENT))
    found = predict(prepare(Evidence(stars, np.ones(len(bait), int)), 1), annotations, None, 1)
    assert found.groundless[:20].all()
    assert found.groundless[20:].mean() < 0.05
    assert found.scores.protein.min() >= 20


def test_only_unmatched_names_go_without_scores_in_an_ordinary_network(world):
    unmatched = np.arange(world.n) % 50 == 0
    annotations = world.annotated(world.truth).hiding(np.arange(0, world.n, 25))
    found = predict(replace(world.prepared, unmatched=unmatched), annotations, None, 1)
    connected = world.graph.degrees() > 0
    assert np.array_equal(found.groundless[connected], unmatched[connected])
    assert not unmatched[found.scores.protein].any()
    assert 25 in found.scores.protein


def test_a_function_of_fewer_than_three_partners_is_marked_as_copied(world):
    annotations = world.annotated(world.truth)
    aspect = np.where(np.arange(len(annotations.aspect)) < 120, FUNCTION, COMPONENT)
    scores = predict(world.prepared, replace(annotations, aspect=aspect), None, 1).scores
    carriers = (world.graph.adjacency() @ world.truth)[scores.protein, scores.term]
    assert np.array_equal(scores.copied, (scores.term < 120) & (carriers < 3))
    assert 0 < scores.copied[scores.term < 120].mean() < 1


def test_beating_the_prior_takes_a_margin_and_most_folds():
    prior = np.full(10, 0.05)
    assert clearly_beats_prior(2 * prior, prior)
    assert not clearly_beats_prior(1.2 * prior, prior)
    assert not clearly_beats_prior(np.where(np.arange(10) < 3, 0.9, 0.04), prior)
    assert not clearly_beats_prior(prior[:0], prior[:0])
