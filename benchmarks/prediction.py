"""The calibrated method beside GeneMANIA-style diffusion, on the same folds.

python benchmarks/prediction.py [NETWORK ...]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from common import BIOGRID, BIOPLEX, COLLINS, KROGAN, SCREENS, data, inputs_for
from scipy.linalg import inv

import ppidb
from ppidb.features.datasets.arrays import DatasetArrays, positions
from ppidb.features.prediction.folds import Design
from ppidb.store.opening import reading

NETWORKS = {
    "krogan": [KROGAN],
    "collins": [COLLINS],
    "biogrid": [BIOGRID],
    "merged": SCREENS,
    "bioplex": [BIOPLEX],
}
LEVELS = 2000  # thresholds for Fmax


def diffusion(arrays, folds):
    """G = (2I − D^(−½) A D^(−½))⁻¹ on the unweighted network, applied to the labels; unlabelled
    rows hold each term's prior (Mostafavi et al. 2008).
    """
    adjacency = arrays.network.unweighted().adjacency().astype(np.float32).toarray()
    scale = 1 / np.sqrt(np.maximum(adjacency.sum(axis=1), 1))
    adjacency *= -scale[:, None] * scale
    adjacency[np.diag_indices_from(adjacency)] += 2
    kernel = inv(adjacency, overwrite_a=True)
    scores = np.zeros(arrays.carriers.shape, np.float32)
    for hidden in folds:
        visible = arrays.terms_visible(hidden).astype(np.float32)
        unlabelled = np.diff(visible.indptr) == 0
        prior = visible.sum(axis=0) / (~unlabelled).sum()
        scores[hidden] = kernel[hidden] @ visible + np.outer(kernel[hidden] @ unlabelled, prior)
    return scores


def aupr(scores, truth):
    """Average precision, with ties taken together."""
    everything, true = np.sort(scores, axis=None), np.sort(scores[truth])
    return np.mean(
        (len(true) - np.searchsorted(true, true))
        / (everything.size - np.searchsorted(everything, true))
    )


def fmax(scores, truth):
    """CAFA's Fmax, on thresholds that are dense wherever true pairs are."""
    thresholds = np.unique(
        np.quantile(scores[truth & (scores > 0)], np.linspace(0, 1, LEVELS), method="lower")
    )
    precision, recall, covered = np.zeros((3, len(thresholds)))
    for row, own in zip(scores, truth, strict=True):
        called, right = (
            len(values) - np.searchsorted(np.sort(values), thresholds) for values in (row, row[own])
        )
        precision += right / np.maximum(called, 1)
        recall += right / own.sum()
        covered += called > 0
    return np.max(2 / (covered / precision + len(scores) / recall))


def best_fmax(scores, truth):
    return max(
        fmax(scores, truth),
        fmax(scores / np.maximum(scores.max(axis=1, keepdims=True), 1e-30), truth),
    )


def measure(db, name, files):
    dataset = ppidb.prepare(db, [data(file) for file in files], **inputs_for(files[0]))
    run = ppidb.cluster(db, dataset=dataset)
    tables = ppidb.evaluate(db, run, methods="calibrated")
    with reading(db) as con:
        arrays = DatasetArrays.read(con, dataset, with_terms=True)
        folds = list(Design(10, 1).deal(con, dataset).values())
        stored = con.arrays(
            """SELECT protein, term, score FROM heldout_prediction
               WHERE run = $run AND method = 'calibrated'""",
            run=run,
        )
    own = np.zeros(arrays.carriers.shape, np.float32)
    own[positions(arrays.proteins, stored["protein"]), positions(arrays.terms, stored["term"])] = (
        stored["score"]
    )
    queries = np.concatenate(folds)
    truth = arrays.carriers[queries].astype(bool).toarray()
    sides = own[queries], diffusion(arrays, folds)[queries]
    cells = []
    for function in (aupr, best_fmax):
        ours, theirs = (function(scores, truth) for scores in sides)
        cells += [f"{ours:.3f} / {theirs:.3f}", f"{ours / theirs:.2f}"]
    assert abs(aupr(sides[0], truth) - tables["overall"]["aupr"][0]) < 1e-6  # the views agree
    tenths = tables["calibration"].query("n >= 200")
    gap = (tenths["share_right"] - tenths["mean_score"]).abs().max()
    print(f"| {name} | {' | '.join(cells)} | {gap:.3f} |", flush=True)


if __name__ == "__main__":
    print(
        "| Network | AUPR, ours / diffusion | Ratio | Fmax, ours / diffusion | Ratio | Worst "
        "calibration gap |"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or NETWORKS:
            measure(Path(scratch) / "prediction.duckdb", name, NETWORKS[name])
