"""The algorithms, by name. Nothing heavy is imported until one runs.

An algorithm is a function `(graph, seed, *, parameters) -> Clusters` in this folder. Its entry here
holds the defaults, and each parameter is described in `parameters.py`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pkgutil import resolve_name
from typing import Any

from ppidb.errors import PpidbError
from ppidb.options import one_of

Values = dict[str, Any]
AUTOMATIC = "auto"
CLUSTER_FDR = 0.05


@dataclass(frozen=True)
class Algorithm:
    function: str  # its module and name
    description: str  # for the methods text
    defaults: Values = field(default_factory=dict)
    implied: Callable[[Mapping[str, Any]], Values] | None = None  # defaults that follow from others
    version: int = 1  # raised when it would give other clusters
    is_parallel: bool = False  # it takes `workers` after the seed
    is_tested: bool = False  # its clusters have an FDR, for which it takes a `decoy`
    order: str | None = None  # for one that removes edges: the function that gives their order

    def parameters(self, stated: Mapping[str, Any]) -> Values:
        return {**self.defaults, **(self.implied(stated) if self.implied else {}), **stated}

    def load(self) -> Callable[..., Any]:
        """The function, with its defaults."""
        return partial(resolve_name(f"{__package__}.{self.function}"), **self.defaults)

    def load_order(self) -> Callable[..., Any]:
        return resolve_name(f"{__package__}.{self.order}")


def _resolution_at_time(stated: Mapping[str, Any]) -> Values:
    if "time" in stated and "resolution" in stated:
        raise PpidbError("Give --time or --resolution, not both: one is the other's inverse.")
    return {"resolution": 1 / stated["time"]} if "time" in stated else {}


def _resolution_of_modularity(stated: Mapping[str, Any]) -> Values:
    return {"resolution": 1.0} if stated.get("objective") == "modularity" else {}


ALGORITHMS = {
    "hierarchy": Algorithm(
        "hierarchy:hierarchy",
        "ppidb's hierarchy, which nests dense sets of proteins and tests them against rewired "
        "networks (Maslov and Sneppen 2002)",
        {"cluster_fdr": CLUSTER_FDR},
        version=4,
        is_parallel=True,
        is_tested=True,
    ),
    "infomap": Algorithm(
        "library:infomap",
        "two-level Infomap (Rosvall and Bergstrom 2008)",
        {"trials": 1, "markov_time": 1.0},
    ),
    "louvain": Algorithm(
        "library:louvain", "the Louvain method (Blondel et al. 2008)", {"resolution": 1.0}
    ),
    "timebgll": Algorithm(
        "library:timebgll",
        "the Louvain method (Blondel et al. 2008) on stability at a Markov time "
        "(Trivodaliev et al. 2014)",
        {"resolution": 5.0, "time": None},
        _resolution_at_time,
    ),
    "fastgreedy": Algorithm(
        "library:fastgreedy", "greedy modularity optimisation (Clauset et al. 2004)"
    ),
    "leiden": Algorithm(
        "library:leiden",
        "the Leiden algorithm (Traag et al. 2019)",
        {"resolution": 0.2, "objective": "cpm"},
        _resolution_of_modularity,
        version=2,
    ),
    "edgecluster": Algorithm(
        "edgecluster:edgecluster",
        "clustering of the line graph (Evans and Lambiotte 2009)",
        {"resolution": 1.0},
    ),
    "girvan-newman": Algorithm(
        "girvan_newman:girvan_newman",
        "removal of the edges of highest betweenness (Girvan and Newman 2002)",
        {"remove_edges": AUTOMATIC},
        order="girvan_newman:removal_order",
    ),
    "mcl": Algorithm(
        "mcl:mcl", "Markov clustering (van Dongen 2000)", {"inflation": 2.0, "iterations": 1000}
    ),
    "mcode": Algorithm(
        "mcode:mcode",
        "MCODE (Bader and Hogue 2003)",
        {
            "degree_cutoff": 2,
            "node_score_cutoff": 0.2,
            "k_core": 2,
            "max_depth": 100,
            "haircut": True,
            "fluff": None,
        },
    ),
    "rnsc": Algorithm(
        "rnsc:rnsc",
        "restricted neighbourhood search clustering (King et al. 2004)",
        {
            "experiments": 3,
            "tabu_length": 50,
            "naive_tolerance": 15,
            "scaled_tolerance": 15,
            "shuffle_every": 50,
            "shuffle_length": 3,
        },
    ),
    "spc": Algorithm(
        "spc:spc",
        "superparamagnetic clustering (Blatt et al. 1996)",
        {"temperature": None, "states": 20, "sweeps": 1000, "threshold": 0.5},
        version=2,
    ),
    "complexes": Algorithm(
        "complexes:complexes",
        "ppidb's complex detection, which keeps the dense sets that the Leiden algorithm "
        "(Traag et al. 2019) finds across resolutions",
        version=3,
        is_parallel=True,
    ),
}
SYNONYMS = {"bgll": "louvain", "fc": "fastgreedy"}
DEFAULT_ALGORITHM = "hierarchy"
PAPER_ALGORITHMS = ("fastgreedy", "louvain", "timebgll", "edgecluster", "infomap")


def algorithm_named(given: str, flag: str = "") -> str:
    name = one_of("algorithm", given, [*ALGORITHMS, *SYNONYMS])
    return SYNONYMS.get(name, name)
