"""The commands `grid` and `planted`."""

from statistics import fmean

from ppidb.algorithms.clustering.registry import AUTOMATIC
from ppidb.algorithms.prediction.registry import BASELINES
from ppidb.errors import PpidbError
from ppidb.features.clustering.making import run_step
from ppidb.features.clustering.records import RunRecord, each_run, find_run
from ppidb.features.command import command
from ppidb.features.datasets.choosing import choose
from ppidb.features.datasets.options import PAPER_CUT
from ppidb.features.datasets.records import require_informative_terms, term_cut_of
from ppidb.features.datasets.step import FOLDS
from ppidb.features.evaluation.folds import Folds, design_for, design_of
from ppidb.features.evaluation.totals import evaluations
from ppidb.features.grid.options import Grid, Planted
from ppidb.features.grid.planted import Planting
from ppidb.features.grid.variants import Variant, variants
from ppidb.features.pulldowns.networks import scored
from ppidb.progress import notice
from ppidb.store.database import Store
from ppidb.store.rows import Rows, Tables

CROSSED = ("aupr", "fmax", "auc", "auc_omega", "entropy", "seconds")


@command(Grid)
def grid(db: Store, options: Grid) -> Tables:
    """Cluster and evaluate graphs × algorithms; by default the thirty of Trivodaliev et al.

    Returns `cells`, with the spread over folds; the `baselines`; and a graph × algorithm table,
    with means, of each measure. Each cell is a run, so a grid that is interrupted resumes.
    """
    tried = variants(options.graphs, options)
    networks = scored(db, options.networks, options.scoring)
    dataset = choose(db, options.dataset, networks, term_cut=PAPER_CUT)
    runs = _evaluated_runs(db, dataset, tried, options)
    with db.reading() as con:
        cells = each_run(con, "grid_cells", runs, options.method)
        baselines = con.table("grid_baselines", runs[0].run, BASELINES)
    cells = cells.assign(algorithm=(variant.name for variant in tried))
    crossed = {measure: _crossed(cells, measure) for measure in CROSSED}
    return {"cells": cells, "baselines": baselines} | crossed


def _crossed(cells: Rows, measure: str) -> Rows:
    """A measure for each graph and algorithm, with the means over the cells that have it."""
    algorithms = list(dict.fromkeys(cells["algorithm"]))

    def mean(own: Rows) -> float | None:
        values = own.where(measure, lambda value: True)[measure]
        return fmean(values) if values else None

    rows = [
        [graph, *(mean(own.where("algorithm", name.__eq__)) for name in algorithms), mean(own)]
        for graph, own in (cells.groups("graph") | {"mean": cells}).items()
    ]
    return Rows.of(["graph", *algorithms, "mean"], rows)


def _evaluated_runs(
    db: Store, dataset: str, tried: list[Variant], options: Grid
) -> list[RunRecord]:
    """An equal run serves as a cell, unless it has been evaluated on other folds."""
    with db.reading() as con:
        require_informative_terms(con, dataset, "A grid")
        if (cut := term_cut_of(con, dataset)) != PAPER_CUT:
            notice(
                f"The dataset {dataset} has a term cut of {cut:,}. For the paper's, prepare one "
                f"with --term-cut {PAPER_CUT}."
            )
        names = con.column("SELECT run FROM run WHERE dataset = $dataset", dataset=dataset)
        designs = {name: design for name in names if (design := design_of(con, name))}
    design = design_for(options.folds, options.seed)
    avoid = frozenset(name for name in designs if designs[name] != design)
    steps = [
        run_step(dataset, v.procedure, suggestion=f"{v.name}-{v.procedure.graph}", avoid=avoid)
        for v in tried
    ]
    runs = []
    for step in db.ensure_each(steps, options.workers, "Clustering"):
        db.checkpoint()
        runs.append(find_run(db, step.name))
    for folds in db.ensure_each([Folds(run, design) for run in runs], options.workers, "Folds"):
        methods = [options.method, *(BASELINES if folds.record is runs[0] else ())]
        db.ensure_all(evaluations(folds.record, FOLDS, methods, design))
        db.checkpoint()
    return runs


@command(Planted)
def planted(db: Store, options: Planted) -> Rows:
    """Score algorithms on LFR graphs that have the dataset's degrees and planted communities.

    NMI is empty for overlapping clusters, and takes the homes of nested ones.
    """
    tried = variants([options.graph], options)
    if any(variant.procedure.parameters.get("remove_edges") == AUTOMATIC for variant in tried):
        raise PpidbError("A planted graph has no automatic cut: give --remove-edges N or P%.")
    dataset = choose(db, options.dataset, scored(db, options.networks, options.scoring))
    shape = (options.mixing, options.min_size, options.max_size)
    db.ensure(Planting(dataset, tried, *shape, options.replicates, options.seed), options.workers)
    with db.reading() as con:
        return con.table("planted", dataset)
