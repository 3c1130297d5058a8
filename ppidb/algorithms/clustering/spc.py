"""Superparamagnetic clustering (Blatt, Wiseman and Domany 1996).

Each node is a Potts spin, and each edge's weight pulls its ends into line. Between the cold
phase, where all spins agree, and the hot one, where none do, dense regions move as blocks.
"""

import numpy as np
from numba import njit

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints

TEMPERATURE_STEP = 1.1  # the ratio between the temperatures scanned
SCAN_SWEEPS = 100  # at each of them
PEAK = 0.5  # the share of the highest susceptibility at which the first peak begins


def spc(
    graph: Graph,
    seed: int,
    *,
    temperature: float | None,
    states: int,
    sweeps: int,
    threshold: float,
) -> Clusters:
    """Join the neighbours whose spins' correlation exceeds `threshold`.

    The temperature is in the units of the weights, and comes from `choose_temperature`
    unless given.
    """
    if not len(graph.edges):
        return Clusters.from_labels(range(graph.n))
    if temperature is None:
        temperature = choose_temperature(graph, seed, states)
    linked = correlations(graph, seed, temperature, states, sweeps) > threshold
    return Clusters.from_labels(_components(graph.n, graph.edges[linked]))


def correlations(graph: Graph, seed: int, temperature: float, states: int, sweeps: int) -> Floats:
    """For each edge, the probability that its ends' spins agree.

    It is estimated from how often they share a frozen block, after a fifth as many sweeps
    again to settle from the cold state.
    """
    rng = np.random.default_rng(seed)
    spins = np.zeros(graph.n, dtype=np.int64)
    freezing = -np.expm1(-graph.weights / temperature)
    a, b = graph.edges.T.copy()
    together = np.zeros(len(graph.edges))
    for sweep in range(-(sweeps // 5), sweeps):
        block = _sweep(graph.edges, freezing, spins, states, rng)
        if sweep >= 0:
            together += block[a] == block[b]
    return ((states - 1) * together / sweeps + 1) / states


def choose_temperature(graph: Graph, seed: int, states: int = 20) -> float:
    """The middle of the superparamagnetic phase, on a logarithmic scale, found by heating.

    The phase begins at the susceptibility's first peak, and ends where no neighbours share a
    block most of the time. The susceptibility is measured as the variance of the largest
    block's size, which unlike the commonest spin's count has no noise from blocks that agree
    by chance. No sweeps are discarded, so a collapse too sharp for the steps still shows.
    """
    rng = np.random.default_rng(seed)
    spins = np.zeros(graph.n, dtype=np.int64)
    a, b = graph.edges.T.copy()
    temperature = float(np.quantile(graph.weights, 0.1) / (3 * np.log(states + 1)))
    temperatures, variances = [], []
    while True:
        freezing = -np.expm1(-graph.weights / temperature)
        together, largest = np.zeros(len(graph.edges)), []
        for _ in range(SCAN_SWEEPS):
            block = _sweep(graph.edges, freezing, spins, states, rng)
            together += block[a] == block[b]
            largest.append(np.bincount(block).max())
        temperatures.append(temperature)
        variances.append(np.var(largest))
        if together.max() < SCAN_SWEEPS / 2:
            peak = np.argmax(np.array(variances) >= PEAK * max(variances))
            return float(np.sqrt(temperatures[peak] * temperature))
        temperature *= TEMPERATURE_STEP


@njit(cache=True, nogil=True)
def _sweep(
    edges: Ints, freezing: Floats, spins: Ints, states: int, rng: np.random.Generator
) -> Ints:
    """One step of Swendsen and Wang (1987): freeze edges between equal spins at random, and
    give each frozen block a new spin. Returns each node's block, named by its first node."""
    parent = np.arange(len(spins))
    for edge in range(len(edges)):
        a, b = edges[edge, 0], edges[edge, 1]
        if spins[a] == spins[b] and rng.random() < freezing[edge]:
            _unite(parent, a, b)
    for node in range(len(spins)):
        parent[node] = parent[parent[node]]
        spins[node] = int(rng.random() * states) if parent[node] == node else spins[parent[node]]
    return parent


@njit(cache=True)
def _components(n: int, edges: Ints) -> Ints:
    parent = np.arange(n)
    for a, b in edges:
        _unite(parent, a, b)
    for node in range(n):
        parent[node] = parent[parent[node]]
    return parent


@njit(cache=True, inline="always")
def _unite(parent: Ints, a: int, b: int) -> None:
    """Merge two trees. A parent never follows its child, so one pass in order finds all roots."""
    while parent[a] != a:
        parent[a] = parent[parent[a]]
        a = parent[a]
    while parent[b] != b:
        parent[b] = parent[parent[b]]
        b = parent[b]
    parent[max(a, b)] = min(a, b)
