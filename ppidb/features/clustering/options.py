"""How to cluster, and which runs a command means."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.algorithms.clustering.parameters import Parameters
from ppidb.algorithms.clustering.registry import ALGORITHMS, DEFAULT_ALGORITHM, algorithm_named
from ppidb.algorithms.graphs.registry import DEFAULT_GRAPH, GRAPHS
from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.datasets.options import dataset_option, networks_option
from ppidb.features.inputs.options import Given
from ppidb.features.pulldowns.options import Scoring, scoring_options
from ppidb.options import Options, choice, group, names, option, replace_option, seed_option

PARAMETERS = "Algorithms' parameters"


def run_option() -> Any:
    return option(None, "The run; by default the latest.")


def runs_option(help: str = "A run; repeat for more. By default the latest.") -> Any:
    return option((), help, names, flags=("--run",))


def algorithm_option() -> Any:
    return option(
        None, f"{', '.join(ALGORITHMS)}. By default {DEFAULT_ALGORITHM}.", algorithm_named
    )


@dataclass(frozen=True, kw_only=True)
class NewRun(Options):
    """What `cluster` and `analyze` have in common."""

    algorithm: str | None = algorithm_option()
    graph: str | None = option(
        None,
        f"{', '.join(GRAPHS)}. By default {DEFAULT_GRAPH}.",
        choice("graph", GRAPHS),
    )
    run: str | None = option(None, "A name for the run.")
    seed: int = seed_option()
    workers: Workers = workers_option()
    replace: bool = replace_option()
    parameters: Parameters = group(Parameters, PARAMETERS)


@dataclass(frozen=True)
class Cluster(NewRun):
    algorithm: str | None = algorithm_option()
    _: KW_ONLY
    dataset: str | None = dataset_option()
    networks: Sequence[Given] = networks_option()
    scoring: Scoring = scoring_options()
    from_run: str | None = option(None, "Carry this run's clusters to the dataset instead.")


@dataclass(frozen=True)
class OneRun(Options):
    run: str | None = run_option()


@dataclass(frozen=True)
class SomeRuns(Options):
    runs: Sequence[str] = runs_option()
