"""A dataset's network with a run's clusters, for NetworkX, igraph, GraphML and Cytoscape."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ppidb.algorithms.graphs.graph import Ints
from ppidb.frontends.delimited import as_text, visible
from ppidb.store.connection import Connection

if TYPE_CHECKING:
    import igraph
    import networkx as nx

    from ppidb.frontends.layout import Map

PALETTE = (
    "#3b7dd8", "#e8833a", "#2fa37c", "#d1495b", "#8a63c9", "#1aa5bd",
    "#c9a11c", "#d86bb0", "#6a9a2f", "#a8663f", "#5560c4", "#e0695a",
)  # fmt: skip
GREY = "#b4bcc6"
CX2_TYPES = {
    "name": "string",
    "symbol": "string",
    "degree": "integer",
    "cluster": "integer",
    "cluster_label": "string",
    "clusters": "list_of_integer",
    "cluster_labels": "list_of_string",
    "color": "string",
}
CX2_UNIT = 42  # pixels for one unit of the map


@dataclass(frozen=True)
class Network:
    """Nodes are positions in `nodes`, which are in the order of their names."""

    about: dict[str, str]
    nodes: list[dict[str, Any]]
    edges: Ints
    weights: list[float]
    n_evidence: list[int]
    clusters: dict[int, Ints]

    @classmethod
    def read(
        cls, con: Connection, dataset: str, run: str | None, labels: dict[int, str] | None = None
    ) -> "Network":
        """Without a run there are no clusters. `labels` saves asking the database for them."""
        own = "WHERE dataset = $dataset ORDER BY ALL"
        nodes = con.dicts(
            f"SELECT protein AS name, symbol, degree FROM protein {own}", dataset=dataset
        )
        index = {node["name"]: i for i, node in enumerate(nodes)}
        pairs = con.rows(
            f"SELECT protein_a, protein_b, weight, n_evidence FROM interaction {own}",
            dataset=dataset,
        )
        if labels is None and run is not None:
            query = "SELECT cluster, label FROM cluster_label WHERE run = $run"
            labels = dict(con.rows(query, run=run))
        members = defaultdict(list)
        for cluster, protein in con.rows(
            "SELECT cluster, protein FROM cluster_member WHERE run = $run ORDER BY ALL", run=run
        ):
            members[cluster].append(index[protein])
            node, label = nodes[index[protein]], (labels or {}).get(cluster) or ""
            node.setdefault("cluster", cluster)
            node.setdefault("cluster_label", label)
            node.setdefault("clusters", []).append(cluster)
            node.setdefault("cluster_labels", []).append(label)
        return cls(
            {"dataset": dataset} | ({} if run is None else {"run": run}),
            nodes,
            np.array([(index[a], index[b]) for a, b, *_ in pairs], np.int64).reshape(-1, 2),
            [pair[2] for pair in pairs],
            [pair[3] for pair in pairs],
            {cluster: np.array(found) for cluster, found in members.items()},
        )

    def map(self) -> "Map":
        from ppidb.frontends.layout import lay_out

        return lay_out(len(self.nodes), self.edges, list(self.clusters.values()))

    def links(self) -> list[tuple[int, int, dict[str, Any]]]:
        return [
            (a, b, {"weight": weight, "n_evidence": n})
            for (a, b), weight, n in zip(
                self.edges.tolist(), self.weights, self.n_evidence, strict=True
            )
        ]

    def to_networkx(self) -> "nx.Graph":
        import networkx as nx

        names = [node["name"] for node in self.nodes]
        graph = nx.Graph(**self.about)
        graph.add_nodes_from(zip(names, self.nodes, strict=True))
        graph.add_edges_from((names[a], names[b], data) for a, b, data in self.links())
        return graph

    def to_igraph(self) -> "igraph.Graph":
        import igraph

        return igraph.Graph(
            len(self.nodes),
            self.edges.tolist(),
            graph_attrs=self.about,
            vertex_attrs={key: [node[key] for node in self.nodes] for key in self.nodes[0]},
            edge_attrs={"weight": self.weights, "n_evidence": self.n_evidence},
        )


def write_graphml(network: Network, path: Path) -> None:
    """GraphML has no lists, and XML no control characters, so both are written as text."""
    import networkx as nx

    graph = network.to_networkx()
    for data in graph.nodes.values():
        data |= {k: visible(as_text(v)) for k, v in data.items() if isinstance(v, str | list)}
    if any(name != data["name"] for name, data in graph.nodes.items()):
        graph = nx.relabel_nodes(graph, visible)
    with path.open("wb") as file:
        nx.write_graphml(graph, file, named_key_ids=True)


def _cx2_style() -> dict[str, Any]:
    def passed(attribute: str) -> dict[str, Any]:
        return {"type": "PASSTHROUGH", "definition": {"attribute": attribute, "type": "string"}}

    return {
        "default": {
            "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
            "node": {
                "NODE_SHAPE": "ellipse",
                "NODE_WIDTH": 40,
                "NODE_HEIGHT": 40,
                "NODE_BACKGROUND_COLOR": GREY,
                "NODE_BORDER_WIDTH": 0,
                "NODE_LABEL_COLOR": "#111111",
                "NODE_LABEL_FONT_SIZE": 11,
            },
            "edge": {"EDGE_LINE_COLOR": "#8893A0", "EDGE_WIDTH": 1, "EDGE_OPACITY": 0.4},
        },
        "nodeMapping": {"NODE_LABEL": passed("symbol"), "NODE_BACKGROUND_COLOR": passed("color")},
        "edgeMapping": {},
    }


def write_cx2(network: Network, path: Path, description: str) -> None:
    """A protein in several clusters is drawn, and coloured, in the first."""
    drawn = network.map()
    nodes: dict[int, dict[str, Any]] = {}
    for (cluster, members), centre, offsets in zip(
        network.clusters.items(), drawn.centres, drawn.offsets, strict=True
    ):
        color = PALETTE[(cluster - 1) % len(PALETTE)] if len(members) > 1 else GREY
        places = ((centre + offsets) * CX2_UNIT).round(1).tolist()
        for i, (x, y) in zip(members.tolist(), places, strict=True):
            nodes.setdefault(i, {"id": i, "x": x, "y": y, "v": network.nodes[i] | {"color": color}})
    about = network.about | {"name": network.about["run"], "description": description}
    declared = {
        "networkAttributes": dict.fromkeys(about, "string"),
        "nodes": CX2_TYPES,
        "edges": {"weight": "double", "n_evidence": "integer"},
    }
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [
            {
                aspect: {name: {"d": type} for name, type in types.items()}
                for aspect, types in declared.items()
            }
        ],
        "networkAttributes": [about],
        "nodes": [nodes[i] for i in sorted(nodes)],
        "edges": [
            {"id": i, "s": a, "t": b, "v": data} for i, (a, b, data) in enumerate(network.links())
        ],
        "visualProperties": [_cx2_style()],
        "visualEditorProperties": [{"properties": {"nodeSizeLocked": False}}],
    }
    document = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": len(v)} for name, v in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]
    path.write_text(json.dumps(document, separators=(",", ":"), allow_nan=False), "utf-8")
