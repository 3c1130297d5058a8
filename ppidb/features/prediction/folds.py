"""Which proteins are hidden together."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TYPE_CHECKING, Self

from ppidb.features.prediction.options import DEFAULT_FOLDS
from ppidb.store.connection import Connection

if TYPE_CHECKING:
    from ppidb.algorithms.graphs.graph import Ints

TRIED = 1000  # proteins to hide in a model's trial, which also serves `analyze`
SAMPLE, LARGE = 2000, 5000  # those for `evaluate`, in a dataset with more annotated ones than that
LEAST_FOLDS = 2


@dataclass(frozen=True)
class Design:
    """A number of folds, or 0 for leave-one-out, and the seed that deals proteins to them."""

    folds: int
    seed: int
    folds_used: int | None = None  # if only the first few are

    def deal(self, con: Connection, dataset: str) -> dict[int, "Ints"]:
        """The queries of each fold that has any, as positions among the dataset's proteins."""
        import numpy as np

        rows = con.rows(
            """SELECT fold, list(node ORDER BY node)
               FROM protein_folds($dataset, $folds, $seed) JOIN (
                   SELECT protein, n_informative, row_number() OVER (ORDER BY protein) - 1 AS node
                   FROM protein WHERE dataset = $dataset
               ) USING (protein)
               WHERE n_informative > 0 AND fold <= coalesce($folds_used, fold)
               GROUP BY fold ORDER BY fold""",
            self,
            dataset=dataset,
        )
        return {fold: np.array(nodes) for fold, nodes in rows}

    def extends(self, other: Self) -> bool:
        """Whether it hides the other's folds, and perhaps more of the same deal."""
        used, others = (design.folds_used or design.folds for design in (self, other))
        return (self.folds, self.seed) == (other.folds, other.seed) and used >= others

    def first(self, con: Connection, dataset: str, n_queries: int, of_over: int = 0) -> Self:
        """Only the first folds that hold so many queries, if all hold more than `of_over`."""
        sizes = con.rows(
            """SELECT fold, count(*) FROM protein_folds($dataset, $folds, $seed)
               SEMI JOIN (FROM protein WHERE dataset = $dataset AND n_informative > 0)
                   USING (protein)
               GROUP BY fold ORDER BY fold""",
            self,
            dataset=dataset,
        )
        held = list(accumulate(size for _, size in sizes))
        needed = max(sum(n < n_queries for n in held) + 1, LEAST_FOLDS)
        is_worth = self.folds and needed < len(sizes) and held[-1] > of_over
        return replace(self, folds_used=sizes[needed - 1][0] if is_worth else None)

    def tried(self, con: Connection, dataset: str) -> Self:
        """Just enough folds for one estimate, with its error."""
        return self.first(con, dataset, TRIED)

    def sampled(self, con: Connection, dataset: str) -> Self:
        """All the folds; but on a large dataset, only as many as give AUPR to about 0.01."""
        return self.first(con, dataset, SAMPLE, LARGE)


NOTHING_HIDDEN = Design(1, 0)
TRIAL = Design(DEFAULT_FOLDS, 1)  # a model is tried on some of these before it may predict
