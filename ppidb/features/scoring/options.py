"""The options of `score`."""

from dataclasses import dataclass
from typing import Any

from ppidb.features.clustering.options import run_option
from ppidb.options import Options, option, required


def rows_option() -> Any:
    return option(
        None,
        "Where the table has several rows for a gene, as for each cell type: which to use.",
        lambda given, flag: str(given),
    )


@dataclass(frozen=True)
class Score(Options):
    table: str = required("A table in the schema omics.", argument=True)
    column: str = required("One of its numeric columns.", argument=True)
    run: str | None = run_option()
    rows: str | None = rows_option()
