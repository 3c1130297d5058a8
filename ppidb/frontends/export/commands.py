"""The command `export`, and graphs for Python."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import find_run, run_record
from ppidb.features.command import command
from ppidb.features.screens.commands import complete_screen
from ppidb.frontends import targets
from ppidb.frontends.export import formats
from ppidb.frontends.export.options import AsGraph, Export
from ppidb.frontends.network import Network
from ppidb.frontends.results import Results, prepare_predictions
from ppidb.options import Location
from ppidb.progress import task
from ppidb.store import catalog
from ppidb.store.files import log_of
from ppidb.store.opening import check_name, reading

if TYPE_CHECKING:
    import igraph
    import networkx as nx

PREDICTED = {
    "predictions",
    "prediction",
    "past_prediction",
    "sources",
    "source_gain",
}  # the tables that a model is fitted for


@command(Export)
def export(db: Location, options: Export) -> Path:
    """Write a workbook, tables, gene sets, a Cytoscape network or a copy of the database.

    Returns the path. A folder gets all the workbook's tables.
    """
    path, replace = Path(options.output).expanduser(), options.replace
    is_folder = path.is_dir() or os.fspath(options.output).endswith(("/", os.sep))
    format = formats.format_of(path, is_folder, options)
    if format == "duckdb":
        return _export_database(db, path, options)
    run = find_run(db, options.run)
    with reading(db) as con:
        results = Results(con, run, options.method)
        table, usual = options.table and results.table_named(options.table), results.usual_tables()
    is_all = not table and (is_folder or format == "xlsx")
    names = usual if is_all else [table or ("proteins" if run.nested else "members")]
    if is_folder:
        targets.check_folder_target(db, path, [f"{name}.{format}" for name in names], replace)
    else:
        targets.check_target(db, path, replace)
    with (targets.aside_folder if is_folder else targets.aside)(path) as draft:
        if any(name.startswith("bait") for name in names):
            complete_screen(db, run)
        if PREDICTED.intersection(names):
            prepare_predictions(db, run, options.method)
        with reading(db) as con, task(f"Writing {path.name}"):
            results = Results(con, run, options.method)
            if format in formats.GRAPHS:
                formats.write_graph(results, draft, format, options.hierarchy)
            else:
                write = formats.write_folder if is_folder else formats.write_file
                write(results, draft, format, names)
    return path


def _export_database(db: Location, path: Path, options: Export) -> Path:
    targets.check_target(db, path, options.replace)
    check_name(path)
    with targets.aside(path) as draft:
        with reading(db) as con, task(f"Copying the whole database to {path.name}"):
            if options.run is not None:
                catalog.find(con, "run", options.run)
            formats.copy_database(con, draft)
        log_of(path.resolve()).unlink(missing_ok=True)  # it would be replayed on the copy
    return path


def _network(db: Location, options: AsGraph) -> Network:
    with reading(db) as con:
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
def to_networkx(db: Location, options: AsGraph) -> "nx.Graph":
    """A run's network.

    Nodes are proteins, with `name`, `symbol` and `degree`; edges have `weight`, `n_evidence` and
    `networks`. A screen adds the other columns of `interaction_source`, and `is_bait`. A run adds
    the lists `clusters` and `cluster_labels`, the protein's home as `cluster` and `cluster_label`,
    and as `nearest_label` that of its smallest labelled cluster.
    """
    return _network(db, options).to_networkx()


@command(AsGraph)
def to_igraph(db: Location, options: AsGraph) -> "igraph.Graph":
    """As `to_networkx`, with the same attributes. Vertices are in the order of their `name`."""
    return _network(db, options).to_igraph()
