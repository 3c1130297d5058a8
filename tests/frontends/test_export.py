"""Each export, read back by an independent reader."""

import csv
import json

import duckdb
import networkx as nx
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ndex2.cx2 import RawCX2NetworkFactory

import ppidb
from ppidb import PpidbError
from ppidb.frontends.export import formats, workbook
from ppidb.frontends.methods import MethodsText


def rows(db, query):
    return set(ppidb.sql(db, query).itertuples(index=False, name=None))


def members(db, run):
    return rows(db, f"SELECT protein, cluster FROM cluster_member WHERE run = '{run}'")


USUAL = [
    "clusters", "proteins", "members", "unmatched", "robustness", "enrichment", "size_summary",
    "size_ranges", "term_summary", "complexes", "predictions", "accuracy", "sources",
]  # fmt: skip


def records(sheet):
    heading, *others = sheet.values
    return [dict(zip(heading, row, strict=True)) for row in others]


def test_workbook(demo, tmp_path):
    book = openpyxl.load_workbook(ppidb.export(demo, tmp_path / "a.xlsx", "demo"))
    empty = ("unmatched", "robustness", "sources")
    further = ("recovery", "spread", "accuracy_calibration", "accuracy_roc")
    assert book.sheetnames[:2] == ["contents", "clusters"]
    assert set(book.sheetnames[1:-1]) == {*USUAL, *further} - set(empty)
    explained = {row[:2] for row in book["contents"].values if row[2]}
    assert all((own.title, c.value) in explained for own in book.worksheets[1:-1] for c in own[1])
    assert [cell.value for cell in book["proteins"][1][:3]] == ["protein", "symbol", "accession"]
    assert "simulated" in book["methods"]["A2"].value
    assert {(r["protein"], r["cluster"]) for r in records(book["members"])} == members(demo, "demo")
    tested = rows(
        demo, "SELECT cluster, term, q FROM enrichment WHERE run = 'demo' AND significant"
    )
    found = records(book["enrichment"])
    assert {(r["cluster"], r["term"]): r["q"] for r in found} == pytest.approx(
        {(cluster, term): q for cluster, term, q in tested}, rel=1e-12, abs=0
    )
    assert all(len(r["proteins"].split("|")) == r["hits"] for r in found)
    unknown = ppidb.predict(demo, "demo", unknown=True)
    assert [
        (r["protein"], r["term"]) for r in records(book["predictions"]) if r["unknown_function"]
    ] == list(zip(unknown["protein"], unknown["term"], strict=True))


@pytest.mark.parametrize("most_held", [workbook.MOST_HELD, 50])
def test_text_stays_text_in_the_workbook(awkward, tmp_path, monkeypatch, most_held):
    monkeypatch.setattr(workbook, "MOST_HELD", most_held)
    book = openpyxl.load_workbook(ppidb.export(awkward["db"], tmp_path / "a.xlsx"))
    cells = {cell.value: cell for cell in book["members"]["A"]}
    assert all(cells[name].data_type == "s" for name in awkward["names"])
    assert cells["SEPT2"].number_format == "@"
    assert records(book["clusters"])[0]["label"] == awkward["term"]
    assert {r["name"] for r in records(book["unmatched"])} == {"AX0", "BX0", "CX0", "DX0"}
    for sheet in book.worksheets[1:-1]:
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", sheet.dimensions)
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)


def test_excels_limits_lose_nothing(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(workbook, "MOST_ROWS", 2)
    texts = ["a" * 70_000, "🧬" * 20_000, "short"]
    table = pa.table({"text": texts, "x": [1.5, float("inf"), None]})
    sheet = workbook.Sheet("t", "", "", str, table)
    workbook.write_workbook(tmp_path / "a.xlsx", "Run", MethodsText([], [], []), [sheet])
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    found = records(book["t"]) + records(book["t (2)"])
    assert [row.pop("x") for row in found] == [1.5, "inf", None]
    assert ["".join(filter(None, row.values())) for row in found] == texts
    assert "too long" in caplog.text
    assert "too many rows" in caplog.text


@pytest.mark.parametrize("suffix", ["tsv", "csv", "gmt"])
def test_clusters_load_back(demo_copy, tmp_path, suffix):
    path = ppidb.export(demo_copy, tmp_path / f"a.{suffix}", "overlapping")
    ppidb.load(demo_copy, "clusters", path, name="again")
    assert members(demo_copy, "again") == members(demo_copy, "overlapping")


def test_tsv_is_exact_and_csv_is_guarded(awkward, tmp_path):
    for suffix, delimiter, formula in (("tsv", "\t", "=1+1"), ("csv", ",", "'=1+1")):
        with ppidb.export(awkward["db"], tmp_path / f"a.{suffix}").open(newline="") as file:
            assert formula in [row["protein"] for row in csv.DictReader(file, delimiter=delimiter)]


def test_parquet_and_views(demo, tmp_path):
    def read(table):
        return pq.read_table(ppidb.export(demo, tmp_path / "a.parquet", "demo", table=table))

    listed = read("members").to_pylist()
    assert {(r["protein"], r["cluster"]) for r in listed} == members(demo, "demo")
    assert read("clusters").schema.field("members").type.value_type == pa.string()
    assert set(read("cluster_entropy")["run"].to_pylist()) == {"demo"}
    assert {(read("Interaction").num_rows,)} == rows(demo, "SELECT count(*) FROM interaction")


def test_every_view_can_be_exported(awkward, tmp_path):
    for (view,) in rows(
        awkward["db"],
        """SELECT table_name FROM duckdb_columns()
           WHERE schema_name = 'main' AND column_name IN ('run', 'dataset')""",
    ):
        assert ppidb.export(awkward["db"], tmp_path / "a.tsv", table=view).stat().st_size


@pytest.mark.parametrize("format", ["tsv", "parquet"])
def test_a_folder_gets_every_table_even_without_annotations(bare, tmp_path, format):
    folder = ppidb.export(bare, f"{tmp_path}/tables/", format=format)
    expected = {"methods.txt", *(f"{name}.{format}" for name in [*USUAL, "cuts"])}
    assert {path.name for path in folder.iterdir()} == expected


def test_graphml(demo, awkward, tmp_path):
    path = ppidb.export(demo, tmp_path / "a.graphml", "overlapping")
    listed = nx.get_node_attributes(nx.read_graphml(path), "clusters")
    found = {(protein, int(n)) for protein, text in listed.items() for n in text.split("|")}
    assert found == members(demo, "overlapping")
    assert len(found) > len(listed)
    ppidb.prepare(tmp_path / "again.duckdb", path)
    edges = "SELECT protein_a, protein_b, weight FROM interaction"
    assert rows(tmp_path / "again.duckdb", edges) == rows(demo, edges)
    graph = nx.read_graphml(ppidb.export(awkward["db"], path))
    assert {graph.nodes[name]["cluster_label"] for name in awkward["names"]} == {awkward["term"]}


def test_cx2(demo, tmp_path):
    document = json.loads(ppidb.export(demo, tmp_path / "a.cx2", "overlapping").read_text())
    network = RawCX2NetworkFactory().get_cx2network(document)
    nodes = network.get_nodes()
    found = {(node["v"]["name"], n) for node in nodes.values() for n in node["v"]["clusters"]}
    assert found == members(demo, "overlapping")
    assert len({(node["x"], node["y"]) for node in nodes.values()}) == len(nodes)
    assert {
        (nodes[edge["s"]]["v"]["name"], nodes[edge["t"]]["v"]["name"], edge["v"]["weight"])
        for edge in network.get_edges().values()
    } == rows(demo, "SELECT protein_a, protein_b, weight FROM interaction")
    assert network.get_visual_properties()


def test_graphs_for_python(demo):
    graph, twin = ppidb.to_networkx(demo, "demo"), ppidb.to_igraph(demo, "demo")
    held = {(name, cluster) for name, own in graph.nodes(data="clusters") for cluster in own}
    assert held == members(demo, "demo")
    assert {vertex["name"]: vertex.attributes() for vertex in twin.vs} == dict(graph.nodes)
    for edge in twin.es:
        assert graph.edges[tuple(twin.vs[edge.tuple]["name"])] == edge.attributes()
    labels = rows(demo, "SELECT cluster, coalesce(label, '') FROM cluster_label WHERE run = 'demo'")
    assert set(zip(twin.vs["cluster"], twin.vs["cluster_label"], strict=True)) <= labels
    pairs = (zip(v["clusters"], v["cluster_labels"], strict=True) for v in twin.vs)
    assert set().union(*pairs) == labels
    plain = ppidb.to_networkx(demo, dataset=graph.graph["dataset"])
    assert set(plain.nodes["SIM001"]) == {"name", "symbol", "degree"}
    with pytest.raises(PpidbError, match="Give just one"):
        ppidb.to_igraph(demo, "demo", dataset="other")


@pytest.mark.closed
def test_the_copy_is_whole_and_independent(demo_copy, tmp_path):
    ppidb.sql(
        demo_copy,
        """CREATE VIEW omics.mine AS SELECT protein FROM omics.simulated_expression;
           COMMENT ON COLUMN omics.mine.protein IS 'Mine'; CREATE MACRO omics.twice(x) AS 2 * x""",
        write=True,
    )
    copy = ppidb.export(demo_copy, tmp_path / "it's a copy.duckdb")
    queries = (
        "SELECT schema_name, table_name, column_name, comment FROM duckdb_columns() WHERE NOT "
        "internal",
        "SELECT table_name, comment FROM duckdb_tables()",
        "SELECT view_name, comment FROM duckdb_views() WHERE NOT internal",
        "SELECT function_name FROM duckdb_functions() WHERE NOT internal",
        "SELECT run, cluster, label FROM cluster_label WHERE run = 'demo'",
        "SELECT omics.twice(count(*)) FROM omics.mine",
        "SELECT tags['storage_version'] FROM duckdb_databases() WHERE NOT internal",
    )
    with duckdb.connect(demo_copy) as original, duckdb.connect(copy, read_only=True) as plain:
        original.execute("BEGIN; DELETE FROM rejected_row")
        for query in queries:
            assert set(plain.sql(query).fetchall()) == set(original.sql(query).fetchall())
        assert plain.sql(queries[-1]).fetchall() == [("v1.4.0+",)]
        assert len(ppidb.clusters(copy, "demo"))


@pytest.mark.closed
def test_no_database_is_overwritten_unasked(demo_copy, tmp_path):
    (link := tmp_path / "link.tsv").symlink_to(demo_copy)
    for target in (demo_copy, link, f"{demo_copy}.wal"):
        with pytest.raises(PpidbError, match="the database itself"):
            ppidb.export(demo_copy, target, format="tsv", replace=True)
    copy = ppidb.export(demo_copy, tmp_path / "copy.duckdb")
    for format in ("duckdb", "tsv"):
        with pytest.raises(PpidbError, match="--replace"):
            ppidb.export(demo_copy, copy, format=format)
    ppidb.export(demo_copy, copy, replace=True)
    with pytest.raises(PpidbError, match="is a DuckDB database"):
        ppidb.report(demo_copy, copy.rename(tmp_path / "copy.html"))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("missing/a.tsv", {}, "does not exist"),
        ("missing/tables/", {}, "does not exist"),
        ("a.doc", {}, "which format"),
        ("a.tsv", {"format": "doc"}, "not a known format"),
        ("a.tsv", {"table": "term"}, "no table 'term'"),
        ("a.gmt", {"table": "members"}, "--table goes with"),
        ("tables/", {"format": "xlsx"}, "A folder takes"),
        ("tables/", {"run": "nope"}, "no run named"),
    ],
)
def test_refusals_leave_nothing(demo, tmp_path, name, options, message):
    with pytest.raises(PpidbError, match=message):
        ppidb.export(demo, f"{tmp_path}/{name}", **options)
    assert not list(tmp_path.iterdir())


def test_a_failure_keeps_the_earlier_file(bare, tmp_path, monkeypatch):
    def fail(frame, file, format, is_whole_file):
        file.write("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(formats, "write_delimited", fail)
    (earlier := tmp_path / "a.tsv").write_text("earlier")
    for output in (earlier, f"{tmp_path}/tables/"):
        with pytest.raises(PpidbError, match="No space left"):
            ppidb.export(bare, output)
    assert list(tmp_path.iterdir()) == [earlier]
    assert earlier.read_text() == "earlier"


def test_hcx_has_a_root_and_each_clusters_members(demo, tmp_path):
    path = ppidb.export(demo, tmp_path / "a.hcx", "demo")
    tree = RawCX2NetworkFactory().get_cx2network(str(path))
    assert tree.get_network_attributes()["ndexSchema"] == "hierarchy_v0.1"
    nodes = {node["v"]["cluster"]: node["v"] for node in tree.get_nodes().values()}
    assert [number for number, node in nodes.items() if node["HCX::isRoot"]] == [0]
    assert len(nodes[0]["HCX::memberNames"]) == nodes[0]["size"]
    for row in ppidb.clusters(demo, "demo").itertuples():
        assert set(nodes[row.cluster]["HCX::memberNames"]) == set(row.members)
