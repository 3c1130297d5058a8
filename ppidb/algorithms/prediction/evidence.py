"""What a learned method is given, and what it gives back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Graph, Ints


@dataclass(frozen=True)
class Evidence:
    graph: Graph  # its weights are scores in (0, 1]
    n_evidence: Ints  # for each edge
    carriers: csr_array  # proteins × informative terms, closed over ancestors
    ancestors: csr_array  # terms × their proper ancestors


class Learner(Protocol):
    """Scores are proteins × terms, from 0 to 1."""

    def __init__(self, evidence: Evidence, seed: int) -> None: ...

    def scores(self) -> csr_array: ...

    def heldout(self, folds: Sequence[Ints]) -> Iterator[csr_array]:
        """For each set of proteins in turn, their scores while their annotations are hidden."""
