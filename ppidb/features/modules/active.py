"""The run of the modules that respond to a measurement."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from ppidb.algorithms.graphs.graph import Floats
from ppidb.algorithms.modules.shuffling import degree_strata
from ppidb.algorithms.workers import Workers
from ppidb.features.clustering.storing import Provenance
from ppidb.features.datasets.arrays import DatasetArrays, every_term, positions
from ppidb.features.modules.storing import Found, Origin
from ppidb.features.omics.response import DIRECTED, checksum
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.rows import Rows
from ppidb.store.step import NamedStep

WORTH_PROCESSES = 2 * 10**7  # edges times shuffles


@dataclass(frozen=True)
class ActiveRun(NamedStep):
    """A table may be edited, so its values are part of the options."""

    kind = "run"
    computes = True

    dataset: str
    origin: Origin
    input: str | None  # the table, if ppidb loaded it
    measured: Rows  # as `responses` gives it
    alpha: float
    seed: int

    def version(self) -> int:
        return 2

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset), *([Key("input", self.input)] if self.input else [])]

    def options(self) -> dict[str, Any]:
        values = checksum(self.measured)
        return vars(self.origin) | {"alpha": self.alpha, "seed": self.seed, "values": values}

    def read(self, con: Connection) -> Any:
        return DatasetArrays.read(con, self.dataset, False), every_term(con, self.dataset)

    def _scores(self) -> dict[str | None, Floats]:
        from ppidb.algorithms.modules.response import normal_scores

        strength = np.array(self.measured["strength"])
        if self.origin.read_as in DIRECTED or self.origin.sign_from:
            return {"up": normal_scores(strength, True), "down": normal_scores(-strength, True)}
        return {None: normal_scores(strength, False)}

    def compute(self, arrays: Any, workers: Workers) -> Any:
        from ppidb.algorithms.modules.response import Search, responding, shuffled_terms

        (data, (terms, carriers)), started = arrays, time.perf_counter()
        proteins = np.array(self.measured["protein"], object)
        nodes = positions(data.proteins, proteins)
        strata = degree_strata(data.network.degrees()[nodes])
        search = Search(data.network.among(nodes), self._scores(), strata, self.seed)
        shuffles = self.origin.permutations
        workers = workers.if_worth(len(search.graph.edges) * shuffles >= WORTH_PROCESSES)
        modules = responding(search, shuffles, self.alpha, workers)
        tested = None
        if modules and len(terms):
            module, term, p = shuffled_terms(
                search, modules, carriers.against(nodes), nodes, workers
            )
            tested = module, terms[term], p
        found = Found(proteins, np.array(self.measured["value"]), modules, tested)
        return found, time.perf_counter() - started

    def store(self, con: Connection, result: Any) -> None:
        found, seconds = result
        made = Provenance("active", None, {"alpha": self.alpha}, self.seed, seconds=seconds)
        found.store(con, self.name, self.dataset, self.origin, made)
