"""Files for other tools: which format is meant, and how each is written."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.options import one_of
from ppidb.reports import methods
from ppidb.reports.delimited import visible, write_delimited
from ppidb.reports.network import Network, write_cx2, write_graphml
from ppidb.reports.results import TABLES, Results
from ppidb.store import schema
from ppidb.store.catalog import quoted
from ppidb.store.connection import NEW_FILE, Connection

FORMATS = ("xlsx", "tsv", "csv", "parquet", "gmt", "graphml", "cx2", "duckdb", "methods")
TABULAR = ("tsv", "csv", "parquet")


def format_of(path: Path, given: str | None, is_folder: bool, table: str | None) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if given is not None:
        format = one_of("format", given, FORMATS)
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
    if table is not None and format not in (*TABULAR, "xlsx"):
        raise PpidbError(f"--table goes with xlsx, {', '.join(TABULAR)}; not with {format}.")
    return format


def write_table(table: pa.Table, path: Path, format: str) -> None:
    if format == "parquet":
        import pyarrow.parquet as pq

        with path.open("wb") as binary:
            pq.write_table(table, binary)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_delimited(table.to_pandas(types_mapper=pd.ArrowDtype), file, format)


def write_methods(results: Results, path: Path) -> None:
    path.write_text(methods.describe(results).text(), "utf-8")


def _write_gmt(results: Results, path: Path) -> None:
    sets = results.records(
        """SELECT cluster, label, list(protein ORDER BY protein) AS proteins
           FROM cluster_member JOIN cluster_label USING (run, cluster)
           WHERE run = $run AND size > 1 GROUP BY cluster, label ORDER BY cluster"""
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in sets:
            cells = [f"{results.run['run']}_{row['cluster']}", row["label"] or "na"]
            file.write("\t".join(map(visible, cells + row["proteins"])) + "\n")


def _write_xlsx(results: Results, path: Path, table: str | None) -> None:
    from ppidb.reports.workbook import write_workbook

    sheets = {
        name: (results.description(name), rows)
        for name in ([table] if table else TABLES)
        if (rows := results.table(name)).num_rows or table
    }
    write_workbook(path, f"Run {results.run['run']}", methods.describe(results), sheets)


def write_file(results: Results, path: Path, format: str, table: str | None) -> None:
    """Write a run in any format but duckdb."""
    run = results.run
    if format in TABULAR:
        write_table(results.table(table or "members"), path, format)
    elif format == "xlsx":
        _write_xlsx(results, path, table)
    elif format == "gmt":
        _write_gmt(results, path)
    elif format == "methods":
        write_methods(results, path)
    elif format == "graphml":
        write_graphml(Network.read(results.con, run["dataset"], run["run"]), path)
    else:
        from html import escape  # NDEx and Cytoscape Web show a description as HTML

        about = escape(" ".join(methods.describe(results).paragraphs), quote=False)
        write_cx2(Network.read(results.con, run["dataset"], run["run"]), path, about)


def copy_database(con: Connection, path: Path) -> None:
    """Copy every table, view, macro and comment to a new file, leaving free blocks behind."""
    source = con.value("SELECT current_database()")
    copy, location = quoted(f"{source}_copy"), str(path).replace("'", "''")
    version = NEW_FILE["storage_compatibility_version"]
    con.execute(
        f"""ATTACH '{location}' AS {copy} (TYPE duckdb, READ_WRITE, STORAGE_VERSION '{version}');
            COPY FROM DATABASE {quoted(source)} TO {copy};
            USE {copy}"""
    )
    schema.upgrade(con.raw)  # COPY leaves out the comments on views' columns
    con.execute(f"USE {quoted(source)}; CHECKPOINT {copy}; DETACH {copy}")
