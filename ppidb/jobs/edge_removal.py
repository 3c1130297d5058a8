"""Girvan–Newman runs. A run stores its order of removals, which any later cut starts from."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.girvan_newman import (
    Removals,
    components_after,
    cut_profile,
    removal_order,
)
from ppidb.algorithms.clustering.method import Method, outcome_of
from ppidb.algorithms.graphs.graph import Graph
from ppidb.errors import PpidbError
from ppidb.jobs import runs
from ppidb.jobs.arrays import DatasetArrays, Names, positions
from ppidb.jobs.scratch import Scratch
from ppidb.options import edges_meant
from ppidb.progress import notice, task
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, in_memory, reading, writing

AUTO_STEPS = 20  # `auto` extends the order by a twentieth of the edges at a time


def stored_order(
    con: Connection, dataset: str, graph_name: str, graph: Graph, nodes: Names
) -> Removals:
    """The longest order that any run has stored for this graph."""
    found = con.arrays(
        """SELECT protein_a, protein_b, betweenness FROM edge_removal
           WHERE run = (
               SELECT run FROM edge_removal JOIN run USING (run)
               WHERE dataset = $dataset AND graph = $graph ORDER BY step DESC, run LIMIT 1)
           ORDER BY step""",
        dataset=dataset,
        graph=graph_name,
    )
    codes = positions(nodes, found["protein_a"]) * graph.n + positions(nodes, found["protein_b"])
    rows = np.searchsorted(graph.edges[:, 0] * graph.n + graph.edges[:, 1], codes)
    return Removals(rows, found["betweenness"])


def _extended(graph: Graph, order: Removals, n_remove: int, workers: int | None) -> Removals:
    if n_remove <= len(order):
        return order
    with task("Removing edges", n_remove - len(order)) as advance:
        return removal_order(graph, n_remove, done=order, workers=workers, advance=advance)


def _choose_cut(
    data: DatasetArrays, graph: Graph, order: Removals, workers: int | None
) -> tuple[int, Removals]:
    """The cut that meets most of Dunn's criteria 3 to 5 and, of those, best meets the first.

    Clusters only shrink, so the search ends once the largest is small enough and there are too many
    singletons. Criterion 2 always favours more removals, and would let annotations into the
    clusters.
    """
    memory = in_memory()
    memory.insert(
        "protein",
        {"protein": data.proteins, "symbol": data.proteins, "identity": data.proteins},
        dataset="",
        degree=0,
        component=0,
        n_terms=0,
        n_informative=0,
    )
    memory.execute(
        """INSERT INTO run (run, dataset, algorithm, parameters, uses_annotations, versions,
               seconds) VALUES ('', '', '', '{}', false, '{}', 0)"""
    )
    n_edges = len(graph.edges)
    while True:
        memory.execute("DELETE FROM cut_profile")
        memory.insert("cut_profile", cut_profile(graph, order), run="")
        last = memory.value(
            """SELECT min(n_removed) FROM cut_criteria
               WHERE largest_share < 0.2 AND singleton_share >= 0.1"""
        )
        if last is not None or len(order) == n_edges:
            break
        order = _extended(
            graph, order, min(len(order) + n_edges // AUTO_STEPS + 1, n_edges), workers
        )
    cut = memory.record(
        """FROM cut_criteria WHERE n_removed <= coalesce($last, n_removed) AND n_clusters > 0
           ORDER BY criteria_met DESC, round(size_distance, 9), n_removed LIMIT 1""",
        last=last,
    )
    met = "all three" if cut["criteria_met"] == 3 else f"{cut['criteria_met']} of the three"
    notice(
        f"auto removes {cut['n_removed']:,} edges ({cut['n_removed'] / n_edges:.0%}). That "
        f"meets {met} "
        f"of Dunn's limits, and no cut meets more: mean size {cut['mean_size']:.1f} (5 to "
        "20), largest "
        f"cluster {cut['largest_share']:.0%} (under 20%), singletons "
        f"{cut['singleton_share']:.0%} (under 10%). "
        "Of such cuts, its sizes are the most like purified complexes' (distance "
        f"{cut['size_distance']:.2f})."
    )
    return cut["n_removed"], order


def _count(given: str, graph: Graph) -> int:
    n_remove = edges_meant(given, len(graph.edges), "--remove-edges")
    if n_remove > len(graph.edges):
        raise PpidbError(f"Cannot remove {n_remove:,} edges: the graph has {len(graph.edges):,}.")
    return n_remove


def _store_order(con: Connection, run: str, graph: Graph, nodes: Names, order: Removals) -> None:
    con.execute(
        "DELETE FROM edge_removal WHERE run = $run; DELETE FROM cut_profile WHERE run = $run",
        run=run,
    )
    a, b = nodes[graph.edges[order.edge].T]
    steps = np.arange(1, len(order) + 1)
    con.insert(
        "edge_removal",
        {"step": steps, "protein_a": a, "protein_b": b, "betweenness": order.betweenness},
        run=run,
    )
    con.insert("cut_profile", cut_profile(graph, order), run=run)


def cluster_by_removal(
    db: Location, claim: catalog.Claim, data: DatasetArrays, method: Method, workers: int | None
) -> None:
    started = time.perf_counter()
    graph, carried = method.build(data.network, data.terms_visible())
    nodes = data.node_names(carried)
    with reading(db) as con:
        order = stored_order(con, data.dataset, method.graph, graph, nodes)
    asked = method.parameters["remove_edges"]
    if asked != "auto":
        n_removed = _count(asked, graph)
        order = _extended(graph, order, n_removed, workers)
    elif method.uses_annotations:
        raise PpidbError(
            "On a graph built from annotations, give --remove-edges N or P%: a cut chosen on "
            "it would leak into evaluation."
        )
    else:
        n_removed, order = _choose_cut(data, graph, order, workers)
    found = components_after(graph, order, n_removed)
    outcome = outcome_of(found, data.network.n, carried, time.perf_counter() - started)
    with writing(db) as con:
        runs.store_outcome(con, claim, data, method, outcome, n_removed)
        _store_order(con, claim.name, graph, nodes, order)


def require_removal_run(run: dict[str, Any]) -> None:
    if run["n_removed"] is None:
        raise PpidbError(
            f"The run {run['run']} has no cuts. Make one with `ppidb cluster --algorithm "
            "girvan-newman`."
        )


def examine_cuts(
    db: Location, name: str | None, at: Sequence[str], workers: int | None
) -> tuple[str, list[int]]:
    """Extend a run's order to some cuts, and count the significant terms at each."""
    with writing(db) as con:
        run = runs.run_record(con, name)
        require_removal_run(run)
        method = runs.method_of(run)
        data = DatasetArrays.read(con, run["dataset"], method.uses_annotations)
        graph, carried = method.build(data.network, data.terms_visible())
        nodes = data.node_names(carried)
        order = stored_order(con, data.dataset, method.graph, graph, nodes)
        counted = dict(
            con.rows(
                """SELECT n_removed, terms_per_protein FROM cut_profile
                   WHERE run = $run AND terms_per_protein IS NOT NULL""",
                **run,
            )
        )
        unchanged = {("run", run["run"]): catalog.fingerprint_of(con, ("run", run["run"]))}
        scratch = Scratch(con, run)
    cuts = {_count(cut, graph) for cut in at} or {
        run["n_removed"],
        *np.linspace(0, len(order), 11).round().astype(int).tolist(),
    }
    order = _extended(graph, order, max(cuts), workers)
    with task("Testing terms at each cut", len(cuts)) as advance:
        for cut in cuts - set(counted):
            clusters = outcome_of(
                components_after(graph, order, cut), data.network.n, carried, 0
            ).clusters
            counted[cut] = scratch.statistics(data.proteins, clusters)["terms_per_protein"]
            advance(1)
    with writing(db) as con:
        catalog.check_unchanged(con, unchanged)
        _store_order(con, run["run"], graph, nodes, order)
        for cut, value in counted.items():
            con.execute(
                """UPDATE cut_profile SET terms_per_protein = $value
                   WHERE run = $run AND n_removed = $cut""",
                **run,
                value=value,
                cut=cut,
            )
    return run["run"], sorted(cuts)
