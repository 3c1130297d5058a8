"""The columns of a source of further evidence: which may hold names, and which hold numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ppidb.errors import PpidbError
from ppidb.reading.layout import Layout, filled_width, is_number

SET_HEADING = (
    r".*(pfam|domain|interpro|family|signature|motif|gene_?set|pathway|complex|cluster|module"
    r"|group).*|set|term"
)
NAME_HEADING = r".*(entrez|gene|protein|node).*|(.*_)?id(_?[ab12])?|source|target|from|to|a|b"
MOST_LABELS = 12  # columns that are tried as names


def _parameters(layout: Layout, labels: list[int], numbers: list[int]) -> dict[str, Any]:
    def headings(columns: list[int]) -> list[str]:
        return [(layout.header[i] if layout.header else "") or f"column {i + 1}" for i in columns]

    return {
        "labels": [i + 1 for i in labels],
        "numbers": [i + 1 for i in numbers],
        "label_headings": headings(labels),
        "number_headings": headings(numbers),
        "width": layout.width if layout.header else None,
    }


def _is_label(layout: Layout, column: int, columns: Sequence[int]) -> bool:
    """Whole numbers are identifiers where their heading or their place says so, and else counts."""
    values = layout.values(column)
    if not layout.is_numeric(column):
        return True
    if any(is_number(v) and not v.removesuffix(".0").isdecimal() for v in values):
        return False
    if column == columns[0]:
        return True
    if layout.header:
        return bool(re.fullmatch(f"{NAME_HEADING}|{SET_HEADING}", layout.names[column]))
    return column == columns[1] and (len(columns) == 2 or layout.is_numeric(columns[0]))


def _is_group_a_line(layout: Layout) -> bool:
    widths = Counter(filled_width(cells) for _, cells in layout.rows)
    is_ragged = layout.width > 3 and 10 * max(widths.values()) < 9 * len(layout.rows)
    has_decimals = any(is_number(c) and not c.isdecimal() for _, row in layout.rows for c in row)
    return is_ragged and not layout.header and not has_decimals


def source_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any] | None:
    """The columns to read, which `stated` limits; or None when each line is a group."""
    if not stated and _is_group_a_line(layout):
        return None
    columns = [layout.find(column) for column in stated] or [
        i for i in layout.data_columns() if layout.names[i : i + 1] != ["gweight"]
    ]
    if len(columns) < 2:
        raise PpidbError(
            "A source needs two columns or more: pairs of genes, genes and their sets, or genes "
            f"and their measurements. {layout.describe()}"
        )
    labels = [i for i in columns if _is_label(layout, i, columns)]
    if not labels:
        raise PpidbError(
            f"No column that is read names genes, so any --columns must include theirs. "
            f"{layout.describe()}"
        )
    return _parameters(layout, labels[:MOST_LABELS], [i for i in columns if i not in labels])


# BLAST's and DIAMOND's format 6: query, subject, nine statistics, and the bit score.
BLAST_COLUMNS = _parameters(Layout([]), [0, 1], [11]) | {
    "label_headings": ["query", "subject"],
    "number_headings": ["bit score"],
}
