"""Runs against runs or complexes, robustness, the grid of methods and planted communities."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import pandas as pd

from ppidb.algorithms.clustering.method import Method
from ppidb.algorithms.clustering.registry import PAPER_ALGORITHMS
from ppidb.algorithms.graphs.registry import PAPER_GRAPHS
from ppidb.algorithms.workers import Workers
from ppidb.api.clustering import Tables, each_run, run_names
from ppidb.errors import PpidbError
from ppidb.jobs import comparison, datasets, robustness
from ppidb.jobs import grid as grids
from ppidb.jobs import runs as run_jobs
from ppidb.jobs.arrays import network_of
from ppidb.jobs.folds import Design
from ppidb.jobs.inputs import Locations, inputs_of, resolve, several
from ppidb.options import check_seed, one_of, within, words
from ppidb.store.connection import Location, reading, writing


def compare(
    db: Location,
    runs: str | Sequence[str] = (),
    *,
    complexes: Location | None = None,
    cuts: str | Sequence[str] = (),
    complex: str | Sequence[str] = (),
    term: str | None = None,
    subset: str | None = None,
) -> Tables:
    """Compare runs with each other (`agreement`, `matches`) and with known complexes.

    Complexes give `recovery`, `clusters` and `spread`; with a `term`, also Dunn's per-term table.
    `complex` picks complexes by part of their name. `cuts` compares those cuts of a Girvan–Newman
    run, each of which becomes a run. With one run and one loaded set of complexes, that set is
    used.
    """
    with reading(db) as con:
        records = [run_jobs.run_record(con, name) for name in run_names(con, runs)]
        held = inputs_of(con, "complexes")
    if cuts:
        records = [cut for record in records for cut in _cuts_of(db, record, words(cuts))]
    if complexes is None and (len(records) == 1 or cuts or complex or term) and len(held) == 1:
        complexes = held[0]
    if complexes is None and (len(records) == 1 or complex or term):
        raise PpidbError(
            "Give --complexes to compare with, or two runs. Loaded complexes: "
            f"{', '.join(held) or 'none'}."
        )
    tables: Tables = {}
    if complexes is not None:
        wanted = [complex] if isinstance(complex, str) else list(complex)
        tables |= _against_complexes(
            db, records, resolve(db, "complexes", complexes), wanted, term, subset
        )
    pairs = list(combinations([record["run"] for record in records], 2))
    if pairs:
        with reading(db) as con:
            tables["agreement"] = pd.DataFrame([comparison.agreement(con, *pair) for pair in pairs])
            query = """SELECT $run AS run, $other AS other_run, *
                       FROM cluster_matches($run, $other) ORDER BY cluster"""
            tables["matches"] = pd.concat(
                [con.frame(query, run=a, other=b) for a, b in pairs], ignore_index=True
            )
    return tables


def _cuts_of(db: Location, run: dict[str, Any], cuts: list[str]) -> list[dict[str, Any]]:
    from ppidb.jobs.edge_removal import require_removal_run

    require_removal_run(run)
    methods = {
        cut: Method.chosen(run["algorithm"], run["graph"], run["seed"], {"remove_edges": cut})
        for cut in cuts
    }
    names = [
        run_jobs.cluster(db, run["dataset"], method, None, False, suggestion=f"{run['run']}@{cut}")
        for cut, method in methods.items()
    ]
    with reading(db) as con:
        return [run_jobs.run_record(con, name) for name in names]


def _against_complexes(
    db: Location,
    records: list[dict[str, Any]],
    complexes: str,
    wanted: list[str],
    term: str | None,
    subset: str | None,
) -> Tables:
    with writing(db) as con:
        for record in records:
            comparison.pair_complexes(con, record, complexes)
    names = [record["run"] for record in records]
    own = "WHERE run = $run AND complexes = $complexes"
    picked = """(len($wanted::VARCHAR[]) = 0 OR len(list_filter($wanted::VARCHAR[],
                lambda part: complex = part OR contains(lower(complex_name), lower(part)))) > 0)"""
    given = {"complexes": complexes, "wanted": wanted}
    with reading(db) as con:
        tables = {
            "recovery": each_run(
                con, names, f"SELECT * EXCLUDE (complexes) FROM complex_recovery {own}", **given
            ),
            "clusters": each_run(
                con,
                names,
                f"""SELECT * EXCLUDE (complexes, complex) FROM cluster_complex {own} AND {picked}
                    ORDER BY cluster""",
                **given,
            ),
            "spread": each_run(
                con,
                names,
                f"""SELECT complex_name, * EXCLUDE (complexes, complex, complex_name)
                    FROM complex_spread {own} AND {picked} AND complex_size > 1""",
                **given,
            ).sort_values(
                ["complex_size", "complex_name"],
                ascending=[False, True],
                kind="stable",
                ignore_index=True,
            ),
        }
        if wanted and tables["spread"].empty:
            raise PpidbError(
                f"No complex of {complexes} with two members in the dataset is named like "
                f"{', '.join(wanted)}."
            )
        if term is not None:
            if not con.rows(
                "FROM term_frequency WHERE dataset = $dataset AND term = $term",
                **records[0],
                term=term,
            ):
                raise PpidbError(
                    f"No protein of the dataset carries {term}. Give a term's id, such as "
                    "GO:0005847."
                )
            group = subset and con.value(
                """SELECT min(group_id) FROM group_member
                   WHERE input = $complexes AND $subset IN (group_id, group_name)""",
                **given,
                subset=subset,
            )
            if subset and group is None:
                raise PpidbError(
                    f"{complexes} has no complex called {subset!r} to use as the subset."
                )
            query = f"""SELECT * EXCLUDE (complex)
                        FROM complex_term($run, $complexes, $term, subset_name := $subset)
                        WHERE {picked} AND (carriers > 0 OR len($wanted) > 0)
                        ORDER BY carriers DESC, complex_name"""
            tables["term"] = each_run(con, names, query, **given, term=term, subset=group)
    return tables


def perturb(
    db: Location,
    run: str | None = None,
    *,
    prey: Location | None = None,
    max_baits: int = 3,
    edges: str | int | None = None,
    replicates: int = 100,
    seed_only: bool = False,
    seed: int = 1,
    workers: Workers | None = None,
) -> Tables:
    """Test how a run's clusters hold when the network changes, or only the seed does.

    Prey caught by more than `max_baits` baits are flagged, unless `prey` lists them. Random
    replicates change as many edges as the flagged prey have, unless `edges` gives N or P%. Returns
    `sizes`, `size_ranges`, `terms`, `retention`, `flagged_edges`, the `flagged` prey and each
    cluster's `stability`.
    """
    check_seed(seed)
    within("--replicates", replicates, 1, 100_000)
    within("--max-baits", max_baits, 1, 10**9)
    with reading(db) as con:
        record = run_jobs.run_record(con, run)
    listed = None if prey is None else resolve(db, "proteins", prey)
    settings = robustness.Settings(
        listed, max_baits, None if edges is None else str(edges), replicates, seed_only, seed
    )
    robustness.perturb_run(db, record, settings, workers or Workers())
    order = (
        "list_position(['original', 'prey-removed', 'prey-disconnected', 'edges-deleted', "
        "'edges-added', 'seed'], condition)"
    )
    with reading(db) as con:

        def statistics(*names: str) -> pd.DataFrame:
            columns = (
                f"max(mean) FILTER (statistic = '{n}') AS {n}, max(sd) FILTER (statistic = "
                f"'{n}') AS {n}_sd"
                for n in names
            )
            return con.frame(
                f"""SELECT condition, {", ".join(columns)} FROM perturbation_summary
                    WHERE run = $run GROUP BY condition ORDER BY {order}""",
                **record,
            )

        return {
            "sizes": statistics("n_clusters", "mean_size", "largest", "singletons"),
            "size_ranges": statistics(
                "size_2_5", "size_6_20", "size_21_50", "size_51_200", "size_over_200"
            ),
            "terms": statistics(
                "terms_per_cluster", "terms_per_protein", "mean_depth", "clusters_without_terms"
            ),
            "retention": con.frame(
                f"""SELECT * EXCLUDE (run) FROM retention_summary WHERE run = $run
                    ORDER BY reference, {order}""",
                **record,
            ),
            "flagged_edges": con.frame(
                "SELECT * EXCLUDE (run) FROM flagged_edge_cuts WHERE run = $run", **record
            ),
            "flagged": con.frame(
                """SELECT protein, symbol, n_baits FROM flagged_protein JOIN protein USING (protein)
                   WHERE run = $run AND dataset = $dataset ORDER BY n_baits DESC, protein""",
                **record,
            ),
            "stability": con.frame(
                f"""SELECT * EXCLUDE (run) FROM cluster_stability WHERE run = $run
                    ORDER BY cluster, {order}""",
                **record,
            ),
        }


def grid(
    db: Location,
    *,
    graphs: str | Sequence[str] = (),
    algorithms: str | Sequence[str] = (),
    dataset: str | None = None,
    networks: Locations = (),
    method: str = "frequency",
    folds: int | str = 10,
    sweep: str | None = None,
    seed: int = 1,
    workers: Workers | None = None,
    **parameters: Any,
) -> Tables:
    """Cluster and evaluate graphs × algorithms; by default the thirty of Trivodaliev et al.

    `sweep`, such as "time=1,2,5", tries several values of a parameter. Returns `cells`, with the
    spread over folds; the `baselines`; and a graph × algorithm table, with means, of each measure.
    """
    method = one_of("vote", method, ("frequency", "hypergeometric", "chi-square"))
    cells = grids.cells(
        words(graphs) or PAPER_GRAPHS,
        words(algorithms) or PAPER_ALGORITHMS,
        sweep,
        seed,
        parameters,
    )
    design = Design.chosen(folds, seed)
    names = grids.run_grid(
        db,
        datasets.choose(db, dataset, several(networks)),
        cells,
        design,
        method,
        workers or Workers(),
    )
    measures = ("aupr", "fmax", "auc", "auc_omega")
    columns = ", ".join(
        f"max({m}) FILTER (split = 'all') AS {m}, stddev_samp({m}) FILTER (split = 'fold') "
        f"AS {m}_sd"
        for m in measures
    )
    accuracy = f"""SELECT method, {columns} FROM accuracy
                   WHERE run = $run AND test = 'folds' AND list_contains($methods, method)
                   GROUP BY method"""
    with reading(db) as con:
        found = each_run(
            con,
            names,
            f"""SELECT graph, algorithm, measured.* EXCLUDE (method),
                    normalised_entropy AS entropy, seconds, run
                FROM run LEFT JOIN run_entropy USING (run), ({accuracy}) measured
                WHERE run = $run""",
            methods=[method],
        )
        baselines = con.frame(
            f"{accuracy} ORDER BY method", run=names[0], methods=list(grids.BASELINES)
        )
    found["algorithm"] = [cell.variant for cell in cells]
    tables = {"cells": found, "baselines": baselines}
    for measure in (*measures, "entropy", "seconds"):
        crossed = found.pivot_table(
            measure,
            "graph",
            "algorithm",
            sort=False,
            margins=True,
            margins_name="mean",
            dropna=False,
        )
        tables[measure] = crossed.rename_axis(columns=None).reset_index()
    return tables


def planted(
    db: Location,
    *,
    algorithms: str | Sequence[str] = (),
    graph: str = "simple",
    dataset: str | None = None,
    networks: Locations = (),
    mixing: float = 0.2,
    min_size: int = 10,
    max_size: int = 60,
    replicates: int = 5,
    sweep: str | None = None,
    seed: int = 1,
    workers: Workers | None = None,
    **parameters: Any,
) -> pd.DataFrame:
    """Score algorithms on LFR graphs that have the dataset's degrees and planted communities.

    `mixing` is the share of edges between communities. NMI is empty for overlapping clusters.
    """
    within("--replicates", replicates, 1, 100_000)
    cells = grids.cells([graph], words(algorithms) or PAPER_ALGORITHMS, sweep, seed, parameters)
    if cells[0].method.uses_annotations:
        raise PpidbError(
            "A planted graph has no annotations. Choose --graph simple or neighbourhood."
        )
    if any(cell.method.parameters.get("remove_edges") == "auto" for cell in cells):
        raise PpidbError("For girvan-newman, give --remove-edges N or P%.")
    dataset = datasets.choose(db, dataset, several(networks))
    with reading(db) as con:
        _, network = network_of(con, dataset)
    shape = {"mixing": mixing, "min_size": min_size, "max_size": max_size}
    trials = [(cell, seed + i) for cell in cells for i in range(replicates)]
    scored = pd.DataFrame(
        (workers or Workers()).map(grids.score_planted, (network, shape), trials, "Planted graphs")
    )
    return (
        scored.astype({"nmi": float})
        .groupby("algorithm", sort=False)
        .agg(
            nmi=("nmi", "mean"),
            nmi_sd=("nmi", "std"),
            overlapping_nmi=("overlapping_nmi", "mean"),
            overlapping_nmi_sd=("overlapping_nmi", "std"),
            n_planted=("n_planted", "mean"),
            n_found=("n_found", "mean"),
        )
        .reset_index()
    )
