from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.metrics import average_precision_score

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.prediction import calibrated, diffusion, features, perceptron
from ppidb.algorithms.prediction.calibrated import Network, predict, predict_folds, prepare

N, MODULES = 800, 80
FOLDS = [np.arange(fold, N, 5) for fold in range(5)]


def ones(graph):
    return Network(graph, np.ones(len(graph.edges), dtype=np.int64))


def hide(truth, proteins):
    visible = truth.copy()
    visible[proteins] = 0
    return csr_array(visible)


def normalised(graph):
    adjacency = graph.adjacency().toarray()
    scale = np.maximum(adjacency.sum(axis=1), 1e-12) ** -0.5
    return scale[:, None] * adjacency * scale


@pytest.fixture(scope="module")
def planted():
    """Modules of ten with three leaf terms and a parent each, and noise in edges and terms."""
    rng = np.random.default_rng(1)
    module = np.arange(N) // 10
    together = module[:, None] == module
    edges = np.argwhere(np.triu(rng.random((N, N)) < np.where(together, 0.4, 0.004), 1))
    graph = Graph.from_edges(N, edges)
    leaf = np.arange(3 * MODULES)
    chance = np.where(module[:, None] == leaf // 3, rng.uniform(0.1, 1, len(leaf)), 0.002)
    truth = np.hstack([rng.random(chance.shape) < chance, np.zeros((N, MODULES))])
    ancestors = np.zeros((4 * MODULES, 4 * MODULES))
    ancestors[leaf, 3 * MODULES + leaf // 3] = 1
    truth = np.minimum(truth + truth @ ancestors, 1)
    return graph, prepare(ones(graph), 1), truth, csr_array(ancestors)


@pytest.fixture(scope="module")
def heldout(planted):
    _, prepared, truth, ancestors = planted
    return sum(predict(prepared, hide(truth, f), ancestors, f, 1) for f in FOLDS).toarray()


def test_beats_plain_diffusion(planted, heldout):
    graph, _, truth, _ = planted
    kernel = np.linalg.inv(2 * np.eye(N) - normalised(graph))
    baseline = np.zeros_like(truth)
    for fold in FOLDS:
        baseline[fold] = kernel[fold] @ hide(truth, fold)
    ours, theirs = (average_precision_score(truth.ravel(), s.ravel()) for s in (heldout, baseline))
    assert ours > 1.05 * theirs


def test_scores_are_probabilities(planted, heldout):
    score, is_true = heldout[heldout > 0], planted[2][heldout > 0]
    tenths = [(score * 10).astype(int) == tenth for tenth in range(10)]
    gaps = [score[rows].mean() - is_true[rows].mean() for rows in tenths if rows.sum() >= 200]
    assert len(gaps) >= 5
    assert np.abs(gaps).max() < 0.07


def test_scores_are_rounded_and_floored(heldout):
    scores = np.unique(heldout[heldout > 0])
    assert calibrated.FLOOR <= scores[0] < scores[-1] < 1
    assert scores.tolist() == [float(f"{score:.3g}") for score in scores]


def test_short_lists_obey_the_ontology(planted, monkeypatch):
    _, prepared, truth, ancestors = planted
    monkeypatch.setattr(features, "CANDIDATES", 15)
    scores = predict(prepared, csr_array(truth), ancestors, np.arange(N), 1).toarray()
    term, ancestor = ancestors.nonzero()
    assert 10 < np.count_nonzero(scores, axis=1).max() <= 15
    assert (scores[:, term] <= scores[:, ancestor]).all()


def test_a_targets_scores_depend_on_the_seed_and_not_on_other_targets(planted, heldout):
    graph, _, truth, ancestors = planted
    some = FOLDS[0][[50, 3, 3]]
    arguments = prepare(ones(graph), 1), hide(truth, FOLDS[0]), ancestors, some
    scores = predict(*arguments, 1).toarray()
    assert set(scores.nonzero()[0]) == set(some)
    assert np.array_equal(scores[some], heldout[some])
    assert not np.array_equal(scores, predict(*arguments, 2).toarray())


def test_changing_a_folds_annotations_leaves_its_scores_alone(planted, heldout):
    _, prepared, truth, ancestors = planted
    changed = truth.copy()
    changed[FOLDS[0]] = truth[FOLDS[0][::-1]]
    same, other = predict_folds(prepared, csr_array(changed), ancestors, FOLDS[:2], 1)
    assert np.array_equal(same.toarray()[FOLDS[0]], heldout[FOLDS[0]])
    assert not np.array_equal(other.toarray()[FOLDS[1]], heldout[FOLDS[1]])


def test_a_proteins_features_ignore_its_own_annotations(planted):
    _, prepared, truth, _ = planted
    for protein in (0, 123, 799):
        changed = truth.copy()
        changed[protein] = truth[protein - 40]
        hidden, *others = (
            features.Voters(prepared.partners, terms).candidates(np.array([protein]))
            for terms in (hide(truth, protein), csr_array(truth), csr_array(changed))
        )
        for other in others:
            assert other.is_true.any()
            assert np.array_equal(other.term, hidden.term)
            np.testing.assert_allclose(other.features, hidden.features, atol=1e-4)


def test_shuffled_annotations_are_not_predicted_even_when_visible(planted):
    _, prepared, truth, ancestors = planted
    shuffled = np.random.default_rng(1).permutation(truth)
    scores = predict(prepared, csr_array(shuffled), ancestors, np.arange(N), 1).toarray()
    assert scores.max() < 0.3
    assert average_precision_score(shuffled.ravel(), scores.ravel()) < 2 * truth.mean()


@pytest.mark.parametrize("signal", ["score", "evidence"])
def test_informative_edge_weights_help(planted, heldout, signal):
    graph, _, truth, ancestors = planted
    inside = graph.edges[:, 0] // 10 == graph.edges[:, 1] // 10
    network = (
        ones(graph.with_weights(np.where(inside, 1, 0.2)))
        if signal == "score"
        else Network(graph, np.where(inside, 4, 1))
    )
    fold = FOLDS[0]
    scores = predict(prepare(network, 1), hide(truth, fold), ancestors, fold, 1).toarray()
    with_signal, without = (
        average_precision_score(truth[fold].ravel(), s[fold].ravel()) for s in (scores, heldout)
    )
    assert with_signal > 1.02 * without


@pytest.mark.filterwarnings("error")
@given(st.integers(1, 6), st.integers(0, 4), st.sampled_from([0, 0.3, 1]), st.integers(0, 99))
def test_tiny_inputs(n, n_terms, density, seed):
    rng = np.random.default_rng(seed)
    edges = [pair for pair in combinations(range(n), 2) if rng.random() < density]
    graph = Graph.from_edges(n, edges, 10 ** rng.uniform(-6, 0, len(edges)))
    truth = np.arange(n_terms) < rng.integers(0, n_terms + 1, (n, 1))  # the terms form a chain
    chain = csr_array(np.tri(n_terms, k=-1))
    scores = predict(prepare(ones(graph), seed), csr_array(truth), chain, range(n), seed).toarray()
    assert scores.shape == truth.shape
    assert ((scores >= 0) & (scores < 0.9)).all()
    assert (np.diff(scores, axis=1) <= 0).all()
    assert not scores[truth.sum(axis=0) - truth == 0].any()


def test_diffusion_matches_the_dense_inverse(planted):
    graph = planted[0]
    pairs, short, _ = diffusion.diffuse(graph)
    exact = np.linalg.inv(np.eye(N) - diffusion.SHORT * normalised(graph))
    np.testing.assert_allclose(short, exact[*pairs.T], atol=3e-4)
    assert len(pairs) <= diffusion.NEAREST * N
    assert set(map(tuple, np.argwhere(np.triu(exact, 1) > 0.005))) <= set(map(tuple, pairs))


def test_the_perceptron_recovers_known_odds_from_sampled_negatives():
    rng = np.random.default_rng(1)
    x = rng.normal(size=(2, 200_000)).astype(np.float32)
    chance = expit(2 * np.abs(x[0]) + x[1] - 4)
    is_true = rng.random(len(chance)) < chance
    rate = np.where(x[1] > 0, 0.5, 0.2).astype(np.float32)
    kept = is_true | (rng.random(len(rate)) < rate)
    model = perceptron.fit(x[:, kept], is_true[kept], rate[kept], 0.01, rng)
    assert np.abs(expit(model.log_odds(x)) - chance).mean() < 0.01
