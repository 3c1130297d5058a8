"""`active` on planted sets and on shuffled values, and `hits` on random lists.

python benchmarks/active.py [planted] [shuffled] [lists] [--domino FOLDER]

FOLDER holds the programs `domino` and `slicer` (pip's domino-python, under Python 3.8).
"""

import argparse
import subprocess
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from common import BIOPLEX, KROGAN, STRING, data, inputs_for

import ppidb
from ppidb.algorithms.modules.parts import communities
from ppidb.algorithms.modules.response import Search, normal_scores, responding
from ppidb.algorithms.modules.shuffling import degree_strata
from ppidb.features.datasets.arrays import DatasetArrays, positions
from ppidb.store import derived
from ppidb.store.database import Store
from ppidb.store.opening import open_to_read

NETWORKS = {"BioPlex": (BIOPLEX, None), "STRING": (STRING, 0.7)}
TABLE, HGNC = "human/GSE37704_deseq_results.csv.gz", "human/hgnc_ids.tsv.gz"
SIZES, SHIFTS, THRESHOLDS = (20, 50, 100), (1.5, 2, 3), (1, 1.5, 1.75, 2, 2.25, 2.5, 3)
GROWTHS = ("walk", "member", "frontier", "breadth")
SHUFFLES = 99  # for each search here; the command's default is 1,000


def prepared(scratch, name):
    db, (network, least) = scratch / f"{name}.duckdb", NETWORKS[name]
    dataset = ppidb.prepare(
        db, data(network), **inputs_for(network), aliases=data(HGNC), min_score=least
    )
    ppidb.load(db, "table", data(TABLE), name="de")
    with open_to_read(db) as con:
        return db, DatasetArrays.read(con, dataset, False)


def members(graph, strata, values):
    """What `active` keeps, in each direction."""
    scores = {"up": normal_scores(values, True), "down": normal_scores(-values, True)}
    modules = responding(Search(graph, scores, strata, 1), SHUFFLES, 0.05, ppidb.Workers(1))
    return {int(node) for module in modules for node in module.nodes}


def largest_component(graph, chosen):
    nodes = np.flatnonzero(chosen)
    labels = communities(graph.among(nodes), graph.n, 1)
    return nodes[labels == np.bincount(labels).argmax()]


def grown(graph, size, growth, random):
    """A connected set: by a random walk, or from a random member, the frontier or the oldest."""
    adjacency = graph.adjacency()

    def around(*nodes):
        return adjacency[list(nodes)].indices

    found = [node := random.choice(largest_component(graph, np.ones(graph.n, bool)))]
    while len(found) < size:
        if growth in ("walk", "member"):
            offered = around(node if growth == "walk" else random.choice(found))
        else:
            sources = [found] if growth == "frontier" else [[own] for own in found]
            offered = next(filter(len, (np.setdiff1d(around(*own), found) for own in sources)))
        if (node := random.choice(offered)) not in found:
            found.append(node)
    return set(found)


def by_domino(programs, folder, graph, values):
    """Its active genes are those beyond two standard deviations."""
    network, slices = folder / "network.sif", folder / "slices.txt"
    if not network.exists():
        folder.mkdir()
        network.write_text("a\tppi\tb\n" + "".join(f"g{a}\tppi\tg{b}\n" for a, b in graph.edges))
        call = [programs / "slicer", "-n", network, "-o", slices]
        subprocess.run(call, check=True, capture_output=True)
    (active := folder / "active.txt").write_text(
        "\n".join(f"g{i}" for i in np.flatnonzero(values > 2))
    )
    call = [programs / "domino", "-a", active, "-n", network, "-s", slices, "-o", folder]
    subprocess.run([*call, "-v", "false"], check=True, capture_output=True)
    text = (folder / "active" / "modules.out").read_text()
    return {int(word.strip("[],g")) for word in text.split()}


def planted(scratch, domino):
    rows = []
    for name in NETWORKS:
        graph, random = prepared(scratch, name)[1].network, np.random.default_rng(2027)
        strata = degree_strata(graph.degrees())
        for size, shift, growth in product(SIZES, SHIFTS, GROWTHS):
            truth, values = grown(graph, size, growth, random), random.normal(size=graph.n)
            values[list(truth)] += shift
            found = {"active": members(graph, strata, values)}
            for threshold in THRESHOLDS:
                found[threshold] = set(largest_component(graph, values > threshold))
            if domino:
                found["DOMINO"] = by_domino(domino, scratch / name, graph, values)
            overlaps = {key: len(own & truth) / len(own | truth) for key, own in found.items()}
            rows.append({"network": name, "size": size, "shift": shift} | overlaps)
    table = pd.DataFrame(rows)
    best = table[list(THRESHOLDS)].mean().idxmax()
    shown = ["active", best, *["DOMINO"] * bool(domino)]
    print(f"Mean Jaccard index. The component above {best} is the best of {THRESHOLDS}.")
    for by in (["network", "size", "shift"], ["network"]):
        print(table.groupby(by)[shown].mean().round(2).to_string(), flush=True)


def shuffled(scratch, domino):
    for name in NETWORKS:
        db, arrays = prepared(scratch, name)
        query = "FROM dataset_measurements($dataset, 'omics.de', 'stat') ORDER BY protein"
        table = ppidb.sql(db, query, {"dataset": arrays.dataset})
        nodes = positions(arrays.proteins, table["protein"].to_numpy(object))
        graph, degrees = arrays.network.among(nodes), arrays.network.degrees()[nodes]
        ordered, random = np.sort(table["value"].to_numpy()), np.random.default_rng(2027)
        for label, slope in {"at random": 0, "rising with degree": 1}.items():
            n_found = 0
            for _ in range(100):
                order = slope * np.log(degrees) + random.normal(size=len(nodes))
                values = ordered[order.argsort().argsort()]
                n_found += bool(members(graph, degree_strata(degrees), values))
            print(f"{name}, {label}: {n_found} of 100 shuffles give a module", flush=True)


def lists(scratch, domino):
    """Labels of the modules of real and of random lists, and what Fisher's test alone gives."""
    for network, file, genes, column in (
        (BIOPLEX, TABLE, "symbol", "stat"),
        (KROGAN, "yeast/expression/galExpData.csv", "GENE", "gal80Rexp"),
    ):
        table = pd.read_csv(data(file)).dropna(subset=[genes, column])
        ordered = list(table.sort_values([column, genes])[genes].unique())
        random, given = np.random.default_rng(2027), {}
        for size in (250, 800):
            given |= {f"lowest {size}": ordered[:size], f"highest {size}": ordered[-size:]}
            for i in range(10):
                given[f"random {size}, {i}"] = list(random.choice(ordered, size, replace=False))
        db = scratch / f"{column}.duckdb"
        ppidb.hits(db, given, background=ordered, networks=data(network), **inputs_for(network))
        query = "SELECT run, count(*) AS modules, count(label) AS labelled FROM cluster_label"
        found = ppidb.sql(db, f"{query} GROUP BY run").set_index("run")
        with Store(db) as store, store.writing() as con:
            con.execute("DELETE FROM module_term")
            derived.make_afresh(con)
        found["by_fisher"] = ppidb.sql(db, f"{query} GROUP BY run").set_index("run")["labelled"]
        found["lists_labelled"] = found["labelled"] > 0
        kinds = found.index.str.replace("(,.*)?-modules", "", regex=True)
        print(network, found.groupby(kinds).sum().to_string(), sep="\n", flush=True)


if __name__ == "__main__":
    parts = {"planted": planted, "shuffled": shuffled, "lists": lists}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--domino", type=Path)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in asked.parts or parts:
            parts[part](Path(folder), asked.domino)
