"""Text to numbered rows, with a tab between cells whatever the file used."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ppidb.errors import PpidbError
from ppidb.reading.text import MAX_LINE, check_lines, line_too_long

HEAD_LINES, HEAD_SIZE = 400, 2**21
COMMENT = re.compile(r'(?!#(N/A|[A-Z/0]+[!?])) *("?[#!]|```)')

csv.field_size_limit(MAX_LINE)


def head_lines(text: str) -> list[str]:
    """The first lines, whole but for any that is longer than a head may be."""
    lines = text[:HEAD_SIZE].split("\n", HEAD_LINES)
    return (lines[:-1] if len(text) > HEAD_SIZE and lines[1:] else lines)[:HEAD_LINES]


def spread_lines(text: str) -> list[str]:
    """As many lines again, at even steps through the rest: a sorted file's head may mislead."""
    start = sum(len(line) + 1 for line in head_lines(text))
    steps = range(start - 1, len(text), max((len(text) - start) // HEAD_LINES, 1))
    starts = sorted({text.find("\n", step) + 1 for step in steps} - {0, len(text)})
    size = HEAD_SIZE // HEAD_LINES
    return [text[i : i + size].partition("\n")[0] for i in starts]


def split(line: str, delimiter: str) -> list[str]:
    """One line's cells, for looking at a file's head."""
    if delimiter == "\t":
        cells = [cell.strip() for cell in line.split("\t")]
        cells = [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]
    else:
        text = line.strip() if delimiter == " " else line
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def choose_delimiter(lines: Sequence[str]) -> str:
    """Tab, semicolon, comma or space: the first that splits most lines, and splits them evenly."""
    if stated := re.fullmatch(r'"?sep=([\t;,|])"?\s*', lines[0]):
        return stated[1]
    rows = [line for line in lines if line.strip() and not COMMENT.match(line)]
    ends_in_table = len(rows) > 3 and all(row.count("\t") > 2 for row in rows[-3:])
    if ends_in_table or 2 * sum("\t" in row for row in rows) >= len(rows):
        return "\t"
    widths = {
        delimiter: Counter(n for row in rows if (n := len(split(row, delimiter))) > 1)
        for delimiter in "\t;, "
    }
    if widths[" "].total() * 2 > len(rows) and not any(
        re.search(r"\D,|,\D", row) for row in rows[1:] or rows
    ):
        widths[","].clear()  # decimal commas between spaces
    enough = max(1, min(len(rows) / 2, max(counts.total() for counts in widths.values())))
    if widths["\t"].total() >= enough or not any(widths.values()):
        return "\t"
    marks = [mark for mark in ";," if widths[mark].total() >= enough]
    return max(marks, key=lambda mark: max(widths[mark].values()), default=" ")


def numbered(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[pa.Table]:
    """Rows that are cells already. Tabs and line breaks within a cell become spaces."""
    lines, texts = [], []
    for line, cells in rows:
        lines.append(line)
        texts.append("\0".join(cells))
    column = pc.replace_substring_regex(pa.array(texts, pa.large_string()), "[\t\r\n]+", " ")
    yield pa.table(
        {"line": pa.array(lines, pa.int64()), "text": pc.replace_substring(column, "\0", "\t")}
    )


def _quoted_rows(text: str, delimiter: str, start: int) -> Iterator[tuple[int, list[str]]]:
    # A quote in a comment opens nothing, and spaces after a closing quote do no harm.
    text = re.sub(r"(?m)^[#!].*", lambda line: line[0].replace('"', ""), text)
    ending = re.escape(delimiter)
    text = re.sub(r"(?m) +$|^ +" if delimiter == " " else rf'(?m)(?<=") +(?={ending}|$)', "", text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start
    try:
        for cells in reader:
            end = start + reader.line_num
            if end - line > 1:
                # Two stray quotes would swallow the rows between them.
                inner = [part for cell in cells if "\n" in cell for part in cell.split("\n")]
                if (
                    sum(part.count(delimiter) for part in inner)
                    >= max(len(cells) - 1, 1) * (end - line - 1)
                    and len(cells) < 8
                ):
                    raise csv.Error(f"it closes only on line {end - 1}")
            yield line, cells
            line = end
    except csv.Error as error:
        raise PpidbError(
            f'Line {line} has a stray quote (") that would swallow cells or rows: {error}. '
            "Remove it, or double it inside a quoted cell."
        ) from None


def tabbed(
    blocks: Iterable[str], delimiter: str, quoting: bool, most_lines: int, start: int
) -> Iterator[pa.Table]:
    """Tables of `line` and `text`. With `quoting`, quotes work as they do in CSV."""
    for text in blocks:
        n_lines = text.count("\n")
        check_lines(start + n_lines - 1, most_lines)
        lines = pc.split_pattern_regex(pa.array([text], pa.large_string()), "\n").flatten()
        lengths = pc.binary_length(lines).to_numpy()
        if lengths.max() > MAX_LINE:
            raise line_too_long(start + int(lengths.argmax()))
        if quoting and '"' in text:
            yield from numbered(_quoted_rows(text, delimiter, start))
        else:
            if delimiter == " ":
                lines = pc.utf8_trim_whitespace(lines)
                if "  " in text:
                    lines = pc.replace_substring_regex(lines, " +", " ")
            if delimiter != "\t":
                lines = pc.replace_substring(lines, delimiter, "\t")
            yield pa.table({"line": start + np.arange(len(lines)), "text": lines})
        start += n_lines
