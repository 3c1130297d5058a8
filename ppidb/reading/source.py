"""Open a file as one kind of input: find its format and layout, and hand over its rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.reading import cells, documents, fasta, graphs, sheets, text
from ppidb.reading.formats import MOST_LINES, Format, formats_of
from ppidb.reading.kinds import (
    aliases,
    annotations,
    groups,
    lists,
    matrices,
    networks,
    quantities,
    screens,
    sources,
)
from ppidb.reading.layout import Layout, Row, find_layout
from ppidb.reading.memory import InMemory, of_parquet
from ppidb.reading.recognition import choose_format, published_layout

GROUP_KINDS = ("complexes", "clusters", "proteins")
MARKUP = {
    "graphml": r"\A(<[\s\S]*)?<(\w+:)?graphml\b",
    "xgmml": r"\A(<[?!][^>]*>\s*)*<(\w+:)?graph\b",
    "owl": r"\A(<[\s\S]*)?<rdf:RDF\b",
    "obographs": r'\A\{[\s\S]*"graphs"\s*:',
    "cx2": r'\A\[\s*\{[\s\S]*"(CXVersion|numberVerification|metaData)"\s*:',
    "cyjs": r'\A\{[\s\S]*"(elements|target_cytoscapejs_version)"\s*:',
    "gml": r"\A((Creator|Version|#).*\s+)*graph\s*\[",
}
ROLES: dict[str, Callable[[Layout, Sequence[str]], dict[str, Any] | None]] = {
    "network": networks.edge_columns,
    "baits": screens.bait_columns,
    "annotations": annotations.annotation_columns,
    "aliases": aliases.alias_columns,
    "complexes": groups.group_columns,
    "clusters": groups.group_columns,
    "proteins": lists.list_columns,
    "source": sources.source_columns,
}
RELEASES = (
    r"^data-version:\s*(?:releases/)?(\S+)",
    r"^!\s*(?:date-generated|generated|date|submission date):\s*(\d[\d/-]+)",
    r"^date:\s*(\S+)",
)
NAME_RELEASE = r"\.(v\d+\.\d+)\.|-(\d+\.\d+\.\d+)\.|^go_(\d+)-termdb"


@dataclass(frozen=True)
class ReadOptions:
    """What a user may say about a file that its content does not."""

    format: str | None = None
    columns: Sequence[str] = ()
    sheet: Sequence[str] = ()
    header: bool | None = None


@dataclass
class Source:
    """A file ready for its loader. `rows` yields tables of `line` and `text`, once."""

    format: Format
    loader: str
    layout: Layout
    rows: Iterator[pa.Table]
    release: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    comments: bool = True  # lines that start with # or ! are no rows
    ends_mid_line: bool = False
    table: pa.Table | None = None  # an analyst's table whose columns have their types already


def folder_of(kind: str) -> str:
    """The folder of `loaders/` that serves a kind."""
    return "groups" if kind in GROUP_KINDS else kind


def checksum(path: Path) -> str:
    return text.checksum(*(documents.termdb_files(path) if path.is_dir() else [path]))


def _as_text(path: Path, sheet: str | None, kind: str) -> tuple[str | None, Iterator[str]]:
    """The file's text, and its format where the container already tells it."""
    if not path.is_dir() and (book := documents.workbook_bytes(path)):
        return "workbook", iter([documents.workbook_text(book, sheet)[1]])
    if path.is_dir() or documents.is_tar(path, sheet):
        return "termdb", iter([documents.termdb_text(path)])
    with text.unpacked(path, sheet) as file:
        start = file.read(4096).replace(b"\0", b"").decode("ascii", "ignore").lstrip()
        if found := next((name for name, sign in MARKUP.items() if re.search(sign, start)), None):
            file.seek(0)
            convert = graphs.READERS.get(found, documents.ontology_as_obo)
            return found, iter([convert(text.limited(file))])
    if re.match(r"<(!doctype|html|head|body|\?xml|error)", start, re.I):
        raise PpidbError(
            "It is a web page or XML that ppidb does not read; often a failed download's error "
            "page. Download it again."
        )
    if re.search(r"^\$\w+ ; GO:\d", start, re.M):
        raise PpidbError(
            "It is in GO's old flat-file (DAG-Edit) format, which ppidb does not read. "
            "Use an OBO file, such as go-basic.obo."
        )
    if re.match(r'\{\s*"|\[\s*\{', start):
        raise PpidbError(
            "It is JSON, but neither OBO Graphs, CX nor Cytoscape.js. Export it as a table."
        )
    return None, text.blocks(path, sheet, MOST_LINES[kind])


def _release(head: str, path: Path) -> str | None:
    for pattern in RELEASES:
        if found := re.search(pattern, head, re.M | re.I):
            return found[1]
    found = re.search(NAME_RELEASE, path.name)
    return next(filter(None, found.groups())) if found else None


def _typed_source(table: pa.Table, format: str) -> Source:
    rows = {"line": range(1, table.num_rows + 1), "text": pa.repeat("row", table.num_rows)}
    layout = Layout([], table.column_names)
    return Source(formats_of("table")[format], "", layout, iter([pa.table(rows)]), table=table)


def _sequence_source(given: Path | InMemory, options: ReadOptions) -> Source:
    if options.columns or options.header is not None or options.format not in (None, "fasta"):
        raise PpidbError("Sequences are read as FASTA, which has no columns and no header.")
    sheet, most = next(iter(options.sheet), None), MOST_LINES["sequences"]
    blocks = text.blocks(given, sheet, most) if isinstance(given, Path) else [given.text]
    rows, format = cells.numbered(fasta.sequence_rows(blocks)), formats_of("sequences")["fasta"]
    return Source(format, "sequences/fasta", Layout([]), rows, comments=False)


def open_source(given: Path | InMemory, kind: str, options: ReadOptions) -> Source:
    if kind == "sequences":
        return _sequence_source(given, options)
    if isinstance(given, Path):
        table = documents.parquet_table(given) if kind in ("table", "source") else None
        if table is None and len(options.sheet) > 1:
            joined = sheets.joined(given, options.sheet, kind, options.header)
            options = replace(options, header=True)
            return _text_source(given, "workbook", iter([joined]), kind, options)
        if table is None:
            sheet = next(iter(options.sheet), None)
            return _text_source(given, *_as_text(given, sheet, kind), kind, options)
        if kind == "table":
            return _typed_source(table, "parquet")
        given = of_parquet(table)
    if given.table is not None:
        return _typed_source(given.table, "table")
    header = given.header if options.header is None else options.header
    options = replace(options, format=options.format or given.format, header=header)
    container = "graphml" if given.format == "graphml" else "workbook"
    return _text_source(Path(), container, iter([given.text]), kind, options, comments=False)


def _text_source(
    path: Path,
    container: str | None,
    blocks: Iterator[str],
    kind: str,
    options: ReadOptions,
    comments: bool = True,
) -> Source:
    first = next(blocks, "")
    lines = cells.head_lines(first)
    if not comments:  # these lines only show the layout
        lines = [re.sub("^[#!`]", "_", line) for line in lines]
    if not any(line.strip(" \t,;") for line in lines):
        raise PpidbError("It is empty. Download or export it again.")
    is_obo = any(re.match(r"format-version:|\[Term\]\s*$", line) for line in lines)
    delimiter = "\t" if container or is_obo else cells.choose_delimiter(lines)
    if (
        kind == "proteins"
        and delimiter == " "
        and 2 * sum(" " in line.strip() for line in lines) < len(lines)
    ):
        delimiter = "\t"  # a list, under a title
    start = 0 if container in graphs.READERS else 1  # so that a graph's lines count its edges
    rows = [(n, r) for n, line in enumerate(lines, start) if any(r := cells.split(line, delimiter))]
    if not rows:
        raise PpidbError("It has only empty cells. Export it again.")
    format = choose_format(kind, rows, path, container, options.format, bool(options.columns))
    later = (
        [cells.split(line, delimiter) for line in cells.spread_lines(first)] if format.plain else []
    )
    format, loader, layout, parameters = _plan(format, rows, later, options)
    if format.kind != kind and kind not in ("source", "aliases"):
        layout.remarks.append(f"It is {format.title}, and is loaded as {format.kind}.")
    if loader in ("obo", "psi-mi"):
        first = documents.join_continued_lines(first)
        parameters = {"prefix": "GO:" if "\nid: GO:" in first else ""}
    if format.name == "sif" and "\t" in first:
        delimiter = "\t"  # one tab anywhere makes spaces part of names

    quoting = not container and (format.quoting or delimiter in ",;")
    source = Source(
        format,
        f"{folder_of(format.kind)}/{loader}",
        layout,
        iter(()),
        _release("\n".join(lines), path),
        parameters,
        comments,
    )

    def watched() -> Iterator[str]:
        for block in chain([first], blocks):
            # Downloads break off at a buffer's edge; smaller files were typed.
            source.ends_mid_line = len(block) >= 4096 and not block.endswith("\n")
            yield block

    source.rows = cells.tabbed(watched(), delimiter, quoting, MOST_LINES[kind], start)
    return source


def _plan(
    format: Format, rows: list[Row], later: list[list[str]], options: ReadOptions
) -> tuple[Format, str, Layout, dict[str, Any]]:
    """The format that a plain table turns out to have, its loader, its layout and its columns."""
    if format.name in graphs.READERS:
        layout = Layout(rows[1:], rows[0][1])
        return format, "table", layout, networks.edge_columns(layout, options.columns, True)
    if options.columns and not format.plain:
        raise PpidbError(f"--columns applies to plain tables, not to {format.title}.")
    if format.kind == "ontology":
        return format, "termdb" if format.name == "termdb" else "obo", Layout(rows), {}
    if format.kind == "design":  # whether it has a header shows beside the quantities
        return format, "table", find_layout(rows, has_header=False), {}
    if format.kind == "quantities":
        name, loader, layout, own = quantities.plan(rows, later, options.columns, options.header)
        return formats_of(format.kind)[name], loader, layout, own
    if format.name == "blast":
        return format, "table", find_layout(rows, options.header), sources.BLAST_COLUMNS
    is_matrix = format.name == "matrix"
    if not format.plain and not is_matrix:
        return format, format.name, published_layout(format, rows), {}
    is_saint = format.name == "saint"
    if is_saint:
        layout = published_layout(format, rows)
    else:
        layout = find_layout(rows, is_matrix or options.header, is_likely=format.kind == "table")
    if not layout.rows:
        raise PpidbError(f"It has a header but no rows. {layout.describe()}")
    if is_saint:
        layout = layout.with_later(rows, later)
        return (
            format,
            "table",
            layout,
            networks.edge_columns(layout, options.columns, is_saint=True),
        )
    if format.kind == "proteins" and options.header is None and lists.heads_lists(layout):
        layout = find_layout(rows, True)
    if format.kind == "table":
        return format, "table", layout, {}
    may_be_matrix = format.kind == "network" and not options.columns and not options.format
    if is_matrix or (may_be_matrix and matrices.is_matrix(layout)):
        columns = matrices.matrix_columns(layout, is_matrix)
        return formats_of("network")["matrix"], "matrix", layout, columns
    layout = layout.with_later(rows, later)
    if (chosen := ROLES[format.kind](layout, options.columns)) is not None:
        return format, "list" if format.kind == "proteins" else format.name, layout, chosen
    kind = "complexes" if format.kind == "source" else format.kind
    return formats_of(kind)["lines"], "lines", Layout(rows), {}
