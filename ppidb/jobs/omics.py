"""Put an analyst's table into the schema `omics`, with a `protein` column to join on."""

import re
from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.jobs import inputs, matching
from ppidb.options import one_of
from ppidb.progress import notice, task
from ppidb.reading import text
from ppidb.reading.formats import formats_of
from ppidb.reading.layout import Layout
from ppidb.reading.source import ReadOptions, Source, checksum, open_source
from ppidb.store import catalog
from ppidb.store.catalog import quoted
from ppidb.store.connection import Connection, Location, writing

RESERVED = ("protein", "protein_match", "ppidb_line", "ppidb_name")
MOST_CANDIDATES = 6  # columns tried as the one that names genes


def column_names(header: list[str], width: int) -> list[str]:
    """A distinct name for each column. R leaves the first without one."""
    names: list[str] = []
    for i, given in enumerate((header + [""] * width)[:width]):
        name = given.strip() or ("id" if i == 0 else f"column_{i + 1}")
        name += "_given" if name.lower() in RESERVED else ""
        while name.lower() in map(str.lower, names):
            name += f"_{i + 1}"
        names.append(name)
    return names


def _stage_text(con: Connection, source: Source) -> list[str]:
    """Fill omics_typed from a text file or a workbook. Returns the columns' names."""
    layout = source.layout
    names = column_names(layout.header, layout.width)
    inputs.stage(con, source)
    con.script("omics/cells", width=len(names))
    found = {row["i"]: row for row in con.records("FROM omics_column")}
    marks = {row["mark"] for row in found.values() if row["type"] == "DOUBLE"} - {None}
    selected = []
    for i, name in enumerate(names, 1):
        column = found.get(i, {"type": "DOUBLE", "mark": None, "share_numeric": 0})
        mark = column["mark"] or (min(marks) if len(marks) == 1 else None)
        if column["type"] == "VARCHAR":
            value = f"nullif(c[{i}], 'NA')" if i > 1 else "c[1]"  # NA is also a gene
            if column["share_numeric"] > 0.2 and i > 1:
                notice(f"Column {name} is kept as text, because {column['first_text']}.")
        elif column["type"] == "BIGINT":
            value = f"try_cast(c[{i}] AS BIGINT)"
        else:
            value = (
                f"CASE WHEN NOT is_missing(c[{i}]) THEN number(c[{i}], "
                f"{repr(mark) if mark else 'NULL'}, line) END"
            )
        selected.append(f"{value} AS {quoted(name)}")
    con.execute(
        f"""CREATE OR REPLACE TEMP TABLE omics_typed AS SELECT line AS ppidb_line,
                {", ".join(selected)} FROM omics_row"""
    )
    return names


def _stage_parquet(con: Connection, path: Path) -> tuple[Source, list[str]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with path.open("rb") as file:
            parquet = pq.ParquetFile(file)
            groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
            text.check_document_size(sum(group.total_byte_size for group in groups))
            table = parquet.read()
    except (pa.ArrowException, OSError) as error:
        raise PpidbError(f"It cannot be read as Parquet ({error}). Export it again.") from None
    names = column_names(table.column_names, table.num_columns)
    lines = pa.array(range(1, table.num_rows + 1), pa.int64())
    rows = pa.table({"line": lines, "text": pa.repeat("row", table.num_rows)})
    source = Source(formats_of("table")["parquet"], "", Layout([], names), iter([rows]))
    inputs.stage(con, source)
    with con.staged("given", {"ppidb_line": lines} | dict(zip(names, table.columns, strict=True))):
        con.execute("CREATE OR REPLACE TEMP TABLE omics_typed AS FROM given")
    return source, names


def _gene_column(con: Connection, dataset: str, names: list[str], stated: list[str]) -> str:
    """The column that names most of the dataset's proteins; of near equals, the first."""
    types = dict(con.rows("SELECT column_name, column_type FROM (DESCRIBE omics_typed)"))
    candidates = (
        stated
        or [
            name
            for i, name in enumerate(names)
            if types[name] == "VARCHAR"
            or ("INT" in types[name] and (i == 0 or re.search("id|gene|entrez", name, re.I)))
        ][:MOST_CANDIDATES]
    )
    if not candidates:
        raise PpidbError("No column holds names. Name the genes' column with --columns.")
    values = " UNION ".join(
        f"SELECT {quoted(name)}::VARCHAR FROM omics_typed" for name in candidates
    )
    matching.link_names(con, dataset, values)
    matching.require_links(con, dataset, "the table")
    found = {
        name: con.value(
            f"""SELECT count(DISTINCT protein) FROM linked
                WHERE name IN (SELECT {quoted(name)}::VARCHAR FROM omics_typed)"""
        )
        for name in candidates
    }
    return next(name for name in candidates if found[name] >= 0.9 * max(found.values()))


def load_table(
    db: Location,
    file: Location,
    dataset: str,
    name: str | None,
    options: ReadOptions,
    replace: bool,
) -> str:
    path = text.checked(Path(file))
    name = re.sub(r"\W+", "_", inputs.stem(inputs.file_name(path))) if name is None else name
    if '"' in name:
        raise PpidbError("A table's name cannot hold a double quote. Choose another --name.")
    if len(options.columns) > 1:
        raise PpidbError("For a table, --columns takes one column: the one that names the genes.")
    with inputs.about(path):
        digest = checksum(path)
        with path.open("rb") as start:
            is_parquet = start.read(4) == b"PAR1"
    stated = inputs.stated(options) | {"dataset": dataset}
    with writing(db) as con, task(f"Loading {name}"):
        # The table outlives its dataset, so that is part of its content and not a source.
        content = ["table", digest, stated, catalog.fingerprint_of(con, ("dataset", dataset))]
        claim = catalog.claim(con, "input", name, content, replace=replace)
        present = (
            "FROM duckdb_tables() WHERE schema_name = 'omics' AND lower(table_name) = lower($name)"
        )
        if claim.exists and con.rows(present, name=name):
            return name
        if claim.exists:
            catalog.drop(con, ("input", name))  # its table was dropped by hand
        catalog.register(con, claim)
        if con.rows(present, name=name):
            raise PpidbError(
                f"omics.{name} already exists. Choose another --name, or drop that table first."
            )
        with inputs.about(path):
            if is_parquet:
                source, names = _stage_parquet(con, path)
            else:
                source = open_source(path, "table", options)
                names = _stage_text(con, source)
            header = Layout([], source.layout.header or names)
            genes = _gene_column(
                con,
                dataset,
                names,
                [names[header.find(c)] if c not in names else c for c in options.columns],
            )
            con.execute(
                f"""CREATE OR REPLACE TEMP TABLE omics_typed AS SELECT *,
                        {quoted(genes)}::VARCHAR AS ppidb_name FROM omics_typed"""
            )
            con.script("omics/proteins")
            con.execute(
                f"""CREATE TABLE omics.{quoted(name)} AS
                    SELECT protein, omics_typed.* EXCLUDE (ppidb_line, ppidb_name), protein_match
                    FROM omics_typed JOIN omics_protein USING (ppidb_line) ORDER BY ppidb_line"""
            )
            _account(con, name, dataset, genes)
            inputs.record(con, name, path, digest, source, stated)
    return name


def _account(con: Connection, name: str, dataset: str, genes: str) -> None:
    fates = dict(
        con.rows("SELECT protein_match, count(*) FROM omics_protein GROUP BY ALL ORDER BY 2 DESC")
    )
    n_proteins = con.value("SELECT count(*) FROM protein WHERE dataset = $dataset", dataset=dataset)
    matched = fates.pop("matched")
    others = "; ".join(f"{n:,} {fate}" for fate, n in fates.items())
    notice(
        f"omics.{name}: by its column {genes}, {matched:,} of the {n_proteins:,} proteins of "
        f"{dataset} have a row."
        + (f" Rows kept with no protein (see protein_match): {others}." if others else "")
    )


def numeric_column(con: Connection, dataset: str, table: str, column: str) -> tuple[str, str]:
    """Check a chosen measurement. Returns the table as SQL and the column's own name."""
    tables = con.column(
        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'omics' ORDER BY 1"
    )
    if not tables:
        raise PpidbError(
            "The schema omics has no table. Load one with `ppidb load table FILE --name NAME`."
        )
    name = one_of("omics table", table if table in tables else table.removeprefix("omics."), tables)
    types = dict(con.rows(f"SELECT column_name, column_type FROM (DESCRIBE omics.{quoted(name)})"))
    if "protein" not in types:
        raise PpidbError(f"omics.{name} has no column called protein to join on.")
    numeric = [
        c for c, type in types.items() if re.search("INT$|INTEGER|DOUBLE|FLOAT|DECIMAL", type)
    ]
    column = one_of(f"numeric column of omics.{name}", column, numeric)
    matched_to = con.value("SELECT options->>'dataset' FROM input WHERE input = $name", name=name)
    if matched_to not in (None, dataset):
        raise PpidbError(
            f"omics.{name} was matched to the dataset {matched_to}, so proteins of {dataset} "
            "would go "
            f"missing. Load its file again with --dataset {dataset} and another --name."
        )
    return f"omics.{quoted(name)}", column
