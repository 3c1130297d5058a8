"""Open a file as one kind of input: find its format and layout, and hand over its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.reading import cells, columns, documents, evidence, text
from ppidb.reading.formats import FORMATS, SERVE_AS_SOURCE, Format, formats_of
from ppidb.reading.layout import Layout, Row, column_name, find_layout, headed, is_comment
from ppidb.reading.memory import InMemory, in_memory

GROUP_KINDS = ("complexes", "clusters", "proteins")
MARKUP = {
    "graphml": r"<(\w+:)?graphml\b",
    "owl": r"<rdf:RDF\b",
    "obographs": r'\A\s*\{[\s\S]*"graphs"\s*:',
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
    sheet: str | None = None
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


def _as_text(path: Path, sheet: str | None) -> tuple[str | None, Iterator[str]]:
    """The file's text, and its format where the container already tells it."""
    if not path.is_dir() and documents.is_workbook(path):
        return "workbook", iter([documents.workbook_text(path, sheet)])
    if path.is_dir() or documents.is_tar(path, sheet):
        return "termdb", iter([documents.termdb_text(path)])
    with text.unpacked(path, sheet) as file:
        start = file.read(4096).replace(b"\0", b"").decode("ascii", "ignore").lstrip()
        found = next(
            (name for name, sign in MARKUP.items() if start[:1] in "<{" and re.search(sign, start)),
            None,
        )
        if found:
            file.seek(0)
            convert = documents.graphml_text if found == "graphml" else documents.ontology_as_obo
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
            "It is JSON, but not an OBO Graphs ontology. Export it as a table or as GraphML."
        )
    return None, text.blocks(path, sheet)


def _fits(format: Format, rows: list[Row], path: Path) -> bool:
    if format.suffix and format.suffix in (suffix.lower() for suffix in path.suffixes[-2:]):
        return True
    if any(format.is_header([column_name(cell) for cell in row]) for _, row in rows[:30]):
        # A lab's own table may borrow STRING's headings, without its identifiers or its scale.
        return format.name != "string" or any(
            re.match(r"\d+\.", cell) for _, row in rows[:30] for cell in row[:2]
        )
    if format.name == "sif" and any(
        column_name(cell) in ("source", "interaction") for cell in rows[0][1]
    ):
        return False
    return any(map(format.is_row, islice((row for _, row in rows if not is_comment(row)), 30)))


def _choose_format(
    kind: str, stated: str | None, fitting: list[Format], columns_stated: bool
) -> Format:
    own = formats_of(kind)
    if kind == "source":
        own = {f.name: f for f in FORMATS if f.kind in SERVE_AS_SOURCE and f.name != "lines"} | own
    if stated:
        name = {
            "csv": "table",
            "tsv": "table",
            "xlsx": "table",
            "edges": "table",
            "tab2": "biogrid",
            "tab3": "biogrid",
        }.get(stated.lower(), stated.lower())
        if name not in own:
            raise PpidbError(
                f"{stated!r} is not a format of {kind}. Choose from: {', '.join(own)}."
            )
        return own[name]
    if "table" in own and (columns_stated or kind == "table"):
        return own["table"]
    for format in fitting:
        if format.kind == kind or (format.name, kind) == ("gpi", "annotations"):
            return format
    if kind == "source":
        # A table with a column of genes' names may pass for a table of aliases.
        fitting = [format for format in fitting if format.kind != "aliases"]
        if served := [format for format in fitting if format.kind in SERVE_AS_SOURCE]:
            return served[0]
    if fitting:
        raise PpidbError(
            f"It looks like {fitting[0].title}, so it cannot be loaded as {kind}. Check the order "
            f"of the files, or give it as {fitting[0].kind}."
        )
    if "table" not in own:
        raise PpidbError(
            f"It is in no format of {kind} that ppidb reads ({', '.join(own)}). Check that "
            "it is the right file, or give --format."
        )
    return own["table"]


def _fixed_layout(format: Format, rows: list[Row]) -> Layout:
    """The layout of a published format, whose header is known or absent."""
    if format.columns:
        for row in rows:
            if format.is_header([column_name(cell) for cell in row[1]]):
                return headed(rows, row)
        raise PpidbError(
            f"It lacks the header of {format.title}, with {', '.join(format.columns)}."
        )
    line, first = next((row for row in rows if not is_comment(row[1])), (0, [""]))
    if (
        format.name == "gmt"
        and len(first) <= 3
        and "description" in first[1 % len(first)].lower()
        and re.search("gene|member", first[-1], re.I)
    ):
        return headed(rows, (line, first))
    if format.name == "gmt":
        members = {cell for _, cells in rows for cell in cells[2:] if cell}
        if 2 * sum(cells[1] in members for _, cells in rows if cells[1:]) > len(rows):
            raise PpidbError(
                "Its second column holds genes. GMT needs a description there; add one, even "
                "an empty one."
            )
    if format.name in ("mitab", "gene2go", "go-table") and not any(":" in cell for cell in first):
        return headed(rows, (line, first))
    return Layout(rows)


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


def open_source(given: Path | InMemory, kind: str, options: ReadOptions) -> Source:
    if isinstance(given, Path):
        table = documents.parquet_table(given) if kind in ("table", "source") else None
        if table is None:
            return _text_source(given, *_as_text(given, options.sheet), kind, options)
        if kind == "table":
            return _typed_source(table, "parquet")
        given = in_memory(table.to_pandas(), kind)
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
    rows = [(n, row) for n, line in enumerate(lines, 1) if any(row := cells.split(line, delimiter))]
    if not rows:
        raise PpidbError("It has only empty cells. Export it again.")
    if container in (None, "workbook"):
        fitting = [format for format in FORMATS if _fits(format, rows, path)]
    else:
        fitting = [format for format in FORMATS if format.name == container]
    format = _choose_format(kind, options.format, fitting, bool(options.columns))
    if format.name in (*MARKUP, "termdb", "parquet") and format.name != container:
        raise PpidbError(f"It is not {format.title}. Leave out --format.")
    if options.columns and format.name != "table":
        raise PpidbError(f"--columns applies to plain tables, not to {format.title}.")
    if format.name == "gpi" and format.kind != kind:
        notice(
            f"{path.name} is {format.title}: it is loaded as {format.kind}, to go with a GPAD file."
        )

    loader, layout = format.name, Layout(rows)
    parameters: dict[str, Any] = {}
    if format.kind == "ontology" and format.name != "termdb":
        first = documents.join_continued_lines(first)
        loader, parameters = "obo", {"prefix": "GO:" if "\nid: GO:" in first else ""}
    elif format.name == "graphml":
        loader, parameters = "table", columns.GRAPHML_COLUMNS
    elif format.name == "blast":
        loader, parameters = "table", evidence.BLAST_COLUMNS
        layout = find_layout(rows, options.header)
    elif format.name != "table":
        layout = _fixed_layout(format, rows)
    else:
        layout = find_layout(
            rows, True if kind == "table" and options.header is None else options.header
        )
        if not layout.rows:
            raise PpidbError(f"It has a header but no rows. {layout.describe()}")
        if kind != "table":
            chosen = COLUMN_CHOOSERS[kind](layout, options.columns)
            if chosen is None:
                format = formats_of("complexes" if kind == "source" else kind)["lines"]
                loader, layout = "lines", Layout(rows)
            parameters = chosen or {}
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

    source.rows = cells.tabbed(watched(), delimiter, quoting)
    return source


COLUMN_CHOOSERS = {
    "network": columns.edge_columns,
    "aliases": columns.alias_columns,
    "complexes": columns.group_columns,
    "clusters": columns.group_columns,
    "proteins": columns.list_columns,
    "source": evidence.source_columns,
}
