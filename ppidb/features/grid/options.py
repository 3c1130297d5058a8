"""The options of `grid` and `planted`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ppidb.algorithms.clustering.parameters import Parameters
from ppidb.algorithms.clustering.registry import PAPER_ALGORITHMS, algorithm_named
from ppidb.algorithms.graphs.registry import GRAPHS, PAPER_GRAPHS
from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.clustering.options import PARAMETERS
from ppidb.features.datasets.options import dataset_option, networks_option
from ppidb.features.evaluation.options import DEFAULT_FOLDS, folds_given
from ppidb.features.inputs.options import Given
from ppidb.features.pulldowns.options import Scoring, scoring_options
from ppidb.options import Options, choice, group, one_of, option, seed_option, whole, words

VOTES = [name for name, method in PREDICTORS.items() if method.uses_clusters and not method.graph]
PLAIN_GRAPHS = [name for name, graph in GRAPHS.items() if not graph.uses_annotations]


@dataclass(frozen=True, kw_only=True)
class Variants(Options):
    algorithms: Sequence[str] = option(
        PAPER_ALGORITHMS,
        "The algorithms to try.",
        lambda given, flag: tuple(map(algorithm_named, words(given))) or PAPER_ALGORITHMS,
        flags=("--algorithms", "--algorithm"),
    )
    dataset: str | None = dataset_option()
    networks: Sequence[Given] = networks_option()
    scoring: Scoring = scoring_options()
    sweep: str | None = option(None, "Try several values of a parameter, such as time=1,2,5.")
    seed: int = seed_option()
    workers: Workers = workers_option()
    parameters: Parameters = group(Parameters, PARAMETERS)


@dataclass(frozen=True, kw_only=True)
class Grid(Variants):
    graphs: Sequence[str] = option(
        PAPER_GRAPHS,
        "The graphs to try.",
        lambda given, flag: tuple(one_of("graph", g, GRAPHS) for g in words(given)) or PAPER_GRAPHS,
        flags=("--graphs", "--graph"),
    )
    method: str = option("frequency", f"The vote: {', '.join(VOTES)}.", choice("vote", VOTES))
    folds: int | str = option(DEFAULT_FOLDS, "A number, or loo for leave-one-out.", folds_given)


@dataclass(frozen=True, kw_only=True)
class Planted(Variants):
    graph: str = option(
        "simple",
        f"{', '.join(PLAIN_GRAPHS)}.",
        choice("graph without annotations", PLAIN_GRAPHS),
    )
    mixing: float = option(0.2, "Share of edges between communities.")
    min_size: int = option(10, "Smallest community.")
    max_size: int = option(60, "Largest community.")
    replicates: int = option(5, "Graphs to generate.", whole(1, 100_000))
