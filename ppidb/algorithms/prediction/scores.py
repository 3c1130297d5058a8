"""Scored pairs of a protein and a term."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.inputs import Flags

FLOOR = 0.005  # lower scores are dropped
DECIMALS = 3
OWN_TERMS, NETWORK, FIRST_SOURCE = range(3)  # the columns of `Scores.support`


@dataclass(frozen=True)
class Scores:
    """Parallel arrays, in order of protein.

    `support` has a row for each pair, and marks what speaks for it: the protein's own terms,
    the network, then each further source.
    """

    protein: NDArray[Any]  # of 32 bits, as there are millions
    term: NDArray[Any]
    score: Floats
    support: Flags

    @classmethod
    def empty(cls, n_sources: int) -> Self:
        none = np.zeros(0, np.int32)
        support = np.zeros((0, FIRST_SOURCE + n_sources), bool)
        return cls(none, none, np.zeros(0), support)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """One part after another."""
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __getitem__(self, rows: Ints | Flags) -> Self:
        chosen = np.flatnonzero(rows) if rows.dtype == bool else rows
        return type(self)(*(getattr(self, f.name).take(chosen, axis=0) for f in fields(self)))

    def matrix(self, shape: tuple[int, int]) -> csr_array:
        """The scores as proteins × terms, with the entries in the order of the pairs."""
        start = np.searchsorted(self.protein, np.arange(shape[0] + 1, dtype=np.int32))
        return csr_array((self.score, self.term, start.astype(np.int32)), shape, copy=True)
