"""A run's folds, and its clusters when a graph built from annotations goes without each fold's."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.procedure import Outcome, Procedure
from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.workers import Workers
from ppidb.features.clustering.arrays import arrays_for
from ppidb.features.clustering.records import OfRun, RunRecord
from ppidb.features.clustering.storing import store_term_nodes
from ppidb.features.datasets.arrays import DatasetArrays
from ppidb.features.evaluation.options import LEAVE_ONE_OUT
from ppidb.features.prediction.folds import Design
from ppidb.features.prediction.options import DEFAULT_FOLDS
from ppidb.store.connection import Connection


def design_of(con: Connection, run: str) -> Design | None:
    query = "FROM evaluation_design LEFT JOIN evaluation_sample USING (run) WHERE run = $run"
    return next(iter(con.all(Design, query, run=run)), None)


def default_design(con: Connection, run: RunRecord, seed: int) -> Design:
    """The run's own, if it has one; or else as few folds as a trial takes."""
    return design_of(con, run.run) or Design(DEFAULT_FOLDS, seed).tried(con, run.dataset)


def design_for(folds: int | str, seed: int) -> Design:
    return Design(0, 1) if folds == LEAVE_ONE_OUT else Design(int(folds), seed)


@dataclass(frozen=True)
class Dealt:
    data: DatasetArrays
    folds: dict[int, Ints]
    procedure: Procedure | None = None  # where each fold is clustered afresh
    reclustered: tuple[Outcome, ...] = ()


@dataclass(frozen=True)
class Folds(OfRun):
    kind = "folds"
    computes = True

    design: Design

    def options(self) -> dict[str, Any]:
        return asdict(self.design)

    def read(self, con: Connection) -> Dealt:
        folds = self.design.deal(con, self.dataset)
        if not self.record.uses_annotations:
            return Dealt(DatasetArrays.read(con, self.dataset, False), folds)
        procedure = self.record.repetition(con)
        return Dealt(arrays_for(con, self.dataset, procedure), folds, procedure=procedure)

    def compute(self, dealt: Dealt, workers: Workers) -> Dealt:
        if not dealt.procedure:
            return dealt
        shared = (dealt.data, dealt.procedure)
        found = workers.map(cluster_without, shared, dealt.folds.values(), "Reclustering each fold")
        return replace(dealt, reclustered=tuple(found))

    def store(self, con: Connection, dealt: Dealt) -> None:
        proteins, folds = dealt.data.proteins, dealt.folds
        row = asdict(self.design)
        if folds_used := row.pop("folds_used"):
            con.insert_row("evaluation_sample", run=self.run, folds_used=folds_used)
        con.insert_row("evaluation_design", run=self.run, **row)
        columns = {
            "protein": proteins[np.concatenate(list(folds.values()))],
            "fold": np.repeat(list(folds), [len(nodes) for nodes in folds.values()]),
        }
        con.insert("evaluation_fold", columns, run=self.run)
        for fold, outcome in zip(folds, dealt.reclustered, strict=False):
            found = outcome.clusters
            members = {"cluster": found.cluster + 1, "protein": proteins[found.node]}
            con.insert("fold_member", members, run=self.run, fold=fold)
            store_term_nodes(con, self.run, fold, dealt.data.terms, outcome)


def cluster_without(shared: tuple[DatasetArrays, Procedure], hidden: Ints) -> Outcome:
    """Rebuild and recluster with some annotations hidden. Keeps the hidden proteins' clusters."""
    data, procedure = shared
    outcome = procedure.run(data.network, data.terms_visible(hidden))
    found = outcome.clusters
    wanted = found.cluster[np.isin(found.node, hidden)]
    kept = np.isin(found.cluster, wanted)
    return replace(
        outcome,
        clusters=Clusters(found.n, found.cluster[kept], found.node[kept]),
        term_nodes=outcome.term_nodes[np.isin(outcome.term_nodes[:, 0], wanted)],
    )
