"""What an organism's own network adds to its terms, and the network that its references imply."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array, triu, vstack

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.transfer.votes import Homology, Votes, in_blocks, pruned

ROUNDS = 2  # so that the partners of partners count too
RARE = 0.03  # the commonness below which shared terms say that a network is informative
LEAST_LIFT, LEAST_Z = 1.5, 3
MOST_EDGES = 20_000  # by which a network is judged


def support(network: csr_array) -> csr_array:
    """For each edge, (1 + the partners that its ends share) ÷ √(the product of their degrees)."""
    edges = csr_array(network > 0, dtype=float)
    scale = diags_array(np.maximum(edges.sum(axis=1), 1) ** -0.5)
    shared = [(edges[genes] @ edges) * edges[genes] for genes in in_blocks(edges.shape[0])]
    return csr_array(scale @ (edges + vstack(shared)) @ scale)


@dataclass(frozen=True)
class Agreement:
    """How much more alike partners' terms are than those of the same proteins paired at random."""

    lift: float | None
    is_clear: bool


def agreement(network: csr_array, votes: Votes) -> Agreement:
    rare = votes.scores[
        :, np.flatnonzero(votes.commonness <= max(RARE, np.median(votes.commonness)))
    ]
    norms = np.sqrt((rare * rare).sum(axis=1))
    unit, edges = csr_array(diags_array(1 / np.maximum(norms, 1e-9)) @ rare), triu(network).tocoo()
    random = np.random.default_rng(0)
    usable = np.flatnonzero((norms[edges.row] > 0) & (norms[edges.col] > 0))
    if len(chosen := random.permutation(usable)[:MOST_EDGES]) < 2:
        return Agreement(None, False)
    ends = np.column_stack([edges.row[chosen], edges.col[chosen]])
    rewired = random.permutation(ends.ravel()).reshape(-1, 2)
    real, null = ((unit[a] * unit[b]).sum(axis=1) * (a != b) for a, b in (ends.T, rewired.T))
    error = np.sqrt((real.var() + null.var()) / len(real))
    is_clear = real.mean() > max(LEAST_LIFT * null.mean(), null.mean() + LEAST_Z * error)
    return Agreement(float(real.mean() / null.mean()) if null.any() else None, bool(is_clear))


def partner_weights(network: csr_array) -> csr_array:
    """Each row sums to under 1, and to little for a protein with a few doubtful partners."""
    weights = support(network) * network / network.max()
    return csr_array(diags_array(1 / (weights.sum(axis=1) + 1)) @ weights)


def with_partners(scores: csr_array, partners: csr_array) -> csr_array:
    """A term has two chances: 1 − (1 − the homologues' score)(1 − the partners' mean score)."""
    found = scores
    for _ in range(ROUNDS):
        near = ((scores[genes], partners[genes] @ found) for genes in in_blocks(scores.shape[0]))
        found = csr_array(vstack([pruned(own + theirs - own * theirs) for own, theirs in near]))
    return found


def _firsts(groups: Ints, order: Ints) -> Ints:
    return order[np.unique(groups[order], return_index=True)[1]]


def orthologues(found: Homology) -> csr_array:
    """Genes × the reference's, with a 1 where each is the other's best hit."""
    hits = found.hits
    order = np.lexsort((hits.target, hits.query, -hits.bits))
    best = np.intersect1d(_firsts(hits.query, order), _firsts(hits.target, order))
    shape = len(found.lengths), len(found.reference.lengths)
    return csr_array((np.ones(len(best)), (hits.query[best], hits.target[best])), shape)


def carry(
    found: Sequence[Homology], networks: Sequence[csr_array]
) -> list[tuple[Ints, Ints, Floats]]:
    """For each reference, the ends of the edges that it gives, and their weights.

    An edge that k of n references give has the weight (k − 1 + its mean support in them) ÷ n.
    """
    supports = [
        csr_array(triu(support(csr_array(same @ network @ same.T))))
        for same, network in zip(map(orthologues, found), networks, strict=True)
    ]
    edges = []
    for a, b in (own.nonzero() for own in supports):
        each = np.array([own[a, b] if len(a) else [] for own in supports])
        k = (each > 0).sum(axis=0)
        edges.append((a, b, (k - 1 + each.sum(axis=0) / k) / len(supports)))
    return edges
