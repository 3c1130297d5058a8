"""Choose the few terms of each gene that are worth showing, and find what speaks for them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.transfer.votes import Ontology

LEAST_SCORE = 0.3  # for a gene to count as having a term
LEAST_WORTH = 1.5  # bits
PER_ASPECT = MOST_BEHIND = 3


@dataclass(frozen=True)
class Listed:
    """In order of gene, and then of falling worth."""

    gene: Ints
    term: Ints


def at(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    matrix.sort_indices()
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0)


def most_specific(scores: csr_array, ontology: Ontology) -> csr_array:
    """The terms that each gene counts as having, without those that they imply."""
    held = csr_array(scores >= LEAST_SCORE, dtype=float)
    return csr_array(held @ ontology.ancestors == 1) * held


def listed(scores: csr_array, commonness: Floats, ontology: Ontology) -> Listed:
    """By worth = score × −log₂(commonness). One that is chosen rules out its whole lineage."""
    own = scores.tocoo()
    worth = own.data * -np.log2(commonness[own.col])
    order = np.flatnonzero((own.data >= LEAST_SCORE) & (worth >= LEAST_WORTH))
    depth = ontology.ancestors.sum(axis=1)[own.col[order]]
    order = order[np.lexsort((own.col[order], -depth, -worth[order].round(9), own.row[order]))]
    gene, term = own.row[order].astype(np.int64), own.col[order].astype(np.int64)
    group = gene * (ontology.aspect.max() + 1) + ontology.aspect[term]
    related = csr_array(ontology.ancestors + ontology.ancestors.T)
    left, chosen = np.arange(len(order)), np.zeros(len(order), bool)
    for _ in range(PER_ASPECT):
        _, first, own_group = np.unique(group[left], return_index=True, return_inverse=True)
        chosen[left[first]] = True
        left = left[at(related, term[left], term[left[first]][own_group]) == 0]
    return Listed(gene[chosen], term[chosen])


def behind(rows: Listed, weights: csr_array, scores: csr_array) -> tuple[Ints, Ints]:
    """For each row, the few columns of `weights` that give it most: as offsets, and values."""
    voters = weights[rows.gene].tocoo()
    given = voters.data * at(scores, voters.col, rows.term[voters.row])
    order = np.lexsort((voters.col, -given, voters.row))
    order = order[given[order] > 0]
    row = voters.row[order]
    kept = np.arange(len(row)) - np.searchsorted(row, row) < MOST_BEHIND
    return np.searchsorted(row[kept], np.arange(len(rows.gene) + 1)), voters.col[order][kept]
