"""`show PROTEIN` and `show A B`, against NetworkX."""

from itertools import combinations, pairwise
from math import ceil, prod, sqrt

import networkx as nx
import numpy as np
import pytest

import ppidb
from tests.lab import gaf, tsv
from tests.planting import planted
from tests.real_data import real

RING = [f"RING{i}" for i in range(1, 6)]
TERMS = {"GO:0032991": "", "GO:0000002": "is_a: GO:0032991", "GO:0000003": ""}


@pytest.fixture(scope="module")
def ring(new_lab):
    """A known complex with one unknown member, among other cliques."""
    lab = new_lab()
    groups = [[*RING, "C9ORF1"], *([f"{letter}X{i}" for i in range(5)] for letter in "ABCDEFGH")]
    pairs = [pair for group in groups for pair in combinations(group, 2)]
    pairs += [*pairwise(group[0] for group in groups), ("LONE1", "LONE2")]
    rows = [(f"P0000{i}", "GO:0000002", "", "IDA", name) for i, name in enumerate(RING)]
    rows += [(name, "GO:0000003") for group in groups[1:] for name in group]
    rows += [
        ("Q00001", "GO:0000003", "", "IDA", "NEW1"),
        ("Q00002", "GO:0000003", "", "IDA", "AWAY"),
    ]
    older = lab.write("older.gaf", gaf([("Q00001", "GO:0000003", "", "IDA", "NEW1", "C9ORF1")]))
    lab.dataset(tsv(pairs), TERMS, rows)
    ppidb.prepare(lab.db, aliases=older, name="renamed")
    for dataset in ("d", "renamed"):
        ppidb.cluster(lab.db, "louvain", dataset=dataset, run=f"of-{dataset}")
    return lab


def test_the_answer_names_the_complex_and_says_who_is_known(ring):
    db = ppidb.open(ring.db)
    new, known = db.protein("c9orf1"), db.protein("RING1")
    assert new.answer.startswith("The network places NEW1 in the complex “name of GO:0000002”, as")
    assert "with 5 of the 5 known members" in new.answer
    assert "not known as a member" in new.answer
    assert "of which it is a known member" in known.answer
    assert new["protein"]["accession"][0] == "Q00001"
    assert "No model has been fitted" in repr(new)
    assert ring.cli("show", "NEW1").stdout.replace("\n", " ").startswith(new.answer[:60])


def test_a_protein_outside_the_network_has_its_terms_and_a_reason(ring):
    away = ppidb.open(ring.db).protein("AWAY")
    assert away.answer.startswith("AWAY is annotated, but not in the network")
    assert set(away["terms"]["term"]) == {"GO:0000003"}
    assert "--aliases" in ppidb.open(ring.db).run("of-d").protein("NEW1").answer
    with pytest.raises(ppidb.PpidbError, match="no dataset knows a protein"):
        ppidb.show(ring.db, "NOBODY")


def test_annotations_that_serve_as_aliases_are_no_default(ring):
    assert ppidb.prepare(ring.db, name="again")
    assert (
        ring.value("SELECT annotations FROM dataset WHERE dataset = 'again'") == "annotations.txt"
    )


def test_the_ends_of_a_path(ring):
    def answer(a, b):
        return ppidb.show(ring.db, a, b)["connection"]["answer"][0]

    assert "interact directly." in answer("RING2", "NEW1")
    assert answer("RING2", "LONE1").startswith("No path joins")
    to_cluster = ppidb.show(ring.db, "AX1", "name of GO:0000002")["paths"]
    assert list(to_cluster["path"][0]) == ["AX1", "AX0", "RING1"]
    for other, cause in [
        ("RING2", "Both ends"),
        ("AWAY", "not in the network"),
        ("zzz", "no clus"),
    ]:
        with pytest.raises(ppidb.PpidbError, match=cause):
            answer("RING2", other)


@pytest.fixture(scope="module")
def weighted(new_lab):
    """A network, and the same with each edge's support."""
    lab, edges = new_lab(), planted(4, 150, degree=4, is_heavy=True, n_groups=4)[0].edges
    weights = np.random.default_rng(1).integers(1, 1000, len(edges)) / 1000
    lab.dataset(tsv((f"P{a}", f"P{b}", w) for (a, b), w in zip(edges, weights, strict=True)))
    query = "SELECT node_a, node_b, weight FROM graph_edge WHERE graph = 'confidence'"
    graph = nx.Graph((a, b, {"weight": round(w, 9)}) for a, b, w in lab.rows(query))
    weights = [weight for *_, weight in graph.edges(data="weight")]
    for a, b, own in graph.edges(data=True):
        percentile = ceil(100 * sum(weight <= own["weight"] for weight in weights) / len(weights))
        own["shared"] = len(list(nx.common_neighbors(graph, a, b)))
        scale = sqrt((graph.degree[a] + 2) * (graph.degree[b] + 2))
        own["support"] = percentile / 100 * (own["shared"] + 1) / scale
    return lab, graph


def test_support(weighted):
    lab, graph = weighted
    for name in ("P0", "P40", max(graph, key=graph.degree)):
        found = ppidb.show(lab.db, name)["partners"]
        assert set(found["partner"]) == set(graph[name])
        expected = [graph[name][partner] for partner in found["partner"]]
        assert list(found["support"]) == pytest.approx([own["support"] for own in expected])
        assert list(found["n_shared"]) == [own["shared"] for own in expected]
        assert found["support"].is_monotonic_decreasing


def test_the_first_path_is_the_best_supported_short_one_without_hubs(weighted):
    lab, graph = weighted
    hubs = set(lab.column("SELECT protein FROM protein_degree WHERE is_hub"))
    names, n_detours = sorted(max(nx.connected_components(graph), key=len)), 0
    for a, b in np.random.default_rng(2).choice(names, (12, 2), replace=False).tolist():
        least = nx.shortest_path_length(graph, a, b)
        allowed = graph.subgraph(set(graph) - hubs | {a, b})
        if nx.shortest_path_length(allowed, a).get(b, 99) > least + 2:
            allowed = graph
        steps = nx.shortest_path_length(allowed, a, b)
        n_detours += steps > least
        paths = nx.all_simple_paths(allowed, a, b, steps + 1)
        best = max(prod(graph[u][v]["support"] for u, v in pairwise(path)) for path in paths)
        found = ppidb.show(lab.db, a, b)
        assert found["paths"]["support"][0] == pytest.approx(best, rel=1e-5)
        assert found["connection"]["distance"][0] == least
    assert n_detours


def test_zmynd19_is_in_the_gid_complex(lab):
    ppidb.prepare(
        lab.db,
        real("human/bioplex_293t.txt.gz"),
        ontology=real("go/go_2019-01-27.obo.gz"),
        annotations=real("human/goa_human_2019-01-14.gaf.gz"),
    )
    found = ppidb.open(lab.db).cluster().protein("ZMYND19")
    assert "“GID complex”" in found.answer
    assert set(found["partners"]["symbol"][:3]) == {"RMND5A", "ARMC8", "GID8"}


def test_a_whole_complex_describes_a_much_larger_cluster(lab):
    others = [[f"{letter}X{i}" for i in range(8)] for letter in "ABCDEFGHIJKL"]
    groups = [[*RING, *(f"Z{i}" for i in range(20))], *others]
    rows = [
        (name, "GO:0000002" if name in RING else "GO:0000003") for own in groups for name in own
    ]
    lab.dataset(tsv(pair for own in groups for pair in combinations(own, 2)), TERMS, rows)
    ppidb.cluster(lab.db, "louvain")
    assert (
        "of 25 proteins, with 5 of the 5 known members"
        in ppidb.open(lab.db).protein("RING1").answer
    )
    answer = ppidb.show(lab.db, "RING1", "cluster:1")["connection"]["answer"][0]
    assert answer.endswith("(cluster 1), and interacts with 24 of the others.")
    assert answer.startswith("RING1 is a member of")


def test_a_foreign_baits_name_means_that_bait(lab):
    rows = [("P00001", "GO:0000003", "", "IDA", "SH2D3A", "NSP1")]
    rows += [(name, "GO:0000003") for name in RING]
    lab.dataset(tsv([("bait", "prey"), *(("SARS-CoV2 nsp1", own) for own in RING)]), TERMS, rows)
    assert set(ppidb.show(lab.db, "nsp1")["partners"]["symbol"]) == set(RING)
    assert ppidb.figure(lab.db, "protein", protein="NSP1").figure.axes
    assert "not in the network" in ppidb.open(lab.db).protein("SH2D3A").answer


def test_an_accession_is_found_through_the_symbol(lab):
    rows = [(str(100 + i), "GO:0000003", "", "IDA", name) for i, name in enumerate(RING)]
    lab.dataset(tsv(pairwise(RING)), TERMS, rows)
    older = lab.write("older.gaf", gaf([("Q00001", "GO:0000003", "", "IDA", "RING1", "OLD1")]))
    ppidb.prepare(lab.db, aliases=older, name="both")
    found = dict(lab.rows("FROM protein_accessions('both')"))
    assert (found["RING1"], found["RING2"]) == ("Q00001", "101")
