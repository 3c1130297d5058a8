"""What the columns of an analyst's table are for: its genes, its flags and its groups of rows."""

from dataclasses import dataclass
from functools import cached_property

from ppidb.reading.content import Column
from ppidb.reading.layout import ROW_NAMES, Layout
from ppidb.reading.roles import FLAGGED, IDENTIFIER, NO_IDENTIFIER, SYMBOL, Role
from ppidb.store import omics
from ppidb.store.connection import Connection, quoted

ROW_GROUP = "row_group"
ADDED = ("protein", "protein_match", ROW_GROUP)  # the columns that ppidb adds
RENAMED = "_given"  # ends the name of a column that had a name of ppidb's
SAMPLE = 400
MOST_CANDIDATES = 8  # columns that are tried for a role
MOST_GROUPS = 500
NEARLY = 0.8  # a column with a better heading needs this share of the best one's matches

GENES = Role(
    "genes",
    "genes",
    "text whole",
    (rf"(?!id$)({SYMBOL}|{IDENTIFIER}|feature(name)?s?|names?)(given)?",),
    "text",
    rf"{NO_IDENTIFIER}|.*(peptide|sequence|intensity|fastaheader|evidenceid|msms|siteid).*",
)
GROUPS = Role(
    "groups",
    "groups",
    "text number",
    (r".*(cluster|cell(type|line)|contrast|comparison|condition|tissue|treatment|timepoint).*"
     r"|time|group|label|ident|sample",),
    "text",
)  # fmt: skip


def column_types(con: Connection, table: str) -> dict[str, str]:
    return dict(
        con.rows(f"SELECT column_name, column_type FROM (DESCRIBE {omics.table_sql(table)})")
    )


def as_name(column: str) -> str:
    """A column's values as names, in SQL."""
    return f"{quoted(column)}::VARCHAR"


@dataclass(frozen=True)
class Described:
    con: Connection
    name: str

    @property
    def table(self) -> str:
        return omics.table_sql(self.name)

    @cached_property
    def layout(self) -> Layout:
        """Rows from all over the table."""
        names = [name for name in column_types(self.con, self.name) if name not in ADDED]
        rows = self.con.rows(
            f"""SELECT coalesce(COLUMNS(lambda name: NOT list_contains($added, name))::VARCHAR, '')
                FROM {self.table} WHERE rowid IN (
                    SELECT rowid FROM {self.table} ORDER BY hash(rowid) LIMIT {SAMPLE})""",
            added=list(ADDED),
        )
        return Layout([(0, list(row)) for row in rows], names)

    def _rank(self, column: Column) -> int | None:
        """Headings that name genes, other text, row names, and last those that are numbers."""
        if column.index == 0 and column.is_headed(f"id|{ROW_NAMES}"):
            if column.holds("whole"):
                return None if self._counts_rows(column.heading) else 3
            return 2 if column.holds("text") else None
        rank = GENES.rank(column)
        return 2 if rank is None and column.index == 0 and column.holds("whole") else rank

    def _counts_rows(self, name: str) -> bool:
        number = f"try_cast({quoted(name)} AS BIGINT)"
        query = f"SELECT min({number}) <= 1 AND max({number}) <= count(*) FROM {self.table}"
        return bool(self.con.value(query))

    def candidates(self) -> dict[str, int]:
        """The columns that may name genes, each with its rank, the best first."""
        ranks = {c.heading: r for c in self.layout.columns if (r := self._rank(c)) is not None}
        kept = sorted(ranks, key=lambda name: ranks[name] % 2)[:MOST_CANDIDATES]
        return {name: ranks[name] for name in sorted(kept, key=ranks.__getitem__)}

    def gene_column(self, candidates: dict[str, int]) -> str | None:
        """By `linked`. Rows' old numbers match Entrez ids by chance, so they are a last resort."""
        found = {
            name: self.con.value(
                f"""SELECT count(DISTINCT protein) FROM linked
                    WHERE name IN (SELECT {as_name(name)} FROM {self.table})"""
            )
            for name in candidates
        }
        found = {name: n for name, n in found.items() if n and candidates[name] < 3} or found
        good = [name for name, n in found.items() if n >= NEARLY * max(found.values())]
        good = [name for name in good if candidates[name] == candidates[good[0]]]
        return next((n for n in good if found[n] >= 0.9 * max(map(found.__getitem__, good))), None)

    def is_flagged(self) -> str:
        """SQL for whether a row is a contaminant or a decoy, by a tag or by a column of flags."""
        tags = (f"is_contaminant({as_name(name)})" for name in self.candidates())
        flags = (c.heading for c in self.layout.columns if c.is_headed(FLAGGED))
        marks = [*tags, *(f"is_yes({as_name(name)})" for name in flags), "false"]
        return f"({' OR '.join(marks)}) IS TRUE"

    def group_columns(self, genes: str) -> list[str]:
        """The few columns, such as a cell type and a contrast, that tell a gene's rows apart."""
        ranks = {c.heading: GROUPS.rank(c) for c in self.layout.columns if c.heading != genes}
        rows = f"FROM {self.table} WHERE {quoted(genes)} IS NOT NULL AND NOT {self.is_flagged()}"

        def count(*columns: str) -> int:
            values = ", ".join(map(as_name, columns))
            return int(self.con.value(f"SELECT count(DISTINCT [{values}]) {rows}"))

        n_rows = self.con.value(f"SELECT count(*) {rows}")
        repeats = left = n_rows - count(genes)
        # Among a few repeats, any column might happen to tell them apart.
        allowed = (0, 1) if 4 * repeats >= n_rows else (0,)
        names = sorted((n for n in ranks if ranks[n] in allowed), key=lambda n: ranks[n] or 0)
        names = [
            n
            for n in names[: 3 * MOST_CANDIDATES]
            if repeats and count(n) <= min(MOST_GROUPS, n_rows / 2)
        ]
        chosen: list[str] = []
        while left > 0.05 * repeats and names and len(chosen) < 3:
            best = max(names, key=lambda name: count(genes, *chosen, name))
            before, left = left, n_rows - count(genes, *chosen, best)
            if left == before:
                break
            chosen.append(best)
        return chosen if left <= 0.2 * repeats else []
