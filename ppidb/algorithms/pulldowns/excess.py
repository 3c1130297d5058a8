"""Test whether some samples have more of each protein than others do.

The test is a moderated t on the levels. That alone is too bold where few spectra or missing values
make replicates agree by chance. So p is at least what those causes would give by themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import isotonic_regression
from scipy.special import bdtrc, stdtr

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.pulldowns.levels import Samples
from ppidb.algorithms.pulldowns.moderation import moderated

MISSING_VARIANCE = 0.03  # a missing value's level is not known to be 0
LEAST_DROPOUT = 0.01  # however abundant a protein is
MOST_PRIOR_DF = 8.0  # low counts vary so evenly that they would overrule any protein's own spread
BANDS = 30  # of height, in each of which dropouts are counted


@dataclass(frozen=True)
class Side:
    """The samples on one side of a test, summed up for each protein."""

    n: int
    df: int
    mean: Floats
    squares: Floats  # around the mean of each kind of sample
    n_seen: Ints
    total: Floats  # of the amounts
    depth: float  # of all the samples together
    limit: float  # of detection, as their geometric mean

    @classmethod
    def of(cls, samples: Samples, kinds: Sequence[Ints]) -> "Side":
        every, levels = np.concatenate(kinds), [samples.levels[:, kind] for kind in kinds]
        amounts = samples.amounts[:, every]
        return cls(
            n=len(every),
            df=len(every) - len(kinds),
            mean=np.sum([own.sum(axis=1) for own in levels], axis=0) / len(every),
            squares=np.sum([own.var(axis=1) * own.shape[1] for own in levels], axis=0),
            n_seen=(amounts > 0).sum(axis=1),
            total=amounts.sum(axis=1),
            depth=samples.depths[every].sum(),
            limit=np.exp(np.log(samples.limits[every]).mean()),
        )

    @cached_property
    def mean_seen(self) -> Floats:
        return self.mean * self.n / np.maximum(self.n_seen, 1)


def _height(levels: Floats, limit: Floats | float) -> Floats:
    """Levels whose offset is a sample's limit of detection."""
    return np.log2(1 + (2**levels - 1) / limit)


@dataclass(frozen=True)
class Dropout:
    """How often a sample lacks a protein that its replicates have.

    That goes by the protein's height above the sample's own limit of detection. So faint controls
    are expected to miss what deep samples always have.
    """

    heights: Floats
    rates: Floats

    @classmethod
    def of(cls, samples: Samples, groups: Sequence[Ints]) -> "Dropout":
        replicated = [group for group in groups if len(group) > 1] or [np.concatenate(groups)]
        highest = _height(samples.levels.max(), samples.limits.min())
        edges = np.linspace(0, highest**0.5, BANDS + 1) ** 2
        n, n_missing = np.zeros(BANDS), np.zeros(BANDS)
        for group in replicated:
            own = samples.levels[:, group]
            n_others = (own > 0).sum(axis=1, keepdims=True) - (own > 0)
            elsewhere = (own.sum(axis=1, keepdims=True) - own) / np.maximum(n_others, 1)
            heights = _height(elsewhere, samples.limits[group])[n_others > 0]
            band = np.digitize(heights, edges[1:-1])
            n += np.bincount(band, minlength=BANDS)
            n_missing += np.bincount(band, own[n_others > 0] == 0, BANDS)
        if not (used := n > 0).any():
            return cls(np.zeros(1), np.ones(1))
        rates = isotonic_regression(n_missing[used] / n[used], weights=n[used], increasing=False).x
        return cls((edges[:-1] + edges[1:])[used] / 2, np.maximum(rates, LEAST_DROPOUT))

    def at(self, levels: Floats, limit: float) -> Floats:
        """Below all that was ever seen, a protein is always missed."""
        return np.interp(_height(levels, limit), self.heights, self.rates, left=1)


def variances(a: Side, b: Side) -> tuple[Floats, float]:
    """Of one sample's level, for each protein that either side has; and their degrees of freedom.

    Without replicates, all that is known is how far the sides differ for other proteins.
    """
    found, is_seen = np.ones(len(a.mean)), a.n_seen + b.n_seen > 0
    abundance = ((a.n * a.mean + b.n * b.mean) / (a.n + b.n))[is_seen]
    if df := a.df + b.df:
        own = (a.squares + b.squares)[is_seen] / df
    else:
        own, df = (a.mean - b.mean)[is_seen] ** 2 / (1 / a.n + 1 / b.n), 1
    own += MISSING_VARIANCE * (1 - (a.n_seen + b.n_seen)[is_seen] / (a.n + b.n))
    found[is_seen], df_after = moderated(own, df, abundance, MOST_PRIOR_DF)
    return found, df_after


def p_of_excess(a: Side, b: Side, reference: Floats, dropout: Dropout | None) -> Floats:
    """One-sided, that `a` lies above `reference`, a level of `b`. Counts have no `dropout`."""
    variance, df = variances(a, b)

    def t_test(difference: Floats, n_a: int | Ints, n_b: int | Ints) -> Floats:
        return stdtr(df, -difference / np.sqrt(variance * (1 / n_a + 1 / n_b)))

    if dropout is None:
        totals = (a.total + b.total).astype(np.int64)
        bound = bdtrc(a.total - 1, totals, a.depth / (a.depth + b.depth))
    else:
        by_dropout = bdtrc(b.n - b.n_seen - 1, b.n, dropout.at(a.mean_seen, b.limit))
        as_seen = t_test(a.mean_seen - b.mean_seen, *(np.maximum(s.n_seen, 1) for s in (a, b)))
        bound = by_dropout * np.where(b.n_seen > 0, as_seen, 1)
    return np.maximum(t_test(a.mean - reference, a.n, b.n), bound)
