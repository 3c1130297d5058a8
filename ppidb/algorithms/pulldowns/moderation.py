"""Pull variances towards those of proteins about as abundant (Smyth 2004; Law et al. 2014).

This is limma's `eBayes(trend = TRUE)`. The true variances are taken to be scaled inverse
chi-square around a smooth function of abundance. That prior is fitted by the moments of their logs.
"""

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.optimize import brentq
from scipy.special import digamma, polygamma

from ppidb.algorithms.graphs.graph import Floats

ROWS_FOR_A_KNOT = (3, 6, 30)  # the trend has one knot, and another from each of these
TINY = 1e-5  # of the median, in place of a variance of 0


def _trend(values: Floats, abundance: Floats) -> tuple[Floats, int]:
    """A natural spline's fit, and its number of parameters."""
    n_knots = 1 + sum(len(values) >= n for n in ROWS_FOR_A_KNOT)
    knots = np.unique(np.quantile(abundance, np.linspace(0, 1, n_knots)))
    if len(knots) < 2:
        return np.full(len(values), values.mean()), 1
    basis = CubicSpline(knots, np.eye(len(knots)), bc_type="natural")(abundance)
    weights, _, rank, _ = np.linalg.lstsq(basis, values, rcond=None)
    return basis @ weights, int(rank)


def moderated(
    variances: Floats, df: int, abundance: Floats, most_prior_df: float
) -> tuple[Floats, float]:
    """The posterior variances and their degrees of freedom, from variances that have `df`."""
    if len(variances) < 2:
        return variances, df
    floored = np.maximum(variances, TINY * (np.median(variances) or 1))
    logs = np.log(floored) - digamma(df / 2) + np.log(df / 2)
    trend, n_fitted = _trend(logs, abundance)
    excess = ((logs - trend) ** 2).sum() / (len(logs) - n_fitted) - polygamma(1, df / 2)
    half = brentq(lambda x: polygamma(1, x) - max(excess, 1e-8), 1e-3, 1e9)
    prior, prior_df = np.exp(trend + digamma(half) - np.log(half)), min(2 * half, most_prior_df)
    posterior = (df * variances + prior_df * prior) / (df + prior_df)
    return posterior, min(df + prior_df, df * len(variances))
