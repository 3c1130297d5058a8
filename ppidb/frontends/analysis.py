"""The commands `analyze` and `demo`: whole jobs, with their reports."""

import tempfile
from pathlib import Path

from ppidb.features.analysis import job
from ppidb.features.analysis.job import Analysis
from ppidb.features.analysis.options import Analyze, Demo
from ppidb.features.analysis.simulation import simulate
from ppidb.features.command import command
from ppidb.features.loading.commands import load
from ppidb.frontends import targets
from ppidb.frontends.report.commands import report, report_path
from ppidb.store.database import Store

__all__ = ["Analysis", "analyze", "demo"]


@command(Analyze)
def analyze(db: Store, options: Analyze) -> Analysis:
    """Load, cluster, enrich, predict, evaluate and summarise.

    Steps that are done already are reused. Without annotations it only clusters.
    """
    page = None if options.report is None else report_path(options.report)
    run, complexes = job.make_clusters(db, options)
    if page:
        targets.check_target(db, page)
    found = job.summarise(db, run, complexes)
    if options.when_clustered:
        with db.released():
            options.when_clustered(db.for_caller(found))
    if not options.no_predict:
        job.predict_and_evaluate(db, run, options)
        found = job.with_predictions(db, run, found)
    if page:
        report(db, page, run.run, workers=options.workers)
    return found


@command(Demo)
def demo(db: Store, options: Demo) -> Analysis:
    """Analyse a simulated network with planted modules, as the run `demo`. Needs no download.

    It also loads simulated expression as `omics.simulated_expression`.
    """
    page = None if options.report is None else report_path(options.report)
    with tempfile.TemporaryDirectory() as scratch:
        files = simulate(Path(options.folder or scratch).expanduser(), seed=1)
        known = {name: getattr(files, name) for name in ("ontology", "annotations", "complexes")}
        found = analyze(db, files.network, **known, run="demo")
        load(db, "table", files.expression, dataset=found.dataset["dataset"])
    if page:
        report(db, page, "demo", color_by="simulated_expression.log2_change")
    return found
