"""The graphs that can be clustered, by name. Nothing heavy is imported until one is built."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class GraphKind:
    description: str  # for the methods text
    builder: str | None = None  # its module and function; None for the network as it is
    weighted: bool = False
    uses_annotations: bool = False

    def load(self) -> Any:
        return resolve_name(f"{__package__}.{self.builder}")


FUNCTIONAL = ("content", "structure", "hybrid", "protein-term", "ffc")
GRAPHS = {
    "simple": GraphKind("the unweighted network"),
    "confidence": GraphKind(
        "the network, weighted by its own scores where it has any", weighted=True
    ),
    "neighbourhood": GraphKind(
        "the network with each edge weighted by its score (1 without one) times the squared "
        "Jaccard index of its two ends' closed neighbourhoods",
        "neighbourhood:neighbourhood",
        weighted=True,
    ),
} | {
    name: GraphKind(
        f"the {name} graph (Trivodaliev et al. 2014), which is built from annotations",
        f"functional:{name.replace('-', '_')}",
        uses_annotations=True,
    )
    for name in FUNCTIONAL
}
DEFAULT_GRAPH = "confidence"
PAPER_GRAPHS = ("simple", *FUNCTIONAL)
