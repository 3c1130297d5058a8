"""Where a table starts in a file, and whether its first row names the columns."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.reading.cells import COMMENT

Row = tuple[int, list[str]]  # line number and cells

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "."}
NUMBER = re.compile(r"[-+]?((\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|inf(inity)?)", re.I)
HEADING_WORDS = re.compile(
    r"(prot(ein)?|gene|node|vertex|interactor|partner|bait|prey|source|target|from|to|name|id"
    r"|identifier|symbol|alias(es)?|synonym|y?orf|locus|uniprot(kb)?|accession|entrez|ensembl|entry"
    r"|score|weight|confidence|cluster|complex|module|community|group|member|contaminant"
    r"|official|systematic|standard|majority|common|old|new|term|go|subunit|regulat(or|ed)|"
    r"v(?=[12]))s?"
)


@lru_cache(maxsize=4096)  # every format asks about the same first rows
def column_name(cell: str) -> str:
    return re.sub(r"[\W_]+", "_", cell.lower()).strip("_")


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell))


def is_heading(cell: str) -> bool:
    """Whether a cell is made of the words that columns are named with."""
    rest, n_words = HEADING_WORDS.subn("", cell.lower())
    return n_words > 0 and bool(re.fullmatch(r"[\W_]*[ab12]?[\W_]*", rest))


def filled_width(cells: list[str]) -> int:
    return max((i for i, cell in enumerate(cells, 1) if cell), default=0)


@dataclass
class Layout:
    """A table's header, if any, and its first rows. Columns count from 0."""

    rows: list[Row]
    header: list[str] = field(default_factory=list)
    header_line: int = 0
    first_line: int = 1

    @property
    def names(self) -> list[str]:
        return [column_name(cell) for cell in self.header]

    @property
    def width(self) -> int:
        return filled_width(self.header) or max(
            (filled_width(cells) for _, cells in self.rows), default=0
        )

    def values(self, column: int) -> list[str]:
        cells = (cells[column] for _, cells in self.rows if column < len(cells))
        return [cell for cell in cells if cell.lower() not in MISSING]

    def is_numeric(self, column: int) -> bool:
        values = self.values(column)
        return 2 * sum(map(is_number, values)) > len(values)

    def is_row_number(self, column: int) -> bool:
        """Whether this is the column of row numbers that R and pandas write first."""
        values = self.values(column)
        if (
            column
            or self.width < 2
            or not values
            or not all(v.isdecimal() and len(v) < 9 for v in values)
        ):
            return False
        if self.header:
            return self.names[0] in ("", "x", "1", "index", "row", "no", "unnamed_0")
        numbers = [int(value) for value in values]
        counts = numbers[0] in (0, 1) and numbers == list(
            range(numbers[0], numbers[0] + len(numbers))
        )
        return counts and self.width > 2 and not self.is_numeric(1) and not self.is_numeric(2)

    def data_columns(self) -> list[int]:
        return [i for i in range(self.width) if self.values(i) and not self.is_row_number(i)]

    def label(self, column: int) -> str:
        return repr(self.header[column]) if self.header and self.header[column] else str(column + 1)

    def describe(self) -> str:
        if self.header:
            return f"The columns are: {', '.join(filter(None, self.header))[:300]}."
        line, cells = self.rows[0]
        return f"Line {line} reads: {' | '.join(cells)[:200]}."

    def find(self, wanted: str) -> int:
        """A column that the user gave by name or by number."""
        for names, name in ((self.header, wanted.strip()), (self.names, column_name(wanted))):
            if name and names.count(name) == 1:
                return names.index(name)
        if wanted.strip().isdecimal() and 1 <= int(wanted) <= self.width:
            return int(wanted) - 1
        raise PpidbError(f"It has no single column {wanted!r}. {self.describe()}")


def is_comment(cells: list[str]) -> bool:
    return bool(COMMENT.match(cells[0]))


def headed(rows: list[Row], header: Row) -> Layout:
    """The table below a header. R writes no heading for its row names."""
    line, names = header
    body = [row for row in rows if row[0] > line and row[1] != names and not is_comment(row[1])]
    if (
        body
        and all(len(cells) == len(names) + 1 for _, cells in body)
        and any(cells[-1] for _, cells in body)
    ):
        firsts = [cells[0] for _, cells in body]
        if len(set(firsts)) == len(firsts) and (
            all(map(str.isdecimal, firsts))
            or all(is_number(c[1]) or c[1].lower() in MISSING for _, c in body)
        ):
            names = ["", *names]
    return Layout(body, [names[0].lstrip("# "), *names[1:]], line, line + 1)


def _stem(cell: str) -> str:
    return re.sub(r"[\W_]*\d+$|[\W_]+[a-z]$|(?<=[a-z])[A-Z]$", "", cell).lower()


def _names_columns(cells: list[str], below: list[Row]) -> bool:
    """Whether a row differs from those below it as a header does."""
    below = [row for row in below if row[1] != cells]  # files that were joined repeat their header
    table = Layout(below)
    seen = {cell for _, row in below for cell in row}
    given = [(i, cell) for i, cell in enumerate(cells) if cell]
    fresh = [(i, cell) for i, cell in given if cell not in seen and not is_number(cell)]
    # ORF1 and ID2 are genes, unless they come as a pair; and test data may have gene1, gene2,
    # gene3.
    stems = Counter(_stem(cell) for _, cell in fresh)
    in_body = {_stem(cell) for cell in seen if cell not in cells}
    words = [
        cell
        for _, cell in fresh
        if is_heading(cell)
        and _stem(cell) not in in_body
        and (not cell[-1].isdigit() or stems[_stem(cell)] > 1)
    ]
    if len(words) >= 2 or (words and len(fresh) == len(given)):
        return True
    if len(given) > 1 and [cell for _, cell in given] == [str(i) for i in range(len(given))]:
        return not table.is_numeric(given[0][0])  # pandas numbers the columns that have no name
    if not below or any(is_number(cell) for _, cell in given[:3]):
        return False
    if any(
        table.is_numeric(i) and cell.lower() not in MISSING and cell[0] != "#" for i, cell in fresh
    ):
        return not any(cell in seen for _, cell in given)
    # Plain words above identifiers. C9orf72 and cdc28 are no plain words.
    plain = all(re.fullmatch(r"\D*[a-z]{3}\D*", cell) for _, cell in fresh)
    coded = not any(re.fullmatch(r"\D*[a-z]{2}\D*", cell) for cell in seen)
    return plain and coded and len(fresh) == len(given) and len(below) > 1


def _fullest_heading(data: list[Row]) -> Row:
    """The header of a table that is known to have one, below any row of group names."""
    above = takewhile(lambda row: not any(map(is_number, row[1])), data[:4])
    if all(data[0][1][1:]) and len(data[0][1]) + 1 >= len(data[-1][1]):
        return data[0]
    return max(
        above, key=lambda row: sum(c.lower() not in MISSING for c in row[1]), default=data[0]
    )


def find_layout(rows: list[Row], has_header: bool | None) -> Layout:
    """Skip titles, and tell a header from a first row of data."""
    data = [row for row in rows if not is_comment(row[1]) and not row[1][0].startswith("sep=")]
    if not data:
        raise PpidbError("It has no rows, only comments or blank lines. Export it again.")
    widths = Counter(min(sum(map(bool, cells)), 2) for _, cells in data)
    needed = 2 if widths[2] >= widths[1] else 1
    data = data[next(i for i, (_, cells) in enumerate(data) if sum(map(bool, cells)) >= needed) :]
    if has_header is not False:
        # Titles and group names may stand above the header, which is the last row of headings.
        headings = [
            i
            for i, (_, cells) in enumerate(data[:10])
            if sum(map(is_heading, cells)) >= needed
            and _names_columns(cells, data[i + 1 :])
            and (i == 0 or cells != data[0][1])
        ]
        if headings:
            return headed(rows, data[max(headings, key=lambda i: (sum(map(bool, data[i][1])), -i))])
        if has_header:
            return headed(rows, _fullest_heading(data))
        if _names_columns(data[0][1], data[1:]):
            if not any(map(is_heading, data[0][1])):
                notice(f"Line {data[0][0]} is read as the header. If it is data, add --no-header.")
            return headed(rows, data[0])
        above = [row for row in rows if row[0] < data[0][0] and row[1][0].startswith("#")]
        if above:
            line, cells = above[-1]
            cells = cells[1:] if cells[0] == "#" else cells
            if len(cells) == len(data[0][1]) and sum(map(is_heading, cells)) >= 2:
                return headed(rows, (line, cells))
    return Layout(data, first_line=data[0][0])
