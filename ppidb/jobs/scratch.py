"""Summarise clusterings that are not runs, by the same views, without holding the file."""

from typing import Any

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.jobs.arrays import Names
from ppidb.jobs.runs import Origin, store_clusters
from ppidb.store.connection import Connection, in_memory

DATASET_TABLES = ("protein", "protein_term", "term_frequency")
TRIAL_TABLES = ("run", "cluster", "cluster_member", "enrichment_setting", "background_change")


class Scratch:
    """An in-memory copy of a run's dataset and enrichment settings."""

    def __init__(self, con: Connection, run: dict[str, Any]) -> None:
        self.run = run
        self.memory = in_memory()
        copies = {table: (table, "dataset") for table in DATASET_TABLES}
        copies |= {
            "own_setting": ("enrichment_setting", "run"),
            "own_change": ("background_change", "run"),
        }
        for copy, (table, owner) in copies.items():
            rows = con.execute(
                f"FROM {table} WHERE {owner} = $name", name=run[owner]
            ).to_arrow_table()
            self.memory.raw.register("copied", rows)
            self.memory.execute(f"CREATE OR REPLACE TABLE {copy} AS FROM copied")

    def statistics(self, proteins: Names, clusters: Clusters) -> dict[str, float | None]:
        """The numbers of run_size and run_summary. The dataset's other proteins do not exist."""
        con, run = self.memory, self.run
        con.execute(";".join(f"DELETE FROM {table}" for table in TRIAL_TABLES))
        origin = Origin(uses_annotations=run["uses_annotations"])
        store_clusters(con, run["run"], run["dataset"], origin, proteins, clusters)
        # No permutations are run here, so q stands in for p_fwer.
        con.execute(
            """DELETE FROM enrichment_setting;
               INSERT INTO enrichment_setting
               SELECT * REPLACE (0 AS permutations, replace(significance, 'p_fwer',
                   'q') AS significance)
               FROM own_setting;
               INSERT INTO background_change
               FROM own_change
               UNION
               SELECT $run, protein, NULL FROM protein ANTI JOIN cluster_member USING (protein)""",
            run=run["run"],
        )
        found = con.record("FROM run_size") | con.record("FROM run_summary")
        return {
            key: value
            for key, value in found.items()
            if key not in ("run", "dataset", "algorithm", "graph", "p_overall")
        }
