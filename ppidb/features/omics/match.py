"""Match a loaded table to a dataset. Every table is matched to every dataset, as either arrives."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.inputs.records import input_records
from ppidb.features.names import matching
from ppidb.features.omics.roles import RENAMED, ROW_GROUP, Described, as_name, column_types
from ppidb.progress import notice
from ppidb.prose import counted, listed, some
from ppidb.reading.layout import Layout
from ppidb.store import omics
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import Step, ensure_within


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
        return omics.homes(con).get(self.input) == self.dataset

    def is_intact(self, con: Connection) -> bool:
        """Users may rename the genes' column, change its names or add rows."""
        ((genes, checksum),) = con.rows(
            """SELECT gene_column, genes_checksum FROM omics_link
               WHERE input = $input AND dataset = $dataset""",
            self,
        )
        table, is_home = omics.table_sql(self.input), self.overwrites(con)
        # Rows that were added, or that ppidb 0.2.0 passed over.
        unmatched = f"FROM {table} WHERE protein_match IS NULL OR protein_match = 'duplicate'"
        if is_home and con.rows(f"{unmatched} LIMIT 1"):
            return False
        if genes is None:
            return True
        if genes not in column_types(con, self.input) or self._checksum(con, genes) != checksum:
            return False
        # A row may have taken the name of another, which leaves the checksum as it was.
        moved = f"""FROM (
                        SELECT {as_name(genes)} AS name, protein AS held FROM {table}
                        WHERE protein_match <> 'contaminant or decoy'
                    ) LEFT JOIN (FROM omics_match WHERE input = $input AND dataset = $dataset)
                        USING (name)
                    WHERE held IS DISTINCT FROM protein LIMIT 1"""
        return not (is_home and con.rows(moved, self))

    def _checksum(self, con: Connection, genes: str) -> str:
        table = omics.table_sql(self.input)
        return str(con.value(f"SELECT names_checksum({as_name(genes)}) FROM {table}"))

    def version(self) -> int:
        return 3

    def store(self, con: Connection, result: None) -> None:
        described = Described(con, self.input)
        table, genes = described.table, self._gene_column(described)
        link = {"gene_column": genes, "genes_checksum": genes and self._checksum(con, genes)}
        con.insert_row("omics_link", input=self.input, dataset=self.dataset, **link)
        by = described.group_columns(genes) if genes and self.required else []
        is_home = self.overwrites(con)
        if genes and is_home:
            self._check_other_genes(described, genes, by)
        if by:
            values = ", ".join(map(as_name, by))
            con.execute(
                f"""ALTER TABLE {table} ADD COLUMN {ROW_GROUP} VARCHAR;
                    UPDATE {table} SET {ROW_GROUP} = concat_ws(', ', {values})"""
            )
        group = ROW_GROUP if ROW_GROUP in column_types(con, self.input) else "''"
        con.execute(
            f"""CREATE OR REPLACE TEMP TABLE omics_name AS
                SELECT
                    rowid AS row_id,
                    {as_name(genes) if genes else "NULL::VARCHAR"} AS name,
                    {group} AS row_group,
                    {described.is_flagged()} AS is_flagged
                FROM {table}"""
        )
        con.script("omics/proteins", self)
        if is_home:
            con.execute(
                f"""UPDATE {table} own
                    SET protein = found.protein, protein_match = found.protein_match
                    FROM omics_protein found WHERE own.rowid = found.row_id"""
            )
            self._account(con, genes)
            matching.notice_other_mammal(con, f"omics.{self.input}", "SELECT name FROM omics_name")
        elif genes:
            self._notice_other_names(con)
        if by:
            notice(
                f"omics.{self.input} has a row for each gene and {listed(by)}, and keeps them all. "
                f"A join repeats genes unless it picks one {ROW_GROUP}, as `score --rows` does."
            )

    def _notice_other_names(self, con: Connection) -> None:
        home = omics.homes(con)[self.input]
        has_network = dict(con.rows("SELECT dataset, networks <> [] FROM dataset"))
        if has_network[self.dataset] and not has_network.get(home, True):
            notice(
                f"The column protein of omics.{self.input} has the names of {home}. To join it to "
                f"the clusters of {self.dataset}, use `measurements`, or `ppidb load table` it "
                "again with that --dataset and --replace."
            )

    def _stated(self, con: Connection) -> list[str]:
        return input_records(con)[self.input].options.get("columns") or []

    def _check_other_genes(self, described: Described, genes: str, by: list[str]) -> None:
        """Which values are whose cannot be told where a row names two genes."""
        stated = self._stated(described.con)
        if stated:
            self._link(described, [genes, *described.candidates()])
        if not (others := described.other_genes(genes, by)):
            return
        clash = f"{some(others)} and {genes} name different genes in one row"
        if self.required and not stated:
            raise PpidbError(
                f"The columns {clash}, as where tables stand side by side. Say whose values you "
                "will use, with --columns NAME; for the others, load it again under another --name."
            )
        notice(
            f"In omics.{self.input}, {clash}. Every value is taken to be of the gene in {genes}, "
            "so use no column that belongs to another."
        )

    def _link(self, described: Described, columns: Iterable[str]) -> None:
        values = (f"SELECT {as_name(name)} FROM {described.table}" for name in columns)
        matching.link_names(described.con, self.dataset, " UNION ".join(values) or "SELECT ''")

    def _candidates(self, described: Described) -> dict[str, int]:
        if not (stated := self._stated(described.con)):
            return described.candidates()
        names = described.layout.header
        try:
            header = Layout([], [name.removesuffix(RENAMED) for name in names])
            return {stated[0] if stated[0] in names else names[header.find(stated[0]).index]: 0}
        except PpidbError:
            if self.required:
                raise
            return {}  # the user has dropped that column since

    def _gene_column(self, described: Described) -> str | None:
        con, candidates = described.con, self._candidates(described)
        if self.required and not candidates:
            raise PpidbError("No column holds names. Name the genes' column with --columns.")
        self._link(described, candidates)
        if self.required:
            matching.require_links(con, self.dataset, "the table")
        return described.gene_column(candidates)

    def _account(self, con: Connection, genes: str | None) -> None:
        fates = dict(
            con.rows(
                """SELECT protein_match, count(*) FROM omics_protein WHERE protein IS NULL
                   GROUP BY 1 ORDER BY 2 DESC, 1"""
            )
        )
        n_proteins = con.value("SELECT count(*) FROM protein WHERE dataset = $dataset", self)
        n_matched = con.value("SELECT count(DISTINCT protein) FROM omics_protein")
        others = "; ".join(f"{n:,} {fate}" for fate, n in fates.items())
        notice(
            f"omics.{self.input}: by its column {genes}, {n_matched:,} of the {n_proteins:,} "
            f"proteins of {self.dataset} have a row."
            + (f" Rows kept with no protein (see protein_match): {others}." if others else "")
        )
        if n_repeated := con.value(
            """SELECT count(DISTINCT protein) FROM (
                   SELECT protein FROM omics_protein GROUP BY protein, row_group HAVING count(*) > 1
               )"""
        ):
            notice(
                f"omics.{self.input} has several rows for {counted(n_repeated, 'protein')}. "
                "Commands combine them, as does the macro `measurements`; a plain join on protein "
                "repeats them."
            )


def match_every_table(con: Connection, dataset: str) -> None:
    for table in omics.homes(con):
        ensure_within(con, Match(table, dataset))


def unused_rows(con: Connection, input: str, dataset: str) -> list[dict[str, Any]]:
    """Those of a table that measure no protein of a dataset, as `show_left_out` would give them."""
    own = {"input": input, "dataset": dataset}
    query = "SELECT gene_column FROM omics_link WHERE input = $input AND dataset = $dataset"
    genes = con.value(query, **own)
    if not omics.is_loaded(con, input) or genes not in column_types(con, input):
        return []
    reason = "protein_match" if omics.homes(con).get(input) == dataset else "NULL"
    return con.dicts(
        f"""SELECT 'rows of ' || $input AS subject, 'no protein of the network' AS reason,
                {reason} AS meaning, count(*) AS n
            FROM {omics.table_sql(input)} given
            WHERE coalesce({as_name(genes)}, '') NOT IN (
                SELECT name FROM omics_match WHERE input = $input AND dataset = $dataset)
            GROUP BY ALL ORDER BY n DESC, meaning""",
        **own,
    )
