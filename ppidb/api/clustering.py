"""Making runs, and describing their clusters."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ppidb.algorithms.clustering.method import Method
from ppidb.errors import PpidbError
from ppidb.jobs import datasets, runs
from ppidb.jobs.inputs import Locations, several
from ppidb.options import words
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, reading

Tables = dict[str, pd.DataFrame]


def cluster(
    db: Location,
    algorithm: str | None = None,
    *,
    graph: str | None = None,
    dataset: str | None = None,
    networks: Locations = (),
    run: str | None = None,
    seed: int = 1,
    from_run: str | None = None,
    workers: int | None = None,
    replace: bool = False,
    **parameters: Any,
) -> str:
    """Cluster a dataset and return the run's name.

    With no `algorithm`, Infomap runs on the neighbourhood graph; a named one runs on the confidence
    graph. `parameters` are the algorithm's own, such as `resolution` or `remove_edges`. `from_run`
    carries an earlier run's clusters to the dataset instead.
    """
    if from_run is not None:
        if algorithm or graph or any(value is not None for value in parameters.values()):
            raise PpidbError(
                "--from-run takes the clusters as they are: give no algorithm, graph or parameter."
            )
        return runs.carry(
            db, datasets.choose(db, dataset, several(networks)), from_run, run, replace
        )
    method = Method.chosen(algorithm, graph, seed, parameters)
    if dataset is None or networks:
        dataset = datasets.choose(db, dataset, several(networks))
    return runs.cluster(db, dataset, method, run, replace, workers)


def run_names(con: Connection, given: str | Sequence[str]) -> list[str]:
    """The runs that are named, or else the latest."""
    names = [given] if isinstance(given, str) else list(given)
    return [catalog.find(con, "run", name) for name in dict.fromkeys(names or [None])]  # type: ignore[list-item]


def each_run(con: Connection, names: Sequence[str], sql: str, /, **parameters: Any) -> pd.DataFrame:
    """Query run by run: DuckDB pushes `run = …` into a view, but not `run IN …`."""
    return pd.concat([con.frame(sql, run=name, **parameters) for name in names], ignore_index=True)


def summary(db: Location, runs: str | Sequence[str] = ()) -> Tables:
    """The tables of Dunn et al. for runs side by side: `size_ranges`, `sizes` and `terms`."""
    with reading(db) as con:
        names = run_names(con, runs)
        sized = each_run(con, names, "FROM run_size WHERE run = $run")
        terms = each_run(
            con,
            names,
            """SELECT run, n_significant, terms_per_cluster, terms_per_protein, mean_depth,
                      clusters_without_terms, p_overall,
                      significance || ' < ' || alpha AS rule, background
               FROM run_summary JOIN enrichment_setting USING (run) WHERE run = $run""",
        )
    ranges = [column for column in sized if column.startswith("size_")]
    return {
        "sizes": sized.drop(columns=ranges),
        "size_ranges": sized[["run", "singletons", *ranges]],
        "terms": terms,
    }


def clusters(db: Location, run: str | None = None) -> pd.DataFrame:
    """Each cluster of two or more, with its label, leading terms and members."""
    with reading(db) as con:
        return con.frame(
            """SELECT cluster, size, label, q, stability, terms, members FROM cluster_label
               WHERE run = $run AND size > 1 ORDER BY cluster""",
            run=catalog.find(con, "run", run),
        )


def cuts(
    db: Location,
    run: str | None = None,
    *,
    at: str | Sequence[str] = (),
    workers: int | None = None,
) -> pd.DataFrame:
    """Dunn's five criteria and modularity along a Girvan–Newman run's removal order.

    `at` lists cuts as counts or percentages, and extends the order if need be. By default, eleven
    even steps through the stored order are shown with the run's own cut.
    """
    from ppidb.jobs.edge_removal import examine_cuts

    name, shown = examine_cuts(db, run, words(at), workers)
    with reading(db) as con:
        return con.frame(
            """SELECT * EXCLUDE (run) FROM cut_criteria
               WHERE run = $run AND list_contains($shown, n_removed) ORDER BY n_removed""",
            run=name,
            shown=shown,
        )
