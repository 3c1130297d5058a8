"""The leading terms of several lists or columns, side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ppidb.store.definitions import default
from ppidb.store.rows import Rows

ROWS = 24  # shared among the lists, and among a column's two directions
ARROWS = {-1: " down", 1: " up", 0: ""}


def sides_of(terms: Rows) -> list[int]:
    """−1 for a lowered term and 1 for a raised one; 0 where there is no direction."""
    directions = terms["direction"] if "direction" in terms else [None] * len(terms)
    return [{"down": -1, "up": 1}.get(str(direction), 0) for direction in directions]


def significant(terms: Rows) -> Rows:
    return terms.where("q", default("fdr").__gt__)


@dataclass(frozen=True)
class Grid:
    terms: list[str]
    names: list[str]
    columns: list[str]
    q: list[list[float | None]]  # terms × columns; None where it is not significant
    sides: list[list[int]]

    def as_text(self, number: Callable[[float], str]) -> Rows:
        cells = [
            ["·" if q is None else number(q) + ARROWS[side] for q, side in zip(*row, strict=True)]
            for row in zip(self.q, self.sides, strict=True)
        ]
        rows = [
            [term, name, *own]
            for term, name, own in zip(self.terms, self.names, cells, strict=True)
        ]
        # A list may be called term.
        titles = [
            f"{title} " if title in ("term", "term_name") else title for title in self.columns
        ]
        return Rows.of(["term", "term_name", *titles], rows)


def side_by_side(terms: Rows, by: str, top: int | None = None, columns: Sequence[str] = ()) -> Grid:
    """`terms` are rows of `hits_all` or `score_terms`, and `by` is `list` or `column`.

    `columns` are needed only if some have no row.
    """
    columns, terms = list(dict.fromkeys(columns or terms[by])), significant(terms)
    terms = terms.assign(side=sides_of(terms))
    groups = [
        rows
        for own in terms.where("is_leading").groups(by).values()
        for rows in own.groups("side").values()
    ]
    each = top or min(max(ROWS // max(len(groups), 1), 2), 8)
    names = {row["term"]: row["term_name"] for rows in groups for row in rows.head(each)}
    found = {(row["term"], row[by]): row for row in terms.select("term", by, "q", "side")}
    cells = [[found.get((term, column), {}) for column in columns] for term in names]
    q = [[cell.get("q") for cell in row] for row in cells]
    sides = [[cell.get("side", 0) for cell in row] for row in cells]
    return Grid(list(names), list(names.values()), columns, q, sides)
