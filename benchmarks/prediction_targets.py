"""Predictions against their targets: on later annotations, and with further sources.

python benchmarks/prediction_targets.py [later] [sources] [--only NAME]

The term cut is 300 throughout.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from common import (
    BIOPLEX,
    COSTANZO,
    DEPMAP,
    GO,
    HUMAN_GAF,
    KROGAN,
    PFAM,
    SGD,
    data,
    inputs_for,
    verdict,
)

import ppidb
from ppidb.algorithms.prediction.trial import measure
from ppidb.features.prediction.folds import TRIAL
from ppidb.features.prediction.training import Training
from ppidb.store.opening import open_to_read

HUMAN_2026 = "human/human_gene2go_2026-03-18_derived.gaf.gz"
# The network, the annotations to predict from, and the later ones, which only check.
STUDIES = {
    "yeast 2020": (KROGAN, "yeast/annotations/goa_yeast_2020-03.gaf.gz", SGD),
    "yeast 2005": (KROGAN, "yeast/annotations/gene_association_2005-08.sgd.gz", SGD),
    "human 2019": (BIOPLEX, HUMAN_GAF, HUMAN_2026),
}
# The network, its further sources, and the factor by which they should raise AUPR.
SOURCES = {"yeast": (KROGAN, [COSTANZO], 1.12), "human": (BIOPLEX, [PFAM, DEPMAP], 1.7)}
BANDS = [0.1, 0.3, 0.5, 0.7, np.inf]
LEAST_ROWS = 50
BEST_PAIRS = """
    SELECT protein, term FROM prediction JOIN run USING (run) JOIN protein USING (dataset, protein)
    WHERE method = 'calibrated' AND NOT known AND product IS NOT NULL
    ORDER BY score DESC, md5(protein || term) LIMIT 500"""


def confirmed(rows, added):
    return pd.MultiIndex.from_frame(rows[["protein", "term"]]).isin(added)


def later_pairs(db):
    pairs = ppidb.sql(
        db,
        """SELECT DISTINCT own.protein, term
           FROM run JOIN name_match own USING (dataset) JOIN name_match later USING (name)
           JOIN protein_term carried ON carried.dataset = later.dataset
               AND carried.protein = later.protein
           WHERE later.dataset <> own.dataset""",
    )
    return pd.MultiIndex.from_frame(pairs)


def stated_rates(label, rows, added):
    rows = rows[rows["matched"]]
    rows = rows.assign(confirmed=confirmed(rows, added))
    bands = rows.groupby(pd.cut(rows["score"], BANDS, right=False), observed=True)
    means = bands[["share_right", "share_by_chance", "confirmed"]].mean().assign(n=bands.size())
    means = means[means["n"] >= LEAST_ROWS]
    for band, row in means.iterrows():
        is_met = row["confirmed"] / 4 <= row["share_right"] <= row["confirmed"] + 0.1
        print(
            f"{label}, from {band.left}: {row['n']:,.0f} rows, stated {row['share_right']:.3f} "
            f"(by chance {row['share_by_chance']:.4f}), confirmed {row['confirmed']:.3f}: "
            f"{verdict(is_met)}"
        )
    rises = means.diff().iloc[1:] > 0
    follows = (rises["share_right"] >= rises["confirmed"]).all()
    print(f"{label}: rises where confirmation does: {verdict(follows)}")


def later(scratch, only):
    for name, (network, annotations, newer) in STUDIES.items():
        if only not in name:
            continue
        db = scratch / f"{name}.duckdb"
        ppidb.prepare(db, data(network), ontology=data(GO), annotations=data(annotations))
        ppidb.cluster(db, "leiden")
        hidden, across = (
            ppidb.evaluate(db, methods="calibrated", **test)["overall"]["aupr"][0]
            for test in ({"folds": 10}, {"against": data(newer)})
        )
        added, listed = later_pairs(db), ppidb.predict(db)
        stated_rates(name, listed, added)
        if network == BIOPLEX:
            stated_rates(f"{name}, unknown", ppidb.predict(db, unknown=True), added)
        pairs, rows = (confirmed(own, added) for own in (ppidb.sql(db, BEST_PAIRS), listed[:500]))
        print(
            f"{name}: AUPR {across:.4f} on later annotations and {hidden:.4f} on hidden proteins; "
            f"of the best 500, {pairs.mean():.3f} of pairs and {rows.mean():.3f} of listed rows",
            flush=True,
        )


def heldout_aupr(db, network, files, **filters):
    given = {"predict_from": files, **inputs_for(network), **filters}
    dataset = ppidb.prepare(db, data(network), **given)
    with open_to_read(db) as con:
        training = Training(con, dataset, "calibrated")
        folds = list(TRIAL.deal(con, dataset).values())
    return measure(training.annotations.terms, folds, training.heldout(folds)).aupr


def shuffled(file):
    """The same source, with its genes' names dealt out again."""
    if file == PFAM:
        rows, genes = pd.read_csv(data(file), sep="\t")[["symbol", "pfam"]], ["symbol"]
    else:
        rows, genes = pd.read_csv(data(file), sep=" ", names=["a", "b", "weight"]), ["a", "b"]
    names = np.unique(rows[genes].astype(str))
    dealt = dict(zip(names, np.random.default_rng(1).permutation(names), strict=True))
    return rows.assign(**{column: rows[column].map(dealt) for column in genes})


def sources(scratch, only):
    for name, (network, files, target) in SOURCES.items():
        if only not in name:
            continue
        db, paths = scratch / f"{name}.duckdb", [data(file) for file in files]
        alone = {}
        for label, codes in {"all evidence": (), "experimental evidence": "experimental"}.items():
            alone[label] = heldout_aupr(db, network, [], evidence_codes=codes)
            joint = heldout_aupr(db, network, paths, evidence_codes=codes)
            met = "" if codes else f": {verdict(joint >= target * alone[label])}"
            print(
                f"{name} with sources, {label}: AUPR {joint:.4f} against {alone[label]:.4f}, "
                f"{joint / alone[label]:.3f} times{met}",
                flush=True,
            )
        ratio = heldout_aupr(db, network, list(map(shuffled, files))) / alone["all evidence"]
        print(
            f"{name} with shuffled sources: {ratio:.3f} times: {verdict(ratio > 0.98)}", flush=True
        )


if __name__ == "__main__":
    parts = {"later": later, "sources": sources}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=" or ".join(parts))
    parser.add_argument("--only", default="", help="yeast or human")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in asked.parts or parts:
            parts[part](Path(folder), asked.only)
