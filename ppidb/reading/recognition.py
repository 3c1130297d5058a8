"""Tell a file's format from its first rows."""

import re
from itertools import islice
from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.reading import graphs
from ppidb.reading.content import column_name, contents_of, is_heading
from ppidb.reading.formats import FORMATS, SERVE_AS, Format, formats_of
from ppidb.reading.kinds.groups import is_gene_sets, lacks_descriptions
from ppidb.reading.layout import Layout, Row, headed, is_comment

CONTAINED = (*graphs.READERS, "owl", "obographs", "termdb", "parquet")  # told before any row is
SYNONYMS = {"tab2": "biogrid", "tab3": "biogrid", "cx": "cx2"}
PLAIN = ("table", "csv", "tsv", "xlsx", "edges")
# Files that are easily given as another kind, and are loaded as their own.
MISTAKEN = {("gpi", "annotations"), ("psi-mi", "ontology")}


def _fits(format: Format, rows: list[Row], path: Path) -> bool:
    if format.suffix and format.suffix in (suffix.lower() for suffix in path.suffixes[-2:]):
        return True
    if format.columns and any(
        format.is_header([column_name(cell) for cell in row[:200]]) for _, row in rows[:30]
    ):
        # A lab's own table may borrow STRING's headings, without its identifiers or its scale.
        return format.name != "string" or any(
            re.match(r"\d+\.", cell) for _, row in rows[:30] for cell in row[:2]
        )
    first = (row for _, row in rows if not is_comment(row))
    if format.name == "sif":  # unless it is a table with a column of types
        cells = [cell for _, row in rows[:30] for cell in row[3:]]
        has_numbers = any(contents_of(cell) & {"number", "whole"} == {"number"} for cell in cells)
        if has_numbers or sum(map(is_heading, rows[0][1])) > 1:
            return False
    return any(map(format.is_row, islice(first, None if format.name == "psi-mi" else 30)))


def _is_fasta(rows: list[Row]) -> bool:
    first, *others = (" ".join(cells) for _, cells in rows[:2])
    return first[:1] == ">" and any(re.fullmatch(r"[A-Za-z*-]{10,} *", row) for row in others)


def choose_format(
    kind: str,
    rows: list[Row],
    path: Path,
    container: str | None,
    stated: str | None,
    by_columns: bool,
) -> Format:
    own = formats_of(kind)
    serving = SERVE_AS.get(kind, ())
    own = {
        f.name: f for f in FORMATS if f.kind in serving and f.name != "lines" and not f.plain
    } | own
    plain = next((f for f in own.values() if f.plain and not f.columns), None)
    if _is_fasta(rows):
        raise PpidbError(
            f"It holds sequences in FASTA format, so it cannot be loaded as {kind}. Check the "
            "order of the files, or give it as --sequences."
        )
    if stated:
        name = SYNONYMS.get(stated.lower(), stated.lower())
        if not (format := plain if name in PLAIN else own.get(name)):
            raise PpidbError(
                f"{stated!r} is not a format of {kind}. Choose from: {', '.join(own)}."
            )
        if format.name in CONTAINED and format.name != container:
            raise PpidbError(f"It is not {format.title}. Leave out --format.")
        return format
    if container in CONTAINED:
        fitting = [format for format in FORMATS if format.name == container]
    elif plain and (by_columns or kind == "table"):
        return next((f for f in own.values() if f.plain and _fits(f, rows, path)), plain)
    else:
        fitting = [format for format in FORMATS if _fits(format, rows, path)]
    for format in fitting:
        if format.kind == kind or (format.name, kind) in MISTAKEN:
            return format
    if kind in ("source", "baits", "quantities", "design"):
        # A table with a column of genes' names may pass for a table of aliases.
        fitting = [format for format in fitting if format.kind != "aliases"]
    if served := [format for format in fitting if format.kind in serving]:
        return served[0]
    if fitting and (fitting[0].kind, kind) == ("network", "quantities"):
        raise PpidbError(
            f"It looks like {fitting[0].title}, which needs no scoring. Leave out --design and "
            "--controls."
        )
    if fitting:
        raise PpidbError(
            f"It looks like {fitting[0].title}, so it cannot be loaded as {kind}. Check the order "
            f"of the files, or give it as {fitting[0].kind}."
        )
    if "gmt" in own and is_gene_sets(rows):
        return own["gmt"]
    if not plain:
        raise PpidbError(
            f"It is in no format of {kind} that ppidb reads ({', '.join(own)}). Check that "
            "it is the right file, or give --format."
        )
    return plain


def published_layout(format: Format, rows: list[Row]) -> Layout:
    """The layout of a format whose header is known or absent."""
    if format.columns:
        for row in rows:
            if format.is_header([column_name(cell) for cell in row[1]]):
                return headed(rows, row)
        raise PpidbError(
            f"It lacks the header of {format.title}, with {', '.join(format.columns)}."
        )
    line, first = next((row for row in rows if not is_comment(row[1])), (0, [""]))
    if format.name == "gmt":
        if re.fullmatch(
            r"[^\t]*\t[^\t]*descr[^\t]*\t[^\t]*(gene|member)[^\t]*\t*", "\t".join(first), re.I
        ):
            return headed(rows, (line, first))
        if lacks_descriptions(rows):
            raise PpidbError(
                "Its second column holds genes. GMT needs a description there; add one, even "
                "an empty one."
            )
    is_worded = sum(map(is_heading, first)) > 1 or first[0].lower().startswith(("id", "unique"))
    if format.name in ("mitab", "gene2go") and is_worded and ":" not in "".join(first):
        return headed(rows, (line, first))
    if format.name == "sif" and len(first) == 3 and is_heading(first[0]) and is_heading(first[2]):
        return headed(rows, (line, first))
    return Layout(rows)
