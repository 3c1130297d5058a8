"""The algorithms and their parameters, by name. Nothing heavy is imported until one runs.

An algorithm is a function `(graph, seed, *, parameters) -> Clusters`. Its signature holds the
defaults; each parameter is described here, and so becomes an option of the command line.
"""

import math
from dataclasses import dataclass

ALGORITHMS = {
    "infomap": "ppidb.algorithms.clustering.library:infomap",
    "louvain": "ppidb.algorithms.clustering.library:louvain",
    "timebgll": "ppidb.algorithms.clustering.library:timebgll",
    "fastgreedy": "ppidb.algorithms.clustering.library:fastgreedy",
    "leiden": "ppidb.algorithms.clustering.library:leiden",
    "edgecluster": "ppidb.algorithms.clustering.edgecluster:edgecluster",
    "girvan-newman": "ppidb.algorithms.clustering.girvan_newman:girvan_newman",
    "mcl": "ppidb.algorithms.clustering.mcl:mcl",
    "mcode": "ppidb.algorithms.clustering.mcode:mcode",
    "rnsc": "ppidb.algorithms.clustering.rnsc:rnsc",
    "spc": "ppidb.algorithms.clustering.spc:spc",
    "complexes": "ppidb.algorithms.clustering.complexes:complexes",
}
SYNONYMS = {"bgll": "louvain", "fc": "fastgreedy"}
PAPER_ALGORITHMS = ("fastgreedy", "louvain", "timebgll", "edgecluster", "infomap")


@dataclass(frozen=True)
class Parameter:
    type: type
    help: str
    low: float = 1
    high: float = math.inf
    choices: tuple[str, ...] = ()


PARAMETERS = {
    "remove_edges": Parameter(
        str, "girvan-newman: how many edges to remove: N, P% or auto (the default)."
    ),
    "resolution": Parameter(
        float,
        "Higher gives smaller clusters. louvain and edgecluster: 1; timebgll: 5; leiden: 0.2.",
        1e-9,
    ),
    "time": Parameter(
        float, "timebgll: Markov time, instead of --resolution, which is 1/time.", 1e-9
    ),
    "objective": Parameter(
        str,
        "leiden: cpm (the default), or modularity, at resolution 1.",
        choices=("cpm", "modularity"),
    ),
    "trials": Parameter(int, "infomap: keep the best of this many tries (1).", 1, 10_000),
    "markov_time": Parameter(float, "infomap: higher gives larger clusters (1).", 1e-9),
    "inflation": Parameter(float, "mcl: higher gives smaller clusters (2).", 1.01, 30),
    "iterations": Parameter(int, "mcl: most rounds (1000)."),
    "degree_cutoff": Parameter(int, "mcode: least degree that is scored (2)."),
    "node_score_cutoff": Parameter(
        float, "mcode: how far below its seed a member may score (0.2).", 0, 1
    ),
    "k_core": Parameter(int, "mcode: a cluster must hold a core of this degree (2).", 2),
    "max_depth": Parameter(int, "mcode: most steps from the seed (100)."),
    "haircut": Parameter(bool, "mcode: trim members with one link (yes)."),
    "fluff": Parameter(float, "mcode: add neighbours denser than this (off).", 0, 1),
    "experiments": Parameter(int, "rnsc: keep the best of this many searches (3)."),
    "naive_tolerance": Parameter(int, "rnsc: moves without gain that end the first phase (15)."),
    "scaled_tolerance": Parameter(int, "rnsc: the same for the second phase (15)."),
    "tabu_length": Parameter(int, "rnsc: moves for which a moved node is fixed (50).", 0),
    "shuffle_every": Parameter(int, "rnsc: moves between random shuffles (50)."),
    "shuffle_length": Parameter(int, "rnsc: moves in a shuffle (3).", 0),
    "temperature": Parameter(float, "spc: temperature (chosen from the susceptibility).", 1e-9),
    "states": Parameter(int, "spc: spin states (20).", 2, 1000),
    "sweeps": Parameter(int, "spc: Monte Carlo sweeps (1000)."),
    "threshold": Parameter(float, "spc: spin correlation that links neighbours (0.5).", 0, 1),
}
