"""How many proposed interactions another network has, beside L3 (Kovács et al. 2019)."""

import tempfile
from pathlib import Path

import numpy as np
from common import BIOGRID, BIOPLEX, COLLINS, HUMAN_BIOGRID, KROGAN, data, measured, verdict
from scipy.sparse import csr_array, diags_array, triu

import ppidb

TRIALS = [
    (KROGAN, BIOGRID),
    ("human/bioplex_hct116.txt.gz", BIOPLEX),
    (COLLINS, BIOGRID),
    (BIOPLEX, HUMAN_BIOGRID),
]
BEST, TARGET, SECONDS = (500, 2000), 1.1, 60


def edges_of(db, network):
    ppidb.prepare(db, data(network), name=Path(network).stem)
    query = f"SELECT protein_a, protein_b FROM interaction WHERE dataset = '{Path(network).stem}'"
    return ppidb.sql(db, query).to_numpy()


def by_l3(edges):
    """Absent pairs, by their paths of three steps, each over the root of its middles' degrees."""
    names, ends = np.unique(edges, return_inverse=True)
    one_way = csr_array(
        (np.ones(len(edges), "f4"), tuple(ends.reshape(-1, 2).T)), (len(names),) * 2
    )
    adjacency = one_way + one_way.T
    scaled = adjacency @ diags_array(adjacency.sum(axis=1) ** -0.5)
    scores = scaled @ scaled @ adjacency
    scores = triu(scores - scores * adjacency, 1).tocoo()
    best = np.argsort(-scores.data, kind="stable")[: max(BEST)]
    return list(zip(names[scores.row[best]], names[scores.col[best]], strict=True))


def main(folder):
    for i, (network, other) in enumerate(TRIALS):
        db = folder / f"{i}.duckdb"
        truth, edges = set(map(tuple, edges_of(db, other))), edges_of(db, network)
        found = ppidb.predict(db, partners=True, dataset=Path(network).stem)
        ranked = list(zip(found["protein_a"], found["protein_b"], strict=True)), by_l3(edges)
        for n in BEST:
            own, l3 = (len(truth.intersection(pairs[:n])) / n for pairs in ranked)
            print(
                f"{Path(network).name} in {Path(other).name}, best {n}: {own:.1%}; L3 {l3:.1%}; "
                f"{own / l3:.2f} times, {verdict(own >= TARGET * l3)}"
            )
    ppidb.prepare(db := folder / "large.duckdb", data(HUMAN_BIOGRID))
    cost = measured("-m", "ppidb", "--db", db, "predict", "--partners")
    print(f"BioGRID human: {cost}, {verdict(cost.seconds < SECONDS)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
