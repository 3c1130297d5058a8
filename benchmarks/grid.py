"""The thirty cells of Trivodaliev et al. on the two-screen network, and what a leak would add.

    python benchmarks/grid.py

The leaks exist only here: ppidb itself has no way to let a hidden annotation through.
"""

import tempfile
from pathlib import Path

import numpy as np
from common import BIOGRID, KROGAN, SCREENS, data, inputs_for, measured, timed

import ppidb
from ppidb.algorithms.clustering.procedure import Procedure
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.features.clustering.arrays import clusters_of
from ppidb.features.datasets.arrays import DatasetArrays
from ppidb.features.prediction.folds import Design
from ppidb.store.opening import open_to_read


def paper_auc(votes, truth):
    share = votes / np.maximum(votes.max(axis=1, keepdims=True), 1)
    above = [share > tenth / 10 + 1e-9 for tenth in range(9, -1, -1)]
    y, x = ([0, *(called[side].mean() for called in above), 1] for side in (truth, ~truth))
    return np.trapezoid(y, x)


def leaks(db, dataset, cells):
    print(
        "| Graph, with Infomap | No leak | Clustered with the query's terms | And the query votes |"
    )
    for cell in cells.query("algorithm == 'infomap'").itertuples():
        with open_to_read(db) as con:
            arrays = DatasetArrays.read(con, dataset, with_terms=True)
            folds = list(Design(10, 1).deal(con, dataset).values())
            members = clusters_of(con, cell.run, arrays.proteins).matrix()
        together, queries = (members.T @ members).tocsr(), np.concatenate(folds)
        truth = arrays.carriers[queries].astype(bool).toarray()
        graph_leak = np.vstack(
            [(together[hidden] @ arrays.terms_visible(hidden)).toarray() for hidden in folds]
        )
        both = (together[queries] @ arrays.carriers).toarray()
        print(
            f"| {cell.graph} | {cell.auc_omega:.3f} | {paper_auc(graph_leak, truth):.3f} | "
            f"{paper_auc(both, truth):.3f} |"
        )


def overhead(db):
    """`cluster`, up to its commit, against the bare call on the same graph."""
    dataset = ppidb.prepare(db, data(BIOGRID), **inputs_for(BIOGRID))
    with open_to_read(db) as con:
        network = DatasetArrays.read(con, dataset, with_terms=False).network
    for algorithm in ("infomap", "louvain", "leiden", "fastgreedy"):
        bare, whole = [], []
        for seed in range(1, 8):
            bare.append(timed(Procedure.chosen(algorithm, None, seed, {}).run, network))
            whole.append(timed(ppidb.cluster, db, algorithm, dataset=dataset, seed=seed))
        print(
            f"{algorithm}: bare {np.median(bare):.2f} s, cluster {np.median(whole):.2f} s, "
            f"ratio {np.median(whole) / np.median(bare):.2f}"
        )


def main(db):
    dataset = ppidb.prepare(
        db,
        [data(file) for file in SCREENS],
        **inputs_for(KROGAN),
        filters=ppidb.Filters(min_evidence=2, term_cut=300),
    )
    print(f"30 cells: {measured('-m', 'ppidb', '--db', db, 'grid')}")
    tables = ppidb.grid(db)
    for name in ("auc_omega", "entropy", "aupr", "fmax", "baselines"):
        print(name, tables[name].round(3).to_string(index=False), sep="\n")
    leaks(db, dataset, tables["cells"])
    algorithms = [name for name in ALGORITHMS if name not in ("girvan-newman", "complexes")]
    print(ppidb.planted(db, dataset=dataset, algorithms=algorithms).round(3).to_string(index=False))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        overhead(Path(scratch) / "overhead.duckdb")
        main(Path(scratch) / "grid.duckdb")
