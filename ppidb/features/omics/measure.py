"""A numeric column of a table in the schema `omics`, as a user chooses it."""

import re
from dataclasses import dataclass

from ppidb.errors import PpidbError
from ppidb.features.inputs.methods import named
from ppidb.features.omics.match import Match
from ppidb.features.omics.roles import column_types
from ppidb.options import one_of
from ppidb.progress import notice
from ppidb.prose import counted
from ppidb.store import omics
from ppidb.store.connection import Connection
from ppidb.store.database import Store

ROWS = "measured_rows($dataset, $table, $column, rows := $rows)"
VALUES = "dataset_measurements($dataset, $table, $column, rows := $rows, read_as := $read_as)"
FILTERED, TELLING = 0.1, 20  # a p-value, and how many that are all below it show a cut


@dataclass(frozen=True)
class Measure:
    table: str  # as SQL
    column: str
    rows: str | None = None  # the row group
    read_as: str | None = None  # by default its heading and values decide


def numeric_columns(types: dict[str, str]) -> list[str]:
    return [name for name in types if re.search("INT$|INTEGER|DOUBLE|FLOAT|DECIMAL", types[name])]


def measure(
    db: Store,
    dataset: str,
    table: str,
    column: str,
    rows: str | None,
    read_as: str | None = None,
) -> Measure:
    """Check the choice, for the runs of a dataset."""
    with db.reading() as con:
        tables = omics.names(con)
        if not tables:
            raise PpidbError(
                "The schema omics has no table. Load one with `ppidb load table FILE --name NAME`."
            )
        name = table if table in tables else table.removeprefix("omics.")
        name = one_of("omics table", name, tables)
        types, is_loaded = column_types(con, name), omics.is_loaded(con, name)
    if "protein" not in types:
        raise PpidbError(f"omics.{name} has no column called protein to join on.")
    column = one_of(f"numeric column of omics.{name}", column, numeric_columns(types))
    if is_loaded:
        match = db.ensure(Match(name, dataset))
        with db.reading() as con:
            # A table from ppidb 0.1.0 has its match in its own column, and no gene_column.
            if con.rows(
                """FROM omics_link ANTI JOIN omics_match USING (input, dataset)
                   WHERE input = $input AND dataset = $dataset AND gene_column IS NOT NULL""",
                match,
            ):
                raise PpidbError(
                    f"No name in omics.{name} matches a protein of the dataset {dataset}. Prepare "
                    "it with annotations or --aliases that map one kind of name to the other."
                )
    chosen = Measure(omics.table_sql(name), column, rows, read_as)
    with db.reading() as con:
        if combined := combining(con, dataset, chosen):
            notice(combined)
    return chosen


def combining(con: Connection, dataset: str, chosen: Measure) -> str | None:
    """A sentence on the proteins that have several rows, if any do."""
    ((n, rule),) = con.rows(
        f"""SELECT
                count(*) FILTER (n > 1),
                combining_rule(coalesce($read_as, column_sense($column, min(low), max(high))))
            FROM (
                SELECT count(*) AS n, min(value) AS low, max(value) AS high FROM {ROWS}
                GROUP BY protein
            )""",
        chosen,
        dataset=dataset,
    )
    proteins = counted(n, "protein")
    return f"For {proteins} with several rows, {chosen.column} is their {rule}." if n else None


def dotted_measure(db: Store, dataset: str, given: str, flag: str, rows: str | None) -> Measure:
    """Read TABLE.COLUMN. Either may hold dots, as R's adj.P.Val does."""
    with db.reading() as con:
        tables = sorted(omics.names(con), key=len, reverse=True)
    short = given.removeprefix("omics.")
    for text in (short, given):
        for table in tables:
            if text.lower().startswith(f"{table.lower()}."):
                return measure(db, dataset, table, text[len(table) + 1 :], rows)
    table, dot, column = short.partition(".")
    if not dot:
        raise PpidbError(f"{flag} takes TABLE.COLUMN, such as rna.log2FC; not {given!r}.")
    return measure(db, dataset, table, column, rows)


def notice_if_filtered(con: Connection, chosen: Measure) -> None:
    """A whole table has p-values all over their range. Negative ones are logarithms."""
    query = f"""SELECT heading, if(min(value) < 0, log10({FILTERED}), {FILTERED}) AS cut FROM (
                    SELECT try_cast(COLUMNS(*) AS DOUBLE) FROM {chosen.table}
                ) UNPIVOT (value FOR heading IN (COLUMNS(*)))
                GROUP BY heading
                HAVING column_sense(heading, min(value), max(value)) = 'p-values'
                    AND max(value) <= cut AND count(*) >= {TELLING}
                ORDER BY max(value) DESC, heading LIMIT 1"""
    for heading, cut in con.rows(query):
        notice(
            f"No {heading} in the table is above {cut:g}, so it seems to hold only significant "
            "genes. They are ranked against each other, which hides most of a response. Load the "
            "whole table; or test these genes with `ppidb hits`."
        )


def values_of(con: Connection, dataset: str, chosen: Measure) -> dict[str, float]:
    """By protein, in the order of their names."""
    query = f"SELECT protein, value::DOUBLE FROM {VALUES} WHERE NOT isnan(value) ORDER BY protein"
    return dict(con.rows(query, chosen, dataset=dataset))


def sense_of(con: Connection, dataset: str, chosen: Measure) -> str:
    """As stated, or else as the macro `column_sense` has it."""
    query = f"SELECT coalesce($read_as, column_sense($column, min(value), max(value))) FROM {ROWS}"
    return con.value(query, chosen, dataset=dataset)


def described(con: Connection, chosen: Measure) -> str:
    """For the methods text."""
    input = con.value("SELECT input FROM loaded_table($table)", chosen)
    table = named(con, input) if input else "the table " + chosen.table.replace('"', "")
    return f"{chosen.column}{f' for {chosen.rows}' * bool(chosen.rows)} in {table}"
