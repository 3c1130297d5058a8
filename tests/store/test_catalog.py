import pytest

import ppidb
from tests.lab import chain, tsv


def test_repeating_a_command_reuses_its_result(lab, world):
    files = world.files(lab)
    first = ppidb.analyze(lab.db, **files)
    before = lab.snapshot()
    assert ppidb.analyze(lab.db, **files).run == first.run
    assert lab.snapshot() == before


def test_the_latest_run_is_the_one_last_asked_for(copy):
    assert ppidb.summary(copy.db)["sizes"]["run"].tolist() == ["overlap"]
    assert ppidb.cluster(copy.db, "bgll") == "plain"
    assert ppidb.summary(copy.db)["sizes"]["run"].tolist() == ["plain"]


def test_a_name_is_refused_for_other_content_or_another_kind(copy):
    before = copy.snapshot()
    for attempt in (
        lambda: ppidb.cluster(copy.db, "leiden", run="plain"),
        lambda: copy.load("network", "A\tB\n", "network.tsv"),
        lambda: ppidb.load(copy.db, "network", copy.write("x.tsv", "A\tB\n"), name="go.obo"),
    ):
        with pytest.raises(ppidb.PpidbError, match="--replace"):
            attempt()
    assert copy.snapshot() == before


def test_replacing_drops_the_dependents_but_no_omics_table(copy, caplog):
    copy.load("table", "gene,x\nP01,1\n", "mine.csv")
    copy.load("network", "A\tB\n", "network.tsv", replace=True)
    assert "dataset d, run overlap, run plain" in caplog.text
    assert copy.rows("FROM cluster_member") == copy.rows("FROM protein_term") == []
    assert copy.rows("SELECT protein, x FROM omics.mine") == [("P01", 1)]


@pytest.mark.parametrize("content", ["<html>moved</html>", "NOBODY\tKNOWS\n"])
def test_a_replacement_that_fails_loses_nothing(copy, content):
    before = copy.snapshot()
    with pytest.raises(ppidb.PpidbError):
        ppidb.analyze(
            copy.db,
            copy.write("network.tsv", content),
            ontology="go.obo",
            annotations="known",
            replace=True,
        )
    assert copy.snapshot() == before


def test_dropping_dependents_has_to_be_asked_for(copy):
    with pytest.raises(ppidb.PpidbError, match=r"run overlap, run plain.*--cascade"):
        ppidb.drop(copy.db, "d")
    ppidb.sql(copy.db, "CREATE TABLE notes AS SELECT 'plain' AS run", write=True)
    ppidb.drop(copy.db, "plain")
    assert copy.column("SELECT DISTINCT run FROM cluster_member") == ["overlap"]
    assert copy.column("FROM notes") == ["plain"]


def test_several_choices_are_listed(lab):
    for name in ("one.tsv", "two.tsv"):
        lab.load("network", chain([name, "B", "C"]), name)
    with pytest.raises(ppidb.PpidbError, match=r"--network.*one\.tsv, two\.tsv"):
        ppidb.cluster(lab.db)
    for name in ("one", "two"):
        ppidb.cluster(lab.db, networks=name)
    with pytest.raises(ppidb.PpidbError, match="--dataset: one, two"):
        ppidb.cluster(lab.db)


def test_annotations_loaded_later_are_used(lab, world):
    files = world.files(lab)
    ppidb.load(lab.db, "network", files["networks"])
    bare = ppidb.cluster(lab.db)
    with pytest.raises(ppidb.PpidbError, match="needs annotations"):
        ppidb.enrich(lab.db)
    ppidb.load(lab.db, "ontology", files["ontology"])
    ppidb.load(lab.db, "annotations", files["annotations"])
    carried = ppidb.cluster(lab.db, from_run=bare)
    assert lab.clusters(carried) == lab.clusters(bare)
    assert len(ppidb.enrich(lab.db))


@pytest.mark.parametrize("algorithm", ["infomap", "louvain", "leiden"])
def test_row_order_changes_no_cluster(new_lab, algorithm):
    ring = [(f"N{i:02d}", f"N{(i + 1) % 12:02d}") for i in range(12)]
    found = []
    for rows in (ring, [row[::-1] for row in reversed(ring)]):
        lab = new_lab()
        lab.dataset(tsv(rows))
        found.append(lab.clusters(ppidb.cluster(lab.db, algorithm)))
    assert found[0] == found[1]
    assert list(found[0].values()) == sorted(
        found[0].values(), key=lambda members: (-len(members), min(members))
    )


def test_replacing_a_dataset_replaces_no_input(copy):
    before = copy.snapshot()
    with pytest.raises(ppidb.PpidbError, match="--name"):
        ppidb.prepare(copy.db, copy.write("network.tsv", "P01\tP02\n"), name="new", replace=True)
    assert copy.snapshot() == before
