"""A lock, a kill, Ctrl-C and a full disk leave earlier data whole and nothing half-made."""

import os
import random
import resource
import signal
import subprocess
import sys

import duckdb
import pytest

import ppidb
from tests.lab import tsv

pytestmark = pytest.mark.closed

# Runs a command, but stops for a signal once rows of the new object are written and not committed.
PAUSED = """
import sys
from ppidb.frontends.cli import main
from ppidb.store.connection import Connection

execute, marker = Connection.execute, sys.argv.pop(1)

def paused(self, sql, /, *records, **parameters):
    result = execute(self, sql, *records, **parameters)
    if marker in sql:
        print("written", flush=True)
        execute(self, "SELECT sum(hash(i)) FROM range(10_000_000_000_000) t(i)")
    return result

Connection.execute = paused
main()
"""
STEPS = {
    "load": (
        "INSERT INTO evidence",
        ["load", "network", "big.tsv", "--name", "network.tsv", "--replace"],
    ),
    "run": (
        "INSERT INTO cluster_member",
        [
            "cluster",
            "--dataset",
            "d",
            "--algorithm",
            "girvan-newman",
            "--run",
            "plain",
            "--replace",
        ],
    ),
}


@pytest.fixture
def study(copy):
    rng = random.Random(1)
    copy.write("big.tsv", tsv((f"A{rng.random()}", f"B{rng.random()}") for _ in range(30_000)))
    return copy


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_an_interrupted_step_changes_nothing(study, step, stop):
    before = study.snapshot()
    marker, arguments = STEPS[step]
    with subprocess.Popen(
        [sys.executable, "-c", PAUSED, marker, "--db", study.db, *arguments],
        cwd=study.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == "written\n"
        process.send_signal(stop)
        try:
            _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert "Traceback" not in errors
    assert study.snapshot() == before
    assert study.cli(*arguments).returncode == 0


@pytest.mark.parametrize("step", STEPS)
def test_a_full_disk_changes_nothing(study, step):
    """No file may grow past a kilobyte, so the log of the transaction cannot be written."""
    before = study.snapshot()
    arguments = ["leiden" if part == "girvan-newman" else part for part in STEPS[step][1]]
    result = study.cli(
        *arguments,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (result.returncode, "is full" in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    ), result.stderr
    assert study.snapshot() == before


@pytest.mark.parametrize(
    ("arguments", "query"),
    [
        (["cluster", "--algorithm", "leiden", "--run", "new"], "FROM run WHERE run = 'new'"),
        (["sql", "--write", "CREATE TABLE omics.mine AS SELECT 1"], "FROM omics.mine"),
    ],
)
def test_a_nearly_full_disk_says_what_to_keep(copy, arguments, query):
    """The log has room, but the file cannot take it in."""
    cramped = {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    }
    for given, status in ((arguments, 1), (["list"], 0)):
        result = copy.cli(*given, **cramped)
        assert result.returncode == status
        assert "Could not finish writing" in result.stderr
        assert "only in lab.duckdb.wal, so keep the two files together" in result.stderr
    assert copy.cli("list").returncode == 0
    assert not (copy.folder / "lab.duckdb.wal").exists()
    assert len(copy.rows(query)) == 1


@pytest.mark.parametrize("name", ["a.duckdb", "a.parquet", "a.csv", "a.xlsx"])
def test_an_export_that_does_not_fit_blames_its_folder(copy, name):
    result = copy.cli(
        *("export", "-o", name),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    assert f"Cannot write in {copy.folder}" in result.stderr
    assert not (copy.folder / name).exists()


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize(
    "arguments",
    [["cluster"], ["load", "network", "big.tsv"], ["evaluate"], ["analyze", "network.tsv"]],
)
def test_a_lock_is_explained_before_any_work(study, arguments, read_only):
    with duckdb.connect(study.db, read_only=read_only):
        result = study.cli(*arguments)
    assert result.returncode == 1
    assert result.stderr.startswith("Error:")
    assert "another ppidb command" in result.stderr


def test_queries_share_the_file_with_another_reader(study):
    ppidb.predict(study.db)
    with duckdb.connect(study.db, read_only=True):
        assert [study.cli(name).returncode for name in ("enrich", "list", "predict")] == [0, 0, 0]
