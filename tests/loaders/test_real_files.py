"""Public files, with counts that were worked out without ppidb."""

import pandas as pd
import pytest

import ppidb
from tests.lab import chain
from tests.real_data import real

GO, SGD = "go/go-basic_2026-05-19.obo.gz", "yeast/annotations/sgd_2026-01-27.gaf.gz"

# Rows, genetic, not protein, other taxon, loops, edges.
NETWORKS = {
    "formats/intact_pmid22094256.mitab27.txt": (87, 0, 0, 0, 0, 84),
    "formats/intact_pmid19696444_noheader.mitab27.txt": (15, 0, 2, 0, 3, 3),
    "formats/intact_brca2.mitab25_extended.txt": (106, 0, 5, 41, 0, 10),
    "formats/dip_two_rows.mitab25.txt": (2, 0, 0, 0, 0, 1),
    "formats/BIOGRID-ORGANISM-Rattus_norvegicus-3.1.92.mitab": (2058, 12, 0, 756, 21, 994),
    "formats/irefindex_4932.mitab.08-28-2023.txt.zip": (5588, 0, 3553, 106, 273, 925),
    "formats/biogrid_hsp82.tab2.txt": (1804, 1274, 2, 11, 7, 362),
    "formats/biogrid_sample.tab3.txt": (50, 26, 2, 19, 0, 3),
    "formats/string_web_export_human_13col.tsv": (258, 0, 0, 0, 0, 129),
    "formats/string_web_export_human_15col.tsv": (156, 0, 0, 0, 0, 156),
    "formats/galFiltered.sif": (359, 0, 108, 0, 0, 251),
    "formats/galFiltered.graphml.gz": (362, 0, 111, 0, 0, 251),
    # Nine rows name a date, such as Oct-01: two of DNA, and seven that would be edges.
    # One more has NULL for a name.
    "formats/BINDyeast.sif.gz": (71307, 0, 33442 - 2, 0, 723, 27573 - 8),
    "yeast/networks/gavin2002.tsv": (3418, 0, 0, 0, 0, 3226),
    "yeast/networks/collins2007.txt": (9074, 0, 0, 0, 0, 9074),
    "human/huri_supp_table9.tsv.gz": (52569, 0, 0, 0, 481, 52088),
    "formats/field/galFiltered.xgmml.gz": (362, 0, 111, 0, 0, 251),
    "formats/field/galFiltered.gml.gz": (362, 0, 111, 0, 0, 251),
    "formats/field/genemania_interactions.txt": (138 + 1, 97, 0, 0, 0, 15),
    "screens/gordon2020_high_confidence.tsv": (332, 0, 0, 0, 0, 332),
    "screens/gordon2020_all_scored.tsv.gz": (22153, 0, 0, 0, 0, 2515),
    "formats/field/correlation_adjacency_matrix.txt.gz": (582, 0, 0, 0, 0, 1141),
}
LOADED = {
    "ontology": {
        "go/goslim_yeast_2015.obo": 168,
        "formats/termdb_2016-10": 43127,
        "formats/goslim_generic.obographs.json": 149,
        "formats/go-nucleus.obographs.json": 78,
    },
    "annotations": {
        "yeast/annotations/goa_yeast_2020-03.gaf.gz": 126835,
        "yeast/annotations/gene_association_2003-03.sgd.gz": 27710,
        "yeast/annotations/go_slim_mapping.tab.gz": 55514,
        "formats/goa_yeast_sample.gaf20.gaf": 300,
        "formats/goa_yeast_sample.gpad11.gpa": 300,
        "formats/gene2go_2017_noheader.gz": 61,
        "formats/gene2go_2026_sample.tsv": 12,
        "formats/pombase_bp_goslim.gmt": 57,
        "formats/yeast_go_with_header.gmt.gz": 6068,
    },
    "aliases": {
        "formats/goa_yeast_sample.gpi11.gpi": 300,
        "formats/pombase_sample.gpi": 199,
        "yeast/ids/SGD_features.tab.gz": 6604,
        "yeast/ids/4932.protein.info.v12.0.txt.gz": 6600,
        "yeast/ids/yeastmappings_080415.txt.gz": 28117,
        "human/huri_supp_table2_orf_ids.tsv.gz": 17436,
    },
    "network": {
        "yeast/networks/4932.protein.physical.links.v12.0.txt.gz": 352606,
        "human/bioplex_293t.txt.gz": 118162,
    },
}
COMPLEXES = {
    "yeast/complexes/CYC2008_complex.tab": 408,
    "yeast/complexes/mips_complexes.txt": 214,
    "yeast/complexes/sgd_complexes.txt": 323,
    "yeast/complexes/complexportal_559292.tsv.gz": 620,
    "human/corum_coreComplexes.txt.gz": 3512 - 1,  # one has no members
}


@pytest.mark.parametrize("file", NETWORKS)
def test_networks(lab, file):
    ppidb.prepare(lab.db, real(file))
    left_out = [
        lab.left_out().get(reason, 0)
        for reason in ("genetic", "not protein", "other taxon", "self-interaction")
    ]
    assert (
        lab.value("SELECT n_loaded + n_rejected FROM input"),
        *left_out,
        len(lab.edges()),
    ) == NETWORKS[file]
    pairs = lab.value("SELECT count(name_b) FROM evidence")
    assert len(lab.edges()) + sum(lab.left_out().values()) == pairs


@pytest.mark.parametrize(
    ("kind", "file"), [(kind, file) for kind in LOADED for file in LOADED[kind]]
)
def test_other_inputs(lab, kind, file):
    ppidb.load(lab.db, kind, real(file))
    assert lab.value("SELECT n_loaded FROM input") == LOADED[kind][file]


@pytest.mark.parametrize("file", COMPLEXES)
def test_complexes(lab, file):
    ppidb.load(lab.db, "complexes", real(file))
    assert lab.value("SELECT count(DISTINCT group_id) FROM group_member") == COMPLEXES[file]


@pytest.mark.parametrize(
    ("file", "sheet", "rows", "edges"),
    [
        ("formats/field/saintexpress_egfr_list.txt", None, 480, 49),
        ("screens/hippo_bioid_saint.txt.gz", None, 24562, 636),
        ("screens/swaney2021_S3_interactions.xlsx", "5", 4468, 1178),
        ("screens/swaney2021_S4_differential.xlsx", "2", 771, 60),
    ],
)
def test_screens(lab, file, sheet, rows, edges):
    ppidb.load(lab.db, "network", real(file), sheet=sheet)
    assert lab.rows("SELECT count(*), count_if(fdr <= 0.05) FROM evidence") == [(rows, edges)]


def test_interproscan_and_reactome(lab):
    ppidb.load(lab.db, "annotations", real("formats/field/interproscan_results.tsv.gz"))
    query = "SELECT count(DISTINCT product), count(DISTINCT (product, term)) FROM annotation"
    assert lab.rows(query) == [(4, 9)]
    ppidb.load(lab.db, "annotations", real("human/ReactomePathways_2021.gmt.gz"))
    assert lab.value("SELECT count(*) FROM gene_set WHERE term LIKE 'R-HSA-%'") == 2504


def test_maxquants_groups_match_through_any_member(lab):
    file = real("formats/field/maxquant_proteinGroups.txt.gz")
    groups = [
        ids for ids in pd.read_table(file)["Protein IDs"] if ids[:5] not in ("CON__", "REV__")
    ]
    lasts = [[m for m in ids.split(";") if "__" not in m][-1] for ids in groups]
    lab.dataset(chain([name.split("|")[1] if "|" in name else name for name in lasts]))
    ppidb.load(lab.db, "table", file, name="mq")
    flags = pd.read_table(file)[["Reverse", "Potential contaminant", "Only identified by site"]]
    n_clean = flags.isna().all(axis=1).sum()
    assert (len(groups), lab.value("SELECT count(protein) FROM omics.mq")) == (1063, n_clean)


def test_the_flat_file_ontology_is_refused_by_name(lab):
    with pytest.raises(ppidb.PpidbError, match="flat-file"):
        ppidb.load(lab.db, "ontology", real("go/process_2003.ontology.gz"))


@pytest.mark.parametrize(
    ("network", "annotations", "aliases", "share"),
    [
        (
            "human/huri_supp_table9.tsv.gz",
            "human/goa_human_2019-01-14.gaf.gz",
            "human/hgnc_ids.tsv.gz",
            0.95,
        ),
        (
            "yeast/networks/dip_20170205_uniprot_pairs.csv",
            SGD,
            "yeast/ids/4932.protein.aliases.v12.0.txt.gz",
            0.94,
        ),
    ],
)
def test_matching_through_aliases(lab, network, annotations, aliases, share):
    ppidb.prepare(
        lab.db,
        real(network),
        ontology=real("go/goslim_yeast_2015.obo"),
        annotations=real(annotations),
        aliases=real(aliases),
    )
    assert lab.value("SELECT n_matched / n_proteins FROM dataset_summary") >= share


def test_krogan_from_end_to_end(lab):
    found = ppidb.analyze(
        lab.db,
        real("yeast/networks/krogan2006_core.txt"),
        ontology=real(GO),
        annotations=real(SGD),
        algorithm="infomap",
        graph="simple",
    )
    assert (found.dataset["n_proteins"], found.dataset["n_interactions"]) == (2701, 7118)
    assert found.dataset["n_informative"] == pytest.approx(6254, abs=15)
    assert list(found.accuracy["method"]) == ["calibrated", "prior"]
    accuracy = ppidb.evaluate(lab.db, methods="calibrated,frequency,neighbours,prior")["overall"]
    aupr = dict(zip(accuracy["method"], accuracy["aupr"], strict=True))
    assert aupr.pop("calibrated") > 1.08 * 0.288  # GeneMANIA-style diffusion
    assert aupr == pytest.approx(
        {"frequency": 0.205, "neighbours": 0.211, "prior": 0.047}, abs=0.01
    )


def test_the_ribosome_responds_to_galactose(lab):
    ppidb.prepare(
        lab.db, real("yeast/networks/collins2007.txt"), ontology=real(GO), annotations=real(SGD)
    )
    ppidb.cluster(lab.db, "infomap", graph="simple")
    ppidb.load(lab.db, "table", real("yeast/expression/galExpData.csv"), name="gal")
    best = ppidb.score(lab.db, "gal", "gal1RGexp", correlation=0).iloc[0]
    assert best["label"] in ("cytosolic ribosome", "cytoplasmic translation")
    assert (best["median"], best["direction"]) == (pytest.approx(-0.29, abs=0.02), "down")
    assert best["q"] < 1e-25
    for file, n_rows, column in (
        ("spellman1998_combined.txt.gz", 6178, "alpha0"),
        ("tu2005_GSE3431.pcl.gz", 4693, "T1"),
    ):
        name = ppidb.load(lab.db, "table", real(f"yeast/expression/{file}"))
        assert lab.rows(f'SELECT count(*), typeof(any_value("{column}")) FROM omics.{name}') == [
            (n_rows, "DOUBLE")
        ]
