from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.metrics import average_precision_score

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.prediction import additions, diffusion, features, perceptron
from ppidb.algorithms.prediction.calibrated import predict, predict_folds, prepare
from ppidb.algorithms.prediction.inputs import (
    FUNCTION,
    Annotations,
    Evidence,
    GeneSets,
    Profiles,
    Similarities,
)
from ppidb.algorithms.prediction.scores import FLOOR
from ppidb.algorithms.workers import Workers


def normalised(graph):
    adjacency = graph.adjacency().toarray()
    scale = np.maximum(adjacency.sum(axis=1), 1e-12) ** -0.5
    return scale[:, None] * adjacency * scale


def everyone(world, terms):
    found = predict(world.prepared, world.annotated(terms), None, 1)
    return found.scores.matrix(terms.shape).toarray()


@pytest.fixture(scope="module")
def with_sources(world):
    return prepare(replace(world.evidence, sources=tuple(world.sources.values())), 1)


def test_beats_plain_diffusion(world, heldout):
    truth = world.truth
    kernel = np.linalg.inv(2 * np.eye(world.n) - normalised(world.graph))
    baseline = np.zeros_like(truth)
    for fold in world.folds:
        baseline[fold] = kernel[fold] @ world.annotated(truth).hiding(fold).terms
    ours, theirs = (average_precision_score(truth.ravel(), s.ravel()) for s in (heldout, baseline))
    assert ours > 1.05 * theirs


def test_scores_are_probabilities(world):
    """Over several draws of the folds, since a tenth of one has a standard error of 0.03."""
    whole, own = world.annotated(world.truth), world.module_terms
    modules = Annotations(whole.terms[:, own], whole.ancestors[own][:, own], whole.aspect[own])
    draws = [np.split(np.random.default_rng(seed).permutation(world.n), 5) for seed in range(5)]
    heldout = np.array([sum(predict_folds(world.prepared, modules, d, 1)).toarray() for d in draws])
    truth = np.broadcast_to(world.truth[:, own], heldout.shape)
    score, is_true = heldout[heldout > 0], truth[heldout > 0]
    tenths = [(score * 10).astype(int) == tenth for tenth in range(10)]
    gaps = [score[rows].mean() - is_true[rows].mean() for rows in tenths if rows.sum() >= 1000]
    assert len(gaps) >= 5
    assert np.abs(gaps).max() < 0.07


def test_scores_are_rounded_and_floored(heldout):
    scores = np.unique(heldout[heldout > 0])
    assert FLOOR <= scores[0] < scores[-1] < 1
    assert scores.tolist() == [float(f"{score:.3f}") for score in scores]


def test_few_candidates_obey_the_ontology(world, monkeypatch):
    monkeypatch.setattr(features, "CANDIDATES", 15)
    scores = everyone(world, world.truth)
    term, ancestor = world.ancestors.nonzero()
    assert 10 < np.count_nonzero(scores, axis=1).max() <= 15
    assert (scores[:, term] <= scores[:, ancestor]).all()


def test_an_unannotated_protein_scores_as_a_hidden_one(world, heldout):
    fold = world.folds[0]
    visible = world.annotated(world.truth).hiding(fold).terms
    assert np.array_equal(everyone(world, visible)[fold], heldout[fold])


def test_scores_depend_on_the_seed_and_not_on_threads_or_other_targets(world, heldout):
    fold, some = world.folds[0], world.folds[0][[50, 3, 3]]
    arguments = prepare(world.evidence, 1), world.annotated(world.truth).hiding(fold), [some]
    (scores,) = (s.toarray() for s in predict_folds(*arguments, 1, Workers(2)))
    assert set(scores.nonzero()[0]) == set(some)
    assert np.array_equal(scores[some], heldout[some])
    assert not np.array_equal(scores, next(predict_folds(*arguments, 2)).toarray())


def test_changing_a_folds_annotations_leaves_its_scores_alone(world, with_sources):
    changed, fold = world.truth.copy(), world.folds[0]
    changed[fold] = np.roll(world.truth[fold[::-1]], 5, axis=1)
    before, after = (
        [s.toarray() for s in predict_folds(with_sources, world.annotated(t), world.folds[:2], 1)]
        for t in (world.truth, changed)
    )
    assert before[0].any()
    assert np.array_equal(before[0], after[0])
    assert not np.array_equal(before[1], after[1])


def test_a_proteins_features_ignore_its_own_annotations(world, with_sources):
    def describe(annotations, protein):
        voters = features.Voters(with_sources, annotations)
        pairs, _ = voters.candidates(np.array([protein]))
        return pairs, voters.features(pairs)[0]

    for protein in (0, 123, 799):
        changed = world.truth.copy()
        changed[protein] = world.truth[protein - 40]
        hidden, expected = describe(world.annotated(world.truth).hiding(protein), protein)
        for terms in (world.truth, changed):
            pairs, found = describe(world.annotated(terms), protein)
            assert pairs.is_true.any()
            assert np.array_equal(pairs.term, hidden.term)
            np.testing.assert_allclose(found, expected, atol=1e-4)


def test_shuffled_annotations_are_not_predicted_even_when_visible(world):
    shuffled = np.random.default_rng(1).permutation(world.truth)
    scores = everyone(world, shuffled)
    assert scores.max() < 0.3
    assert average_precision_score(shuffled.ravel(), scores.ravel()) < 2 * shuffled.mean()


@pytest.mark.parametrize("signal", ["score", "evidence"])
def test_informative_edge_weights_help(world, heldout, signal):
    graph, fold = world.graph, world.folds[0]
    inside = graph.edges[:, 0] // 10 == graph.edges[:, 1] // 10
    evidence = (
        replace(world.evidence, graph=graph.with_weights(np.where(inside, 1, 0.2)))
        if signal == "score"
        else replace(world.evidence, n_evidence=np.where(inside, 4, 1))
    )
    (scores,) = predict_folds(prepare(evidence, 1), world.annotated(world.truth), [fold], 1)
    with_signal, without = (
        average_precision_score(world.truth[fold].ravel(), s[fold].ravel())
        for s in (scores.toarray(), heldout)
    )
    assert with_signal > 1.02 * without


@pytest.mark.filterwarnings("error")
@given(st.integers(1, 6), st.integers(0, 4), st.sampled_from([0, 0.3, 1]), st.integers(0, 99))
def test_tiny_inputs(n, n_terms, density, seed):
    rng = np.random.default_rng(seed)

    def graph():
        edges = [pair for pair in combinations(range(n), 2) if rng.random() < density]
        return Graph.from_edges(n, edges, 10 ** rng.uniform(-6, 0, len(edges)))

    network, width = graph(), rng.integers(0, 8)
    sources = (
        Similarities(graph()),
        GeneSets(csr_array(rng.random((n, width)) < density)),
        Profiles(np.where(rng.random((n, width)) < density, rng.random((n, width)), np.nan)),
    )
    evidence = Evidence(network, np.ones(len(network.edges), int), sources)
    truth = np.arange(n_terms) < rng.integers(0, n_terms + 1, (n, 1))  # the terms form a chain
    earlier = truth & (np.arange(n_terms) < rng.integers(0, n_terms + 1, (n, 1)))
    chain = csr_array(np.tri(n_terms, k=-1))
    annotations = Annotations(csr_array(truth), chain, np.full(n_terms, FUNCTION))
    prepared = prepare(evidence, seed)
    scores = predict(prepared, annotations, csr_array(earlier), seed).scores
    scores = scores.matrix(truth.shape).toarray()
    assert ((scores >= 0) & (scores < 0.9)).all()
    assert (np.diff(scores, axis=1) <= 0).all()
    assert not scores[truth.sum(axis=0) - truth == 0].any()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(additions, "LEAST_PROTEINS", 1)
        score = predict(prepared, annotations, csr_array(earlier), seed).scores.score
    assert ((score >= FLOOR) & (score < 0.9)).all()


def test_diffusion_matches_the_dense_inverse(world):
    pairs, short, _ = diffusion.diffuse(world.graph)
    exact = np.linalg.inv(np.eye(world.n) - diffusion.SHORT * normalised(world.graph))
    np.testing.assert_allclose(short, exact[*pairs.T], atol=3e-4)
    assert len(pairs) <= diffusion.NEAREST * world.n
    assert set(map(tuple, np.argwhere(np.triu(exact, 1) > 0.005))) <= set(map(tuple, pairs))


def test_the_perceptron_recovers_known_odds_and_does_not_extrapolate():
    rng = np.random.default_rng(1)
    x = rng.normal(size=(2, 200_000)).astype(np.float32)
    chance = expit(2 * np.abs(x[0]) + x[1] - 4)
    is_true = rng.random(len(chance)) < chance
    rate = np.where(x[1] > 0, 0.5, 0.2).astype(np.float32)
    kept = is_true | (rng.random(len(rate)) < rate)
    model = perceptron.fit(perceptron.Examples(x.T, is_true, rate), 0.01, rng, np.flatnonzero(kept))
    assert np.abs(expit(model.log_odds(x)) - chance).mean() < 0.01
    far, farther = model.log_odds(np.array([[10, 1000], [0, 0]], np.float32))
    assert far == farther
