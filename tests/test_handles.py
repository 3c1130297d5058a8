"""Objects for notebooks, and data in memory wherever a file is taken."""

import inspect

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ppidb
from ppidb import PpidbError

EDGES = [("ARG5,6", "B c", 0.1 + 0.2), ("B c", "NA", 1e-20), ("7157", "NA", 1.0)]
FRAME = pd.DataFrame(EDGES, columns=["bait", "prey", "score"])


def weighted(graph):
    graph.add_weighted_edges_from(EDGES)
    return graph


NETWORKS = {
    "frame": FRAME,
    "unnamed columns": pd.DataFrame(EDGES),
    "reordered and filtered": FRAME.iloc[[2, 0, 1], ::-1],
    "indexed": FRAME.set_index("bait"),
    "categories": FRAME.astype({"bait": "category"}),
    "arrow": pa.Table.from_pandas(FRAME),
    "rows": EDGES,
    "networkx": weighted(nx.Graph()),
    "directed": weighted(nx.MultiDiGraph()),
    "igraph": igraph.Graph.TupleList(EDGES, weights=True),
}


@pytest.mark.parametrize("kind", NETWORKS)
def test_a_network_in_memory_keeps_its_names_and_every_digit(lab, kind):
    found = ppidb.open(lab.db).prepare(NETWORKS[kind]).interactions()
    assert list(found.iloc[:, :3].itertuples(index=False, name=None)) == sorted(EDGES)


def test_missing_cells_are_rejected_and_lone_nodes_kept(lab):
    db = ppidb.open(lab.db)
    db.load("network", pd.DataFrame({"a": [1, 2, None], "b": [2, 3, 4]}), name="numbers")
    assert (lab.rejected(), len(db.prepare().interactions())) == ([(4, "empty name")], 2)
    graph = nx.Graph([("A", "B")])
    graph.add_node("alone")
    assert db.prepare(graph).proteins()["protein"].tolist() == ["A", "B", "alone"]


def test_the_same_data_is_one_input_and_other_data_another(lab):
    db = ppidb.open(lab.db)
    assert db.prepare(FRAME) == db.prepare(FRAME.copy()) != db.prepare(FRAME.head(2))
    assert len(db.prepare([FRAME.head(2), weighted(nx.Graph())]).interactions()) == 3


@pytest.mark.parametrize(
    "form", [list, tuple, set, np.array, pd.Series, pd.Index, pd.DataFrame, iter]
)
def test_a_list_of_names_serves_as_a_file_of_them(copy, world, form):
    names, db = sorted(world.network)[5:], ppidb.open(copy.db)
    expected = db.run("plain").enrichment(background=copy.write("list.txt", "\n".join(names)))
    db.run("plain").enrichment(background="all")
    pd.testing.assert_frame_equal(db.run("plain").enrichment(background=form(names)), expected)
    found = db.run("plain").predictions(method="prior", proteins=form(["P01", "P02"]))
    assert set(found["protein"]) == {"P01", "P02"}


def test_tables_groups_and_annotations_in_memory(copy):
    data = ppidb.open(copy.db).dataset("d")
    table = pd.DataFrame({"x": [1.5, np.nan], "up": [True, False]}, index=["p01", "P02"])
    data.load("table", table, name="t")
    assert copy.rows("SELECT protein, id, x, up FROM omics.t") == [
        ("P01", "p01", 1.5, True),
        ("P02", "P02", None, False),
    ]
    groups = {"ring": {"P01", "P02", "P03"}, "pair": ["P10", "P11"]}
    run = data.db.run(data.load("clusters", groups, name="mine"))
    assert (
        run.compare(complexes=list(groups.values()))["clusters"]["status"].tolist() == ["known"] * 2
    )
    terms = pd.DataFrame({"gene": ["P01", "P02"], "go": ["GO:0000012", "GO:0000013"]})
    for annotations, n in ((groups, 5), (terms, 2)):
        assert (data.db.prepare(annotations=annotations).proteins()["n_terms"] > 0).sum() == n


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        ("ontology", FRAME, "Give a file"),
        ("network", 5, "cannot be loaded"),
        ("network", igraph.Graph.Ring(3), "attribute `name`"),
        ("network", FRAME.head(0), "A data frame: "),
        ("proteins", [], "empty"),
    ],
)
def test_data_that_cannot_serve_is_explained(lab, kind, data, message):
    with pytest.raises(PpidbError, match=message):
        ppidb.load(lab.db, kind, data)


@pytest.mark.closed
def test_handles_give_what_the_functions_give(copy):
    db = ppidb.open(copy.db)
    run = db.dataset().cluster("mcl", inflation=2.5)
    assert (run, run.dataset.runs) == (db.run(), db.runs)
    pd.testing.assert_frame_equal(run.clusters(), ppidb.clusters(copy.db, run.name))
    assert ppidb.summary(db, [run, "plain"])["sizes"]["run"].tolist() == [run.name, "plain"]
    assert run.export(copy.folder / "m.tsv").read_text().count("\n") == len(run.members()) + 1
    assert not copy.is_locked()
    assert "inflation" in inspect.signature(db.dataset().cluster).parameters


def test_filters_are_plain_keywords(copy):
    by_object = ppidb.prepare(copy.db, filters=ppidb.Filters(min_score=0.5), exclude_evidence="IEA")
    assert (
        ppidb.prepare(copy.db, min_score=0.5, exclude_evidence=["electronic"]) == by_object != "d"
    )
    with pytest.raises(PpidbError, match="Did you mean min_score"):
        ppidb.prepare(copy.db, minscore=0.5)


@pytest.mark.closed
def test_handles_describe_themselves(copy, tmp_path):
    db = ppidb.open(copy.db)
    assert repr(db) == "<Database lab.duckdb: 3 inputs; datasets: d; runs: plain, overlap>"
    assert repr(db.dataset()).startswith("<Dataset 'd' in lab.duckdb: 62 proteins, ")
    run = db.run("plain")
    assert repr(run).startswith("<Run 'plain' in lab.duckdb: louvain on d, ")
    run.drop()
    assert "no run named 'plain'" in repr(run)
    assert repr(ppidb.open(tmp_path / "new.duckdb")) == "<Database new.duckdb: empty>"
    assert list(tmp_path.iterdir()) == []


def test_what_a_notebook_has_to_hand_is_taken_or_explained(copy, caplog):
    db = ppidb.open(copy.db)
    run, data = db.run("plain"), db.dataset()
    assert run.predictions(method="prior", proteins=[]).empty
    assert db.sql("SELECT $run AS run", {"run": run})["run"][0] == "plain"
    assert copy.clusters(data.load("clusters", {"P01": 7, "P02": 7, "P03": 0}))[1] == {"P01", "P02"}
    assert len(run.compare([db.run("overlap")])["agreement"]) == 1
    assert len(data.enrichment([f"P0{i}" for i in range(8)]))
    for _ in range(2):
        run.evaluate(folds=3, seed=4, methods="prior")
    assert "replaces" not in caplog.text
    with pytest.raises(PpidbError, match="No name in the table matches"):
        run.score(FRAME, "score")
    edges = nx.Graph([("#A", "!B"), ("!B", "C")]).edges
    assert db.prepare(edges, annotations={"#1": ["C"]}).proteins()["protein"].tolist() == [
        "!B",
        "#A",
        "C",
    ]
