"""A run's enrichment settings, and its permutation test."""

from typing import Any

import numpy as np

from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.jobs import matching, runs
from ppidb.jobs.arrays import incidence
from ppidb.jobs.inputs import checksum_of, resolve
from ppidb.options import check_seed, one_of, within
from ppidb.progress import notice
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, writing

SIGNIFICANCE = ("q", "q_cluster", "p_fwer", "p")
FAMILY = (
    "background",
    "background_checksum",
    "min_term_size",
    "max_term_size",
)  # the settings that change the tests
ROUNDS_PER_TASK = 100
WORTH_PROCESSES = (
    10**9
)  # annotations counted over all rounds; below this, starting workers costs more


def setting_of(con: Connection, run: str) -> dict[str, Any]:
    return con.record("FROM enrichment_setting WHERE run = $run", run=run)


def configure(
    db: Location, run: dict[str, Any], changes: dict[str, Any], rounds: int | None
) -> None:
    """Store the settings that were given. The others stay as they were."""
    changes = {key: value for key, value in changes.items() if value is not None}
    if not changes and rounds is None:
        return
    if "significance" in changes:
        changes["significance"] = one_of(
            "significance rule", changes["significance"].replace("-", "_"), SIGNIFICANCE
        )
    within("--alpha", changes.get("alpha", 0), 0, 1)
    within("--min-term-size", changes.get("min_term_size", 1), 1, 10**9)
    within("--max-term-size", changes.get("max_term_size", 0), 0, 10**9)
    if changes.get("max_term_size") == 0:
        changes["max_term_size"] = None
    with writing(db) as con:
        listed = changes.get("background", "all") not in ("all", "annotated")
        if listed:
            changes["background"] = resolve(db, "proteins", changes["background"])
        if "background" in changes:
            changes["background_checksum"] = (
                checksum_of(con, changes["background"]) if listed else None
            )
        old = setting_of(con, run["run"])
        new = old | changes
        if new["min_term_size"] > (new["max_term_size"] or 10**9):
            raise PpidbError(
                "--min-term-size is above --max-term-size, so no term would be tested."
            )
        if any(new[key] != old[key] for key in ("background", "background_checksum")):
            _set_background(con, run, new["background"], listed)
        if any(new[key] != old[key] for key in FAMILY) and old["permutations"]:
            notice("The tests have changed, so the stored permutations no longer apply.")
            con.execute("DELETE FROM permutation_minimum WHERE run = $run", **run)
            new |= {"permutations": 0, "permutation_seed": None}
        least = 1 / (max(rounds or new["permutations"], 0) + 1)
        if new["significance"] == "p_fwer" and least >= new["alpha"]:
            raise PpidbError(
                f"With so few permutations p_fwer is at least {least:.2g}, so nothing could be "
                "significant. Add --permutations 1000, or choose --significance q."
            )
        if new != old:
            con.execute(
                """DELETE FROM enrichment_setting WHERE run = $run;
                   INSERT INTO enrichment_setting VALUES ($run, $background, $background_checksum,
                       $min_term_size,
                       $max_term_size, $significance, $alpha, $permutations, $permutation_seed);
                   UPDATE cut_profile SET terms_per_protein = NULL WHERE run = $run""",
                **new,
            )


def _set_background(con: Connection, run: dict[str, Any], background: str, listed: bool) -> None:
    con.execute("DELETE FROM background_change WHERE run = $run", **run)
    if background == "annotated":
        con.execute(
            """INSERT INTO background_change SELECT $run, protein, NULL FROM protein
               WHERE dataset = $dataset AND n_terms = 0""",
            **run,
        )
    if not listed:
        return
    matching.link_members(con, run["dataset"], background)
    matching.propagate(
        con, matching.recipe_of(con, run["dataset"]), "FROM linked WHERE protein IS NULL"
    )
    con.script("run/background", **run)
    left_out, added = con.rows(
        """SELECT count(*) - count(added_terms), count(added_terms) FROM background_change
           WHERE run = $run""",
        **run,
    )[0]
    notice(
        f"The background is {background}: {added:,} of its proteins are outside the network, and "
        f"{left_out:,} of the network's are not in it, so they are left out of the tests."
    )


def permute(db: Location, run: dict[str, Any], rounds: int, seed: int, workers: Workers) -> None:
    """Store the smallest p of each random reallocation, unless these rounds are stored."""
    from ppidb.algorithms.permutation import Tests, minima

    within("--permutations", rounds, 1, 10**7)
    check_seed(seed)
    if run["uses_annotations"]:
        raise PpidbError(
            runs.CIRCULAR.format(graph=run["graph"]) + " Permute a run on another graph."
        )
    with writing(db) as con:
        setting = setting_of(con, run["run"])
        if (setting["permutations"], setting["permutation_seed"]) == (rounds, seed):
            return
        unchanged = {("run", run["run"]): catalog.fingerprint_of(con, ("run", run["run"]))}
        proteins, clusters, terms = (
            con.arrays(
                f"SELECT DISTINCT {column} FROM {view} WHERE run = $run ORDER BY ALL", **run
            )[column]
            for view, column in (
                ("background_protein", "protein"),
                ("tested_member", "cluster"),
                ("tested_term", "term"),
            )
        )
        members = con.arrays("SELECT cluster, protein FROM tested_member WHERE run = $run", **run)
        carriers = con.arrays(
            """SELECT protein, term FROM background_term SEMI JOIN tested_term USING (run, term)
               WHERE run = $run""",
            **run,
        )
    tests = Tests(
        incidence(clusters, proteins, members), incidence(proteins, terms, carriers), seed
    )
    if workers == Workers() and rounds * tests.carriers.nnz < WORTH_PROCESSES:
        workers = Workers(1)
    batches = [
        range(first, min(first + ROUNDS_PER_TASK, rounds + 1))
        for first in range(1, rounds + 1, ROUNDS_PER_TASK)
    ]
    log_p = np.concatenate(list(workers.map(minima, tests, batches, "Permuting annotations")))
    with writing(db) as con:
        catalog.check_unchanged(con, unchanged)
        if setting_of(con, run["run"]) != setting:
            raise PpidbError(
                "Another command changed the run's enrichment settings meanwhile. Repeat this one."
            )
        con.execute(
            """DELETE FROM permutation_minimum WHERE run = $run;
               UPDATE enrichment_setting SET permutations = $rounds,
                   permutation_seed = $permutation_seed WHERE run = $run""",
            **run,
            rounds=rounds,
            permutation_seed=seed,
        )
        con.insert(
            "permutation_minimum",
            {"round": np.arange(1, rounds + 1), "log_p": log_p},
            run=run["run"],
        )


def describe(con: Connection, run: dict[str, Any]) -> str:
    """The settings behind a run's tests, in a sentence or two."""
    if run["uses_annotations"]:
        return runs.CIRCULAR.format(graph=run["graph"])
    setting = setting_of(con, run["run"])
    family = con.rows("SELECT background_size, n_clusters FROM tested_run WHERE run = $run", **run)
    if not family:
        return (
            f"{run['run']} has no cluster with two members in the background, so nothing is tested."
        )
    n_proteins, n_clusters = family[0]
    n_terms = con.value("SELECT count(*) FROM tested_term WHERE run = $run", **run)
    sizes = f" of {setting['min_term_size']} to {setting['max_term_size'] or n_proteins} proteins"
    limited = setting["min_term_size"] > 1 or setting["max_term_size"]
    text = (
        f"{run['run']}: {n_clusters:,} clusters × {n_terms:,} "
        f"terms{sizes if limited else ''}, against "
        f"{n_proteins:,} proteins (background: {setting['background']}). "
        f"Significant means {setting['significance']} < {setting['alpha']:g}."
    )
    overall = setting["permutations"] and con.value(
        "SELECT p_overall FROM run_summary WHERE run = $run", **run
    )
    return text + (
        f" Overall p, from {setting['permutations']:,} permutations: {overall:.3g}."
        if overall
        else ""
    )
