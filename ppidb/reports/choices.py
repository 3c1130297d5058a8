"""What a user asks the report to show: proteins to highlight, and a measurement to colour by."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ppidb.database.connection import Connection, Location, reading
from ppidb.errors import PpidbError
from ppidb.jobs import matching
from ppidb.jobs.inputs import resolve
from ppidb.jobs.omics import numeric_column
from ppidb.options import words
from ppidb.progress import notice


@dataclass(frozen=True)
class Measure:
    table: str  # as SQL
    column: str


def measure(con: Connection, dataset: str, given: str) -> Measure:
    """Read TABLE.COLUMN. Either may hold dots, as R's adj.P.Val does."""
    tables = con.column(
        """SELECT table_name FROM information_schema.tables WHERE table_schema = 'omics'
           ORDER BY length(table_name) DESC"""
    )
    short = given.removeprefix("omics.")
    for text in (short, given):
        for table in tables:
            if text.lower().startswith(f"{table.lower()}."):
                return Measure(*numeric_column(con, dataset, table, text[len(table) + 1 :]))
    table, dot, column = short.partition(".")
    if not dot:
        raise PpidbError(f"--color-by takes TABLE.COLUMN, such as rna.log2FC; not {given!r}.")
    return Measure(*numeric_column(con, dataset, table, column))


def _is_file(entry: str) -> bool:
    try:
        return Path(entry).expanduser().is_file()
    except (OSError, RuntimeError):  # many names joined by commas are too long for a path
        return False


def highlighted(db: Location, dataset: str, given: Location | Sequence[Location]) -> list[str]:
    """The dataset's proteins for some names, list files or loaded lists."""
    several = isinstance(given, Sequence) and not isinstance(given, str)
    texts = [str(entry) for entry in (given if several else [given])]  # type: ignore[union-attr]
    entries = [word for text in texts for word in ([text] if _is_file(text) else words(text))]
    if not entries:
        return []
    with reading(db) as con:
        loaded = con.column("SELECT input FROM input WHERE kind = 'proteins'")
    lists = [entry for entry in entries if entry in loaded or _is_file(entry)]
    groups = [resolve(db, "proteins", entry) for entry in lists]
    with reading(db) as con:
        matching.link_names(
            con,
            dataset,
            """SELECT unnest($names::VARCHAR[]) UNION
               SELECT member FROM group_member WHERE list_contains($groups::VARCHAR[], input)""",
            groups,
            names=[entry for entry in entries if entry not in lists],
            groups=groups,
        )
        matching.require_links(con, dataset, "--highlight")
        if absent := con.column("SELECT name FROM linked WHERE protein IS NULL ORDER BY name"):
            more = f" and {len(absent) - 10:,} more" if absent[10:] else ""
            notice(f"Not in the dataset, so not highlighted: {', '.join(absent[:10])}{more}.")
        return con.column("SELECT DISTINCT protein FROM linked WHERE protein NOTNULL ORDER BY 1")
