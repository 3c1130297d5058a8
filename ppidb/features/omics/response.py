"""What `active` reads of a table, and whether the table still says so.

Any client may edit a table, and nothing records that. So its values are compared at each use.
"""

import csv
import hashlib
import io
from bisect import bisect_left, bisect_right
from typing import Any

import duckdb

from ppidb.errors import PpidbError
from ppidb.features.omics.match import Match
from ppidb.features.omics.measure import Measure, numeric_columns, sense_of, values_of
from ppidb.features.omics.roles import ROW_GROUP, column_types
from ppidb.store import omics
from ppidb.store.connection import Connection
from ppidb.store.rows import Rows

DIRECTED = ("signed", "ratio")


def _strength(value: float, read_as: str) -> float:
    """Higher is stronger, and where there is a direction 0 is no change. Only the order counts."""
    return {"ratio": value - 1, "p-values": -value, "ranks": -value}.get(read_as, value)


def responses(con: Connection, dataset: str, chosen: Measure, signs: Measure | None) -> Rows:
    """Each protein with its value, and its strength, which is signed if it has a direction."""
    values, read_as = values_of(con, dataset, chosen), str(chosen.read_as)
    strengths = {protein: _strength(value, read_as) for protein, value in values.items()}
    if signs:
        sense = sense_of(con, dataset, signs)
        if read_as in DIRECTED or sense not in DIRECTED:
            raise PpidbError(
                "--sign-from gives directions to a column that has none, from one that has."
            )
        changes = {
            p: _strength(value, sense) for p, value in values_of(con, dataset, signs).items()
        }
        strengths = {
            protein: rank * ((changes[protein] > 0) - (changes[protein] < 0))
            for protein, rank in _mid_ranks(strengths).items()
            if protein in changes
        }
    rows = [(protein, values[protein], strength) for protein, strength in strengths.items()]
    return Rows.of(["protein", "value", "strength"], rows)


def _mid_ranks(values: dict[str, float]) -> dict[str, float]:
    rising = sorted(values.values())
    return {
        protein: (bisect_left(rising, value) + bisect_right(rising, value) + 1) / 2
        for protein, value in values.items()
    }


def checksum(measured: Rows) -> str:
    """Runs store it, so the same values must give the same one in every release."""
    text, rows = io.StringIO(), zip(*measured.columns.values(), strict=True)
    csv.writer(text, lineterminator="\n").writerows([list(measured.columns), *rows])
    return hashlib.sha256(text.getvalue().encode()).hexdigest()


def _can_be_read(con: Connection, dataset: str, chosen: Measure, signs: Measure | None) -> bool:
    """Asked first, since a query that fails would end a transaction."""
    name = next((n for n in omics.names(con) if omics.table_sql(n) == chosen.table), None)
    if name is None:
        return False
    types = column_types(con, name)
    columns = {measure.column for measure in (chosen, signs) if measure}
    if "protein" not in types or not columns.issubset(numeric_columns(types)):
        return False
    group = f"{ROW_GROUP}::VARCHAR" if ROW_GROUP in types else "NULL"
    groups = con.column(f"SELECT DISTINCT {group} FROM {chosen.table} WHERE {group} IS NOT NULL")
    if chosen.rows not in (groups or [None]):
        return False
    return not omics.is_loaded(con, name) or Match(name, dataset).is_intact(con)


def is_unchanged(con: Connection, dataset: str, made_with: dict[str, Any]) -> bool:
    """Whether the table gives what it gave the run that has these options."""
    table, rows, sign_from = (made_with[key] for key in ("omics_table", "row_group", "sign_from"))
    chosen = Measure(table, made_with["omics_column"], rows, made_with["read_as"])
    signs = Measure(table, sign_from, rows) if sign_from else None
    try:
        return (
            _can_be_read(con, dataset, chosen, signs)
            and checksum(responses(con, dataset, chosen, signs)) == made_with["values"]
        )
    except (PpidbError, duckdb.CatalogException, duckdb.BinderException):
        return False  # its signs are none any more, or it is a view of something that is gone
