"""Runs that an algorithm computes, and the graphs that it is given."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from ppidb.algorithms.clustering.clusters import Regions
from ppidb.algorithms.clustering.procedure import Outcome, Procedure
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.algorithms.workers import Workers
from ppidb.features.clustering.arrays import arrays_for
from ppidb.features.clustering.storing import (
    Provenance,
    store_clusters,
    store_run,
    store_term_nodes,
)
from ppidb.features.datasets.arrays import DatasetArrays, Names
from ppidb.features.datasets.records import require_annotations
from ppidb.progress import task
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep, Step, ensure_within


@dataclass(frozen=True)
class Clustered:
    proteins: Names
    terms: Names
    outcome: Outcome
    n_removed: int | None = None
    regions: Regions | None = None


@dataclass(frozen=True)
class ComputedRun(NamedStep):
    kind = "run"
    computes = True

    dataset: str
    procedure: Procedure

    def version(self) -> int:
        return ALGORITHMS[self.procedure.algorithm].version

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset)]

    def options(self) -> dict[str, Any]:
        return asdict(self.procedure)

    def completed(self, stored: dict[str, Any]) -> dict[str, Any]:
        defaults = ALGORITHMS[self.procedure.algorithm].defaults
        return stored | {"parameters": defaults | stored.get("parameters", {})}

    def read(self, con: Connection) -> Any:
        if self.procedure.uses_annotations:
            require_annotations(con, self.dataset, f"The {self.procedure.graph} graph")
        return arrays_for(con, self.dataset, self.procedure)

    def compute(self, data: Any, workers: Workers) -> Any:
        with task(f"Clustering with {self.procedure.algorithm}"):
            outcome = self.procedure.run(data.network, data.carriers, workers)
            found = Clustered(data.proteins, data.terms, outcome)
            if not outcome.clusters.nested:
                return found
            from ppidb.algorithms.clustering.regions import regions

            return replace(found, regions=regions(data.network.normalised(), outcome.clusters))

    def store(self, con: Connection, found: Any) -> None:
        provenance = Provenance(
            **vars(self.procedure),
            n_removed=found.n_removed,
            uses_annotations=self.procedure.uses_annotations,
            seconds=found.outcome.seconds,
            nested=found.outcome.clusters.nested,
        )
        store_run(con, self.name, self.dataset, provenance)
        store_clusters(
            con, self.name, found.proteins, found.outcome.clusters, regions=found.regions
        )
        store_term_nodes(con, self.name, 0, found.terms, found.outcome)
        if GRAPHS[self.procedure.graph].builder:
            ensure_within(con, ComputedGraph(self.dataset, self.procedure))


@dataclass(frozen=True)
class ComputedGraph(Step):
    """The edges that `graph_edge` shows of a graph that is not simply the network."""

    kind = "graph"

    dataset: str
    procedure: Procedure

    @property
    def graph(self) -> str:
        return self.procedure.graph

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset)]

    def store(self, con: Connection, result: None) -> None:
        data = DatasetArrays.read(con, self.dataset, self.procedure.uses_annotations)
        graph, carried = self.procedure.build(data.network, data.carriers)
        a, b = data.node_names(carried)[graph.edges.T]
        edges = {"node_a": a, "node_b": b, "weight": graph.weights}
        con.insert("computed_edge", edges, dataset=self.dataset, graph=self.graph)
