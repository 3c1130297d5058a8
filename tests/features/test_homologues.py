"""A proteome as evidence for prediction, and the search behind it."""

from dataclasses import replace

import numpy as np
import pytest

import ppidb
from ppidb.features.sequences import search as searching
from tests.lab import gaf, tsv
from tests.proteomes import ANCESTOR, ONTOLOGY, Organism, mutated, term_of

# Twenty families of ten paralogues, on a network that knows nothing of them.
GENES = Organism("g", mutated(np.repeat(ANCESTOR[:20], 10, axis=0), 0.2, 1))
NAMES = list(map(GENES.gene, range(200)))
NETWORK = tsv(np.random.default_rng(1).choice(NAMES, (900, 2)))
TERMS = [term_of(5 * (i // 10)) for i in range(200)]
HIDDEN = """SELECT term, score FROM heldout_prediction
            WHERE method = 'calibrated' AND protein = 'g000' ORDER BY ALL"""


def evaluated(lab, terms=TERMS, sequences=True):
    ppidb.prepare(
        lab.db,
        lab.write("network.tsv", NETWORK),
        ontology=lab.write("go.obo", ONTOLOGY),
        annotations=lab.write("go.gaf", gaf(zip(NAMES, terms, strict=True))),
        sequences=lab.write("own.fasta", GENES.fasta()) if sequences else None,
    )
    run = ppidb.cluster(lab.db, "louvain")
    return ppidb.evaluate(lab.db, run, methods="calibrated", workers=1)["overall"]["aupr"][0]


def test_paralogues_predict_what_the_network_cannot_and_a_hidden_protein_does_not_leak(new_lab):
    lab, changed = new_lab(), new_lab()
    assert evaluated(lab) > 0.9 > 0.2 > evaluated(new_lab(), sequences=False)
    evaluated(changed, [TERMS[-1], *TERMS[1:]])
    assert lab.rows(HIDDEN) == changed.rows(HIDDEN) != []
    ppidb.predict(lab.db)
    said = ppidb.export(lab.db, lab.folder / "methods.txt").read_text("utf-8")
    assert "own.fasta was searched against itself with" in said


def test_a_search_that_is_interrupted_resumes(new_lab, monkeypatch):
    lab, whole, program, asked = new_lab(), new_lab(), searching.best_program(), []

    def search(queries, targets):
        asked.append(len(queries))
        if len(asked) == 3:
            raise KeyboardInterrupt
        return program.search(queries, targets)

    evaluated(whole)
    in_four = replace(program, search=search, part=(200 * 90) ** 2 / 4)
    monkeypatch.setattr(searching, "best_program", lambda: in_four)
    with pytest.raises(KeyboardInterrupt):
        evaluated(lab)
    ppidb.evaluate(lab.db, methods="calibrated", workers=1)
    assert asked == [50] * 5
    hits = "SELECT query_position, target_position, bits FROM homologue ORDER BY ALL"
    assert lab.rows(hits) == whole.rows(hits)


def test_a_long_search_is_announced_with_what_would_be_quicker(lab, monkeypatch, caplog):
    slow = replace(searching.best_program(), name="phmmer", seconds=7200 / (200 * 90) ** 2)
    monkeypatch.setattr(searching, "best_program", lambda: slow)
    evaluated(lab)
    assert "will take about 2 hours. DIAMOND would take under a minute" in caplog.text


def test_another_organisms_proteome_is_refused(lab):
    with pytest.raises(ppidb.PpidbError, match="Check its organism"):
        ppidb.prepare(
            lab.db,
            lab.write("network.tsv", NETWORK),
            ontology=lab.write("go.obo", ONTOLOGY),
            annotations=lab.write("go.gaf", gaf(zip(NAMES, TERMS, strict=True))),
            sequences=lab.write("other.fasta", Organism("x", ANCESTOR).fasta()),
        )
