"""A dataset's further sources as arrays."""

import numpy as np

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.prediction.inputs import GeneSets, Profiles, Similarities, Source
from ppidb.features.datasets.arrays import Names, incidence, positions
from ppidb.features.sequences.linking import SEQUENCES
from ppidb.features.sources.shapes import GENE_SETS, NETWORK
from ppidb.store.connection import Connection


def read_source(con: Connection, dataset: str, source: str, proteins: Names) -> Source:
    def read(columns: str, table: str) -> dict[str, Names]:
        where = "WHERE dataset = $dataset AND source = $source"
        query = f"SELECT {columns} FROM {table} {where} ORDER BY ALL"
        return con.arrays(query, dataset=dataset, source=source)

    (shape,) = read("shape", "dataset_source")["shape"]
    if shape in (NETWORK, SEQUENCES):
        table = "source_pair" if shape == NETWORK else "homologue_pairs($dataset)"
        a, b, weights = read("protein_a, protein_b, weight", table).values()
        ends = np.column_stack([positions(proteins, a), positions(proteins, b)])
        return Similarities(Graph.from_edges(len(proteins), ends, weights))
    if shape == GENE_SETS:
        members = read("protein, gene_set", "source_member")
        return GeneSets(incidence(proteins, np.unique(members["gene_set"]), members))
    filled = "list_transform(numbers, lambda number: coalesce(number, 'nan'))"
    measured, rows = read(f"protein, {filled}", "source_profile").values()
    values = np.full((len(proteins), len(rows[0])), np.nan)
    values[positions(proteins, measured)] = np.stack(list(rows))
    return Profiles(values)
