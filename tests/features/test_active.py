"""`active`, and the rank test of terms."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, mannwhitneyu, norm

import ppidb
from ppidb import PpidbError
from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.modules.response import Search, normal_scores, responding
from ppidb.algorithms.modules.shuffling import degree_strata, donors
from tests.lab import gaf, obo, tsv

N = 1500
NAMES = np.array([f"G{i:04d}" for i in range(N)])
UP, DOWN = range(1000, 1025), range(1100, 1125)
SETS = {"raised": UP, "nearly raised": UP[2:], "lowered": DOWN, "idle": range(1200, 1240)}
ONE = ppidb.Workers(1)


def network():
    graph = nx.barabasi_albert_graph(N, 3, seed=1)
    for nodes in (UP, DOWN):
        graph.add_edges_from((a, b) for a in nodes for b in nodes if 0 < b - a <= 3)
    return graph


def values():
    random = np.random.default_rng(1)
    stat = random.normal(size=N)
    stat[UP] += 3.5
    stat[DOWN] -= 3.5
    stat[UP[12]] = 0.95  # hardly responds, in the midst of those that do
    columns = {"stat": stat, "pvalue": 2 * norm.sf(abs(stat)), "noise_lfc": random.normal(size=N)}
    return pd.DataFrame({"gene": NAMES, "baseMean": random.gamma(2, 50, N)} | columns)


@pytest.fixture(scope="module")
def measured(new_lab):
    lab = new_lab()
    sets = {name: list(NAMES[nodes]) for name, nodes in SETS.items()} | {"all": list(NAMES)}
    edges = [(NAMES[a], NAMES[b]) for a, b in network().edges]
    ppidb.prepare(lab.db, [edges], annotations=sets, name="d")
    ppidb.load(lab.db, "table", values(), name="de")
    ppidb.active(lab.db, "de", "stat", permutations=199, run="signed")
    return lab


@pytest.fixture
def own(new_lab, measured):
    return new_lab(measured.db)


def overlap(row, nodes):
    found, planted = {*row["members"], *row["linkers"]}, set(NAMES[nodes])
    return len(found & planted) / len(found | planted)


def test_planted_sets_are_found_apart_and_labelled(measured):
    modules = {row["direction"]: row for row in measured.records("FROM modules('signed')")}
    assert min(overlap(modules["up"], UP), overlap(modules["down"], DOWN)) > 0.7
    assert [modules[side]["label"] for side in ("up", "down")] == ["raised", "lowered"]
    assert modules["up"]["p_fwer"] == 1 / 200
    stat = values().set_index("gene")["stat"]
    assert stat[modules["up"]["linkers"]].max() < stat[modules["up"]["members"]].min()


def test_modules_have_their_pictures_exports_and_methods(own):
    picture = ppidb.figure(own.db, "modules", own.folder / "m.svg").read_text("utf-8")
    assert all(text in picture for text in (">G1001</text>", "inker", ">stat</text>"))
    folder = ppidb.export(own.db, f"{own.folder}/tables/")
    members = pd.read_csv(folder / "module_members.tsv", sep="\t").set_index("protein")
    assert set(members["is_linker"]) == {True, False}
    assert "199 shuffles" in (folder / "methods.txt").read_text("utf-8")


def test_p_values_have_no_direction_unless_another_column_gives_it(own):
    for signs, expected in ((None, {None}), ("stat", {"up", "down"})):
        run = ppidb.active(own.db, "de", "pvalue", sign_from=signs, permutations=39)
        assert set(own.column("SELECT direction FROM module WHERE run = $r", r=run)) == expected
    with pytest.raises(PpidbError, match="--read-as"):
        ppidb.active(own.db, "de", "baseMean")
    with pytest.raises(PpidbError, match="nothing could pass"):
        ppidb.active(own.db, "de", "stat", permutations=19, alpha=0.01)


def test_ranks_find_what_their_p_values_find(own, caplog):
    table = values()
    ppidb.load(own.db, "table", table.assign(rank=table["pvalue"].rank()), name="ranked")
    runs = [ppidb.active(own.db, "ranked", name, permutations=39) for name in ("pvalue", "rank")]
    assert own.clusters(runs[0]) == own.clusters(runs[1]) != {}
    assert "The lowest rank is taken as the strongest" in caplog.text


FLIP = "UPDATE omics.de SET stat = -stat"


def test_modules_are_not_shown_once_their_column_is_edited(own, caplog):
    db, before = ppidb.open(own.db), ppidb.open(own.db).run("signed").modules()
    db.cluster("louvain", run="whole")
    db.sql(FLIP, write=True)
    run, out = db.run("signed"), own.folder
    for use in (
        run.clusters, run.modules, run.members, run.enrichment, run.summary, run.show,
        run.to_networkx, lambda: run.compare("whole"), lambda: run.score("de", "noise_lfc"),
        lambda: run.report(out / "r.html"), lambda: run.export(out / "m.xlsx"),
        lambda: db.figure("modules", out / "m.svg"),
    ):  # fmt: skip
        with pytest.raises(PpidbError, match="signed is out of date"):
            use()
    for use in (
        db.contents, db.session, lambda: db.sql("FROM modules('signed')"), lambda: db.show("G1001"),
        lambda: db.export(out / "copy.duckdb"),
        lambda: db.report(out / "r.html", "whole", no_predict=True),
    ):  # fmt: skip
        caplog.clear()
        use()
        assert "signed is out of date" in caplog.text
    assert "Modules that respond" not in (out / "r.html").read_text("utf-8")
    changed = "SELECT count(*) FROM changed_values('signed', 'omics.de', 'stat')"
    assert own.value(changed) == N
    db.sql(f"{FLIP}, noise_lfc = 0", write=True)
    assert own.value(changed) == 0
    pd.testing.assert_frame_equal(run.modules(), before)


def test_an_edited_table_is_scored_and_searched_afresh(own):
    ppidb.sql(own.db, FLIP, write=True)
    terms = ppidb.score(own.db, "de", "stat", terms=True).set_index("term")
    run = ppidb.open(own.db).active("de", "stat", permutations=39, run="signed", replace=True)
    modules = run.modules().set_index("label")
    assert terms["direction"]["raised"] == modules["direction"]["raised"] == "down"


@pytest.mark.parametrize(
    "edit",
    [
        FLIP,
        "UPDATE omics.de SET pvalue = NULL WHERE gene = 'G0007'",
        "DELETE FROM omics.de WHERE gene = 'G0007'",
        "INSERT INTO omics.de (gene, pvalue) VALUES ('G0007', 1)",
        "UPDATE omics.de SET gene = 'G0008' WHERE gene = 'G0007'",
        "ALTER TABLE omics.de DROP stat",
        "ALTER TABLE omics.de ADD row_group VARCHAR DEFAULT 'a'",
        "CREATE OR REPLACE TABLE omics.de AS FROM omics.de LIMIT 100",
        "DROP TABLE omics.de",
    ],
)
def test_any_edit_to_what_was_read_outdates_a_run(own, edit):
    run = ppidb.open(own.db).active("de", "pvalue", sign_from="stat", permutations=19)
    assert len(run.modules()) == 2
    ppidb.sql(own.db, edit, write=True)
    with pytest.raises(PpidbError, match="out of date"):
        run.modules()
    assert run.drop() == [("run", run.name)]


def test_finding_nothing_is_a_result(own):
    done = own.cli("active", "de", "noise_lfc", "--run", "none", "--permutations", 99)
    assert (done.returncode, own.clusters("none")) == (0, {})
    assert "0 modules" in done.stdout
    page = ppidb.report(own.db, own.folder / "r.html", "none", method="frequency")
    assert "No connected part of the network beat" in page.read_text("utf-8")


def test_runs_with_no_module_in_common_do_not_agree(own):
    ppidb.active(own.db, "de", "noise_lfc", permutations=39, run="none")
    ppidb.hits(own.db, {"up": list(NAMES[UP]), "down": list(NAMES[DOWN])}, permutations=19)
    for pair in (["up-modules", "down-modules"], ["signed", "none"]):
        (row,) = ppidb.compare(own.db, pair)["agreement"].to_dict("records")
        assert pd.isna(row["nmi"])
        assert row["overlapping_nmi"] == pytest.approx(0, abs=0.01)
    alike = ppidb.compare(own.db, ["signed", "up-modules"])["agreement"]
    assert 0.4 < alike["overlapping_nmi"][0] < 0.8


def test_a_table_of_lowered_genes_alone_has_nothing_raised(own, caplog):
    lowered = values().query("pvalue < 0.1 and stat < 0").rename(columns={"stat": "logFC"})
    ppidb.score(own.db, "de", "stat", terms=True)
    assert "only significant" not in caplog.text
    ppidb.load(own.db, "table", lowered, name="cut")
    assert ppidb.score(own.db, "cut", "logFC", terms=True)["direction"].isna().all()
    assert "only significant" in caplog.text


def test_clusters_that_mostly_overlap_are_one_finding(own):
    sets = {"whole": UP, "shifted": [*UP[5:], 1, 2, 3], "touching": [*UP[:3], *range(200, 204)]}
    rows = [(NAMES[node], name) for name, nodes in sets.items() for node in nodes]
    ppidb.load(own.db, "clusters", pd.DataFrame(rows, columns=["protein", "cluster"]), name="sets")
    found = ppidb.score(own.db, "de", "stat", "sets").set_index("size")
    assert found["overlaps_stronger_cluster"].fillna(0).to_dict() == {
        25: 0,
        23: found["cluster"][25],
        7: 0,
    }


def test_a_whole_table_is_no_list(own):
    with pytest.raises(PpidbError, match="all that were measured"):
        ppidb.hits(own.db, list(NAMES[:1200]))


def test_modules_get_no_q_on_what_chose_them(measured):
    for column, is_circular in {"stat": True, "pvalue": True, "noise_lfc": False}.items():
        assert ppidb.score(measured.db, "de", column, "signed")["q"].isna().all() == is_circular


@pytest.mark.parametrize("slope", [0, 2])
def test_shuffled_values_seldom_give_a_module(slope):
    graph = Graph.from_edges(N, list(network().edges))
    strata, random, n_found = degree_strata(graph.degrees()), np.random.default_rng(1), 0
    for _ in range(60):
        drawn = slope * np.log(graph.degrees()) + random.normal(size=N)
        search = Search(graph, {None: normal_scores(drawn, False)}, strata, 1)
        n_found += bool(responding(search, 19, 0.05, ONE))
    assert n_found <= 7


def test_shuffles_stay_within_strata_and_do_not_depend_on_the_workers():
    graph = Graph.from_edges(N, list(network().edges))
    strata = degree_strata(graph.degrees())
    rows = donors(strata, 1, range(5))
    assert (strata[rows] == strata).all()
    assert (np.sort(rows) == np.arange(N)).all()
    assert (rows != np.arange(N)).mean() > 0.9
    search = Search(graph, {"up": normal_scores(values()["stat"].to_numpy(), True)}, strata, 1)
    alone, shared = (responding(search, 120, 1, ppidb.Workers(n)) for n in (1, 2))
    assert [m.p_fwer for m in alone] == [m.p_fwer for m in shared] != []


def test_terms_are_ranked_as_by_scipy_and_reduced(measured):
    found = ppidb.score(measured.db, "de", ["stat", "pvalue"], terms=True, correlation=0)
    for column, rows in found.groupby("column"):
        own = values()[column].to_numpy()
        p = {name: mannwhitneyu(own[s], np.delete(own, s)).pvalue for name, s in SETS.items()}
        rows = rows.set_index("term").loc[[*p, "all"]]
        assert list(rows["p"]) == pytest.approx([*p.values(), 1], rel=1e-9, abs=0)
        assert list(rows["q"]) == pytest.approx(false_discovery_control(rows["p"]), rel=1e-9, abs=0)
    leading = found[found["is_leading"]].set_index(["column", "term"])["direction"]
    assert leading["stat"].to_dict() == {"raised": "up", "lowered": "down"}
    assert leading["pvalue"].isna().all()


def test_correlated_genes_are_allowed_for_as_by_limma(lab):
    """The values are those of cameraPR(use.ranks = TRUE) in limma."""
    stat = [(7 * i) % 23 - 11 + 6 * (i < 30) for i in range(300)]
    sets = {"first": list(NAMES[:30]), "wide": list(NAMES[10:150])}
    ppidb.prepare(lab.db, annotations=sets | {"all": list(NAMES[:300])}, no_network=True)
    ppidb.load(lab.db, "table", pd.DataFrame({"gene": NAMES[:300], "stat": stat}), name="de")
    p = ppidb.score(lab.db, "de", "stat", terms=True).set_index("term")["p"]
    assert [p["first"], p["wide"]] == pytest.approx([0.0002517877153975, 0.7653317008711], rel=1e-9)


def test_a_file_is_ranked_in_one_command_as_in_three(lab, new_lab):
    table = pd.DataFrame({"gene": NAMES[:300], "stat": np.arange(300) - 100})
    file = lab.write("de.csv", table.to_csv(index=False))
    sets = {"first": list(NAMES[:30]), "rest": list(NAMES[20:300])}
    ppidb.load(lab.db, "network", [(NAMES[0], NAMES[1])])  # which must not limit the genes
    ppidb.prepare(lab.db, annotations=sets, no_network=True)
    ppidb.load(lab.db, "table", file, name="three", dataset="genes")
    expected = ppidb.score(lab.db, "three", "stat", terms=True, dataset="genes")
    assert list(expected["background_size"]) == [300, 300]
    for db, given in ((lab.db, file), (lab.folder / "new.duckdb", file), (new_lab().db, table)):
        for _ in range(2):
            found = ppidb.score(db, given, "stat", terms=True, annotations=sets)
            pd.testing.assert_frame_equal(found, expected)
    lab.write("de.csv", table.assign(stat=-table["stat"]).to_csv(index=False))
    with pytest.raises(PpidbError, match="different content"):
        ppidb.score(lab.db, file, "stat", terms=True, annotations=sets)
    turned = ppidb.score(lab.db, file, "stat", terms=True, annotations=sets, replace=True)
    assert list(turned["median"]) == list(-expected["median"])


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("de.csv", {"terms": True}, "Give --annotations"),
        (
            "missing.csv",
            {"terms": True, "annotations": {"set": ["A", "B"]}},
            "missing.csv: no such file",
        ),
        ("de.csv", {"annotations": {"set": ["A", "B"]}}, "go with --terms"),
        ("de.csv", {"terms": True, "annotations": {"set": ["A", "B"]}, "dataset": "d"}, "not both"),
    ],
)
def test_ranking_a_file_says_what_is_wrong_and_leaves_nothing(
    tmp_path, monkeypatch, table, options, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "de.csv").write_text("gene,stat\nA,1\n")
    with pytest.raises(PpidbError, match=cause):
        ppidb.score("new.duckdb", table, "stat", **options)
    assert not (tmp_path / "new.duckdb").exists()


def test_a_file_that_is_ranked_on_terms_still_joins_to_the_clusters(lab, new_lab, caplog):
    genes = [f"G{i}" for i in range(12)]
    rows = [(f"ID{i}", f"GO:000000{1 + i % 2}", "", "IDA", gene) for i, gene in enumerate(genes)]
    given = {
        "ontology": lab.write("go.obo", obo({"GO:0000001": "", "GO:0000002": ""})),
        "annotations": lab.write("terms.gaf", gaf(rows)),
    }
    network = [(f"ID{i}", f"ID{i + 1}") for i in range(11)]
    table = lab.write("de.tsv", tsv([("gene", "stat"), *((g, i) for i, g in enumerate(genes))]))
    ppidb.prepare(lab.db, network, **given)
    assert len(ppidb.score(lab.db, table, "stat", terms=True, **given)) == 2
    assert set(lab.column("SELECT protein FROM omics.de")) == {row[0] for row in rows}
    assert "has the names of" not in caplog.text

    ppidb.score((other := new_lab()).db, table, "stat", terms=True, **given)
    ppidb.prepare(other.db, network, **given)
    assert "omics.de has the names of genes" in caplog.text


def test_a_column_on_which_no_term_can_be_tested_is_refused(lab):
    table = lab.write("de.tsv", "gene\tstat\nA\t1\nX\t2\nY\t3\n")
    with pytest.raises(PpidbError, match="has a value for 1 gene of"):
        ppidb.score(lab.db, table, "stat", terms=True, annotations={"set": list("ABC")})
