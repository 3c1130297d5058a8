"""The commands, the workbook, the report and the methods all follow the features' records."""

import io
import lzma
import re
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import typer
from matplotlib import figure as mpl

import ppidb
from ppidb.features.outputs import Figure, Outputs, Table
from ppidb.frontends.cli.commands import app
from ppidb.frontends.figures import choosing
from ppidb.frontends.outputs import FEATURES, FIGURES, NAMES, TABLES
from ppidb.frontends.report import further_tables, pictures
from ppidb.store import definitions

SAMPLES = Path(__file__).parents[1] / "released"
RUNS = ("screen", "saint", "gn", "responding")
# Commands without a table of a run's stored results.
WITHOUT_TABLES = {
    *(
        "analyze",
        "transfer",
        "demo",
        "fetch",
        "load",
        "prepare",
        "cluster",
        "drop",
    ),  # make or remove things
    *("report", "figure", "export"),  # write files
    *("list", "show", "sql", "grid", "planted"),  # are about the file or a dataset
    "score",  # ranks on a column that is given each time
}
RELEASED_TABLES = """modules module_members clusters proteins members interactions baits bait_labels
    bait_prey bait_complexes bait_terms bait_clusters pair_changes cluster_changes enrichment
    predictions sources accuracy complexes robustness lists list_terms list_genes unmatched"""
RELEASED_ONLY = {  # in order, since TSV has the first
    "baits": "summary prey complexes terms clusters labels conditions samples",
    "diff": "summary pairs counts clusters baits diff",
    "hits": "terms all summary modules genes",
    "evaluate": "overall aspect degree fold calibration roc sources",
    "perturb": "sizes size_ranges terms retention flagged_edges flagged stability",
    "compare": "recovery clusters spread agreement matches",
    "summary": "sizes size_ranges terms",
}


def declared(command):
    return [name for feature in FEATURES for name in feature.queries(command)]


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """A file in which every command has been run."""
    folder = shutil.copytree(SAMPLES / "inputs", tmp_path_factory.mktemp("all") / "inputs")
    path = folder / "ppidb.duckdb"
    path.write_bytes(lzma.decompress((SAMPLES / "14" / "ppidb.duckdb.xz").read_bytes()))
    return path


@pytest.fixture(scope="module")
def printed(db):
    one = {"workers": ppidb.Workers(1)}
    return {
        "baits": ppidb.baits(db, run="saint"),
        "diff": ppidb.diff(db, "default", "HeLa", run="saint"),
        "hits": ppidb.hits(db, db.parent / "hits.txt", dataset="screen", permutations=99),
        "evaluate": ppidb.evaluate(db, "screen", methods="frequency", **one),
        "perturb": ppidb.perturb(db, "gn", prey=db.parent / "prey.txt", replicates=2, **one),
        "compare": ppidb.compare(db, ["gn", "mine"], complexes=db.parent / "complexes.txt"),
        "summary": ppidb.summary(db, "gn"),
    }


@pytest.fixture(scope="module")
def written(db, printed):
    """Each run's sheets, and its report."""
    found, patch = {}, pytest.MonkeyPatch()
    patch.setattr(pictures, "rendered", lambda draw, format: b"<svg/>")  # which takes most time
    for run in RUNS:
        page = ppidb.report(db, db.parent / f"{run}.html", run, method="frequency")
        book = ppidb.export(db, db.parent / f"{run}.xlsx", run, method="frequency")
        sheets = pd.read_excel(book, sheet_name=None, engine="calamine")
        del sheets["contents"], sheets["methods"]
        found[run] = sheets, page
    patch.undo()
    return found


def tables_in(page):
    text = page.read_text("utf-8")
    sections = re.findall(r'<section id="(\w+)"', text)
    own = " ".join(further_tables.TABLES_IN.get(section, "") for section in sections).split()
    return {*own, *re.findall(r'<details data-table="(\w+)"', text)}


def test_every_record_is_listed_and_no_name_is_used_twice():
    records = (Path(ppidb.__file__).parent / "features").glob("*/outputs.py")
    assert {path.parent.name for path in records} == set(NAMES.split())
    assert len(TABLES) == sum(len(feature.tables) for feature in FEATURES)
    assert set(RELEASED_TABLES.split()) <= TABLES.keys()
    hidden = TABLES.keys() & definitions.relations().keys()  # --table takes views too
    assert hidden <= set(RELEASED_TABLES.split())
    assert set(" ".join(further_tables.TABLES_IN.values()).split()) <= TABLES.keys()


def test_a_command_prints_the_declared_tables(printed):
    commands = typer.main.get_command(app).commands
    assert {name for name in commands if not declared(name)} == WITHOUT_TABLES
    for command, tables in printed.items():
        assert list(tables) == declared(command) == RELEASED_ONLY[command].split()


def test_every_column_has_a_meaning_that_is_written_once(memory):
    comments = {t for own in definitions.relations().values() for t in own.column_comments.values()}
    for table in TABLES.values():
        found = memory.execute(table.query, **dict.fromkeys(table.parameters)).description
        assert [name for name, *_ in found if not table.meaning(name)] == [], table.name
        assert not comments.intersection(table.columns.values()), table.name


def test_the_report_has_the_tables_of_the_workbook_and_the_commands(printed, written):
    for sheets, page in written.values():
        assert sheets.keys() <= tables_in(page)
        shown = re.findall(r'<details data-table="(\w+)"', page.read_text("utf-8"))
        assert set(shown) <= sheets.keys()
    in_workbooks = {name for sheets, _ in written.values() for name in sheets}
    for table in TABLES.values():
        for command, name in map(str.split, filter(None, [table.printed_as, *table.selections])):
            if command in printed and len(printed[command][name]):
                assert table.name in in_workbooks
    assert len(in_workbooks) >= 40


def test_keys_are_unique(written):
    for sheets, _ in written.values():
        for name, rows in sheets.items():
            key = TABLES[name].key
            assert not rows.duplicated(key.split(", ")).any() if key else len(rows) == 1, name


@pytest.mark.browser
def test_a_further_table_opens_with_its_rows_and_meanings(written, visit):
    sheets, path = written["saint"]
    page = visit(path)
    own = page.locator("[data-table=pair_changes]")
    own.locator("summary").click()
    with page.expect_download() as download:
        own.get_by_role("button", name="Download CSV").click()
    rows = pd.read_csv(io.StringIO(download.value.path().read_text("utf-8-sig")))
    pd.testing.assert_frame_equal(rows, sheets["pair_changes"], check_dtype=False, rtol=1e-4)
    assert TABLES["pair_changes"].meaning("status") in own.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280


def test_a_new_record_reaches_every_output(bare, tmp_path, monkeypatch, request):
    def draw(con):
        figure = mpl.Figure()
        figure.suptitle("The hubs, drawn")
        return figure

    query = "SELECT protein, degree FROM protein WHERE dataset = $dataset ORDER BY protein"
    table = Table("hubs", "Hubs", "Each hub.", query, key="protein", printed_as="hubs all")
    figure = Figure("hubs", "the hubs", "run", "choosing:of_hubs")
    methods = {"run": lambda subject: [f"Hubs were found in {subject.run.run}."]}
    FEATURES.append(Outputs(tables=[table], figures=[figure], methods=methods))
    request.addfinalizer(FEATURES.pop)
    monkeypatch.setitem(TABLES, "hubs", table)
    monkeypatch.setitem(FIGURES, "hubs", figure)
    monkeypatch.setattr(choosing, "of_hubs", lambda db, options: draw, raising=False)
    monkeypatch.setattr(further_tables, "MOST_ROWS", 10)

    assert declared("hubs") == ["all"]
    book = openpyxl.load_workbook(ppidb.export(bare, tmp_path / "a.xlsx"))
    assert book["hubs"].max_row == 1 + 18
    assert "Hubs were found in cut." in ppidb.export(bare, tmp_path / "methods.txt").read_text(
        "utf-8"
    )
    assert "The hubs, drawn" in ppidb.figure(bare, "hubs", tmp_path / "a.svg").read_text("utf-8")
    page = ppidb.report(bare, tmp_path / "a.html").read_text("utf-8")
    for text in ("Hubs (18)", "Only the first 10 rows", "The hubs, drawn", "Hubs were found"):
        assert text in page
