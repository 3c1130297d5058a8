"""Complexes within assemblies within systems, each with a false discovery rate.

Sets are proposed, chosen by their evidence and nested. The same search in rewired copies of the
network, and of each cluster, shows how much evidence chance gives. docs/clusters.md has the method.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from ppidb.algorithms.clustering.candidates import LEAST_SIZE, Candidates
from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.decoys import Decoys, Found
from ppidb.algorithms.clustering.evidence import Network, Null, cluster_null, network_null
from ppidb.algorithms.clustering.nesting import LEAST_EVIDENCE, NEAR_COPY, STANDS_OUT, Nesting
from ppidb.algorithms.clustering.proposals import Backbone, proposals
from ppidb.algorithms.clustering.registry import CLUSTER_FDR
from ppidb.algorithms.clustering.stability import disturbed_partitions, stabilities
from ppidb.algorithms.graphs.graph import Floats, Graph
from ppidb.algorithms.graphs.neighbourhood import shared_neighbours
from ppidb.algorithms.graphs.numbering import structural_numbers
from ppidb.algorithms.graphs.rewiring import rewired, rewired_with_order
from ppidb.algorithms.workers import ALONE, Workers

Decoy = Callable[[np.random.Generator], Graph]


def hierarchy(
    graph: Graph,
    seed: int,
    workers: Workers = ALONE,
    decoy: Decoy | None = None,
    *,
    cluster_fdr: float = CLUSTER_FDR,
) -> Clusters:
    """Nested clusters of three or more proteins; any other protein is left alone.

    By chance the graph would be itself, rewired. One whose weights were computed from a network
    needs a `decoy` that computes them again. The seed affects only the decoys and the stability.
    """
    if not len(graph.edges):
        return Clusters.from_sets(graph.n, [], [], nested=True, fdr=[])
    numbers = structural_numbers(graph)
    graph = graph.renumbered(numbers)
    decoys = Decoys(partial(_network_decoys, graph, decoy, seed), len(graph.edges), workers)
    with workers.in_background(partial(decoys.with_copies, 1)) as first_copy:
        backbone, shared = Backbone.of(graph), shared_neighbours(graph)
        disturb = partial(disturbed_partitions, backbone, shared, seed, workers)
        with workers.in_background(disturb) as disturbed:
            nesting = _search(graph, backbone, shared, has_scores=decoy is None)
            fdr = _fdr(graph, nesting, first_copy(), seed, cluster_fdr)
            (kept,) = (fdr <= cluster_fdr).nonzero()
            weak = nesting.weak_sets() if cluster_fdr >= 1 else []
            sets = [*nesting.chosen.picked(kept), *weak]
            stability = stabilities(Candidates.of(sets), disturbed()) if sets else np.empty(0)
    original, fdr = np.argsort(numbers), np.append(fdr[kept], np.ones(len(weak)))
    return Clusters.from_sets(graph.n, (original[own] for own in sets), stability, True, fdr)


def _search(graph: Graph, backbone: Backbone, shared: Floats, has_scores: bool) -> Nesting:
    # Computed weights follow the edges, so in a cluster they would beat any shuffle.
    scores = graph.weights if has_scores else np.ones(len(graph.edges))
    network = Network(network_null(graph, shared), scores, shared)
    return Nesting.of(network, *proposals(graph, backbone))


def _fdr(graph: Graph, nesting: Nesting, decoys: Decoys, seed: int, limit: float) -> Floats:
    """The higher of two: for being denser than chance, and for differing from a parent or part.

    A cluster counts as a discovery of only one kind, so that the rate holds for all together.
    """
    found, nested = _found(nesting), nesting.nested_evidence
    # No decoy is kept below the least evidence, so nothing is known of a cluster down there.
    holds = (found.evidence >= LEAST_EVIDENCE) & (nested >= STANDS_OUT)
    is_nested = holds & np.isfinite(nested)
    real = found.where(holds & ~is_nested)
    fdr = decoys.enough_for(real, limit).fdr(found, real)
    if is_nested.any():
        parents, parts = _Parents(graph, nesting, seed), Found(nested, found.size).where(is_nested)
        within = Decoys(parents.decoys, len(parents.graph.edges), decoys.workers)
        fdr[is_nested] = np.maximum(
            fdr[is_nested], within.enough_for(parts, limit).fdr(parts, parts)
        )
    return np.where(holds, fdr, 1)


def _found(nesting: Nesting) -> Found:
    return Found(nesting.evidence, nesting.chosen.sizes())


def _network_decoys(graph: Graph, decoy: Decoy | None, seed: int, copy: int) -> Found:
    rng = np.random.default_rng([seed, 2, copy])
    graph = decoy(rng) if decoy else rewired(graph, rng)
    return _found(_search(graph, Backbone.of(graph), shared_neighbours(graph), decoy is None))


class _Parents:
    """The clusters that could have a part, side by side in one graph, to be rewired all at once."""

    def __init__(self, graph: Graph, nesting: Nesting, seed: int) -> None:
        self.seed, self.tilts, self.first_node, self.first_edge = seed, [], [0], [0]
        edges, positions, sharing = [], [], []
        for members in (own for own in nesting.chosen if NEAR_COPY * len(own) > LEAST_SIZE):
            null, inside, shared = cluster_null(nesting.network, members)
            order = np.argsort(inside)
            positions.append(inside[order])
            sharing.append(shared[order])
            edges.append(members.searchsorted(graph.edges[inside[order]]) + self.first_node[-1])
            self.tilts.append(null.tilts[order])
            self.first_node.append(self.first_node[-1] + len(members))
            self.first_edge.append(self.first_edge[-1] + len(inside))
        cluster = np.repeat(np.arange(len(edges)), np.diff(self.first_edge))
        origins = graph.each_origin()[position := np.concatenate(positions)]
        self.graph = Graph(
            self.first_node[-1],
            np.vstack(edges),
            nesting.network.scores[position] * np.concatenate(sharing),
            origins + np.where(origins < 0, -2, 2) * (abs(origins).max() + 1) * cluster,
        )

    def decoys(self, copy: int) -> Found:
        graph, dealt = rewired_with_order(self.graph, np.random.default_rng([self.seed, 3, copy]))
        sets, cohesiveness = proposals(graph, Backbone.of(graph))
        shared = shared_neighbours(graph)
        order = np.argsort(sets.node[sets.start[:-1]], kind="stable")
        first_set = np.searchsorted(sets.node[sets.start[order]], self.first_node)
        sizes, found = sets.sizes(), []
        for i, tilts in enumerate(self.tilts):
            (low, high), rows = self.first_node[i : i + 2], slice(*self.first_edge[i : i + 2])
            own = Graph(high - low, graph.edges[rows] - low, graph.weights[rows])
            null = Null.of(own, tilts[dealt[rows] - rows.start], is_cluster=True)
            within = order[first_set[i] : first_set[i + 1]]
            within = within[sizes[within] < NEAR_COPY * own.n]
            parts, network = sets.picked(within), Network(null, own.weights, shared[rows])
            parts = Candidates(parts.start, parts.node - low)
            found.append(_found(Nesting.of(network, parts, cohesiveness[within])))
        return Found.joined(found)
