"""The manual's worked examples have the numbers that ppidb computes."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import binom

import ppidb
from ppidb.algorithms import counts
from ppidb.algorithms.clustering.decoys import Decoys, Found
from ppidb.algorithms.clustering.evidence import Null, log_choose, surprise
from ppidb.algorithms.clustering.girvan_newman import removal_order
from ppidb.algorithms.graphs import functional
from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.graphs.merging import merge
from ppidb.algorithms.modules.response import Search
from ppidb.algorithms.modules.shuffling import degree_strata
from ppidb.algorithms.prediction.trial import Tally
from ppidb.algorithms.workers import ALONE
from tests.lab import chain, tsv
from tests.real_data import real
from tests.test_docs import ROOT, blocks


def says(page, words):
    """Whether a page has these words, however they are spaced."""
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    return " ".join(words.split()) in " ".join(text.split())


def table(page, heading):
    """The cells of the table that has this heading, row by row."""
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    (rows,) = re.findall(rf"^.*\| {re.escape(heading)} \|.*\n\|[-:|]+\n((?:\|.*\n)+)", text, re.M)
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def test_the_fdr_of_five_clusters():
    def found(*evidence):
        return Found(np.array(evidence, float), np.full(len(evidence), 5))

    rows = table("clusters", "FDR(t)")
    assert says(
        "clusters", "25 rewired copies give nine decoys in all, with evidence 8, 7, 5, 4, 4"
    )
    copies = [found(8, 7, 5, 4, 4, 3, 3, 2, 2), *[found()] * 24]
    clusters = found(*(row[0] for row in rows))
    decoys = Decoys(copies.__getitem__, 1000, ALONE).enough_for(clusters, 0.05)
    assert len(decoys.copies) == 25
    assert [f"{fdr:.3f}" for fdr in decoys.fdr(clusters, clusters)] == [row[-1] for row in rows]


def test_the_evidence_of_a_clique():
    edges = [pair for i in range(0, 1000, 4) for pair in combinations(range(i, i + 4), 2)]
    null = Null.of(Graph.from_edges(1000, edges), np.ones((len(edges), 1)), is_cluster=False)
    found, choices = surprise(null, np.arange(4), np.arange(4)), log_choose(1000, 4)
    assert says("clusters", f"= {found:.1f} − {choices:.1f} = {found - choices:.0f}")


def test_the_weights_of_two_networks():
    triangle = Graph.from_edges(6, [(0, 1), (0, 2), (1, 2)], [0.5, 1, 1])
    merged = merge([triangle, Graph.from_edges(6, [(0, 1), (2, 3), (4, 5)])])
    assert merged.confirmed == pytest.approx([1 / 3, 1 / 3])
    assert merged.graph.weights[1:] == pytest.approx([1, 1, 0.2, 0.2])
    assert says("clusters", f"1 − 0.5 × 0.8 = {merged.graph.weights[0]:.1f}")


def test_known_or_new(lab):
    others = [f"P{i}" for i in range(20)]
    examples = [
        (status, example.replace("A to F, and 20 others", " ".join([*"ABCDEF", *others])).split())
        for status, _, example in table("clusters", "The cluster | For example")
        if example
    ]
    lab.dataset(chain([*"ABCDEFXYZ", *others]))
    lab.load("complexes", tsv([("protein", "complex"), *((name, "six") for name in "ABCDEF")]))
    ppidb.load(lab.db, "clusters", [members for _, members in examples], name="given")
    ppidb.compare(lab.db, complexes="complexes")
    found = lab.rows(
        """SELECT status, list(protein ORDER BY protein)
           FROM cluster_complex JOIN cluster_member USING (run, cluster) GROUP BY cluster, status"""
    )
    assert sorted(found) == sorted((status, sorted(members)) for status, members in examples)


def test_the_interval_of_a_rate(memory):
    low, high = memory.rows(
        "SELECT wilson_limit(11 / 169, 169, -1), wilson_limit(11 / 169, 169, 1)"
    )[0]
    assert says("prediction", f"interval for 11 of 169 is {low:.2f} to {high:.2f}")


def test_a_deseq2_table_joins_to_clusters_row_for_row(lab):
    ppidb.demo(lab.db)
    genes = [*lab.column("SELECT protein FROM protein"), "ELSEWHERE"]
    rows = "".join(f'"{gene}",100,{i / 100 - 1},NA\n' for i, gene in enumerate(genes))
    lab.load("table", '"","baseMean","log2FoldChange","padj"\n' + rows, name="de.csv")
    ppidb.cluster(lab.db, "leiden")
    ((_, query),) = blocks("docs/clusters.md", "sql")
    joined = lab.records(query)
    assert len(joined) == len(genes)
    homes = lab.rows("SELECT protein, cluster FROM protein_cluster WHERE run = 'demo'")
    assert {row["protein"]: row["cluster"] for row in joined} == dict(homes) | {None: None}
    assert all(bool(row["cluster"]) == bool(row["cluster_name"]) for row in joined)


@pytest.mark.closed
def test_what_is_quoted_of_krogans_network(lab):
    summary = lab.cli(
        *("analyze", real("yeast/networks/krogan2006_core.txt"), "--run", "krogan", "--no-predict"),
        *("--ontology", real("go/go-basic_2026-05-19.obo.gz")),
        *("--annotations", real("yeast/annotations/sgd_2026-01-27.gaf.gz")),
    )
    printed = " ".join((summary.stdout + lab.cli("clusters").stdout).split())
    ((_, readme),) = blocks("README.md", "console")
    _, tree = blocks("docs/clusters.md", "text")[0]
    for line in readme.splitlines()[1:] + tree.splitlines():
        assert " ".join(line.split()) in printed
    for name, hits, term_size, q, _, fit in table("clusters", "Fit"):
        found = lab.rows(
            """SELECT hits, term_size, printf('%.0e', q), printf('%.2f', fit) FROM cluster_term_fit
               WHERE cluster = 23 AND term_name = $name""",
            name=name,
        )
        assert found == [(int(hits), int(term_size), q, fit.split()[-1])]


def test_variants_of_a_complex_share_a_name(lab):
    caught = {"ONE": "ABCF", "TWO": "ABCG", "THREE": "DEXYZ"}
    lab.dataset(tsv([("bait", "prey"), *((b, p) for b, prey in caught.items() for p in prey)]))
    variants = {"first": "ABCDEF", "second": "ABCDEG"}
    rows = ((protein, name) for name, members in variants.items() for protein in members)
    lab.load("complexes", tsv([("protein", "complex"), *rows]))
    ppidb.baits(lab.db, complexes="complexes")
    found = lab.rows(
        """SELECT complex_name, named_as FROM baits_complexes('d')
           WHERE named_as IS NOT NULL AND bait <> 'THREE' ORDER BY bait"""
    )
    assert found == [("first", "first"), ("second", "first")]


def test_a_change_in_counts():
    for dispersion, _, shape, p in table("screens", "α and β"):
        alpha, beta = counts._shapes(np.zeros(1), np.array([float(dispersion)]))
        assert alpha == beta == pytest.approx(float(shape), abs=0.05)
        assert f"{counts.p_values(np.array([20]), np.array([2]), alpha, beta)[0]:.2g}" == p


def test_a_change_in_a_cluster():
    assert says("screens", f"P(at most 2 of 8) = {2 * binom.cdf(2, 8, 0.7):.2g}")
    assert says("screens", f"P(at most 1 of 4) = {2 * binom.cdf(1, 4, 0.7):.2g}")


def test_the_rank_test(lab):
    values = dict(
        zip("ABCDEFGHIJ", [2.1, 1.7, 0.9, 1.2, 0.4, 0.1, -0.2, -0.5, -0.8, -1.5], strict=True)
    )
    lab.dataset(chain(values))
    lab.load("table", tsv([("gene", "change"), *values.items()]), name="de.tsv")
    ppidb.load(lab.db, "clusters", [list("ABC")], name="given")
    query = "SELECT u, p FROM cluster_scores('given', 'omics.de', 'change', correlation := $r)"
    ((u, p),), ((_, allowing),) = lab.rows(query, r=0), lab.rows(query, r=0.01)
    assert says("lists", f"U = 26 − 6 = {u:g},") and says("lists", f"2.05, and p = {p:.3f}")
    assert says("lists", f"moves p to {allowing:.3f}")
    ratio = lab.value("SELECT rank_variance(200, 10000, 0.01) / rank_variance(200, 10000, 0)")
    assert says("lists", f"multiplies the variance by {ratio:.1f}")


def test_three_proteins_that_respond():
    graph = Graph.from_edges(4, [(0, 1), (0, 2), (1, 2)])
    belief, evidence = Search(graph, {}, np.zeros(4, int), 1).weigh(np.full(4, 2.0))
    assert says("lists", f"0.002 × 7.4 = {belief[3]:.3f}")
    assert says("lists", f"settle at {belief[0]:.2f}")
    assert says("lists", f"an evidence of {evidence[:3].sum():.1f}")
    assert degree_strata(np.array([200, 100, 95, 80])).tolist() == [0, 1, 1, 3]


def test_the_weights_of_graphs_built_from_terms():
    graph = Graph.from_edges(4, [(0, 1), (0, 2), (1, 2), (2, 3)])
    terms = csr_array([[1, 1, 0], [1, 0, 0], [0, 1, 1], [0, 0, 1]])
    rows = table("methods", "Structure")
    for column, weigh in enumerate([functional.content, functional.structure], 1):
        stated = [float(row[column].split()[-1]) for row in rows]
        assert weigh(graph, terms).weights == pytest.approx(stated, abs=1e-5)


def test_the_betweenness_of_a_bridge():
    triangles = Graph.from_edges(6, [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (3, 5), (4, 5)])
    assert says("methods", f"its betweenness is {removal_order(triangles, 1).betweenness[0]:g},")


def test_the_scores_of_votes(memory):
    for method, _, _, stated in table("methods", "Voters"):
        x, voters = (10, 100) if method == "prior" else (3, 4)
        query = f"SELECT vote_score('{method.strip('` †')}', {x}, {voters}, 10, 100)"
        assert memory.value(query) == pytest.approx(float(stated), rel=0.01)


def test_small_formulas(memory):
    aupr = Tally(np.array([4.0, 3, 2, 1]), np.ones(4), np.array([1.0, 0, 1, 0])).aupr()
    assert says("methods", f"so AUPR is {aupr:.2f}")
    assert says("methods", f"30 baits the limit is {memory.value('SELECT max_baits_among(30)')}")
    assert says("inputs", f"0.5 give {memory.value('SELECT string_combined([0.6, 0.5])')}")


def test_the_enrichment_of_five_terms(lab):
    rows, members, others = table("enrichment", "p × m ÷ rank"), "ABCD", "EFGHIJKLMNOPQRST"
    sets = [
        (rank, "na", *members[: int(hits)], *others[: int(size) - int(hits)])
        for rank, size, hits, *_ in rows
    ]
    lab.load("network", chain(members + others))
    lab.load("annotations", tsv((f"set{rank}", *rest) for rank, *rest in sets), format="gmt")
    ppidb.prepare(lab.db)
    ppidb.load(lab.db, "clusters", [list(members)], name="given")
    found = lab.rows("SELECT printf('%.4f', p), printf('%.3f', q) FROM enrichment ORDER BY p")
    assert found == [(row[3], row[5]) for row in rows[:-1]]


def test_which_terms_lead(memory):
    rows, ancestors = table("enrichment", "Its hits"), {"large ribosomal subunit": ["ribosome"]}
    values = ", ".join(
        f"(1, {place}, '{term}', NULL, {ancestors.get(term, [])}, {hits.split()})"
        for place, (term, hits, _) in enumerate(rows)
    )
    leading = memory.column(
        f"""WITH given(side, place, term, aspect, ancestors, carriers) AS (VALUES {values})
            SELECT term FROM term_leaders('given') WHERE term = leader"""
    )
    assert set(leading) == {term for term, _, outcome in rows if outcome.startswith("Leads")}
