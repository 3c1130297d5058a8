"""What changes with size must not change a result: sampled folds, resumed fits."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import ppidb
from ppidb import PpidbError, memory
from ppidb.algorithms.clustering import library
from ppidb.features.clustering import storing
from ppidb.features.clustering.computed import ComputedRun
from ppidb.features.prediction import folds, model
from ppidb.features.prediction.training import Training
from tests.dask_cluster import local_cluster

ONE = ppidb.Workers(1)
SCORES = "SELECT folds, protein, term, score FROM model_score ORDER BY ALL"


def test_a_sample_of_folds_is_part_of_the_whole_evaluation(new_lab, predicted, monkeypatch, caplog):
    monkeypatch.setattr(folds, "SAMPLE", 150)
    monkeypatch.setattr(folds, "LARGE", 200)
    lab, methods = new_lab(predicted.db), "calibrated,frequency,neighbours,prior"
    sample = ppidb.evaluate(lab.db, methods=methods)
    assert "3 of the 10 folds" in caplog.text
    assert "the first 3 folds" in ppidb.export(lab.db, lab.folder / "methods.txt").read_text(
        "utf-8"
    )
    lots = lab.column("SELECT aupr FROM accuracy WHERE split = 'lot' AND method = 'frequency'")
    overall = sample["overall"].set_index("method")
    assert overall["aupr_se"]["frequency"] == pytest.approx(np.std(lots, ddof=1) / np.sqrt(10))

    pairs = ppidb.sql(
        lab.db,
        """SELECT coalesce(score, 0) AS score, carried.direct NOTNULL AS is_true
           FROM internal.evaluation_fold
           CROSS JOIN (SELECT term FROM term_frequency WHERE informative)
           LEFT JOIN protein_term carried USING (protein, term)
           LEFT JOIN (FROM heldout_prediction WHERE method = 'frequency') USING (protein, term)""",
    )
    expected = average_precision_score(pairs["is_true"], pairs["score"])
    assert overall["aupr"]["frequency"] == pytest.approx(expected)

    whole = ppidb.evaluate(lab.db, folds=10, methods=methods)
    assert whole["overall"]["aupr_se"].isna().all()
    same = whole["fold"][whole["fold"]["fold"].astype(int) <= 3].reset_index(drop=True)
    pd.testing.assert_frame_equal(sample["fold"], same)
    gap = abs(whole["overall"].set_index("method")["aupr"] - overall["aupr"])
    assert gap["calibrated"] < 3 * overall["aupr_se"]["calibrated"]


def test_an_interrupted_fit_resumes_with_the_folds_that_are_left(new_lab, analysed, monkeypatch):
    fresh, lab, fitted, heldout = new_lab(analysed.db), new_lab(analysed.db), [], Training.heldout
    options = {"folds": 3, "methods": "calibrated", "workers": ONE}
    ppidb.evaluate(fresh.db, "plain", **options)

    def failing_once(self, hidden, workers):
        fitted.append(hidden[0].tolist())
        if len(fitted) == 3:
            raise KeyboardInterrupt
        return heldout(self, hidden, workers)

    monkeypatch.setattr(model, "QUERIES_AT_ONCE", 1)
    monkeypatch.setattr(Training, "heldout", failing_once)
    with pytest.raises(KeyboardInterrupt):
        ppidb.evaluate(lab.db, "plain", **options)
    ppidb.evaluate(lab.db, "plain", **options)
    assert fitted[3:] == [fitted[2]]
    assert lab.rows(SCORES) == fresh.rows(SCORES) != []


def test_dask_gives_what_one_worker_gives(new_lab, study):
    found = []
    with local_cluster(workers=1, threads=2) as cluster:
        for workers in (ONE, ppidb.Workers(scheduler=cluster.scheduler_address)):
            study.prepare(lab := new_lab())
            run = ppidb.cluster(lab.db, "hierarchy", workers=workers)
            ppidb.predict(lab.db, run, workers=workers)
            back_test = lab.rows("FROM model_back_test ORDER BY ALL")
            found.append((lab.clusters(run), lab.rows(SCORES), back_test))
    assert found[0] == found[1]
    assert all(found[0])


def test_clusters_come_first_and_prediction_can_be_left_out(lab, world):
    def when_clustered(found):
        seen.append((len(found.clusters) > 0, lab.value("SELECT count(*) FROM model_fit")))

    seen, page = [], lab.folder / "r.html"
    found = ppidb.analyze(
        lab.db, **world.files(lab), no_predict=True, report=page, when_clustered=when_clustered
    )
    when_clustered(found)
    assert seen == [(True, 0)] * 2
    assert "There are no predictions" in page.read_text("utf-8")


@pytest.mark.closed
def test_analyze_releases_the_file_to_compute(new_lab, world, monkeypatch):
    lab, locked = new_lab(), {}

    def watch(step):
        def compute(self, *arguments, original=step.compute):
            locked[self.kind] = lab.is_locked()
            return original(self, *arguments)

        monkeypatch.setattr(step, "compute", compute)

    alone = ppidb.analyze((other := new_lab()).db, **world.files(other), workers=1)
    for step in (ComputedRun, model.Model):
        watch(step)
    found = ppidb.analyze(lab.db, **world.files(lab), workers=2)
    assert locked == {"run": False, "model": False} and not lab.is_locked()
    assert lab.rows(SCORES) == other.rows(SCORES) != []
    pd.testing.assert_frame_equal(found.accuracy, alone.accuracy)


def test_memory_follows_the_machine_or_the_option(analysed, monkeypatch):
    monkeypatch.setattr("ppidb.allotment.memory", lambda: 64 * 10**9)
    roomy = memory.for_bulk_work()
    monkeypatch.setattr("ppidb.allotment.memory", lambda: 2 * 10**9)
    assert memory.for_bulk_work() < 1.5e9 < 5e9 < roomy
    assert ppidb.Workers().at_once() == 1
    done = analysed.cli(
        "--memory", "0.5GB", "sql", "SELECT len(list(x)) FROM range(300000000) t(x)"
    )
    assert done.returncode == 1
    assert "0.5 GB" in done.stderr and "--memory" in done.stderr and "Traceback" not in done.stderr
    monkeypatch.setenv(memory.VARIABLE, "lots")
    with pytest.raises(PpidbError, match="such as 4GB"):
        ppidb.contents(analysed.db)


def test_arrays_that_do_not_fit_give_the_remedy(copy, monkeypatch):
    monkeypatch.setattr(Training, "learner", lambda *_: np.empty(2**58, np.int8))
    with pytest.raises(PpidbError, match=r"Out of memory.*--no-predict"):
        ppidb.predict(copy.db)


def test_infomap_falls_back_on_igraph(copy, monkeypatch):
    theirs = copy.clusters(ppidb.cluster(copy.db, "infomap", trials=10, run="theirs"))
    for module in (library, storing):
        monkeypatch.setattr(module, "has_infomap", lambda: False)
    run = ppidb.cluster(copy.db, "infomap", trials=10, run="igraph")
    assert copy.clusters(run) == theirs
    assert "into igraph" in copy.value("SELECT versions FROM run WHERE run = 'igraph'")
    with pytest.raises(PpidbError, match="--markov-time needs"):
        ppidb.cluster(copy.db, "infomap", markov_time=2)


def test_code_compiles_where_no_folder_is_writable():
    script = """
from numba.core import caching
def refuse(self): raise PermissionError
caching._CacheLocator.ensure_cache_path = refuse
from ppidb.algorithms.graphs import graph, neighbourhood
print(*neighbourhood.shared_neighbours(graph.Graph.from_edges(3, [(0, 1), (1, 2), (0, 2)])))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["1.0"] * 3, done.stderr


def test_redirected_output_is_utf8_under_a_code_page(analysed):
    command = analysed.command("sql", "SELECT 'α–é' AS x", "--format", "tsv")
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert printed.decode().split() == ["x", "α–é"]
