"""The permutation test behind p_fwer."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ppidb.algorithms.graphs.graph import Floats
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.clustering.records import OfRun
from ppidb.features.datasets.arrays import incidence
from ppidb.features.enrichment.settings import family_of
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection

if TYPE_CHECKING:
    from ppidb.algorithms.permutation import Tests

ROUNDS_PER_TASK = 100
WORTH_PROCESSES = 10**9  # annotations counted over all rounds


@dataclass(frozen=True)
class Permutations(OfRun):
    """The smallest p after each random reallocation of the annotations."""

    kind = "permutations"
    computes = True

    rounds: int
    seed: int

    def sources(self) -> list[Key]:
        return super().sources() + family_of(self.run)

    def options(self) -> dict[str, Any]:
        return {"rounds": self.rounds, "seed": self.seed}

    def read(self, con: Connection) -> "Tests":
        from ppidb.algorithms.permutation import Tests

        if self.record.uses_annotations:
            raise PpidbError(f"{self.record.not_tested} Permute a run on another graph.")

        def distinct(column: str, view: str) -> Any:
            query = f"SELECT DISTINCT {column} FROM {view} WHERE run = $run ORDER BY ALL"
            return con.arrays(query, self)[column]

        proteins = distinct("protein", "background_protein")
        members = con.arrays("SELECT cluster, protein FROM tested_member WHERE run = $run", self)
        carriers = con.arrays(
            """SELECT protein, term FROM background_term SEMI JOIN tested_term USING (run, term)
               WHERE run = $run""",
            self,
        )
        return Tests(
            incidence(distinct("cluster", "tested_member"), proteins, members),
            incidence(proteins, distinct("term", "tested_term"), carriers),
            self.seed,
        )

    def compute(self, tests: "Tests", workers: Workers) -> Floats:
        from ppidb.algorithms.permutation import minima

        workers = workers.if_worth(self.rounds * tests.carriers.nnz >= WORTH_PROCESSES)
        rounds = range(1, self.rounds + 1)
        batches = [rounds[i : i + ROUNDS_PER_TASK] for i in range(0, self.rounds, ROUNDS_PER_TASK)]
        return np.concatenate(list(workers.map(minima, tests, batches, "Permuting annotations")))

    def store(self, con: Connection, log_p: Floats) -> None:
        con.execute(
            """UPDATE enrichment_setting SET permutations = $rounds, permutation_seed = $seed
               WHERE run = $run""",
            self,
        )
        columns = {"round": np.arange(1, self.rounds + 1), "log_p": log_p}
        con.insert("permutation_minimum", columns, run=self.run)
