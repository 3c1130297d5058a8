"""A source of further evidence: which columns may hold names, and which hold numbers."""

from collections.abc import Sequence
from typing import Any

from ppidb.errors import PpidbError
from ppidb.reading.content import Column, contents_of
from ppidb.reading.layout import Layout

SET_HEADING = (
    r".*(pfam|domain|interpro|family|signature|motif|gene_?set|pathway|complex|cluster|module"
    r"|group).*|set|term"
)
NAME_HEADING = r".*(entrez|gene|protein|node).*|.*id[ab12]?|source|target|from|to|a|b"
MOST_LABELS = 12  # columns that are tried as names


def _parameters(labels: list[Column], numbers: list[Column], width: int | None) -> dict[str, Any]:
    return {
        "labels": [column.index + 1 for column in labels],
        "numbers": [column.index + 1 for column in numbers],
        "label_headings": [column.heading or str(column) for column in labels],
        "number_headings": [column.heading or str(column) for column in numbers],
        "width": width,
    }


def _is_label(column: Column, columns: Sequence[Column]) -> bool:
    """Whole numbers are identifiers where their heading or their place says so, and else counts."""
    if not column.holds("whole"):
        return not column.holds("number")
    if column is columns[0] or column.heading:
        return column is columns[0] or column.is_headed(f"{NAME_HEADING}|{SET_HEADING}")
    return column is columns[1] and (len(columns) == 2 or columns[0].holds("number"))


def _is_group_a_line(layout: Layout) -> bool:
    cells = (cell for _, row in layout.rows for cell in row)
    has_decimals = any(contents_of(cell) & {"number", "whole"} == {"number"} for cell in cells)
    return layout.width > 3 and layout.is_ragged and not layout.header and not has_decimals


def source_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any] | None:
    """The columns to read, which `stated` limits; or None when each line is a group."""
    if not stated and _is_group_a_line(layout):
        return None
    columns = [layout.find(column) for column in stated] or [
        column for column in layout.data if column.key != "gweight"
    ]
    if len(columns) < 2:
        raise PpidbError(
            "A source needs two columns or more: pairs of genes, genes and their sets, or genes "
            f"and their measurements. {layout.describe()}"
        )
    labels = [column for column in columns if _is_label(column, columns)]
    if not labels:
        raise PpidbError(
            f"No column that is read names genes, so any --columns must include theirs. "
            f"{layout.describe()}"
        )
    numbers = [column for column in columns if column not in labels]
    return _parameters(labels[:MOST_LABELS], numbers, layout.width if layout.header else None)


# BLAST's and DIAMOND's format 6: query, subject, nine statistics, and the bit score.
BLAST_COLUMNS = _parameters(
    [Column(0, "query", []), Column(1, "subject", [])], [Column(11, "bit score", [])], None
)
