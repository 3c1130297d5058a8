"""Small databases to report on and export, and a browser to open reports in."""

import shutil
from itertools import combinations

import pytest

import ppidb
from tests import keeper
from tests.lab import tsv
from tests.planting import planted

AWKWARD = [
    "<script>alert(1)</script>",
    "=1+1",
    "SEPT2",
    "<r>&x</r>",
    "ARG5,6",
    "<img/src=x/onerror=alert(2)>",
]
AWKWARD_RUN = "<b>b</b> %{x} <a href='x'>a</a>"
AWKWARD_TERM = "=SUM(A1) </script><i>set</i>"
MEASURE = "simulated_expression.log2_change"


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo, with further runs of every kind. Tests that write take a copy."""
    folder = tmp_path_factory.mktemp("demo")
    db = folder / "demo.duckdb"
    ppidb.demo(db)
    ppidb.evaluate(db, workers=ppidb.Workers(1))
    ppidb.cluster(db, "edgecluster", run="overlapping")
    ppidb.cluster(db, "louvain", graph="hybrid", run="circular")
    ppidb.cluster(db, "louvain", run="louvain", resolution=2, seed=7)
    ppidb.evaluate(db, "louvain", methods="frequency,prior", workers=ppidb.Workers(1))
    ppidb.cluster(db, from_run="louvain", run="carried")
    (folder / "mine.tsv").write_text(
        "protein\tcluster\nSIM001\tA\nSIM002\tA\nSIM003\tA\nSIM003\tB\nSIM004\tB\n"
    )
    ppidb.load(db, "clusters", folder / "mine.tsv", name="imported")
    return db


@pytest.fixture
def demo_copy(demo, tmp_path):
    keeper.close_all()
    return shutil.copy(demo, tmp_path / "own.duckdb")


def _write_cliques(path, groups):
    pairs = [pair for group in groups for pair in combinations(group, 2)]
    pairs += [(a[0], b[0]) for a, b in combinations(groups, 2)]
    path.write_text("protein_a\tprotein_b\n" + "".join(f"{a}\t{b}\n" for a, b in pairs))
    return path


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Names that look like markup, formulas and dates, with the names of its run and best term."""
    folder = tmp_path_factory.mktemp("awkward")
    groups = [AWKWARD, *([f"{letter}X{i}" for i in range(4)] for letter in "ABCD")]
    sets = [[AWKWARD_TERM, "", *AWKWARD], *([f"set {g[0]}", "", *g[1:]] for g in groups[1:])]
    (folder / "sets.gmt").write_text("".join("\t".join(cells) + "\n" for cells in sets))
    network = _write_cliques(folder / "screen.tsv", groups)
    with network.open("a") as file:
        file.write("<u>rejected</u>\t\t\n")
    db = folder / "awkward.duckdb"
    ppidb.prepare(db, network, annotations=folder / "sets.gmt")
    ppidb.cluster(db, "louvain", run="other")
    ppidb.cluster(db, "fastgreedy", run=AWKWARD_RUN)
    ppidb.evaluate(db, folds="loo", methods="frequency", workers=ppidb.Workers(1))
    return {"db": db, "names": AWKWARD, "run": AWKWARD_RUN, "term": AWKWARD_TERM}


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    """A network without annotations, cut by Girvan–Newman."""
    folder = tmp_path_factory.mktemp("bare")
    groups = [[f"{letter}X{i}" for i in range(6)] for letter in "ABC"]
    db = folder / "bare.duckdb"
    ppidb.prepare(db, _write_cliques(folder / "screen.tsv", groups))
    ppidb.cluster(db, "girvan-newman", run="cut", remove_edges="3", workers=1)
    return db


@pytest.fixture(scope="session")
def regional(tmp_path_factory):
    """A network that is large enough to have regions."""
    folder, edges = tmp_path_factory.mktemp("regional"), planted(1, 2200, 5, n_groups=70)[0].edges
    (folder / "large.tsv").write_text(tsv((f"P{a}", f"P{b}") for a, b in edges))
    ppidb.prepare(db := folder / "large.duckdb", folder / "large.tsv")
    ppidb.cluster(db, workers=ppidb.Workers(1))
    return db


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def demo_page(demo, tmp_path_factory):
    """Two runs, coloured by a measurement."""
    path = tmp_path_factory.mktemp("page") / "demo.html"
    return ppidb.report(demo, path, ["demo", "louvain"], color_by=MEASURE)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, or writes one of a database first. Fails on any request, error or dialog."""
    context = browser.new_context(
        viewport={"width": 1280, "height": 720}, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(20_000)
    faults = []

    def open_report(path, runs=(), address="", **options):
        if path.suffix != ".html":
            path = ppidb.report(path, tmp_path / "report.html", runs, **options)
        page = context.new_page()
        local = (path.as_uri(), "blob:", "data:")
        page.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        page.on("console", lambda m: m.type == "error" and faults.append(m.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri() + address)
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_report
    context.close()
    assert faults == []
