"""The tests for changed counts and changed clusters keep their error rates."""

from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import false_discovery_control, nbinom

from ppidb.algorithms import counts
from ppidb.algorithms.retention import Side, retention


def test_the_count_test_is_the_negative_binomial_given_the_total():
    size_a, size_b, total = 3 / 0.2, 2 / 0.2, 40  # three and two replicates, of dispersion 0.2
    k = np.arange(total + 1)
    joint = nbinom.pmf(total - k, size_a, 0.4) * nbinom.pmf(k, size_b, 0.4)
    tails = np.minimum(joint.cumsum(), joint[::-1].cumsum()[::-1]) / joint.sum()
    shapes = counts._shapes(np.log(2 / 3), 0.2 * (1 / 3 + 1 / 2))
    assert counts.p_values(total - k, k, *shapes) == pytest.approx(np.minimum(2 * tails, 1))


@pytest.mark.parametrize("replicates", [2, 3])
@pytest.mark.parametrize(("dispersion", "spread"), [(0.1, 0), (0.1, 0.7)])
def test_overdispersed_counts_of_unequal_depth_keep_the_fdr(replicates, dispersion, spread):
    rng, n = np.random.default_rng(1), 3000
    bait, mean = rng.integers(20, size=n), 20 * rng.lognormal(0, 0.7, n)
    is_changed, depth = rng.random(n) < 0.15, 0.5 * rng.lognormal(0, 0.3, 20)
    size = 1 / (dispersion * rng.lognormal(0, spread, (n, 1)))
    a, b = (
        rng.negative_binomial(size, size / (size + own[:, None]), (n, replicates))
        for own in (mean, mean * depth[bait] * np.where(is_changed, 0.05, 1))
    )
    in_a, in_b = a.mean(axis=1) >= 4, b.mean(axis=1) >= 4
    fitted, passes = counts.fit(a * 1.0, b * 1.0, bait, in_a == in_b), in_a | in_b
    p = counts.p_values(a.sum(axis=1), b.sum(axis=1), fitted.alpha, fitted.beta)
    called = is_changed[passes][false_discovery_control(p[passes]) < 0.05]
    assert called.mean() >= 0.95
    assert called.sum() > 0.4 * is_changed.sum()
    assert fitted.depth_ratio == pytest.approx(depth, rel=0.3)


SIZE, N_GROUPS = 12, 60
EDGES = np.array(
    [pair for g in range(N_GROUPS) for pair in combinations(range(g * SIZE, (g + 1) * SIZE), 2)]
)
N = SIZE * N_GROUPS
MEMBERS = csr_array((np.ones(N), (np.arange(N), np.arange(N) // SIZE)))


def p_of_losses(edges, in_a, in_b, baits=None):
    def side(own, other, shaped):
        degrees = np.bincount(edges[own].ravel(), minlength=N)
        return Side(edges[own], other[own], None if baits is None else baits[own], degrees, shaped)

    return retention(side(in_a, in_b, True), side(in_b, in_a, False), MEMBERS).p


@pytest.mark.parametrize("sampled", ["edges", "unnamed baits", "named baits"])
def test_samples_of_one_network_change_no_cluster(sampled):
    rng, p = np.random.default_rng(1), []
    for _ in range(10):
        baits = EDGES[np.arange(len(EDGES)), rng.integers(2, size=len(EDGES))]
        unit = np.arange(len(EDGES)) if sampled == "edges" else baits
        in_a, in_b = ((rng.random(unit.max() + 1) < share)[unit] for share in (0.9, 0.5))
        p.append(p_of_losses(EDGES, in_a, in_b, baits if sampled == "named baits" else None))
    assert np.mean(np.array(p) < 0.05) < 0.05
    assert all(false_discovery_control(np.minimum(2 * own, 1)).min() > 0.05 for own in p)


def test_one_bait_alone_changes_no_cluster():
    stars = EDGES[EDGES[:, 0] % SIZE == 0]
    everything = np.ones(len(stars), bool)
    assert np.isnan(p_of_losses(stars, everything, stars[:, 0] > 0, stars[:, 0])).all()
    assert p_of_losses(EDGES, np.ones(len(EDGES), bool), EDGES[:, 0] > 0).min() == 1
    assert p_of_losses(EDGES, np.ones(len(EDGES), bool), EDGES[:, 0] >= SIZE)[0] < 1e-6
