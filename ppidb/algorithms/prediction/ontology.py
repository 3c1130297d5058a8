"""Scores that obey the ontology."""

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints


def obey_ontology(protein: Ints, term: Ints, score: Floats, ancestors: csr_array) -> Floats:
    """Average two repairs: lowering terms to their ancestors, and raising ancestors to them.

    The pairs are grouped by protein. An ancestor that is not among them bounds nothing.
    """
    lowered, raised = _repaired(protein, term, score, ancestors)
    return (lowered + raised) / 2


def raise_ancestors(protein: Ints, term: Ints, score: Floats, ancestors: csr_array) -> Floats:
    """Only the second of those repairs."""
    return _repaired(protein, term, score, ancestors)[1]


def _repaired(protein: Ints, term: Ints, score: Floats, above: csr_array) -> tuple[Floats, Floats]:
    """With one type for each array, so that the loop is compiled once; unsigned, for speed."""
    arrays = protein, term, above.indptr, above.indices
    return _repairs(*(own.astype(np.int32, copy=False).view(np.uint32) for own in arrays), score)


@compiled()
def _repairs(
    protein: Ints, term: Ints, start: Ints, ancestor: Ints, score: Floats
) -> tuple[Floats, Floats]:
    lowered, raised = np.empty_like(score), np.empty_like(score)
    # One protein's scores by term. A term that it lacks lowers nothing.
    own, highest = np.full(len(start) - 1, np.inf), np.zeros(len(start) - 1)
    end = 0
    while end < len(protein):
        first = end
        while end < len(protein) and protein[end] == protein[first]:
            own[term[end]] = highest[term[end]] = score[end]
            end += 1
        for row in range(first, end):
            least = score[row]
            for k in range(start[term[row]], start[term[row] + np.uint64(1)]):
                least = min(least, own[ancestor[k]])
                highest[ancestor[k]] = max(highest[ancestor[k]], score[row])
            lowered[row] = least
        for row in range(first, end):
            raised[row], own[term[row]] = highest[term[row]], np.inf
    return lowered, raised
