"""The commands `clusters` and `summary`, which only read and so import nothing heavy."""

from ppidb.errors import PpidbError
from ppidb.features.clustering import outputs as clustering
from ppidb.features.clustering.coverage import why_few
from ppidb.features.clustering.options import SomeRuns
from ppidb.features.clustering.records import RunRecord, run_record, run_records
from ppidb.features.command import command
from ppidb.features.datasets.records import notice_transferred
from ppidb.features.enrichment import outputs as enrichment
from ppidb.features.enrichment.options import Clusters
from ppidb.progress import notice
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Rows, Tables


def check_cluster(con: Connection, run: RunRecord, cluster: int | None) -> None:
    query = "SELECT cluster FROM cluster WHERE run = $run"
    if cluster is not None and cluster not in con.column(query, run):
        raise PpidbError(
            f"The run {run.run} has no cluster {cluster}. `ppidb clusters` lists them."
        )


@command(Clusters)
def clusters(db: Store, options: Clusters) -> Rows:
    """Each cluster of two or more, before its parts, with its label, leading terms and members."""
    with db.reading() as con:
        run = run_record(con, options.run)
        check_cluster(con, run, options.cluster)
        regions = con.column("SELECT DISTINCT region FROM region_member WHERE run = $run", run)
        if options.region not in (None, *regions):
            held = (
                f"1 to {len(regions)}"
                if regions
                else "none: regions need 2,000 proteins, and clusters"
            )
            raise PpidbError(f"The run {run.run} has no region {options.region}. It has {held}.")
        notice_transferred(con, run.dataset)
        if reason := why_few(con, run):
            notice(reason)
        query = clustering.OUTPUTS.queries("clusters")["clusters"]
        return con.result(query, run, cluster=options.cluster, region=options.region)


@command(SomeRuns)
def summary(db: Store, options: SomeRuns) -> Tables:
    """The tables of Dunn et al. for runs side by side: `sizes`, `size_ranges` and `terms`."""
    with db.reading() as con:
        runs = run_records(con, options.runs)
        for run in runs:
            if run.uses_annotations:
                notice(f"{run.run}: {run.not_tested}")
        notice_transferred(con, *(run.dataset for run in runs))
        return enrichment.OUTPUTS.printed(con, "summary", *({"run": run.run} for run in runs))
