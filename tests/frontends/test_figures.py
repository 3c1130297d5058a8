"""Figures by their geometry: no text covers a mark or other text, and none is cut."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PatchCollection, PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

import ppidb
from ppidb.frontends.figures import dots
from tests.frontends.conftest import MEASURE
from tests.lab import tsv


def outlines(axes):
    """Each text with the rectangle that it fills, turned as it is."""
    for text in axes.texts:
        angle = text.get_rotation()
        text.set_rotation(0)
        box = text.get_window_extent()
        text.set_rotation(angle)
        turn = Affine2D().rotate_deg_around(*axes.transData.transform(text.get_position()), angle)
        yield text.get_text(), Path(turn.transform(box.shrunk(1, 0.85).corners()[[0, 1, 3, 2, 0]]))


def circles(axes):
    """The centres and radii of proteins, and of discs, in pixels."""
    spots, discs = [], []
    for own in axes.collections:
        if isinstance(own, PathCollection):
            centres = axes.transData.transform(own.get_offsets())
            radii = np.sqrt(own.get_sizes()) / 2 * axes.figure.dpi / 72
            spots += zip(centres, np.broadcast_to(radii, len(centres)), strict=True)
        elif isinstance(own, PatchCollection) and not discs:
            boxes = (path.get_extents(axes.transData) for path in own.get_paths())
            discs += [(box.get_points().mean(axis=0), box.width / 2) for box in boxes]
    return spots, discs


def faults(drawing):
    FigureCanvasAgg(drawing.figure).draw()
    axes = drawing.figure.axes[0]
    texts, (spots, discs) = list(outlines(axes)), circles(axes)
    assert len(texts) > 2
    near = [
        (name, path, Bbox([path.vertices.min(0), path.vertices.max(0)])) for name, path in texts
    ]
    found = [
        (a[0], b[0])
        for a, b in combinations(near, 2)
        if a[2].overlaps(b[2]) and a[1].intersects_path(b[1])
    ]
    for name, path, box in near:
        middle = path.vertices[:4].mean(axis=0)
        others = [(centre, r) for centre, r in discs if np.hypot(*(centre - middle)) > 3]
        others *= not name.startswith("SIM")  # a protein's name may lie on a disc
        found += [
            (name, centre)
            for centre, r in spots + others
            if box.padded(r).contains(*centre)
            and path.intersects_path(Path.circle(centre, 0.9 * r))
        ]
    return found


def words(drawing):
    svg = ElementTree.fromstring(drawing._repr_svg_())
    return " ".join(node.text for node in svg.findall(".//{*}text"))


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "map", "highlight": "SIM010,SIM011,SIM012,SIM200"},
        {"kind": "map", "color_by": MEASURE},
        {"kind": "map", "run": "overlapping", "highlight": "SIM010,SIM011"},
        {"kind": "cluster", "cluster": 1, "color_by": MEASURE},
        {"kind": "protein", "protein": "sim010"},
    ],
    ids=str,
)
def test_no_label_of_a_map_covers_anything(demo, options):
    assert faults(ppidb.figure(demo, **{"run": "demo"} | options)) == []


def test_the_check_sees_a_covered_dot(demo):
    drawing = ppidb.figure(demo, "cluster", run="demo", cluster=1)
    axes = drawing.figure.axes[0]
    axes.texts[0].set_position(axes.collections[-3].get_offsets()[-1])
    assert faults(drawing)


def test_a_map_opens_on_its_regions_and_names_each(regional):
    regions = ppidb.sql(regional, "FROM region")
    assert len(regions) > 3
    whole = ppidb.figure(regional, "map")
    assert faults(whole) == []
    assert all(name in words(whole) for name in regions["name"])
    busiest = regions.loc[regions["n_clusters"].idxmax(), "region"]
    assert f"Region {busiest}, " in words(ppidb.figure(regional, "map", region=busiest))
    with pytest.raises(ppidb.PpidbError, match="has no region 999"):
        ppidb.figure(regional, "map", region=999)


def test_a_protein_that_is_drawn_twice_says_so(demo):
    assert "* Drawn in each of its clusters: 1 protein" in words(
        drawing := ppidb.figure(demo, "map", run="imported", highlight="SIM003")
    )
    assert words(drawing).count("SIM003*") == 2


def test_a_title_is_whole_and_has_the_fdr(demo, tmp_path):
    row = ppidb.clusters(demo, "demo").set_index("cluster").loc[10]
    drawing = ppidb.figure(demo, "cluster", run="demo", cluster=10)
    assert f"{row['name']} Cluster 10, {row['size']} proteins, FDR {row['fdr']:.2g}" in words(
        drawing
    )
    written = ppidb.figure(demo, "cluster", tmp_path / "b.png", run="demo", cluster=10)
    assert drawing.save(tmp_path / "a.png").read_bytes() == written.read_bytes()


@pytest.fixture(scope="module")
def three(new_lab):
    """Six baits in three conditions, but for the last, with the pairs that pass."""
    lab, rng = new_lab(), np.random.default_rng(1)
    rows = [
        (f"BAIT{bait}", f"PREY{prey}", condition, int(rng.integers(1, 60)))
        for bait in range(6)
        for condition in ("cold", "heat", "salt")[: 3 if bait < 5 else 1]
        for prey in range(12 * bait, 12 * bait + 16 + 3 * bait)
        if rng.random() < 0.6
    ]
    lab.dataset(tsv([("bait", "prey", "condition", "AvgSpec"), *rows]))
    ppidb.cluster(lab.db, "louvain")
    return lab, rows


def test_what_three_conditions_share(three):
    lab, rows = three
    found = ppidb.baits(lab.db)["conditions"]
    sets = {}
    for bait, prey, condition, _ in rows:
        sets[bait, prey] = (*sets.get((bait, prey), ()), condition)
    for row in found.itertuples():
        own = [bait for (bait, _), held in sets.items() if held == tuple(row.conditions)]
        assert (row.n_pairs, row.n_other_pairs) == (
            len(own) - own.count("BAIT5"),
            own.count("BAIT5"),
        )
    assert found["n_pairs"].sum() + found["n_other_pairs"].sum() == len(sets)
    bars = ppidb.figure(lab.db, "upset").figure.axes[1].patches
    assert [bar.get_height() for bar in bars] == list(found["n_pairs"])


def test_a_screen_has_each_protein_once_and_each_pair(three):
    lab, rows = three
    drawing = ppidb.figure(lab.db, "screen")
    axes = drawing.figure.axes[0]
    assert sorted(text.get_text() for text in axes.texts) == sorted(
        {n for r in rows for n in r[:2]}
    )
    edges = sum(len(own.get_segments()) for own in axes.collections if hasattr(own, "get_segments"))
    assert edges == len({row[:2] for row in rows})
    assert "Passes only in heat" in words(drawing)
    assert faults(drawing) == []
    assert "are drawn (the top 3 of each)" in words(ppidb.figure(lab.db, "screen", top=3))


def test_a_wide_dot_plot_is_split_and_its_dots_can_be_read(three, monkeypatch):
    lab, rows = three
    monkeypatch.setattr(dots, "MOST_COLUMNS", 6)
    drawing = ppidb.figure(lab.db, "dotplot")
    assert [len(axes.get_xticks()) for axes in drawing.figure.axes] == [6, 5, 5]
    titles = ElementTree.fromstring(drawing._repr_svg_()).findall(".//{*}g/{*}title")
    assert {node.text for node in titles} == {
        f"{prey} with {bait} · {condition}: mean spectral count {count}, passes"
        for bait, prey, condition, count in rows
    }


def test_a_diff_draws_its_changed_pairs_when_no_cluster_changed(three):
    lab, _ = three
    found = ppidb.diff(lab.db, "cold", "heat")
    assert not (found["clusters"]["q"] < 0.05).any()
    drawing, counts = ppidb.figure(lab.db, "diff"), found["pairs"]["status"].value_counts()
    assert f"Gained ({counts['gained']}) Lost ({counts['lost']})" in words(drawing)
    assert "q =" not in words(drawing)
    assert faults(drawing) == faults(ppidb.figure(lab.db, "diff", cluster=1)) == []
