"""The options of `score`."""

from dataclasses import dataclass

from ppidb.features.clustering.options import run_option
from ppidb.options import Options, required


@dataclass(frozen=True)
class Score(Options):
    table: str = required("A table in the schema omics.", argument=True)
    column: str = required("One of its numeric columns.", argument=True)
    run: str | None = run_option()
