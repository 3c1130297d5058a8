"""Small graphs for tests."""

from itertools import combinations

import networkx as nx
import numpy as np

from ppidb.algorithms.graphs.graph import Graph


def ring_of_cliques(count=6, size=6):
    """Cliques joined in a ring by single edges, and the cliques' nodes."""
    cliques = [list(range(i * size, (i + 1) * size)) for i in range(count)]
    edges = [pair for clique in cliques for pair in combinations(clique, 2)]
    edges += [(cliques[i - 1][-1], cliques[i][0]) for i in range(count)]
    return Graph.from_edges(count * size, edges), cliques


def random_graph(n, density, seed, weighted=False):
    rng = np.random.default_rng(seed)
    edges = [pair for pair in combinations(range(n), 2) if rng.random() < density]
    return Graph.from_edges(n, edges, rng.uniform(0.1, 1, len(edges)) if weighted else None)


def to_networkx(graph):
    result = nx.empty_graph(graph.n)
    result.add_weighted_edges_from(zip(*graph.edges.T.tolist(), graph.weights, strict=True))
    return result


def listed(clusters):
    return [nodes.tolist() for nodes in clusters.sets()]
