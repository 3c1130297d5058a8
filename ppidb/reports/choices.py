"""The measurement that a user asks the report to colour by."""

from dataclasses import dataclass

from ppidb.errors import PpidbError
from ppidb.jobs.omics import numeric_column
from ppidb.store.connection import Connection


@dataclass(frozen=True)
class Measure:
    table: str  # as SQL
    column: str


def measure(con: Connection, dataset: str, given: str) -> Measure:
    """Read TABLE.COLUMN. Either may hold dots, as R's adj.P.Val does."""
    tables = con.column(
        """SELECT table_name FROM information_schema.tables WHERE table_schema = 'omics'
           ORDER BY length(table_name) DESC"""
    )
    short = given.removeprefix("omics.")
    for text in (short, given):
        for table in tables:
            if text.lower().startswith(f"{table.lower()}."):
                return Measure(*numeric_column(con, dataset, table, text[len(table) + 1 :]))
    table, dot, column = short.partition(".")
    if not dot:
        raise PpidbError(f"--color-by takes TABLE.COLUMN, such as rna.log2FC; not {given!r}.")
    return Measure(*numeric_column(con, dataset, table, column))
