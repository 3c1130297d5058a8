"""Rank the pairs that a network lacks, by learning what its own edges look like while hidden."""

from dataclasses import dataclass

import numpy as np
from scipy.special import pdtrc

from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.neighbourhood import rescaled
from ppidb.algorithms.partners.pairs import Pairs
from ppidb.algorithms.prediction.inputs import Flags, Singles
from ppidb.algorithms.prediction.perceptron import Examples, fit
from ppidb.algorithms.workers import Workers

FOLDS = 10
ENOUGH_HIDDEN = 30_000  # edges, after which no further fold is hidden
FEWEST_FOUND = 10  # hidden edges, in each half, to learn from
MOST_FALSE = 400_000  # examples in a fit
DECAY = 0.1
ABOVE_CHANCE, ALPHA = 2, 0.001


@dataclass(frozen=True)
class Trial:
    """Of `n_hidden` edges, `n_found` scored `least` or more, and degrees explain `n_by_chance`."""

    n_hidden: int
    n_found: int = 0
    n_by_chance: float = 0
    least: float = np.inf

    @property
    def beats_chance(self) -> bool:
        p = pdtrc(self.n_found - 1, ABOVE_CHANCE * self.n_by_chance) if self.n_found else 1
        return bool(p < ALPHA)


@dataclass(frozen=True)
class Missing:
    """The pairs that pass the trial, as in `Pairs`."""

    trial: Trial
    ends: Ints
    scores: Floats
    n_shared: Ints
    lookalikes: Ints


def _odds_by_degree(graph: Graph, ends: Ints) -> Floats:
    """That a pair interacts, were the ends of edges dealt at random. A bait stays a bait."""
    origins = graph.each_origin()
    first_is_bait = np.where(origins % 2, origins > 0, 0.5)
    as_bait = np.column_stack([first_is_bait, 1 - first_is_bait]).ravel()
    out = np.bincount(graph.edges.ravel(), as_bait, graph.n)
    into, (a, b) = graph.degrees() - out, ends.T
    return (out[a] * into[b] + out[b] * into[a]) / len(graph.edges)


def _with_hidden(graph: Graph, is_hidden: Flags, workers: Workers) -> tuple[Ints, Singles, Flags]:
    """The pairs that the rest of the network proposes, their features, and which were hidden."""
    pairs = Pairs.of(graph.with_edges(~is_hidden), workers)
    is_true = np.isin(pairs.ends @ [graph.n, 1], graph.edges[is_hidden] @ [graph.n, 1])
    return pairs.ends, pairs.features, is_true


def _judged(scores: Singles, is_true: Flags, by_chance: Floats, n_hidden: int) -> Trial:
    """Down to the score below which hidden edges are under twice as common as by chance."""
    order = np.argsort(-scores, kind="stable")
    found, expected = is_true[order].cumsum(), by_chance[order].cumsum()
    last = np.argmax(found - ABOVE_CHANCE * expected)
    return Trial(n_hidden, int(found[last]), float(expected[last]), float(scores[order[last]]))


def missing_pairs(graph: Graph, workers: Workers, seed: int = 1) -> Missing:
    """Two models each learn from half of the pairs, and are tried on the other half."""
    rng, m = np.random.default_rng(seed), len(graph.edges)
    graph = graph.with_weights(rescaled(graph.weights))
    fold = rng.permutation(m) % FOLDS
    used = range(min(-(-ENOUGH_HIDDEN * FOLDS // m), FOLDS))
    parts = [_with_hidden(graph, fold == own, workers) for own in used]
    ends, features, is_true = map(np.concatenate, zip(*parts, strict=True))
    del parts
    trial, is_first = Trial(int((fold < len(used)).sum())), rng.random(graph.n) < 0.5
    halves = [(is_first[ends[:, 0]] == is_first[ends[:, 1]]) == side for side in (True, False)]
    if min(is_true[half].sum() for half in halves) >= FEWEST_FOUND:
        rate = np.where(is_true, 1, min(2 * MOST_FALSE / len(ends), 1)).astype(np.float32)
        examples, is_drawn = Examples(features, is_true, rate), rng.random(len(ends)) < rate
        models = [fit(examples, DECAY, rng, np.flatnonzero(half & is_drawn)) for half in halves]
        scores = np.where(halves[1], *(model.log_odds(features.T) for model in models))
        trial = _judged(scores, is_true, _odds_by_degree(graph, ends) / FOLDS, trial.n_hidden)
        del examples
    del features
    if not trial.beats_chance:
        nothing = np.empty((0, 2), np.int64)
        return Missing(trial, nothing, np.empty(0), nothing[:, 0], nothing)
    pairs = Pairs.of(graph, workers)
    scores = np.mean([model.log_odds(pairs.features.T) for model in models], axis=0, dtype=float)
    kept = scores >= trial.least
    above = scores[kept] - trial.least
    return Missing(trial, pairs.ends[kept], above, pairs.n_shared[kept], pairs.lookalikes[kept])
