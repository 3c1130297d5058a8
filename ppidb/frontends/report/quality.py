"""The report's tables on accuracy, sizes and cuts, for the run and those that overlay it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ppidb.algorithms.prediction.registry import BASELINES
from ppidb.features.clustering.methods import cut_reason
from ppidb.features.clustering.records import RunRecord
from ppidb.frontends.results import Results


def _by_degree(results: Results) -> list[dict[str, Any]]:
    """The method's measures for each number of partners, with the baselines' AUPR."""
    rows = results.rows(
        "FROM accuracy_by($run, 'folds', 'degree', $methods)", methods=[results.method, *BASELINES]
    )
    others: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        if row["method"] != results.method:
            others[row["stratum"]][row["method"]] = row["aupr"]
    own = [
        row | {"baselines": others[row["stratum"]]}
        for row in rows
        if row["method"] == results.method
    ]
    for row in own:
        row["is_beaten"] = any(
            (aupr or 0) >= (row["aupr"] or 0) for aupr in row["baselines"].values()
        )
    return own


def _against_baseline(results: Results, accuracy: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The method beside the best of the baselines that were measured, if any was."""
    rows = [row for row in accuracy if row["run"] == results.run.run and row["aupr"]]
    own = [row for row in rows if row["method"] == results.method]
    rivals = [row for row in rows if row["method"] in BASELINES and row not in own]
    if not own:
        return None
    has_all = set(BASELINES) <= {row["method"] for row in rows}
    rivals = rivals or results.rows("FROM prior_in_trial($run) WHERE method <> $method")
    return {"own": own[0], "rival": next(iter(rivals), None), "has_all_baselines": has_all}


def tables(results: Results, runs: Sequence[RunRecord]) -> dict[str, Any]:
    def each(sql: str) -> list[dict[str, Any]]:
        return [row for run in runs for row in results.rows(sql, run=run.run)]

    accuracy = each("FROM evaluation WHERE run = $run ORDER BY aupr DESC, method")
    recovery = each("FROM complex_recovery WHERE run = $run AND complexes = $complexes")
    across_time = results.rows(
        """FROM accuracy WHERE run = $run AND test <> 'folds' AND split = 'all'
           ORDER BY test, aupr DESC, method"""
    )
    reasons = {run.run: cut_reason(run) for run in runs if run.n_removed is not None}
    cuts = each("FROM cut_criteria SEMI JOIN run USING (run, n_removed) WHERE run = $run")
    return {
        "sizes": each("FROM run_size JOIN run USING (run) WHERE run = $run"),
        "recovery": {row["run"]: row for row in recovery},
        "accuracy": accuracy,
        "standing": _against_baseline(results, accuracy),
        "by_degree": _by_degree(results),
        "across_time": across_time,
        "has_baselines": any(row["method"] in BASELINES for row in accuracy + across_time),
        "sources": results.rows("FROM export_sources($run) WHERE method = $method"),
        "cuts": [row | {"reason": reasons[row["run"]]} for row in cuts],
    }
