"""The default clustering: its error rate, and what it finds, beside HiDeF.

    python benchmarks/hierarchy.py [captured] [chance] [simulated] [hidef]

HiDeF (Zheng et al. 2021) needs older libraries than ppidb, so $PPIDB_HIDEF names the Python of an
environment made with:

    pip install hidef "setuptools<81" "scipy<1.12" "numpy<2" "pandas<2.2" "networkx<3.3"
"""

import os
import runpy
import sys
import tempfile
from pathlib import Path

import numpy as np
from common import BIOPLEX, CORUM, CYC, HUMAN_BIOGRID, KROGAN, data, inputs_for, measured

import ppidb
from ppidb.algorithms.clustering.hierarchy import hierarchy
from ppidb.algorithms.graphs.rewiring import rewired
from ppidb.algorithms.workers import Workers
from ppidb.features.datasets.arrays import DatasetArrays
from ppidb.store.opening import open_to_read

SIMULATION = runpy.run_path(str(Path(__file__).parents[1] / "tests/planting.py"))
planted, groups, likeness = (SIMULATION[name] for name in ("planted", "groups", "likeness"))

NETWORKS = {
    "Krogan core": (KROGAN, CYC),
    "BioPlex 293T": (BIOPLEX, CORUM),
    "BioGRID human": (HUMAN_BIOGRID, CORUM),
}
SCREENS = {
    "Hippo": "screens/hippo_bioid_saint.txt.gz",
    "Gordon": "screens/gordon2020_high_confidence.tsv",
}
MEASURES = """
    SELECT
        any_value(n_clusters) AS clusters,
        count(DISTINCT complex) AS captured,
        count(DISTINCT cluster) / clusters AS matching
    FROM internal.complex_overlap JOIN run_size USING (run)
    WHERE run = $run AND same_as IS NULL AND least(cluster_size, complex_size) >= 3
        AND shared / (cluster_size + complex_size - shared) >= 0.5"""
REGIONS = """
    SELECT
        count(*) AS n, count(label) AS labelled, max(size) / any_value(n_proteins) AS largest,
        sum(region.n_clusters) / any_value(run_size.n_clusters) AS held
    FROM region JOIN run_size USING (run) WHERE run = $run"""


def measures(db, name, run):
    ppidb.compare(db, run, complexes=data(NETWORKS[name][1]))
    return ppidb.sql(db, MEASURES, {"run": run}).iloc[0]


def captured(folder):
    print("| Network | Clusters | Captured | Matching | Regions, labelled, largest, held |")
    for i, (name, (network, _)) in enumerate(NETWORKS.items()):
        ppidb.prepare(db := folder / f"{i}.duckdb", data(network), **inputs_for(network))
        found = measures(db, name, run := ppidb.cluster(db))
        regions = ppidb.sql(db, REGIONS, {"run": run}).iloc[0]
        print(
            f"| {name} | {found.clusters:,.0f} | {found.captured:.0f} | {found.matching:.1%}",
            f"{regions.n:.0f}, {regions.labelled:.0f}, {regions.largest:.0%}, {regions.held:.0%} |",
            sep=" | ",
            flush=True,
        )


def chance(folder):
    print("| Network | Clusters | Rewired | Back with another seed | Renamed | Less 10% of edges |")
    files = {name: network for name, (network, _) in NETWORKS.items()} | SCREENS
    for i, (name, file) in enumerate(files.items()):
        human = inputs_for(file.replace("screens/", "human/"))
        dataset = ppidb.prepare(db := folder / f"chance{i}.duckdb", data(file), **human)
        with open_to_read(db) as con:
            graph = DatasetArrays.read(con, dataset, False).with_origins(con).network.normalised()
        rng = np.random.default_rng(1)
        numbers, thinned = rng.permutation(graph.n), rng.random(len(graph.edges)) >= 0.1
        found, null, *others = (
            groups(hierarchy(own, seed, Workers()))
            for own, seed in (
                (graph, 1),
                (rewired(graph, rng), 1),
                (graph, 2),
                (graph.renumbered(numbers), 1),
                (graph.with_edges(thinned), 1),
            )
        )
        others[1] = [np.argsort(numbers)[members] for members in others[1]]
        shares = (f"{(likeness(found, own) >= 0.8).mean():.0%}" if found else "" for own in others)
        print(f"| {name} | {len(found):,} | {len(null)}", *shares, "", sep=" | ", flush=True)


def simulated(folder):
    """A cluster is by chance if no planted group holds half of it."""
    print("| Network | Clusters | By chance | Matching none | Found | Noise alone gives any |")
    for name, shape in {
        "300 proteins, degree 4": {"n": 300, "degree": 4, "n_groups": 8, "sizes": (5, 15)},
        "2,000, degree 6": {"n_parents": 8},
        "2,000, degree 30": {"degree": 30, "n_parents": 8},
        "2,000, degree 12, heavy-tailed": {"degree": 12, "is_heavy": True, "n_parents": 8},
        "10,000, degree 10, heavy-tailed": {
            "n": 10_000,
            "degree": 10,
            "is_heavy": True,
            "n_groups": 200,
            "n_parents": 30,
        },
        "2,000, sparse groups": {"degree": 10, "sizes": (20, 50), "density": (0.3, 0.4)},
    }.items():
        rows, alone = [], []
        for seed in range(10, 20):
            graph, truth = planted(seed, **shape)
            found = groups(hierarchy(graph, seed, Workers()))
            held = [max(np.isin(own, group).mean() for group in truth) for own in found]
            wrong = np.mean(np.array(held) < 0.5), np.mean(likeness(found, truth) < 0.5)
            rows.append([len(found), *wrong, np.mean(likeness(truth, found) >= 0.5)])
            noise = planted(seed, **shape | {"n_groups": 0, "n_parents": 0})[0]
            alone.append(bool(groups(hierarchy(noise, seed, Workers()))))
        n, *shares = np.mean(rows, axis=0)
        cells = (f"{share:.1%}" for share in shares)
        print(
            f"| {name} | {n:.0f}", *cells, f"{sum(alone)} of {len(alone)} |", sep=" | ", flush=True
        )


def hidef(folder):
    if "PPIDB_HIDEF" not in os.environ:
        print("HiDeF is left out: PPIDB_HIDEF is not set.")
        return
    print("| Network | HiDeF captures | Its cost | `ppidb cluster` | Ratio of CPU times |")
    for name in ("Krogan core", "BioPlex 293T"):
        network = NETWORKS[name][0]
        ppidb.prepare(db := folder / f"hidef{name[0]}.duckdb", data(network), **inputs_for(network))
        edges = ppidb.sql(db, "SELECT protein_a, protein_b, weight FROM interaction")
        edges.to_csv(folder / "edges.tsv", sep="\t", header=False, index=False)
        theirs = measured(
            *("-m", "hidef.hidef_finder", "--g", folder / "edges.tsv", "--o", folder / "hidef"),
            *("--skipgml", "--numthreads", 2),
            python=os.environ["PPIDB_HIDEF"],
        )
        ours = measured("-m", "ppidb", "--db", db, "cluster")
        rows = (line.split("\t") for line in (folder / "hidef.nodes").read_text().splitlines())
        sets = "".join("\t".join([row[0], "na", *row[2].split()]) + "\n" for row in rows)
        (folder / "hidef.gmt").write_text(sets)
        run = ppidb.load(db, "clusters", folder / "hidef.gmt")
        print(
            f"| {name} | {measures(db, name, run).captured:.0f} "
            f"| {theirs.cpu:.0f} s, {theirs.gigabytes:.1f} GB "
            f"| {ours.cpu:.0f} s, {ours.gigabytes:.1f} GB | {theirs.cpu / ours.cpu:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (captured, chance, simulated, hidef):
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part(Path(scratch))
