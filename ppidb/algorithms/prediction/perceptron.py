"""A perceptron with one small hidden layer, which turns features into log-odds.

The loops are compiled and not left to BLAS, whose sums vary with its number of threads.
Training would magnify those differences. They take four inputs and four units at a time, so that
each value that is fetched serves four products.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.inputs import Flags, Singles

HIDDEN = 48  # a multiple of four
BATCH = 256  # examples whose inputs fit the processor's cache
MOST_STEPS = 3000
LEAST_STEPS = 400
MOST_MEMBERS = 3
EPOCHS = 5
RATE = 0.014
INTERCEPT = -3.0  # the log-odds that weight decay shrinks towards


@dataclass(frozen=True)
class Examples:
    """`features` has a row for each example. False ones were sampled at `rate`."""

    features: Singles
    is_true: Flags
    rate: Singles


class Scaling(NamedTuple):
    """Features are held within `low` and `high`, the range seen in training, and standardised."""

    low: Singles
    high: Singles
    mean: Singles
    factor: Singles


@dataclass(frozen=True)
class Ensemble:
    """Perceptrons whose log-odds are averaged.

    The inputs are the scaled features, a 1 for the bias, and zeros up to a multiple of four. They
    feed rectified linear units, whose weighted sum is the log-odds. `weights` has a column for
    each unit of each member, and a row for each input. Its last row is the weights in the sum.
    """

    scaling: Scaling
    weights: Singles

    def log_odds(self, features: Singles) -> Singles:
        """One value for each column of `features`."""
        return _apply(self.weights, np.ascontiguousarray(features), *self.scaling)


def chance(log_odds: Singles) -> Floats:
    """The probabilities that log-odds stand for."""
    return 1 / (1 + np.exp(np.minimum(-log_odds, 80)).astype(np.float64))


def fit(
    examples: Examples, decay: float, rng: np.random.Generator, rows: Ints | None = None
) -> Ensemble:
    """Fit one perceptron, or several to few examples, whose fits vary but are quick to make.

    It learns from the examples in `rows`, or from all. An offset in training makes up for the
    sampling of false examples, so that the log-odds hold for all pairs (Fithian and Hastie 2014).
    """
    features = np.ascontiguousarray(examples.features)
    rows = np.arange(len(features)) if rows is None else rows
    low, high, total, squares = _summary(features, rows)
    mean = total / len(rows)
    spread = np.sqrt(np.maximum(squares / len(rows) - mean**2, 0)) + 0.01
    scaling = Scaling(low, high, mean.astype(np.float32), 1 / spread.astype(np.float32))
    steps = min(max(EPOCHS * len(rows) // BATCH, LEAST_STEPS), MOST_STEPS)
    size = min(MOST_MEMBERS, MOST_STEPS // steps)
    n_inputs = features.shape[1] // 4 * 4 + 4
    given = features, scaling.mean, scaling.factor, examples.is_true, -np.log(examples.rate)
    members = rng.normal(0, 0.1, (size, n_inputs + 1, HIDDEN)).astype(np.float32)
    for member in members:
        batches = np.resize(rng.permutation(rows), (steps, BATCH))
        _train(member, *given, batches, RATE, decay)
    weights = np.hstack(list(members))
    weights[-1] /= size
    return Ensemble(scaling, weights)


@compiled()
def _summary(features: Singles, rows: Ints) -> tuple[Singles, Singles, Floats, Floats]:
    """Each feature's lowest, highest, sum and sum of squares."""
    width = features.shape[1]
    low, high = features[rows[0]].copy(), features[rows[0]].copy()
    total, squares = np.zeros(width), np.zeros(width)
    for row in rows:
        for f in range(width):
            value = features[row, f]
            low[f], high[f] = min(low[f], value), max(high[f], value)
            total[f] += value
            squares[f] += np.float64(value) ** 2
    return low, high, total, squares


@compiled(error_model="numpy", fastmath=True)
def _train(
    weights: Singles,
    features: Singles,
    mean: Singles,
    factor: Singles,
    is_true: Flags,
    offset: Singles,
    batches: Ints,
    first_rate: float,
    decay: float,
) -> None:
    """Minimise log loss by Adam with weight decay (Loshchilov and Hutter 2019)."""
    inputs, hidden, error = _room(weights, len(mean))
    gradient = np.zeros_like(weights)
    momentum, variance = np.zeros(weights.size, np.float32), np.zeros(weights.size, np.float32)
    drawn = np.empty((BATCH, len(mean)), np.float32)
    shift, target = np.empty(BATCH, np.float32), np.empty(BATCH, np.float32)
    for step, batch in enumerate(batches):
        for place, row in enumerate(batch):
            shift[place], target[place] = offset[row], is_true[row]
            for f in range(len(mean)):
                drawn[place, f] = (features[row, f] - mean[f]) * factor[f]
        for f in range(len(mean)):
            for place in range(BATCH):
                inputs[f * BATCH + place] = drawn[place, f]
        _layer(weights, inputs, hidden, error)
        for place in range(BATCH):
            against = np.exp(min(-error[place] - shift[place], np.float32(50)))
            error[place] = np.float32(1) / (np.float32(1) + against) - target[place]
        _gradient(weights, inputs, hidden, error, gradient)
        rate = np.float32(first_rate * (1 - step / len(batches)))
        recency = np.float32(max(0.01, 1 / (step + 1)))
        flat, slope = weights.ravel(), gradient.ravel()
        for k in range(len(flat)):
            momentum[k] += np.float32(0.1) * (slope[k] - momentum[k])
            variance[k] += recency * (slope[k] ** 2 - variance[k])
            move = momentum[k] / (np.sqrt(variance[k]) + np.float32(1e-6))
            flat[k] -= rate * (move + np.float32(decay) * flat[k])


@compiled(error_model="numpy")
def _apply(
    weights: Singles, features: Singles, low: Singles, high: Singles, mean: Singles, factor: Singles
) -> Singles:
    inputs, hidden, batch = _room(weights, len(features))
    log_odds = np.empty(features.shape[1], np.float32)
    for first in range(0, len(log_odds), BATCH):
        size = min(BATCH, len(log_odds) - first)
        for f in range(len(features)):
            values, row = features[f, first : first + size], inputs[f * BATCH :]
            least, most, centre, unit = low[f], high[f], mean[f], factor[f]
            for example in range(size):
                row[example] = (min(max(values[example], least), most) - centre) * unit
        _layer(weights, inputs, hidden, batch)
        for example in range(size):
            log_odds[first + example] = batch[example]
    return log_odds


@compiled()
def _room(weights: Singles, n_features: int) -> tuple[Singles, Singles, Singles]:
    """For a batch's inputs, units and log-odds. Each input or unit has BATCH values in a row."""
    inputs = np.zeros((len(weights) - 1) * BATCH, np.float32)
    inputs[n_features * BATCH : (n_features + 1) * BATCH] = 1
    return inputs, np.empty(weights.shape[1] * BATCH, np.float32), np.empty(BATCH, np.float32)


@compiled(inline="always")
def _four(values: Singles, first: int, stride: int) -> tuple[np.float32, ...]:
    return (
        values[first],
        values[first + stride],
        values[first + 2 * stride],
        values[first + 3 * stride],
    )


@compiled(fastmath={"contract"}, forceinline=True)
def _layer(weights: Singles, inputs: Singles, hidden: Singles, log_odds: Singles) -> None:
    """Fill in the units' outputs and the log-odds."""
    hidden[:] = 0
    log_odds[:] = INTERCEPT
    n_units, flat = weights.shape[1], weights.ravel()
    for unit in range(0, n_units, 4):
        output = hidden[unit * BATCH :]
        for f in range(0, len(weights) - 1, 4):
            values, corner = inputs[f * BATCH :], f * n_units + unit
            block = (
                _four(flat, corner, n_units),
                _four(flat, corner + 1, n_units),
                _four(flat, corner + 2, n_units),
                _four(flat, corner + 3, n_units),
            )
            for example in range(BATCH):
                a, b, c, d = _four(values, example, BATCH)
                for k in range(4):
                    place, w = k * BATCH + example, block[k]
                    output[place] = output[place] + w[0] * a + w[1] * b + w[2] * c + w[3] * d
        for k in range(4):
            weight, own = weights[-1, unit + k], output[k * BATCH :]
            for example in range(BATCH):
                own[example] = max(own[example], np.float32(0))
                log_odds[example] += weight * own[example]


@compiled(inline="always")
def _plus(sums: tuple, factor: np.float32, values: tuple) -> tuple[np.float32, ...]:
    a, b, c, d = values
    return sums[0] + factor * a, sums[1] + factor * b, sums[2] + factor * c, sums[3] + factor * d


@compiled(fastmath=True, forceinline=True)
def _gradient(
    weights: Singles, inputs: Singles, hidden: Singles, error: Singles, gradient: Singles
) -> None:
    """Fill in the gradient of the batch's summed log loss. `hidden` becomes each unit's blame."""
    zero = np.float32(0)
    for unit in range(weights.shape[1]):
        own, weight, total = hidden[unit * BATCH :], weights[-1, unit], zero
        for example in range(BATCH):
            total += error[example] * own[example]
            own[example] = weight * error[example] if own[example] > 0 else zero
        gradient[-1, unit] = total
    for unit in range(0, weights.shape[1], 4):
        blame = hidden[unit * BATCH :]
        for f in range(0, len(weights) - 1, 4):
            values = inputs[f * BATCH :]
            p = q = r = s = zero, zero, zero, zero
            for example in range(BATCH):
                a, b, c, d = _four(values, example, BATCH)
                due = _four(blame, example, BATCH)
                p, q, r, s = _plus(p, a, due), _plus(q, b, due), _plus(r, c, due), _plus(s, d, due)
            for k in range(4):
                gradient[f, unit + k], gradient[f + 1, unit + k] = p[k], q[k]
                gradient[f + 2, unit + k], gradient[f + 3, unit + k] = r[k], s[k]
