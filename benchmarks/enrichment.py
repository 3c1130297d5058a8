"""ppidb beside GOATOOLS, from files to all enrichment results; and the cost of queries.

    python benchmarks/enrichment.py

Both test the same clusters of Krogan core, start-up included. ppidb is measured three times, as
it is brief, and the middle one counts. Its cache is emptied of ontologies each time.
"""

import gzip
import shutil
import sys
import tempfile
from dataclasses import astuple
from pathlib import Path

from common import GO, KROGAN, SGD, Cost, data, inputs_for, measured, timed


def with_goatools(folder: Path) -> None:
    from goatools.anno.gaf_reader import GafReader
    from goatools.go_enrichment import GOEnrichmentStudy
    from goatools.obo_parser import GODag

    clusters = [line.split() for line in (folder / "products.txt").read_text().splitlines()]
    dag = GODag(str(folder / "go.obo"), optional_attrs={"relationship"})
    terms = {}
    for by_product in GafReader(str(folder / "sgd.gaf")).get_ns2assc().values():
        for product, found in by_product.items():
            terms.setdefault(product, set()).update(found)
    population = {product for cluster in clusters for product in cluster}
    study = GOEnrichmentStudy(
        population, terms, dag, propagate_counts=True, relationships={"part_of"}, methods=["fdr_bh"]
    )
    for cluster in clusters:
        if len(cluster) > 1:
            study.run_study(cluster, prt=None)


def with_ppidb(folder: Path) -> None:
    import ppidb

    db = folder / "timed.duckdb"
    ppidb.prepare(db, data(KROGAN), ontology=folder / "go.obo", annotations=folder / "sgd.gaf")
    ppidb.load(db, "clusters", folder / "proteins.txt")
    ppidb.sql(db, "FROM enrichment")


def in_one(folder: Path) -> Cost:
    (folder / "timed.duckdb").unlink(missing_ok=True)
    here = str(Path(__file__).resolve().parent)
    script = f"import sys; sys.path.append({here!r}); import enrichment as e; "
    return measured("-c", script + "e.with_ppidb(e.Path(sys.argv[1]))", folder)


def as_commands(folder: Path) -> Cost:
    commands = (
        ["load", "ontology", folder / "go.obo"],
        ["load", "annotations", folder / "sgd.gaf"],
        ["load", "network", data(KROGAN)],
        ["load", "clusters", folder / "proteins.txt"],
        ["enrich", "--show", "all", "--format", "tsv"],
    )
    db = folder / "commands.duckdb"
    db.unlink(missing_ok=True)
    costs = [measured("-m", "ppidb", "--db", db, *words) for words in commands]
    seconds, gigabytes, cpu = zip(*map(astuple, costs), strict=True)
    return Cost(sum(seconds), max(gigabytes), sum(cpu))


def main(folder: Path) -> None:
    import ppidb
    from ppidb.store import cache

    for source, name in ((GO, "go.obo"), (SGD, "sgd.gaf")):  # GOATOOLS reads no gzip
        with gzip.open(data(source)) as packed, (folder / name).open("wb") as plain:
            shutil.copyfileobj(packed, plain)
    db = folder / "setup.duckdb"
    ppidb.analyze(
        db, data(KROGAN), **inputs_for(KROGAN), algorithm="infomap", graph="simple", run="k"
    )
    for name, column in (("proteins", "protein"), ("products", "coalesce(product, protein)")):
        lines = ppidb.sql(
            db,
            f"""SELECT string_agg({column}, chr(9)) AS line FROM cluster_member
                JOIN protein USING (protein) GROUP BY cluster""",
        )
        (folder / f"{name}.txt").write_text("\n".join(lines["line"]) + "\n")

    print(f"GOATOOLS: {(peer := measured(__file__, folder))}")
    for way in (in_one, as_commands):
        costs = []
        for _ in range(3):
            for kept in cache.folder().glob("ontology-*"):
                kept.unlink()
            costs.append(way(folder))
        own = sorted(costs, key=astuple)[1]
        print(f"{way.__name__}: {own}; {peer.seconds / own.seconds:.1f} times as fast", flush=True)

    def query_times() -> dict[str, float]:
        queries = {
            view: f"FROM {view} WHERE run = 'k'"
            for view in ("enrichment", "cluster_label", "evaluation")
        }
        queries["prediction"] = "FROM prediction WHERE run = 'k' AND method = 'frequency'"
        return {
            view: min(timed(ppidb.sql, db, query) for _ in range(3))
            for view, query in queries.items()
        }

    alone = query_times()
    bare = alone["enrichment"] * 1000
    ppidb.enrich(db, "k", permutations=1)  # compiles
    permuted = timed(ppidb.enrich, db, "k", permutations=1000)
    print(
        f"1,000 permutations: {permuted:.1f} s; {bare / permuted:.0f} times faster than "
        f"1,000 queries ({bare:.0f} s)"
    )
    for seed in range(2, 51):
        ppidb.evaluate(db, ppidb.cluster(db, "louvain", seed=seed), methods="frequency")
    for view, seconds in query_times().items():
        print(f"{view} of one run: {alone[view]:.2f} s alone, {seconds:.2f} s among 50")


if __name__ == "__main__":
    if sys.argv[1:]:
        with_goatools(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
