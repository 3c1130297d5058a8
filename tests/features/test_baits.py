"""What each bait caught, against SciPy, and on its way to the other outputs."""

import re
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest
from scipy.stats import false_discovery_control, hypergeom

import ppidb
from tests import screen
from tests.lab import gaf, obo, tsv
from tests.real_data import real
from tests.screen import BACKGROUND, PORE, RING

DETECTED = {*RING, *PORE, *BACKGROUND, "EGFR"}
REFERENCE = "RING1\tYAP1\nRING1\tRING2\nRING2\tRING3\nRING3\tELSEWHERE\nGRB2\tEGFR\n"


@pytest.fixture(scope="module")
def done(new_lab):
    lab = new_lab()
    reference = lab.write("reference.tsv", REFERENCE)
    screen.prepare(lab)
    ppidb.prepare(lab.db, "network.txt", published=reference, name="both")
    ppidb.cluster(lab.db, dataset="both", cluster_fdr=1)
    ppidb.baits(lab.db, complexes=lab.write("complexes.gmt", screen.COMPLEXES))
    ppidb.diff(lab.db, "default", "HeLa")
    return lab


def prey_of(lab):
    query = "SELECT bait, condition, list(prey) FROM bait_prey WHERE dataset = 'both' GROUP BY ALL"
    return {(bait, condition): set(prey) for bait, condition, prey in lab.rows(query)}


@pytest.mark.parametrize(
    ("view", "sets"),
    [
        (
            "complex, shared, p, q FROM bait_complex",
            {"ring": RING, "pore": PORE, "bg": BACKGROUND[:9]},
        ),
        (
            "term, hits, p, q FROM bait_term",
            {"GO:0000001": DETECTED, "GO:0000002": RING, "GO:0000003": PORE + BACKGROUND[:2]},
        ),
    ],
)
def test_the_tests_agree_with_scipy(done, view, sets):
    expected = {}
    for key, prey in prey_of(done).items():
        hits = {name: len(prey.intersection(own)) for name, own in sets.items()}
        p = [hypergeom.sf(hits[n] - 1, len(DETECTED), len(sets[n]), len(prey)) for n in sets]
        for name, *tests in zip(sets, p, false_discovery_control(p), strict=True):
            if hits[name]:
                expected[*key, name] = pytest.approx([hits[name], *tests])
    assert {
        tuple(row[:3]): row[3:] for row in done.rows(f"SELECT bait, condition, {view}")
    } == expected
    assert len(expected) > 5


def test_the_summary_names_what_was_caught(done):
    tables = ppidb.baits(done.db)
    row = tables["summary"].set_index(["bait", "condition"]).loc["YAP1", "default"]
    assert (row["n_prey"], row["n_known"]) == (8, 1)
    assert (list(row["complexes"]), list(row["terms"])) == (
        ["ring (5/8)", "bg (3/9, n.s.)"], ["name of GO:0000002 (5)"],
    )  # fmt: skip
    known = tables["prey"].query("novelty == 'known'")
    assert known[["bait", "prey"]].to_numpy().tolist() == [["GRB2", "EGFR"], ["YAP1", "RING1"]]
    clusters, prey = done.clusters(done.value("SELECT run FROM run")), prey_of(done)
    assert len(tables["clusters"])
    for row in tables["clusters"].itertuples():
        assert set(row.prey) == clusters[row.cluster] & prey[row.bait, row.condition]


def test_another_organisms_complexes_are_not_taken_unasked(lab):
    for taxon, (bait, *prey) in {559292: "ABCD", 9606: "WXYZ"}.items():
        rows = [(name, "GO:0000001", "", "IDA", None, "", taxon) for name in [bait, *prey]]
        network = lab.write(f"{taxon}.tsv", tsv([("bait", "prey"), *((bait, p) for p in prey)]))
        terms = {"annotations": lab.write(f"{taxon}.gaf", gaf(rows)), "name": f"d{taxon}"}
        ppidb.prepare(
            lab.db, network, ontology=lab.write("go.obo", obo({"GO:0000001": ""})), **terms
        )
    assert len(ppidb.baits(lab.db, "d559292", complexes={"abc": list("ABC")})["complexes"])
    found = ppidb.baits(lab.db, "d9606")
    assert (len(found["prey"]), len(found["complexes"])) == (3, 0)


def test_a_family_of_complexes_has_one_name(lab):
    core, large = RING[:5], [*RING[:5], *BACKGROUND[10:30]]
    sets = {name: [*core, own] for name, own in zip("ABC", BACKGROUND, strict=False)}
    sets |= {"pore": PORE, "large": large}
    caught = {"x": sets["A"], "y": sets["B"][1:], "z": sets["C"][2:] + PORE}
    rows = [row for line, own in caught.items() for row in screen.pulled(f"YAP1_{line}", own)]
    rows += screen.pulled("EGFR_x", sets["B"][:2] + sets["B"][3:]) + screen.pulled("MYC_x", large)
    screen.prepare(lab, tsv([screen.HEADER, *rows]))
    catalogue = lab.write("sets.gmt", tsv([name, "", *own] for name, own in sets.items()))
    found = ppidb.baits(lab.db, complexes=catalogue)
    assert [list(own) for own in found["summary"]["complexes"]] == [
        ["B (5/6)"], ["large (25/25)"], ["B (5/6)"], ["B (5/6)"], ["pore (5/5)", "B (3/6, n.s.)"],
    ]  # fmt: skip
    best = found["complexes"].query("bait == 'YAP1' and named_as == 'B'")
    assert best["complex_name"].tolist() == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("second", "names"), [("YAP1_y", ["few", "few"]), ("MYC_x", ["few", "many"])]
)
def test_unlike_complexes_share_a_name_only_for_one_baits_prey(lab, second, names):
    sets = {"few": RING[:5], "many": [*RING[:4], *BACKGROUND[:6]], "pore": PORE}
    rows = screen.pulled("YAP1_x", RING[:5]) + screen.pulled(second, sets["many"][:6])
    screen.prepare(lab, tsv([screen.HEADER, *rows, *screen.pulled("EGFR_y", PORE)]))
    catalogue = lab.write("sets.gmt", tsv([name, "", *own] for name, own in sets.items()))
    found = ppidb.baits(lab.db, complexes=catalogue)["complexes"].query("bait != 'EGFR'")
    assert sorted(found.query("is_leading")["complex_name"]) == names


def test_published_edges_add_no_protein(done):
    own, both = (
        {*done.column("SELECT protein FROM protein WHERE dataset = $d", d=d)} for d in ("d", "both")
    )
    assert own == both
    assert done.column("SELECT DISTINCT known FROM bait_prey WHERE dataset = 'd'") == [None]


def test_a_background_is_a_source_like_any_other(new_lab, done):
    lab, size = new_lab(done.db), "SELECT DISTINCT background_size FROM bait_complex"
    ppidb.baits(lab.db, background=lab.write("seen.txt", "\n".join([*RING, *PORE, "RING7", "MYC"])))
    assert lab.value(size) == len(RING + PORE) + 2 + len(BACKGROUND[:4]) + 1
    assert lab.value("SELECT DISTINCT n_detected FROM bait_complex WHERE complex = 'ring'") == 7
    ppidb.drop(lab.db, "seen.txt", cascade=True)  # the clusters' background too
    ppidb.baits(lab.db)
    assert lab.value(size) == len(DETECTED)
    with pytest.raises(ppidb.PpidbError, match="lacks 14 of the 15 prey"):
        ppidb.baits(lab.db, background=["RING1", "MYC"])
    with pytest.raises(ppidb.PpidbError, match="the screen itself"):
        ppidb.baits(lab.db, known="network.txt")


def test_a_network_without_baits_is_refused(copy):
    with pytest.raises(ppidb.PpidbError, match="--columns bait=1,prey=2"):
        ppidb.baits(copy.db)


def test_edges_remember_their_networks_in_the_exports(new_lab, done):
    lab = new_lab(done.db)
    book = openpyxl.load_workbook(ppidb.export(lab.db, lab.folder / "a.xlsx", method="prior"))
    assert {"baits", "bait_prey", "bait_complexes", "bait_terms", "pair_changes"} < {
        *book.sheetnames
    }
    edges = {row[:2]: row[6] for row in book["interactions"].iter_rows(values_only=True)}
    assert edges["RING1", "YAP1"] == "network.txt|reference.tsv"
    graph = nx.read_graphml(ppidb.export(lab.db, lab.folder / "a.graphml"))
    assert graph.edges["RING1", "RING2"] == {
        "weight": 1,
        "n_evidence": 1,
        "networks": "reference.tsv",
    }
    assert graph.edges["EGFR", "PORE2"]["conditions"] == "HeLa|default"
    assert {name for name, is_bait in graph.nodes("is_bait") if is_bait} == {"YAP1", "EGFR", "GRB2"}
    assert '"networks":["reference.tsv"]' in ppidb.export(lab.db, lab.folder / "a.cx2").read_text()


def texts(svg):
    return {
        node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    }


def test_figures_have_editable_text_and_repeat(done, tmp_path):
    def drawn(kind, name="a.svg", **options):
        return ppidb.figure(done.db, kind, tmp_path / name, **options).read_bytes()

    assert {"YAP1 · HeLa", "RING5", "FDR ≤ 0.01", "Mean spectral count"} < texts(
        dots := drawn("dotplot")
    )
    assert "RING6" not in texts(dots)
    assert drawn("dotplot") == dots
    assert "PORE1" not in texts(drawn("dotplot", baits="yap1"))
    assert {"YAP1: 8 prey", "ring", "Known", "Between prey"} < texts(drawn("bait"))
    assert any(text.startswith("Lost (") for text in texts(drawn("diff")))
    assert drawn("bait", "a.pdf", baits="EGFR_Hela").startswith(b"%PDF")
    assert drawn("diff", "a.png", cluster=1).startswith(b"\x89PNG")
    for kind, options, cause in [
        ("bait", {"baits": "nobody"}, "It has: EGFR, GRB2, YAP1"),
        ("diff", {"cluster": 999}, "No cluster 999"),
        ("dotplot", {"cluster": 1}, "--cluster does not go"),
        ("dotplot", {"name": "a.jpg"}, "svg, pdf or png"),
    ]:
        with pytest.raises(ppidb.PpidbError, match=cause):
            drawn(kind, **options)


def test_names_stay_text_in_the_report(lab):
    names = ["<script>alert(1)</script>", r"$\frac{a$", "a&b"]
    rows = [(names[0], prey, line) for prey in (*names[1:], "c", "d") for line in ("<i>x", "y")]
    lab.dataset(tsv([("bait", "prey", "condition"), *rows[1:]]))
    ppidb.cluster(lab.db, cluster_fdr=1)
    ppidb.diff(lab.db, "<i>x", "y")
    page = ppidb.report(lab.db, lab.folder / "a.html").read_text()
    assert "<script>alert" not in page
    assert "From &lt;i&gt;x to y" in page
    sections = re.findall(r'<section id="(?:baits|changes)".*?</section>', page, re.S)
    pictures = re.findall(r"<svg.*?</svg>", "".join(sections), re.S)
    assert len(pictures) == 5
    assert set(names[1:]) < texts(pictures[0])


def test_one_command_shows_what_nsp8_catches(lab):
    result = lab.cli(
        "analyze", real("screens/gordon2020_high_confidence.tsv"),
        "--ontology", real("go/go_2019-01-27.obo.gz"),
        "--annotations", real("human/goa_human_2019-01-14.gaf.gz"),
        "--complexes", real("human/corum_coreComplexes.txt.gz"),
    )  # fmt: skip
    own = result.stdout.partition("SARS-CoV2 nsp8: 24 prey")[2].partition("SARS-CoV2")[0]
    assert "Exosome (4/11)" in own
    assert "signal recognition particle" in own
