"""Files for other tools: which format is meant, and how each is written."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape
from pathlib import Path

import duckdb
import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.features.datasets.records import BY_HOMOLOGY
from ppidb.frontends import methods
from ppidb.frontends.delimited import visible, write_delimited
from ppidb.frontends.export.gaf import write_gaf
from ppidb.frontends.export.graphs import write_cx2, write_graphml
from ppidb.frontends.export.options import FORMATS, Export
from ppidb.frontends.network import Hierarchy, Network
from ppidb.frontends.results import Findings, Results
from ppidb.frontends.targets import METHODS_FILE
from ppidb.progress import notice
from ppidb.prose import listed
from ppidb.store import schema
from ppidb.store.connection import Connection, quoted
from ppidb.store.namespaces import SEARCH_BOTH
from ppidb.store.opening import STORAGE_VERSION
from ppidb.store.rows import Rows

TABULAR, GRAPHS = ("tsv", "csv", "parquet"), ("graphml", "cx2", "hcx")
Awaited = Mapping[str, Callable[[], pa.Table]]  # tables by their names


def format_of(path: Path, is_folder: bool, options: Export) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if options.format is not None:
        format = options.format
    elif is_folder:
        format = "tsv"
    elif suffix in FORMATS:
        format = suffix
    elif suffix == "txt" and "methods" in path.stem.lower():
        format = "methods"
    else:
        raise PpidbError(
            f"The name {path.name} does not say which format to write. End it in "
            f".{', .'.join(FORMATS[:-1])}, or give --format: {', '.join(FORMATS)}."
        )
    if is_folder and format not in TABULAR:
        raise PpidbError(f"A folder takes {', '.join(TABULAR)} tables. For {format}, name a file.")
    if options.table is not None and format not in (*TABULAR, "xlsx"):
        raise PpidbError(f"--table goes with xlsx, {', '.join(TABULAR)}; not with {format}.")
    if options.hierarchy and format not in GRAPHS:
        raise PpidbError(f"--hierarchy goes with {listed(GRAPHS, 'or')}; not with {format}.")
    return format


def write_table(table: pa.Table, path: Path, format: str) -> None:
    if format == "parquet":
        import pyarrow.parquet as pq

        with path.open("wb") as binary:
            pq.write_table(table, binary)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_delimited(Rows(table.to_pydict()), file, format, is_whole_file=True)


def write_methods(results: Findings, path: Path) -> None:
    path.write_text(methods.describe(results).text(), "utf-8")


def _write_gmt(results: Findings, path: Path) -> None:
    mark = f" ({BY_HOMOLOGY})" * bool(results.transferred.remark)
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in results.rows("FROM export_gene_sets($run)"):
            cells = [f"{results.title}_{row['cluster']}", row["name"] + mark]
            file.write("\t".join(map(visible, cells + row["proteins"])) + "\n")


TEXTS = {"gmt": _write_gmt, "gaf": write_gaf, "methods": write_methods}


def write_text(results: Findings, path: Path, format: str) -> None:
    TEXTS[format](results, path)


def _write_xlsx(results: Findings, path: Path, tables: Awaited) -> None:
    from ppidb.frontends.export.workbook import Sheet, write_workbook

    sheets = (
        Sheet(name, *results.described(name), rows)
        for name, read in tables.items()
        if (rows := read()).num_rows or len(tables) == 1
    )
    write_workbook(path, results.title, methods.describe(results), sheets)


def write_file(results: Findings, path: Path, format: str, tables: Awaited) -> None:
    """A workbook, or else the one table."""
    if format == "xlsx":
        _write_xlsx(results, path, tables)
    else:
        ((name, read),) = tables.items()
        if not (rows := read()).num_rows:
            notice(f"The table {name} has no rows for {results.title}.")
        write_table(rows, path, format)


def write_graph(results: Results, path: Path, format: str, hierarchy: bool) -> None:
    run = results.run
    graph = (Hierarchy if hierarchy or format == "hcx" else Network).read(
        results.con, run.dataset, run.run
    )
    if format == "graphml":
        write_graphml(graph, path)
    else:  # NDEx and Cytoscape Web show a description as HTML
        write_cx2(graph, path, escape(" ".join(methods.describe(results).paragraphs), quote=False))


def write_folder(results: Findings, folder: Path, format: str, tables: Awaited) -> None:
    for name, read in tables.items():
        write_table(read(), folder / f"{name}.{format}", format)
    write_methods(results, folder / METHODS_FILE)


def copy_database(con: Connection, path: Path) -> None:
    """Copy every table, view, macro and comment to a new file, leaving free blocks behind."""
    with suppress(duckdb.TransactionException):
        con.raw.rollback()  # beside this program's own writer, reading is a read-only transaction
    source = con.value("SELECT current_database()")
    copy, location = quoted(f"{source}_copy"), str(path).replace("'", "''")
    try:
        con.execute(
            f"""ATTACH '{location}' AS {copy}
                    (TYPE duckdb, READ_WRITE, STORAGE_VERSION '{STORAGE_VERSION}');
                COPY FROM DATABASE {quoted(source)} TO {copy};
                USE {copy}"""
        )
        schema.describe(con.raw)  # COPY leaves out the comments on views' columns
        con.execute(f"USE {quoted(source)}; {SEARCH_BOTH}; CHECKPOINT {copy}; DETACH {copy}")
    except duckdb.Error as error:
        if path.name not in str(error):
            raise
        raise OSError(
            str(error).rpartition(": ")[2]
        ) from None  # the copy's fault, not the source's
