import numpy as np
import pytest
from scipy.stats import fisher_exact

import ppidb
from ppidb.algorithms.graphs import perturb
from ppidb.algorithms.graphs.graph import Graph
from tests.lab import tsv

ONE = ppidb.Workers(1)
MODULES = [[f"{letter}{i}" for i in range(5)] for letter in "ABCD"]
SCREEN = [(a, b) for module in MODULES for a in module[:2] for b in module if a != b] + [
    (module[0], "sticky") for module in MODULES
]


@pytest.mark.parametrize("header", [[("bait", "prey")], []], ids=["roles", "no roles"])
def test_promiscuous_prey_are_flagged_and_taken_out(lab, header):
    lab.dataset(
        tsv(header + SCREEN),
        {"T1": "", "T2": ""},
        [(p, "T1") for p in MODULES[0]] + [("sticky", "T2")],
    )
    run = ppidb.cluster(lab.db, "girvan-newman", remove_edges=3)
    tables = ppidb.perturb(lab.db, run, replicates=4, workers=ONE)
    assert lab.rows("SELECT protein, n_baits FROM flagged_protein") == [("sticky", 4)]
    cuts = tables["flagged_edges"].iloc[0]
    assert cuts[["n_edges", "n_flagged", "n_cut", "n_flagged_cut"]].tolist() == [32, 4, 3, 3]
    assert cuts["p"] == pytest.approx(fisher_exact([[3, 0], [1, 28]], alternative="greater").pvalue)
    assert tables["sizes"]["condition"].tolist() == [
        "original",
        "prey-removed",
        "prey-disconnected",
        "edges-deleted",
        "edges-added",
    ]
    assert dict(
        lab.rows(
            """SELECT condition, mean FROM perturbation_summary
               WHERE statistic = 'n_proteins' AND condition LIKE 'prey%'"""
        )
    ) == {"prey-removed": 20, "prey-disconnected": 21}
    assert lab.value("SELECT n_changed FROM perturbation") == 4


def test_conditions_equal_runs_on_the_changed_network(copy, world):
    prey = copy.write("prey.txt", "P03\nP20\nP41\n")
    ppidb.perturb(copy.db, "plain", prey=prey, replicates=3, workers=ONE)
    ppidb.prepare(copy.db, filters=ppidb.Filters(contaminants=str(prey)), name="clean")
    clean = ppidb.cluster(copy.db, "louvain", dataset="clean")
    (expected,) = copy.records(
        "SELECT COLUMNS('^(n_|mean|terms|largest|single)') FROM run_summary WHERE run = $run",
        run=clean,
    )
    found = dict(
        copy.rows(
            "SELECT statistic, mean FROM perturbation_summary WHERE condition = 'prey-removed'"
        )
    )
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    after = copy.clusters(clean).values()
    left = {
        number: members - {"P03", "P20", "P41"}
        for number, members in copy.clusters("plain").items()
    }
    retention = {
        number: max(len(members & new) for new in after) / len(members)
        for number, members in left.items()
        if len(members) > 1
    }
    assert dict(
        copy.rows(
            "SELECT cluster, stability FROM cluster_stability WHERE condition = 'prey-removed'"
        )
    ) == pytest.approx(retention)
    assert copy.rows(
        """SELECT intact, recognisable FROM retention_summary
           WHERE reference = 'original' AND condition = 'prey-removed'"""
    ) == [
        (
            sum(share == 1 for share in retention.values()),
            sum(share >= 0.8 for share in retention.values()),
        )
    ]


def test_only_the_seed_can_vary(copy):
    fixed = ppidb.cluster(copy.db, "fastgreedy")
    stability = {
        run: ppidb.perturb(copy.db, run, seed_only=True, replicates=6, workers=ONE)["stability"]
        for run in (fixed, "overlap")
    }
    assert set(stability[fixed]["condition"]) == {"seed"}
    assert stability[fixed]["stability"].min() == 1 > stability["overlap"]["stability"].min()


@pytest.mark.parametrize("count", [0, 3, 7])
def test_random_changes_have_the_size_asked_for(count):
    graph = Graph.from_edges(
        6, [(0, i) for i in range(1, 6)] + [(1, 2), (3, 4), (4, 5)], np.linspace(0.1, 1, 8)
    )
    old = set(map(tuple, graph.edges))
    more, fewer = (
        set(map(tuple, change(graph, count, np.random.default_rng(1)).edges))
        for change in (perturb.with_edges_added, perturb.with_edges_deleted)
    )
    assert fewer <= old <= more
    assert (len(fewer), len(more)) == (8 - count, 8 + count)
    assert all(a < b for a, b in more)
