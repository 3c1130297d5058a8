"""A release of GO is parsed once, for all databases."""

import pytest

from ppidb.features.inputs.step import InputStep
from ppidb.store import cache
from tests.lab import obo


def release(prefix="GO", n=1200):
    terms = {f"{prefix}:{i:07}": f"is_a: {prefix}:{i // 3:07}" for i in range(1, n)}
    terms[f"{prefix}:0000000"] = f"alt_id: {prefix}:9000000"
    return "data-version: releases/2020-01-01\n" + obo(terms)


def rows(lab):
    return {table: own for table, own in lab.snapshot().items() if "catalog" not in table}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    return tmp_path


def test_the_second_database_gets_the_same_rows_without_parsing(new_lab, monkeypatch):
    first, second = new_lab(), new_lab()
    first.load("ontology", release(), "go.obo")
    monkeypatch.delattr(InputStep, "fill")
    second.load("ontology", release(), "go.obo")
    assert rows(second) == rows(first)
    assert second.rows("SELECT release, n_loaded FROM input") == [("2020-01-01", 1200)]
    assert second.value("SELECT count(*) FROM term_redirect") == 1


def test_a_changed_release_or_a_damaged_copy_is_parsed(new_lab, folder):
    first, second, third = new_lab(), new_lab(), new_lab()
    first.load("ontology", release(), "go.obo")
    (kept,) = folder.glob("ontology-*")
    kept.write_bytes(kept.read_bytes()[:900] + b"damage" + kept.read_bytes()[906:])
    second.load("ontology", release(), "go.obo")
    assert rows(second) == rows(first)
    third.load("ontology", release(n=1300), "go.obo")
    assert third.value("SELECT count(*) FROM term") == 1300


def test_no_other_ontology_leaves_its_database(lab, folder):
    lab.load("ontology", release("LAB"), "own.obo")
    assert not list(folder.glob("ontology-*"))
