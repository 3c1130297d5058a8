"""What differs on Windows: held files, code pages, pipes, arguments and worker processes.

`.ci/wine` runs this with the Windows wheels. On Windows: pytest --noconftest tests/on_windows.py
"""

import base64
import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import psutil
import pytest

import ppidb

ORPHANING = """
import os, time, ppidb
def work(shared, item):
    print(os.getpid(), flush=True)
    time.sleep(300)
list(ppidb.Workers(2).map(work, None, range(2)))
"""


def command(*arguments):
    return [sys.executable, "-m", "ppidb", *map(str, arguments)]


def cli(*arguments, given=b"", status=0):
    done = subprocess.run(command(*arguments), capture_output=True, input=given, timeout=600)
    assert done.returncode == status, done.stderr.decode()
    assert b"Traceback" not in done.stderr
    return (done.stderr if status else done.stdout).decode()


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    assert sys.platform == "win32"
    folder = tmp_path_factory.mktemp("windows") / "Müller's λ data"
    folder.mkdir()
    path = folder / "demo.duckdb"
    printed = cli("--db", path, "demo", "--report", folder / "demo.html")
    assert "100% of 15 known complexes are recovered" in printed
    assert f'ppidb --db "{path}" clusters' in printed
    return path


def test_the_demo_leaves_its_database_and_report(db):
    assert sorted(path.name for path in db.parent.iterdir()) == ["demo.duckdb", "demo.html"]
    packed = re.search(rb'<script id="data"[^>]*>([^<]*)', db.with_suffix(".html").read_bytes())
    assert b"simulated DNA repair complex" in gzip.decompress(base64.b64decode(packed[1]))


def test_text_passes_unchanged(db):
    asked = "SELECT $$%PATH% λ…$$ AS x"
    for printed in (
        cli("--db", db, "sql", asked, "--format", "tsv"),
        cli("--db", db, "sql", "-", "--format", "tsv", given=asked.encode("utf-8-sig")),
    ):
        assert printed == "x\n%PATH% λ…\n"


def test_a_reader_may_leave_early(db):
    arguments = command("--db", db, "sql", "FROM range(500000)", "--format", "tsv")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(arguments, **pipes) as process:
        assert process.stdout.readline() == b"range\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.parquet", "a.graphml", "a.duckdb", "all/"])
def test_an_export_replaces_the_last(db, tmp_path, name):
    for _ in range(2):
        written = ppidb.export(db, f"{tmp_path}/{name}", replace=True)
    assert list(tmp_path.iterdir()) == [written]


def test_a_held_database_is_explained_and_kept(db, tmp_path):
    other = ppidb.export(db, tmp_path / "other.duckdb")
    with duckdb.connect(other):
        assert "is locked" in cli("--db", other, "list", status=1)
        assert len(ppidb.clusters(other, ppidb.cluster(other, "leiden")))
        for call, message in (
            (lambda: ppidb.export(db, other, replace=True), "Close it first"),
            (lambda: ppidb.sql(db, f"COPY run TO '{other}'"), "DuckDB database"),
            (lambda: ppidb.load(db, "network", other), "DuckDB database"),
        ):
            with pytest.raises(ppidb.PpidbError, match=message):
                call()
    runs = cli("--db", other, "sql", "SELECT count(*) AS n FROM run", "--format", "json")
    assert json.loads(runs) == [{"n": 2}]


def test_an_output_that_is_open_is_explained(db, tmp_path):
    with (tmp_path / "a.csv").open("w"), pytest.raises(ppidb.PpidbError, match="output open"):
        ppidb.export(db, tmp_path / "a.csv")


def test_a_first_command_that_fails_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("net.tsv").write_text("A\tB\nB\tC\n")
    Path("go.obo").write_text("<html></html>")
    with pytest.raises(ppidb.PpidbError, match=r"go\.obo"):
        ppidb.analyze("new.duckdb", "net.tsv", ontology="go.obo", annotations="go.obo")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["go.obo", "net.tsv"]


def test_no_thread_starts_before_the_library_that_could_deadlock_with_it_is_loaded():
    code = """if True:
        import sys, ppidb
        with ppidb.Workers(2).in_background(lambda: "matplotlib.ft2font" in sys.modules) as found:
            print(found())"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, input=b"")
    assert done.stdout.strip() == b"True"


def test_workers_work_and_do_not_outlive_their_parent():
    assert list(ppidb.Workers(2).map(pow, 2, range(4))) == [1, 2, 4, 8]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    before = set(psutil.pids())
    with subprocess.Popen([sys.executable, "-c", ORPHANING], **pipes) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        assert before.isdisjoint(worker.pid for worker in workers)
        parent.kill()
    assert psutil.wait_procs(workers, timeout=60)[1] == []
