"""What leaves the database: the HTML report, files for other tools, and graphs."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ppidb.api.clustering import run_names
from ppidb.errors import PpidbError
from ppidb.jobs import comparison
from ppidb.jobs.inputs import resolve
from ppidb.jobs.protein_lists import proteins_meant
from ppidb.jobs.runs import run_record
from ppidb.progress import task
from ppidb.reports import choices, exports, files
from ppidb.reports.network import Network
from ppidb.reports.results import TABLES, Results
from ppidb.store import catalog
from ppidb.store.connection import Location, check_name, reading, writing

if TYPE_CHECKING:
    import igraph
    import networkx as nx


def report_path(output: Location) -> Path:
    """Check the name and folder of a report. It needs no database, so it can precede all work."""
    path = Path(output).expanduser()
    files.check_folder(path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise PpidbError(
            f"A report is a web page, so end its name in .html, unlike {path.name or path}. "
            "`ppidb export` writes other formats."
        )
    return path


def report(
    db: Location,
    output: Location,
    runs: str | Sequence[str] = (),
    *,
    highlight: Location | Sequence[Location] = (),
    color_by: str | None = None,
    complexes: Location | None = None,
) -> Path:
    """Write one HTML file that works offline, and return its path.

    The first run, by default the latest, is the subject; the others are overlaid in the plots.
    `highlight` takes names, list files or loaded lists. `color_by` is TABLE.COLUMN, a measurement
    in the schema omics. `complexes` are by default those that the run was compared with.
    """
    from ppidb.reports.page import render

    path = report_path(output)
    files.check_target(db, path)
    with reading(db) as con:
        records = [run_record(con, name) for name in run_names(con, runs)]
        dataset = records[0]["dataset"]
        measure = None if color_by is None else choices.measure(con, dataset, color_by)
    with files.aside(path) as draft:
        marked = proteins_meant(db, dataset, highlight, "--highlight")
        known = None if complexes is None else resolve(db, "complexes", complexes)
        if known is not None:
            with writing(db) as con:
                for record in records:
                    comparison.pair_complexes(con, record, known)
        with reading(db) as con, task("Writing the report"):
            results = Results(con, records[0], known)
            page = render(results, [record["run"] for record in records], marked, measure)
        draft.write_text(page, "utf-8", newline="\n")
    return path


def export(
    db: Location,
    output: Location,
    run: str | None = None,
    *,
    format: str | None = None,
    table: str | None = None,
    replace: bool = False,
) -> Path:
    """Write a run, by default the latest, for another tool. Returns the path.

    `format` is xlsx, tsv, csv, parquet, gmt, graphml, cx2, methods, or duckdb for a copy of the
    whole database; by default the output's suffix says. `table` is one of the workbook's, or a view
    with a run or dataset column. A folder gets all the workbook's tables. `replace` allows the
    output to overwrite a DuckDB file or a loaded input.
    """
    path = Path(output).expanduser()
    is_folder = path.is_dir() or os.fspath(output).endswith(("/", os.sep))
    format = exports.format_of(path, format, is_folder, table)
    if is_folder:
        return _export_folder(db, path, run, format, table, replace)
    files.check_target(db, path, replace)
    if format == "duckdb":
        return _export_database(db, path, run)
    with files.aside(path) as draft, reading(db) as con, task(f"Writing {path.name}"):
        results = Results(con, run_record(con, run))
        exports.write_file(results, draft, format, table and results.table_named(table))
    return path


def _export_folder(
    db: Location, path: Path, run: str | None, format: str, table: str | None, replace: bool
) -> Path:
    files.check_folder(path)
    if path.exists() and not path.is_dir():
        raise PpidbError(f"{path} is a file, not a folder. Choose another name.")
    with reading(db) as con:
        results = Results(con, run_record(con, run))
        names = [results.table_named(table)] if table else list(TABLES)
        if path.is_dir():
            for name in [*(f"{name}.{format}" for name in names), "methods.txt"]:
                files.check_target(db, path / name, replace)
        with files.aside_folder(path) as drafts, task("Writing the tables"):
            for name in names:
                exports.write_table(results.table(name), drafts / f"{name}.{format}", format)
            exports.write_methods(results, drafts / "methods.txt")
    return path


def _export_database(db: Location, path: Path, run: str | None) -> Path:
    check_name(path)
    with files.aside(path) as draft:
        with reading(db) as con, task(f"Copying the whole database to {path.name}"):
            if run is not None:
                catalog.find(con, "run", run)
            exports.copy_database(con, draft)
        files.log_of(path.resolve()).unlink(missing_ok=True)  # it would be replayed on the copy
    return path


def _network(db: Location, run: str | None, dataset: str | None) -> Network:
    with reading(db) as con:
        if run is None and (dataset is not None or not catalog.names(con, "run")):
            return Network.read(con, catalog.find(con, "dataset", dataset), None)
        record = run_record(con, run)
        if dataset not in (None, record["dataset"]):
            raise PpidbError(
                f"The run {run} is of the dataset {record['dataset']}, not {dataset}. Give just "
                "one."
            )
        return Network.read(con, record["dataset"], record["run"])


def to_networkx(db: Location, run: str | None = None, *, dataset: str | None = None) -> "nx.Graph":
    """The network of a run, by default the latest, or of a `dataset` without clusters.

    Nodes are proteins, with `name`, `symbol` and `degree`; edges have `weight` and `n_evidence`. A
    run adds the lists `clusters` and `cluster_labels`, and their first as `cluster` and
    `cluster_label`.
    """
    return _network(db, run, dataset).to_networkx()


def to_igraph(
    db: Location, run: str | None = None, *, dataset: str | None = None
) -> "igraph.Graph":
    """As `to_networkx`, with the same attributes. Vertices are in the order of their `name`."""
    return _network(db, run, dataset).to_igraph()
