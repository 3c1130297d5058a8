"""What the report's file holds, its methods, and its map."""

import base64
import gzip
import hashlib
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.axes import Axes
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist

import ppidb
from ppidb import PpidbError
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.frontends.figures import maps
from ppidb.frontends.figures.plots import MOST_POINTS, thinned
from ppidb.frontends.layout import node_positions, pack_discs, radius_of
from ppidb.prose import cited_in
from tests.lab import gaf, obo
from tests.real_data import real


def packed_text(path):
    packed = re.search(r'<script id="data"[^>]*>([^<]*)', path.read_text("utf-8"))[1]
    return gzip.decompress(base64.b64decode(packed)).decode()


def methods_of(db, run, folder, **options):
    return ppidb.export(db, folder / "methods.txt", run, **options).read_text("utf-8")


@pytest.mark.closed
def test_only_the_chosen_column_and_no_path_is_in_the_file(demo_copy, tmp_path):
    table = tmp_path / "private.csv"
    table.write_text("gene,adj.P.Val,withheld\nSIM001,0.125,987654\nSIM002,Inf,987654\n")
    ppidb.load(demo_copy, "table", table, name="rna")
    (listed := tmp_path / "baits, first.txt").write_text("SIM003\nSIM004\n")
    path = ppidb.report(
        demo_copy, tmp_path / "r.html", "demo", color_by="omics.rna.adj.P.Val", highlight=listed
    )
    data = json.loads(packed_text(path))
    assert data["measure"]["values"][data["names"].index("SIM001")] == 0.125
    assert [data["names"][i] for i in data["highlighted"]] == ["SIM003", "SIM004"]
    for secret in ("withheld", "987654", str(tmp_path.parent), "own.duckdb"):
        assert secret not in path.read_text("utf-8") + packed_text(path)


def test_the_same_run_gives_the_same_file(demo, tmp_path):
    paths = [ppidb.report(demo, tmp_path / name, "overlapping") for name in ("a.html", "b.html")]
    assert len({hashlib.sha256(path.read_bytes()).digest() for path in paths}) == 1


def test_complexes_can_be_added(demo_copy, tmp_path):
    (known := tmp_path / "few.gmt").write_text("trio\ttrio\tSIM001\tSIM002\tSIM003\n")
    path = ppidb.report(demo_copy, tmp_path / "r.html", "imported", complexes=known)
    assert json.loads(packed_text(path))["clusters"][0]["complex"]["status"] == "known"
    assert "few.gmt" in methods_of(demo_copy, "imported", tmp_path)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("missing/r.html", {}, "does not exist"),
        ("r.pdf", {}, "end its name in .html"),
        ("r.html", {"runs": "nope"}, "no run named"),
        ("r.html", {"color_by": "nope"}, "TABLE.COLUMN"),
        ("r.html", {"color_by": "simulated_expression.nope"}, "numeric column"),
        ("r.html", {"highlight": "nope"}, "No name in --highlight"),
    ],
)
def test_refusals_leave_nothing(demo, tmp_path, name, options, message):
    with pytest.raises(PpidbError, match=message):
        ppidb.report(demo, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_methods_follow_the_run(demo, tmp_path):
    text = methods_of(demo, "louvain", tmp_path)
    for fact in (
        "are simulated",
        "resolution set to 2 and the random seed 7",
        "10-fold",
        "calibrated model",
        "Blondel VD",
        "duckdb 1.",
    ):
        assert fact in text
    assert "Rosvall" not in text
    assert "Gene Ontology" not in text
    for checksum in ppidb.sql(demo, "FROM input WHERE kind IN ('network', 'ontology')")["checksum"]:
        assert checksum in text
    assert "carried over from the run louvain" in methods_of(demo, "carried", tmp_path)
    assert "imported from mine.tsv" in methods_of(demo, "imported", tmp_path)
    assert "Clusters overlap" in methods_of(demo, "overlapping", tmp_path)
    text = methods_of(demo, "circular", tmp_path)
    assert "would be circular" in text
    assert "Benjamini" not in text
    assert "cross-validation" not in text


def test_methods_follow_filters_and_settings(demo_copy, tmp_path):
    (listed := tmp_path / "sticky.txt").write_text("SIM001\nSIM002\n")
    (seen := tmp_path / "seen.txt").write_text("".join(f"SIM{i:03}\n" for i in range(100, 400)))
    filters = ppidb.Filters(
        min_score=0.4, contaminants=str(listed), exclude_evidence=["IEA"], term_cut=50
    )
    dataset = ppidb.prepare(demo_copy, filters=filters)
    run = ppidb.cluster(demo_copy, dataset=dataset)
    ppidb.enrich(
        demo_copy, run, background=seen, significance="p_fwer", alpha=0.1, permutations=20, seed=3
    )
    text = methods_of(demo_copy, run, tmp_path, method="neighbours")
    for fact in (
        "a score of at least 0.4",
        "listed in sticky.txt were removed",
        "IEA were left out",
        "on at most 50 proteins",
        "proteins listed in seen.txt",
        "20 permutations of the annotations (Westfall and Young 1993; seed 3)",
        "family-wise error rate below 0.1",
    ):
        assert fact in text


def test_methods_cite_the_sources_and_account_for_the_rows(lab):
    ppidb.prepare(
        lab.db,
        real("formats/biogrid_hsp82.tab2.txt"),
        ontology=lab.write("go.obo", obo({"GO:0005737": ""})),
        annotations=lab.write("own.gaf", gaf([("S1", "GO:0005737", "", "IDA", "HSP82")])),
    )
    text = methods_of(lab.db, ppidb.cluster(lab.db, "louvain"), lab.folder)
    assert all(fact in text for fact in ("10.1093/nar/gkaf1292", "BioGRID", "merged"))
    assert "STRING" not in text


@pytest.mark.parametrize("suffix", ["svg", "pdf", "png"])
def test_figures_need_no_browser(demo, tmp_path, suffix):
    options = {"run": "demo", "color_by": "simulated_expression.log2_change"}
    starts = {"svg": b"<?xml", "pdf": b"%PDF", "png": b"\x89PNG"}
    path = ppidb.figure(demo, "cluster", tmp_path / f"c.{suffix}", cluster=10, **options)
    assert path.read_bytes().startswith(starts[suffix])
    if suffix == "svg":
        row = ppidb.clusters(demo, "demo").set_index("cluster").loc[10]
        texts = set(re.findall(r">([^<]*)</text>", path.read_text("utf-8")))
        assert {*row["members"], "log2_change"} <= texts
        whole = ppidb.figure(demo, "map", tmp_path / "m.svg", **options).read_text("utf-8")
        assert "clusters at the top</text>" in whole


def test_a_map_rings_only_significant_clusters(demo_copy, tmp_path, monkeypatch):
    patches = []
    monkeypatch.setattr(Axes, "add_patch", lambda axes, patch: patches.append(type(patch)))
    rows = "".join(f"SIM{i:03d},{(-1) ** i * (i * 37 % 101) / 50}\n" for i in range(1, 200))
    (table := tmp_path / "noise.csv").write_text(f"gene,log2_change\n{rows}")
    ppidb.load(demo_copy, "table", table)
    for name, is_ringed in (("noise", False), ("simulated_expression", True)):
        color_by = f"{name}.log2_change"
        ppidb.figure(demo_copy, "map", tmp_path / f"{name}.svg", run="demo", color_by=color_by)
        assert (maps.Circle in patches) == is_ringed


def test_every_algorithm_is_described_and_cited():
    assert all(cited_in(algorithm.description) for algorithm in ALGORITHMS.values())


@pytest.mark.parametrize(
    "sizes", [[2], [1] * 3, [1] * 150, [450, 40, 9, 5, 2] + [1] * 120, [3] * 80]
)
def test_discs_hold_their_members_and_do_not_overlap(sizes):
    n = sum(sizes)
    edges = np.random.default_rng(1).integers(n, size=(2 * n, 2))
    edges = np.unique(np.sort(edges[edges[:, 0] != edges[:, 1]]), axis=0)
    adjacency = csr_array((np.ones(len(edges)), edges.T), (n, n))
    adjacency, clusters = adjacency + adjacency.T, np.split(np.arange(n), np.cumsum(sizes)[:-1])
    offsets = [node_positions(adjacency, own) for own in clusters]
    reach = np.array([np.hypot(*own.T).max() + 0.5 for own in offsets])
    assert (reach <= radius_of(sizes)).all()
    a, b = np.triu_indices(len(sizes), 1)
    assert (pdist(pack_discs(adjacency, clusters)[0]) >= reach[a] + reach[b]).all()


def test_thinning_keeps_the_ends_and_the_corners():
    x = np.linspace(0, 1, 50_000)
    y = (x > 0.3).astype(float)
    kept = thinned(x, y)
    assert len(kept) <= 2 * MOST_POINTS + 1
    assert np.array_equal(np.interp(x, x[kept], y[kept]), y)


def test_commands(demo, tmp_path):
    for words in (["report", "--run", "louvain", "-o", "r.html"], ["export", "-o", "tables/"]):
        command = [sys.executable, "-m", "ppidb", "--db", demo, *words]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "r.html").is_file()
    assert (tmp_path / "tables" / "members.tsv").is_file()


def test_the_command_line_imports_nothing_heavy():
    heavy = "{'duckdb', 'igraph', 'jinja2', 'networkx', 'numpy', 'pandas', 'scipy', 'xlsxwriter'}"
    code = f"import sys, ppidb.frontends.cli.commands; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_page_is_small(demo_page):
    assert demo_page.stat().st_size < 2_000_000
