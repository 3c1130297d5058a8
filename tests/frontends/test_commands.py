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
from ppidb.frontends.cli.app import COMMANDS
from ppidb.frontends.cli.commands import app
from tests.lab import tsv
from tests.proteomes import ONTOLOGY, Organism


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_and_a_public_function(name):
    assert (
        f"Example: ppidb {name}"
        in CliRunner().invoke(app, [name, "--help"], env={"NO_COLOR": "1"}).output
    )
    assert getattr(ppidb, "contents" if name == "list" else name).__doc__


EXAMPLES = [
    "load network network.tsv --columns 1,2,3",
    "prepare --ontology go.obo --annotations known.gaf --term-cut 25 --name d",
    "analyze network.tsv --ontology go.obo --annotations known.gaf --term-cut 25 --run first",
    "cluster --algorithm girvan-newman --remove-edges 30% --run gn --workers 1",
    "clusters",
    "summary --run first --run gn",
    "cuts --at 10,20% --format json",
    "enrich --run first --permutations 20 --show significant",
    "predict --run gn --protein P01,P09 --method frequency",
    "evaluate --run gn --folds 3 --method frequency,prior --only degree",
    "load table expr.csv",
    "score expr x",
    "hits hits.txt",
    "active expr x --read-as magnitude --permutations 19 --workers 1",
    "compare first gn --only matches",
    "perturb --run gn --replicates 1 --edges 5 --workers 1",
    "grid --graphs simple --algorithms mcode --sweep haircut=true,false --folds 2 --workers 1",
    "planted --algorithms louvain --min-size 8 --max-size 16 --replicates 2 --workers 1",
    "sql 'FROM run_size'",
    "list --only omics",
    "show P01",
    "report --run gn -o gn.html --color-by expr.x",
    "export --run first -o first.xlsx",
    "drop first",
    "load network screen.tsv",
    "baits --known network.tsv",
    "diff default HeLa",
    "figure dotplot -o dots.svg",
    "prepare --no-network --ontology families.obo --annotations old.gaf --sequences old.fasta "
    "--name old",
    "transfer new.fasta --from old --workers 1",
]


# One process runs them all, through `main`, which keeps pandas out.
RUN_EACH = """
import contextlib, io, json, shlex, sys
from ppidb.frontends.cli import main
printed = {}
for line in sys.argv[1:]:
    sys.argv[1:] = ["--db", "lab.duckdb", *shlex.split(line)]
    with contextlib.redirect_stdout(out := io.TextIOWrapper(io.BytesIO())):
        try:
            main()
        except SystemExit as end:
            assert not end.code, line
    out.seek(0)
    printed[line.split()[0]] = out.read()
print(json.dumps([printed, sorted(sys.modules)]))
"""


def run_each(lab, *lines):
    """What each command printed, and the modules that were imported."""
    command = [sys.executable, "-c", RUN_EACH, *lines]
    done = subprocess.run(command, cwd=lab.folder, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    printed, modules = json.loads(done.stdout)
    return printed, set(modules)


def test_every_command_runs_from_the_command_line(lab, world):
    """`demo` is below, and `fetch` is with the tests of downloads, which have a server."""
    world.files(lab)
    lab.write("expr.csv", "gene,x\n" + "".join(f"{p},{int(p[1:])}\n" for p in world.network))
    lab.write("screen.tsv", "bait\tprey\nP01\tP02\nP01\tP03\nP01_HeLa\tP02\nP01_HeLa\tP04\n")
    lab.write("hits.txt", "P01\nP02\nP03\nP04\nP05\nP06\n")
    old, new = (Organism.evolved(name, 0.2) for name in ("old", "new"))
    lab.write("families.obo", ONTOLOGY)
    lab.write("old.gaf", old.annotations())
    for own in (old, new):
        lab.write(f"{own.name}.fasta", own.fasta())
    printed, modules = run_each(lab, *EXAMPLES)
    assert "pandas" not in modules
    assert {*printed, "demo", "fetch"} == set(COMMANDS)
    assert len(json.loads(printed["cuts"])) == 2
    for name, text in {
        "clusters": "name of GO:",
        "enrich": "p_fwer",
        "predict": "P09",
        "transfer": "150 genes",
        "evaluate": "5-9",
        "score": "lower",
        "hits": "List hits: 6 genes",
        "active": "beat the shuffled values",
        "compare": "jaccard",
        "perturb": "edges-added",
        "grid": "mcode-haircut=false",
        "planted": "±",
        "list": "expr",
        "show": "is the identifier of P01",
        "drop": "Dropped run first",
        "baits": "P01 in HeLa: 2 prey",
        "diff": "from default (A) to HeLa (B)",
    }.items():
        assert text in printed[name], name


def test_printing_what_is_stored_imports_nothing_heavy(new_lab, predicted):
    lines = "list", "clusters", "show", "predict --protein P001", "summary", "sql 'SELECT 1'"
    _, modules = run_each(new_lab(predicted.db), *lines)
    assert "duckdb" in modules
    assert not modules & {"numba", "numpy", "pandas", "pyarrow", "scipy", "sqlalchemy"}


def test_terms_from_files_need_no_compiled_code(lab):
    genes = [f"G{i}" for i in range(40)]
    lab.write("sets.gmt", tsv([["low", "na", *genes[:10]], ["rest", "na", *genes[10:]]]))
    lab.write("up.txt", "\n".join(genes[:6]))
    lab.write("de.tsv", tsv([("gene", "stat"), *((gene, i - 20) for i, gene in enumerate(genes))]))
    printed, modules = run_each(
        lab,
        "score de.tsv stat --terms --annotations sets.gmt",
        "hits up.txt --annotations sets.gmt",
    )
    assert "2 of 2 terms" in printed["score"]
    assert "1 of 2 terms" in printed["hits"]
    assert not modules & {"numba", "pandas", "scipy"}


@pytest.mark.parametrize(
    "arguments",
    [
        "cluster --seed 1 --seed 2",
        "prepare --name a --dataset b",
        "analyze network.tsv --ontology a.obo --ontology b.obo",
        "load network x --header --no-header",
        "--db other.duckdb list",
    ],
)
def test_an_option_that_takes_one_value_refuses_a_second(copy, arguments):
    result = CliRunner().invoke(app, ["--db", str(copy.db), *arguments.split()])
    assert result.exit_code == 2
    assert "is given 2 times" in result.output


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
        "matplotlib",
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
    ppidb.cluster(lab.db, "louvain")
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
