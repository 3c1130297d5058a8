import math

import networkx as nx
import pytest
from scipy.stats import entropy, false_discovery_control, fisher_exact

import ppidb
from tests.lab import chain, tsv

TWENTY = [f"P{i}" for i in range(1, 21)]


def expected_tests(carriers, clusters, background, sizes=(1, math.inf)):
    """Each pair's counts, p, q and q within its cluster, hits or not."""
    terms = {
        t: c & background
        for t, c in carriers.items()
        if sizes[0] <= len(c & background) <= sizes[1]
    }
    found = {}
    for cluster, everyone in clusters.items():
        if len(members := everyone & background) < 2:
            continue
        for term, own in terms.items():
            cells = [
                [len(members & own), len(members - own)],
                [len(own - members), len(background - members - own)],
            ]
            p = fisher_exact(cells, alternative="greater").pvalue
            found[cluster, term] = [cells[0][0], len(members), len(own), len(background), p]
        for term, q in zip(
            terms, false_discovery_control([found[cluster, term][4] for term in terms]), strict=True
        ):
            found[cluster, term].append(q)
    overall = false_discovery_control([row[4] for row in found.values()])
    return {
        pair: [*row, q] for (pair, row), q in zip(found.items(), overall, strict=True) if row[0]
    }


def assert_tests(lab, run, expected):
    rows = lab.rows(
        """SELECT cluster, term, hits, cluster_size, term_size, background_size, p, q_cluster, q
           FROM enrichment WHERE run = $run""",
        run=run,
    )
    assert len(rows) == len(expected) > 20
    for cluster, term, *numbers in rows:
        assert numbers == pytest.approx(expected[cluster, term], rel=1e-9, abs=0)


@pytest.mark.parametrize("run", ["plain", "overlap"])
def test_p_and_q_agree_with_scipy(analysed, world, run):
    assert_tests(
        analysed, run, expected_tests(world.carriers, analysed.clusters(run), set(world.network))
    )


def test_the_annotated_background_and_size_limits(copy, world):
    ppidb.enrich(copy.db, "overlap", background="annotated", min_term_size=3, max_term_size=20)
    annotated = {protein for protein, terms in world.closed.items() if terms}
    assert_tests(
        copy,
        "overlap",
        expected_tests(world.carriers, copy.clusters("overlap"), annotated, (3, 20)),
    )
    ppidb.enrich(copy.db, "overlap", background="all", min_term_size=1, max_term_size=0)
    assert_tests(
        copy,
        "overlap",
        expected_tests(world.carriers, copy.clusters("overlap"), set(world.network)),
    )


def test_a_listed_background_counts_proteins_outside_the_network(lab):
    lab.dataset(
        chain(TWENTY[:10]), {"T1": ""}, [(p, "T1") for p in ("P1", "P2", "P10", "P15", "P16")]
    )
    lab.load("clusters", "P1\tP2\tP3\tP10\n")
    detected = lab.write("detected.txt", "\n".join([*TWENTY[:9], *TWENTY[10:], "p15"]))
    ppidb.enrich(lab.db, background=detected)
    assert lab.rows("SELECT hits, cluster_size, term_size, background_size FROM enrichment") == [
        (2, 3, 4, 19)
    ]
    ppidb.load(lab.db, "proteins", lab.write("detected.txt", "\n".join(TWENTY[:5])), replace=True)
    ppidb.enrich(lab.db, background=detected)
    assert lab.value("SELECT background_size FROM enrichment") == 5


def test_the_background_is_shown_and_stored(lab):
    annotations = [(p, "T1") for p in TWENTY[:4]] + [(p, "T2") for p in TWENTY[4:6]]
    lab.dataset(chain(TWENTY), {"T1": "", "T2": ""}, annotations)
    lab.load("clusters", "P1\tP2\tP3\tP20\n")
    query = "SELECT hits, cluster_size, term_size, background_size, round(p, 4) FROM enrichment"
    assert lab.rows(query) == [(3, 4, 4, 20, 0.0134)]
    ppidb.enrich(lab.db, background="annotated")
    assert lab.rows(query) == [(3, 3, 4, 6, 0.2)]
    assert lab.value("SELECT background FROM enrichment_setting") == "annotated"


def test_terms_without_hits_count_as_tests(lab):
    proteins = [*TWENTY[:-1], "unknown"]
    carriers = {
        f"T{i + 1}": [proteins[2 * i], proteins[min(2 * i + 1, 18) if i < 9 else 17]]
        for i in range(10)
    }
    lab.dataset(
        chain(proteins),
        dict.fromkeys(carriers, ""),
        [(p, term) for term, own in carriers.items() for p in own],
    )
    lab.load("clusters", "P1\tP2\tunknown\n")
    assert lab.rows("SELECT term, round(p, 4), round(q, 3) FROM enrichment") == [
        ("T1", 0.0158, 0.158)
    ]


def test_a_protein_list_is_enriched_as_one_cluster(copy, world):
    members = sorted(world.carriers["GO:0000012"])
    found = ppidb.enrich(
        copy.db, proteins=copy.write("hits.txt", "Gene\n" + "\n".join(members)), show="significant"
    )
    assert found.iloc[0][["term", "hits", "cluster_size"]].tolist() == [
        "GO:0000012",
        len(members),
        len(members),
    ]


@pytest.mark.parametrize("run", ["plain", "overlap"])
def test_the_summary_follows_dunn(analysed, world, run):
    clusters = analysed.clusters(run)
    real = {number: members for number, members in clusters.items() if len(members) > 1}
    significant = [
        pair
        for pair, row in expected_tests(world.carriers, clusters, set(world.network)).items()
        if row[-1] < 0.05
    ]
    roots = [term for term in world.ontology if not world.ontology[term]]
    depth = {
        term: min(
            d for up, d in nx.shortest_path_length(world.ontology, term).items() if up in roots
        )
        for term in world.ontology
    }
    depths = [
        depth[term]
        for cluster, term in significant
        for _ in clusters[cluster] & world.carriers[term]
    ]
    (found,) = analysed.records("FROM run_summary WHERE run = $run", run=run)
    expected = {
        "n_proteins": len(world.network),
        "n_clusters": len(real),
        "mean_size": sum(map(len, real.values())) / len(real),
        "largest_share": max(map(len, real.values())) / len(world.network),
        "singletons": len(clusters) - len(real),
        "terms_per_cluster": len(significant) / len(real),
        "terms_per_protein": len(significant) / len(set().union(*real.values())),
        "mean_depth": sum(depths) / len(depths),
        "clusters_without_terms": len(set(real) - {cluster for cluster, _ in significant}),
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    behind = analysed.rows(
        "SELECT cluster, term, protein FROM enriched_protein WHERE run = $run", run=run
    )
    assert set(behind) == {
        (c, t, p) for c, t in significant for p in clusters[c] & world.carriers[t]
    }


@pytest.mark.parametrize("run", ["plain", "overlap"])
def test_entropy_agrees_with_scipy(analysed, world, run):
    rows = analysed.rows(
        """SELECT cluster, entropy, normalised_entropy, coverage FROM cluster_entropy
           WHERE run = $run""",
        run=run,
    )
    expected = {}
    for cluster, members in analysed.clusters(run).items():
        if counts := [n for term in world.vocabulary if (n := len(world.carriers[term] & members))]:
            n_terms = len(world.vocabulary)
            expected[cluster] = pytest.approx(
                [entropy(counts), entropy(counts) / math.log(n_terms), len(counts) / n_terms]
            )
    assert {cluster: numbers for cluster, *numbers in rows} == expected


def test_labels_leave_out_redundant_terms(lab):
    proteins = [f"P{i}" for i in range(100)]
    terms = {
        "root": "",
        "broad": "is_a: root",
        "narrow": "is_a: broad",
        "twin": "is_a: root",
        "other": "is_a: root",
        "place": "namespace: cellular_component",
    }
    carriers = {
        "root": proteins,
        "narrow": proteins[:8],
        "twin": proteins[:7],
        "other": proteins[6:12],
        "place": proteins[:7],
    }
    lab.dataset(chain(proteins), terms, [(p, term) for term, own in carriers.items() for p in own])
    lab.load("clusters", tsv([proteins[:12], proteins[50:60]]))
    assert lab.column("SELECT term FROM cluster_top_term ORDER BY rank") == [
        "place",
        "narrow",
        "other",
    ]
    assert lab.column("SELECT label FROM cluster_label WHERE size > 1 ORDER BY cluster") == [
        "name of place",  # a component, which fits almost as well as the process
        None,
    ]
