"""Which proteins are hidden together."""

from dataclasses import dataclass

import numpy as np

from ppidb.algorithms.graphs.graph import Ints
from ppidb.features.prediction.options import DEFAULT_FOLDS
from ppidb.store.connection import Connection


@dataclass(frozen=True)
class Design:
    """A number of folds, or 0 for leave-one-out, and the seed that deals proteins to them."""

    folds: int
    seed: int
    in_turn: bool = False  # as the column of that name

    def deal(self, con: Connection, dataset: str) -> dict[int, Ints]:
        """The queries of each fold that has any, as positions among the dataset's proteins."""
        rows = con.rows(
            """SELECT fold, list(node ORDER BY node)
               FROM protein_folds($dataset, $folds, $seed, dealt_in_turn := $in_turn) JOIN (
                   SELECT protein, n_informative, row_number() OVER (ORDER BY protein) - 1 AS node
                   FROM protein WHERE dataset = $dataset
               ) USING (protein)
               WHERE n_informative > 0 GROUP BY fold ORDER BY fold""",
            self,
            dataset=dataset,
        )
        return {fold: np.array(nodes) for fold, nodes in rows}


NOTHING_HIDDEN = Design(1, 0)
TRIAL = Design(DEFAULT_FOLDS, 1)  # a model is tried on some of these before it may predict
