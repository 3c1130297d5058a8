"""`report` and `export` write what the database holds, and fit a model only when asked."""

import sys
import threading

import openpyxl
import pytest

import ppidb
from ppidb.features.prediction.back_test import RollBack
from ppidb.frontends.ahead import reading_ahead
from ppidb.frontends.results import Findings
from ppidb.store.database import Store

NONE = "There are no predictions, since no model has been fitted."


def test_nothing_is_fitted_unasked(copy, caplog):
    before = copy.rows("FROM catalog ORDER BY kind, name")
    page = ppidb.report(copy.db, copy.folder / "a.html", "plain").read_text("utf-8")
    assert f"{NONE} <code>ppidb predict --run plain</code> makes them." in page
    assert "with a prediction<" not in page
    book = openpyxl.load_workbook(ppidb.export(copy.db, copy.folder / "a.xlsx", "plain"))
    assert "predictions" not in book
    folder = ppidb.export(copy.db, f"{copy.folder}/tables/", "plain")
    texts = [str(list(book["methods"].values)), (folder / "methods.txt").read_text("utf-8")]
    assert all(f"{NONE} `ppidb predict --run plain`" in text for text in texts)
    assert not any("Functions were predicted" in text for text in [page, *texts])
    assert caplog.text.count(NONE) == 3
    assert copy.rows("FROM catalog ORDER BY kind, name") == before


@pytest.mark.parametrize(
    ("write", "name", "options"),
    [
        (ppidb.export, "a.tsv", {"table": "predictions"}),
        (ppidb.export, "a.xlsx", {"method": "calibrated"}),
        (ppidb.report, "a.html", {"method": "calibrated"}),
    ],
)
def test_asking_outright_fits_the_model(copy, caplog, write, name, options):
    write(copy.db, copy.folder / name, "plain", workers=1, **options)
    assert copy.rows("FROM model_fit")
    assert NONE not in caplog.text


def test_stored_predictions_are_shown_unless_left_out(predicted, tmp_path, monkeypatch):
    def page(**options):
        return ppidb.report(predicted.db, tmp_path / "a.html", **options).read_text("utf-8")

    assert 'id="prediction-table"' in (usual := page())
    assert "has changed since" not in usual
    assert page(workers=1) == usual
    assert '<section id="predictions"' not in page(no_predict=True)
    monkeypatch.setattr(RollBack, "version", lambda step: 99)
    assert "has changed since" in page()


def test_accuracy_is_shown_without_a_model_or_a_baseline(copy):
    def verdict():
        page = ppidb.report(copy.db, copy.folder / "a.html", "plain", method="frequency")
        text = page.read_text("utf-8").partition('<section id="accuracy">')[2]
        return " ".join(text.partition("</p>")[0].split())

    ppidb.evaluate(copy.db, "plain", methods="frequency", workers=1)
    page = ppidb.report(copy.db, copy.folder / "a.html", "plain").read_text("utf-8")
    assert NONE in page
    assert 'data-figure="precision"' in page
    assert "reaches an AUPR of" in (alone := verdict())
    assert "times that of" not in alone
    assert "ppidb evaluate" in alone
    ppidb.evaluate(copy.db, "plain", methods="prior", workers=1)
    assert "times that of the baseline prior" in verdict()


def test_a_failure_stops_the_queries_that_run_ahead(bare):
    has_begun, interval = threading.Event(), sys.getswitchinterval()

    def endless(findings):
        has_begun.set()
        findings.rows("SELECT sum(hash(i)) FROM range(10000000000000) t(i)")

    with Store(bare) as db, db.reading() as con, pytest.raises(KeyError):
        findings = Findings(con, con.value("SELECT dataset FROM dataset"))
        with reading_ahead(db, findings, ppidb.Workers(2)) as ahead:
            ahead.read(endless), ahead.read(endless)
            has_begun.wait()
            raise KeyError
    assert sys.getswitchinterval() == interval
