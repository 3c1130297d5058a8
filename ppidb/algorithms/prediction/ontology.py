"""Scores that obey the ontology."""

import numba
import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints


def obey_ontology(protein: Ints, term: Ints, score: Floats, ancestors: csr_array) -> Floats:
    """Average two repairs: lowering terms to their ancestors, and raising ancestors to them.

    The pairs are grouped by protein. An ancestor that is not among them bounds nothing.
    """
    lowered, raised = _repairs(protein, term, score, ancestors.indptr, ancestors.indices)
    return (lowered + raised) / 2


def raise_ancestors(protein: Ints, term: Ints, score: Floats, ancestors: csr_array) -> Floats:
    """Only the second of those repairs."""
    return _repairs(protein, term, score, ancestors.indptr, ancestors.indices)[1]


@numba.njit(cache=True, nogil=True)
def _repairs(
    protein: Ints, term: Ints, score: Floats, start: Ints, ancestor: Ints
) -> tuple[Floats, Floats]:
    lowered, raised = score.copy(), score.copy()
    rows = np.full(len(start) - 1, -1)
    end = 0
    while end < len(protein):
        first = end
        while end < len(protein) and protein[end] == protein[first]:
            rows[term[end]] = end
            end += 1
        for row in range(first, end):
            for k in range(start[term[row]], start[term[row] + 1]):
                above = rows[ancestor[k]]
                if above >= first:
                    lowered[row] = min(lowered[row], score[above])
                    raised[above] = max(raised[above], score[row])
    return lowered, raised
