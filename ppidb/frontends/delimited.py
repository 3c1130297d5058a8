"""Values as text, for the terminal and for TSV and CSV. Imports nothing heavy."""

import csv
import json
import re
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
ROWS_AT_ONCE = 100_000
FORMULA_START = ("=", "+", "-", "@")


def visible(text: str) -> str:
    """Text that cannot steer a terminal or break a row: control characters are spelled out."""
    return CONTROL.sub(lambda found: "  " if found[0] == "\t" else repr(found[0])[1:-1], text)


def plain(value: Any) -> Any:
    """A data frame's cell as a built-in value, with None for whatever is missing."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    return None if type(value).__name__ == "NAType" or value != value else value


def as_text(value: Any) -> str:
    """A built-in value in full. A list's items are joined by |."""
    if isinstance(value, list):
        return "|".join(map(as_text, value))
    if isinstance(value, dict | bool):
        return json.dumps(value, default=str)
    return "" if value is None else str(value)


def write_delimited(frame: "pd.DataFrame", file: IO[str], format: str) -> None:
    """Write TSV, which is exact, or CSV, which is for spreadsheets.

    In CSV, text that a spreadsheet would run as a formula gets a leading apostrophe.
    """

    def cell(value: Any) -> str:
        text = as_text(value)
        first = value[0] if isinstance(value, list) and value else value
        guarded = (
            format == "csv" and isinstance(first, str) and text.lstrip().startswith(FORMULA_START)
        )
        text = f"'{text}" if guarded else text
        return visible(text) if is_terminal else text

    def cells(column: "pd.Series") -> list[str]:
        """Numbers and text are written once for each distinct value."""
        if column.dtype.kind not in "biufU" and column.dtype != "str":
            return [cell(plain(value)) for value in column]
        codes, distinct = column.factorize(use_na_sentinel=False)
        texts = [cell(plain(value)) for value in distinct]
        return [texts[code] for code in codes.tolist()]

    is_terminal = file.isatty()
    writer = csv.writer(file, delimiter="," if format == "csv" else "\t", lineterminator="\n")
    writer.writerow(cell(str(name)) for name in frame.columns)
    for first in range(0, len(frame), ROWS_AT_ONCE):
        part = frame.iloc[first : first + ROWS_AT_ONCE]
        writer.writerows(zip(*(cells(column) for _, column in part.items()), strict=True))
