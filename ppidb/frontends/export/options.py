"""The options of `export`."""

from dataclasses import KW_ONLY, dataclass

from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.clustering.options import OneRun, run_option
from ppidb.features.datasets.options import without_run_option
from ppidb.features.prediction.options import method_option
from ppidb.frontends.outputs import TABLES
from ppidb.options import Location, Options, choice, option, replace_option, required

FORMATS = (
    "xlsx",
    "tsv",
    "csv",
    "parquet",
    "gmt",
    "gaf",
    "graphml",
    "cx2",
    "hcx",
    "duckdb",
    "methods",
)


@dataclass(frozen=True)
class Export(Options):
    output: Location = required(
        "The file to write, or a folder/ for all the tables.", flags=("--output", "-o")
    )
    run: str | None = run_option()
    _: KW_ONLY
    dataset: str | None = without_run_option()
    format: str | None = option(
        None, f"{', '.join(FORMATS)}. By default the output's suffix.", choice("format", FORMATS)
    )
    table: str | None = option(
        None,
        f"{', '.join(TABLES)}, or any view with a run or dataset column. A file of one table has "
        "proteins by default for a hierarchy, and else members.",
    )
    hierarchy: bool = option(
        False,
        "In graphml or cx2, write the tree of clusters instead of the proteins. hcx always does.",
        flags=("--hierarchy",),
    )
    method: str = method_option()
    replace: bool = replace_option("Allow the output to overwrite a DuckDB file or an input.")
    workers: Workers = workers_option()


@dataclass(frozen=True, kw_only=True)
class AsGraph(OneRun):
    dataset: str | None = option(None, "A dataset instead of a run, which gives no clusters.")
