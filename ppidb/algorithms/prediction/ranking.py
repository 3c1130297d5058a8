"""The places of terms on their proteins' lists. Pairs are grouped by protein."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.scores import Scores


def n_above(protein: Ints, score: Floats) -> NDArray[np.int32]:
    """How many of its protein's scores exceed each."""
    counts = np.empty(len(score), np.int32)
    for own in _each(protein):
        order = np.argsort(falling := -score[own])
        counts[own][order] = np.searchsorted(falling[order], falling[order])
    return counts


def best_new(scores: Scores, known: csr_array, ruled_out: csr_array, most: int) -> Scores:
    """What the view `prediction` would list as new. Of tied terms, the commoner comes first."""
    settled, carriers = csr_array(known + ruled_out), known.sum(axis=0)
    is_new, listed = np.ones(len(carriers), bool), np.zeros(len(scores.term), bool)
    for own in _each(scores.protein):
        protein, term = scores.protein[own.start], scores.term[own]
        had = settled.indices[settled.indptr[protein] : settled.indptr[protein + 1]]
        is_new[had] = False
        rows = np.flatnonzero(is_new[term] & ~scores.copied[own] & (carriers[term] > 0))
        is_new[had] = True
        order = np.lexsort((-carriers[term[rows]], -scores.score[own][rows]))
        listed[own.start + rows[order[:most]]] = True
    return scores[listed]


def _each(protein: Ints) -> list[slice]:
    starts = np.flatnonzero(np.diff(protein, prepend=-1)).tolist()
    return list(map(slice, starts, [*starts[1:], len(protein)]))
