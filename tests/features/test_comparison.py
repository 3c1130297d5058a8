from itertools import permutations

import pytest
from scipy.stats import hypergeom
from sklearn.metrics import normalized_mutual_info_score

import ppidb
from tests.lab import chain, tsv

CLUSTERS = ["ABCD", "EFGHI", "JKL", "MN"]
COMPLEXES = {"ring": "ABCDZ", "core": "EFG", "wide": "HIJO", "pair": "MP", "part": "AB"}


@pytest.fixture
def known(lab):
    lab.dataset(chain("ABCDEFGHIJKLMNOPQRST"), {"T1": ""}, [(p, "T1") for p in "ABCDH"])
    lab.load(
        "complexes",
        tsv([("protein", "complex"), *((p, name) for name, own in COMPLEXES.items() for p in own)]),
    )
    lab.load("clusters", tsv(CLUSTERS))
    return lab


def test_clusters_are_known_extended_or_new(known):
    found = ppidb.compare(known.db)["clusters"]
    assert found["status"].tolist() == ["extended", "known", "new", "new"]
    assert found["complex_name"].tolist()[:2] == ["core", "ring"]
    assert found["p"][0] == pytest.approx(hypergeom.sf(2, 20, 3, 5))
    assert known.value(
        "SELECT p_point FROM complex_overlap WHERE complex = 'wide' AND cluster = 1"
    ) == pytest.approx(hypergeom.pmf(2, 20, 4, 5))


def test_recovery_against_every_pairing(known):
    clusters, complexes = [set(c) for c in CLUSTERS[:3]], [set("ABCD"), set("EFG"), set("HIJO")]

    def overlap(a, b):
        return len(a & b) ** 2 / len(a) / len(b)

    best = max(sum(map(overlap, clusters, order)) for order in permutations(complexes))
    row = ppidb.compare(known.db)["recovery"].iloc[0]
    assert row[["precision", "recall", "f", "mmr"]].tolist() == pytest.approx(
        [2 / 3, 2 / 3, 2 / 3, best / 3]
    )


def test_spread_and_the_term_table(known):
    tables = ppidb.compare(known.db, complex=["wide", "RING"], term="T1", subset="part")
    assert {row.complex_name: list(row.spread) for row in tables["spread"].itertuples()} == {
        "ring": [4],
        "wide": [2, 1, 1],
    }
    columns = [
        "complex_name",
        "significant_clusters",
        "main_cluster_size",
        "carriers",
        "subset_members",
    ]
    assert tables["term"][columns].to_numpy().tolist() == [
        ["ring", 1, 4, 4, 2],
        ["wide", 1, 5, 1, 0],
    ]


def test_each_cut_becomes_a_run(known):
    run = ppidb.cluster(known.db, "girvan-newman", remove_edges=1, run="gn")
    assert ppidb.compare(known.db, run, cuts="1,5")["recovery"]["run"].tolist() == ["gn", "gn@5"]


def test_two_runs_agree_as_scikit_learn_says(copy):
    runs = ["plain", ppidb.cluster(copy.db, "leiden")]
    labels = [
        copy.column("SELECT cluster FROM cluster_member WHERE run = $run ORDER BY protein", run=run)
        for run in runs
    ]
    tables = ppidb.compare(copy.db, runs)
    assert tables["agreement"]["nmi"][0] == pytest.approx(normalized_mutual_info_score(*labels))
    own, others = map(copy.clusters, runs)
    expected = [
        max(len(members & other) / len(members | other) for other in others.values())
        for members in own.values()
        if len(members) > 1
    ]
    assert tables["matches"]["jaccard"].tolist() == pytest.approx(expected)
    assert ppidb.compare(copy.db, ["plain", "overlap"])["agreement"]["nmi"].isna().all()
