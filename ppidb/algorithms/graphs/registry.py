"""The graphs that can be clustered, by name. Nothing heavy is imported until one is built."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GraphKind:
    """`builder` is the module and function that make it; none for the network as it is."""

    builder: str | None = None
    weighted: bool = False
    uses_annotations: bool = False


GRAPHS = {
    "simple": GraphKind(),
    "confidence": GraphKind(weighted=True),
    "neighbourhood": GraphKind(
        "ppidb.algorithms.graphs.neighbourhood:neighbourhood", weighted=True
    ),
    "content": GraphKind("ppidb.algorithms.graphs.functional:content", uses_annotations=True),
    "structure": GraphKind("ppidb.algorithms.graphs.functional:structure", uses_annotations=True),
    "hybrid": GraphKind("ppidb.algorithms.graphs.functional:hybrid", uses_annotations=True),
    "protein-term": GraphKind(
        "ppidb.algorithms.graphs.functional:protein_term", uses_annotations=True
    ),
    "ffc": GraphKind("ppidb.algorithms.graphs.functional:ffc", uses_annotations=True),
}
PAPER_GRAPHS = ("simple", "content", "structure", "hybrid", "protein-term", "ffc")
