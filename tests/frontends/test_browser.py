"""The report, driven in headless Chromium."""

import io
import re
from itertools import combinations
from xml.etree import ElementTree

import pandas as pd
import pytest

import ppidb
from tests.frontends.conftest import MEASURE
from tests.lab import tsv
from tests.planting import planted

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser
CLIPPED = """() => [...document.querySelectorAll('td.n')].filter((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    const [text, card] = [range, cell.closest('.card')].map((own) => own.getBoundingClientRect());
    return text.width && text.right > Math.min(card.right, innerWidth) + 1;
}).length"""


@pytest.fixture(scope="module")
def clusters(demo):
    return ppidb.clusters(demo, "demo").set_index("cluster")


@pytest.fixture
def page(visit, demo_page):
    return visit(demo_page)


def column(page, table, number):
    return page.locator(f"{table} tbody td:nth-child({number})").all_inner_texts()


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text("utf-8-sig")


def listed(page, table="#cluster-table"):
    return pd.read_csv(io.StringIO(saved(page, f"{table} button:text('Download CSV')")))


def find(page, text):
    page.fill("#search", text)
    page.keyboard.press("Enter")


def boxes(page, selector):
    return [own.bounding_box() for own in page.locator(selector).all()]


def overlap(a, b):
    sides = {"x": "width", "y": "height"}.items()
    return all(a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1 for at, size in sides)


def test_tables_sort_filter_and_give_all_their_rows(page, clusters):
    expect(page.locator("header")).to_contain_text("Simulated data")
    assert "default-src 'none'" in page.locator("meta[http-equiv]").get_attribute("content")
    page.locator("#cluster-table th", has_text="Size").locator("button").click()
    assert column(page, "#cluster-table", 3) == list(map(str, sorted(clusters["size"])[::-1][:15]))
    table = page.locator("#cluster-table")
    table.get_by_label("Size ≥").fill("5")
    rows = listed(page).set_index("Cluster")
    assert set(rows.index) == set(clusters.index[clusters["size"] >= 5])
    assert len(rows) > 15
    assert (
        rows["Members"].str.split("|").to_dict()
        == clusters["members"][rows.index].map(list).to_dict()
    )
    table.get_by_label("Status").select_option("known")
    table.get_by_label("q ≤", exact=True).fill("1e-6")
    table.get_by_role("button", name="Copy").click()
    copied = pd.read_csv(io.StringIO(page.evaluate("navigator.clipboard.readText()")), sep="\t")
    wanted = rows.index[(rows["Status"] == "known") & (rows["q"] <= 1e-6)]
    assert list(copied["Cluster"]) == list(wanted) != []

    predictions = page.locator("#prediction-table")
    predictions.get_by_label("Only proteins of unknown").uncheck()
    predictions.get_by_label("Score ≥").fill("0.5")
    assert listed(page, "#prediction-table")["Score"].min() >= 0.5


def test_a_term_finds_every_cluster_where_it_is_significant(page, demo):
    tests = ppidb.enrich(demo, "demo", show="significant")
    term = tests["term"].value_counts().idxmax()
    page.fill("#cluster-table textarea", term)
    rows, expected = listed(page), tests[tests["term"] == term]
    assert set(rows["Cluster"]) == set(expected["cluster"])
    assert list(rows["q"]) == pytest.approx(list(expected["q"]), rel=0.01, abs=0)
    assert set(rows["Found by"]) == {f"term: {expected['term_name'].iloc[0]}"}


def test_every_view_has_an_address(page, visit, demo_page, clusters):
    title = page.locator("#details h2")
    find(page, "cluster 10")
    expect(title).to_have_text(clusters["name"][10])
    page.click("#details tbody a >> nth=0")
    expect(page.locator("#details")).to_contain_text("in bold, carry")
    mailed = visit(demo_page, address="#" + page.url.partition("#")[2])
    assert mailed.inner_text("#details") == page.inner_text("#details")
    find(page, "sim336")
    expect(title).to_have_text("SIM336")
    page.reload()
    expect(title).to_have_text("SIM336")
    page.go_back()
    expect(title).to_have_text(clusters["name"][10])


def test_carriers_are_marked_on_the_map_and_among_the_members(page, clusters):
    number = clusters.index[(clusters["hits"] < clusters["size"]) & (clusters["size"] < 30)][0]
    find(page, f"cluster {number}")
    term = (link := page.locator("#details tbody a").first).inner_text()
    link.click()
    for marks in ("#map [data-carrier]", "#details .chips .carrier"):
        expect(page.locator(marks)).to_have_count(int(clusters["hits"][number]))
    expect(page.locator("#map")).to_contain_text(f"carries {term}")


def test_each_label_opens_its_own_cluster(page):
    page.select_option("#colouring", "cluster")
    numbers = [
        own.get_attribute("data-label") for own in page.locator("[data-label]:has(rect)").all()
    ]
    assert len(numbers) > 5
    for number in numbers[:8]:
        page.click(f'#map [data-label="{number}"]')
        expect(page.locator("#details")).to_contain_text(f"Cluster {number} ·")
        page.keyboard.press("Escape")
        expect(page.locator("#details")).to_be_hidden()


def test_the_tree_and_the_path_lead_down_and_up(lab, visit):
    lab.dataset(
        tsv((f"P{a}", f"P{b}") for a, b in planted(1, 300, n_groups=4, n_parents=2)[0].edges)
    )
    clusters = ppidb.clusters(lab.db, ppidb.cluster(lab.db)).set_index("cluster")
    page = visit(lab.db)
    part = clusters[clusters["level"] == 2].iloc[0]
    page.click(f'#tree a[href="#cluster={part["parent"]}"]')
    page.click(f'#tree a[href="#cluster={part.name}"]')
    names = ["Whole network", clusters["name"][part["parent"]], part["name"]]
    expect(page.locator("#path a")).to_have_text(names)
    expect(page.locator("#details .chips a")).to_have_count(int(part["size"]))
    page.click("#path a >> nth=1")
    expect(page.locator("#details h2")).to_have_text(names[1])


def test_the_keyboard_reaches_everything_and_keeps_its_place(page):
    page.evaluate(
        "lost = []; addEventListener('keydown', (e) => e.defaultPrevented && lost.push(e.key))"
    )
    rows = page.locator("#cluster-table tbody a")
    rows.first.focus()
    for key in ("Control+f", "End", "Tab", "Tab"):  # the first stop opens the members
        page.keyboard.press(key)
    assert page.evaluate("lost") == []
    page.keyboard.press("Enter")
    expect(page.locator("#details")).to_be_focused()
    page.keyboard.press("Escape")
    expect(rows.nth(1)).to_be_focused()
    (turn := page.locator("#cluster-table button:text('Next')")).press("Enter")
    expect(page.locator("#cluster-table [role=status]")).to_contain_text("16–")
    expect(turn).to_be_focused()


def test_marks_are_visible_and_current_and_the_zoom_stays(page, clusters):
    members = list(clusters["members"][10][:6])
    find(page, "cluster 10")
    page.fill("#highlight", f'"{members[0]}", {" ".join(members[1:]).lower()}; NOPE\nNONE')
    expect(page.locator("#highlighted")).to_have_text(
        "6 proteins highlighted. Not in the network: NOPE, NONE."
    )
    expect(page.locator("#details .marked")).to_have_count(6)
    marks, names = boxes(page, "#map [data-mark]"), boxes(page, "#map [data-name] rect")
    assert len(marks) == 6
    assert not any(overlap(a, b) for a, b in combinations(marks + names, 2) if b in names)
    page.click("#zoom-in")
    page.wait_for_timeout(200)
    edges = page.locator("#map svg svg path").first
    zoomed = edges.get_attribute("d")
    page.fill("#highlight", members[0])
    expect(page.locator("#details .marked")).to_have_text(members[:1])
    assert edges.get_attribute("d") == zoomed


def test_labels_follow_the_ranking_and_a_direction_needs_significance(page, demo):
    scores = ppidb.score(demo, *MEASURE.split("."), "demo")
    leading = scores[scores["overlaps_stronger_cluster"].isna()]
    significant = leading[leading["q"] < 0.05]
    expect(page.locator("#leaders th")).to_have_text(["Cluster", "Median", "Goes", "q"])
    assert column(page, "#leaders", 1) == list(leading["name"][:10])
    labels = [
        int(own.get_attribute("data-label")) for own in page.locator("#map [data-label]").all()
    ]
    assert labels == list(significant["cluster"][:10]) != []
    find(page, f"cluster {scores['cluster'].iloc[-1]}")
    expect(page.locator("#details")).to_contain_text("no clear difference")


def test_a_protein_has_its_terms_and_stays_marked_in_its_cluster(page, demo):
    predicted = ppidb.predict(demo, "demo").query("cluster.notna()")
    query = "FROM protein_term JOIN term_frequency USING (dataset, term) ORDER BY n_proteins"
    known = ppidb.sql(demo, query).merge(predicted, on="protein", suffixes=("", "_new")).iloc[0]
    find(page, known["protein"])
    for name in (known["term_name"], known["term_name_new"]):
        expect(page.locator("#details")).to_contain_text(name)
    page.click("#details li a >> nth=0")
    expect(page.locator("#details .marked")).to_have_text([known["protein"]])
    expect(page.locator("#map [data-mark]")).to_have_count(1)


def test_a_saved_picture_has_text_a_title_and_a_scale(page, clusters):
    find(page, "cluster 10")
    expect(page.locator("#details")).to_be_visible()
    picture = ElementTree.fromstring(saved(page, "#save-svg"))
    texts = [node.text for node in picture.findall(".//{*}text")]
    assert {clusters["name"][10], *clusters["members"][10]} <= set(texts)
    assert picture.find(".//{*}linearGradient") is not None
    with page.expect_download():
        page.click("#save-png")


def test_accuracy_overlaid_runs_and_methods(page):
    expect(page.locator("#by-degree")).to_contain_text("AUPR of the baseline neighbours")
    expect(page.locator("#accuracy dl")).to_contain_text("precision–recall")
    legend = page.locator("[data-figure=roc] text").all_text_contents()
    assert all(any(run in text for text in legend) for run in ("demo", "louvain"))
    assert "–" not in page.locator("#network tbody tr").first.inner_text()
    page.click("#copy-methods")
    text = page.evaluate("navigator.clipboard.readText()")
    assert all(fact in text for fact in ("SHA-256", "louvain", "simulated_expression"))


@pytest.mark.parametrize("width", [390, 1024])
def test_no_number_is_clipped_and_the_panel_covers_nothing(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    find(page, "SIM336")
    expect(page.locator("#map [data-mark]")).to_be_in_viewport()
    assert not overlap(*boxes(page, "#map, #details"))
    assert page.evaluate(CLIPPED) == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.locator("nav")).to_be_visible()


def test_print_is_whole(page, clusters):
    before = page.locator("#map > svg").get_attribute("viewBox")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 1000})  # A4, within its margins
    expect(page.locator("#cluster-table tbody tr")).to_have_count(len(clusters))
    assert page.evaluate(CLIPPED) == 0
    assert page.locator("#map > svg").get_attribute("viewBox") == before
    expect(page.locator("#map")).to_contain_text("log2_change: ≤")


def test_names_stay_text(awkward, visit):
    page = visit(awkward["db"], [awkward["run"], "other"], highlight=awkward["names"])
    expect(page.locator("h1")).to_contain_text(awkward["run"])
    page.click("#cluster-table tbody tr >> nth=0")
    expect(page.locator("#details h2")).to_have_text(awkward["term"])
    assert set(page.locator("#details .marked").all_inner_texts()) == set(awkward["names"])
    assert listed(page)["Name"][0] == "'" + awkward["term"]
    assert set(awkward["names"]) - set(
        ElementTree.fromstring(saved(page, "#save-svg")).itertext()
    ) == {name for name in awkward["names"] if len(name) > 20}
    for name in awkward["names"]:
        find(page, name)
        expect(page.locator("#details h2")).to_have_text(name)
    assert awkward["run"] in page.locator("[data-figure=sizes] text").all_text_contents()
    expect(page.locator("#rejected-table")).to_contain_text("<u>rejected</u>")
    assert page.locator("main img, main u, #details i, .plot svg a").count() == 0


def test_an_alias_leads_the_search_and_counts_when_pasted(lab, visit):
    rows = [("P1", "T1", "", "IDA", "TP53", "p53"), ("P2", "T1", "", "IDA", "NOP53", "GLTSCR2")]
    rows.append(("P3", "T1", "", "IDA", "ARG56", "AP53"))
    lab.dataset("TP53\tNOP53\nNOP53\tAP53\nAP53\tTP53\n", {"T1": ""}, rows)
    page = visit(lab.db, ppidb.cluster(lab.db, "louvain"), method="frequency")
    find(page, "p53")
    expect(page.locator("#details h2")).to_have_text("TP53")
    page.fill("#highlight", "gltscr2,P1,ARG5,6")
    expect(page.locator("#highlighted")).to_have_text("3 proteins highlighted.")


def test_the_page_and_sql_strip_the_same_from_a_name(lab, visit):
    spellings = {
        "P04637": ["sp|P04637|P53_HUMAN", "uniprotkb:p04637-2", "P04637-PRO_0000185703"],
        "7157": ["NCBIGene:7157", "ENTREZ:7157", "7157.0"],
        "ENSP01": ["9606.ENSP01", "ensp01.5"],
    }
    lab.dataset("P04637\t7157\n7157\tENSP01\nENSP01\tP04637\n")
    page = visit(lab.db, ppidb.cluster(lab.db, "louvain"))
    for protein, names in spellings.items():
        for name in names:
            assert lab.value("SELECT upper(bare_name($name))", name=name) == protein
            page.fill("#highlight", name)
            expect(page.locator("#map [font-weight=bold]")).to_have_text(protein)


def test_a_circular_run_claims_no_significance(demo, visit):
    page = visit(demo, "circular")
    expect(page.locator("#circular")).to_contain_text("No significance is claimed")
    assert "q <" not in page.inner_text(".tiles")
    page.click("#cluster-table tbody tr >> nth=0")
    expect(page.locator("#details")).to_contain_text("These are not tests")
    assert "q" not in page.locator("th").all_inner_texts()
    expect(page.locator("#accuracy")).to_contain_text("has not been evaluated")


def test_imported_clusters_may_overlap(demo, visit):
    page = visit(demo, "imported", "#protein=SIM003")
    expect(page.locator("#details li a")).to_have_count(2)
    page.click("#details li a >> nth=1")
    expect(page.locator("#details")).to_contain_text("“A” in its source")


def test_no_annotations_with_cuts_and_stability(bare, new_lab, visit):
    db = new_lab(bare).db
    ppidb.perturb(db, seed_only=True, replicates=2, workers=ppidb.Workers(1))
    page = visit(db)
    expect(page.locator("#overview")).to_contain_text("no annotations")
    expect(page.locator("#predictions, #accuracy")).to_have_count(0)
    expect(page.locator("#cuts .verdict")).to_contain_text(re.compile(r"after 3 removed edges"))
    expect(page.locator("#cuts th", has_text="Mean size")).to_contain_text("5 to 20")
    page.click("#leaders tbody tr >> nth=0")
    expect(page.locator("#details")).to_contain_text("1.00 under seed")
