"""Match a loaded table to a dataset. Every table is matched to every dataset, as either arrives."""

import re
from dataclasses import dataclass

from ppidb.errors import PpidbError
from ppidb.features.inputs.records import input_records
from ppidb.features.names import matching
from ppidb.progress import notice
from ppidb.reading.layout import Layout
from ppidb.store import omics
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection, quoted
from ppidb.store.step import Step, ensure

ADDED = ("protein", "protein_match")  # the columns that ppidb adds
RENAMED = "_given"  # ends the name of a column that had a name of ppidb's
MOST_CANDIDATES = 6  # columns tried as the one that names genes


@dataclass(frozen=True)
class Match(Step):
    """For the dataset that the table was loaded for, it also fills the table's own `protein`."""

    kind = "omics_match"

    input: str
    dataset: str
    required: bool = False  # refuse a table that matches nothing

    def sources(self) -> list[Key]:
        return [Key("input", self.input), Key("dataset", self.dataset)]

    def overwrites(self, con: Connection) -> bool:
        return bool(con.rows("FROM omics_table WHERE input = $input AND dataset = $dataset", self))

    def is_intact(self, con: Connection) -> bool:
        """Users may rename the genes' column, change its names or add rows."""
        ((genes, checksum),) = con.rows(
            """SELECT gene_column, genes_checksum FROM omics_link
               WHERE input = $input AND dataset = $dataset""",
            self,
        )
        added = f"FROM {omics.table_sql(self.input)} WHERE protein_match IS NULL LIMIT 1"
        if self.overwrites(con) and con.rows(added):
            return False
        if genes is None:
            return True
        return genes in column_types(con, self.input) and self._checksum(con, genes) == checksum

    def _checksum(self, con: Connection, genes: str) -> str:
        table = omics.table_sql(self.input)
        return str(con.value(f"SELECT names_checksum({quoted(genes)}::VARCHAR) FROM {table}"))

    def store(self, con: Connection, result: None) -> None:
        table, genes = omics.table_sql(self.input), self._gene_column(con)
        link = {"gene_column": genes, "genes_checksum": genes and self._checksum(con, genes)}
        con.insert_row("omics_link", input=self.input, dataset=self.dataset, **link)
        con.execute(
            f"""CREATE OR REPLACE TEMP TABLE omics_name AS
                SELECT rowid AS row_id, {quoted(genes) if genes else "NULL"}::VARCHAR AS name
                FROM {table}"""
        )
        con.script("omics/proteins", self)
        if self.overwrites(con):
            con.execute(
                f"""UPDATE {table} own
                    SET protein = found.protein, protein_match = found.protein_match
                    FROM omics_protein found WHERE own.rowid = found.row_id"""
            )
            self._account(con, genes)

    def _candidates(self, con: Connection) -> list[str]:
        types = column_types(con, self.input)
        names = [name for name in types if name not in ADDED]
        stated = input_records(con)[self.input].options.get("columns")
        if not stated:
            return [
                name
                for i, name in enumerate(names)
                if types[name] == "VARCHAR"
                or ("INT" in types[name] and (i == 0 or re.search("id|gene|entrez", name, re.I)))
            ][:MOST_CANDIDATES]
        try:
            header = Layout([], [name.removesuffix(RENAMED) for name in names])
            return stated if stated[0] in names else [names[header.find(stated[0])]]
        except PpidbError:
            if self.required:
                raise
            return []  # the user has dropped that column since

    def _gene_column(self, con: Connection) -> str | None:
        """The column that names most of the dataset's proteins; of near equals, the first."""
        table = omics.table_sql(self.input)
        values = {c: f"SELECT {quoted(c)}::VARCHAR FROM {table}" for c in self._candidates(con)}
        if self.required and not values:
            raise PpidbError("No column holds names. Name the genes' column with --columns.")
        matching.link_names(con, self.dataset, " UNION ".join(values.values()) or "SELECT ''")
        if self.required:
            matching.require_links(con, self.dataset, "the table")
        found = {
            column: con.value(f"SELECT count(DISTINCT protein) FROM linked WHERE name IN ({query})")
            for column, query in values.items()
        }
        return next((c for c in found if found[c] >= 0.9 * max(found.values())), None)

    def _account(self, con: Connection, genes: str | None) -> None:
        fates = dict(
            con.rows(
                "SELECT protein_match, count(*) FROM omics_protein GROUP BY 1 ORDER BY 2 DESC, 1"
            )
        )
        n_proteins = con.value("SELECT count(*) FROM protein WHERE dataset = $dataset", self)
        n_matched = fates.pop("matched", 0)
        others = "; ".join(f"{n:,} {fate}" for fate, n in fates.items())
        notice(
            f"omics.{self.input}: by its column {genes}, {n_matched:,} of the {n_proteins:,} "
            f"proteins of {self.dataset} have a row."
            + (f" Rows kept with no protein (see protein_match): {others}." if others else "")
        )


def column_types(con: Connection, table: str) -> dict[str, str]:
    return dict(
        con.rows(f"SELECT column_name, column_type FROM (DESCRIBE {omics.table_sql(table)})")
    )


def match_every_table(con: Connection, dataset: str) -> None:
    for table in con.column("SELECT input FROM omics_table ORDER BY input"):
        ensure(con.path, Match(table, dataset))
