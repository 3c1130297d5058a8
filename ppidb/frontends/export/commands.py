"""The command `export`, and graphs for Python."""

import os
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import find_run, notice_outdated, run_or_dataset, run_record
from ppidb.features.command import command
from ppidb.features.datasets.records import notice_transferred
from ppidb.features.lists.records import holds_only_lists, list_records
from ppidb.features.screens.commands import complete_screen
from ppidb.frontends import targets
from ppidb.frontends.ahead import reading_ahead
from ppidb.frontends.export import formats
from ppidb.frontends.export.options import AsGraph, Export
from ppidb.frontends.network import Network
from ppidb.frontends.results import Findings, Results, prepare_predictions
from ppidb.progress import task
from ppidb.store import catalog
from ppidb.store.database import Store
from ppidb.store.files import log_of
from ppidb.store.opening import check_name

if TYPE_CHECKING:
    import igraph
    import networkx as nx

# The tables that a model is fitted for.
PREDICTED = {"predictions", "prediction", "past_prediction", "sources", "source_gain"}


@command(Export)
def export(db: Store, options: Export) -> Path:
    """Write a workbook, tables, gene sets, a Cytoscape network or a copy of the database.

    Returns the path. A folder gets all the workbook's tables. Predictions are those that the
    database holds, and are made only if `method` or `table` asks for them.
    """
    path = Path(options.output).expanduser()
    is_folder = path.is_dir() or os.fspath(options.output).endswith(("/", os.sep))
    format = formats.format_of(path, is_folder, options)
    if format == "duckdb":
        return _export_database(db, path, options)
    name, dataset = run_or_dataset(db, options.run, options.dataset)
    with db.reading() as con:
        is_without_run = dataset or (name is None and holds_only_lists(con))
    if is_without_run:
        return _export_without_run(db, path, format, is_folder, replace(options, dataset=dataset))
    run = find_run(db, name)
    with db.reading() as con:
        notice_transferred(con, run.dataset)
        results = Results(con, run, options.method)
        table, usual = options.table and results.table_named(options.table), results.usual_tables()
    is_all = not table and (is_folder or format == "xlsx")
    names = usual if is_all else [table or ("proteins" if run.nested else "members")]
    with _draft(db, path, is_folder, [f"{name}.{format}" for name in names], options) as draft:
        if any(name.startswith("bait") for name in names):
            complete_screen(db, run)
        has_methods = is_all or format == "methods"
        if table in PREDICTED or (has_methods and "method" in options.stated):
            prepare_predictions(db, run, options.method, options.workers)
        with db.released(), db.reading() as con, task(f"Writing {path.name}"):
            results = Results(con, run, options.method)
            if has_methods or table in PREDICTED:
                results.notice_predictions()
            if format in formats.GRAPHS:
                formats.write_graph(results, draft, format, options.hierarchy)
            else:
                _write_tables(db, results, draft, format, names, options)
    return path


def _export_without_run(
    db: Store, path: Path, format: str, is_folder: bool, options: Export
) -> Path:
    """Gene lists, or a dataset that has no clusters."""
    if format in (*formats.GRAPHS, "gmt"):
        raise PpidbError(f"{format} needs a run. Give `ppidb hits` a --network.")
    with db.reading() as con:
        lists = [own for own in list_records(con) if options.dataset in (None, own.dataset)]
        chosen = options.dataset or lists[-1].dataset, [found.list for found in lists]
        findings = Findings(con, *chosen)
        notice_transferred(con, chosen[0])
        if not (usual := findings.usual_tables()):
            raise PpidbError(
                f"The dataset {chosen[0]} has no results yet. `ppidb cluster` makes some."
            )
        names = usual if is_folder or format == "xlsx" else usual[:1]
        names = [findings.table_named(options.table)] if options.table else names
    files = [f"{name}.{format}" for name in names]
    with _draft(db, path, is_folder, files, options) as draft, db.released(), db.reading() as con:
        _write_tables(db, Findings(con, *chosen), draft, format, names, options)
    return path


def _write_tables(
    db: Store, findings: Findings, draft: Path, format: str, names: list[str], options: Export
) -> None:
    """Each is written while the next is read."""
    if format in formats.TEXTS:
        return formats.write_text(findings, draft, format)
    with reading_ahead(db, findings, options.workers) as ahead:
        tables = {name: ahead.read(type(findings).table, name) for name in names}
        write = formats.write_folder if draft.is_dir() else formats.write_file
        return write(findings, draft, format, tables)


def _draft(
    db: Store, path: Path, is_folder: bool, files: list[str], options: Export
) -> AbstractContextManager[Path]:
    if is_folder:
        targets.check_folder_target(db, path, files, options.replace)
        return targets.atomic_folder(path)
    targets.check_target(db, path, options.replace)
    return targets.atomic_file(path)


def _export_database(db: Store, path: Path, options: Export) -> Path:
    targets.check_target(db, path, options.replace)
    check_name(path)
    with targets.atomic_file(path) as draft:
        with db.released(), db.reading() as con, task(f"Copying the whole database to {path.name}"):
            if options.run is not None:
                catalog.find(con, "run", options.run)
            notice_outdated(con)
            formats.copy_database(con, draft)
        log_of(path.resolve()).unlink(missing_ok=True)  # it would be replayed on the copy
    return path


def _network(db: Store, options: AsGraph) -> Network:
    with db.reading() as con:
        if options.run is None and (options.dataset is not None or not catalog.names(con, "run")):
            return Network.read(con, catalog.find(con, "dataset", options.dataset), None)
        run = run_record(con, options.run)
        if options.dataset not in (None, run.dataset):
            raise PpidbError(
                f"The run {run.run} is of the dataset {run.dataset}, not {options.dataset}. Give "
                "just one."
            )
        return Network.read(con, run.dataset, run.run)


@command(AsGraph)
def to_networkx(db: Store, options: AsGraph) -> "nx.Graph":
    """A run's network.

    Nodes are proteins, with `name`, `symbol` and `degree`; edges have `weight`, `n_evidence` and
    `networks`. A screen adds the other columns of `interaction_source`, and `is_bait`. A run adds
    the lists `clusters` and `cluster_labels`, the protein's home as `cluster` and `cluster_label`,
    and as `nearest_label` that of its smallest labelled cluster.
    """
    return _network(db, options).to_networkx()


@command(AsGraph)
def to_igraph(db: Store, options: AsGraph) -> "igraph.Graph":
    """As `to_networkx`, with the same attributes. Vertices are in the order of their `name`."""
    return _network(db, options).to_igraph()
