"""A table whose rows each give one gene's names."""

from collections.abc import Sequence
from typing import Any

from ppidb.errors import PpidbError
from ppidb.reading.content import Column
from ppidb.reading.layout import Layout
from ppidb.reading.roles import IDENTIFIER, NO_IDENTIFIER, Casting, Role

ROLES = (Role("names", "names", "name whole", several="all"),)
SPACED = r"gene(names?|synonyms?).*"  # UniProt puts spaces between these


def _holds_names(column: Column) -> bool:
    """A description, a chromosome, a status or a length is no name."""
    if column.variety <= 0.1 or column.is_headed(NO_IDENTIFIER):
        return False
    if column.holds("whole"):
        return not column.heading or column.is_headed(IDENTIFIER)
    return column.holds("name") or (column.holds("text") and column.is_headed(SPACED))


def alias_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any]:
    columns = [layout.find(column) for column in stated] or layout.data
    if not stated and len(columns) > 2:
        columns = sorted(filter(_holds_names, columns), key=lambda column: column.holds("whole"))
    if len(columns) < 2:
        raise PpidbError(f"An alias table needs two columns of names. {layout.describe()}")
    cast = Casting(layout, ROLES)
    cast.give("names", *columns)
    return cast.parameters() | {"spaced": [c.index + 1 for c in columns if c.is_headed(SPACED)]}
