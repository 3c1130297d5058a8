"""A dataset's network with a run's clusters, and a run's hierarchy, as graphs with attributes."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.features.datasets.records import BY_HOMOLOGY, Transferred
from ppidb.store.connection import Connection

if TYPE_CHECKING:
    import igraph
    import networkx as nx

PALETTE = (
    "#3b7dd8", "#e8833a", "#2fa37c", "#d1495b", "#8a63c9", "#1aa5bd",
    "#c9a11c", "#d86bb0", "#6a9a2f", "#a8663f", "#5560c4", "#e0695a",
)  # fmt: skip
GREY = "#b4bcc6"


def colour_of(cluster: int) -> str:
    return PALETTE[(cluster - 1) % len(PALETTE)]


@dataclass(frozen=True)
class AttributedGraph:
    """Edges join positions in `nodes`, each of which has a `name` and a `symbol` to show."""

    about: dict[str, str]
    nodes: list[dict[str, Any]]
    edges: Ints
    edge_values: dict[str, list[Any]]
    directed: bool

    def links(self) -> list[tuple[int, int, dict[str, Any]]]:
        return [
            (a, b, {name: own[i] for name, own in self.edge_values.items() if own[i] is not None})
            for i, (a, b) in enumerate(self.edges.tolist())
        ]

    def drawn(self) -> tuple[Floats, list[str]]:
        """Each node's place, where a node is about a unit wide, and its colour."""
        raise NotImplementedError

    def to_networkx(self) -> "nx.Graph":
        import networkx as nx

        names = [node["name"] for node in self.nodes]
        graph = (nx.DiGraph if self.directed else nx.Graph)(**self.about)
        graph.add_nodes_from(zip(names, self.nodes, strict=True))
        graph.add_edges_from((names[a], names[b], data) for a, b, data in self.links())
        return graph

    def to_igraph(self) -> "igraph.Graph":
        import igraph

        keys = dict.fromkeys(key for node in self.nodes for key in node)
        return igraph.Graph(
            len(self.nodes),
            self.edges.tolist(),
            directed=self.directed,
            graph_attrs=self.about,
            vertex_attrs={key: [node.get(key) for node in self.nodes] for key in keys},
            edge_attrs=self.edge_values,
        )


@dataclass(frozen=True)
class Network(AttributedGraph):
    """Proteins, in the order of their names."""

    clusters: dict[int, Ints]
    tops: list[int]  # the clusters without a parent

    @classmethod
    def read(cls, con: Connection, dataset: str, run: str | None) -> Self:
        """Without a run there are no clusters. A run of modules has only their proteins."""
        own = "WHERE dataset = $dataset ORDER BY ALL"
        nodes = con.dicts(
            """SELECT protein AS name, symbol, degree, value, is_linker
               FROM protein LEFT JOIN (FROM module_member WHERE run = $run) USING (protein, symbol)
               WHERE dataset = $dataset
                   AND (run = $run OR NOT EXISTS (FROM module_run WHERE run = $run))
               QUALIFY row_number() OVER (PARTITION BY protein ORDER BY is_linker) = 1
               ORDER BY name""",
            dataset=dataset,
            run=run,
        )
        nodes = [{key: v for key, v in node.items() if v is not None} for node in nodes]
        index = {node["name"]: i for i, node in enumerate(nodes)}
        edges = con.execute(
            """SELECT * EXCLUDE (symbol_a, symbol_b) FROM export_interactions($dataset)
               WHERE protein_a IN (SELECT unnest($names::VARCHAR[]))
                   AND protein_b IN (SELECT unnest($names::VARCHAR[]))
               ORDER BY protein_a, protein_b""",
            dataset=dataset,
            names=list(index),
        )
        values = edges.to_arrow_table().to_pydict()
        ends = [[index[name] for name in values.pop(end)] for end in ("protein_a", "protein_b")]
        if Transferred.of(con, dataset).edges:
            values["method"] = [BY_HOMOLOGY] * len(ends[0])
        baits = set(con.column(f"SELECT protein FROM bait {own}", dataset=dataset))
        for node in nodes if baits else ():
            node["is_bait"] = node["name"] in baits
        query = "SELECT cluster, label FROM cluster_label WHERE run = $run"
        labels = dict(con.rows(query, run=run)) if run else {}
        members = defaultdict(list)
        for cluster, protein in con.rows(
            """SELECT cluster, protein FROM cluster_member JOIN cluster USING (run, cluster)
               WHERE run = $run ORDER BY protein, size, stability DESC, cluster""",
            run=run,
        ):
            members[cluster].append(index[protein])
            node = nodes[index[protein]]
            node.setdefault("cluster", cluster)
            node.setdefault("cluster_label", labels.get(cluster) or "")
            node["nearest_label"] = node.get("nearest_label") or labels.get(cluster) or ""
            node["clusters"] = sorted([*node.get("clusters", ()), cluster])
        for node in nodes if members else ():
            node["cluster_labels"] = [labels.get(cluster) or "" for cluster in node["clusters"]]
        tops = "SELECT cluster FROM cluster WHERE run = $run AND parent IS NULL ORDER BY cluster"
        return cls(
            {"dataset": dataset} | ({} if run is None else {"run": run}),
            nodes,
            np.array(ends, np.int64).T,
            {name: own for name, own in values.items() if any(v is not None for v in own)},
            False,
            {cluster: np.array(members[cluster]) for cluster in sorted(members)},
            con.column(tops, run=run),
        )

    def drawn(self) -> tuple[Floats, list[str]]:
        """A protein lies in the smallest top cluster that holds it, in the colour of its home."""
        from ppidb.frontends.layout import node_positions, pack_discs

        adjacency = Graph.from_edges(len(self.nodes), self.edges).adjacency()
        tops, places = [self.clusters[top] for top in self.tops], np.empty((len(self.nodes), 2))
        for members, centre in zip(tops, pack_discs(adjacency, tops)[0], strict=True):
            places[members] = centre + node_positions(adjacency, members)
        homes = [node["cluster"] for node in self.nodes]
        return places, [colour_of(home) if len(self.clusters[home]) > 1 else GREY for home in homes]


@dataclass(frozen=True)
class Hierarchy(AttributedGraph):
    """Clusters, with an edge from each parent to its child. The root, 0, is the whole network."""

    proteins: list[str]  # the root's, by their symbols

    @classmethod
    def read(cls, con: Connection, dataset: str, run: str) -> Self:
        rows = con.dicts("FROM export_hierarchy($run)", run=run)
        index = {row["cluster"]: i for i, row in enumerate(rows)}
        parents = [row.pop("parent") for row in rows]
        edges = [(index[parent], i) for i, parent in enumerate(parents) if parent is not None]
        nodes = [{key: value for key, value in row.items() if value is not None} for row in rows]
        about = {"dataset": dataset, "run": run}
        query = """SELECT DISTINCT symbol FROM cluster_member WHERE run = $run ORDER BY symbol"""
        ends = np.array(edges, np.int64).reshape(-1, 2)
        return cls(about, nodes, ends, {}, True, con.column(query, run=run))

    def drawn(self) -> tuple[Floats, list[str]]:
        tree = np.array(self.to_igraph().layout_reingold_tilford(root=[0]).coords) * [1.5, 8]
        return tree, [colour_of(n["cluster"]) if "label" in n else GREY for n in self.nodes]
