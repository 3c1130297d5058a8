"""The report, driven in headless Chromium."""

import pytest

import ppidb

expect = pytest.importorskip("playwright.sync_api").expect


def column(page, table, number):
    return page.locator(f"{table} tbody td:nth-child({number})").all_inner_texts()


def picture(page, canvas):
    """The canvas's pixels, once it has been painted."""
    return page.evaluate(
        """(selector) => new Promise((done) => requestAnimationFrame(() =>
               requestAnimationFrame(() => done(document.querySelector(selector).toDataURL()))))""",
        canvas,
    )


def test_clusters_sort_filter_and_open(demo, visit):
    page = visit(demo, "demo")
    clusters = ppidb.clusters(demo, "demo")
    expect(page.locator("header")).to_contain_text("Simulated data")
    assert "default-src 'none'" in page.locator("meta[http-equiv]").get_attribute("content")

    size = page.locator("#cluster-table th", has_text="Size").locator("button")
    size.click()
    assert column(page, "#cluster-table", 3) == list(map(str, sorted(clusters["size"])[::-1][:15]))
    size.click()
    assert column(page, "#cluster-table", 3) == [str(n) for n in sorted(clusters["size"])[:15]]
    page.locator("#cluster-table").get_by_role("button", name="q", exact=True).click()
    best = clusters.loc[clusters["q"].idxmin()]
    assert column(page, "#cluster-table", 1)[0] == str(best["cluster"])
    assert float(column(page, "#cluster-table", 6)[0]) == pytest.approx(best["q"], 0.06, 0)

    page.fill("#cluster-table input", best["members"][0].lower())
    holding = clusters[clusters["members"].map(lambda members: best["members"][0] in members)]
    assert set(column(page, "#cluster-table", 1)) == set(map(str, holding["cluster"]))
    page.click("#cluster-table tbody tr")
    expect(page.locator("#details h2")).to_have_text(best["name"])
    members = page.locator("#details .chips button").all_inner_texts()
    assert sorted(members) == list(best["members"])
    expect(page.locator("#details")).to_contain_text("Predicted functions")
    expect(page.locator("#details .badge")).to_have_count(1)
    before = picture(page, "#details canvas")
    page.click("#details tbody tr >> nth=0")
    assert picture(page, "#details canvas") != before
    page.keyboard.press("Escape")
    expect(page.locator("#details")).to_be_hidden()


def test_search_highlight_and_map(demo, visit):
    page = visit(demo, "demo", highlight="sim010,SIM200")
    expect(page.locator("#highlighted")).to_have_text("2 proteins highlighted.")
    before = picture(page, "#map")
    page.fill("#highlight", "SIM011 sim012,SIM013; NOPE")
    expect(page.locator("#highlighted")).to_have_text(
        "3 proteins highlighted. Not in the network: NOPE."
    )
    assert picture(page, "#map") != before

    page.fill("#search", "sim336")
    page.keyboard.press("Enter")
    expect(page.locator("#details h2")).to_have_text("SIM336")
    predicted = ppidb.predict(demo, "demo", proteins="SIM336").iloc[0]
    expect(page.locator("#details")).to_contain_text(predicted["term_name"])
    page.fill("#search", "telomere")
    page.click("#found button")
    expect(page.locator("#details h2")).to_contain_text("telomere")

    x, y = page.evaluate("map.toScreen(data.clusters[0])")
    page.click("#map", position={"x": x, "y": y})
    expect(page.locator("#details")).to_contain_text("Cluster 1 ·")
    page.keyboard.press("Escape")
    for button in ("#save-map", "[data-figure=roc] .modebar-btn >> nth=0"):
        with page.expect_download():
            page.click(button)
    page.click("#copy-methods")
    assert "SHA-256" in page.evaluate("getSelection().toString()")


def test_runs_are_overlaid_and_a_measurement_colours(demo, visit):
    column_name = ppidb.sql(demo, "FROM omics.simulated_expression").select_dtypes(float).columns[0]
    page = visit(demo, ["demo", "louvain"], color_by=f"simulated_expression.{column_name}")
    assert page.locator("[data-figure=roc] .legendtext").all_text_contents() == [
        "calibrated",
        "frequency · demo",
        "neighbours (baseline)",
        "prior (baseline)",
        "frequency · louvain",
    ]
    first = ppidb.score(demo, "simulated_expression", column_name, "demo").iloc[0]
    cells = page.locator("#leaders tr >> nth=0").locator("td").all_inner_texts()
    assert cells[0] == first["label"]
    assert float(cells[2]) == pytest.approx(first["median"], 0.01)
    before = picture(page, "#map")
    page.select_option("#colouring", "complex")
    assert picture(page, "#map") != before


def test_names_stay_text(awkward, visit):
    page = visit(awkward["db"], [awkward["run"], "other"], highlight=awkward["names"])
    expect(page.locator("h1")).to_contain_text(awkward["run"])
    page.click("#cluster-table tbody tr >> nth=0")
    expect(page.locator("#details h2")).to_have_text(awkward["term"])
    assert set(page.locator("#details .marked").all_inner_texts()) == set(awkward["names"])
    for name in awkward["names"]:
        page.fill("#search", name)
        page.keyboard.press("Enter")
        expect(page.locator("#details h2")).to_have_text(name)
    page.keyboard.press("Escape")

    x, y = page.evaluate("map.toScreen(data.byName.get('<script>alert(1)</script>')[0].seats[0])")
    page.hover("#map", position={"x": x, "y": y})
    expect(page.locator("#tip")).to_contain_text("<script>alert(1)</script>")
    legend = page.locator("[data-figure=sizes] .legendtext").all_text_contents()
    assert legend == [awkward["run"], "other"]
    page.evaluate(
        """Plotly.Fx.hover(document.querySelector('[data-figure=calibration]'),
                           [{curveNumber: 0, pointNumber: 0}])"""
    )
    expect(page.locator("[data-figure=calibration] .hoverlayer")).to_contain_text(awkward["run"])
    expect(page.locator("#rejected-table")).to_contain_text("<u>rejected</u>")
    assert page.locator("main img, main u, #details i, .plot svg a").count() == 0


def test_a_circular_run_claims_no_significance(demo, visit):
    page = visit(demo, "circular")
    expect(page.locator("#circular")).to_contain_text("No significance is claimed")
    assert "significant" not in page.inner_text(".tiles")
    page.click("#cluster-table tbody tr >> nth=0")
    expect(page.locator("#details")).to_contain_text("These are not tests")
    assert "q" not in page.locator("th").all_inner_texts()
    expect(page.locator("#accuracy")).to_contain_text("has not been evaluated")


def test_a_part_leads_to_its_parent_and_back(demo, visit):
    page, clusters = visit(demo, "demo"), ppidb.clusters(demo, "demo").set_index("cluster")
    part = clusters[clusters["parent"].notna() & clusters["label"].notna()].iloc[0]
    page.fill("#search", part["label"])
    page.locator("#found button", has_text=f"cluster {part.name}").first.click()
    page.locator("#details h3:has-text('Part of') + p .link").click()
    expect(page.locator("#details h2")).to_have_text(clusters["name"][part["parent"]])
    page.locator("#details p .link", has_text=f"{part.name} · {part['name']}").click()
    expect(page.locator("#details .chips button")).to_have_count(int(part["size"]))


def test_imported_clusters_may_overlap(demo, visit):
    page = visit(demo, "imported")
    page.fill("#search", "SIM003")
    page.keyboard.press("Enter")
    expect(page.locator("#details p .link")).to_have_count(2)
    page.click("#details p .link >> nth=1")
    expect(page.locator("#details")).to_contain_text("“A” in its source")


def test_no_annotations_with_cuts_and_stability(bare, visit):
    ppidb.perturb(bare, seed_only=True, replicates=2, workers=ppidb.Workers(1))
    page = visit(bare)
    expect(page.locator("#overview")).to_contain_text("no annotations")
    expect(page.locator("#predictions, #accuracy")).to_have_count(0)
    expect(page.locator("#cuts .js-plotly-plot")).to_have_count(5)
    page.click("#leaders tr >> nth=0")
    expect(page.locator("#details")).to_contain_text("1.00 under seed")
