"""GraphML, and Cytoscape's CX2, which for a hierarchy is HCX."""

import json
from pathlib import Path
from typing import Any

from ppidb.frontends.delimited import as_text, visible
from ppidb.frontends.network import GREY, AttributedGraph, Hierarchy

CX2_TYPES = {str: "string", int: "integer", float: "double", bool: "boolean"}
# What makes a CX2 file a hierarchy to Cytoscape Web. It wants the last key even if empty.
HCX = {"ndexSchema": "hierarchy_v0.1", "HCX::modelFileCount": 1, "HCX::interactionNetworkUUID": ""}
CX2_UNIT = 42  # pixels for one unit of the map


def write_graphml(network: AttributedGraph, path: Path) -> None:
    """GraphML has no lists, and XML no control characters, so both are written as text."""
    import networkx as nx

    graph = network.to_networkx()
    for data in (*graph.nodes.values(), *graph.edges.values()):
        data |= {k: visible(as_text(v)) for k, v in data.items() if isinstance(v, str | list)}
    if any(name != data["name"] for name, data in graph.nodes.items()):
        graph = nx.relabel_nodes(graph, visible)
    graph.graph["id"] = "G"
    writer = nx.GraphMLWriter(graph, named_key_ids=True)
    # Cytoscape gives data that follows the edges to the last edge.
    element = writer.xml.find("graph")
    element[:] = sorted(element, key=lambda child: child.tag != "data")
    with path.open("wb") as file:
        writer.dump(file)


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


def _declared(elements: list[dict[str, Any]]) -> dict[str, dict[str, str]]:
    def named(value: Any) -> str:
        return f"list_of_{named(value[0])}" if isinstance(value, list) else CX2_TYPES[type(value)]

    examples = {key: value for values in elements for key, value in values.items() if value != []}
    return {key: {"d": named(value)} for key, value in examples.items()}


def write_cx2(network: AttributedGraph, path: Path, description: str) -> None:
    places, colours = network.drawn()
    values = [node | {"color": c} for node, c in zip(network.nodes, colours, strict=True)]
    links = network.links()
    about: dict[str, Any] = {
        **network.about,
        "name": network.about["run"],
        "description": description,
    }
    if isinstance(network, Hierarchy):
        about |= HCX
        for node in values:
            members = node.get("members", network.proteins)
            node |= {"HCX::isRoot": node["cluster"] == 0, "HCX::memberNames": members}
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [
            {
                "networkAttributes": _declared([about]),
                "nodes": _declared(values),
                "edges": _declared([data for *_, data in links]),
            }
        ],
        "networkAttributes": [about],
        "nodes": [
            {"id": i, "x": x, "y": y, "v": values[i]}
            for i, (x, y) in enumerate((places * CX2_UNIT).round(1).tolist())
        ],
        "edges": [{"id": i, "s": a, "t": b, "v": data} for i, (a, b, data) in enumerate(links)],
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
