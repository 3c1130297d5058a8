"""Load one input: stage its rows, run its loader, and account for every row."""

from dataclasses import dataclass
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.inputs.names import check_aliases, check_gene_sets, require_other_names
from ppidb.features.inputs.networks import check_network
from ppidb.features.inputs.options import Reading
from ppidb.features.inputs.origin import Origin
from ppidb.features.inputs.quantities import check_quantities
from ppidb.features.inputs.unused import check_unused
from ppidb.progress import notice, task
from ppidb.reading.content import HEADING, MISSING
from ppidb.reading.layout import Layout, filled_width, starts_another_table
from ppidb.reading.source import Source, folder_of
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep

LINES_PER_BATCH = 30_720
OUTSIDE_THE_TABLE = ("text above the table", "repeated header", "another table below")
FEW_ROWS = 5  # so many rejected rows are read in a moment, and say little of the rest
# The rows by which an export of transferred terms or edges is known.
MARKED = {
    "annotations": "annotation WHERE annotations = $name AND starts_with(reference, 'ppidb:')",
    "network": "evidence WHERE network = $name AND starts_with(method, 'transferred by homology')",
}


@dataclass(frozen=True)
class InputStep(NamedStep):
    kind = "input"

    input_kind: str
    origin: Origin
    reading: Reading

    def version(self) -> int:
        return 3

    def sources(self) -> list[Key]:
        return []

    def stated(self) -> dict[str, Any]:
        """What the column `options` of `input` shows."""
        return self.reading.given()

    def options(self) -> dict[str, Any]:
        return {"kind": self.input_kind, "checksum": self.origin.checksum} | self.stated()

    def completed(self, stored: dict[str, Any]) -> dict[str, Any]:
        return stored | {"kind": stored.get("kind") or self.input_kind}

    def conflict(self) -> str:
        return (
            f"An input called {self.name!r} is loaded already, with different content or options. "
            "Load this one under another name with `ppidb load KIND FILE --name NAME`. Or give "
            "--replace to `load` or `analyze`, which drops the old one and all that was made "
            "from it."
        )

    def open(self) -> Source:
        return self.origin.open(self.input_kind, self.reading)

    def store(self, con: Connection, result: None) -> None:
        source = self.open()
        with task(f"Loading {self.name}"), self.origin.about():
            for remark in source.layout.remarks:
                notice(f"{self.name}: {remark}")
            _stage(con, source)
            self.fill(con, source)
            con.loader("rejections", input=self.name)
            n_loaded, n_rejected = _count_rows(con, source, self.name)
        con.insert_row(
            "input",
            input=self.name,
            kind=source.format.kind,
            file_name=self.origin.file_name,
            checksum=self.origin.checksum,
            format=source.format.name,
            release=source.release,
            options=self.stated(),
            n_loaded=n_loaded,
            n_rejected=n_rejected,
            is_transferred=_is_transferred(con, source.format.kind, self.name),
        )
        con.drop_temporary()

    def fill(self, con: Connection, source: Source) -> None:
        """Turn the staged rows into stored ones."""
        folder = folder_of(source.format.kind)
        scripts = (f"{folder}/begin", source.loader, f"{folder}/store", "other_names")
        screen = ["network/screen"] * source.parameters.get("is_screen", False)
        for script in (*source.format.after, *scripts, *screen):
            con.loader(script, input=self.name, **source.parameters)
        check_unused(con, source)
        if source.format.kind == "network":
            check_network(con, self.name, source)
        elif source.format.kind == "aliases" and source.format.plain:
            check_aliases(con, source)
        elif source.format.kind == "annotations" and self.input_kind == "aliases":
            require_other_names(con, self.name)
        elif source.format.kind == "quantities":
            check_quantities(con, self.name)
        elif source.format.name == "gmt":
            check_gene_sets(con, self.name)


def _is_transferred(con: Connection, kind: str, name: str) -> bool:
    return kind in MARKED and bool(con.rows(f"FROM {MARKED[kind]} LIMIT 1", name=name))


def _stage(con: Connection, source: Source) -> None:
    """Put a file's rows where the loaders look for them."""
    con.drop_temporary()
    con.spill_early()
    # One thread reads a table that is not committed, so the first block stays in Arrow.
    first = next(source.rows)
    con.offer("first_line", {"line": first["line"], "text": first["text"]}, LINES_PER_BATCH)
    con.execute(
        """CREATE OR REPLACE TEMP TABLE later_line (line BIGINT, text VARCHAR);
           CREATE OR REPLACE TEMP VIEW staged_line AS FROM later_line UNION ALL FROM first_line"""
    )
    for rows in source.rows:
        with con.staged("block", {"line": rows["line"], "text": rows["text"]}):
            con.execute("INSERT INTO later_line FROM block")
    layout = source.layout
    con.loader(
        "cells",
        header=layout.names,
        header_line=layout.header_line,
        first_line=layout.first_line,
        comments=source.comments,
        missing=MISSING,
    )
    if source.format.plain or source.format.name == "matrix":
        _stop_at_another_table(con, layout)


def _stop_at_another_table(con: Connection, layout: Layout) -> None:
    """One of another shape is rejected. One that may hold more of the same is refused."""
    for line, cells in con.rows(
        """SELECT line, list_transform(c, lambda value: coalesce(tidy(value), '')) FROM body
           WHERE regexp_matches(text, $opening) ORDER BY line LIMIT 1000""",
        opening=f"(?i)^{HEADING}\t",
    ):
        if starts_another_table(cells, [row for row in layout.rows if row[0] < line]):
            if filled_width(cells) == layout.width:
                raise PpidbError(
                    f"Line {line} heads another table: {', '.join(cells)[:200]}. Save each in a "
                    "file of its own, or delete that line if the columns are the same."
                )
            con.execute(
                """SET VARIABLE end_line = $line;
                   INSERT INTO rejection
                   SELECT line, 'another table below' FROM staged_row WHERE line >= $line""",
                line=line,
            )
            return


def _count_rows(con: Connection, source: Source, name: str) -> tuple[int, int]:
    """The rows loaded and rejected. Refuses a file that gave nothing, or that breaks off."""
    rejected = con.rows(
        "SELECT line, reason, text FROM rejected_row WHERE input = $name ORDER BY line", name=name
    )
    if source.format.kind == "ontology":
        n_loaded = con.value("SELECT count(*) FROM term WHERE ontology = $name", name=name)
    else:
        n_loaded = con.value("SELECT count(*) FROM staged_row") - len(rejected)
    if source.ends_mid_line and rejected:
        (line, last), *before = con.rows(
            "SELECT line, text FROM staged_line ORDER BY 1 DESC LIMIT 2"
        )
        if line == rejected[-1][0] and any(last.count("\t") < row.count("\t") for _, row in before):
            raise PpidbError(f"It is cut short in the middle of line {line}. Download it again.")
    # A rejected row of several names may still have given the others.
    if not n_loaded and not con.rows("FROM group_member WHERE input = $name LIMIT 1", name=name):
        example = "".join(f" Line {n}, {reason}: {row[:100]!r}." for n, reason, row in rejected[:1])
        raise PpidbError(
            f"Nothing in it could be loaded as {source.format.title}.{example} Check that it is "
            "the right file."
        )
    own = [row for row in rejected if row[1] not in OUTSIDE_THE_TABLE]
    if source.format.kind == "quantities" and len(own) > max(n_loaded / 10, FEW_ROWS):
        line, reason, row = own[0]
        raise PpidbError(
            f"{len(own):,} of its {n_loaded + len(own):,} rows cannot be read, such as line {line} "
            f"({reason}): {row[:100]!r}. Leave a cell empty, or 0, where nothing was detected."
        )
    if source.format.kind == "network" and len(own) > max(n_loaded, FEW_ROWS):
        line, reason, row = own[0]
        raise PpidbError(
            f"{len(own):,} of its {n_loaded + len(own):,} rows are no pairs of proteins, such as "
            f"line {line} ({reason}): {row[:100]!r}. A bait that is written once for several "
            "rows must be copied down. Or check that it is the right file."
        )
    if rejected:
        line, reason, _ = rejected[0]
        notice(
            f"{name}: {len(rejected):,} of {n_loaded + len(rejected):,} rows were rejected, first "
            f"line {line} ({reason}). `ppidb show` and the table rejected_row list them."
        )
    return n_loaded, len(rejected)
