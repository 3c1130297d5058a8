"""Each protein's nearest partners, and several measures of how near. No annotation enters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from ppidb.algorithms.clustering.leiden import Leiden
from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.graphs.neighbourhood import neighbour_jaccard, row_products
from ppidb.algorithms.prediction.diffusion import diffuse
from ppidb.algorithms.prediction.inputs import Singles
from ppidb.algorithms.workers import ALONE, Workers

RESOLUTIONS = (2, 5, 10, 20, 50)  # of modularity, one clustering at each
DIRECT = 2  # the measure that is 1 for a pair that interacts


@dataclass(frozen=True)
class Partners:
    """A symmetric relation in compressed rows; no protein is its own partner.

    Protein i's partners are `partner[start[i]:start[i + 1]]`. `nearness` has a row for each
    of those and a column for each measure, the main one first. In a network the first three are
    the short diffusion, the long one and direct interaction.
    `log_degree` and `log_strength` have a value for each protein.
    """

    start: Ints
    partner: Ints
    nearness: Singles
    log_degree: Floats
    log_strength: Floats

    @classmethod
    def of_pairs(
        cls, pairs: Ints, measures: Sequence[Floats | Singles], degree: Ints, strength: Floats
    ) -> Self:
        """From distinct pairs, each given once, and each measure's value for them."""
        n = len(degree)
        protein, partner = np.concatenate(pairs.T), np.concatenate(pairs.T[::-1])
        order = np.argsort(protein * n + partner)
        of_pair = np.stack(measures, axis=1, dtype=np.float32)  # which serves both directions
        return cls(
            start=np.concatenate([[0], np.bincount(protein, minlength=n).cumsum()]),
            partner=partner[order],
            nearness=of_pair.take(order, axis=0, mode="wrap"),
            log_degree=np.log(degree + 0.1),
            log_strength=np.log(strength + 0.1),
        )

    def matrix(self, measure: int) -> csr_array:
        """One measure, as proteins × proteins."""
        n = len(self.log_degree)
        return csr_array((self.nearness[:, measure].copy(), self.partner, self.start), shape=(n, n))


def weigh(graph: Graph, n_evidence: Ints) -> tuple[Graph, Graph]:
    """The graph weighted by score and evidence; and by shared neighbours too."""
    scores = graph.weights / graph.weights.max(initial=1e-300)
    trusted = graph.with_weights(scores * np.maximum(n_evidence, 1))
    return trusted, graph.with_weights(trusted.weights * np.sqrt(neighbour_jaccard(graph)))


def find_partners(graph: Graph, n_evidence: Ints, seed: int, workers: Workers = ALONE) -> Partners:
    """Weight the edges, and measure nearness on them."""
    evidence = np.maximum(n_evidence, 1)
    trusted, weighted = weigh(graph, n_evidence)
    pairs, short, long = diffuse(weighted, workers)
    adjacency = trusted.adjacency()
    closed = csr_array(adjacency + eye_array(graph.n))
    hubs_down = diags_array((graph.degrees() + 1.0) ** -0.25)
    strength = weighted.adjacency().sum(axis=1)
    leiden = Leiden.of(weighted), weighted.weights, strength, seed
    measuring = [
        *(partial(_together, *leiden, own) for own in enumerate(RESOLUTIONS)),
        partial(cosines, closed),
        partial(cosines, closed.sqrt() @ hubs_down),
        partial(cosines, adjacency.sqrt() @ hubs_down),
        partial(row_products, adjacency),
        partial(entries, graph.with_weights(trusted.weights * evidence).adjacency()),
    ]
    *together, closed_cosine, damped, open_cosine, shared, direct = workers.map(
        _measured, pairs, measuring, threads=True
    )
    measures = [
        short,
        long,
        np.sign(direct),
        direct,
        shared**2 / 10,
        closed_cosine**2,
        damped**3,
        open_cosine**3,
        np.mean(together, axis=0),
    ]
    return Partners.of_pairs(pairs, measures, graph.degrees(), strength)


def _measured(pairs: Ints, measure: Callable[[Ints], Floats]) -> Floats:
    return measure(pairs) if len(pairs) else np.zeros(0)


def entries(matrix: csr_array, pairs: Ints) -> Floats:
    return matrix[pairs[:, 0], pairs[:, 1]] if len(pairs) else np.zeros(0)


def cosines(rows: csr_array, pairs: Ints) -> Floats:
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return row_products(rows, pairs) / (lengths[pairs[:, 0]] * lengths[pairs[:, 1]])


def _together(
    leiden: Leiden, weights: Floats, strength: Floats, seed: int, own: tuple[int, int], pairs: Ints
) -> Floats:
    """A partner's share of the vote in a protein's cluster, in one Leiden clustering."""
    place, resolution = own
    rng = np.random.default_rng([seed, place])
    label = leiden.partition(weights, strength, resolution / strength.sum(), rng)
    a, b = label[pairs.T]
    return (a == b) / np.maximum(np.bincount(label) - 1, 1)[a]
