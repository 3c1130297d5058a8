import duckdb
import pytest

import ppidb
from ppidb.store import catalog, schema
from ppidb.store.connection import writing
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


def test_a_source_that_changed_during_the_work_is_noticed(copy):
    with writing(copy.db) as con:
        claim = catalog.claim(con, "run", "late", "content", sources=[("dataset", "d")])
    ppidb.prepare(copy.db, name="d", replace=True)
    with pytest.raises(ppidb.PpidbError, match="meanwhile"), writing(copy.db) as con:
        catalog.register(con, claim)


def test_an_older_file_is_migrated_whole(copy, monkeypatch):
    before = copy.snapshot()
    stored = schema.scripts
    later = ("ALTER TABLE run ADD COLUMN note VARCHAR;",)
    monkeypatch.setattr(
        schema, "scripts", lambda folder: stored(folder) + later * (folder == "migrations")
    )
    after = copy.snapshot()
    assert after.pop("main.ppidb_format")[0][0] == before.pop("main.ppidb_format")[0][0] + 1
    assert after.pop("main.run") == [(*row, None) for row in before.pop("main.run")]
    assert after == before
    assert copy.value("SELECT count(*) FROM run_summary") == 2


def test_a_newer_file_is_refused_untouched(copy):
    with duckdb.connect(copy.db) as con:
        con.execute("UPDATE ppidb_format SET version = version + 1")
    before = copy.db.read_bytes()
    for attempt in (ppidb.contents, ppidb.cluster, lambda db: ppidb.drop(db, "plain")):
        with pytest.raises(ppidb.PpidbError, match="newer ppidb"):
            attempt(copy.db)
    assert copy.db.read_bytes() == before


def test_other_files_are_not_taken_for_the_database(lab):
    network = lab.write("network.csv", "A,B\n")
    with duckdb.connect(lab.folder / "theirs.duckdb") as con:
        con.execute("CREATE TABLE run (x INTEGER)")
    for db, message in (
        (network, "not a DuckDB file"),
        (lab.folder / "theirs.duckdb", "did not make"),
    ):
        with pytest.raises(ppidb.PpidbError, match=message):
            ppidb.load(db, "network", network)
    assert network.read_text() == "A,B\n"


def test_replacing_a_dataset_replaces_no_input(copy):
    before = copy.snapshot()
    with pytest.raises(ppidb.PpidbError, match="--name"):
        ppidb.prepare(copy.db, copy.write("network.tsv", "P01\tP02\n"), name="new", replace=True)
    assert copy.snapshot() == before
