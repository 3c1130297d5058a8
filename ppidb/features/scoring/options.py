"""The options of `score`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.features.clustering.options import run_option
from ppidb.features.datasets import options as datasets
from ppidb.features.inputs.options import Given, TableReading, several
from ppidb.options import Options, group, names, number, option, replace_option, required
from ppidb.store.definitions import default


def table_argument() -> Any:
    return required("A table in the schema omics.", argument=True)


def rows_option() -> Any:
    return option(
        None,
        "Where the table has several rows for a gene, as for each cell type: which to use.",
        lambda given, flag: str(given),
    )


@dataclass(frozen=True)
class Score(Options):
    table: Given = required(
        "A file with a row for each gene, or a table in the schema omics. In Python, also a data "
        "frame.",
        argument=True,
    )
    column: Sequence[str] = required("One or more of its numeric columns.", names, argument=True)
    run: str | None = run_option()
    rows: str | None = rows_option()
    _: KW_ONLY
    terms: bool = option(False, "Rank terms and complexes, not clusters.", flags=("--terms",))
    dataset: str | None = option(None, "With --terms: the dataset; by default the run's.")
    annotations: Sequence[Given] = option(
        (),
        "With --terms, in place of a dataset: GO annotations or gene sets. All their measured "
        "genes are ranked. Repeatable.",
        several,
    )
    ontology: Given = datasets.ontology_option()
    aliases: Sequence[Given] = datasets.aliases_option()
    complexes: Given = option(
        None, "With --terms: known complexes to rank too, beside any that the dataset has met."
    )
    correlation: float = option(
        default("correlation"),
        "The correlation to allow for between the genes of a set; 0 takes them as independent.",
        number(0, 1),
    )
    replace: bool = replace_option("Load a file again that has changed.")
    reading: TableReading = group(TableReading, "Reading the table")
