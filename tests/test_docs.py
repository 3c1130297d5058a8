"""The manual's commands and queries run, and its reference pages are current."""

import gzip
import re
import runpy
import shlex
from pathlib import Path

import pytest
import typer

import ppidb
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.analysis.simulation import simulate
from ppidb.frontends.cli.commands import app
from ppidb.reading.formats import FORMATS
from ppidb.store import definitions

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASED = "tests/released/14"  # has the code of that release's manual


def blocks(page, language=r"\w+"):
    return re.findall(
        rf"^```({language})\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S
    )


def anchors(page):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(text):
    """The arguments of each ppidb command, without any redirection."""
    lines = (shlex.split(line, comments=True) for line in text.replace("\\\n", " ").splitlines())
    return [
        words[1 : words.index(">") if ">" in words else None]
        for words in lines
        if words[:1] == ["ppidb"]
    ]


@pytest.fixture
def reader(lab):
    """A folder with simulated files under the names that the manual uses."""
    files = simulate(lab.folder / "simulated", seed=2)
    files.network.rename(lab.folder / "screen.tsv")
    files.ontology.rename(lab.folder / "go-basic.obo")
    files.expression.rename(lab.folder / "expression.csv")
    lab.write("YEAST-mod.gaf.gz", gzip.compress(files.annotations.read_bytes()))
    return lab


@pytest.mark.parametrize("page", ["README.md", "docs/cookbook.md", f"{RELEASED}/cookbook.md"])
def test_every_command_and_query_runs(reader, page):
    ran = 0
    for language, text in blocks(page, "sh|sql"):
        if language == "sql":
            assert reader.rows(text), text
        for arguments in commands(text) if language == "sh" else ():
            result = reader.cli(*arguments)
            assert result.returncode == 0, result.stderr
            ran += 1
    assert ran >= 3


@pytest.mark.closed
@pytest.mark.parametrize("folder", ["docs", RELEASED])
def test_the_python_page_runs(reader, monkeypatch, folder):
    monkeypatch.chdir(reader.folder)
    names = {}
    exec("\n".join(text for _, text in blocks(f"{folder}/python.md", "python")), names)
    assert len(names["terms"])
    assert len(names["big"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_and_links_lead_somewhere(page):
    known = typer.main.get_command(app).commands
    for _, text in blocks(page, "sh"):
        for name, *arguments in commands(text):
            assert known[name].make_context(name, arguments).params
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text("utf-8")


def test_the_released_tutorials_commands_parse_and_their_query_runs(reader):
    known, page = typer.main.get_command(app).commands, f"{RELEASED}/tutorials.md"
    for _, text in blocks(page, "sh"):
        for name, *arguments in commands(text):
            assert known[name].make_context(name, arguments).params
    ppidb.cluster(
        reader.db, dataset=ppidb.prepare(reader.db, reader.folder / "screen.tsv"), run="systems"
    )
    table = (reader.folder / "expression.csv").read_text().replace("log2_change", "log2FoldChange")
    reader.load("table", table, "de.csv")
    ((_, query),) = blocks(page, "sql")
    assert len(ppidb.sql(reader.db, query))


def test_the_schema_pages_join_repeats_no_gene(reader):
    ppidb.prepare(reader.db, reader.folder / "screen.tsv")
    ppidb.cluster(reader.db, "louvain")
    ppidb.cluster(reader.db, "edgecluster", run="screen")
    (_, load), (_, query) = blocks("docs/schema.md", "sh|sql")
    assert reader.cli(*commands(load)[0]).returncode == 0
    joined = ppidb.sql(reader.db, query)
    assert len(joined) == reader.value("SELECT count(*) FROM omics.expression")
    assert joined["cluster"].nunique() > 1
    assert len(reader.rows(query.replace("protein_cluster", "cluster_member"))) > len(joined)


def test_the_manual_names_nothing_internal():
    """A name of one word, such as `module`, counts only where SQL reads or calls it."""
    internal = {*definitions.relations(), *definitions.macros()} - definitions.public_names()
    for page in PAGES:
        text = page.read_text("utf-8") if page.name != "architecture.md" else ""
        text = re.sub(r"^\| \w+ \|", "", text, flags=re.M)  # a column may share a macro's name
        words = re.findall(r"(?:FROM |JOIN |As in |`(?=\w+\())(\w+)|\b(\w+_\w+)", text)
        assert {read or word for read, word in words} & internal == set(), page.name
        assert not re.search(r"\binternal\.\w", text), page.name


def test_the_reference_pages_are_current():
    for file, write in runpy.run_path(str(ROOT / "docs/generate.py"))["PAGES"].items():
        assert (ROOT / "docs" / file).read_text("utf-8") == write(), "run python docs/generate.py"


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("methods", [*ALGORITHMS, *GRAPHS, *PREDICTORS]),
        ("inputs", [format.name for format in FORMATS]),
        ("python", ppidb.__all__),
    ],
)
def test_everything_is_described(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    assert [name for name in names if not re.search(rf"[`.]{name}\b", text)] == []
