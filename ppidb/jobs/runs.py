"""Make runs: cluster a dataset, or take clusters from a file or from another run."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.method import Method, Outcome
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.errors import PpidbError
from ppidb.jobs import matching
from ppidb.jobs.arrays import DatasetArrays, Names, positions, proteins_of
from ppidb.progress import notice, task
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, writing
from ppidb.version import VERSION

CIRCULAR = (
    "The {graph} graph is built from annotations, so its clusters are bound to share terms. "
    "Testing them would be circular: q, q_cluster and p_fwer are left empty."
)


@cache
def versions() -> str:
    libraries = ("duckdb", "igraph", "infomap", "numba", "numpy", "scipy")
    return json.dumps({"ppidb": VERSION} | {name: version(name) for name in libraries})


def run_record(con: Connection, run: str | None) -> dict[str, Any]:
    """The row of a run, by default the latest."""
    return con.record("FROM run WHERE run = $run", run=catalog.find(con, "run", run))


def method_of(run: Mapping[str, Any]) -> Method:
    """How to repeat a run's clustering on a changed network. Its cut is kept, not chosen again."""
    if run["carried_from"] is not None:
        raise PpidbError(
            f"The clusters of {run['run']} came from {run['carried_from']}, so they cannot be "
            "computed again as this needs. Use a run made by `ppidb cluster --algorithm`."
        )
    parameters = json.loads(run["parameters"])
    if parameters.get("remove_edges") == "auto":
        parameters["remove_edges"] = str(run["n_removed"])
    return Method(run["algorithm"], run["graph"], parameters, run["seed"])


def require_annotations(con: Connection, dataset: str, purpose: str) -> None:
    if (
        con.value("SELECT annotations FROM dataset WHERE dataset = $dataset", dataset=dataset)
        is None
    ):
        raise PpidbError(
            f"{purpose} needs annotations, and the dataset {dataset} has none. Make one with "
            "`ppidb "
            "prepare --ontology F --annotations F`; `ppidb cluster --from-run` carries "
            "clusters to it."
        )


def claim_run(
    con: Connection,
    dataset: str,
    method: Method,
    name: str | None,
    replace: bool,
    suggestion: str = "",
) -> catalog.Claim:
    catalog.find(con, "dataset", dataset)
    if method.uses_annotations:
        require_annotations(con, dataset, f"The {method.graph} graph")
    return catalog.claim(
        con,
        "run",
        name,
        asdict(method),
        sources=[("dataset", dataset)],
        suggestion=suggestion or f"{method.algorithm}-{method.graph}",
        replace=replace,
    )


def cluster(
    db: Location,
    dataset: str,
    method: Method,
    name: str | None,
    replace: bool,
    workers: int | None = None,
    suggestion: str = "",
) -> str:
    """Cluster a dataset, unless that run exists, and return the run's name."""
    with writing(db) as con:
        claim = claim_run(con, dataset, method, name, replace, suggestion)
        if claim.exists:
            catalog.touch(con, "run", claim.name)
            return claim.name
        data = DatasetArrays.read(con, dataset, method.uses_annotations)
    if method.algorithm == "girvan-newman":
        from ppidb.jobs.edge_removal import cluster_by_removal

        cluster_by_removal(db, claim, data, method, workers)
    else:
        with task(f"Clustering with {method.algorithm}"):
            outcome = method.run(data.network, data.terms_visible())
        with writing(db) as con:
            store_outcome(con, claim, data, method, outcome)
    if method.uses_annotations:
        notice(CIRCULAR.format(graph=method.graph))
    return claim.name


def store_outcome(
    con: Connection,
    claim: catalog.Claim,
    data: DatasetArrays,
    method: Method,
    outcome: Outcome,
    n_removed: int | None = None,
) -> None:
    catalog.register(con, claim)
    origin = Origin(
        method.algorithm,
        method.graph,
        json.dumps(method.parameters),
        method.seed,
        n_removed,
        None,
        method.uses_annotations,
        outcome.seconds,
    )
    store_clusters(con, claim.name, data.dataset, origin, data.proteins, outcome.clusters)
    store_term_nodes(con, claim.name, 0, data, outcome)
    where = {"dataset": data.dataset, "graph": method.graph}
    if GRAPHS[method.graph].builder and not con.rows(
        "FROM computed_edge WHERE dataset = $dataset AND graph = $graph LIMIT 1", **where
    ):
        graph, carried = method.build(data.network, data.terms_visible())
        a, b = data.node_names(carried)[graph.edges.T]
        con.insert("computed_edge", {"node_a": a, "node_b": b, "weight": graph.weights}, **where)


def store_term_nodes(
    con: Connection, run: str, fold: int, data: DatasetArrays, outcome: Outcome
) -> None:
    if len(outcome.term_nodes):
        cluster, term = outcome.term_nodes.T
        con.insert(
            "cluster_term_node",
            {"cluster": cluster + 1, "term": data.terms[term]},
            run=run,
            fold=fold,
        )


@dataclass(frozen=True)
class Origin:
    """Where a run's clusters came from: the columns of the table `run`."""

    algorithm: str = "imported"
    graph: str | None = None
    parameters: str = "{}"
    seed: int | None = None
    n_removed: int | None = None
    carried_from: str | None = None
    uses_annotations: bool = False
    seconds: float = 0.0


def store_clusters(
    con: Connection,
    run: str,
    dataset: str,
    origin: Origin,
    proteins: Names,
    clusters: Clusters,
    source_names: list[str | None] | None = None,
) -> None:
    sizes = clusters.sizes()
    columns: dict[str, Any] = {"cluster": np.arange(1, len(sizes) + 1), "size": sizes}
    if clusters.stability is not None:
        columns["stability"] = np.ma.masked_invalid(clusters.stability)
    if source_names is not None:
        columns["source_name"] = source_names
    con.insert("cluster", columns, run=run)
    with con.staged(
        "member", {"cluster": clusters.cluster + 1, "protein": proteins[clusters.node]}
    ):
        con.execute(
            """INSERT INTO run VALUES ($run, $dataset, $algorithm, $graph, $parameters, $seed,
                   $n_removed, $carried_from, $uses_annotations, $versions, $seconds);
               INSERT INTO enrichment_setting (run) VALUES ($run);
               INSERT INTO cluster_member
               SELECT $run, cluster, protein, symbol
               FROM member JOIN (FROM protein WHERE dataset = $dataset) USING (protein)
               ORDER BY cluster, protein""",
            run=run,
            dataset=dataset,
            versions=versions(),
            **asdict(origin),
        )


def _store_linked(
    con: Connection,
    claim: catalog.Claim,
    dataset: str,
    origin: Origin,
    groups: str,
    /,
    **parameters: Any,
) -> None:
    """Make a run of the groups in the query `groups` (label, name), whose names are in `linked`."""
    missing = con.value("SELECT count(*) - count(protein) FROM linked")
    if missing:
        notice(
            f"{missing:,} names in {origin.carried_from} are not in the dataset {dataset} "
            "and are left "
            "out, such as "
            f"{matching.examples(con, 'SELECT name FROM linked WHERE protein IS NULL')}."
        )
    proteins = proteins_of(con, dataset)
    found = con.execute(
        f"""SELECT DISTINCT label, protein FROM ({groups}) given(label, name)
            JOIN linked USING (name)
            WHERE protein IS NOT NULL ORDER BY ALL""",
        **parameters,
    ).df()
    found["node"] = positions(proteins, found["protein"])
    labels = {tuple(nodes): label for label, nodes in found.groupby("label")["node"]}
    clusters = Clusters.from_sets(len(proteins), labels)
    catalog.register(con, claim)
    names = [labels.get(tuple(nodes)) for nodes in clusters.sets()]
    store_clusters(con, claim.name, dataset, origin, proteins, clusters, names)


def from_input(con: Connection, dataset: str, groups: str, name: str | None, replace: bool) -> str:
    """Make a run of loaded clusters, or of a protein list as one cluster."""
    claim = catalog.claim(
        con,
        "run",
        name,
        "imported",
        sources=[("dataset", dataset), ("input", groups)],
        suggestion=groups,
        replace=replace,
    )
    if claim.exists:
        catalog.touch(con, "run", claim.name)
    else:
        matching.link_members(con, dataset, groups)
        _store_linked(
            con,
            claim,
            dataset,
            Origin(carried_from=groups),
            "SELECT group_id, member FROM group_member WHERE input = $groups",
            groups=groups,
        )
    return claim.name


def carry(db: Location, dataset: str, from_run: str, name: str | None, replace: bool) -> str:
    """Give another dataset a run's clusters."""
    with writing(db) as con:
        old = run_record(con, from_run)
        claim = catalog.claim(
            con,
            "run",
            name,
            "carried",
            sources=[("dataset", dataset), ("run", from_run)],
            suggestion=f"{from_run}-on-{dataset}",
            replace=replace,
        )
        if claim.exists:
            catalog.touch(con, "run", claim.name)
            return claim.name
        members = "FROM cluster_member WHERE run = $run"
        matching.link_names(
            con,
            dataset,
            f"SELECT protein {members}",
            matching.recipe_of(con, old["dataset"])["networks"],
            run=from_run,
        )
        matching.require_links(con, dataset, from_run)
        origin = Origin(
            old["algorithm"],
            old["graph"],
            old["parameters"],
            old["seed"],
            None,
            from_run,
            old["uses_annotations"],
        )
        _store_linked(
            con, claim, dataset, origin, f"SELECT cluster::VARCHAR, protein {members}", run=from_run
        )
    return claim.name
