"""`analyze` on very large and on awkward networks, and queries on parts of a large run.

python benchmarks/scale.py [queries] [string] [simulated] [star]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from common import BIOPLEX, KROGAN, STRING, data, inputs_for, measured, timed

import ppidb

N_TERMS, N_GROUPS = 10_000, 500


def analyze(folder, name, *arguments):
    db = folder / f"{name}.duckdb"
    return db, measured("-m", "ppidb", "--db", db, "analyze", *arguments)


def public(network):
    options = [part for kind, path in inputs_for(network).items() for part in (f"--{kind}", path)]
    return [data(network), *options]


def aupr(db):
    (row,) = ppidb.sql(db, "FROM evaluation WHERE method = 'calibrated'").to_dict("records")
    return f"AUPR {row['aupr']:.3f} on {row['n_queries']:,} proteins"


def queries(folder):
    """A cluster or a protein of middling size in BioPlex, against all of them."""
    db, _ = analyze(folder, "BioPlex", *public(BIOPLEX))
    run = ppidb.sql(db, "SELECT run FROM run")["run"][0]
    middle = "SELECT {} FROM {} ORDER BY abs({} - 20), 1 LIMIT 1"
    cluster = ppidb.sql(db, middle.format("cluster", "cluster", "size")).iat[0, 0]
    protein = ppidb.sql(db, middle.format("protein", "protein", "degree")).iat[0, 0]
    of_cluster, of_protein = f"cluster = {cluster}", f"protein = '{protein}'"
    filters = {"enrichment": of_cluster, "cluster_label": of_cluster, "prediction": of_protein}
    for view, one in filters.items():
        both = (f"FROM {view} WHERE run = '{run}' AND {which}" for which in (one, "true"))
        seconds = [timed(ppidb.sql, db, query) for query in both]
        print("{}: one {:.2f} s, all {:.2f} s".format(view, *seconds))
    ppidb.predict(db)  # which imports what it needs
    seconds = timed(ppidb.predict, db, proteins=[protein]), timed(ppidb.predict, db)
    print("predict: one {:.2f} s, all {:.2f} s".format(*seconds), flush=True)


def string(folder):
    db, cost = analyze(folder, "string", *public(STRING), "--min-score", 0)
    n_edges = ppidb.sql(db, "FROM internal.dataset_summary")["n_interactions"][0]
    print(f"STRING, {n_edges:,} edges: {cost}; {aupr(db)}", flush=True)


def write_study(folder, edges, module, random):
    """A protein has its module's two terms more often than not, and four at random."""
    folder.mkdir()
    (folder / "network.tsv").write_text("".join(f"P{a}\tP{b}\n" for a, b in edges))
    stanzas = [f"id: GO:{0:07d}\nname: root\n"] + [
        f"id: GO:{t:07d}\nname: term {t}\nis_a: GO:{(1 + t % N_GROUPS) * (t > N_GROUPS):07d}\n"
        for t in range(1, N_TERMS)
    ]
    header = "format-version: 1.2\ndefault-namespace: biological_process\n"
    (folder / "go.obo").write_text("\n[Term]\n".join([header, *stanzas]))
    of_module = random.integers(N_GROUPS + 1, N_TERMS, (module.max() + 1, 2))
    with (folder / "terms.gaf").open("w") as file:
        file.write("!gaf-version: 2.2\n")
        for i, own in enumerate(module):
            terms = [*of_module[own][random.random(2) < 0.7], *random.integers(1, N_TERMS, 4)]
            for term in terms if i % 10 else ():
                about = f"GO:{term:07d}\tPMID:{random.integers(10**7, 3 * 10**7)}\tIDA\t\tP"
                file.write(
                    f"DB\tP{i}\tP{i}\t\t{about}\t\t\tprotein\ttaxon:9606\t20200101\tDB\t\t\n"
                )
    given = {"--ontology": "go.obo", "--annotations": "terms.gaf"}
    return [
        folder / "network.tsv",
        *(p for flag, name in given.items() for p in (flag, folder / name)),
    ]


def simulated(folder):
    """Twelve edges to a protein: five within its module, and the rest drawn towards hubs."""
    costs = []
    for n in (10_000, 100_000):
        random = np.random.default_rng(1)
        sizes = random.integers(8, 60, n)
        module = np.repeat(np.arange(n), sizes)[:n]
        a = np.repeat(np.arange(n), 7)
        first = np.searchsorted(module, module[a])
        inner = np.column_stack([a, np.minimum(first + random.integers(sizes[module[a]]), n - 1)])
        inner = np.unique(np.sort(inner[inner[:, 0] != inner[:, 1]]), axis=0)
        pull = random.pareto(2, n) + 1
        outer = random.choice(n, (12 * n - len(inner), 2), p=pull / pull.sum())
        files = write_study(folder / f"n{n}", np.vstack([inner, outer]), module, random)
        db, cost = analyze(folder, f"n{n}", *files)
        costs.append(cost)
        print(f"{n:,} proteins: {cost}; {aupr(db)}", flush=True)
    print(f"Ten times the size takes {costs[1].seconds / costs[0].seconds:.1f} times as long")


def star(folder):
    edges, random = [(0, leaf) for leaf in range(1, 20_001)], np.random.default_rng(1)
    files = write_study(folder / "star", edges, np.arange(20_001) // 20, random)
    print(f"A star of 20,000: {analyze(folder, 'bare', files[0])[1]}")
    print(f"With annotations: {analyze(folder, 'star', *files)[1]}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("first", "again"):
            print(f"Krogan core, {name}: {analyze(Path(scratch), name, *public(KROGAN))[1]}")
        for part in (queries, string, simulated, star):
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part(Path(scratch))
