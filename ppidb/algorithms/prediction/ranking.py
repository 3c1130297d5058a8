"""The places of terms on their proteins' lists. Pairs are grouped by protein."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.inputs import Flags
from ppidb.algorithms.prediction.scores import Scores

TIE_BREAK = 1e-12  # times the number of terms, it is far less than two scores can differ


def n_above(protein: Ints, score: Floats) -> NDArray[np.int32]:
    """How many of its protein's scores exceed each."""
    return _n_above(protein.astype(np.int32, copy=False), score)


def best_new(scores: Scores, known: csr_array, ruled_out: csr_array, most: int) -> Scores:
    """What the view `prediction` would list as new. Of tied terms, the commoner comes first."""
    carriers = known.sum(axis=0)
    settled = are_in(csr_array(known + ruled_out), scores.protein, scores.term)
    new = np.flatnonzero(~settled & (carriers > 0)[scores.term])
    turn = np.argsort(np.argsort(-carriers, kind="stable"))[scores.term[new]]
    place = n_above(scores.protein[new], scores.score[new] - TIE_BREAK * turn)
    return scores[new[place < most]]


def are_in(matrix: csr_array, protein: Ints, term: Ints) -> Flags:
    """Whether a matrix of proteins × terms, which stores no zeros, has each pair."""
    return entries_of(matrix, protein, term) >= 0


def entries_of(matrix: csr_array, protein: Ints, term: Ints) -> NDArray[np.int32]:
    """Each pair's position among the entries of such a matrix, or -1."""
    arrays = matrix.indptr, matrix.indices, protein, term
    return _entries(*(own.astype(np.int32, copy=False) for own in arrays), matrix.shape[1])


@compiled()
def _entries(
    start: Ints, column: Ints, protein: Ints, term: Ints, n_terms: int
) -> NDArray[np.int32]:
    found, entry = np.empty(len(term), np.int32), np.full(n_terms, -1, np.int32)
    first = last = np.int32(0)
    for row in range(len(term)):
        if row == 0 or protein[row] != protein[row - 1]:
            first, last = start[protein[row]], start[protein[row] + 1]
            for k in range(first, last):
                entry[column[k]] = k
        found[row] = entry[term[row]] if first <= entry[term[row]] < last else -1
    return found


@compiled()
def _n_above(protein: Ints, score: Floats) -> NDArray[np.int32]:
    """A list has a few hundred terms, and comparing all with all is then quicker than sorting."""
    counts, end = np.empty(len(score), np.int32), 0
    while end < len(protein):
        first = end
        while end < len(protein) and protein[end] == protein[first]:
            end += 1
        scores = score[first:end]
        for row in range(first, end):
            count, own = 0, score[row]
            for k in range(len(scores)):
                count += scores[k] > own
            counts[row] = count
    return counts
