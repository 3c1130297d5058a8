"""Recluster a run's network with promiscuous prey taken out, or random edges changed."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.method import Method
from ppidb.algorithms.graphs import perturb
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.jobs import enrichment, matching, runs
from ppidb.jobs.arrays import DatasetArrays, clusters_of, positions
from ppidb.jobs.inputs import checksum_of
from ppidb.jobs.scratch import Scratch
from ppidb.options import edges_meant
from ppidb.progress import notice
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, writing

TABLES = ("perturbation", "flagged_protein", "perturbation_replicate", "cluster_retention")
WITHOUT_PREY = "10%"  # of the edges are changed when no prey is flagged


@dataclass(frozen=True)
class Settings:
    prey: str | None
    max_baits: int
    edges: str | None
    replicates: int
    seed_only: bool
    seed: int


@dataclass(frozen=True)
class Experiment:
    data: DatasetArrays
    method: Method
    flagged: NDArray[np.bool_]
    n_changed: int
    seed: int

    def recluster(self, trial: tuple[str, int]) -> tuple[Ints, Clusters]:
        """The proteins that remain under a condition, and their clusters."""
        condition, replicate = trial
        network, terms, method = self.data.network, self.data.carriers, self.method
        nodes = np.arange(network.n)
        rng = np.random.default_rng([self.seed, replicate])
        if condition == "prey-removed":
            nodes = nodes[~self.flagged]
            network = perturb.keeping_nodes(network, ~self.flagged)
            terms = None if terms is None else terms[nodes]
        elif condition == "prey-disconnected":
            network = perturb.keeping_edges(network, ~perturb.touching(network, self.flagged))
        elif condition == "edges-deleted":
            network = perturb.with_edges_deleted(network, self.n_changed, rng)
        elif condition == "edges-added":
            network = perturb.with_edges_added(network, self.n_changed, rng)
        else:
            method = replace(method, seed=int(rng.integers(1, 2**31)))
        return nodes, method.run(network, terms).clusters


def retention(reference: tuple[Ints, Clusters], new: tuple[Ints, Clusters]) -> tuple[Ints, Floats]:
    """The reference's clusters with two or more members left, and the most that stayed together."""
    _, old_columns, new_columns = np.intersect1d(reference[0], new[0], return_indices=True)
    before = reference[1].matrix()[:, old_columns]
    together = (before @ new[1].matrix()[:, new_columns].T).max(axis=1).toarray().ravel()
    left = before.sum(axis=1)
    return np.flatnonzero(left >= 2), together[left >= 2] / left[left >= 2]


def _flag(con: Connection, dataset: str, settings: Settings) -> dict[str, int | None]:
    """The promiscuous prey, each with its number of baits."""
    if settings.seed_only:
        return {}
    if settings.prey is not None:
        matching.link_members(con, dataset, settings.prey)
        return dict.fromkeys(con.column("SELECT protein FROM linked WHERE protein IS NOT NULL"))
    con.script("run/baits", dataset=dataset)
    for network in con.column("FROM directed_table"):
        notice(
            f"{network} names no roles, so its first column is taken as the bait. If it is "
            "not, give --prey, or --edges with a high --max-baits."
        )
    return dict(
        con.rows(
            "SELECT prey, count(DISTINCT bait) AS n FROM caught GROUP BY prey HAVING n > $most",
            most=settings.max_baits,
        )
    )


def perturb_run(db: Location, run: dict[str, Any], settings: Settings, workers: Workers) -> None:
    """Store the outcome of every condition, unless that of these settings is stored."""
    method = runs.method_of(run)
    with writing(db) as con:
        tests = {
            key: value
            for key, value in enrichment.setting_of(con, run["run"]).items()
            if not key.startswith(("run", "permut"))
        }
        summary = json.dumps(
            asdict(settings) | tests | {"prey_checksum": checksum_of(con, settings.prey)}
        )
        if con.value("SELECT settings FROM perturbation WHERE run = $run", **run) == summary:
            return
        unchanged = {("run", run["run"]): catalog.fingerprint_of(con, ("run", run["run"]))}
        data = DatasetArrays.read(con, run["dataset"], method.uses_annotations)
        original = (np.arange(data.network.n), clusters_of(con, run["run"], data.proteins))
        prey = _flag(con, run["dataset"], settings)
        scratch = Scratch(con, run)
    experiment = _experiment(data, method, list(prey), settings)
    removals = method.parameters.get("remove_edges", "")
    if removals.isdecimal() and 2 * experiment.n_changed > len(data.network.edges) - int(removals):
        notice(
            f"Each condition removes the same {int(removals):,} edges, from a network that "
            "may have "
            f"{experiment.n_changed:,} fewer. A run cut at a percentage keeps that "
            "percentage instead."
        )
    random = ["seed"] if settings.seed_only else ["edges-deleted", "edges-added"]
    trials = [("prey-removed", 1), ("prey-disconnected", 1)] if prey else []
    trials += [(condition, i) for condition in random for i in range(1, settings.replicates + 1)]

    outcomes = {("original", 1): original}
    statistics = {("original", 1): scratch.statistics(data.proteins, original[1])}
    for trial, outcome in zip(
        trials, workers.map(Experiment.recluster, experiment, trials, "Reclustering"), strict=True
    ):
        outcomes[trial] = outcome
        statistics[trial] = scratch.statistics(data.proteins[outcome[0]], outcome[1])

    with writing(db) as con:
        catalog.check_unchanged(con, unchanged)
        con.execute(";".join(f"DELETE FROM {table} WHERE run = $run" for table in TABLES), **run)
        con.execute(
            """INSERT INTO perturbation VALUES ($run, $summary, $n_changed);
               INSERT INTO flagged_protein SELECT $run, unnest($prey::VARCHAR[]),
                   unnest($baits::INTEGER[])""",
            **run,
            summary=summary,
            n_changed=experiment.n_changed,
            prey=list(prey),
            baits=list(prey.values()),
        )
        for (condition, replicate), numbers in statistics.items():
            where = {"run": run["run"], "condition": condition, "replicate": replicate}
            con.execute(
                """INSERT INTO perturbation_replicate VALUES ($run, $condition, $replicate,
                       map($names, $values::DOUBLE[]))""",
                **where,
                names=list(numbers),
                values=list(numbers.values()),
            )
            for reference in ("original", "prey-removed"):
                if reference != condition and (reference, 1) in outcomes:
                    cluster, share = retention(
                        outcomes[reference, 1], outcomes[condition, replicate]
                    )
                    con.insert(
                        "cluster_retention",
                        {"cluster": cluster + 1, "retention": share},
                        **where,
                        reference=reference,
                    )


def _experiment(
    data: DatasetArrays, method: Method, prey: list[str], settings: Settings
) -> Experiment:
    flagged = np.zeros(data.network.n, dtype=bool)
    flagged[positions(data.proteins, prey)] = True
    n_edges = len(data.network.edges)
    n_changed = int(perturb.touching(data.network, flagged).sum())
    if n_changed == n_edges:
        raise PpidbError(
            "Every interaction has a flagged protein, so none would be left. Flag fewer."
        )
    if settings.seed_only:
        n_changed = 0
    elif settings.edges is not None or not prey:
        n_changed = edges_meant(settings.edges or WITHOUT_PREY, n_edges, "--edges")
        if not prey:
            notice(
                f"No prey is flagged, so only random changes of {n_changed:,} edges are "
                "tried. --prey takes a list."
            )
    if n_changed >= n_edges:
        raise PpidbError(
            f"Cannot delete {n_changed:,} edges: the network has {n_edges:,}. Give fewer --edges."
        )
    return Experiment(data, method, flagged, n_changed, settings.seed)
