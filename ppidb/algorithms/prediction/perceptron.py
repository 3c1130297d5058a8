"""A perceptron with one small hidden layer, which turns features into log-odds.

The loops are compiled and not left to BLAS, whose sums vary with its number of threads.
Training would magnify those differences.
"""

from dataclasses import dataclass

import numba
import numpy as np

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.prediction.diffusion import Singles
from ppidb.algorithms.prediction.tally import Flags

HIDDEN = 32
BATCH = 512
MOST_STEPS = 1500
LEAST_STEPS = 200
MOST_MEMBERS = 3
EPOCHS = 5
RATE = 0.02
INTERCEPT = -3.0  # the log-odds that weight decay shrinks towards


@dataclass(frozen=True)
class Perceptron:
    """Standardised features feed rectified linear units, whose weighted sum is the log-odds.

    `weights` has a column for each unit. Its rows are one for each feature, then the units'
    biases, then their weights in the sum.
    """

    mean: Singles
    spread: Singles
    weights: Singles

    def log_odds(self, features: Singles) -> Singles:
        """One value for each column of `features`."""
        return _apply(self.weights, self.inputs(features))

    def inputs(self, features: Singles) -> Singles:
        """A row for each example: its standardised features, and a one for the biases."""
        inputs = np.ones((features.shape[1], len(features) + 1), dtype=np.float32)
        inputs[:, :-1] = (features.T - self.mean) / self.spread
        return inputs


def _steps(n_examples: int) -> int:
    return min(max(EPOCHS * n_examples // BATCH, LEAST_STEPS), MOST_STEPS)


def ensemble_size(n_examples: int) -> int:
    """How many fits to average. Few examples give fits that vary, but that are quick to make."""
    return min(MOST_MEMBERS, MOST_STEPS // _steps(n_examples))


def fit(
    features: Singles, is_true: Flags, rate: Singles, decay: float, rng: np.random.Generator
) -> Perceptron:
    """Minimise log loss by Adam with weight decay (Loshchilov and Hutter 2019).

    False examples were sampled at `rate`. An offset in training makes up for that, so that
    the log-odds hold for all pairs (Fithian and Hastie 2014).
    """
    weights = rng.normal(0, 0.1, (len(features) + 2, HIDDEN)).astype(np.float32)
    model = Perceptron(features.mean(axis=1), features.std(axis=1) + 0.01, weights)
    inputs, offset = model.inputs(features), -np.log(rate)
    steps = _steps(len(inputs))
    batches = np.resize(rng.permutation(len(inputs)), (steps, min(BATCH, len(inputs))))
    momentum, variance = np.zeros_like(weights), np.zeros_like(weights)
    for step, batch in enumerate(batches):
        gradient = _gradient(weights, inputs, is_true, offset, batch)
        momentum += 0.1 * (gradient - momentum)
        variance += max(0.01, 1 / (step + 1)) * (gradient**2 - variance)
        weights -= (
            RATE * (1 - step / steps) * (momentum / (np.sqrt(variance) + 1e-6) + decay * weights)
        )
    return model


@numba.njit(cache=True, nogil=True, fastmath=True)
def _forward(weights: Singles, inputs: Singles, example: int, hidden: Singles) -> float:
    """One example's log-odds. Leaves the units' outputs in `hidden`."""
    hidden.fill(0)
    for feature in range(inputs.shape[1]):
        value = inputs[example, feature]
        for unit in range(len(hidden)):
            hidden[unit] += value * weights[feature, unit]
    total = np.float32(INTERCEPT)
    for unit in range(len(hidden)):
        hidden[unit] = max(hidden[unit], np.float32(0))
        total += hidden[unit] * weights[-1, unit]
    return float(total)


@numba.njit(cache=True, nogil=True)
def _apply(weights: Singles, inputs: Singles) -> Singles:
    hidden = np.empty(weights.shape[1], np.float32)
    log_odds = np.empty(len(inputs), np.float32)
    for example in range(len(inputs)):
        log_odds[example] = _forward(weights, inputs, example, hidden)
    return log_odds


@numba.njit(cache=True, nogil=True, fastmath=True)
def _gradient(
    weights: Singles, inputs: Singles, is_true: Flags, offset: Singles, batch: Ints
) -> Singles:
    """The gradient of the batch's summed log loss."""
    gradient = np.zeros_like(weights)
    hidden = np.empty(weights.shape[1], np.float32)
    blame = np.empty(weights.shape[1], np.float32)
    for example in batch:
        log_odds = _forward(weights, inputs, example, hidden) + offset[example]
        error = np.float32((1 + np.tanh(log_odds / 2)) / 2 - is_true[example])
        for unit in range(len(hidden)):
            gradient[-1, unit] += error * hidden[unit]
            blame[unit] = error * weights[-1, unit] * (hidden[unit] > 0)
        for feature in range(inputs.shape[1]):
            value = inputs[example, feature]
            for unit in range(len(hidden)):
                gradient[feature, unit] += value * blame[unit]
    return gradient
