import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ppidb
from ppidb.frontends.cli.app import app
from tests.lab import tsv

COMMANDS = [command.name or command.callback.__name__ for command in app.registered_commands]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_and_a_public_function(name):
    assert (
        f"Example: ppidb {name}"
        in CliRunner().invoke(app, [name, "--help"], env={"NO_COLOR": "1"}).output
    )
    assert getattr(ppidb, "contents" if name == "list" else name).__doc__


def test_help_loads_no_heavy_library():
    launcher = Path(__file__).parents[2] / "cli.py"
    result = subprocess.run(
        [sys.executable, "-X", "importtime", launcher, "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {
        line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()
    }
    assert "typer" in loaded
    assert not loaded & {
        "duckdb",
        "numpy",
        "pandas",
        "pyarrow",
        "scipy",
        "sqlalchemy",
        "igraph",
        "numba",
        "plotly",
    }


def test_the_demo_says_that_it_is_simulated_and_finds_the_modules(tmp_path):
    db = tmp_path / "chosen.duckdb"
    result = subprocess.run(
        [sys.executable, "-m", "ppidb", "demo"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=os.environ | {"PPIDB_DB": str(db)},
        check=True,
    )
    assert result.stdout.startswith("SIMULATED")
    assert len(result.stdout.splitlines()) < 45
    assert "Loading" in result.stderr
    assert ppidb.sql(db, "FROM complex_recovery")["recall"][0] > 0.9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["enrich", "--run", "absent"], "overlap"),
        (["sql", "SELECT nothing FROM run"], "nothing"),
        (["sql", "DELETE FROM run"], "--write"),
        (["analyze", "absent.tsv"], "no such file"),
        (["load", "net", "x"], "Choose from"),
        (["evaluate", "--folds", "1"], "loo"),
        (["show", "nobody"], "ppidb list"),
    ],
)
def test_a_failure_gives_the_cause_without_a_traceback(copy, arguments, message):
    result = copy.cli(*arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_users_text_stays_text(lab):
    names = ["<script>alert(1)</script>", "=1+1", "[bold]x[/]", ":smile:", 'a "b", c']
    lab.dataset(tsv((name, "hub") for name in names))
    ppidb.cluster(lab.db)
    query = "SELECT protein, -1.5 AS x FROM protein WHERE protein <> 'hub'"
    for printed in (lab.cli("clusters").stdout, lab.cli("sql", query).stdout):
        assert all(name in printed for name in names)
    assert {
        row["protein"] for row in json.loads(lab.cli("sql", query, "--format", "json").stdout)
    } == set(names)
    for format, delimiter, formula in (("tsv", "\t", "=1+1"), ("csv", ",", "'=1+1")):
        rows = csv.DictReader(
            io.StringIO(lab.cli("sql", query, "--format", format).stdout), delimiter=delimiter
        )
        assert {(row["protein"], row["x"]) for row in rows} == {
            (name.replace("=1+1", formula), "-1.5") for name in names
        }
    assert "\x1b" not in lab.cli("sql", "SELECT chr(27) || '[31m'").stdout


def test_machine_formats_keep_every_digit_and_row(analysed):
    printed = analysed.cli("enrich", "--run", "plain", "--show", "all", "--format", "tsv").stdout
    rows = list(csv.DictReader(io.StringIO(printed), delimiter="\t"))
    assert sorted(float(row["p"]) for row in rows) == analysed.column(
        "SELECT p FROM enrichment WHERE run = 'plain' ORDER BY p"
    )
    summed = analysed.cli(
        "sql", "SELECT sum(x), NULL::INTEGER FROM range(4) t(x)", "--format", "tsv"
    )
    assert summed.stdout.splitlines()[1] == "6\t"
