"""Measure predictions on hidden proteins, or on what newer annotations added."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.method import Outcome
from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.jobs import model, runs
from ppidb.jobs.arrays import DatasetArrays
from ppidb.jobs.folds import Design, cluster_without
from ppidb.options import METHODS, one_of
from ppidb.progress import notice, task
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, reading, writing

QUERIES_AT_ONCE = 1500  # bounds the memory of the running sums
TOTALS = ("evaluation_stratum", "evaluation_total", "omega_total")
DESIGN_TABLES = ("evaluation_design", "evaluation_fold", "fold_member")


def methods_for(run: dict[str, Any], given: Sequence[str]) -> list[str]:
    """The methods asked for; by default, all that apply to the run."""
    applicable = [
        m for m in METHODS if m != "protein-term" or (run["graph"] == m and not run["carried_from"])
    ]
    chosen = [one_of("method", method, METHODS) for method in given]
    if set(chosen) - set(applicable):
        raise PpidbError("The protein-term method needs a run clustered on the protein-term graph.")
    return list(dict.fromkeys(chosen)) or applicable


def require_queries(con: Connection, dataset: str, purpose: str) -> None:
    runs.require_annotations(con, dataset, purpose)
    if not con.value(
        "SELECT max(n_informative) FROM protein WHERE dataset = $dataset", dataset=dataset
    ):
        raise PpidbError(
            f"Every term of the dataset {dataset} is above the term cut. Prepare it with a "
            "higher --term-cut."
        )


def design_of(con: Connection, run: str) -> Design | None:
    stored = con.rows("SELECT folds, seed FROM evaluation_design WHERE run = $run", run=run)
    return Design(*stored[0]) if stored else None


def missing(con: Connection, run: str, test: str, methods: Sequence[str]) -> list[str]:
    done = con.column(
        "SELECT method FROM evaluation_stratum WHERE run = $run AND test = $test",
        run=run,
        test=test,
    )
    return [method for method in methods if method not in done]


def evaluate(
    db: Location,
    run: dict[str, Any],
    design: Design,
    methods: Sequence[str],
    workers: Workers,
    reclustered: Sequence[Outcome] | None = None,
) -> None:
    """Store the totals of each method that lacks them. `reclustered` has each fold's outcome, if
    known.
    """
    key = ("run", run["run"])
    with reading(db) as con:
        require_queries(con, run["dataset"], "Evaluation")
        before = design_of(con, run["run"])
        todo = missing(con, run["run"], "folds", methods) if before == design else list(methods)
    if not todo:
        return
    with writing(db) as con:  # so that a lock shows before the work
        unchanged = {key: catalog.fingerprint_of(con, key)}
        folds = design.deal(con, run["dataset"])
        data = DatasetArrays.read(con, run["dataset"], run["uses_annotations"])
    if before != design and run["uses_annotations"] and reclustered is None:
        shared = (data, runs.method_of(run))
        reclustered = list(
            workers.map(cluster_without, shared, folds.values(), "Reclustering each fold")
        )
    if "calibrated" in todo:
        model.fit(db, run["dataset"], design)
    with writing(db) as con:
        catalog.check_unchanged(con, unchanged)
        if design_of(con, run["run"]) != before:
            raise PpidbError("Another command evaluated this run meanwhile. Repeat this one.")
        if before != design:
            if before:
                notice(f"This evaluation of {run['run']} replaces one with other folds.")
            _store_design(con, run["run"], design, data, folds, reclustered)
        _store_totals(con, run, "folds", missing(con, run["run"], "folds", todo), design)


def _store_design(
    con: Connection,
    run: str,
    design: Design,
    data: DatasetArrays,
    folds: dict[int, Ints],
    reclustered: Sequence[Outcome] | None,
) -> None:
    stale = [f"{table} WHERE test = 'folds' AND" for table in TOTALS] + [
        f"{table} WHERE" for table in DESIGN_TABLES
    ]
    for rows in (*stale, "cluster_term_node WHERE fold > 0 AND"):
        con.execute(f"DELETE FROM {rows} run = $run", run=run)
    con.execute(
        "INSERT INTO evaluation_design VALUES ($run, $folds, $seed)",
        run=run,
        folds=design.folds,
        seed=design.seed,
    )
    numbers = list(folds)
    con.insert(
        "evaluation_fold",
        {
            "protein": data.proteins[np.concatenate(list(folds.values()))],
            "fold": np.repeat(numbers, [len(nodes) for nodes in folds.values()]),
        },
        run=run,
    )
    for fold, outcome in zip(numbers, reclustered or (), strict=False):
        found = outcome.clusters
        con.insert(
            "fold_member",
            {"cluster": found.cluster + 1, "protein": data.proteins[found.node]},
            run=run,
            fold=fold,
        )
        runs.store_term_nodes(con, run, fold, data, outcome)


def evaluate_across_time(
    db: Location, run: dict[str, Any], newer: str, methods: Sequence[str]
) -> None:
    """Test predictions from the run's annotations on the terms that the dataset `newer` adds."""
    with writing(db) as con:
        require_queries(con, run["dataset"], "Evaluation")
        todo = missing(con, run["run"], newer, methods)
        unchanged = {
            key: catalog.fingerprint_of(con, key)
            for key in (("run", run["run"]), ("dataset", newer))
        }
    if "calibrated" in todo:
        model.fit(db, run["dataset"], model.NOTHING_HIDDEN)
    if todo:
        with writing(db) as con:
            catalog.check_unchanged(con, unchanged)
            _store_totals(
                con, run, newer, missing(con, run["run"], newer, todo), model.NOTHING_HIDDEN
            )


def _store_totals(
    con: Connection, run: dict[str, Any], test: str, methods: Sequence[str], design: Design
) -> None:
    heldout = test == "folds"
    con.spill_early()
    where = {"run": run["run"], "dataset": run["dataset"], "test": test}
    con.script(
        "evaluation/truth", **where, by_fold=heldout and design.folds > 0, part_size=QUERIES_AT_ONCE
    )
    parts = con.column("SELECT DISTINCT part FROM query")
    if not parts:
        raise PpidbError(
            f"The dataset {test} adds no term that {run['dataset']} could predict. Check "
            "that its annotations are newer."
        )
    with task("Evaluating", len(methods) * (len(parts) + 1)) as advance:
        for method in methods:
            con.script(
                "evaluation/scores",
                **where,
                method=method,
                heldout=heldout,
                model_folds=design.folds,
                model_seed=design.seed,
            )
            advance(1)
            scaled = bool(
                con.value("SELECT scaled FROM vote_method WHERE method = $method", method=method)
            )
            for part in parts:
                con.script("evaluation/part", part=part, scaled=scaled)
                advance(1)
            con.script("evaluation/store", **where, method=method)
    con.drop_temporary()
