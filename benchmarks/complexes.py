"""The `complexes` algorithm beside the default clustering, against known complexes and for
`analyze`.

    python benchmarks/complexes.py

ClusterONE is a Java program, so its figures here are fixed: MMR and F at its default settings, on
the same files and by the same definitions.
"""

import tempfile
from pathlib import Path

from common import BIOGRID, BIOPLEX, COLLINS, GAVIN_2006, KROGAN, data, inputs_for

import ppidb

CLUSTER_ONE = {COLLINS: (0.582, 0.677), KROGAN: (0.486, 0.437), GAVIN_2006: (0.537, 0.681)}
LABELLED = """
    SELECT count(DISTINCT protein) FILTER (label IS NOT NULL) / count(DISTINCT protein) AS share
    FROM cluster_member JOIN cluster_label USING (run, cluster) WHERE run = $run"""


def measure(db, network):
    dataset = ppidb.prepare(db, data(network), **inputs_for(network))
    reference = data(
        "human/corum_coreComplexes.txt.gz"
        if network == BIOPLEX
        else "yeast/complexes/CYC2008_complex.tab"
    )
    for algorithm in ("complexes", "hierarchy"):
        run = ppidb.cluster(db, algorithm, dataset=dataset)
        found = ppidb.compare(db, run, complexes=reference)["recovery"].iloc[0]
        ratios = ""
        if network in CLUSTER_ONE:
            mmr, f = CLUSTER_ONE[network]
            ratios = f"{found['mmr'] / mmr:.2f} / {found['f'] / f:.2f}"
        labelled = ppidb.sql(db, LABELLED, {"run": run})["share"][0]
        vote = ppidb.evaluate(db, run, methods="frequency")["overall"]["aupr"][0]
        print(
            f"| {dataset} | {algorithm} | {found['mmr']:.3f} | {found['f']:.3f} "
            f"| {ratios} | {labelled:.0%} | {vote:.3f} |",
            flush=True,
        )


if __name__ == "__main__":
    print(
        "| Network | Clustering | MMR | F | Over ClusterONE's | Proteins in a labelled "
        "cluster | Vote's AUPR |"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for network in (COLLINS, KROGAN, GAVIN_2006, BIOGRID, BIOPLEX):
            measure(Path(scratch) / "complexes.duckdb", network)
