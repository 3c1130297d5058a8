"""A logistic regression with one small hidden layer beside it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ppidb.prediction.partners import Singles

HIDDEN = 32
BATCH = 256
STEPS = 1000
RATE = 0.02
DECAY = 0.1


@dataclass(frozen=True)
class Perceptron:
    """Log-odds as a weighted sum of rectified linear units."""

    inner: Singles
    bias: Singles
    outer: Singles
    intercept: float

    def log_odds(self, features: Singles) -> Singles:
        """One value for each column of `features`."""
        hidden = features.T @ self.inner
        hidden += self.bias
        return np.maximum(hidden, 0, out=hidden) @ self.outer + self.intercept


def fit(
    features: Singles, is_true: NDArray[np.bool_], offset: Singles, rng: np.random.Generator
) -> Perceptron:
    """Minimise log loss by Adam with weight decay (Loshchilov and Hutter 2019)."""
    width, n = features.shape
    mean, spread = features.mean(axis=1), features.std(axis=1) + np.float32(0.01)
    x = np.ones((n, width + 1), dtype=np.float32)
    x[:, :-1] = (features.T - mean) / spread
    y = is_true.astype(np.float32)
    weights = rng.normal(0, 0.1, (width + 2) * HIDDEN + 1).astype(np.float32)
    gradient, momentum, variance = np.zeros((3, len(weights)), dtype=np.float32)
    inner, outer = weights[: -HIDDEN - 1].reshape(-1, HIDDEN), weights[-HIDDEN - 1 : -1]
    weights[-1] = -3
    for step, batch in enumerate(np.resize(rng.permutation(n), (STEPS, BATCH)), 1):
        inputs = x.take(batch, axis=0)
        hidden = np.maximum(inputs @ inner, 0)
        error = expit(hidden @ outer + weights[-1] + offset[batch]) - y[batch]
        gradient[: -HIDDEN - 1] = (
            (inputs.T * error) @ (hidden > 0).astype(np.float32) * outer
        ).ravel()
        gradient[-HIDDEN - 1 : -1] = error @ hidden
        gradient[-1] = error.sum()
        momentum += 0.1 * (gradient - momentum)
        variance += max(0.01, 1 / step) * (gradient**2 - variance)
        rate = RATE * (1 - step / STEPS)
        weights[:-1] *= 1 - rate * DECAY
        weights -= rate * momentum / (np.sqrt(variance) + 1e-6)
    scaled = inner[:-1] / spread[:, None]
    return Perceptron(scaled, inner[-1] - mean @ scaled, outer, float(weights[-1]))
