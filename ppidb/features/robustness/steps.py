"""A run's perturbation. Its term statistics are a step of their own, as they go with the run's
enrichment settings while the rest stays."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.procedure import Procedure
from ppidb.algorithms.graphs import perturb
from ppidb.algorithms.robustness import Experiment, Reclustering, Trial, retention
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.clustering.arrays import arrays_for, clusters_of
from ppidb.features.clustering.records import OfRun
from ppidb.features.datasets.arrays import DatasetArrays, positions
from ppidb.features.enrichment.settings import settings_of
from ppidb.features.enrichment.trial import Trials
from ppidb.features.names import matching
from ppidb.options import edges_meant
from ppidb.progress import notice
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import ensure_within

WITHOUT_PREY = "10%"  # of the edges are changed when no prey is flagged
ORIGINAL = ("original", 1)
Prey = dict[str, int | None]  # each with its number of baits


@dataclass(frozen=True, kw_only=True)
class Plan:
    prey: str | None = None
    prey_checksum: str | None = None
    max_baits: int
    edges: str | None = None
    replicates: int
    seed_only: bool
    seed: int


@dataclass(frozen=True)
class Start:
    procedure: Procedure
    data: DatasetArrays
    original: Reclustering
    prey: Prey
    trials: Trials


@dataclass(frozen=True)
class Findings:
    prey: Prey
    n_changed: int
    reclusterings: dict[Trial, Reclustering]
    statistics: dict[Trial, dict[str, float | None]]


@dataclass(frozen=True)
class _Planned(OfRun):
    plan: Plan

    def sources(self) -> list[Key]:
        return super().sources() + ([Key("input", self.plan.prey)] if self.plan.prey else [])

    def options(self) -> dict[str, Any]:
        return vars(self.plan)

    def completed(self, stored: dict[str, Any]) -> dict[str, Any]:
        return vars(Plan(**stored))


@dataclass(frozen=True)
class Perturbation(_Planned):
    """Stores what the reclusterings show of the clusters themselves."""

    kind = "perturbation"

    found: Findings

    def store(self, con: Connection, result: None) -> None:
        found, run = self.found, self.run
        con.insert_row("perturbation", run=run, settings=self.options(), n_changed=found.n_changed)
        con.execute(
            """INSERT INTO flagged_protein (run, protein, n_baits)
               SELECT $run, unnest($prey::VARCHAR[]), unnest($baits::INTEGER[])""",
            self,
            prey=list(found.prey),
            baits=list(found.prey.values()),
        )
        for (condition, replicate), new in found.reclusterings.items():
            where = {"run": run, "condition": condition, "replicate": replicate}
            for reference in ("original", "prey-removed"):
                if reference != condition and (reference, 1) in found.reclusterings:
                    cluster, share = retention(found.reclusterings[reference, 1], new)
                    columns = {"cluster": cluster + 1, "retention": share}
                    con.insert("cluster_retention", columns, **where, reference=reference)


class PerturbationTerms(_Planned):
    kind = "perturbation_terms"
    computes = True

    def sources(self) -> list[Key]:
        return super().sources() + settings_of(self.run)

    def read(self, con: Connection) -> Start:
        procedure = self.record.repetition(con)
        data = arrays_for(con, self.dataset, procedure)
        original = (np.arange(data.network.n), clusters_of(con, self.run, data.proteins))
        return Start(procedure, data, original, self._flag(con), Trials(con, self.record))

    def _flag(self, con: Connection) -> Prey:
        if self.plan.seed_only:
            return {}
        if self.plan.prey is not None:
            matching.link_members(con, self.dataset, self.plan.prey)
            return dict.fromkeys(con.column("SELECT protein FROM linked WHERE protein IS NOT NULL"))
        for network in con.column("FROM directed_tables($dataset)", self):
            notice(
                f"{network} names no roles, so its first column is taken as the bait. If it is "
                "not, give --prey, or --edges with a high --max-baits."
            )
        return dict(con.rows("FROM promiscuous_prey($dataset, $max_baits)", self, self.plan))

    def compute(self, start: Start, workers: Workers) -> Findings:
        experiment, proteins = self._experiment(start), start.data.proteins
        random = ["seed"] if self.plan.seed_only else ["edges-deleted", "edges-added"]
        trials = [("prey-removed", 1), ("prey-disconnected", 1)] if start.prey else []
        trials += [(name, i + 1) for name in random for i in range(self.plan.replicates)]
        reclusterings = {ORIGINAL: start.original}
        statistics = {ORIGINAL: start.trials.statistics(proteins, start.original[1])}
        done = workers.map(Experiment.recluster, experiment, trials, "Reclustering")
        for trial, (nodes, clusters) in zip(trials, done, strict=True):
            reclusterings[trial] = nodes, clusters
            statistics[trial] = start.trials.statistics(proteins[nodes], clusters)
        return Findings(start.prey, experiment.n_changed, reclusterings, statistics)

    def _experiment(self, start: Start) -> Experiment:
        network, plan, procedure = start.data.network, self.plan, start.procedure
        flagged = np.zeros(network.n, dtype=bool)
        flagged[positions(start.data.proteins, list(start.prey))] = True
        n_edges, n_changed = len(network.edges), int(perturb.touching(network, flagged).sum())
        if n_changed == n_edges:
            raise PpidbError(
                "Every interaction has a flagged protein, so none would be left. Flag fewer."
            )
        if not plan.seed_only and (plan.edges is not None or not start.prey):
            n_changed = edges_meant(plan.edges or WITHOUT_PREY, n_edges, "--edges")
        if n_changed >= n_edges:
            raise PpidbError(
                f"Cannot delete {n_changed:,} edges: the network has {n_edges:,}. "
                "Give fewer --edges."
            )
        if not plan.seed_only and not start.prey:
            notice(
                f"No prey is flagged, so only random changes of {n_changed:,} edges are tried. "
                "--prey takes a list."
            )
        removals = procedure.parameters.get("remove_edges", "")
        if removals.isdecimal() and 2 * n_changed > n_edges - int(removals):
            notice(
                f"Each condition removes the same {int(removals):,} edges, from a network that may "
                f"have {n_changed:,} fewer. A run cut at a percentage keeps the percentage."
            )
        return Experiment(network, start.data.carriers, procedure, flagged, n_changed, plan.seed)

    def store(self, con: Connection, found: Findings) -> None:
        ensure_within(con, Perturbation(self.record, self.plan, found))
        con.execute("DELETE FROM perturbation_replicate WHERE run = $run", self)
        for (condition, replicate), numbers in found.statistics.items():
            con.execute(
                """INSERT INTO perturbation_replicate (run, condition, replicate, statistics)
                   VALUES ($run, $condition, $replicate, map($names, $values::DOUBLE[]))""",
                self,
                condition=condition,
                replicate=replicate,
                names=list(numbers),
                values=list(numbers.values()),
            )
