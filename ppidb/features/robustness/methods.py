"""The sentence on a run's perturbation."""

from collections.abc import Iterator

from ppidb.features.clustering.records import RunRecord
from ppidb.prose import listed
from ppidb.store.connection import Connection


def sentences(con: Connection, run: RunRecord) -> Iterator[str]:
    if tried := con.rows(
        """SELECT condition, count(*) FROM perturbation_replicate
           WHERE run = $run AND condition <> 'original' GROUP BY condition ORDER BY condition""",
        run,
    ):
        conditions = listed(f"{condition} (n = {n:,})" for condition, n in tried)
        n_changed = con.value("SELECT n_changed FROM perturbation WHERE run = $run", run)
        edges = f", with {n_changed:,} edges changed at random in each" if n_changed else ""
        yield f"Robustness was tested by reclustering under the conditions {conditions}{edges}."
