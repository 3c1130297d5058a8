"""Weigh the networks of a dataset that has several."""

import numpy as np

from ppidb.algorithms.graphs.graph import Graph
from ppidb.features.datasets.arrays import Names, positions
from ppidb.store.connection import Connection


def weigh_networks(con: Connection, dataset: str, proteins: Names) -> None:
    """Fill `network_weight` and `merged_weight`, from the temporary table `paired`."""
    reported = con.result(
        """SELECT network, protein_a, protein_b, max(paired.weight) AS weight
           FROM paired
           SEMI JOIN (FROM interaction WHERE dataset = $dataset) USING (protein_a, protein_b)
           WHERE gives_edges GROUP BY ALL""",
        dataset=dataset,
    )
    networks = {
        name: Graph.from_edges(
            len(proteins),
            np.column_stack([positions(proteins, rows[end]) for end in ("protein_a", "protein_b")]),
            np.array(rows["weight"]),
        )
        for name, rows in sorted(reported.groups("network").items())
    }
    if len(networks) < 2:
        return
    from ppidb.algorithms.graphs.merging import merge

    merged = merge(list(networks.values()))
    columns = {name: getattr(merged, name) for name in ("confirmed", "clustered", "weight")}
    sizes = [len(network.edges) for network in networks.values()]
    columns |= {"network": list(networks), "n_interactions": sizes}
    con.insert("network_weight", columns, dataset=dataset)
    a, b = proteins[merged.graph.edges.T]
    with con.staged("merged", {"a": a, "b": b, "combined": merged.graph.weights}):
        con.execute(
            """UPDATE interaction SET merged_weight = combined FROM merged
               WHERE dataset = $dataset AND protein_a = a AND protein_b = b""",
            dataset=dataset,
        )
