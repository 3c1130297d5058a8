"""The rate beside a prediction is that of rows chosen in the same way from earlier annotations."""

import gzip
import random
import re
from collections import Counter
from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.stats import binomtest

import ppidb
from ppidb.algorithms.prediction.ranking import best_new
from ppidb.algorithms.prediction.scores import Scores
from ppidb.features.prediction.pubmed import time_between, year_of
from ppidb.store.namespaces import SEARCH_BOTH
from tests.lab import gaf, gaf_row
from tests.real_data import real
from tests.study import PROTEINS

BANDS = [0, 0.1, 0.3, 0.5, 0.7, 2]
RATE = ["share_right", "share_low", "share_high", "n_tested", "share_by_chance", "period"]


def earlier_terms(lab):
    return set(lab.rows("SELECT protein, term FROM earlier_term"))


def pairs_of(study):
    return {(protein, term) for protein, terms in study.terms().items() for term in terms}


def test_the_newest_references_are_withdrawn(predicted, study):
    assert earlier_terms(predicted) == pairs_of(study.earlier()) < pairs_of(study)
    assert predicted.rows("SELECT period, obstacle FROM roll_back") == [
        ("an unknown time (PubMed ids 100 to 198)", None)
    ]


@pytest.mark.parametrize(("step", "withdrawn"), [(1, 100), (80_000, 77), (1_000_000, 50)])
def test_six_million_ids_go_but_between_a_quarter_and_a_half(lab, step, withdrawn):
    rows = [gaf_row(f"P{i}", "GO:0000001", reference=f"PMID:{i * step}") for i in range(1, 201)]
    name = lab.load("annotations", gaf(rows))
    assert 200 - withdrawn == lab.value("SELECT last_kept FROM reference_span($a)", a=name) / step


@pytest.mark.parametrize(
    ("first", "last", "period"),
    [
        (20_723_757, 38_669_296, "roughly 14 years"),  # SGD's file of January 2026
        (11_805_826, 16_429_126, "roughly 4 years"),  # Gavin et al., January 2002 and 2006
        (39_600_000, 47_800_000, "roughly 5 years"),
        (38_000_000, 39_600_000, "a year or less"),
        (8_000_000, 15_600_000, "8 years or more"),
    ],
)
def test_the_period_follows_pubmeds_pace(first, last, period):
    assert time_between(first, last) == period


def test_ids_are_dated_as_curators_met_them():
    """In each year, the newest papers that were curated had just come out."""
    curated = {}
    with gzip.open(real("human/goa_human_2019-01-14.gaf.gz"), "rt") as file:
        for cells in (line.split("\t") for line in file if line[0] != "!"):
            if paper := re.fullmatch(r"PMID:(\d+)", cells[5]):
                curated.setdefault(int(cells[13][:4]), set()).add(int(paper[1]))
    for year in range(2002, 2019):
        assert year_of(sorted(curated[year])[-5]) == pytest.approx(year + 1, abs=0.5)


def test_rows_without_a_date_or_with_several(lab, study):
    term, other = "GO:0001001", "GO:0001002"
    rows = {
        "both new": [(term, "IDA", "SGD_REF:S1|PMID:190|PMID:191")],
        "one old": [(term, "IDA", "PMID:190|PMID:3")],
        "inferred": [(term, "IBA", "PMID:190")],
        "repeated": [(term, "IDA", "PMID:190"), (term, "IEA", "GO_REF:2"), (other, "IEA", "X:1")],
    }
    bare = dict(zip(rows, PROTEINS[::7], strict=False))
    more = [gaf_row(bare[k], t, "", code, reference=r) for k in rows for t, code, r in rows[k]]
    files = study.files(lab)
    lab.write("study.gaf", study.annotations() + "\n".join(more) + "\n")
    ppidb.prepare(lab.db, **files, term_cut=60)
    ppidb.predict(lab.db, ppidb.cluster(lab.db), method="prior")
    kept = earlier_terms(lab)
    assert {k: [t for t in (term, other) if (p, t) in kept] for k, p in bare.items()} == {
        "both new": [],
        "one old": [term],
        "inferred": [term],
        "repeated": [other],
    }


def expected_rate(tested, row):
    """The first pool that is large enough: the row's kind, all aspects, then lower bands."""
    band = max(i for i, start in enumerate(BANDS) if start <= row["score"])
    alike = tested[(tested["known"] == row["known"]) & (tested["score"] < BANDS[band + 1])]
    pools = [alike[alike["score"] >= start] for start in BANDS[band::-1]]
    pools.insert(0, pools[0][pools[0]["aspect"] == row["aspect"]])
    return next((p for p in pools if len(p) >= 100 and p["protein"].nunique() >= 30), None)


@pytest.fixture(scope="module")
def in_the_past(new_lab, study):
    """What a user would have had, with only the earlier annotations."""
    lab = new_lab()
    study.earlier().prepare(lab)
    return lab


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("frequency", {}),
        ("frequency", {"min_score": 0.15, "per_protein": 2}),
        ("neighbours", {"aspect": "C"}),
        ("chi-square", {"unknown": True}),
    ],
)
def test_rates_are_those_of_predicting_in_the_past(
    new_lab, predicted, in_the_past, study, method, options
):
    now, then = study.terms(), study.earlier().terms()
    tested = ppidb.predict(in_the_past.db, method=method, **options).query("matched")
    tested["known"] = [bool(then[protein]) for protein in tested["protein"]]
    tested["right"] = [t in now[p] for p, t in zip(tested["protein"], tested["term"], strict=True)]
    members = predicted.column("SELECT protein FROM protein WHERE product IS NOT NULL")
    lacking, gaining = Counter(), Counter()
    for protein in members:
        for term in set(tested["term"]) - then[protein]:
            lacking[term, bool(then[protein])] += 1
            gaining[term, bool(then[protein])] += term in now[protein]
    kinds = zip(tested["term"], tested["known"], strict=True)
    tested["chance"] = [gaining[kind] / lacking[kind] for kind in kinds]
    found = ppidb.predict(new_lab(predicted.db).db, method=method, **options).query("matched")
    found["known"] = [bool(now[protein]) for protein in found["protein"]]
    for row in found.drop_duplicates(["known", "aspect", "score"]).to_dict("records"):
        if (pool := expected_rate(tested, row)) is None:
            assert pd.isna(row["share_right"]) and "too few" in row["why_no_rate"]
            continue
        assert (row["n_tested"], row["share_right"], row["share_by_chance"]) == pytest.approx(
            (len(pool), pool["right"].mean(), pool["chance"].mean())
        )
        wilson = binomtest(int(pool["right"].sum()), len(pool)).proportion_ci(method="wilson")
        assert row["share_low"] < wilson.low + 1e-4 and row["share_high"] > wilson.high - 1e-4
    assert found["share_right"].notna().sum() > 50


@pytest.mark.parametrize("most", [3, 100])
def test_the_back_test_selects_as_the_view_does(new_lab, predicted, most):
    """Given today's scores, with some that are ruled out."""
    lab = new_lab(predicted.db)
    ppidb.sql(
        lab.db,
        f"""CREATE OR REPLACE MACRO internal.most_new_terms() AS {most};
            UPDATE model_score SET n_above = 0;
            INSERT INTO internal.protein_negation BY NAME
            SELECT dataset, protein, term FROM model_score
            WHERE folds = 1 AND hash(term, protein, 1) % 5 = 0""",
        write=True,
    )
    proteins = lab.column("SELECT protein FROM protein ORDER BY ALL")
    terms = lab.column("SELECT term FROM term_frequency WHERE informative ORDER BY ALL")

    def numbered(rows):
        found = [(proteins.index(p), terms.index(t), *more) for p, t, *more in rows if t in terms]
        return list(map(np.array, zip(*sorted(found), strict=True)))

    def matrix(table):
        pairs = numbered(lab.rows(f"SELECT DISTINCT protein, term FROM {table}"))
        return csr_array((np.ones(len(pairs[0])), tuple(pairs)), (len(proteins), len(terms)))

    query = "SELECT protein, term, score FROM model_score WHERE folds = 1"
    protein, term, score = numbered(lab.rows(query))
    scores = Scores(protein, term, score, np.ones((len(score), 1)))
    found = best_new(scores, matrix("protein_term"), matrix("internal.protein_negation"), most)
    listed = "SELECT protein, term FROM prediction WHERE method = 'calibrated' AND NOT known"
    assert np.array_equal([found.protein, found.term], numbered(lab.rows(listed)))
    assert 100 < len(found.term) < len(term)


@pytest.mark.parametrize("each", [1, 5])
@pytest.mark.closed
def test_rows_that_succeed_together_count_once_in_the_interval(new_lab, predicted, each):
    """200 proteins have `each` rows, which are all right for 40 of them."""
    script = f"""
        DELETE FROM earlier_term; DELETE FROM dataset_ancestor; DELETE FROM protein_term;
        CREATE TEMP TABLE row AS SELECT printf('P%03d', p) AS protein, printf('GO:%07d', t) AS term
        FROM range(200) a(p), range(1000, {1000 + each}) b(t);
        INSERT INTO vote_back_test SELECT 'study', 'prior', protein, term, 0.8 FROM row;
        INSERT INTO protein_term SELECT 'study', *, true, true FROM row WHERE protein < 'P040';
        SELECT share_right, share_low, share_high
        FROM back_test_rates('study', 'prior', 0.3, 5, NULL, false) WHERE NOT all_aspects"""
    with duckdb.connect(new_lab(predicted.db).db) as con:
        (found,) = con.execute(SEARCH_BOTH).execute(script).fetchall()
    wilson = binomtest(40, 200).proportion_ci(method="wilson")
    assert found == pytest.approx((0.2, *wilson), abs=1e-4)


def test_the_models_rate_is_of_new_terms_not_of_hidden_ones(predicted, study):
    now = study.terms()
    found = ppidb.predict(predicted.db).query("matched")
    tested = predicted.rows(
        """SELECT protein, term, confirmed
           FROM back_test_rows('study', 'calibrated', 0.3, 5, NULL, false)"""
    )
    assert len(tested) > 200
    assert all(confirmed == (term in now[protein]) for protein, term, confirmed in tested)
    assert not {row[:2] for row in tested} & pairs_of(study.earlier())
    rated = found.dropna(subset="share_right")
    assert len(rated) > 100 and rated[RATE].notna().all(axis=None)
    assert (rated["share_by_chance"] < rated["share_low"]).all()


def test_the_copy_that_a_vote_is_counted_on_is_removed(new_lab, predicted):
    lab = new_lab(predicted.db)
    before = lab.snapshot()
    ppidb.predict(lab.db, method="frequency")
    changed = {table for table, rows in lab.snapshot().items() if rows != before[table]}
    assert changed == {"main.catalog", "main.dependency", "internal.vote_back_test"}


def test_an_older_set_is_used_where_one_is_given(lab, study):
    older = replace(study, rows=[row for row in study.rows if row[2] <= 80])
    # Its gene products have other identifiers.
    path = lab.write("older.gaf", older.annotations().replace("DB\tP", "DB\tOLD"))
    study.prepare(lab, older_annotations=path)
    found = ppidb.predict(lab.db, method="frequency")
    assert earlier_terms(lab) == pairs_of(older)
    assert set(found["period"].dropna()) == {"from older.gaf to study.gaf"}
    assert "from an older release" in (
        ppidb.export(lab.db, lab.folder / "methods.txt", method="frequency").read_text()
    )
    with pytest.raises(ppidb.PpidbError, match=r"study\.gaf is no older than older\.gaf"):
        ppidb.prepare(lab.db, annotations=path, older_annotations="study.gaf")


def test_proteins_that_an_older_set_lacks_were_not_unknown_then(lab, study):
    def prepare(n_proteins):
        lines = study.earlier().annotations().splitlines(keepends=True)
        kept = [line for line in lines[1:] if line.split("\t")[1] in PROTEINS[:n_proteins]]
        older = lab.write(f"{n_proteins}.gaf", "".join(kept))
        run = study.prepare(lab, f"first{n_proteins}", older_annotations=older)
        return ppidb.predict(lab.db, run, method="neighbours").query("matched")

    assert prepare(450)["share_right"].notna().any()
    tested = "SELECT protein FROM back_test_rows('first450', 'neighbours', 0.1, 5, NULL, false)"
    assert "P400" < max(lab.column(tested)) < "P450"
    assert prepare(100)["why_no_rate"].str.contains("earlier annotations cover only").all()


def test_with_nothing_to_roll_back_there_is_no_rate_and_a_reason(copy, caplog):
    ppidb.evaluate(copy.db, "plain", folds=3)
    for method in ("calibrated", "frequency"):
        found = ppidb.predict(copy.db, "plain", method=method).query("matched")
        assert len(found) and found[RATE].isna().all(axis=None)
        assert found["why_no_rate"].str.contains("fewer than 100 PubMed ids").all()
    assert "No rate is given: the annotations cite" in caplog.text


def test_too_few_gains_give_no_rate(lab, study):
    rows = [*study.rows, *((protein, term, 1) for protein, term, _ in study.rows[60:])]
    replace(study, rows=rows).prepare(lab)
    found = ppidb.predict(lab.db, method="frequency").query("matched")
    assert set(found["why_no_rate"]) == {"fewer than 50 proteins gained a term in the back-test"}


def test_clusters_built_from_annotations_are_not_back_tested(new_lab, predicted):
    lab = new_lab(predicted.db)
    run = ppidb.cluster(lab.db, "louvain", graph="content")
    found = ppidb.predict(lab.db, run, method="frequency").query("matched")
    assert len(found) and found["why_no_rate"].str.contains("built from today's").all()
    assert ppidb.predict(lab.db, run, method="neighbours")["share_right"].notna().any()


def test_an_unmatched_name_is_not_an_unknown_protein(new_lab, predicted):
    lab = new_lab(predicted.db)
    assert "STRAY" not in set(ppidb.predict(lab.db, method="neighbours", unknown=True)["protein"])
    last = ppidb.predict(lab.db, method="neighbours").iloc[-1]
    assert (last["protein"], last["matched"]) == ("STRAY", False)
    assert last[RATE].isna().all()
    exported = lab.records("FROM export_predictions('study', method_name := 'neighbours')")
    assert (exported[-1]["protein"], exported[-1]["unknown_function"]) == ("STRAY", False)


def test_a_model_that_does_not_beat_the_prior_lists_nothing(lab, study, caplog):
    dealt = dict(zip(PROTEINS, random.Random(1).sample(PROTEINS, len(PROTEINS)), strict=True))
    replace(study, edges=[(dealt[a], dealt[b]) for a, b in study.edges]).prepare(lab)
    assert ppidb.predict(lab.db, min_score=0).empty
    assert lab.rows("FROM prediction WHERE method = 'calibrated'") == []
    assert "does not clearly beat prior" in caplog.text
    for name in ("methods.txt", "report.html"):
        write = ppidb.report if name.endswith("html") else ppidb.export
        assert "does not clearly beat prior" in write(lab.db, lab.folder / name).read_text()


def test_the_trial_agrees_with_the_evaluation(new_lab, predicted):
    """The study is small, so its trial takes all ten folds."""
    lab = new_lab(predicted.db)
    ppidb.evaluate(lab.db, methods="calibrated,prior")
    measured = lab.column("SELECT aupr FROM evaluation ORDER BY method")
    (tried,) = lab.rows("SELECT aupr, prior_aupr FROM model_fit WHERE folds = 1")
    assert tried == pytest.approx(measured, rel=1e-9)


def test_no_output_calls_a_score_a_probability(new_lab, predicted):
    lab = new_lab(predicted.db)
    printed = lab.cli("analyze", "study.tsv", "--run", "study", "--report", "r.html").stdout
    assert "by chance)" in printed and "PubMed ids 100 to 198" in printed
    prose = (lab.folder / "r.html").read_text().partition("<script")[0]
    assert "PubMed ids 100 to 198" in prose
    assert "probabilit" not in printed + prose
