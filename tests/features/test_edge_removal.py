import networkx as nx
import pytest

import ppidb
from ppidb.algorithms.clustering import girvan_newman
from ppidb.algorithms.clustering.girvan_newman import removal_order
from tests.lab import tsv
from tests.real_data import real, real_graph

ORDER = "SELECT protein_a, protein_b FROM edge_removal WHERE run = $run ORDER BY step"


def cut(lab, edges, **options):
    return ppidb.cluster(lab.db, "girvan-newman", remove_edges=edges, **options)


def test_confidence_is_not_taken_for_distance(lab):
    lab.dataset(
        tsv(
            (a, b, 0.1 if a + b in ("CD", "FA") else 0.9)
            for a, b in ["AB", "BC", "CD", "DE", "EF", "FA"]
        )
    )
    assert lab.clusters(cut(lab, 2)) == {1: set("ABC"), 2: set("DEF")}


def test_a_cut_continues_from_the_stored_order(copy, new_lab, analysed, monkeypatch):
    fresh = new_lab(analysed.db)
    expected = fresh.rows(ORDER, run=cut(fresh, 60))
    cut(copy, 20)
    starts, compute = [], girvan_newman.removal_order
    monkeypatch.setattr(
        girvan_newman,
        "removal_order",
        lambda *a, **k: starts.append(len(k["done"])) or compute(*a, **k),
    )
    assert copy.rows(ORDER, run=cut(copy, 60)) == expected
    shorter = cut(copy, 40)
    assert starts == [20]
    assert copy.clusters(shorter) == fresh.clusters(cut(fresh, 40))


def test_the_criteria_describe_each_cut(copy, world):
    run = cut(copy, "10%")
    shown = ppidb.cuts(copy.db, run, at="30,50%")
    order = copy.rows(ORDER, run=run)
    assert shown["n_removed"].tolist() == [30, (world.network.number_of_edges() + 1) // 2]
    for row in shown.to_dict("records"):
        parts = list(
            nx.connected_components(
                nx.restricted_view(world.network, [], order[: row["n_removed"]])
            )
        )
        sizes = [len(part) for part in parts if len(part) > 1]
        bins = zip(
            (1, 6, 11, 21, 31, 41),
            (5, 10, 20, 30, 40, 999),
            (0.51, 0.18, 0.15, 0.06, 0.04, 0.06),
            strict=True,
        )
        expected = {
            "size_distance": sum(
                abs(sum(low <= s <= high for s in sizes) / len(sizes) - share)
                for low, high, share in bins
            )
            / 2,
            "mean_size": sum(sizes) / len(sizes),
            "largest_share": max(sizes) / len(world.network),
            "singleton_share": (len(parts) - len(sizes)) / len(world.network),
            "modularity": nx.community.modularity(world.network, parts),
            "terms_per_protein": copy.value(
                "SELECT terms_per_protein FROM run_summary WHERE run = $run",
                run=cut(copy, row["n_removed"]),
            ),
        }
        assert {key: row[key] for key in expected} == pytest.approx(expected)


def test_auto_meets_the_criteria_whatever_is_stored(copy, new_lab, analysed, caplog):
    other = new_lab(analysed.db)
    cut(other, "100%")
    chosen = [
        lab.value("SELECT n_removed FROM run WHERE run = $run", run=cut(lab, "auto"))
        for lab in (copy, other)
    ]
    best = other.value(
        """SELECT n_removed FROM cut_criteria WHERE criteria_met = 3
           ORDER BY round(size_distance, 9), n_removed LIMIT 1"""
    )
    assert chosen == [best, best]
    assert "meets all three" in caplog.text


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ("9999", "the graph has"),
        ("-1", "takes a count"),
        ("120%", "takes a count"),
        ("0.25", "25%"),
    ],
)
def test_an_impossible_cut_is_refused(copy, edges, message):
    with pytest.raises(ppidb.PpidbError, match=message):
        cut(copy, edges)


def test_gavin_from_its_file_gives_the_order_that_is_checked_against_igraph(lab):
    ppidb.load(lab.db, "network", real("yeast/networks/gavin2002.tsv"))
    runs = [cut(lab, edges) for edges in (400, 800, 1500)]
    sizes = ppidb.summary(lab.db, runs[:2])["sizes"]
    assert sizes[["n_clusters", "largest", "singletons"]].to_numpy().tolist() == [
        [59, 366, 0],
        [122, 61, 0],
    ]
    names, graph = real_graph("gavin2002.tsv")
    expected = [(names[a], names[b]) for a, b in graph.edges[removal_order(graph, 1500).edge]]
    assert lab.rows(ORDER, run=runs[2]) == expected
