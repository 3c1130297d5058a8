"""Values as text, for the terminal and for TSV and CSV. Imports nothing heavy."""

import csv
import io
import json
import math
import re
from decimal import Decimal
from types import NoneType
from typing import IO, Any

from ppidb.store.rows import Rows

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
BYTE_ORDER_MARK = "\ufeff"
FORMULA_START = ("=", "+", "-", "@")


def visible(text: str) -> str:
    """Text that cannot steer a terminal or break a row: control characters are spelled out."""
    return CONTROL.sub(lambda found: "  " if found[0] == "\t" else repr(found[0])[1:-1], text)


def as_json(value: Any, indent: str | None = None) -> str:
    """A built-in value as JSON: on one line, or on many that follow this `indent`.

    Python's own writer has no way to keep a decimal's digits, and its Infinity is not JSON.
    """
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, float) and not math.isfinite(value):
        return f'"{value}"'
    if not (value and isinstance(value, list | dict)):
        return json.dumps(value, default=str)
    inner = None if indent is None else f"{indent} "
    if isinstance(value, list):
        ends, items = "[]", [as_json(item, inner) for item in value]
    else:
        ends, items = "{}", [f"{json.dumps(str(k))}: {as_json(v, inner)}" for k, v in value.items()]
    if inner is None:
        return ends[0] + ", ".join(items) + ends[1]
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{ends[1]}"


def is_flat(items: list[Any]) -> bool:
    """Whether a list's items can be told apart once they are joined."""
    return not any(item is None or isinstance(item, list | dict) for item in items)


def as_text(value: Any, exact: bool = False) -> str:
    """A built-in value in full. A list's items are joined by |, unless that is not `exact`."""
    if isinstance(value, list):
        texts = [as_text(item) for item in value]
        if exact and (not is_flat(value) or any("|" in text for text in texts)):
            return as_json(value)
        return "|".join(texts)
    if isinstance(value, dict | bool | Decimal):
        return as_json(value)
    return "" if value is None else str(value)


def write_delimited(
    rows: Rows, file: IO[str], format: str, is_whole_file: bool, exact: bool = False
) -> None:
    """Write TSV, which is exact, or CSV, which is for spreadsheets.

    In CSV, text that a spreadsheet would run as a formula gets a leading apostrophe. A CSV file
    that is not all ASCII opens with a byte order mark, without which Excel misreads UTF-8.
    """

    def cell(value: Any) -> str:
        text = as_text(value, exact)
        first = value[0] if isinstance(value, list) and value else value
        guarded = (
            format == "csv" and isinstance(first, str) and text.lstrip().startswith(FORMULA_START)
        )
        text = f"'{text}" if guarded else text
        return visible(text) if is_terminal else text

    def cells(column: list[Any]) -> list[Any]:
        """The writer makes the same text of numbers, and of text that needs no guard."""
        written_as_is = {int, float, NoneType, *(() if format == "csv" or is_terminal else [str])}
        return column if set(map(type, column)) <= written_as_is else list(map(cell, column))

    is_terminal = file.isatty()
    drafted = io.StringIO() if format == "csv" and is_whole_file else None
    writer = csv.writer(
        drafted or file, delimiter="," if format == "csv" else "\t", lineterminator="\n"
    )
    writer.writerow(map(cell, rows.columns))
    writer.writerows(zip(*map(cells, rows.columns.values()), strict=True))
    if drafted:
        text = drafted.getvalue()
        file.write(text if text.isascii() else BYTE_ORDER_MARK + text)
