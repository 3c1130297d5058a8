"""Further evidence for prediction."""

import random

import networkx as nx
import pandas as pd
import pytest

import ppidb
from tests.lab import tsv
from tests.study import PROTEINS

NAMES = PROTEINS[:4]
A, B, C, D = NAMES
PAIRS = [(A, B, 30.5), (C, D, 7.5)]
MEMBERS = [("PF1", A), ("PF1", B), ("PF2", B), ("PF2", C)]
PROFILES = [(A, [1.0, 2.0, 3.0]), (B, [4.0, None, 6.0]), (C, [0.0, 9.0, 2.0])]
STORED = {
    "network": "SELECT protein_a, protein_b, weight FROM source_pair ORDER BY ALL",
    "gene sets": "SELECT gene_set, protein FROM source_member ORDER BY ALL",
    "profiles": "SELECT protein, numbers FROM source_profile ORDER BY ALL",
}


def blast(query, subject, bits):
    return f"sp|{query}|X\t{subject}\t45.5\t100\t3\t0\t1\t100\t1\t100\t1e-9\t{bits}\n"


@pytest.fixture(scope="module")
def loaded(new_lab, study):
    lab = new_lab()
    for kind, path in study.files(lab).items():
        ppidb.load(lab.db, kind.replace("networks", "network"), path)
    lab.load("aliases", tsv((7000 + i, name) for i, name in enumerate(NAMES)))
    return lab


@pytest.fixture
def read(new_lab, loaded):
    lab = new_lab(loaded.db)

    def stored(source, name="source.txt"):
        ppidb.prepare(
            lab.db, predict_from=lab.write(name, source) if type(source) is str else source
        )
        return lab.rows(STORED[lab.value("SELECT shape FROM dataset_source")])

    stored.lab = lab
    return stored


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{A} {B} 30.5\n{B} {A} 2\n{C} {D} 7.5\n{A} {A} 99\n{A} NOBODY 4\n", PAIRS),
        (f"gene1;gene2;n;correlation\n{A};{B};3;30,5\n{C};{D};8;7,5\n", PAIRS),
        ("7000\t7001\t30.5\n7002\t7003\t7.5\n", PAIRS),
        (f"a,b,p_value\n{A},{B},1e-9\n{C},{D},0.5\n", [(A, B, -1e-9), (C, D, -0.5)]),
        (f"{A}\t{B}\n{C}\t{D}\n", [(A, B, 1), (C, D, 1)]),
        ("# BLASTP\n" + blast(A, A, 900) + blast(A, B, 30.5) + blast(D, C, 7.5), PAIRS),
        (
            f"entrez\tsymbol\tpfam\n7000\t{A}\tPF1\n7001\t{B}\tPF1;PF2\n7002\t{C}\tPF2\n7003\t{D}\tNA\n",
            MEMBERS,
        ),
        (tsv(MEMBERS), MEMBERS),
        (f"{A}\t{B}\t1e-40\n{C}\t{D}\t0.001\n", [(A, B, -1e-40), (C, D, -0.001)]),
        (f"{A} {B} {C} {D}\n{C} {D}\n", [*(("1", p) for p in NAMES), ("2", C), ("2", D)]),
        (
            f"gene,Start,Length,x,y,z,padj\n{A},9,9,1,2,3,0.5\n{B},8,8,4,,6,1\n{C},7,7,0,9,2,1\n",
            PROFILES,
        ),
        (
            tsv(
                [
                    ("gene", "domain", "start", "end", "evalue"),
                    *((p, s, 1, 90, 0.1) for s, p in MEMBERS),
                ]
            ),
            MEMBERS,
        ),
        (
            f"gene,about,x,y,z\n{A},one,1,2,3\n{B},two,3,NA,6\n{B},two,5,,6\n{C},three,0,9,2\n",
            PROFILES,
        ),
        (
            f"YORF\tNAME\tGWEIGHT\tx\ty\tz\nEWEIGHT\t\t\t1\t1\t1\n{A}\t{A}\t1\t1\t2\t3\n"
            f"{B}\t{B}\t1\t4\t\t6\n{C}\t{C}\t1\t0\t9\t2\n",
            PROFILES,
        ),
    ],
    ids=range(14),
)
def test_the_columns_are_told_by_their_names(read, text, expected):
    assert read(text) == expected


def test_counts_are_not_taken_for_identifiers(read):
    rows = [("gene", "s1", "s2", "s3"), (A, 7001, 7002, 1), (B, 7002, 7003, 5)]
    assert read(tsv(rows)) == [(A, [7001, 7002, 1]), (B, [7002, 7003, 5])]


def test_a_value_that_is_no_number_is_not_lost_in_silence(read):
    rows = [("gene", *"xyz"), (A, 1, 2, 3), (B, 4, "#DIV/0!", 6), (C, 0, 9, 2), (D, "ca. 1", 2, 3)]
    assert read(tsv(rows)) == PROFILES
    assert read.lab.rejected() == [(5, "a value is not a number")]


def test_gene_sets_from_a_gmt_file(read):
    assert read(f"PF1\t\t{A}\t{B}\nPF2\t\t{B}\t{C}\n", "sets.gmt") == MEMBERS
    with pytest.raises(ppidb.PpidbError, match="Give --complexes"):  # they are not taken for those
        ppidb.compare(read.lab.db, ppidb.cluster(read.lab.db, "louvain"))


def test_data_in_memory_and_parquet(new_lab, loaded):
    frame = pd.DataFrame.from_dict(dict(PROFILES), "index", columns=["x", "y", "z"])
    frame.to_parquet(path := loaded.folder / "embedding.parquet")
    graph = nx.Graph([(a, b, {"weight": weight}) for a, b, weight in PAIRS])
    for given, shape, expected in [
        (frame, "profiles", PROFILES),
        (path, "profiles", PROFILES),
        (graph, "network", PAIRS),
        ({"PF1": [A, B], "PF2": [B, C]}, "gene sets", MEMBERS),
    ]:
        lab = new_lab(loaded.db)
        ppidb.prepare(lab.db, predict_from=given)
        assert lab.rows(STORED[shape]) == expected


def test_a_loaded_network_serves_and_adds_no_edge(read, study):
    read.lab.load("network", tsv(PAIRS), "more.tsv")
    assert read(["more.tsv"]) == PAIRS
    assert len(read.lab.edges()) == len(study.edges) + 1
    assert read.lab.value("SELECT networks FROM dataset") == ["study.tsv"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("X1\tX2\nX3\tX4\n", "No name in source.txt matches"),
        (f"{A}\n{B}\n", "needs two columns"),
        (f"gene\tlog2fc\n{A}\t0.5\n{B}\t0.1\n", "neither partners, nor sets, nor 3"),
        (f"a\tb\tx\ty\n{A}\t{B}\t0.5\t0.1\n{C}\t{D}\t0.2\t0.3\n", "--columns A,B,SCORE"),
        (f"gene\tx\ty\n{A}\tred\tbig\n{B}\tred\tbig\n", "--columns GENE,SET"),
        (f"gene,sample,level\n{A},s1,0.5\n{B},s1,0.7\n", "a column for each sample"),
        (tsv((name, "PF1") for name in [A, B, *(f"X{i}" for i in range(40))]), "its organism"),
        (f"gene\tpfam\n{A}\tPF1\n{B}\tPF2\n", "relates no two proteins"),
        (f"gene\tset\n{A}\tname of GO:0001001\n{B}\tname of GO:0001001\n", "give the answers away"),
        (f"{A}\tGO:0001001\n{B}\tGO:0001001\n", "looks like a table of genes and terms"),
    ],
    ids=range(10),
)
def test_an_unclear_or_leaking_source_is_refused_and_nothing_is_kept(read, text, message):
    before = read.lab.snapshot()
    with pytest.raises(ppidb.PpidbError, match=message):
        read(text)
    assert read.lab.snapshot() == before


def test_columns_settle_an_unclear_source(read):
    text = f"a\tb\tx\ty\n{A}\t{B}\t0.5\t30.5\n{C}\t{D}\t0.2\t7.5\n"
    assert read([read.lab.load("source", text, columns="a,b,y")]) == PAIRS


@pytest.fixture(scope="module")
def informed(new_lab, study):
    lab = new_lab()
    domains = study.domains()
    dealt = zip(random.Random(1).sample(PROTEINS, len(PROTEINS)), domains, strict=True)
    noise = lab.write("noise.tsv", tsv((protein, domain) for protein, (_, domain) in dealt))
    study.prepare(lab, predict_from=[study.sources(lab)[1], noise])
    ppidb.predict(lab.db)
    return lab


def test_the_table_of_gains_singles_out_the_useful_source(informed, predicted):
    useful, noise = informed.records("FROM source_gain ORDER BY source")
    assert (useful["used"], noise["used"], noise["gain"]) == (True, False, 1)
    assert useful["gain"] > 1.5
    alone = predicted.value("SELECT aupr FROM model_fit WHERE folds = 1")
    assert useful["aupr_without"] == useful["network_aupr"] == pytest.approx(alone)


def test_a_prediction_names_its_sources(informed):
    found = ppidb.predict(informed.db, unknown=True, min_score=0.5).explode("sources")
    behind = found.groupby("aspect")["sources"].agg(lambda names: names.mode()[0])
    assert behind.to_dict() == {
        "biological_process": "domains.tsv",
        "cellular_component": "network",
    }


def test_the_gains_are_reported(new_lab, informed):
    lab = new_lab(informed.db)
    assert ppidb.evaluate(lab.db, folds=2)["sources"]["source"][0] == "domains.tsv"
    page = ppidb.report(lab.db, lab.folder / "report.html").read_text()
    assert "gene grouped by pfam" in page and "also learned from domains.tsv." in page
    assert "left out, noise.tsv" in page
    with pytest.raises(ppidb.PpidbError, match="cascade"):
        ppidb.drop(lab.db, "domains.tsv")
