"""The command `report`."""

from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import run_records
from ppidb.features.command import command
from ppidb.features.comparison.complexes import pair_with_complexes
from ppidb.features.inputs.resolving import resolve
from ppidb.features.names.lists import proteins_meant
from ppidb.features.omics.measure import dotted_measure
from ppidb.features.screens.commands import complete_screen
from ppidb.frontends import targets
from ppidb.frontends.report.options import Report
from ppidb.frontends.results import Results, prepare_predictions
from ppidb.options import Location
from ppidb.progress import task
from ppidb.store.opening import reading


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


@command(Report)
def report(db: Location, options: Report) -> Path:
    """Write one HTML file that works offline, and return its path."""
    from ppidb.frontends.report.page import render

    path = report_path(options.output)
    targets.check_target(db, path)
    with reading(db) as con:
        runs = run_records(con, options.runs)
    subject, measure, complexes = runs[0], None, None
    with targets.aside(path) as draft:
        if options.color_by is not None:
            measure = dotted_measure(
                db, subject.dataset, options.color_by, "--color-by", options.rows
            )
        elif options.rows is not None:
            raise PpidbError("--rows goes with --color-by.")
        marked = proteins_meant(db, subject.dataset, options.highlight, "--highlight")
        if options.complexes is not None:
            complexes = resolve(db, "complexes", options.complexes)
            pair_with_complexes(db, runs, complexes)
        complete_screen(db, subject, complexes)
        prepare_predictions(db, subject, options.method)
        with reading(db) as con, task("Writing the report"):
            results = Results(con, subject, options.method, complexes)
            page = render(results, [run.run for run in runs], marked, measure)
        draft.write_text(page, "utf-8", newline="\n")
    return path
