"""The sentences on how a run's clusters came about."""

from collections.abc import Iterator

from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.features.clustering.records import RunRecord, run_record
from ppidb.features.inputs.methods import named
from ppidb.prose import counted
from ppidb.store.connection import Connection


def _origin(con: Connection, run: RunRecord) -> Iterator[str]:
    if run.carried_from and con.rows(
        "FROM dependency WHERE kind = 'run' AND name = $run AND source_kind = 'run'", run
    ):
        earlier = run_record(con, run.carried_from)
        yield (
            f"Clusters were carried over from the run {earlier.run}, on the dataset "
            f"{earlier.dataset}."
        )
        yield from _origin(con, earlier)
    elif run.carried_from:
        yield f"Clusters were imported from {named(con, run.carried_from)}."
    else:
        made = run.procedure()
        values = made.parameters | {"seed": made.seed}
        settings = (f"{name.replace('_', ' ')} {v}" for name, v in values.items() if v is not None)
        yield (
            f"Proteins were clustered by {ALGORITHMS[made.algorithm].description}, on "
            f"{GRAPHS[made.graph].description} ({', '.join(settings)})."
        )
        if run.n_removed is not None:
            yield f"Clusters are the connected components left after {run.n_removed:,} removals."


def sentences(con: Connection, run: RunRecord) -> Iterator[str]:
    yield from _origin(con, run)
    ((n_clusters, largest, alone),) = con.rows(
        "SELECT n_clusters, largest, singletons FROM run_size WHERE run = $run", run
    )
    yield (
        f"This gave {counted(n_clusters, 'cluster')} of two or more proteins (largest "
        f"{largest:,}) and left {counted(alone, 'protein')} alone."
    )
    if run.nested:
        ((n_top, levels),) = con.rows(
            "SELECT count(*) FILTER (level = 1), max(level) FROM cluster_tree WHERE run = $run", run
        )
        if n_top:
            yield f"They are nested in up to {counted(levels, 'level')}, with {n_top:,} at the top."
        if n_top and not run.carried_from:
            yield (
                "A cluster's stability is the share of 15 reclusterings at its own scale, each "
                "after a random loss of edges, that found it again (Jaccard index 0.8 or more)."
            )
    elif shared := con.rows(
        "SELECT protein FROM cluster_member WHERE run = $run GROUP BY 1 HAVING count(*) > 1", run
    ):
        yield f"Clusters overlap, with {counted(len(shared), 'protein')} in more than one."
