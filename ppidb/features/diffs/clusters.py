"""Test each cluster of a run for a change in its pairs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import OfRun
from ppidb.features.datasets.arrays import positions
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection


@dataclass(frozen=True)
class ClusterChanges(OfRun):
    kind = "diff_clusters"

    diff: str

    def sources(self) -> list[Key]:
        return [*super().sources(), Key("diff", self.diff)]

    def store(self, con: Connection, result: None) -> None:
        con.script("diffs/match", self)
        con.execute(
            """INSERT INTO diff_member (diff, cluster, protein)
               SELECT DISTINCT $diff, cluster, counterpart.protein
               FROM cluster_member JOIN counterpart ON own_name = cluster_member.protein
               WHERE run = $run AND is_found;
               CREATE OR REPLACE TEMP TABLE judged_pair AS
               FROM interaction_change WHERE diff = $diff ORDER BY protein_a, protein_b""",
            self,
        )
        with con.staged("cluster_test", self._tests(con)):
            con.script("diffs/clusters", self)
        con.drop_temporary()

    def _tests(self, con: Connection) -> dict[str, Any]:
        from scipy.sparse import csr_array

        from ppidb.algorithms.retention import Side, retention

        own = "WHERE diff = $diff ORDER BY ALL"
        names = con.arrays(f"SELECT protein FROM diff_protein {own}", self)["protein"]
        member = con.arrays(f"SELECT protein, cluster FROM diff_member {own}", self)
        if not len(member["cluster"]):
            raise PpidbError(f"The run {self.run} has none of the proteins of {self.diff}.")
        places = (positions(names, member["protein"]), member["cluster"] - 1)
        members = csr_array((np.ones(len(places[0])), places), (len(names), places[1].max() + 1))
        pairs = con.arrays(
            """SELECT protein_a, protein_b, status::VARCHAR AS status, in_a, in_b,
                   if(bait IS NULL, -1, dense_rank() OVER (ORDER BY bait) - 1) AS bait
               FROM judged_pair ORDER BY protein_a, protein_b"""
        )
        ends = np.column_stack([positions(names, pairs[end]) for end in ("protein_a", "protein_b")])
        ((has_baits, *datasets),) = con.rows(
            "SELECT has_baits, dataset_a, dataset_b FROM diff WHERE diff = $diff", self
        )
        baits = pairs["bait"]

        def side(changed: str, present: str, dataset: str) -> Side:
            tested = np.isin(pairs["status"], ["kept", changed])
            degrees = np.bincount(ends[pairs[present]].ravel(), minlength=len(names))
            kept = (pairs["status"] == "kept")[tested]
            shaped = self.dataset == dataset or self.dataset not in datasets
            return Side(ends[tested], kept, baits[tested] if has_baits else None, degrees, shaped)

        first, second = side("lost", "in_a", datasets[0]), side("gained", "in_b", datasets[1])
        tests = {"a": retention(first, second, members), "b": retention(second, first, members)}
        return {"cluster": np.arange(members.shape[1]) + 1} | {
            f"{name}_{letter}": values
            for letter, test in tests.items()
            for name, values in vars(test).items()
        }
