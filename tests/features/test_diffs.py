"""What changed between two datasets or conditions."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta, betabinom, false_discovery_control

import ppidb
from ppidb.algorithms import counts
from tests import screen
from tests.lab import tsv
from tests.real_data import real

STATUS = "SELECT protein_a || ' ' || protein_b, coalesce(reason, status) FROM interaction_change"


def test_pairs_of_networks(lab):
    db = ppidb.open(lab.db)
    a = lab.write("a.tsv", "A\tB\nB\tC\nC\tD\nA\tX\n")
    b = lab.write("b.tsv", "B\tA\nA\tC\nC\tD\nY\tD\n")
    found = db.diff(a, b)
    assert dict(lab.rows(STATUS)) == {
        "A B": "kept", "C D": "kept", "B C": "lost", "A C": "gained",
        "A X": "protein absent", "D Y": "protein absent",
    }  # fmt: skip
    assert found["diff"]["diff"].tolist() == ["a-vs-b"]
    before = lab.snapshot()
    db.diff("a", "b")
    assert lab.snapshot() == before
    for sides, options, cause in [
        (("a", "a"), {}, "Both sides are a"),
        (("a", "c"), {}, "Datasets: a, b"),
        (("b", "a"), {"name": "a-vs-b"}, "already exists"),
        (("a", [("P", "Q"), ("Q", "R")]), {}, "No pair has both proteins on both sides"),
    ]:
        with pytest.raises(ppidb.PpidbError, match=cause):
            db.diff(*sides, **options)
    assert lab.snapshot() == before
    with pytest.raises(ppidb.PpidbError, match="diff a-vs-b"):
        db.drop("b", kind="dataset")
    db.drop("b", kind="dataset", cascade=True)
    assert lab.rows("FROM interaction_change") == lab.rows("FROM cluster_change") == []


def test_two_datasets_may_name_their_proteins_differently(lab):
    screen.prepare(lab, "YAP1\tEGFR\nEGFR\tSTK3\nYAP1\tSTK3\n")
    ppidb.diff(lab.db, "d", lab.write("ids.tsv", "Q00000\tQ00001\nQ00001\tMST2\n"))
    assert dict(lab.rows(STATUS)) == {"EGFR YAP1": "kept", "EGFR STK3": "kept", "STK3 YAP1": "lost"}


def test_pairs_of_a_screen_without_counts(lab, caplog):
    rows = [
        ("B", "both", "x", 0), ("B", "both", "y", 0.01), ("B", "gone", "x", 0),
        ("B", "gone", "y", 0.7), ("B", "missing", "x", 0), ("B", "near", "x", 0.04),
        ("B", "near", "y", 0.06), ("B", "new", "y", 0), ("B", "C", "x", 0),
        ("C", "B", "y", 0), ("C", "own", "x", 0.9), ("D", "both", "x", 0),
    ]  # fmt: skip
    lab.load("network", tsv([("bait", "prey", "condition", "FDR"), *rows]))
    ppidb.diff(lab.db, "X", "y")
    assert dict(lab.rows(STATUS)) == {
        "B both": "kept", "B gone": "lost", "B missing": "lost", "B near": "near miss",
        "B new": "gained", "B C": "kept", "D both": "bait not in both",
    }  # fmt: skip
    assert "by presence alone" in caplog.text


def test_counts_are_tested_as_scipy_would(lab):
    screen.prepare(lab, screen.screen() + tsv([("YAP1", "faint", "2|1|0", 9, 0.05)]))
    ppidb.diff(lab.db, "default", "HeLa")
    statuses = dict(lab.rows(STATUS))
    assert [statuses[pair] for pair in ("RING1 YAP1", "BG4 YAP1", "BG1 YAP1", "YAP1 faint")] == [
        "lost", "gained", "kept", "not significant",
    ]  # fmt: skip
    rows = lab.rows(
        """SELECT total_a, total_b, alpha, beta, pair_change.p, q
           FROM diff_pair JOIN pair_change USING (diff, bait, protein_a, protein_b)
           WHERE q IS NOT NULL"""
    )
    a, b, alpha, beta_, p, q = np.array(rows).T
    null = betabinom((a + b).astype(int), alpha, beta_)
    assert p == pytest.approx(np.minimum(2 * np.minimum(null.cdf(b), null.sf(b - 1)), 1), abs=1e-11)
    assert q == pytest.approx(false_discovery_control(p))
    assert len(rows) == 15


@pytest.mark.closed
def test_the_file_is_free_while_the_counts_are_fitted(lab, monkeypatch):
    fit, locked = counts.fit, []

    def watched(*arguments):
        locked.append(lab.is_locked())
        return fit(*arguments)

    screen.prepare(lab, screen.screen())
    monkeypatch.setattr(counts, "fit", watched)
    ppidb.diff(lab.db, "default", "HeLa")
    assert locked == [False]


def test_only_a_pair_that_was_not_looked_for_is_untested(lab):
    screen.prepare(lab, screen.screen() + tsv([("YAP1", "faint", "2|1|0", 9, 0.05)]))
    ppidb.load(lab.db, "clusters", [["YAP1", "faint", "RING1", "GRB2", "PORE1"]], name="own")
    found = ppidb.diff(lab.db, "default", "HeLa", run="own")
    assert found["summary"].dropna()[["status", "reason", "n_pairs"]].to_numpy().tolist() == [
        ["inconclusive", "not significant", 1], ["untested", "bait not in both", 2],
    ]  # fmt: skip
    counts = ["n_lost", "n_inconclusive", "n_untested"]
    assert found["clusters"][counts].to_numpy().tolist() == [[1, 1, 1]]
    assert found["baits"].set_index("bait").loc["YAP1", counts].tolist() == [5, 1, 0]
    page = ppidb.report(lab.db, lab.folder / "a.html", no_predict=True).read_text()
    assert "1 inconclusive (not significant)" in page
    drawn = ppidb.figure(lab.db, "diff", cluster=found["clusters"]["cluster"][0])
    assert "Inconclusive (1)" in drawn._repr_svg_()


HITS = [("A", "P1", "x"), ("A", "P2", "x"), ("A", "P1", "y"), ("B", "P3", "x"), ("C", "P4", "x")]


@pytest.mark.parametrize(
    ("network", "table"),
    [
        (
            [("bait", "prey", "condition"), *HITS],
            [("bait", "condition", "run"), ("B", "Y", "yes"), ("C", "y", "no")],
        ),
        (
            [("bait", "prey", "condition"), *HITS],
            [("bait", "cell line", "was run"), *(("B", c, 1) for c in "xyz"), ("C", "x", 1)],
        ),
        (
            [("bait", "prey"), *((f"{bait}_{line}", prey) for bait, prey, line in HITS)],
            [
                ("label", "gene", "condition", "run"),
                *((f"{b}_{c}", b, c, "yes") for b, c in ("Ax", "Ay", "Bx", "By", "Cx")),
            ],
        ),
        ([("bait", "prey", "condition"), *HITS, ("B", "CON__P02769", "y")], None),
    ],
)
def test_a_bait_that_caught_nothing_was_still_run(lab, network, table):
    lab.load("network", tsv(network))
    if table:
        lab.load("baits", tsv(table))
    ppidb.diff(lab.db, "x", "y")
    assert dict(lab.rows(STATUS)) == {
        "A P1": "kept", "A P2": "lost", "B P3": "lost", "C P4": "bait not in both",
    }  # fmt: skip
    methods = ppidb.export(lab.db, lab.folder / "methods.txt").read_text()
    assert ("Its baits were described by" in methods) == bool(table)
    assert ppidb.baits(lab.db)["summary"][["bait", "condition", "n_prey"]].to_numpy().tolist() == [
        ["A", "x", 2], ["A", "y", 1], ["B", "x", 1], ["B", "y", 0], ["C", "x", 1],
    ]  # fmt: skip
    assert "B · y" in ppidb.figure(lab.db, "dotplot", lab.folder / "a.svg").read_text()


def test_a_table_of_baits_says_no_more_than_it_states(lab, caplog):
    lab.load("network", tsv([("bait", "prey"), ("A_x", "P1"), ("A_y", "P1"), ("B", "P3")]))
    rows = [(f"{bait}_{line}", bait, line) for bait, line in ("Ax", "Ay", "By")]
    lab.load("baits", tsv([("label", "gene", "condition"), *rows, ("B", "B", "x")]))
    ppidb.diff(lab.db, "x", "y")
    assert dict(lab.rows(STATUS))["B P3"] == "bait not in both"
    assert "count as never run: B_y in y" in caplog.text
    with pytest.raises(ppidb.PpidbError, match='a column "run"'):
        lab.load("baits", "bait\tcondition\nB\tx\nB\ty\n", "twice.txt")
    lab.load("baits", "bait\tcondition\trun\nB\tx\tyes\nB\ty\tyes\n", "both.txt")
    with pytest.raises(ppidb.PpidbError, match="does not say in which of them"):
        ppidb.diff(lab.db, "x", "y")


def test_what_else_explains_a_change(lab, caplog):
    spectra = {
        ("B", "B"): (300, 30), ("B", "along"): (30, 3), ("B", "further"): (200, 0),
        ("C", "C"): (50, 50), ("C", "controls"): (11, 105),
    } | {("D", f"P{i}"): (40, 0) for i in range(3)}  # fmt: skip
    spectra |= {(bait, f"BG{i}"): (1 + i % 9,) * 2 for bait in "BC" for i in range(40)}
    rows = [
        (bait, prey, side, f"{n}|{n}|{n}", 0 if side == "x" and "BG" not in prey else 0.9)
        for (bait, prey), counts in spectra.items()
        for side, n in zip("xy", counts, strict=True)
    ]
    lab.load("network", tsv([("bait", "prey", "drug", "Spec", "FDR"), *rows]))
    assert ppidb.diff(lab.db, "x", "y")["counts"].iloc[0, :2].tolist() == ["B", "further"]
    assert dict(lab.rows(f"{STATUS} WHERE bait <> 'D'")) == {
        "B along": "less bait", "B further": "lost", "C controls": "counts go the other way",
    }  # fmt: skip
    assert "may have failed: D." in caplog.text
    methods = ppidb.export(lab.db, lab.folder / "methods.txt").read_text()
    assert "negative binomial" in methods
    assert "tested for terms" not in methods
    assert set(lab.column("SELECT status FROM pair_change WHERE reason IS NOT NULL")) == {
        "inconclusive"
    }


def test_a_prey_missing_from_a_table_of_hits_is_not_counted_as_zero(lab):
    rows = [("B", f"P{i}", line, "20|22", 0) for i in range(5) for line in "xy"]
    lab.load("network", tsv([("bait", "prey", "condition", "Spec", "FDR"), *rows[:-1]]))
    (lost,) = ppidb.diff(lab.db, "x", "y")["pairs"].query("status == 'lost'").itertuples()
    assert np.isnan([lost.count_b, lost.p]).all()


def test_dissolved_clusters_are_found_and_agree_with_scipy(lab):
    rng, groups = np.random.default_rng(1), [[f"P{g}_{i}" for i in range(12)] for g in range(15)]
    inner = [(g, *pair) for g, own in enumerate(groups) for pair in combinations(own, 2)]
    noise = [(-1, *pair) for pair in rng.choice(np.ravel(groups), (500, 2))]
    edges = pd.DataFrame(inner + noise, columns=["group", "a", "b"])
    a, b = (edges[rng.random(len(edges)) < share] for share in (0.9, 0.5))
    db = ppidb.open(lab.db)
    data = db.prepare(a[["a", "b"]])
    run = data.cluster("louvain")
    assert data.diff(b[["a", "b"]], name="null")["clusters"]["q"].min() > 0.05
    found = data.diff(b[~b["group"].isin([0, 1])][["a", "b"]], name="real")["clusters"]
    clusters = lab.clusters(run.name)
    changed = [clusters[cluster] for cluster in found.query("q < 0.05")["cluster"]]
    assert sorted(map(sorted, changed)) == [sorted(own) for own in groups[:2]]
    assert set(found.query("q < 0.05")["direction"]) == {"lost"}
    tests = db.sql(
        "FROM internal.diff_cluster JOIN cluster_change USING (diff, cluster) WHERE diff = 'real'"
    )
    n, k = tests["effective_a"], tests["kept_a"]
    assert tests["p_a"].to_numpy() == pytest.approx(beta.sf(tests["expected_a"], k + 1, n - k))
    assert tests["q"].to_numpy() == pytest.approx(false_discovery_control(tests["p"]))
    status = dict(lab.rows(f"{STATUS} WHERE diff = 'real'"))
    for row in tests.itertuples():
        own = [
            status.get(" ".join(pair)) for pair in combinations(sorted(clusters[row.cluster]), 2)
        ]
        assert (row.n_kept, row.n_gained, row.n_lost) == tuple(
            map(own.count, ("kept", "gained", "lost"))
        )


def test_the_hippo_screen(lab, caplog):
    ppidb.load(lab.db, "network", real("screens/hippo_bioid_saint.txt.gz"))
    found = ppidb.diff(lab.db, "default", "HeLa")
    assert "AMOT_HeLa as AMOT in HeLa" in caplog.text
    shared = found["baits"].query("run_in == 'both'")["bait"].str.upper()
    assert shared.tolist() == ["LATS1", "LATS2", "STK3", "STK4", "STRN"]
    pairs = found["pairs"].query("reason != 'bait not in both'")
    counts = pairs.value_counts(["in_a", "in_b"])
    assert [counts[True, True], counts[True, False], counts[False, True]] == pytest.approx(
        [70, 102, 48], abs=4
    )
    sticky = "SELECT symbol FROM promiscuous_prey($name) JOIN protein USING (protein)"
    assert not {"STK3", "SAV1", "STRN"} & {*lab.column(sticky, name="hippo_bioid_saint")}
