import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.prediction.calibrated import predict, prepare
from ppidb.algorithms.prediction.inputs import COMPONENT, Annotations, Evidence
from ppidb.algorithms.prediction.trial import Result


def test_baits_unlike_any_annotated_protein_get_no_score():
    bait = np.repeat(np.arange(20), np.arange(1, 21))
    n = 20 + len(bait)
    stars = Graph.from_edges(n, np.column_stack([bait, np.arange(20, n)]))
    terms = csr_array((np.ones(len(bait)), (np.arange(20, n), bait)))
    annotations = Annotations(terms, csr_array((20, 20)), np.full(20, COMPONENT))
    found = predict(prepare(Evidence(stars, np.ones(len(bait), int)), 1), annotations, None, 1)
    assert found.abstained[:20].all()
    assert found.abstained[20:].mean() < 0.05
    assert found.scores.protein.min() >= 20


def test_every_connected_protein_of_an_ordinary_network_is_scored(world):
    annotations = world.annotated(world.truth).hiding(np.arange(0, world.n, 25))
    found = predict(world.prepared, annotations, None, 1)
    assert not found.abstained[world.graph.degrees() > 0].any()
    assert 25 in found.scores.protein


def test_beating_the_prior_takes_a_margin_and_most_folds():
    def beats(by_fold, by_frequency=0.055):
        prior = Result(0.05, np.full(10, 0.05))
        return Result(by_fold.mean(), by_fold).clearly_beats(prior, by_frequency)

    assert beats(np.full(10, 0.1))
    assert not beats(np.full(10, 0.06))
    assert not beats(np.full(10, 0.1), by_frequency=0.11)
    assert not beats(np.where(np.arange(10) < 3, 0.9, 0.04))
