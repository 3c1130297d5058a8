"""An xlsx workbook. Text is always text, and nothing is lost to Excel's limits."""

import gc
import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from ppidb.frontends.delimited import as_text
from ppidb.frontends.methods import MethodsText
from ppidb.progress import notice

MOST_ROWS = 1_048_575  # of a sheet, below its heading
MOST_CHARACTERS = 32_767  # of a cell, in UTF-16 units
SHEET_NAME = 25  # characters, which leaves room for a number within Excel's 31
MOST_HELD = 3_000_000  # cells, at about 130 bytes each; further sheets go to disk row by row
P_VALUES = ("p", "q", "q_cluster", "p_fwer", "p_point", "p_overall", "fdr")
METHODS_WIDTH, MEANING_WIDTH = 130, 110
MARKUP = "<r>"  # XlsxWriter would take text that opens so for markup
AFTER = {"accession": ("symbol", "prey_symbol"), "fdr": ("size",)}


@dataclass(frozen=True)
class Sheet:
    name: str
    title: str
    about: str
    meaning: Callable[[str], str | None]  # of a column
    rows: pa.Table


def _in_reading_order(table: pa.Table) -> pa.Table:
    """The tables have their newer columns last, for programs that go by position."""
    names = table.column_names
    for name, anchors in AFTER.items():
        if name in names and (anchor := next((own for own in anchors if own in names), None)):
            names.remove(name)
            names.insert(names.index(anchor) + 1, name)
    return table.select(names)


def _pieces(text: str) -> list[str]:
    """Text in parts that each fit a cell. Joined end to end, they are the text."""
    size = MOST_CHARACTERS if text.isascii() else MOST_CHARACTERS // 2
    return [text[start : start + size] for start in range(0, len(text), size)]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and math.isfinite(value)


def _cells(column: pa.ChunkedArray) -> list[Any]:
    """As numbers, text or None."""
    values, kind = column.to_pylist(), column.type
    if pa.types.is_integer(kind) or pa.types.is_boolean(kind):
        return values
    if pa.types.is_floating(kind):
        return [v if v is None or math.isfinite(v) else as_text(v) for v in values]
    if pa.types.is_string(kind):
        return [v or None for v in values]
    return [v if _is_number(v) else as_text(v) or None for v in values]


def _columns(table: pa.Table) -> Iterator[tuple[str, list[Any]]]:
    """Each column's cells. Long text runs on into further columns."""
    for name in table.column_names:
        cells = _cells(table[name])
        if all(len(cell) <= MOST_CHARACTERS // 2 for cell in set(cells) if isinstance(cell, str)):
            yield name, cells
            continue
        split = [_pieces(cell or "") for cell in cells]
        for i in range(max(map(len, split))):
            if i == 1:
                notice(f"Some cells of {name} are too long for Excel; they run on to the right.")
            title = f"{name} ({i + 1})" if i else name
            yield title, [parts[i] if i < len(parts) else None for parts in split]


class _Sheet(Worksheet):
    # Attributes here are cells' addresses and styles' numbers, never a user's text. Escaping them
    # would take a fifth of the time.
    _escape_attributes = staticmethod(str)

    def write_cell(self, row: int, column: int, value: Any, style: Any) -> None:
        if isinstance(value, bool):
            self.write_boolean(row, column, value)
        elif not isinstance(value, str):
            self.write_number(row, column, value, style)
        elif value.startswith(MARKUP):
            self.write_rich_string(row, column, value[0], value[1], value[2:], style)
        else:
            self.write_string(row, column, value, style)


def _writer_of(cells: list[Any]) -> Callable[..., Any]:
    """The most direct method for a column. Unwrapped, it does not look for an address like A1."""
    distinct = set(cells) - {None}
    kinds = set(map(type, distinct))
    if kinds <= {int, float}:
        return inspect.unwrap(_Sheet.write_number)
    if kinds == {str} and not any(cell.startswith(MARKUP) for cell in distinct):
        return inspect.unwrap(_Sheet.write_string)
    return _Sheet.write_cell


class _Writer:
    def __init__(self, book: Workbook) -> None:
        self.book, self.n_cells = book, 0
        self.contents = book.add_worksheet("contents", _Sheet)
        self.text = book.add_format({"num_format": "@"})
        self.prose = book.add_format({"text_wrap": True, "valign": "top"})
        self.heading = book.add_format({"bold": True, "bg_color": "#E4ECF7", "bottom": 1})
        self.p_value = book.add_format({"num_format": "0.00E+00"})
        self.decimal = book.add_format({"num_format": "0.000"})

    def methods(self, sections: Mapping[str, Sequence[str]]) -> None:
        sheet = self.book.add_worksheet("methods", _Sheet)
        sheet.set_column(0, 0, METHODS_WIDTH)
        sheet.hide_gridlines(2)
        row = 0
        for title, lines in sections.items():
            sheet.write_cell(row, 0, title, self.heading)
            for piece in (piece for line in lines for piece in _pieces(line)):
                row += 1
                sheet.set_row(row, min(15 * (len(piece) // METHODS_WIDTH + 1) + 4, 409))
                sheet.write_cell(row, 0, piece, self.prose)
            row += 2

    def explain(self, title: str, sheets: Sequence[tuple[str, Sheet]]) -> None:
        """The first sheet: what each of the others holds, and then what their columns mean."""
        sheet, link = (
            self.contents,
            self.book.add_format({"font_color": "#2563B8", "valign": "top"}),
        )
        for column, width in enumerate((22, 24, MEANING_WIDTH)):
            sheet.set_column(column, column, width)
        sheet.hide_gridlines(2)
        sheet.write_cell(0, 0, title, self.book.add_format({"bold": True, "font_size": 14}))
        overview = [(name, own.title, own.about) for name, own in sheets]
        overview.append(("methods", "Methods", "The methods, input files and references."))
        columns = [
            (name, column, own.meaning(column) or "")
            for name, own in sheets
            for column in own.rows.column_names
        ]
        row = 2
        for second, lines in (("title", overview), ("column", columns)):
            sheet.write_row(row, 0, ("sheet", second, "meaning"), self.heading)
            for name, part, meaning in lines:
                row += 1
                sheet.set_row(row, 15 * max(len(meaning) // MEANING_WIDTH, len(part) // 24) + 16)
                sheet.write_url(row, 0, f"internal:'{name}'!A1", link, name)
                sheet.write_cell(row, 1, part, self.prose)
                sheet.write_cell(row, 2, meaning, self.prose)
            row += 2

    def _style(self, title: str, cells: list[Any]) -> Any:
        first = next((cell for cell in cells if cell is not None), None)
        if isinstance(first, float):
            return self.p_value if title in P_VALUES else self.decimal
        return self.text if isinstance(first, str) else None

    def table(self, name: str, table: pa.Table) -> str:
        """Returns the name of its first sheet."""
        name = "".join(c if c.isalnum() else "_" for c in name)[:SHEET_NAME]
        if table.num_rows > MOST_ROWS:
            notice(f"{name} has too many rows for one sheet; it runs on in {name} (2).")
        for part, start in enumerate(range(0, max(table.num_rows, 1), MOST_ROWS), 1):
            self._sheet(name if part == 1 else f"{name} ({part})", table.slice(start, MOST_ROWS))
        return name

    def _sheet(self, name: str, rows: pa.Table) -> None:
        self.n_cells += rows.num_rows * rows.num_columns
        self.book.constant_memory = self.n_cells > MOST_HELD
        sheet = self.book.add_worksheet(name, _Sheet)  # which takes that setting for itself
        self.book.constant_memory = False
        columns, writers = dict(_columns(rows)), []
        for i, (title, cells) in enumerate(columns.items()):
            widest = max((len(c) for c in cells[:500] if isinstance(c, str)), default=8)
            sheet.set_column(i, i, min(max(widest, len(title) + 2), 50) + 2)
            sheet.write_cell(0, i, title, self.heading)
            writers.append((i, _writer_of(cells), self._style(title, cells)))
        for row, values in enumerate(zip(*columns.values(), strict=True), 1):
            for (i, write, style), value in zip(writers, values, strict=True):
                if value is not None:
                    write(sheet, row, i, value, style)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, rows.num_rows, len(columns) - 1)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """The garbage collector would search the held cells again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def write_workbook(path: Path, title: str, methods: MethodsText, sheets: Iterable[Sheet]) -> None:
    """The contents, a sheet for each table, and the methods."""
    try:
        with _without_collecting():
            writer, written = _Writer(book := Workbook(path, {"tmpdir": path.parent})), []
            for sheet in sheets:
                rows = _in_reading_order(sheet.rows)
                written.append((writer.table(sheet.name, rows), replace(sheet, rows=rows[:0])))
            writer.explain(title, written)
            sections = {
                title: methods.paragraphs,
                "Notes": methods.notes,
                "Input files": methods.files,
                "References": methods.references,
            }
            writer.methods({name: lines for name, lines in sections.items() if lines})
            book.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError that it wraps
