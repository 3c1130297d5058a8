"""`hits`, several sources of annotations, and the backgrounds of lists."""

import gzip
import shutil
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, fisher_exact, hypergeom

import ppidb
from ppidb import PpidbError
from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.modules.linking import Linking
from ppidb.algorithms.modules.random_lists import BATCH, RandomLists
from ppidb.algorithms.modules.shuffling import batches
from tests.lab import gaf, obo, tsv
from tests.real_data import real

GENES = [f"G{i:03d}" for i in range(200)]
TERMS = {"GO:0000001": "", "GO:0000002": "is_a: GO:0000001", "GO:0000003": "is_a: GO:0000001"}
DIRECT = {"GO:0000002": GENES[:12], "GO:0000003": GENES[10:60], "GO:0000001": GENES[60:180]}
SETS = {"twin": GENES[:11], "other": GENES[100:110], "late": GENES[175:190]}
CARRIERS = DIRECT | {"GO:0000001": GENES[:180]} | SETS
DOWN = [*GENES[:9], *GENES[100:106], "G195", "stranger"]
MEASURED = [*GENES[1:150], "G195", "G196", "stranger", "bystander"]


@pytest.fixture(scope="module")
def annotated(new_lab):
    """GO and a file of gene sets, with no network."""
    lab = new_lab()
    rows = [(f"id{g}", term, "", "IDA", g) for term, genes in DIRECT.items() for g in genes]
    lab.load("ontology", obo(TERMS), "go.obo")
    lab.load("annotations", gaf(rows), "go.gaf")
    lab.load("annotations", tsv([name, "na", *genes] for name, genes in SETS.items()), "sets.gmt")
    ppidb.prepare(lab.db, annotations=["go.gaf", "sets.gmt"], no_network=True)
    return lab


@pytest.fixture
def genes(new_lab, annotated):
    lab = new_lab(annotated.db)
    for name, names in {"down.txt": DOWN, "measured.txt": MEASURED}.items():
        lab.write(name, "\n".join(names) + "\n")
    return lab


def fisher(hits, background):
    """Each term's p and q, for the terms with a carrier in the background."""
    p = {}
    for term, carriers in CARRIERS.items():
        if own := set(carriers) & background:
            k, rest = len(own & hits), background - hits
            counts = [[k, len(hits) - k], [len(own & rest), len(rest - own)]]
            p[term] = fisher_exact(counts, "greater").pvalue
    return pd.DataFrame({"p": p}).assign(q=false_discovery_control(list(p.values())))


@pytest.mark.parametrize("background", [None, "measured.txt"])
def test_unannotated_genes_count_on_both_sides_or_on_neither(genes, background, caplog):
    given = background and genes.folder / background
    found = ppidb.hits(genes.db, genes.folder / "down.txt", background=given)
    whole = {*DOWN, *MEASURED} if background else set(GENES[:190])
    hits = whole.intersection(DOWN)
    tests = found["all"].set_index("term")
    sizes = set(zip(tests["list_size"], tests["background_size"], strict=True))
    assert sizes == {(17, 154) if background else (15, 190)}
    expected = fisher(hits, whole).loc[tests.index]
    pd.testing.assert_frame_equal(tests[["p", "q"]], expected, rtol=1e-9, atol=0, check_names=False)
    assert tests["source"].to_dict() == {
        term: "sets.gmt" if term in SETS else "go.gaf" for term in tests.index
    }
    (summary,) = found["summary"].to_dict("records")
    assert (summary["n_added"], summary["n_left_out"]) == ((1, 0) if background else (0, 2))
    assert ("added" if background else "15 of its 17 genes that are annotated") in caplog.text
    page = ppidb.report(genes.db, genes.folder / "r.html").read_text("utf-8")
    assert ("The 15 that are annotated were tested" in page) == (not background)


def test_terms_are_reduced_across_sources(genes):
    terms = ppidb.hits(genes.db, DOWN)["terms"]
    assert list(terms["term"]) == ["twin", "other"]
    assert list(terms["also"][0]) == ["name of GO:0000002"]


def test_several_lists_stand_side_by_side_and_get_a_report(genes):
    genes.write("up.txt", "\n".join(GENES[176:186]))
    done = genes.cli("hits", "down.txt", "up.txt", "--report", "lists.html")
    assert done.returncode == 0, done.stderr
    assert "late" in done.stdout.partition("Side by side")[2]
    page = (genes.folder / "lists.html").read_text("utf-8")
    assert all(part in page for part in ('data-figure="lists-side-by-side"', "Fisher", "up.txt"))
    for kind in ("terms", "heatmap"):
        path = ppidb.figure(genes.db, kind, genes.folder / "f.svg", lists=["down", "up"])
        assert ">twin</text>" in path.read_text("utf-8")
    table = ppidb.export(genes.db, genes.folder / "t.tsv", table="list_terms")
    assert set(pd.read_csv(table, sep="\t")["list"]) == {"down", "up"}


def test_a_list_keeps_its_background_and_goes_with_it(genes):
    listed = genes.folder / "down.txt"
    first = ppidb.hits(genes.db, listed, background=genes.folder / "measured.txt")
    pd.testing.assert_frame_equal(ppidb.hits(genes.db, listed)["summary"], first["summary"])
    assert ("list", "down") in ppidb.drop(genes.db, "measured.txt", cascade=True)


def test_names_as_people_give_them(genes):
    messy = {"a": [name.lower() for name in DOWN[:-1]] + ["idG000", "stranger"], "b": set(DOWN)}
    tests = ppidb.hits(genes.db, messy)["all"].pivot(index="term", columns="list", values="p")
    assert list(tests["a"]) == list(tests["b"])


@pytest.mark.parametrize(
    ("listed", "options", "message"),
    [
        (["Ab1", "Cd2"], {}, "No name in"),
        (DOWN, {"background": GENES[105:130]}, "cannot be their background"),
        (DOWN, {"background": DOWN}, "nothing can be enriched"),
    ],
)
def test_a_refusal_leaves_nothing(genes, listed, options, message):
    before = genes.snapshot()
    with pytest.raises(PpidbError, match=message):
        ppidb.hits(genes.db, listed, **options)
    assert genes.snapshot() == before


def network():
    """Two cliques that only G150 joins, a hub that touches everything, and a ring."""
    cliques = [*combinations(GENES[:5], 2), *combinations(GENES[5:9], 2)]
    ring = [(GENES[i], GENES[i + step]) for i in range(20, 148) for step in (1, 2)]
    dense = list(combinations(GENES[160:175], 2))
    hub = [("G199", gene) for gene in GENES[:9] + GENES[20:150]]
    return [*cliques, ("G150", "G000"), ("G150", "G005"), *ring, *dense, *hub]


def test_modules_have_linkers_but_no_hub_and_no_test_of_their_own(genes):
    given = {"networks": [network()], "annotations": ["go.gaf", "sets.gmt"]}
    found = ppidb.hits(genes.db, {"joined": GENES[:9], "apart": GENES[20:60:3]}, **given)
    (module,) = found["modules"].to_dict("records")
    assert (list(module["members"]), list(module["linkers"])) == (GENES[:9], ["G150"])
    summary = found["summary"].set_index("list")
    assert summary["n_interactions"].to_dict() == {"joined": 16, "apart": 0}
    assert summary["p_interactions"]["joined"] < 0.01 < 0.99 < summary["p_interactions"]["apart"]
    ppidb.load(genes.db, "table", pd.DataFrame({"gene": GENES, "lfc": range(200)}), name="de",
               dataset=summary["dataset"]["joined"])  # fmt: skip
    assert ppidb.score(genes.db, "de", "lfc", module["run"])["q"].isna().all()


def test_unannotated_proteins_of_a_network_change_no_term_and_stay_in_modules(genes):
    strangers = [("new1", "G000"), ("new1", "G001"), ("new2", "G030"), ("new3", "new1")]
    given = {"networks": [network() + strangers], "annotations": ["go.gaf", "sets.gmt"]}
    found = ppidb.hits(genes.db, {"own": [*GENES[:5], "new1"], "bare": ["new1", "new3"]}, **given)
    tests = found["all"].set_index("term")
    expected = fisher(set(GENES[:5]), set(GENES[:190]))["p"][tests.index]
    assert list(tests["p"]) == pytest.approx(list(expected), rel=1e-9, abs=0)
    assert list(found["modules"]["members"][0]) == [*GENES[:5], "new1"]
    assert list(found["summary"]["list_size"]) == [5, 0]
    drawn_from = genes.column("SELECT protein FROM list_background WHERE list = 'own'")
    assert set(drawn_from) == {gene for pair in network() + strangers for gene in pair}


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"dataset": "b"}, "down-b"),
        ({"background": MEASURED}, "down-2"),
        ({"max_term_size": 100}, "down-2"),
        ({"seed": 7}, "down-2"),
        ({"permutations": 39}, "down-2"),
    ],
)
def test_another_test_of_a_list_drops_nothing_unless_asked(genes, change, name):
    for dataset, edges in {"a": network(), "b": network()[1:]}.items():
        ppidb.prepare(genes.db, [edges], annotations=["go.gaf", "sets.gmt"], name=dataset)

    def test(**options):
        options = {"dataset": "a", "permutations": 19} | options
        return ppidb.hits(genes.db, genes.folder / "down.txt", **options)["summary"]["list"][0]

    assert test() == "down"
    ppidb.enrich(genes.db, "down-modules", permutations=20)
    before = set(genes.rows("FROM catalog"))
    assert test(**change) == name
    both = set(genes.rows("FROM catalog"))
    assert before < both
    assert [test(**change), test()] == [name, name if "background" in change else "down"]
    assert set(genes.rows("FROM catalog")) == both
    assert test(replace=True) == "down"
    left = genes.rows("SELECT list, run FROM list_connectivity ORDER BY list")
    assert left == [("down", "down-modules"), *[(name, f"{name}-modules")] * ("dataset" in change)]
    assert before <= set(genes.rows("FROM catalog"))


def test_other_genes_take_a_lists_name_only_on_request(genes):
    ppidb.hits(genes.db, {"mine": DOWN})
    with pytest.raises(PpidbError, match="--replace"):
        ppidb.hits(genes.db, {"mine": GENES[:5]})
    ppidb.hits(genes.db, {"mine": GENES[:5]}, replace=True)
    assert genes.rows("SELECT list, list_size FROM gene_list") == [("mine", 5)]


NAMES = np.array([f"P{i:04d}" for i in range(1600)])
COMPLEXES = {f"complex {i}": range(8 * i, 8 * i + 8) for i in range(200)}
CLIQUES = [pair for nodes in COMPLEXES.values() for pair in combinations(nodes, 2)]


@pytest.fixture
def complexes(lab):
    """Each complex is a clique and a term, so that any module lies within a term."""
    sets = {name: list(NAMES[nodes]) for name, nodes in COMPLEXES.items()}
    ppidb.prepare(lab.db, [[(NAMES[a], NAMES[b]) for a, b in CLIQUES]], annotations=sets)
    return lab


def test_the_modules_of_random_lists_get_no_label(complexes):
    random = np.random.default_rng(1)
    lists = {f"l{i}": list(random.choice(NAMES, 160, replace=False)) for i in range(6)}
    modules = ppidb.hits(complexes.db, lists, permutations=19)["modules"]
    assert complexes.value("SELECT count(*) FROM enrichment WHERE q < 0.001") == len(modules) > 30
    assert modules[["label", "q"]].isna().all(axis=None)
    known = {f"known {name}": list(NAMES[nodes]) for name, nodes in COMPLEXES.items()}
    ppidb.compare(complexes.db, "l0-modules", complexes=known)
    assert complexes.rows("FROM cluster_namesake")
    assert complexes.rows("FROM cluster_label WHERE label IS NOT NULL") == []


def test_a_term_of_a_module_is_set_against_the_best_of_each_random_list(complexes):
    is_hit = np.random.default_rng(2).random(len(NAMES)) < 0.1
    is_hit[:7] = True
    found = ppidb.hits(complexes.db, list(NAMES[is_hit]), permutations=19, seed=3)["modules"]
    assert list(found["label"].dropna()) == ["complex 0"]

    graph = Graph.from_edges(len(NAMES), CLIQUES)
    random = RandomLists.like(linking := Linking(graph), np.arange(graph.n), is_hit, 3)

    def chances(hits):
        """Of so many carriers in the module, or in the list: whichever is likelier."""
        own = {}
        for module in linking.modules(np.flatnonzero(hits), 3):
            name, size = f"complex {module.nodes[0] // 8}", len(module.nodes)
            counts = [size, hits[COMPLEXES[name]].sum()]
            own[name] = hypergeom.pmf(counts, graph.n, 8, [size, hits.sum()]).max()
        return own

    rows = np.vstack([random.drawn(batch) for batch in batches(200, BATCH)])
    drawn = [np.isin(np.arange(graph.n), row) for row in rows]
    best = np.array([min(chances(hits).values(), default=1) for hits in drawn])
    expected = {t: (1 + (best <= p * 1.000001).sum()) / 201 for t, p in chances(is_hit).items()}
    assert len(set(expected.values())) > 2
    assert dict(complexes.rows("SELECT term, p_shuffled FROM enrichment")) == expected


def test_enrich_counts_members_outside_the_network_and_is_no_default_run(genes):
    dataset = ppidb.prepare(genes.db, [network()], annotations=["go.gaf", "sets.gmt"])
    run = ppidb.cluster(genes.db, "louvain", dataset=dataset)
    hits, whole = {*GENES[:12], "G101"}, set(GENES[:198])
    tests = ppidb.enrich(genes.db, proteins=hits, background=whole, dataset=dataset, show="all")
    expected = fisher(hits, whole)["p"][tests["term"]]
    assert list(tests["p"]) == pytest.approx(list(expected), rel=1e-9, abs=0)
    assert ppidb.open(genes.db).run().name == run
    with pytest.raises(PpidbError, match="background"):
        ppidb.enrich(genes.db, run, background=GENES[:20])
    assert genes.column("SELECT background FROM enrichment_setting WHERE run = $r", r=run) == [
        "all"
    ]


def test_selected_proteins_are_tested_against_those_they_were_chosen_from(genes):
    given = {"annotations": ["go.gaf", "sets.gmt"], "proteins": GENES[:9]}
    run = ppidb.cluster(genes.db, "louvain", dataset=ppidb.prepare(genes.db, [network()], **given))
    tests = ppidb.enrich(genes.db, run)
    assert set(tests["background_size"]) == {len({gene for pair in network() for gene in pair})}
    assert ppidb.clusters(genes.db, run)["label"].notna().all()


def test_the_lowered_genes_of_a_real_table(lab):
    goatools = pytest.importorskip("goatools.go_enrichment")
    from goatools.obo_parser import GODag

    table = pd.read_csv(real("human/GSE37704_deseq_results.csv.gz")).dropna(subset="symbol")
    found = ppidb.hits(
        lab.db,
        list(table[table["log2FoldChange"] < -1].nsmallest(250, "stat")["symbol"]),
        background=list(table["symbol"][table["padj"].notna()]),
        ontology=(go := real("go/go_2019-01-27.obo.gz")),
        annotations=real("human/goa_human_2019-01-14.gaf.gz"),
        aliases=real("human/hgnc_ids.tsv.gz"),
    )
    tests = found["all"].set_index("term")
    mitotic = tests.loc["GO:0000278"]
    assert (mitotic["hits"], mitotic["list_size"]) == (56, 250)
    assert mitotic["p"] == pytest.approx(1.4e-24, rel=0.1, abs=0)
    assert found["terms"]["term_name"][0] == "cell division"

    with gzip.open(go) as packed, (plain := lab.folder / "go.obo").open("wb") as file:
        shutil.copyfileobj(packed, file)
    direct = {}
    for symbol, term in lab.rows(
        """SELECT symbol, term FROM annotation JOIN product USING (annotations, product)
           WHERE NOT negated AND evidence_code <> 'ND' AND symbol NOTNULL"""
    ):
        direct.setdefault(symbol, set()).add(term)
    hits = set(table["symbol"][:4000:20]) & set(direct)
    whole = set(table["symbol"][:4000]) & set(direct)
    dag = GODag(str(plain), optional_attrs={"relationship"}, prt=None)
    for term in dag.values():  # this release has links between aspects, which go-basic lacks
        wholes = term.relationship.get("part_of", set())
        wholes -= {other for other in wholes if other.namespace != term.namespace}
    study = goatools.GOEnrichmentStudy(
        whole, {gene: direct[gene] for gene in whole}, dag, relationships={"part_of"}, log=None
    )
    theirs = {row.GO: row for row in study.run_study(hits, prt=None) if row.study_count}
    ours = ppidb.hits(lab.db, sorted(hits), background=sorted(whole))["all"]
    assert len(ours) > 2000
    for row in ours.itertuples():
        peer = theirs[row.term]
        assert (row.hits, row.list_size) == peer.ratio_in_study
        assert (row.term_size, row.background_size) == peer.ratio_in_pop
        if row.term_size < 15 and row.hits > 1:  # where its two-sided test has one tail only
            assert row.p == pytest.approx(peer.p_uncorrected, rel=1e-9)


@pytest.mark.parametrize("background", [None, MEASURED])
def test_lists_that_are_tested_together_get_what_each_would_alone(new_lab, annotated, background):
    lists = {"down": DOWN, "added": [*GENES[140:154], "newcomer"], "few": ["G195", "G185", "G003"]}
    options = {"background": background, "min_term_size": 2, "max_term_size": 100}
    together = ppidb.hits(new_lab(annotated.db).db, lists, **options)
    alone = [ppidb.hits(new_lab(annotated.db).db, {n: own}, **options) for n, own in lists.items()]
    for name in ("terms", "all", "summary", "genes"):
        expected = [
            line for own in alone for line in own[name].to_csv(index=False).splitlines()[1:]
        ]
        assert together[name].to_csv(index=False).splitlines()[1:] == expected != []
