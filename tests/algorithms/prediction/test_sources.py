from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.prediction.calibrated import predict, predict_folds
from ppidb.algorithms.prediction.inputs import GeneSets, Profiles, Similarities
from ppidb.algorithms.prediction.scores import FIRST_SOURCE, NETWORK
from ppidb.algorithms.prediction.sources import source_partners
from ppidb.algorithms.prediction.trial import useless_sources


def using(world, *sources):
    return replace(world.prepared, sources=tuple(source_partners(s, 1) for s in sources))


@pytest.fixture(scope="module")
def noise(world):
    order = np.random.default_rng(2).permutation(world.n)
    return GeneSets(world.sources["sets"].members[order])


@pytest.mark.parametrize("kind", ["network", "sets", "table"])
def test_a_source_adds_what_the_network_lacks(world, heldout, kind):
    fold, prepared = world.folds[0], using(world, world.sources[kind])
    (scores,) = predict_folds(prepared, world.annotated(world.truth), [fold], 1)
    with_source, without = (
        average_precision_score(world.truth[fold].ravel(), s[fold].ravel())
        for s in (scores.toarray(), heldout)
    )
    assert with_source > 1.4 * without


def test_a_shuffled_source_changes_nothing(world, heldout, noise):
    fold = world.folds[0]
    (scores,) = predict_folds(using(world, noise), world.annotated(world.truth), [fold], 1)
    assert np.array_equal(scores.toarray()[fold], heldout[fold])


def test_only_the_order_of_weights_counts(world):
    graph = world.sources["network"].graph
    plain, logged = (
        source_partners(Similarities(graph.with_weights(weights)), 1)
        for weights in (graph.weights, np.log(graph.weights) - 5)
    )
    assert np.array_equal(plain.nearness, logged.nearness)


def test_odd_weights_and_values_give_finite_nearness():
    graph = Graph.from_edges(4, [(0, 1), (1, 2), (2, 3)], [np.inf, 0, np.nan])
    table = np.array([[1, 7, np.inf], [2, 7, 0], [9, 7, 1], [np.nan] * 3])
    for source in Similarities(graph), Profiles(table), Profiles(np.tile(table, 4)):
        partners = source_partners(source, 1)
        assert len(partners.partner) and np.isfinite(partners.nearness).all()
        assert 3 not in partners.partner


def test_predictions_name_their_sources(world, noise):
    prepared = using(world, noise, world.sources["sets"])
    found = predict(prepared, world.annotated(world.truth), None, 1)
    assert found.used.tolist() == [False, True]
    likely = found.scores[found.scores.score >= 0.5]
    of_family = np.isin(likely.term, world.family_terms)
    assert not likely.support[:, FIRST_SOURCE].any()
    assert likely.support[of_family, FIRST_SOURCE + 1].all()
    assert likely.support[~of_family, NETWORK].mean() > 0.99
    assert likely.support[~of_family, FIRST_SOURCE + 1].mean() < 0.15


def test_of_two_sources_that_tell_the_same_one_stays():
    def aupr_without(*sources):
        """Source 0 does harm, 1 and 2 are twins, and 3 is of use."""
        return 0.4 + 0.01 * (0 in sources) - 0.1 * ({1, 2} <= set(sources)) - 0.1 * (3 in sources)

    assert useless_sources(4, aupr_without) == [0, 1]
