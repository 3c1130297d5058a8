"""Write a run's rows."""

from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters, Regions
from ppidb.algorithms.clustering.library import has_infomap
from ppidb.algorithms.clustering.procedure import Outcome
from ppidb.features.datasets.arrays import Names
from ppidb.features.datasets.records import Transferred
from ppidb.store.connection import Connection
from ppidb.version import VERSION

_version = cache(version)


def _versions() -> dict[str, str]:
    found = {name: _version(name) for name in ("duckdb", "igraph", "numba", "numpy", "scipy")}
    infomap = _version("infomap") if has_infomap() else "as built into igraph"
    return {"ppidb": VERSION} | dict(sorted((found | {"infomap": infomap}).items()))


@dataclass(frozen=True)
class Provenance:
    """Where a run's clusters came from: columns of the table `run`."""

    algorithm: str = "imported"
    graph: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    seed: int | None = None
    n_removed: int | None = None
    carried_from: str | None = None
    uses_annotations: bool = False
    seconds: float = 0.0
    nested: bool = False


def store_run(con: Connection, run: str, dataset: str, provenance: Provenance) -> None:
    if provenance.algorithm != "imported" and Transferred.of(con, dataset).edges:
        provenance = replace(provenance, uses_annotations=True)
    con.insert_row("run", run=run, dataset=dataset, versions=_versions(), **vars(provenance))
    con.insert_row("enrichment_setting", run=run)


def store_clusters(
    con: Connection,
    run: str,
    proteins: Names,
    clusters: Clusters,
    source_names: list[str | None] | None = None,
    regions: Regions | None = None,
) -> None:
    if not len(sizes := clusters.sizes()):
        return
    columns: dict[str, Any] = {"cluster": np.arange(1, len(sizes) + 1), "size": sizes}
    if clusters.stability is not None:
        columns["stability"] = np.ma.masked_invalid(clusters.stability)
    # Carried edges are dense wherever genes have orthologues, which no rewiring allows for.
    is_carried = "SELECT edges FROM transferred_parts((SELECT dataset FROM run WHERE run = $run))"
    if clusters.fdr is not None and not con.value(is_carried, run=run):
        columns["fdr"] = np.ma.masked_invalid(clusters.fdr)
    if regions is not None:
        columns["region"] = np.ma.masked_equal(regions.of_cluster, 0)
        (placed,) = regions.of_node.nonzero()
        members = {"region": regions.of_node[placed], "protein": proteins[placed]}
        con.insert("region_member", members, run=run)
    if clusters.nested:
        columns["parent"] = np.ma.masked_equal(clusters.parents() + 1, 0)
    if source_names is not None:
        columns["source_name"] = source_names
    con.insert("cluster", columns, run=run)
    with con.staged("found", {"cluster": clusters.cluster + 1, "protein": proteins[clusters.node]}):
        con.execute(
            """INSERT INTO cluster_member (run, cluster, protein, symbol)
               SELECT run, cluster, protein, symbol
               FROM (FROM run JOIN protein USING (dataset) WHERE run = $run)
               JOIN found USING (protein)
               ORDER BY cluster, protein""",
            run=run,
        )


def store_term_nodes(con: Connection, run: str, fold: int, terms: Names, outcome: Outcome) -> None:
    if len(outcome.term_nodes):
        cluster, term = outcome.term_nodes.T
        columns = {"cluster": cluster + 1, "term": terms[term]}
        con.insert("cluster_term_node", columns, run=run, fold=fold)
