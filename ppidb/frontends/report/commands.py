"""The command `report`."""

from dataclasses import replace
from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import run_or_dataset, run_records
from ppidb.features.command import command
from ppidb.features.comparison.complexes import latest_complexes, pair_with_complexes
from ppidb.features.inputs.resolving import resolve
from ppidb.features.lists.records import list_records
from ppidb.features.names.lists import proteins_meant
from ppidb.features.omics.measure import Measure, dotted_measure
from ppidb.features.scoring.commands import dataset_to_score
from ppidb.features.screens.commands import complete_screen
from ppidb.frontends import targets
from ppidb.frontends.ahead import reading_ahead
from ppidb.frontends.report.options import Report
from ppidb.frontends.report.queries import RunQueries
from ppidb.frontends.results import Findings, Results, prepare_predictions
from ppidb.options import Location
from ppidb.progress import notice, task
from ppidb.prose import some
from ppidb.store import catalog
from ppidb.store.database import Store


def report_path(output: Location) -> Path:
    """Check the name and folder of a report. It needs no database, so it can precede all work."""
    path = Path(output).expanduser()
    targets.check_folder(path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise PpidbError(
            f"A report is a web page, so end its name in .html, unlike {path.name or path}. "
            "`ppidb export` writes other formats."
        )
    return path


def _is_of_lists(db: Store, options: Report) -> bool:
    """Whether the page is about gene lists or ranked terms, and no run."""
    with db.reading() as con:
        has_run = con.rows(
            "FROM runs_by_precedence() ANTI JOIN list_connectivity USING (run) LIMIT 1"
        )
        has_terms = options.scores or catalog.names(con, "list")
    return not options.runs and bool(options.lists or (has_terms and not has_run))


def _measures(db: Store, dataset: str, options: Report) -> tuple[Measure | None, list[Measure]]:
    """The one to colour by, and those to rank terms on: by default the same."""
    if options.rows is not None and options.color_by is None and not options.scores:
        raise PpidbError("--rows goes with --color-by or --score.")
    measure = None
    if options.color_by is not None:
        measure = dotted_measure(db, dataset, options.color_by, "--color-by", options.rows)
    scored = [
        dotted_measure(db, dataset, given, "--score", options.rows) for given in options.scores
    ]
    return measure, scored or list(filter(None, [measure]))


def _of_lists(db: Store, options: Report, dataset: str | None) -> str:
    from ppidb.frontends.report.further import further_figures
    from ppidb.frontends.report.page import list_page

    if options.highlight or options.complexes is not None:
        raise PpidbError("--highlight and --complexes go with a run. Give it with --run.")
    with db.reading() as con:
        lists = [own for own in list_records(con, options.lists) if dataset in (None, own.dataset)]
    dataset = dataset or (lists[-1].dataset if lists else dataset_to_score(db, None, None))
    measure, scored = _measures(db, dataset, options)
    with db.released(), db.reading() as con, task("Writing the report"):
        findings = Findings(con, dataset, [found.list for found in lists])
        findings.measure, findings.scored = measure, scored
        return list_page(findings, further_figures(db, findings))


def _of_run(db: Store, options: Report) -> str:
    with db.reading() as con:
        runs = run_records(con, options.runs)
        subject, complexes = runs[0], latest_complexes(con, runs[0])
    measure, scored = _measures(db, subject.dataset, options)
    marked = proteins_meant(db, subject.dataset, options.highlight, "--highlight")
    if options.complexes is not None:
        complexes = resolve(db, "complexes", options.complexes)
    if complexes:
        is_asked = options.complexes is not None
        own = [run for run in runs if is_asked or run.dataset == subject.dataset]
        pair_with_complexes(db, own, complexes)
    complete_screen(db, subject, complexes if options.complexes is not None else None)
    if "method" in options.stated and not options.no_predict:
        prepare_predictions(db, subject, options.method, options.workers)
    with db.released(), db.reading() as con, task("Writing the report"):
        results = Results(con, subject, options.method, complexes, options.lists)
        if results.lists and not options.lists:
            names = some([found.list for found in results.lists])
            notice(f"The page also holds these gene lists: {names}. --list chooses among them.")
        results.predicts, results.measure, results.scored = not options.no_predict, measure, scored
        results.notice_predictions()
        with reading_ahead(db, results, options.workers) as ahead:
            queries = RunQueries(ahead, runs)
            from ppidb.frontends.map_style import MapStyle
            from ppidb.frontends.report.further import further_figures
            from ppidb.frontends.report.page import run_page

            style = MapStyle(con, subject, measure, marked)
            return run_page(results, runs, style, further_figures(db, results), queries)


@command(Report)
def report(db: Store, options: Report) -> Path:
    """Write one HTML file that works offline, and return its path.

    Given `lists` and no run, or where there is no run, it is about the gene lists alone. It has
    the predictions that the database holds, and makes them only if `method` is given.
    """
    path = report_path(options.output)
    targets.check_target(db, path)
    with targets.atomic_file(path) as draft:
        run, dataset = run_or_dataset(db, next(iter(options.runs), None), options.dataset)
        if run and not options.runs:
            options = replace(options, runs=[run])
        is_of_lists = dataset or _is_of_lists(db, options)
        page = _of_lists(db, options, dataset) if is_of_lists else _of_run(db, options)
        draft.write_text(page, "utf-8", newline="\n")
    return path
