"""Summarise clusterings that are not runs, by the same views, without holding the file."""

from functools import cached_property

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.features.clustering.records import RunRecord
from ppidb.features.clustering.storing import store_clusters
from ppidb.features.datasets.arrays import Names
from ppidb.store.connection import Connection
from ppidb.store.opening import in_memory

COPIED = {
    "dataset": ("protein", "protein_term", "term_frequency", "unselected_protein"),
    "run": ("run", "enrichment_setting", "background_change", "permutation_minimum"),
}


class Trials:
    """A copy of a run's dataset and enrichment settings, in which other clusters can be tried.

    Under the rule p_fwer, they are judged against the run's own permutations.
    """

    def __init__(self, con: Connection, run: RunRecord) -> None:
        self.run = run
        self.copies = {
            table: con.execute(f"FROM {table} WHERE {owner} = ${owner}", run).to_arrow_table()
            for owner, tables in COPIED.items()
            for table in tables
        }

    @cached_property
    def _memory(self) -> Connection:
        memory = in_memory("enrichment", "run_statistic")
        for table, rows in self.copies.items():
            memory.insert(table, dict(zip(rows.column_names, rows.columns, strict=True)))
        memory.execute(
            """CREATE TABLE own_change AS FROM background_change;
               CREATE TABLE own_protein AS FROM protein"""
        )
        return memory

    def statistics(self, proteins: Names, clusters: Clusters) -> dict[str, float | None]:
        """The rows of run_statistic. The dataset's other proteins do not exist."""
        con = self._memory
        con.execute(
            """DELETE FROM cluster; DELETE FROM cluster_member; DELETE FROM background_change;
               DELETE FROM protein; DELETE FROM found_term; DELETE FROM found_total;
               INSERT INTO protein BY NAME
               FROM own_protein WHERE protein IN (SELECT unnest($names::VARCHAR[]))""",
            names=proteins.tolist(),
        )
        store_clusters(con, self.run.run, proteins, clusters)
        con.execute(
            """INSERT INTO background_change (run, protein, added_terms)
               SELECT run, protein, added_terms FROM own_change
               UNION
               SELECT $run, protein, NULL FROM own_protein ANTI JOIN protein USING (protein)""",
            self.run,
        )
        con.script("enrichment/findings", runs=[self.run.run])
        return dict(con.rows("SELECT statistic, value FROM run_statistic"))
