"""The step that proposes a dataset's missing interactions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ppidb.algorithms.workers import Workers
from ppidb.progress import task
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import Step

if TYPE_CHECKING:
    from ppidb.algorithms.graphs.graph import Graph
    from ppidb.algorithms.partners.missing import Missing

MOST, EACH = 10_000, 3  # the best pairs that are kept: of all, and of each protein


@dataclass(frozen=True)
class Candidates(Step):
    kind = "candidates"
    computes = True

    dataset: str

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset)]

    def read(self, con: Connection) -> "Graph":
        from ppidb.features.datasets.arrays import DatasetArrays

        return DatasetArrays.read(con, self.dataset, with_terms=False).with_origins(con).network

    def compute(self, network: "Graph", workers: Workers) -> "Missing":
        from ppidb.algorithms.partners.missing import missing_pairs

        with task("Learning from hidden interactions"):
            return missing_pairs(network, workers)

    def store(self, con: Connection, found: "Missing") -> None:
        trial = found.trial
        con.insert_row(
            "candidate_trial",
            dataset=self.dataset,
            n_hidden=trial.n_hidden,
            n_found=trial.n_found,
            n_by_chance=trial.n_by_chance,
            beats_chance=trial.beats_chance,
        )
        numbers = dict(zip(("a", "b"), found.ends.T, strict=True))
        numbers |= dict(zip(("like_a", "like_b"), found.lookalikes.T, strict=True))
        with con.staged("proposed", numbers | {"score": found.scores, "n_shared": found.n_shared}):
            con.script("partners/store", self, most=MOST, each=EACH)
