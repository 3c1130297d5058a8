"""The statistics of pull-downs, against limma and against the formulas of the manual."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from scipy import stats

from ppidb.algorithms.pulldowns import excess
from ppidb.algorithms.pulldowns.change import change
from ppidb.algorithms.pulldowns.excess import Dropout, Side, p_of_excess
from ppidb.algorithms.pulldowns.levels import DEFAULTS, Samples, depths
from ppidb.algorithms.pulldowns.moderation import moderated
from ppidb.algorithms.pulldowns.scoring import Comparison, compare, scores
from tests.experiment import Experiment

UNLIMITED = 1e9
LIMMA = """
y <- as.matrix(read.table("stdin")); n <- as.integer(commandArgs(TRUE))
fit <- limma::eBayes(limma::lmFit(y, cbind(1, seq_len(ncol(y)) <= n)), trend = TRUE)
p <- pt(fit$t[, 2], fit$df.total, lower.tail = FALSE)
write.table(format(cbind(fit$s2.post, fit$df.total, p), digits = 15), quote = FALSE,
            row.names = FALSE, col.names = FALSE)
"""


def limma(levels, n):
    """The posterior variance, its degrees of freedom and p, if the first n columns are a bait's."""
    if not shutil.which("Rscript"):
        pytest.skip("R, with limma, is not installed")
    np.savetxt(text := io.StringIO(), levels)
    found = subprocess.check_output(
        ["Rscript", "-e", LIMMA, str(n)], input=text.getvalue().encode()
    )
    return np.loadtxt(io.BytesIO(found)).T


def sides(samples, n):
    return [Side.of(samples, [own]) for own in np.split(np.arange(len(samples.depths)), [n])]


@pytest.mark.parametrize(
    ("rows", "n", "m", "prior"), [(500, 3, 4, 4), (20, 1, 3, 3), (300, 2, 2, 900)]
)
def test_the_moderated_t_is_limmas(monkeypatch, rows, n, m, prior):
    random = np.random.default_rng(rows)
    usual = random.uniform(3, 12, (rows, 1))
    spread = np.sqrt(prior / random.chisquare(prior, (rows, 1))) / usual
    levels = usual + random.normal(0, spread, (rows, n + m))
    variance, df, p = limma(levels, n)
    a, b = sides(Samples(2**levels, np.ones(n + m), levels, 1, False), n)
    own = moderated(
        (a.squares + b.squares) / (n + m - 2), n + m - 2, levels.mean(axis=1), UNLIMITED
    )
    assert own[0] == pytest.approx(variance, rel=1e-5)
    assert own[1] == pytest.approx(df[0], rel=1e-5)
    monkeypatch.setattr(excess, "MOST_PRIOR_DF", UNLIMITED)
    never = Dropout(np.zeros(1), np.zeros(1))
    assert p_of_excess(a, b, b.mean, never) == pytest.approx(p, rel=1e-4)


def test_depth_is_the_median_ratio_to_the_controls():
    controls = np.outer(np.arange(1, 10), [1.0, 4])
    bait = controls[:, :1] * 6
    bait[:3] *= 100  # its partners
    assert depths(np.hstack([bait, controls]), controls) == pytest.approx([3, 0.5, 2])


def test_few_spectra_are_never_surer_than_a_binomial_test():
    amounts = np.vstack([[1, 1, 1, 0, 0, 0], np.full((50, 6), 20)]).astype(float)
    a, b = sides(Samples.of(amounts, np.ones(6), True, DEFAULTS), 3)
    expected = stats.binomtest(3, 3, 0.5, alternative="greater").pvalue
    assert p_of_excess(a, b, b.mean, None)[0] == pytest.approx(expected)


def test_a_prey_that_the_controls_lack_is_no_surer_than_its_going_missing_in_all():
    amounts = np.random.default_rng(1).normal(1e6, 1e4, (50, 5))
    amounts[0, 3:] = 0
    a, b = sides(Samples.of(amounts, np.ones(5), False, DEFAULTS), 3)
    often = Dropout(np.zeros(1), np.full(1, 0.2))
    assert p_of_excess(a, b, b.mean, often)[0] == pytest.approx(0.2**2)


def test_the_chance_of_going_missing_is_learnt_from_replicates():
    random = np.random.default_rng(1)
    levels = np.repeat([[0.5], [4.0]], 5000, axis=0) * np.ones(4)
    levels *= random.random(levels.shape) > np.where(levels < 1, 0.4, 0.05)
    found = Dropout.of(Samples(levels, np.ones(4), levels, 1, False), [np.arange(4)])
    assert found.at(np.array([0.1, 0.6, 4]), 0.5) == pytest.approx([1, 0.4, 0.05], abs=0.03)


def test_the_score_and_the_fold_change_follow_their_formulas():
    table = Experiment.random(("P1", "P2", "P3"), controls=16, counts=True).table
    amounts, controls = table.to_numpy(float), tuple(range(9, 25))
    comparisons = [Comparison((i, i + 1, i + 2), (controls,)) for i in (0, 3, 6)]
    screen = compare(amounts, comparisons, True, None, DEFAULTS)
    found, prey = next(scores(screen, comparisons, [[1], [2], []], DEFAULTS)), screen.tested[0].prey

    depth = depths(amounts, amounts[:, controls])
    levels = np.log2(1 + amounts / depth / 4)
    above = levels[:, :3].mean(axis=1) - np.sort(levels[:, controls])[:, -4:].mean(axis=1)
    others = levels[:, 3:] - levels[:, 3:].mean(axis=1, keepdims=True)
    squares = (others**2).sum(axis=1) + 1
    r = others @ others[1] / np.sqrt(squares * squares[1])
    assert list(prey) == list(np.flatnonzero(amounts[:, :3].any(axis=1)))
    assert found == pytest.approx((above * np.exp(r))[prey])
    own, theirs = (amounts[:, c].sum(axis=1) / depth[list(c)].sum() for c in ((0, 1, 2), controls))
    assert screen.tested[0].fold_change == pytest.approx((own / theirs.clip(0.1))[prey])


def test_what_controls_do_by_themselves_is_no_finding_for_a_bait():
    """Each sample has twenty proteins that no other has."""
    random = np.random.default_rng(1)
    private = np.repeat(np.eye(9), 20, axis=0) * random.integers(10, 60, (180, 1))
    amounts = np.vstack([random.poisson(20, (300, 9)), private])

    def n_hits(*others):
        comparisons = [Comparison((0,), (tuple(range(1, 9)),)), *others]
        found = compare(amounts, comparisons, True, None, DEFAULTS).tested[0]
        p = np.pad(found.p, (0, found.n_tests - len(found.p)), constant_values=1)
        return (stats.false_discovery_control(p) <= 0.05).sum()

    assert n_hits() <= 2
    assert n_hits(Comparison((1,), ((2, 3),))) >= 15  # other baits are not posed so


def test_a_change_of_intensity_is_found_whatever_the_depth():
    random = np.random.default_rng(1)
    a, b = 2 ** (random.normal(22, 2, (1, 600, 1)) + random.normal(0, 0.25, (2, 600, 3)))
    b[:20] *= 8
    b[20:40] /= 8
    found = change(a, 3 * b, np.arange(600) >= 40)
    assert found.depth_ratio == pytest.approx(3, rel=0.05)
    assert np.median(found.log2_change[:20]) == pytest.approx(3, abs=0.2)
    assert (found.p[:40] < 0.01).mean() > 0.8
    assert (found.p[40:] < 0.05).mean() < 0.06
    assert change(3 * b, a, np.arange(600) >= 40).p == pytest.approx(found.p)
