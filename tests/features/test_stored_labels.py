"""What is stored of a run's tests follows every change, and is what the views give."""

from itertools import combinations

import pytest
from scipy.stats import false_discovery_control

import ppidb
from ppidb.store import derived
from ppidb.store.database import Store
from tests.lab import gaf, tsv

COLUMNS = "run, cluster, term, hits, term_size, background_size, q, q_cluster, p_fwer"
GO = [f"GO:000000{i}" for i in range(1, 8)]


def assert_current(lab):
    stored = lab.rows(f"SELECT {COLUMNS} FROM significant_term ORDER BY ALL")
    assert stored == lab.rows(f"SELECT {COLUMNS} FROM enrichment WHERE significant ORDER BY ALL")
    assert stored
    assert lab.rows("FROM cluster WHERE name IS NULL") == []
    labels = "SELECT run, cluster, term, q FROM cluster_label WHERE term IS NOT NULL"
    assert set(lab.rows(labels)) <= {(*row[:3], row[6]) for row in stored}


def test_they_follow_the_settings_and_what_is_dropped(copy, world):
    seen = copy.write("seen.txt", "\n".join(sorted(world.network)[5:]))
    for settings in (
        {"min_term_size": 2},
        {"background": seen},
        {"permutations": 30},
        {"alpha": 0.5},
    ):
        ppidb.enrich(copy.db, "plain", **settings)
        assert_current(copy)
    ppidb.drop(copy.db, "seen.txt", cascade=True)
    assert_current(copy)
    assert copy.column("SELECT DISTINCT background_size FROM found_term") == [len(world.network)]


def test_complexes_name_the_clusters_of_every_run_until_they_are_dropped(copy):
    names = "SELECT run, cluster, name FROM cluster ORDER BY ALL"
    before = copy.rows(names)
    ring = copy.write("ring.gmt", tsv([("ring", "a ring", *copy.clusters("plain")[1])]))
    ppidb.compare(copy.db, "overlap", complexes=ring)
    assert copy.value("SELECT name FROM cluster WHERE run = 'plain' AND cluster = 1") == "ring"
    ppidb.drop(copy.db, "ring.gmt", cascade=True)
    assert copy.rows(names) == before


@pytest.mark.parametrize("n_tests", [6, 20])
def test_benjamini_hochberg_corrects_each_family_apart(memory, n_tests):
    p = {"a": [0.01, 0.02, 0.02, 0.5, 0.0, 1.0], "b": [0.04, 0.3]}
    found = memory.rows(
        """WITH given AS (
               SELECT unnest($names) AS name, unnest($p::DOUBLE[]) AS p, log_of_p(p) AS log_p)
           SELECT name, p, q FROM benjamini_hochberg('given', $n, family := name)""",
        names=[name for name in p for _ in p[name]] + ["b"],
        p=[*p["a"], *p["b"], None],
        n=n_tests,
    )
    expected = {("b", None): None}
    for name, own in p.items():
        q = false_discovery_control(own + [1] * (n_tests - len(own)))
        expected |= {(name, value): pytest.approx(q[i]) for i, value in enumerate(own)}
    assert {(name, value): q for name, value, q in found} == expected


def test_a_cluster_a_list_and_a_baits_prey_get_the_same_test(lab):
    """The detected proteins are given once, and also serve a run that is made later."""
    prey, others = [f"A{i}" for i in range(6)], [f"B{i}" for i in range(30)]
    known = [(name, GO[0]) for name in prey[:5] + others[:3]] + [(name, GO[1]) for name in others]
    lab.load("annotations", gaf(known))
    rows = [("X1", name) for name in prey] + list(combinations(prey, 2))
    lab.dataset(tsv([("bait", "prey"), *rows]), dict.fromkeys(GO, ""))
    first = lab.load("clusters", tsv([prey]), "first.txt")
    seen = lab.write("seen.txt", "\n".join(prey + others))
    ppidb.baits(lab.db, background=seen)
    later = lab.load("clusters", tsv([prey[::-1]]), "later.txt")
    ppidb.hits(lab.db, prey, background=seen)
    counts = f"SELECT hits, term_size, background_size, p FROM {{}} AND term = '{GO[0]}'"
    expected = [(5, 8, 36, pytest.approx((56 * 28 + 28) / 1947792))]
    for relation in (
        f"enrichment WHERE run = '{first}'",
        f"enrichment WHERE run = '{later}'",
        "bait_term WHERE bait = 'X1'",
        "list_enrichment WHERE true",
    ):
        assert lab.rows(counts.format(relation)) == expected


@pytest.mark.parametrize("rule", ["q", "q_cluster", "p"])
@pytest.mark.parametrize("alpha", [0.3, 0.99])
def test_no_test_that_is_passed_over_would_have_counted(copy, rule, alpha):
    ppidb.enrich(copy.db, "plain", significance=rule, alpha=alpha)
    assert_current(copy)


def test_runs_are_labelled_together_as_they_are_alone(copy):
    tables = [
        "found_term",
        "found_total",
        "fitted_term",
        "leading_protein",
        "chosen_label",
        "cluster",
    ]
    before = [copy.rows(f"FROM {table} ORDER BY ALL") for table in tables]
    with Store(copy.db) as db, db.writing() as con:
        derived.make_afresh(con)
    assert copy.value("SELECT count(DISTINCT run) FROM fitted_term") > 1
    assert [copy.rows(f"FROM {table} ORDER BY ALL") for table in tables] == before
