"""What `show A B` gives: the best-supported short paths between two proteins or clusters."""

from dataclasses import dataclass
from itertools import islice, pairwise
from math import inf, prod
from typing import TYPE_CHECKING

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import dataset_and_run
from ppidb.features.datasets.records import Transferred, require_network
from ppidb.features.proteins.ends import End, end_named
from ppidb.prose import percent, some
from ppidb.store.connection import Connection
from ppidb.store.rows import Row, Rows, Tables

if TYPE_CHECKING:
    from ppidb.algorithms.graphs.graph import Floats, Ints

MOST_PATHS = 5
DETOUR = 2  # further steps that are taken to avoid hubs
SLACK = 1  # further steps that a better-supported path may have
COLUMNS = "rank path steps support supports n_shared hubs proteins"


@dataclass(frozen=True)
class _Network:
    con: Connection
    dataset: str
    nodes: Rows  # protein, symbol and is_hub
    arcs: "Ints"

    def supports(self, arcs: "Ints") -> tuple["Floats", "Ints"]:
        """Each arc's support and shared partners."""
        with self.con.staged("asked_arc", {"i": arcs[:, 0], "j": arcs[:, 1]}):
            found = self.con.arrays(
                """WITH node AS (
                       SELECT protein, row_number() OVER (ORDER BY protein) - 1 AS i
                       FROM protein WHERE dataset = $dataset
                   ), on_path AS MATERIALIZED (
                       FROM asked_arc JOIN node USING (i)
                       JOIN (SELECT protein AS partner, i AS j FROM node) USING (j))
                   SELECT support, n_shared
                   FROM supported_pairs($dataset, 'on_path') JOIN on_path USING (protein, partner)
                   ORDER BY i, j""",
                dataset=self.dataset,
            )
        return found["support"], found["n_shared"]

    def paths(self, sources: "Ints", targets: "Ints") -> list[Row]:
        """Of those with the same middle, only the best."""
        import numpy as np

        from ppidb.algorithms.graphs.paths import cheapest, steps_from, within

        n, (tails, heads) = len(self.nodes), self.arcs.T
        arcs = self.arcs[~np.isin(tails, targets) & ~np.isin(heads, sources)]
        is_hub = np.array(self.nodes["is_hub"])
        is_hub[sources] = is_hub[targets] = False
        quiet = arcs[~is_hub[arcs].any(axis=1)]
        least, without_hubs = (steps_from(n, own, sources)[targets].min() for own in (arcs, quiet))
        if least == inf:
            return []
        arcs, least = (quiet, without_hubs) if without_hubs <= least + DETOUR else (arcs, least)
        arcs = np.unique(within(n, arcs, sources, targets, least + SLACK), axis=0)
        support, n_shared = self.supports(arcs)
        costs = -np.log(support.clip(1e-9))
        best: dict[tuple[int, ...], list[int]] = {}
        for path in islice(cheapest(n, arcs, costs, sources, targets, int(least) + SLACK), 2000):
            best.setdefault(tuple(path[1:-1] or path), path)
            if len(best) == MOST_PATHS:
                break
        keys, rows = arcs @ [n, 1], []
        for rank, path in enumerate(best.values(), 1):
            own = np.searchsorted(keys, [a * n + b for a, b in pairwise(path)])
            nodes, each = self.nodes.take(path), support[own].tolist()
            hubs = self.nodes.take([i for i in path if is_hub[i]])["symbol"]
            values = rank, nodes["symbol"], len(own), prod(each), each, n_shared[own].tolist()
            rows.append(dict(zip(COLUMNS.split(), (*values, hubs, nodes["protein"]), strict=True)))
        return rows


def _in_words(a: End, b: End, found: Row, paths: list[Row]) -> str:
    both = f"{a.title} and {b.title}"
    one, other = sorted((a, b), key=lambda end: len(end.proteins))
    if found["distance"] is None:
        said = [f"No path joins {both}."]
    elif found["distance"] == 1 and len(one.proteins) == 1 and one.proteins[0] in other.proteins:
        partners = f"and interacts with {found['n_direct']:,} of the others"
        return f"{one.title} is a member of {other.title}, {partners}."
    elif found["distance"] == 1:
        edges = "" if found["n_direct"] == 1 else f", by {found['n_direct']:,} pairs"
        said = [f"{both} interact directly{edges}."]
    else:
        said = [
            f"{both} do not interact directly. They are {found['distance']} steps apart, and "
            f"{percent(found['share_as_near'])} of the network is as near to the first. So a path "
            "is a lead, and no finding."
        ]
    if found["shared_members"]:
        said.append(f"Both hold {some(found['shared_members'])}, which the paths leave out.")
    if found["cluster"]:
        said.append(f"Both lie in cluster {found['cluster']}, {found['cluster_name']}.")
    if any(path["hubs"] for path in paths):
        said.append("No short path avoids the hubs.")
    elif paths and min(path["steps"] for path in paths) > found["distance"]:
        said.append("The shortest paths are less well supported than these, or pass through hubs.")
    return " ".join(said)


def connection(
    con: Connection, first: str, second: str, dataset: str | None, run: str | None
) -> Tables:
    import numpy as np

    from ppidb.algorithms.graphs.paths import steps_from
    from ppidb.features.datasets.arrays import network_of, positions

    dataset, run = dataset_and_run(con, dataset, run)
    require_network(con, dataset)
    a, b = (end_named(con, dataset, run, given) for given in (first, second))
    if set(a.proteins) == set(b.proteins):
        raise PpidbError(f"Both ends are {a.title}. Give two different ones.")
    query = "SELECT protein, symbol, is_hub FROM protein_degree WHERE dataset = $dataset ORDER BY 1"
    nodes, (names, graph) = con.result(query, dataset=dataset), network_of(con, dataset)
    sources, targets = (positions(names, own.proteins) for own in (a, b))
    # Where one holds the other, the paths lead from it to the rest.
    common, arcs = np.intersect1d(sources, targets), np.vstack([graph.edges, graph.edges[:, ::-1]])
    own_sources, own_targets = (np.setdiff1d(own, common) for own in (sources, targets))
    if is_overlap := len(own_sources) and len(own_targets):
        arcs = arcs[~np.isin(arcs, common).any(axis=1)]
    sources, targets = (own if len(own) else common for own in (own_sources, own_targets))
    paths = _Network(con, dataset, nodes, arcs).paths(sources, targets)
    steps = steps_from(graph.n, arcs, sources)
    distance = steps[targets].min()
    holder = con.rows(
        """SELECT cluster, name FROM cluster JOIN cluster_member USING (run, cluster)
           WHERE run = $run AND list_contains($both, protein)
           GROUP BY cluster, name, size HAVING count(*) = len($both)
           ORDER BY size, cluster LIMIT 1""",
        run=run,
        both=sorted({*a.proteins, *b.proteins}),
    )
    found: Row = {"dataset": dataset, "run": run, "a": a.title, "b": b.title}
    found |= {
        "distance": int(distance) if paths else None,
        "share_as_near": float((steps[steps > 0] <= distance).mean()) if paths else None,
        "n_direct": int((np.isin(arcs[:, 0], sources) & np.isin(arcs[:, 1], targets)).sum()),
        "shared_members": nodes.take(common.tolist())["symbol"] if is_overlap else [],
    }
    found["cluster"], found["cluster_name"] = next(iter(holder), (None, None))
    found["answer"] = _in_words(a, b, found, paths)
    if (transferred := Transferred.of(con, dataset)).edges:
        found["answer"] += f" {transferred.remark}"
    return {
        "paths": Rows({name: [path[name] for path in paths] for name in COLUMNS.split()}),
        "connection": Rows({name: [value] for name, value in found.items()}),
    }
