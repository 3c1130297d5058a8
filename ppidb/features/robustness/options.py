"""The options of `perturb`."""

from dataclasses import dataclass

from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.clustering.options import OneRun
from ppidb.features.inputs.options import Given
from ppidb.options import option, seed_option, whole


@dataclass(frozen=True, kw_only=True)
class Perturb(OneRun):
    prey: Given = option(None, "A protein list to flag, instead of counting baits.")
    max_baits: int | None = option(
        None,
        "Flag prey caught by more bait genes than this. By default 3, and more from 12 baits on.",
        whole(1),
    )
    edges: str | None = option(
        None,
        "Random edges to change, as N or P%. By default as many as the flagged prey have.",
        lambda given, flag: str(given),
    )
    replicates: int = option(100, "Replicates of each random condition.", whole(1, 100_000))
    seed_only: bool = option(
        False, "Leave the network alone, and vary the algorithm's seed.", flags=("--seed-only",)
    )
    seed: int = seed_option()
    workers: Workers = workers_option()
