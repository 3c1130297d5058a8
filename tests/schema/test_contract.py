"""What holds for every table and view: comments, unique keys, no need for ppidb, and the ORM."""

import os
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from sqlalchemy import func, select

import ppidb
from ppidb.algorithms.clustering import regions
from ppidb.features.prediction import folds
from ppidb.store import catalog, definitions, namespaces
from tests.experiment import Experiment
from tests.lab import gaf, gaf_row, obo, tsv
from tests.proteomes import Organism

PUBLIC = {
    "term": "ontology term | term_name aspect depth",
    "term_ancestor": "ontology term ancestor | distance",
    "interaction": "dataset protein_a protein_b | weight n_evidence",
    "protein_alias": "dataset protein alias |",
    "protein_term": "dataset protein term |",
    "term_frequency": "dataset term | n_proteins informative",
    "rejected_row": "input line | reason text",
    "run_summary": "run | dataset algorithm graph",
    "cluster_member": "run cluster protein | symbol",
    "enrichment": (
        "run cluster term | term_name aspect hits cluster_size term_size background_size p "
        "log10_p q q_cluster p_fwer"
    ),
    "list_enrichment": "list term | term_name source hits list_size term_size background_size p q",
    "cluster_entropy": "run cluster | entropy normalised_entropy coverage",
    "edge_removal": "run step | protein_a protein_b betweenness",
    "prediction": "run method protein term | term_name score known",
    "heldout_prediction": "run method protein term | fold score is_true",
    "roc": "run method threshold | sensitivity false_positive_rate",
    "evaluation": "run method | auc aupr fmax smin coverage",
}


@pytest.fixture(scope="module")
def full(new_lab, analysed, world, study):
    """A database with rows in every table, and several datasets and runs."""
    lab, one = new_lab(analysed.db), ppidb.Workers(1)
    groups = tsv(sorted(world.network)[i : i + 6] for i in range(0, 40, 5))
    ppidb.cluster(lab.db, "girvan-newman", remove_edges="30%", run="cut")
    ppidb.cluster(lab.db, "louvain", graph="protein-term", run="terms")
    ppidb.cuts(lab.db, "cut")
    ppidb.enrich(
        lab.db, "overlap", background="annotated", min_term_size=2, alpha=0.1, permutations=20
    )
    ppidb.perturb(
        lab.db, "cut", prey=lab.write("prey.txt", "P01\nP09\n"), replicates=2, workers=one
    )
    ppidb.compare(lab.db, ["plain", "overlap"], complexes=lab.write("complexes.txt", groups))
    for run in ("plain", "overlap", "terms"):
        ppidb.evaluate(lab.db, run, folds=3, workers=one)
    ppidb.predict(lab.db, "plain")
    ppidb.planted(lab.db, algorithms="louvain", min_size=8, max_size=16, replicates=1, workers=1)
    lab.load("table", tsv([("gene", "x"), *((p, int(p[1:])) for p in world.network)]), "expr.tsv")
    ppidb.hits(lab.db, {"few": [f"P0{i}" for i in range(8)]}, permutations=19)
    lab.load("annotations", "set\tabout\tP01\tP02\n", "sets.gmt")
    lab.load("ontology", "[Term]\nid: A:1\nalt_id: A:2\n", "small.obo")
    extra = "".join(
        f"{row}\n"
        for row in (gaf_row("P01", "GO:0000003", "NOT"), gaf_row("P02", "GO:9999999"), "short\trow")
    )
    networks = [analysed.folder / "network.tsv", lab.write("more.tsv", "p01\tP50\nother\tP03\n")]
    ppidb.prepare(
        lab.db,
        networks,
        ontology="go.obo",
        annotations=lab.write("more.gaf", world.annotations() + extra),
        aliases=lab.write("ids.tsv", "other\tP04\n"),
        name="second",
    )
    ppidb.cluster(lab.db, dataset="second", from_run="plain")
    listed = [f"P{i:02d}" for i in range(8, 30)]
    sources = {"annotations": ["more.gaf", "sets.gmt"], "ontology": "go.obo"}
    ppidb.prepare(lab.db, "network.tsv", **sources, proteins=listed, name="part")
    ppidb.enrich(lab.db, proteins=["P01", *listed[:5]], background=["P01", *listed], dataset="part")
    lab.load("vocabulary", "ECO:0000314\tIDA\tDefault\n")
    pulled = [(f"P01_{c}", f"P0{i}", f"{i}|5", 0) for c in "ab" for i in range(2, 9)]
    ppidb.prepare(
        lab.db,
        lab.write("screen.tsv", tsv([("bait", "prey", "Spec", "FDR"), *pulled[1:]])),
        annotations="more.gaf",
        ontology="go.obo",
        baits=lab.write("baits.tsv", "label\tcondition\nP01_a\tcold\n"),
    )
    hits = [("P01", f"P{i}", i / 20, 0.1) for i in range(10, 20)]
    lab.load("network", tsv([("bait", "prey", "MIST", "FDR"), *hits]), "hits.tsv")
    curated = lab.write("curated.tsv", "protein a\tprotein b\tpubmed\nP01\tP03\t100\n")
    ppidb.baits(lab.db, dataset="screen", known=["network.tsv", curated], own_publication=100)
    ppidb.cluster(lab.db, dataset="screen", cluster_fdr=1)
    ppidb.diff(lab.db, "cold", "b")
    made = Experiment.random()
    ppidb.prepare(lab.db, made.table, design=made.labels(), controls="GFP", **sources)
    for name in ("near", "far"):
        (reference := Organism.evolved(name, 0.25)).as_reference(lab, reference.pairs())
    new = lab.write("new.fasta", Organism.evolved("new", 0.25).fasta())
    ppidb.transfer(lab.db, new, ["near", "far"], workers=one)
    cliques = [[f"C{k}_{i}" for i in range(5)] for k in range(20)]
    ppidb.prepare(
        lab.db,
        lab.write("cliques.tsv", tsv(pair for own in cliques for pair in combinations(own, 2))),
        ontology=lab.write(
            "complex.obo", obo({"GO:0032991": "", "GO:0000002": "is_a: GO:0032991"})
        ),
        annotations=lab.write(
            "complex.gaf",
            gaf(
                (name, "GO:0032991" if k else "GO:0000002")
                for k, own in enumerate(cliques)
                for name in own
            ),
        ),
    )
    with pytest.MonkeyPatch.context() as as_if_large:
        as_if_large.setattr(regions, "LEAST_PROTEINS", 1)
        ppidb.cluster(lab.db, dataset="cliques")
    run = study.prepare(lab, predict_from=study.sources(lab), aliases="ids.tsv")
    for method in ("calibrated", "frequency"):
        ppidb.predict(lab.db, run, method=method)
    with pytest.MonkeyPatch.context() as as_if_large:
        for name in ("SAMPLE", "LARGE"):
            as_if_large.setattr(folds, name, 1)
        ppidb.evaluate(lab.db, run, methods="prior")
        ppidb.enrich(lab.db, run, min_term_size=2)
    ppidb.predict(lab.db, run, partners=True)
    members = lab.column("SELECT protein FROM protein WHERE dataset = 'study' ORDER BY 1")
    ranks = pd.DataFrame({"gene": members, "x": range(len(members))})
    ppidb.load(lab.db, "table", ranks, name="ranks", dataset="study")
    ppidb.active(lab.db, "ranks", "x", dataset="study", read_as="magnitude", permutations=19)
    return lab


def test_everything_has_a_comment_and_a_unique_key(full):
    held = full.column(
        """SELECT table_schema || '.' || table_name FROM information_schema.tables
           WHERE table_schema <> 'omics'"""
    )
    assert set(held) == set(map(namespaces.full_name, definitions.relations()))
    assert (
        full.rows(
            """SELECT table_name, column_name FROM duckdb_columns()
               WHERE NOT internal AND schema_name <> 'omics' AND comment IS NULL"""
        )
        == []
    )
    assert (
        full.rows(
            """SELECT table_name FROM duckdb_tables() WHERE comment IS NULL UNION SELECT view_name
               FROM duckdb_views() WHERE NOT internal AND comment IS NULL"""
        )
        == []
    )
    for relation in definitions.relations().values():
        key = ", ".join(f'"{column}"' for column in relation.key)
        (most,) = full.rows(
            f"SELECT max(n) FROM (SELECT count(*) AS n FROM {relation.name} GROUP BY {key})"
        )[0]
        # Only an upgrade fills stored_fold, so test_released.py checks its key.
        assert most == (None if relation.name == "stored_fold" else 1), relation.name


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_views_keep_their_columns(memory, name):
    key, others = (part.split() for part in PUBLIC[name].split("|"))
    assert definitions.relations()[name].key == key
    assert set(key + others) <= set(memory.column(f"DESCRIBE {name}"))


def test_a_plain_client_can_query_every_view(full):
    script = """
import sys, duckdb
con = duckdb.connect(sys.argv[1], read_only=True)
con.execute("SET enable_progress_bar = false")  # a busy machine would print one
views = con.sql(
    "SELECT schema_name || '.' || view_name FROM duckdb_views() WHERE NOT internal"
).fetchall()
print(sum(bool(con.sql(f"FROM {view}").fetchall()) for (view,) in views), "ppidb" in sys.modules)
(tags,) = con.sql("SELECT tags FROM duckdb_databases() WHERE NOT internal").fetchone()
print(tags["storage_version"])
"""
    printed = subprocess.run(
        [sys.executable, "-c", script, full.db], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == [
        str(sum(r.kind == "VIEW" for r in definitions.relations().values())),
        "False",
        "v1.4.0+",
    ]


@pytest.mark.closed
def test_a_renamed_file_attached_beside_another_gives_its_own_rows(full, new_lab, tmp_path):
    """The other file is empty, so a view that strayed into it would lose rows."""
    renamed = shutil.copy(full.db, tmp_path / "renamed.duckdb")
    with duckdb.connect(new_lab().db) as con:
        con.execute(f"ATTACH '{renamed}' AS other (READ_ONLY)")
        for name in definitions.public_names() & definitions.relations().keys():
            count = "SELECT count(*) FROM {}"
            own = full.rows(count.format(name))
            assert con.sql(count.format(f"other.{name}")).fetchall() == own, name


def test_the_oldest_client_that_the_manual_names_reads_the_same_rows(full):
    if not (folder := os.environ.get("PPIDB_TEST_OLDEST_DUCKDB")):
        pytest.skip("PPIDB_TEST_OLDEST_DUCKDB is not set")
    script = """
import sys, duckdb
con = duckdb.connect(sys.argv[1], read_only=True)
con.execute("SET enable_progress_bar = false")
views = "SELECT view_name FROM duckdb_views() WHERE NOT internal AND schema_name = 'main'"
print(duckdb.__version__)
print([(v, len(con.sql(f"FROM {v}").fetchall())) for (v,) in sorted(con.sql(views).fetchall())])
"""
    (oldest, its_rows), (_, rows) = (
        subprocess.run(
            [sys.executable, "-c", script, full.db],
            capture_output=True,
            text=True,
            check=True,
            env=os.environ | changed,
        ).stdout.splitlines()
        for changed in ({"PYTHONPATH": folder}, {})
    )
    assert f"({oldest} or later)" in (Path(__file__).parents[2] / "docs/cookbook.md").read_text()
    assert its_rows == rows


def test_dropping_the_inputs_leaves_nothing(new_lab, full):
    lab = new_lab(full.db)
    from_files = "SELECT input FROM input WHERE format NOT IN ('scored', 'transferred', 'carried')"
    for name in lab.column(from_files):
        ppidb.drop(lab.db, name, kind="input", cascade=True)
    assert [table for table, rows in lab.snapshot().items() if rows] == [
        "internal.ppidb_definition",
        "main.ppidb_format",
    ]


def test_every_table_has_one_owner():
    owned = [table.partition("(")[0] for kind in catalog.kinds().values() for table in kind.tables]
    tables = {
        name for name, relation in definitions.relations().items() if relation.kind == "TABLE"
    }
    assert sorted(owned) == sorted(
        tables - {"catalog", "dependency", "ppidb_definition", "ppidb_format"}
    )


def test_every_kind_of_step_is_catalogued(full):
    assert set(full.column("SELECT kind FROM catalog")) == set(catalog.kinds())


CALLS = {
    "clusters('plain')": lambda db: ppidb.clusters(db, "plain"),
    "enrich_top('overlap')": lambda db: ppidb.enrich(db, "overlap"),
    "summary_terms('plain')": lambda db: ppidb.summary(db, "plain")["terms"],
    "cuts('cut', [0])": lambda db: ppidb.cuts(db, "cut", at=0),
    "predict('plain')": lambda db: ppidb.predict(db, "plain"),
    "predict('plain', method_name := 'prior', only_unknown := true)": lambda db: ppidb.predict(
        db, "plain", method="prior", unknown=True
    ),
    "evaluate_overall('plain')": lambda db: ppidb.evaluate(db, "plain")["overall"],
    "score('plain', 'omics.expr', 'x')": lambda db: ppidb.score(db, "expr", "x", "plain"),
    "compare_agreement('plain', 'overlap')": lambda db: ppidb.compare(db, ["plain", "overlap"])[
        "agreement"
    ],
    "compare_spread('plain', 'complexes.txt')": lambda db: ppidb.compare(db, "plain")["spread"],
    "baits_summary('screen')": lambda db: ppidb.baits(db, dataset="screen")["summary"],
    "diff_pairs('cold-vs-b')": lambda db: ppidb.diff(db, "cold", "b")["pairs"],
    "score_terms('d', 'omics.expr', 'x')": lambda db: ppidb.score(
        db, "expr", "x", "plain", terms=True
    ),
    "show_hubs('d')": lambda db: ppidb.show(db, "d")["hubs"],
    "contents_runs()": lambda db: ppidb.contents(db)["runs"],
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.closed
def test_a_plain_client_gets_what_a_command_prints(full, call):
    printed = CALLS[call](full.db)
    with duckdb.connect(full.db, read_only=True) as con:
        pd.testing.assert_frame_equal(con.sql(f"FROM {call}").df(), printed, check_dtype=False)
    assert len(printed)


@pytest.mark.closed
def test_a_protein_leads_to_its_partners_and_clusters(full, world):
    with ppidb.session(full.db) as session:
        protein = session.get(ppidb.orm.Protein, ("d", "P09"))
        assert [partner.protein for partner in protein.partners] == sorted(world.network["P09"])
        found = {(cluster.run, cluster.cluster) for cluster in protein.clusters}
        assert repr(protein) == "Protein(dataset='d', protein='P09')"
    runs = full.column("SELECT run FROM run WHERE dataset = 'd'")
    assert found == {
        (run, n) for run in runs for n, own in full.clusters(run).items() if "P09" in own
    }


@pytest.mark.closed
def test_the_orm_maps_what_the_schema_defines(full):
    mappers = ppidb.orm.Base.registry.mappers
    assert set(PUBLIC) <= {mapper.local_table.name for mapper in mappers}
    with ppidb.session(full.db) as session:
        for mapper in mappers:
            name = mapper.local_table.name
            assert [column.name for column in mapper.columns] == full.column(f"DESCRIBE {name}")
            assert {column.name for column in mapper.primary_key} == set(
                definitions.relations()[name].key
            )
            row = session.scalars(select(mapper.class_).limit(1)).one()
            for relationship in mapper.relationships:
                getattr(row, relationship.key)
        sizes = ppidb.orm.table(session, "run_size")
        n_runs = session.scalar(select(func.count()).select_from(ppidb.orm.Run))
        assert session.scalar(select(func.count()).select_from(sizes)) == n_runs > 10


@pytest.mark.closed
def test_the_orm_leads_from_a_run_to_members_and_terms(full):
    with ppidb.session(full.db) as session:
        run = session.get(ppidb.orm.Run, "plain")
        assert run.parameters == {"resolution": 1.0}
        assert {c.cluster: {m.protein for m in c.members} for c in run.clusters} == full.clusters(
            "plain"
        )
        terms = {(c.cluster, t.term): t.q for c in run.clusters for t in c.enriched_terms}
    assert terms == {
        (c, t): q
        for c, t, q in full.rows(
            "SELECT cluster, term, q FROM enrichment WHERE run = 'plain' AND q < 0.05"
        )
    }
    assert terms
