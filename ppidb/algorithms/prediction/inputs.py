"""Everything that the model may use, as arrays over a dataset's proteins and terms."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Graph, Ints

Flags = NDArray[np.bool_]
Singles = NDArray[np.float32]

FUNCTION, COMPONENT = "molecular_function", "cellular_component"


@dataclass(frozen=True)
class Similarities:
    """A weighted network. Higher weights mean more alike, and only their order counts.

    They may be zero, negative or infinite. An edge whose weight is NaN is left out.
    """

    graph: Graph


@dataclass(frozen=True)
class GeneSets:
    """Sets such as domains. `members` is proteins × sets, and not zero for a member."""

    members: csr_array


@dataclass(frozen=True)
class Profiles:
    """A numeric table, proteins × measurements. A value that is not finite is missing."""

    values: Floats


Source = Similarities | GeneSets | Profiles


@dataclass(frozen=True)
class Evidence:
    """All that is known apart from annotations.

    The graph's weights are positive scores, and `n_evidence` counts each edge's evidence.
    """

    graph: Graph
    n_evidence: Ints
    sources: tuple[Source, ...] = ()


def with_rows_emptied(matrix: csr_array, rows: ArrayLike) -> csr_array:
    visible = np.ones(matrix.shape[0])
    visible[np.asarray(rows, dtype=np.int64)] = 0
    emptied = matrix.multiply(visible[:, None]).tocsr()
    emptied.eliminate_zeros()
    return emptied


@dataclass(frozen=True)
class Annotations:
    """Who carries which term.

    `terms` is proteins × terms, closed over `ancestors`, which marks each term's proper
    ancestors. `aspect` has a label for each term, such as `FUNCTION`.
    """

    terms: csr_array
    ancestors: csr_array
    aspect: NDArray[np.str_ | np.object_]

    @cached_property
    def is_function(self) -> Flags:
        return self.aspect == FUNCTION

    def hiding(self, proteins: ArrayLike) -> Self:
        """The same, but these proteins carry nothing."""
        return replace(self, terms=with_rows_emptied(self.terms, proteins))

    def carried(self) -> tuple[Self, Ints]:
        """The same without the terms that nobody carries, and the columns that remain."""
        terms = csr_array(self.terms != 0)
        columns = np.flatnonzero(np.bincount(terms.indices))
        ancestors = csr_array(self.ancestors != 0)[columns][:, columns]
        aspect = np.asarray(self.aspect)[columns]
        return type(self)(terms[:, columns].sorted_indices(), ancestors, aspect), columns
