"""Score each gene's terms by a vote of its homologues.

Throughout this package, scores are a sparse matrix with a row for each gene and a column for each
term. No term scores above one of its ancestors.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.search import Hits

FLOOR = 0.01  # the least score that is kept
DOUBT = 0.2  # a vote for no term, against which weak homologues count for little
REMOTENESS = 2  # the power of its reference's weight, for a term that no closer reference has
GENES_AT_ONCE = 2000


@dataclass(frozen=True)
class Ontology:
    aspect: Ints  # of each term, from 0
    ancestors: csr_array  # a row for each term, with a 1 for itself too

    @cached_property
    def spans(self) -> tuple[Ints, Ints]:
        """The sets of aspects in which a term and its ancestors lie, as rows; and each term's."""
        reached = self.ancestors @ np.eye(self.aspect.max() + 1)[self.aspect] > 0
        return np.unique(reached, axis=0, return_inverse=True)


@dataclass(frozen=True)
class Reference:
    lengths: Ints  # of its sequences
    terms: csr_array  # with their ancestors


@dataclass(frozen=True)
class Homology:
    """What one organism's genes find in one reference."""

    lengths: Ints
    reference: Reference
    hits: Hits

    @cached_property
    def best_bits(self) -> Floats:
        best = np.zeros(len(self.lengths))
        np.maximum.at(best, self.hits.query, self.hits.bits)
        return best

    @property
    def closeness(self) -> float:
        """The best hit's bits for each residue, as a mean over genes. Identity gives about 2."""
        return float((self.best_bits / self.lengths).mean())

    @property
    def likeness(self) -> Floats:
        """Of each hit: its bits for each residue of the longer sequence."""
        own, other = self.lengths[self.hits.query], self.reference.lengths[self.hits.target]
        return self.hits.bits / np.maximum(own, other)


@dataclass(frozen=True)
class Votes:
    scores: csr_array
    weights: csr_array  # of each gene's homologues: the references' genes, one after another
    carried: csr_array  # their terms
    commonness: Floats  # of each term: its share of the references' genes that have any


def pruned(scores: csr_array) -> csr_array:
    scores.data[scores.data < FLOOR] = 0
    scores.eliminate_zeros()
    return scores


def in_blocks(n_genes: int) -> list[slice]:
    return [slice(start, start + GENES_AT_ONCE) for start in range(0, n_genes, GENES_AT_ONCE)]


def reference_weights(found: Sequence[Homology]) -> Floats:
    closeness = np.array([own.closeness for own in found])
    return closeness / (closeness.max() or 1)


def _weights(found: Sequence[Homology]) -> csr_array:
    best, parts = np.max([own.best_bits for own in found], axis=0), []
    for own, weight in zip(found, reference_weights(found), strict=True):
        values = weight * own.hits.bits / best[own.hits.query] * np.sqrt(own.likeness)
        shape = len(best), len(own.reference.lengths)
        parts.append(csr_array((values, (own.hits.query, own.hits.target)), shape))
    return csr_array(hstack(parts))


def vote(found: Sequence[Homology], ontology: Ontology) -> Votes:
    """A homologue that nobody has studied in a term's aspects does not vote against it."""
    weights, carried = _weights(found), csr_array(vstack([own.reference.terms for own in found]))
    spans, span_of = ontology.spans
    studied = carried @ np.eye(spans.shape[1])[ontology.aspect] > 0
    voting = weights @ (studied @ spans.T).astype(float) + DOUBT
    has_term = np.array([own.reference.terms.sum(axis=0) > 0 for own in found])
    plausibility = (has_term * reference_weights(found)[:, None] ** REMOTENESS).max(axis=0)
    parts = []
    for genes in in_blocks(weights.shape[0]):
        own = (weights[genes] @ carried).tocoo()
        own.data *= plausibility[own.col] / voting[genes][own.row, span_of[own.col]]
        parts.append(pruned(own.tocsr()))
    commonness = carried.sum(axis=0) / max(studied.any(axis=1).sum(), 1)
    return Votes(csr_array(vstack(parts)), weights, carried, commonness)
