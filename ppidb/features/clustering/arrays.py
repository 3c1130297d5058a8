"""What a procedure reads, and a stored run, as arrays."""

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.procedure import Procedure
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.features.clustering.records import stored_run
from ppidb.features.datasets.arrays import DatasetArrays, Names, positions
from ppidb.store.connection import Connection


def arrays_for(con: Connection, dataset: str, procedure: Procedure) -> DatasetArrays:
    """All that a procedure needs of a dataset."""
    data = DatasetArrays.read(con, dataset, procedure.uses_annotations)
    return data.with_origins(con) if ALGORITHMS[procedure.algorithm].is_tested else data


def clusters_of(con: Connection, run: str, proteins: Names) -> Clusters:
    """Cluster k of the run is number k - 1 here."""
    members = con.arrays(
        "SELECT cluster, protein FROM cluster_member WHERE run = $run ORDER BY cluster, protein",
        run=run,
    )
    cluster = members["cluster"].astype(np.int64) - 1
    nodes = positions(proteins, members["protein"])
    if stored_run(con, run).holds_modules:
        sets = (nodes[cluster == number] for number in np.unique(cluster))
        return Clusters.from_sets(len(proteins), sets)
    query = "SELECT coalesce(stability, 0) FROM cluster WHERE run = $run ORDER BY cluster"
    stability, nested = np.array(con.column(query, run=run)), stored_run(con, run).nested
    return Clusters(len(proteins), cluster, nodes, stability, nested)
