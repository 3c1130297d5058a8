"""Many graphs and algorithms on one dataset. Each cell is an evaluated run, so a grid resumes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from ppidb.algorithms.clustering.agreement import nmi, overlapping_nmi
from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.method import Method, Outcome, algorithm_named, defaults_of, flag
from ppidb.algorithms.clustering.registry import PARAMETERS
from ppidb.algorithms.graphs.graph import Graph, Ints
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.jobs import evaluation, runs
from ppidb.jobs.arrays import DatasetArrays
from ppidb.jobs.folds import Design, cluster_without
from ppidb.options import one_of, words
from ppidb.store.connection import Location, writing

BASELINES = ("neighbours", "prior")


@dataclass(frozen=True)
class Cell:
    """`variant` is the algorithm's name, with the swept value if there is one."""

    variant: str
    method: Method


def cells(
    graphs: Sequence[str],
    algorithms: Sequence[str],
    sweep: str | None,
    seed: int,
    parameters: Mapping[str, Any],
) -> list[Cell]:
    """Every graph with every algorithm. A parameter goes to the algorithms that have it."""
    names = list(dict.fromkeys(map(algorithm_named, algorithms)))
    swept, values = "", []
    if sweep is not None:
        name, _, listed = sweep.partition("=")
        swept, values = (
            one_of("parameter", name.strip().replace("-", "_"), PARAMETERS),
            words(listed),
        )
        if not values:
            raise PpidbError("--sweep takes a parameter and its values, such as time=1,2,5.")
    given = {name: value for name, value in parameters.items() if value is not None}
    for name in filter(None, [*given, swept]):
        if not any(name in defaults_of(algorithm) for algorithm in names):
            raise PpidbError(f"None of the algorithms has the parameter {flag(name)}.")
    found = []
    for graph, algorithm in product(dict.fromkeys(graphs), names):
        own = {name: value for name, value in given.items() if name in defaults_of(algorithm)}
        variants = {
            f"{algorithm}-{swept}={value}": {swept: value}
            for value in values
            if swept in defaults_of(algorithm)
        }
        for variant, extra in (variants or {algorithm: {}}).items():
            found.append(Cell(variant, Method.chosen(algorithm, graph, seed, own | extra)))
    return found


def _compute(
    shared: tuple[DatasetArrays, list[Ints]], method: Method
) -> tuple[Outcome, list[Outcome] | None]:
    data, folds = shared
    whole = method.run(data.network, data.carriers)
    return whole, [
        cluster_without((data, method), hidden) for hidden in folds
    ] if method.uses_annotations else None


def run_grid(
    db: Location, dataset: str, grid: list[Cell], design: Design, method: str, workers: Workers
) -> list[str]:
    """Cluster and evaluate the cells that are not done. Returns each cell's run."""

    def suggestion(cell: Cell) -> str:
        return f"{cell.variant}-{cell.method.graph}"

    with writing(db) as con:
        evaluation.require_queries(con, dataset, "A grid")
        data = DatasetArrays.read(con, dataset, with_terms=True)
        folds = list(design.deal(con, dataset).values())
        # Girvan–Newman runs share their removal order, so they are made one after another below.
        todo = [
            cell
            for cell in grid
            if cell.method.algorithm != "girvan-newman"
            and not runs.claim_run(con, dataset, cell.method, None, False).exists
        ]
    computed = workers.map(_compute, (data, folds), [cell.method for cell in todo], "Grid cells")
    for cell, (outcome, reclustered) in zip(todo, computed, strict=True):
        with writing(db) as con:
            claim = runs.claim_run(con, dataset, cell.method, None, False, suggestion(cell))
            if not claim.exists:
                runs.store_outcome(con, claim, data, cell.method, outcome)
            run = runs.run_record(con, claim.name)
        evaluation.evaluate(db, run, design, [method], workers, reclustered)
    names: list[str] = []
    for cell in grid:
        with writing(db) as con:
            claim = runs.claim_run(con, dataset, cell.method, None, False, suggestion(cell))
        if not claim.exists:
            runs.cluster(db, dataset, cell.method, claim.name, False, workers.count)
        with writing(db) as con:
            run = runs.run_record(con, claim.name)
        evaluation.evaluate(db, run, design, [method] if names else [method, *BASELINES], workers)
        names.append(claim.name)
    return names


def score_planted(shared: tuple[Graph, dict[str, Any]], trial: tuple[Cell, int]) -> dict[str, Any]:
    """Plant communities in a graph shaped like the network, and see how an algorithm finds them."""
    from ppidb.algorithms.graphs.lfr import lfr_like

    (network, shape), (cell, seed) = shared, trial
    graph, labels = lfr_like(network, seed, **shape)
    planted, found = Clusters.from_labels(labels), cell.method.run(graph).clusters
    return {
        "algorithm": cell.variant,
        "nmi": nmi(planted, found),
        "overlapping_nmi": overlapping_nmi(planted, found),
        "n_planted": len(planted.sizes()),
        "n_found": len(found.sizes()),
    }
