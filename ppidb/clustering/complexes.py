"""Protein complexes: the cohesive sets that keep turning up across resolutions."""

from collections import Counter

import numpy as np

from ppidb.clustering.clusters import Clusters
from ppidb.clustering.library import leiden
from ppidb.graphs.graph import Graph


def complexes(graph: Graph, seed: int) -> Clusters:
    """Overlapping clusters, each with the share of clusterings that found it."""
    runs = np.repeat(np.geomspace(0.03, 0.6, 12), 4)
    seen = Counter(
        frozenset(nodes.tolist())
        for run, resolution in enumerate(runs)
        for nodes in leiden(graph, seed * len(runs) + run, resolution=resolution).sets()
        if len(nodes) > 2
    )
    adjacency = graph.adjacency()
    kept: list[frozenset[int]] = []
    for nodes, count in seen.most_common():
        if count < 4:
            break
        rows = adjacency[list(nodes)]
        inside = rows[:, list(nodes)].sum()
        if (
            inside < 0.3 * len(nodes) * (len(nodes) - 1)
            or inside / 2 < (rows.sum() - inside / 2) / 4
        ):
            continue
        if all(len(nodes & other) < 0.7 * len(nodes | other) for other in kept):
            kept.append(nodes)
    return Clusters.from_sets(graph.n, kept, [seen[nodes] / len(runs) for nodes in kept])
