"""What a reader tries on the report: finding names, following addresses, printing, the keyboard."""

import re
from itertools import combinations

import pytest

import ppidb
from tests import screen
from tests.frontends.test_browser import boxes, column, expect, find, listed, overlap
from tests.lab import tsv

pytestmark = pytest.mark.browser
COVERED = """() => {
    const rects = (selector) => [...document.querySelectorAll(selector)].map(
        (node) => [node, node.getBoundingClientRect()]);
    const meets = (box, { x, y, width }) => {
        const [cx, cy] = [x + width / 2, y + width / 2];
        const dx = Math.max(box.left - cx, 0, cx - box.right);
        return Math.hypot(dx, Math.max(box.top - cy, 0, cy - box.bottom)) < width / 2 - 1;
    };
    const marks = rects('#map svg svg circle:is([stroke-width], [data-mark])');
    const discs = rects('#map [data-disc]');
    return rects('#map a rect').filter(([{ parentNode: { dataset } }, box]) =>
        marks.some(([, mark]) => meets(box, mark)) || dataset.label && discs.some(
            ([disc, own]) => disc.dataset.disc !== dataset.label && meets(box, own))
    ).map(([node]) => node.parentNode.textContent);
}"""
BROKEN = """() => {
    const [found, range] = [[], document.createRange()];
    const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        if (!walker.currentNode.parentNode.closest('td, .side')) continue;
        for (const word of walker.currentNode.data.matchAll(/[A-Z][A-Z:]+\\d+/g)) {
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((own) => own.y));
            if (lines.size > 1) found.push(word[0]);
        }
    }
    return found;
}"""


@pytest.fixture
def page(visit, demo_page):
    return visit(demo_page)


@pytest.fixture(scope="module")
def named(new_lab):
    """Names that lie within other names and terms, and complexes that do likewise."""
    lab = new_lab()
    groups = [["RAN", *"abcd"], ["TP53", *"efgh"], ["TP53INP1", *"ijkl"], [*"mnopqr"], [*"stuvw"]]
    groups = [[name if name.isupper() else f"G{ord(name)}X" for name in own] for own in groups]
    sets = [["import", "", *groups[0]], ["arrest", "", *groups[1]], ["death", "", *groups[2]]]
    sets += [["translation", "", *groups[3]], ["tiny", "", *groups[4][:3], "AWAY"]]
    complexes = [["big exosome", "", *groups[3]], ["exosome", "", *groups[4]]]
    pairs = [pair for own in groups for pair in combinations(own, 2)]
    ppidb.prepare(lab.db, lab.write("n.tsv", tsv(pairs)), annotations=lab.write("s.gmt", tsv(sets)))
    ppidb.cluster(lab.db, "louvain")
    complexes = lab.write("complexes.gmt", tsv(complexes))
    return ppidb.report(lab.db, lab.folder / "a.html", complexes=complexes), groups


@pytest.fixture(scope="module")
def screened(new_lab):
    lab = new_lab()
    screen.prepare(lab)
    ppidb.cluster(lab.db, "louvain")
    pairs = ppidb.diff(lab.db, "default", "HeLa")["pairs"]
    return ppidb.report(lab.db, lab.folder / "a.html"), pairs


def test_an_exact_name_wins_and_is_shown(named, visit):
    page = visit(named[0])
    for name in ("RAN", "tp53"):
        page.fill("#cluster-table textarea", name)
        expect(page.locator("#cluster-table tbody .names b")).to_have_text([name.upper()])
        expect(page.locator("#cluster-table tbody tr")).to_have_count(1)
    page.fill("#cluster-table textarea", "RAN*")
    expect(page.locator("#cluster-table")).to_contain_text("translation")
    page.click("#all-proteins summary")
    page.fill("#all-proteins textarea", "TP53")
    assert list(listed(page, "#all-proteins")["symbol"]) == ["TP53"]
    page.click("#all-enrichment summary")
    page.fill("#all-enrichment textarea", "RAN")
    (carriers,) = listed(page, "#all-enrichment")["carriers"]
    assert set(carriers.split("|")) == set(named[1][0])


def test_a_complex_is_found_by_its_exact_name(named, visit):
    page = visit(named[0])
    for name, members in (("Exosome", named[1][4]), ("big exosome", named[1][3])):
        find(page, name)
        expect(page.locator("#details .chips a")).to_have_count(len(members))
        assert set(page.locator("#details .chips a").all_inner_texts()) == set(members)


def test_an_address_takes_any_name_and_says_what_it_lacks(named, visit):
    page = visit(named[0], address="#protein=tp53")
    expect(page.locator("#details h2")).to_have_text("TP53")
    expect(page.locator("#address-fault")).to_be_hidden()
    for address, said in {
        "protein=NOBODY": "No protein is called “NOBODY”",
        "protein=away": "AWAY is annotated, but not in the network",
        "cluster=99": "no cluster “99”",
        "gene=TP53": "no part called “gene”",
    }.items():
        page.evaluate("(own) => { location.hash = own }", address)
        expect(page.locator("#address-fault")).to_contain_text(said)


def test_the_panel_says_what_show_says(demo_copy, visit):
    best = ppidb.predict(demo_copy, "demo", partners=True)["protein_a"][0]
    page = visit(demo_copy, "demo")
    for name in (best, "SIM010", "SIM336"):
        found = ppidb.open(demo_copy).protein(name, "demo")
        find(page, name)
        expect(page.locator("#answer")).to_have_text(found.answer)
        rows = listed(page, "#partners")
        assert list(rows["Partner"]) == list(found["partners"]["symbol"])
        assert list(rows["Support"]) == pytest.approx(list(found["partners"]["support"]))
        text = page.inner_text("#details")
        assert all(term in text for term in found["predictions"]["term_name"][:5])
        assert (found["protein"]["why_no_prediction"][0] or "").replace("`", "") in text
        assert ("Proposed partners" in text) == bool(len(found["candidates"]))


def test_predictions_are_found_and_given_whole(page, demo, tmp_path):
    exported = ppidb.sql(demo, "FROM export_predictions('demo') WHERE matched")
    known = exported[~exported["unknown_function"]]["symbol"].iloc[0]
    page.fill("#prediction-table textarea", known)
    assert set(listed(page, "#prediction-table")["Protein"]) == {known}
    page.fill("#prediction-table textarea", "")
    page.get_by_label("Only proteins of unknown").uncheck()
    partners = listed(page, "#prediction-table")["Partners with the term"].dropna().str.split("|")
    assert partners.map(len).sum() == exported["partners"].map(len).sum()
    assert partners.map(len).max() > 8


def test_a_rate_below_chance_says_so(demo, visit, monkeypatch):
    from ppidb.frontends.report import content

    def low(results, real=content.predictions):
        columns, caveats = real(results)
        rate = {"share_right": 0.0052, "share_low": 0.001, "share_high": 0.02, "n_tested": 385}
        rate |= {"share_by_chance": 0.006, "beats_chance": False}
        return columns | {name: [own] * len(columns["term"]) for name, own in rate.items()}, caveats

    monkeypatch.setattr(content, "predictions", low)
    cell = column(visit(demo, "demo"), "#prediction-table", 4)[0]
    assert " ".join(cell.split()) == "0.52% 0.10%–2.0% of 385 chance 0.60% no better than chance"


def test_filters_take_any_term_and_the_number_that_is_shown(page, demo):
    table, best = page.locator("#cluster-table"), ppidb.enrich(demo, "demo", show="significant")
    best, clusters = best.groupby("cluster")["q"].min(), ppidb.clusters(demo, "demo")
    clusters = clusters.set_index("cluster")
    limit = 1.1 * best[(clusters["q"] / best).idxmax()]
    table.get_by_label("q ≤", exact=True).fill(f"{limit:.3e}")
    assert set(listed(page)["Cluster"]) >= set(best.index[best <= limit])
    assert (clusters["q"][best.index[best <= limit]] > limit).any()
    table.get_by_label("q ≤", exact=True).fill("")
    rounded_up = (clusters["stability"].round(2) - clusters["stability"]).idxmax()
    table.get_by_label("Stability ≥").fill(f"{clusters['stability'][rounded_up]:.2f}")
    assert rounded_up in set(listed(page)["Cluster"])


def test_print_repeats_headings_and_names_the_filter(page, tmp_path):
    reader = pytest.importorskip("pypdf").PdfReader
    page.get_by_label("Only proteins of unknown").uncheck()
    page.locator("#prediction-table").get_by_label("Score ≥").fill("0.2")
    page.pdf(path=tmp_path / "a.pdf")
    pages = [" ".join(own.extract_text().split()) for own in reader(tmp_path / "a.pdf").pages]
    assert sum("Predicted term" in text for text in pages) > 1
    assert any("Filtered by: Score ≥ 0.2." in text for text in pages)


def test_no_name_breaks_in_the_middle(page, screened, visit):
    find(page, "SIM336")
    assert page.evaluate(BROKEN) == visit(screened[0]).evaluate(BROKEN) == []


def test_highlights_outside_the_cluster_are_counted_and_survive_back(page, demo):
    members = ppidb.clusters(demo, "demo").set_index("cluster")["members"]
    others = sorted(set(members[11]) - set(members[10]))[:3]
    page.fill("#highlight", members[10][0])
    find(page, "cluster 10")
    expect(page.locator("#details")).to_be_visible()
    page.fill("#highlight", "|".join(others))
    expect(page.locator("#highlighted")).to_contain_text(
        "3 proteins highlighted, of which 3 outside"
    )
    page.go_back()
    expect(page.locator("#highlighted")).to_have_text("3 proteins highlighted.")
    page.reload()
    expect(page.locator("#highlight")).to_have_value("|".join(others))


def test_inputs_count_a_tables_unused_rows(bare, new_lab, visit):
    lab = new_lab(bare)
    lab.load("table", tsv([("gene", "change"), ("AX1", 1), ("BX1", 2), ("NO", 3), ("NONE", 4)]))
    page = visit(lab.db, color_by="table.change")
    expect(page.locator("#inputs tr", has_text="rows of table").locator(".n")).to_have_text("2")


def test_no_pointer_to_a_column_that_is_absent(awkward, visit):
    page = visit(awkward["db"], method="frequency")
    expect(page.locator("#accuracy .verdict")).to_contain_text("overstate")
    assert "Confirmed" not in page.inner_text("main")


def test_a_few_keys_reach_the_tree_and_a_partner(page):
    for key in ("Tab", "Tab", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#tree > ul > li > a").nth(1)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#highlight")).to_be_focused()
    find(page, "SIM010")
    expect(page.locator("#details")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#partners tbody a").first).to_be_focused()


def test_a_list_opens_copies_and_pastes_back(page, demo):
    members = ppidb.clusters(demo, "demo").set_index("cluster")["members"][1]
    names = page.locator("#cluster-table tbody .names").first
    names.get_by_role("button").click()
    assert set(names.locator("span").all_inner_texts()) == set(members)
    names.get_by_role("button", name="copy").click()
    page.fill("#highlight", page.evaluate("navigator.clipboard.readText()"))
    expect(page.locator("#highlighted")).to_have_text(f"{len(members)} proteins highlighted.")


def test_changed_pairs_are_listed_with_their_counts(screened, visit):
    page, pairs = visit(screened[0]), screened[1].query("status == 'lost'")
    rows = listed(page, "#changes > .card >> nth=0 >>").query("Change == 'lost'")
    assert set(rows["Bait"]) == {"YAP1"}
    assert sorted(rows["Mean in default"]) == sorted(pairs["count_a"]) != []


def test_a_dot_plots_baits_stay_in_view(screened, visit):
    page = visit(screened[0])
    page.set_viewport_size({"width": 1280, "height": 400})
    picture = page.locator("[data-figure=dot-plot] svg")
    picture.evaluate("(own) => scrollBy(0, own.getBoundingClientRect().top + 60)")
    expect(picture.locator("[data-columns] text", has_text="YAP1 · HeLa")).to_be_in_viewport()
    assert re.match(r"\w+ with \w+ · \w+: mean", picture.locator("title").first.text_content())


def test_regions_open_into_clusters_and_no_label_covers_anything(regional, page, visit):
    whole = visit(regional)
    labels = whole.locator('#map [data-label^="-"]')
    assert labels.count() > 3
    views = [(whole, "view=all"), (whole, "region=1"), (whole, "cluster=1&marks=P1,P2,P3")]
    views += [(page, own) for own in ("colour=measure", "colour=cluster&marks=SIM010", "cluster=1")]
    for own, address in views:
        own.evaluate("(own) => { location.hash = own }", address)
        own.wait_for_timeout(150)
        assert own.evaluate(COVERED) == [], address
        assert not any(overlap(*two) for two in combinations(boxes(own, "#map a rect"), 2))
    expect(whole.locator("#details")).to_contain_text("would arise in a rewired network")
    whole.click("#path a >> nth=0")
    whole.click('#map [data-label="-1"]')
    expect(whole.locator("#details")).to_contain_text("Region 1 ·")
