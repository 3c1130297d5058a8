"""The main job, from files to a summary."""

import tempfile
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ppidb.algorithms.clustering.method import Method
from ppidb.algorithms.workers import Workers
from ppidb.api import outputs
from ppidb.api.inputs import load
from ppidb.errors import PpidbError
from ppidb.jobs import comparison, datasets, enrichment, evaluation, model, runs
from ppidb.jobs.folds import Design
from ppidb.jobs.inputs import Locations, resolve, several
from ppidb.jobs.predictions import POSSIBLE, shortlist
from ppidb.options import Filters
from ppidb.progress import task
from ppidb.store.connection import Location, reading, writing

EVALUATED = ("calibrated", "frequency", "neighbours", "prior")


@dataclass(frozen=True)
class Analysis:
    """What `analyze` found. The database holds all of it, and much more, under the run's name."""

    run: dict[str, Any]  # its row of `run`, with that of `run_summary`
    dataset: dict[str, Any]  # its row of `dataset`, with that of `dataset_summary`
    inputs: pd.DataFrame
    left_out: pd.DataFrame
    rule: str  # what makes a term significant
    clusters: pd.DataFrame  # labelled clusters, best first
    accuracy: pd.DataFrame
    folds: int
    predictions: pd.DataFrame  # the best new term of each gene product with no known function
    complexes: dict[str, Any] | None  # its row of `complex_recovery`


def _all_or_nothing(db: Location, replace: bool) -> AbstractContextManager[Any]:
    """Replacing drops dependents, which must not stand if a later step fails."""
    return writing(db) if replace and Path(db).expanduser().exists() else nullcontext()


def analyze(
    db: Location,
    networks: Locations,
    *,
    ontology: Location | None = None,
    annotations: Location | None = None,
    aliases: Locations = (),
    evidence_networks: Locations = (),
    complexes: Location | None = None,
    filters: Filters | None = None,
    algorithm: str | None = None,
    graph: str | None = None,
    run: str | None = None,
    seed: int = 1,
    report: Location | None = None,
    workers: Workers | None = None,
    replace: bool = False,
    **parameters: Any,
) -> Analysis:
    """Load, cluster, enrich, predict and evaluate. Steps that are done already are reused.

    Without annotations it only clusters. `parameters` are the algorithm's own, as for `cluster`.
    """
    method = Method.chosen(algorithm, graph, seed, parameters)
    workers = workers or Workers()
    if report is not None:
        outputs.report_path(report)
    inputs = datasets.Inputs(
        several(networks), ontology, annotations, several(aliases), several(evidence_networks)
    )
    if not inputs.networks:
        raise PpidbError("Give at least one network file.")
    if ontology is not None and annotations is None:
        raise PpidbError("An ontology needs its --annotations, such as a GAF file.")
    with _all_or_nothing(db, replace):
        known = None if complexes is None else resolve(db, "complexes", complexes, replace)
        dataset = datasets.build(
            db, inputs, filters or Filters(), None, replace, replace_inputs=replace
        )
        run = runs.cluster(db, dataset, method, run, replace, workers.count)
    with writing(db) as con:
        record = runs.run_record(con, run)
        design = evaluation.design_of(con, run) or Design(10, seed)
        can_predict = con.value(
            "SELECT n_informative > 0 FROM dataset_summary WHERE dataset = $dataset", **record
        )
        if known:
            comparison.pair_complexes(con, record, known)
    if can_predict:
        model.fit(db, dataset, model.NOTHING_HIDDEN, *([design] if design.folds else []))
        evaluation.evaluate(db, record, design, EVALUATED[0 if design.folds else 1 :], workers)
    if report is not None:
        outputs.report(db, report, run)
    with task("Summarising"):
        return _summarise(db, record, design, known)


def _summarise(
    db: Location, run: dict[str, Any], design: Design, complexes: str | None
) -> Analysis:
    with reading(db) as con:
        dataset = con.record(
            "FROM dataset JOIN dataset_summary USING (dataset) WHERE dataset = $dataset", **run
        )
        return Analysis(
            run=run | con.record("FROM run_summary WHERE run = $run", **run),
            dataset=dataset,
            inputs=con.frame(
                """SELECT input, input.kind, format, release, n_loaded, n_rejected
                   FROM input JOIN dependency ON source = input
                   WHERE dependency.kind = 'dataset' AND name = $dataset
                   ORDER BY input.kind DESC, input""",
                **run,
            ),
            left_out=con.frame(
                """SELECT subject, reason, n FROM dataset_exclusion WHERE dataset = $dataset
                   ORDER BY subject DESC, n DESC, reason""",
                **run,
            ),
            rule="{significance} < {alpha:g}".format(**enrichment.setting_of(con, run["run"])),
            clusters=con.frame(
                """SELECT cluster, size, label, hits, q, members FROM cluster_label
                   WHERE run = $run AND label IS NOT NULL ORDER BY log10_p, cluster""",
                **run,
            ),
            accuracy=con.frame(
                """SELECT method, aupr, fmax, smin, auc, coverage FROM evaluation WHERE run = $run
                   ORDER BY aupr DESC, method""",
                **run,
            ),
            folds=design.folds,
            predictions=shortlist(con, run, "calibrated", POSSIBLE, 1, unknown=True).query(
                "matched"
            ),
            complexes=con.record(
                "FROM complex_recovery WHERE run = $run AND complexes = $complexes",
                **run,
                complexes=complexes,
            )
            if complexes
            else None,
        )


def demo(
    db: Location, *, folder: Location | None = None, report: Location | None = None
) -> Analysis:
    """`analyze` on a simulated network with planted modules, as the run `demo`.

    It also loads simulated expression as `omics.simulated_expression`. `folder` keeps the files.
    """
    from ppidb.jobs.simulation import simulate

    if report is not None:
        outputs.report_path(report)
    with tempfile.TemporaryDirectory() as scratch:
        files = simulate(Path(folder or scratch), seed=1)
        found = analyze(
            db,
            files.network,
            ontology=files.ontology,
            annotations=files.annotations,
            complexes=files.complexes,
            run="demo",
        )
        load(db, "table", files.expression, dataset=found.dataset["dataset"])
    if report is not None:
        outputs.report(db, report, "demo", color_by="simulated_expression.log2_change")
    return found
