import math
from collections import defaultdict

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

import ppidb
from ppidb.algorithms.prediction import trial
from tests.lab import chain, gaf, tsv
from tests.world import ASPECTS, World

VOTES = ["frequency", "hypergeometric", "chi-square", "neighbours", "prior"]


def by_protein(rows):
    found = defaultdict(dict)
    for protein, term, score in rows:
        found[protein][term] = score
    return found


@pytest.fixture(scope="module")
def evaluated(new_lab, analysed):
    lab = new_lab(analysed.db)
    ppidb.evaluate(lab.db, "plain", folds=4)
    ppidb.evaluate(lab.db, "overlap", folds="loo")
    return lab


@pytest.mark.parametrize("run", ["plain", "overlap"])
@pytest.mark.parametrize("method", VOTES)
def test_votes_follow_their_definitions(evaluated, world, run, method):
    clusters = evaluated.clusters(run).values()
    where = {"run": run, "method": method}
    predicted = by_protein(
        evaluated.rows(
            "SELECT protein, term, score FROM prediction WHERE run = $run AND method = $method",
            **where,
        )
    )
    heldout = by_protein(
        evaluated.rows(
            """SELECT protein, term, score FROM heldout_prediction
               WHERE run = $run AND method = $method""",
            **where,
        )
    )
    folds = dict(
        evaluated.rows("SELECT protein, fold FROM evaluation_fold WHERE run = $run", run=run)
    )
    assert set(folds) == set(world.truth)
    for protein in world.network:
        assert predicted[protein] == pytest.approx(world.scores(method, protein, clusters))
        hidden = [other for other in folds if folds[other] == folds.get(protein)]
        expected = world.scores(method, protein, clusters, hidden) if protein in folds else {}
        assert heldout[protein] == pytest.approx(expected)


def test_known_and_true_mark_the_annotations(evaluated, world):
    for view, column in (("prediction", "known"), ("heldout_prediction", "is_true")):
        rows = evaluated.rows(f"SELECT protein, term, {column} FROM {view}")
        assert all(flag == (term in world.closed[protein]) for protein, term, flag in rows)


def cafa(scores, truth, bits, candidates):
    """Every measure from dense arrays: scikit-learn's areas, and CAFA's definitions threshold by
    threshold.
    """
    pairs = [(protein, term) for protein in truth for term in candidates[protein]]
    is_true = [term in truth[protein] for protein, term in pairs]
    values = [scores[protein].get(term, 0) for protein, term in pairs]
    fs, ss = [0], []
    for threshold in [*set(values) - {0}, math.inf]:
        called = {p: {t for t in candidates[p] if scores[p].get(t, 0) >= threshold} for p in truth}
        precisions = [len(called[p] & truth[p]) / len(called[p]) for p in truth if called[p]]
        recall = np.mean([len(called[p] & truth[p]) / len(truth[p]) for p in truth])
        if recall:
            fs.append(2 * np.mean(precisions) * recall / (np.mean(precisions) + recall))
        missed = np.mean([sum(bits[t] for t in truth[p] - called[p]) for p in truth])
        wrong = np.mean([sum(bits[t] for t in called[p] - truth[p]) for p in truth])
        ss.append(math.hypot(missed, wrong))
    return {
        "n_queries": len(truth),
        "auc": roc_auc_score(is_true, values),
        "aupr": average_precision_score(is_true, values),
        "fmax": max(fs),
        "smin": min(ss),
        "coverage": np.mean([any(t in scores[p] for t in candidates[p]) for p in truth]),
    }


def information(world):
    """Information accretion: −log2 P(term | its parents). A root has none."""

    def with_parents(term):
        parents = [world.carriers[parent] for parent in world.ontology[term]]
        return set.intersection(*parents) if parents else world.carriers[term]

    return {t: math.log2(len(with_parents(t)) / len(own)) for t, own in world.carriers.items()}


def heldout_scores(lab, run, method):
    return by_protein(
        lab.rows(
            """SELECT protein, term, score FROM heldout_prediction
               WHERE run = $run AND method = $method""",
            run=run,
            method=method,
        )
    )


@pytest.mark.parametrize(
    ("run", "method"),
    [("plain", "calibrated"), *((run, m) for run in ("plain", "overlap") for m in VOTES)],
)
def test_accuracy_agrees_with_scikit_learn_and_cafa(evaluated, world, run, method):
    scores = heldout_scores(evaluated, run, method)
    folds = dict(
        evaluated.rows("SELECT protein, fold FROM evaluation_fold WHERE run = $run", run=run)
    )
    everything = set(world.vocabulary)
    strata = {
        ("all", "all"): (world.truth, everything),
        ("degree", "5-9"): (
            [p for p in world.truth if 5 <= world.network.degree(p) <= 9],
            everything,
        ),
    }
    strata["aspect", ASPECTS[1]] = (
        world.truth,
        {t for t in everything if world.ontology.nodes[t]["aspect"] == ASPECTS[1]},
    )
    if run == "plain":
        strata["fold", "2"] = ([p for p in folds if folds[p] == 2], everything)
    found = {
        (row["split"], row["stratum"]): row
        for row in evaluated.records(
            "FROM accuracy WHERE run = $run AND method = $method", run=run, method=method
        )
    }
    for stratum, (proteins, terms) in strata.items():
        truth = {p: world.truth[p] & terms for p in proteins if world.truth[p] & terms}
        expected = cafa(scores, truth, information(world), dict.fromkeys(truth, terms))
        assert {key: found[stratum][key] for key in expected} == pytest.approx(expected, rel=1e-9)


def test_fmax_and_smin_agree_with_cafaeval(lab, world):
    """cafaeval scores each aspect apart and propagates to roots, so here there is one aspect and no
    cut.
    """
    from cafaeval.evaluation import cafa_eval

    world = World(world.network, world.ontology.copy(), world.direct)
    world.ontology.add_edge("GO:0000001", "GO:0000000")
    nx.set_node_attributes(world.ontology, ASPECTS[0], "aspect")
    world.prepare(lab, cut=1000)
    run = ppidb.cluster(lab.db, "louvain")
    ppidb.evaluate(lab.db, run, methods="frequency")
    (lab.folder / "predicted").mkdir()
    scores = lab.rows(
        "SELECT protein, term, score FROM heldout_prediction WHERE method = 'frequency'"
    )
    lab.write("predicted/frequency.tsv", tsv(scores))
    truth = lab.write("truth.tsv", tsv((p, t) for p, terms in world.direct.items() for t in terms))
    bits = lab.write("bits.tsv", tsv(information(world).items()))
    curve, _ = cafa_eval(
        str(lab.folder / "go.obo"),
        str(lab.folder / "predicted"),
        str(truth),
        ia=str(bits),
        th_step=0.001,
        n_cpu=1,
    )
    assert lab.rows("SELECT fmax, smin FROM evaluation")[0] == pytest.approx(
        (curve["f"].max(), curve["s_w"].min())
    )


@pytest.mark.parametrize("method", ["frequency", "chi-square"])
def test_the_roc_rescales_by_the_highest_score(evaluated, world, method):
    scores = heldout_scores(evaluated, "plain", method)
    pairs = [
        (scores[p].get(t, 0) / max(scores[p].values(), default=1), t in world.truth[p])
        for p in world.truth
        for t in world.vocabulary
    ]
    share, is_true = map(np.array, zip(*pairs, strict=True))
    expected = [
        (
            i / 10,
            np.mean(share[is_true] > i / 10 + 1e-12),
            np.mean(share[~is_true] > i / 10 + 1e-12),
        )
        for i in range(10)
    ]
    found = evaluated.rows(
        """SELECT threshold, sensitivity, false_positive_rate FROM roc
           WHERE run = 'plain' AND method = $method ORDER BY 1""",
        method=method,
    )
    assert np.array(found) == pytest.approx(np.array(expected))
    _, y, x = np.array([(0, 0, 0), *expected[::-1], (0, 1, 1)]).T
    assert evaluated.value(
        "SELECT auc_omega FROM evaluation WHERE run = 'plain' AND method = $method", method=method
    ) == pytest.approx(np.trapezoid(y, x))


def test_calibration_counts_the_heldout_predictions(evaluated):
    rows = evaluated.rows(
        """SELECT score, is_true FROM heldout_prediction
           WHERE run = 'plain' AND method = 'calibrated'"""
    )
    tenths = defaultdict(list)
    for score, is_true in rows:
        tenths[min(int(score * 10 + 1e-9), 9) / 10].append((score, is_true))
    found = evaluated.rows(
        """SELECT score_from, n, mean_score, share_right FROM calibration
           WHERE run = 'plain' AND method = 'calibrated' AND split = 'all'"""
    )
    assert {start: numbers for start, *numbers in found} == {
        start: pytest.approx([len(own), *np.mean(own, axis=0)]) for start, own in tenths.items()
    }


def test_a_method_that_predicts_nothing_has_a_row(lab):
    lab.dataset(tsv([("A", "B"), ("C", "D")]), {"T1": "", "T2": ""}, [("A", "T1"), ("C", "T2")])
    ppidb.evaluate(lab.db, ppidb.cluster(lab.db), methods="frequency")
    assert lab.rows("SELECT auc, auc_omega, aupr, fmax, smin, coverage FROM evaluation") == [
        (0.5, 0.5, 0.5, 0, 1, 0)
    ]


def test_the_hundred_best_new_terms_stand_beside_the_known_ones(lab):
    terms = [f"T{i:03d}" for i in range(260)]
    carried = {"A": terms[:150], "B": terms[:150] + terms[200:], "C": terms[130:140] + terms[190:]}
    lab.dataset(
        chain("ABCD"),
        dict.fromkeys(terms, ""),
        [(p, t) for p, own in carried.items() for t in own] + [("A", "T259", "NOT")],
    )
    lab.load("clusters", "A\tB\tC\tD\n")
    for protein in "ABCD":
        votes = {
            t: sum(t in own for p, own in carried.items() if p != protein)
            for t in terms
            if (protein, t) != ("A", "T259")
        }
        ranked = sorted(
            filter(votes.get, votes),
            key=lambda t: (-votes[t], -sum(t in own for own in carried.values()), t),
        )
        new = [term for term in ranked if term not in carried.get(protein, ())]
        best = [term for term in ranked if term not in new[100:]]
        assert (
            lab.column(
                """SELECT term FROM prediction WHERE method = 'frequency' AND protein = $p
                   ORDER BY rank""",
                p=protein,
            )
            == best
        )


def test_no_prediction_contradicts_a_not(lab, monkeypatch):
    proteins = [f"P{i}" for i in range(8)]
    network = tsv((a, b) for a in proteins for b in proteins if a < b)
    annotations = [(p, term) for p in proteins[1:] for term in ("child", "other")] + [
        ("P0", "parent", "NOT|enables")
    ]
    lab.dataset(
        network,
        {"root": "", "parent": "is_a: root", "child": "is_a: parent", "other": "is_a: root"},
        annotations,
    )
    monkeypatch.setattr(trial.Result, "clearly_beats", lambda *results: True)
    ppidb.predict(lab.db, ppidb.cluster(lab.db, "louvain"))
    found = lab.rows(
        """SELECT method, list(term ORDER BY term) FROM prediction WHERE protein = 'P0'
           GROUP BY method"""
    )
    assert dict(found) == {
        method: ["other", "root"] for method in ("calibrated", "frequency", "neighbours", "prior")
    }


def test_calibrated_scores_obey_the_ontology(copy, world):
    ppidb.predict(copy.db, "plain")
    scores = by_protein(copy.rows("SELECT protein, term, score FROM model_score"))
    pairs = [
        (own[term], own.get(parent, 0))
        for own in scores.values()
        for term in own
        for parent in world.ontology[term]
        if parent in world.vocabulary
    ]
    assert len(pairs) > 100
    assert all(0 < child <= parent < 1 for child, parent in pairs)


def test_the_short_list_has_the_most_specific_new_terms_and_their_support(lab):
    network = tsv(
        [("bait", "prey", "pubmed"), ("U", "A", 11), ("U", "B", 22), ("U", "C", 33), ("A", "B", 44)]
    )
    terms = {"broad": "", "narrow": "is_a: broad", "had": ""}
    lab.dataset(
        network,
        terms,
        [("A", "narrow"), ("B", "narrow"), ("C", "broad"), ("U", "had"), ("A", "had")],
    )
    lab.load("clusters", "U\tA\tB\tC\n")
    (row,) = ppidb.predict(lab.db, method="frequency", proteins="u").to_dict("records")
    assert (row["term"], row["score"], row["cluster"], row["cluster_carriers"]) == (
        "narrow",
        0.5,
        1,
        2,
    )
    assert (list(row["partners"]), list(row["publications"])) == (
        ["A", "B"],
        ["pubmed:11", "pubmed:22"],
    )
    assert ppidb.predict(lab.db, method="frequency", proteins="U", min_score=0.6)[
        "term"
    ].tolist() == ["broad"]
    assert ppidb.predict(lab.db, method="frequency", unknown=True).empty


def test_evaluation_across_time_tests_only_what_was_added(copy, world):
    added = World.random(seed=1).direct
    later = World(
        world.network,
        world.ontology,
        {
            p: world.direct.get(p, set()) | added.get(f"P{(i + 1) % 60:02d}", set())
            for i, p in enumerate(sorted(world.network))
        },
    )
    tables = ppidb.evaluate(
        copy.db,
        "plain",
        against=copy.write("later.gaf", later.annotations()),
        methods="frequency,calibrated",
    )
    candidates = {p: set(world.vocabulary) - world.closed[p] for p in world.network}
    truth = {p: new for p in world.network if (new := later.closed[p] & candidates[p])}
    for row in tables["overall"].to_dict("records"):
        scores = by_protein(
            copy.rows(
                """SELECT protein, term, score FROM prediction
                   WHERE run = 'plain' AND method = $method
                   UNION SELECT protein, term, score FROM model_score WHERE method = $method""",
                **row,
            )
        )
        expected = cafa(scores, truth, information(world), candidates)
        assert {key: row[key] for key in expected} == pytest.approx(expected)
    assert len(tables["overall"]) == 2
    assert copy.rows("FROM evaluation") == []
    with pytest.raises(ppidb.PpidbError, match="adds no term"):
        ppidb.evaluate(
            copy.db, "plain", against=copy.write("older.gaf", gaf([("P01", "GO:0000000")]))
        )
