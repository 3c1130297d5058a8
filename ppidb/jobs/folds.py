"""Which proteins are hidden together, and the clusters of a graph built without them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.method import Method, Outcome
from ppidb.algorithms.graphs.graph import Ints
from ppidb.errors import PpidbError
from ppidb.jobs.arrays import DatasetArrays
from ppidb.options import check_seed
from ppidb.store.connection import Connection


@dataclass(frozen=True)
class Design:
    """A number of folds, or 0 for leave-one-out, and the seed that deals proteins to them."""

    folds: int
    seed: int

    @classmethod
    def chosen(cls, folds: int | str, seed: int) -> Self:
        check_seed(seed)
        if str(folds).lower() == "loo":
            return cls(0, 1)
        if not str(folds).isdecimal() or not 2 <= int(folds) <= 10**6:
            raise PpidbError(
                f"--folds takes a number from 2, or loo for leave-one-out; not {folds!r}."
            )
        return cls(int(folds), seed)

    def deal(self, con: Connection, dataset: str) -> dict[int, Ints]:
        """The queries of each fold that has any, as positions among the dataset's proteins.

        All proteins are dealt, annotated or not, so a change of annotations moves nobody.
        """
        rows = con.rows(
            """WITH dealt AS (
                   SELECT
                       n_informative,
                       row_number() OVER (ORDER BY protein) - 1 AS node,
                       row_number() OVER (ORDER BY md5($seed || ' ' || protein)) - 1 AS turn
                   FROM protein WHERE dataset = $dataset)
               SELECT coalesce(turn % nullif($folds, 0), turn) + 1 AS fold, list(node ORDER BY node)
               FROM dealt WHERE n_informative > 0 GROUP BY fold ORDER BY fold""",
            dataset=dataset,
            folds=self.folds,
            seed=str(self.seed),
        )
        return {fold: np.array(nodes) for fold, nodes in rows}


def cluster_without(shared: tuple[DatasetArrays, Method], hidden: Ints) -> Outcome:
    """Rebuild and recluster with some annotations hidden. Keeps the hidden proteins' clusters."""
    data, method = shared
    outcome = method.run(data.network, data.terms_visible(hidden))
    found = outcome.clusters
    wanted = found.cluster[np.isin(found.node, hidden)]
    kept = np.isin(found.cluster, wanted)
    return replace(
        outcome,
        clusters=Clusters(found.n, found.cluster[kept], found.node[kept]),
        term_nodes=outcome.term_nodes[np.isin(outcome.term_nodes[:, 0], wanted)],
    )
