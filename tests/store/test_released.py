"""A database that a release wrote opens whole, and takes that release's commands again."""

import lzma
import re
import shlex
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from typer.testing import CliRunner

import ppidb
from ppidb.frontends.cli.commands import app
from ppidb.store import definitions, schema
from ppidb.store.connection import quoted
from ppidb.store.namespaces import alias
from ppidb.version import VERSION

pytestmark = pytest.mark.closed

SAMPLES = Path(__file__).parents[1] / "released"
# Each release's format, and the checksum of its views.
RELEASES = {
    "0.1.0": (6, "4666e80dc74bbc066f96457e628c4cc55087b2b61bdd4b30eafe773153ab1605"),
    "0.2.0": (14, "001726bb1fd13d7bb2dfce4d597b3ce34bfa4b8244727b3d537e4402e3b70d7d"),
}
BOOKKEEPING = ("catalog", "dependency", "ppidb_format", "ppidb_definition")
# Views of stored results whose definitions CHANGELOG.md says have changed.
REDEFINED = tuple(
    f"cluster_{view}" for view in ("complex", "label", "leader", "term_fit", "top_term")
)
# And those that it says are gone, having only served to store `enrichment`.
REMOVED = ("enrichment_test", "unkept_run", "kept_run", "kept_test", "kept_top_term", "kept_leader")
NEW_STATISTICS = ["n_covered"]  # rows that views of statistics have gained
# What the model and the evaluations fill. Repeating their commands makes them afresh.
REMADE = re.compile(
    r"^(model_.*|.*prediction|evaluation(_stratum|_total)?|omega_.*|roc|score_curve|calibration"
    r"|accuracy|run_summary)$"
)


first_format = pytest.mark.parametrize("format", [6])
last_format = pytest.mark.parametrize("format", [14])
each_format = pytest.mark.parametrize("format", sorted({format for format, _ in RELEASES.values()}))


def unpack(format, lab):
    for folder in ("inputs", str(format)):
        shutil.copytree(SAMPLES / folder, lab.folder, dirs_exist_ok=True)
    lab.db.write_bytes(lzma.decompress((lab.folder / "ppidb.duckdb.xz").read_bytes()))
    return lab


@pytest.fixture(scope="module")
def samples(new_lab):
    """For a format: its file once it is upgraded, and what it held before."""

    @cache
    def upgrade(format):
        lab = unpack(format, new_lab())
        held = results(lab.db)
        ppidb.contents(lab.db)
        return lab.db, held

    return upgrade


@pytest.fixture
def old(format, lab, monkeypatch):
    """The file as the release wrote it."""
    monkeypatch.chdir(lab.folder)
    return unpack(format, lab)


@pytest.fixture
def upgraded(format, old, samples):
    shutil.copy(samples(format)[0], old.db)
    return old


@pytest.fixture
def before(format, samples):
    return samples(format)[1]


def results(db, columns=None):
    """Every table and view, in whichever schema a release has it; with `columns`, only those."""
    with duckdb.connect(db, read_only=True) as con:
        if con.sql("FROM duckdb_schemas() WHERE schema_name = 'internal'").fetchall():
            con.execute("SET search_path = 'main,internal'")  # the changelog's step
            for name in definitions.renamed():  # as a user's view would get them
                con.execute(re.sub(r"^CREATE (\w+) main\.", r"CREATE TEMP \1 ", alias(name)[1]))
        listed = con.sql(
            """SELECT if(schema_name = 'omics', 'omics.', '') || table_name,
                   list(column_name ORDER BY column_index)
               FROM duckdb_columns()
               WHERE NOT internal AND database_name <> 'temp' AND column_name <> 'in_turn'
               GROUP BY 1"""
        ).fetchall()
        columns = columns or {
            n: own for n, own in listed if n not in BOOKKEEPING + REDEFINED + REMOVED
        }
        return {
            name: con.sql(f"SELECT {', '.join(map(quoted, own))} FROM {name} ORDER BY ALL").df()
            for name, own in columns.items()
        }


def assert_kept(before, db, rows=lambda frame: frame):
    after = results(db, {name: list(frame) for name, frame in before.items()})
    for name, frame in before.items():
        kept = rows(after[name])
        kept = kept[~kept["statistic"].isin(NEW_STATISTICS)] if "statistic" in kept else kept
        pd.testing.assert_frame_equal(kept.reset_index(drop=True), frame, obj=name)


def assert_votes_kept(accuracy, db):
    """The model is fitted afresh, but the other methods must measure as they did."""

    def votes(frame):
        return frame.query("method != 'calibrated'").reset_index(drop=True)

    assert_kept({"accuracy": votes(accuracy)}, db, votes)


def test_a_release_that_changes_the_views_has_a_higher_number():
    """That is how an older release knows not to put its own views back."""
    today = (definitions.format_version(), definitions.views_checksum())
    assert RELEASES.get(VERSION, today) == today


def repeat_commands(old):
    for line in (old.folder / "commands.txt").read_text().splitlines():
        arguments = shlex.split(line)
        if "--proteins" in arguments or arguments[0] == "grid":  # there are two datasets by now
            arguments += ["--dataset", "screen"]
        result = CliRunner().invoke(app, ["--db", str(old.db), *arguments])
        assert (result.exit_code, result.exception) == (0, None), line


@last_format
def test_stored_hierarchies_outlast_the_upgrade_and_the_same_commands(upgraded, before):
    assert all(len(before[t]) for t in ("diff_cluster", "module", "list_gene", "bait"))
    assert_kept(before, upgraded.db)
    repeat_commands(upgraded)
    remade = ("planted_trial", "run_agreement")

    def others(frame):
        """All but the list, which was tested again."""
        of_list = frame.filter(["list", "run"]).isin(["hits", "hits-modules"]).any(axis=1)
        return frame[~of_list].reset_index(drop=True)

    kept = {name: others(rows) for name, rows in before.items() if name not in remade}
    assert_kept({n: rows for n, rows in kept.items() if not REMADE.search(n)}, upgraded.db, others)
    assert_votes_kept(before["accuracy"], upgraded.db)


@last_format
def test_a_stored_list_is_told_as_it_was_tested_until_it_is_tested_again(upgraded):
    for size, is_old in ((8, True), (6, False)):
        assert upgraded.value("SELECT list_size FROM gene_list") == size
        page = ppidb.report(upgraded.db, "lists.html", lists=["hits"]).read_text("utf-8")
        assert ("counted its unannotated genes" in page) == is_old
        assert ("did not test the terms of its modules" in page) == is_old
        assert ("that are annotated were tested" in page) != is_old
        assert ("200 random lists" in page) != is_old
        ppidb.hits(upgraded.db, "hits.txt", dataset="screen", permutations=99)


@last_format
def test_stored_modules_are_current_until_their_table_is_edited(upgraded):
    run = ppidb.open(upgraded.db).run("responding")
    assert len(run.modules()) == len(upgraded.rows("FROM module WHERE run = 'responding'"))
    ppidb.sql(upgraded.db, "UPDATE omics.expr SET change = -change", write=True)
    with pytest.raises(ppidb.PpidbError, match="out of date"):
        run.modules()


@last_format
def test_an_untested_hierarchy_is_not_taken_for_a_tested_one(upgraded):
    assert ppidb.clusters(upgraded.db, "merged")["fdr"].isna().all()
    methods = ppidb.export(upgraded.db, "methods.txt", "merged").read_text()
    assert "without a test against chance" in methods
    assert "decoys" not in methods
    with pytest.raises(ppidb.PpidbError, match=r"from ppidb 0\.2\.0, whose hierarchy gave other"):
        ppidb.perturb(upgraded.db, "merged", seed_only=True)
    for run in (
        ppidb.cluster(upgraded.db, dataset="merged"),
        ppidb.cluster(upgraded.db, dataset="merged", run="merged", replace=True),
    ):
        assert ppidb.clusters(upgraded.db, run)["fdr"].max() <= 0.05


@last_format
def test_an_old_diff_tells_inconclusive_pairs_from_untested_ones(old):
    with duckdb.connect(old.db) as con:
        con.execute(
            """UPDATE diff_pair
               SET doubt = if(diff = 'default-vs-HeLa', 'near miss', 'protein absent')
               WHERE diff = 'screen-vs-merged' OR in_a <> in_b;
               UPDATE diff_cluster
               SET n_untested = if(diff = 'default-vs-HeLa', n_gained + n_lost, n_kept)"""
        )
        sums = "SELECT diff, sum(n_untested) FROM diff_cluster GROUP BY diff"
        before = dict(con.sql(sums).fetchall())
    assert all(before.values())
    assert old.rows(
        "SELECT sum(n_inconclusive), sum(n_untested) FROM diff_cluster GROUP BY diff ORDER BY diff"
    ) == [(before["default-vs-HeLa"], 0), (0, before["screen-vs-merged"])]


@first_format
def test_every_result_outlasts_the_upgrade_and_the_same_commands(upgraded, before):
    assert all(len(before[t]) for t in ("edge_removal", "permutation_minimum", "model_score"))
    assert_kept(before, upgraded.db)
    steps = set(upgraded.rows("SELECT kind, name, fingerprint FROM catalog"))
    repeat_commands(upgraded)
    # `cluster` without a name takes today's default.
    ppidb.drop(upgraded.db, "hierarchy-confidence")
    assert_kept(
        {name: rows for name, rows in before.items() if not REMADE.search(name)}, upgraded.db
    )
    gone = steps - set(upgraded.rows("SELECT kind, name, fingerprint FROM catalog"))
    remade = {"model", "evaluation", "complexes", "pairing", "omics_match"}  # of a new version
    assert {kind for kind, _, _ in gone} == remade | {"names"}  # which follow the complexes
    assert upgraded.column("SELECT DISTINCT version FROM catalog WHERE kind = 'evaluation'") == [2]
    assert_votes_kept(before["accuracy"].drop(columns="smin"), upgraded.db)


@first_format
def test_new_runs_are_those_of_a_fresh_file_and_disturb_nothing(upgraded, before, new_lab, caplog):
    fresh = new_lab()
    ppidb.load(fresh.db, "network", "screen.csv", columns="Bait,Prey,MIST")
    given = {
        "ontology": "go.obo",
        "annotations": "known.gaf",
        "term_cut": 25,
        "algorithm": "leiden",
        "seed": 2,  # for seed 1, the dataset has the folds of 0.1.0
    }
    found = [ppidb.analyze(lab.db, "screen.csv", **given, run="new") for lab in (upgraded, fresh)]
    pd.testing.assert_frame_equal(found[0].accuracy, found[1].accuracy)
    assert found[0].dataset["dataset"] == "screen"
    # The dataset's model is refitted, which takes the old model's evaluations with it.
    assert "evaluation of calibrated on screen" in caplog.text

    def others(frame):
        frame = frame.query("method != 'calibrated'") if "method" in frame else frame
        return frame.query("run != 'new'").reset_index(drop=True)

    of_runs = {name: others(frame) for name, frame in before.items() if "run" in frame}
    assert_kept(of_runs, upgraded.db, others)


FOLDS_AGREE = """
    SELECT count(*), count(*) FILTER (own.fold = dealt.fold)
    FROM evaluation_fold own JOIN protein_folds('screen', 10, $seed) dealt USING (protein)
    WHERE run = $run"""


@first_format
def test_an_old_dataset_keeps_its_folds_and_no_table_mixes_versions(upgraded, caplog):
    ppidb.evaluate(upgraded.db, "screen", methods="prior")
    ppidb.evaluate(upgraded.db, "auto", methods="prior")
    for run in ("screen", "auto"):
        ((n, n_same),) = upgraded.rows(FOLDS_AGREE, run=run, seed=1)
        assert n == n_same > 0
    each = "SELECT DISTINCT count(*) FROM stored_fold GROUP BY dataset, folds, seed, protein"
    assert upgraded.column(each) == [1]
    evaluated = "SELECT DISTINCT method FROM evaluation_stratum WHERE (run, test) = ($run, 'folds')"
    assert upgraded.column(evaluated, run="screen") == ["prior"]
    assert "evaluation of calibrated on screen" in caplog.text


@last_format
def test_both_kinds_of_folds_with_one_seed_are_kept_apart(old):
    with duckdb.connect(old.db) as con:  # as in a file of 0.1.0 that 0.2.0 went on with
        con.execute(
            """DELETE FROM evaluation_design WHERE run = 'gn';
               DELETE FROM evaluation_fold WHERE run = 'gn';
               INSERT INTO evaluation_design VALUES ('gn', 10, 1, true);
               INSERT INTO evaluation_fold
               SELECT 'gn', * FROM protein_folds('screen', 10, 1, dealt_in_turn := true);
               INSERT INTO model_fit SELECT * REPLACE (true AS in_turn)
               FROM model_fit WHERE folds = 10;
               INSERT INTO catalog SELECT * REPLACE (replace(name, 'false', 'true') AS name)
               FROM catalog WHERE name = '["screen","calibrated",10,1,false]'"""
        )
    for run, seed in (("screen", 1), ("gn", -1)):
        assert old.value("SELECT seed FROM evaluation_design WHERE run = $run", run=run) == seed
        ((n, n_same),) = old.rows(FOLDS_AGREE, run=run, seed=seed)
        assert n == n_same > 0
    assert old.column("SELECT name FROM catalog WHERE kind = 'model' ORDER BY 1") == [
        f'["screen","calibrated",{design}]' for design in ("1,0", "10,-1", "10,1")
    ]


@pytest.mark.parametrize(("format", "copies"), [(6, ["omics.expr_kept"]), (14, [])])
def test_old_results_go_with_their_sources(upgraded, copies):
    for name in upgraded.column("SELECT input FROM input"):
        ppidb.drop(upgraded.db, name, kind="input", cascade=True)
    kept = {table for table, rows in upgraded.snapshot().items() if rows}
    assert kept == {"internal.ppidb_definition", "main.ppidb_format", "omics.notes", *copies}


@first_format
def test_an_old_table_serves_another_dataset(upgraded):
    run = ppidb.cluster(upgraded.db, "louvain", dataset="strict")
    with pytest.raises(ppidb.PpidbError, match="not yet matched"):
        ppidb.sql(upgraded.db, "FROM score($run, 'omics.expr', 'change')", {"run": run})
    found = ppidb.score(upgraded.db, "expr", "change", run)
    assert found["n_measured"].tolist() == found["size"].tolist()


@first_format
def test_faults_that_the_release_left_in_a_file_are_not_carried_on(old):
    with duckdb.connect(old.db) as con:
        con.execute(
            """UPDATE enrichment_setting SET alpha = 1e-15 WHERE run = 'gn';
               CREATE OR REPLACE TABLE omics.expr AS FROM omics.expr LIMIT 3;
               DELETE FROM input WHERE input = 'detected.txt';
               DELETE FROM catalog WHERE name = 'detected.txt'"""
        )
    assert old.column("SELECT count(terms_per_protein) FROM perturb_terms('gn')") == [1]
    ppidb.drop(old.db, "expr")
    assert old.value("SELECT count(*) FROM omics.expr") == 3
    assert "an earlier detected.txt" in ppidb.export(old.db, "methods.txt", "screen").read_text()


@first_format
def test_the_users_own_things_keep_clear_of_new_names(old, caplog):
    with duckdb.connect(old.db) as con:
        con.execute(
            """CREATE TABLE bait AS SELECT 1; CREATE VIEW Protein_Membership AS SELECT 2;
               CREATE TABLE omics_link AS SELECT 3;
               CREATE SCHEMA internal; CREATE TABLE internal.run AS SELECT 4"""
        )
    own = ppidb.sql(old.db, "FROM bait_own, protein_membership_own, omics_link, internal.run_own")
    assert own.to_numpy().tolist() == [[1, 2, 3, 4]]
    assert len(ppidb.score(old.db, "expr", "change", "screen"))  # which reads ppidb's omics_link
    assert "Your view protein_membership is now called protein_membership_own" in caplog.text


@first_format
def test_a_name_that_cannot_be_freed_stops_the_upgrade(old):
    with duckdb.connect(old.db) as con:
        con.execute("CREATE TABLE bait (a INTEGER); CREATE INDEX own ON bait (a)")
    before = results(old.db)
    with pytest.raises(ppidb.PpidbError, match="your own table bait"):
        ppidb.contents(old.db)
    assert results(old.db).keys() == before.keys()


OWN = {
    "VIEW of_table AS": "FROM enrichment_setting",
    "VIEW of_view AS": "SELECT tested_term.run, term FROM main.Tested_Term",
    "VIEW omics.of_scalar AS": "SELECT hypergeom_log_tail(3, 100, 10, 8) AS p",
    "MACRO of_macro() AS TABLE": "FROM unknown_proteins('screen', aspect_name := 'P')",
    "MACRO of_renamed() AS TABLE": "SELECT protein, ballot, aspect_meant('P') FROM ballot",
    "MACRO of_text() AS TABLE": "FROM query_table('dataset_summary') SELECT dataset",
}


@last_format
def test_the_users_own_views_and_macros_outlast_the_move_to_internal(old, caplog):
    def own_results():
        with duckdb.connect(old.db, read_only=True) as con:
            return [con.sql(f"FROM {head.split()[1]} ORDER BY ALL").fetchall() for head in OWN]

    def upgrade_again(sql=""):
        with duckdb.connect(old.db) as con:
            con.execute(f"UPDATE ppidb_format SET views_checksum = ''; {sql}")
        return set(ppidb.sql(old.db, "SHOW TABLES")["name"]) - definitions.public_names()

    with duckdb.connect(old.db) as con:
        con.execute(";".join(f"CREATE {head} {body}" for head, body in OWN.items()))
    before = own_results()
    assert all(before)
    ppidb.contents(old.db)
    assert "mention aspect_meant, ballot, dataset_summary, enrichment_setting," in caplog.text
    assert own_results() == before
    others = {"big_cluster", "ballot", "of_table", "enrichment_setting", "dataset_summary"}
    assert upgrade_again() == {*others, "of_view", "tested_term"}
    assert own_results() == before
    assert upgrade_again("DROP VIEW of_view") == others


@each_format
def test_every_released_name_is_still_defined_or_in_the_changelog(old):
    """Otherwise a user's view over it breaks unannounced. See schema/renamed.toml."""
    with duckdb.connect(old.db, read_only=True) as con:
        held = con.sql(f"SELECT name FROM ({schema.OBJECTS}) WHERE schema_name = 'main'").fetchall()
    # The view big_cluster is the sample's user's own.
    gone = {name for (name,) in held if not alias(name) and name != "big_cluster"}
    changelog = (SAMPLES.parents[1] / "CHANGELOG.md").read_text("utf-8")
    assert len(held) > 100
    assert [name for name in gone if f"`{name}`" not in changelog] == []


KILLED = """
import os, signal, sys
import ppidb
from ppidb.store import schema

schema.describe = lambda con: os.kill(os.getpid(), signal.SIGKILL)
ppidb.contents(sys.argv[1])
"""


@each_format
def test_an_upgrade_that_is_killed_leaves_the_old_file_whole(old, before):
    assert subprocess.run([sys.executable, "-c", KILLED, old.db]).returncode == -signal.SIGKILL
    with duckdb.connect(old.db, read_only=True) as con:
        assert (
            con.sql("SELECT version, views_checksum FROM ppidb_format").fetchone()
            in RELEASES.values()
        )
    after = results(old.db)
    assert after.keys() == before.keys()
    for name, rows in before.items():
        # Threads sum in any order.
        pd.testing.assert_frame_equal(after[name], rows, rtol=1e-12, atol=0, obj=name)
    ppidb.contents(old.db)
    assert_kept(before, old.db)
