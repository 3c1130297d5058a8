"""What each cluster does: enriched terms, and scores on the analyst's own data."""

import pandas as pd

from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.jobs import datasets, enrichment, runs
from ppidb.jobs.inputs import resolve
from ppidb.jobs.omics import numeric_column
from ppidb.options import one_of
from ppidb.progress import notice
from ppidb.store.connection import Location, reading, writing

TESTED = (
    "cluster, term, term_name, aspect, hits, cluster_size, term_size, background_size, p, q, "
    "q_cluster, p_fwer"
)
LISTINGS = {
    "top": f"""SELECT {TESTED} FROM enrichment
               JOIN (SELECT cluster, term,
                   rank FROM cluster_top_term WHERE run = $run) USING (cluster, term)
               WHERE run = $run ORDER BY min(log10_p) OVER (PARTITION BY cluster), cluster, rank""",
    "significant": f"""SELECT {TESTED} FROM enrichment WHERE run = $run AND significant
                       ORDER BY log10_p, cluster, term""",
    "all": (
        "SELECT * EXCLUDE (run) FROM enrichment WHERE run = $run ORDER BY log10_p, cluster, term"
    ),
    "proteins": """SELECT cluster, term, term_name, min(q) AS q,
                       list(symbol ORDER BY symbol) AS proteins
                   FROM enriched_protein WHERE run = $run GROUP BY cluster, term, term_name
                   ORDER BY cluster, q, term""",
}


def enrich(
    db: Location,
    run: str | None = None,
    *,
    show: str = "top",
    cluster: int | None = None,
    background: Location | None = None,
    min_term_size: int | None = None,
    max_term_size: int | None = None,
    significance: str | None = None,
    alpha: float | None = None,
    permutations: int | None = None,
    seed: int = 1,
    proteins: Location | None = None,
    dataset: str | None = None,
    workers: Workers | None = None,
) -> pd.DataFrame:
    """A run's enriched terms.

    `show` is top (a few terms for each cluster, not redundant), significant, all (every pair with a
    hit) or proteins (those behind each significant term). `background` is all, annotated or a
    protein list. The settings that are given are stored with the run, and the views follow them; a
    `max_term_size` of 0 lifts the limit. `proteins` tests a plain list, as a run of one cluster.
    """
    query = LISTINGS[one_of("listing", show, LISTINGS)]
    if proteins is not None:
        dataset = datasets.choose(db, dataset)
        with writing(db) as con:
            runs.require_annotations(con, dataset, "Enrichment")
            run = runs.from_input(con, dataset, resolve(db, "proteins", proteins), run, False)
    elif dataset is not None:
        raise PpidbError("--dataset goes with --proteins. A run has its own dataset.")
    with reading(db) as con:
        record = runs.run_record(con, run)
        runs.require_annotations(con, record["dataset"], "Enrichment")
        if cluster is not None and not con.rows(
            "FROM cluster WHERE run = $run AND cluster = $cluster", **record, cluster=cluster
        ):
            raise PpidbError(
                f"The run {record['run']} has no cluster {cluster}. `ppidb clusters` lists them."
            )
    changes = {
        "background": None if background is None else str(background),
        "min_term_size": min_term_size,
        "max_term_size": max_term_size,
        "significance": significance,
        "alpha": alpha,
    }
    enrichment.configure(db, record, changes, permutations)
    if permutations is not None:
        enrichment.permute(db, record, permutations, seed, workers or Workers())
    with reading(db) as con:
        notice(enrichment.describe(con, record))
        found = con.frame(query, run=record["run"])
    return found if cluster is None else found[found["cluster"] == cluster].reset_index(drop=True)


def score(db: Location, table: str, column: str, run: str | None = None) -> pd.DataFrame:
    """Rank a run's clusters on a numeric column of `omics.TABLE`, by the Mann–Whitney test."""
    with reading(db) as con:
        record = runs.run_record(con, run)
        table, column = numeric_column(con, record["dataset"], table, column)
        return con.frame(
            """SELECT cluster, label, scored.* EXCLUDE (cluster, u)
               FROM cluster_scores($run, $table, $column) scored
               JOIN (SELECT cluster, label FROM cluster_label WHERE run = $run) USING (cluster)
               ORDER BY scored.log10_p, cluster""",
            run=record["run"],
            table=table,
            column=column,
        )
