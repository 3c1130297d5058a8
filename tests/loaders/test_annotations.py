import pytest

import ppidb
from tests.lab import chain, gaf, gaf_row, obo, tsv

FOUR = ["P1", "P2", "P3", "P4"]
T1, T2 = "GO:0000001", "GO:0000002"


def carriers(lab):
    return lab.column("SELECT DISTINCT protein FROM protein_term ORDER BY 1")


def test_not_is_no_carrier_and_stays_queryable(lab):
    qualifiers = ["enables", "NOT|enables", "NOT", "NOT|"]
    lab.dataset(
        chain(FOUR),
        {"T1": ""},
        [(p, "T1", qualifier) for p, qualifier in zip(FOUR, qualifiers, strict=True)],
    )
    assert carriers(lab) == ["P1"]
    assert lab.column("SELECT protein FROM protein_negation ORDER BY 1") == FOUR[1:]


def test_a_gaf_may_lack_its_last_columns(lab):
    rows = [gaf_row(p, "T1").split("\t")[:n] for p, n in zip(FOUR, (17, 16, 15, 9), strict=True)]
    lab.load("annotations", tsv(rows).replace("\n", "\r\n"))
    assert lab.rows("SELECT n_loaded, n_rejected FROM input") == [(3, 1)]
    assert lab.rejected() == [(4, "too few columns")]


def test_a_quote_swallows_no_row(lab):
    lab.load(
        "annotations",
        gaf(
            gaf_row(p, "T1", symbol=s)
            for p, s in zip(FOUR, ['"odd name', "B", 'subunit B"', "D"], strict=True)
        ),
    )
    assert lab.column("SELECT symbol FROM product ORDER BY product") == [
        '"odd name',
        "B",
        'subunit B"',
        "D",
    ]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, ["P1", "P2", "P3"]),
        ({"exclude_evidence": "iea"}, ["P1", "P3"]),
        ({"evidence_codes": "experimental", "exclude_evidence": "interaction"}, ["P1"]),
        ({"aspects": "F"}, ["P3"]),
    ],
)
def test_evidence_and_aspect_filters(lab, filters, expected):
    annotations = [
        ("P1", "T1", "", "IDA"),
        ("P2", "T1", "", "IEA"),
        ("P3", "T2", "", "IPI"),
        ("P4", "T1", "", "ND"),
    ]
    lab.dataset(
        chain(FOUR), {"T1": "", "T2": "namespace: molecular_function"}, annotations, **filters
    )
    assert carriers(lab) == expected
    assert sum(lab.left_out("annotations").values()) == 4 - len(expected)


def test_the_term_cut_marks_common_terms(lab):
    lab.dataset(
        chain(FOUR),
        {"T1": "", "T2": "is_a: T1"},
        [("P1", "T2"), ("P2", "T2"), ("P3", "T1")],
        term_cut=2,
    )
    assert lab.rows("SELECT term, n_proteins, informative FROM term_frequency ORDER BY 1") == [
        ("T1", 3, False),
        ("T2", 2, True),
    ]


GPAD_1 = "!gpa-version: 1.1\n" + tsv(
    ("UniProtKB", p, qualifier, T1, "PMID:1", eco, "", "", "20200101", "X", "", extra)
    for p, qualifier, eco, extra in [
        ("Q1", "enables", "ECO:0000314", ""),
        ("Q2", "NOT|enables", "ECO:0000314", ""),
        ("Q3", "enables", "ECO:0000307", ""),
        ("Q4", "enables", "ECO:0001234", "go_evidence=IMP"),
    ]
)
GPAD_2 = "!gpad-version: 2.0\n" + tsv(
    (f"UniProtKB:{p}", negation, "RO:0002327", T1, "PMID:1", eco, "", "", "2020-01-01", "X", "", "")
    for p, negation, eco in [
        ("Q1", "", "ECO:0000314"),
        ("Q2", "NOT", "ECO:0000314"),
        ("Q3", "", "ECO:0000307"),
        ("Q4", "", "ECO:0000315"),
    ]
)
GPI_1 = "!gpi-version: 1.2\n" + tsv(
    ("UniProtKB", f"Q{i}", f"SYM{i}", "a name", f"P{i}|x{i}", "protein", "taxon:9606", "", "", "")
    for i in range(1, 5)
)
GPI_2 = "!gpi-version: 2.0\n" + tsv(
    (
        f"UniProtKB:Q{i}",
        f"SYM{i}",
        "a name",
        f"P{i}|x{i}",
        "PR:000000001",
        "NCBITaxon:9606",
        "",
        "",
        "",
        "",
        "",
    )
    for i in range(1, 5)
)


@pytest.mark.parametrize(("gpad", "gpi"), [(GPAD_1, GPI_1), (GPAD_2, GPI_2)], ids=["1", "2"])
def test_gpad_with_its_gpi(lab, gpad, gpi):
    lab.load("annotations", gpad)
    lab.load("annotations", gpi, "products.gpi")
    lab.dataset(chain(FOUR), {T1: ""})
    assert lab.rows("SELECT protein, symbol FROM protein WHERE n_terms > 0 ORDER BY 1") == [
        ("P1", "SYM1"),
        ("P4", "SYM4"),
    ]
    assert lab.column("SELECT evidence_code FROM annotation ORDER BY line") == [
        "IDA",
        "IDA",
        "ND",
        "IMP",
    ]
    assert lab.left_out("annotations") == {"NOT": 1, "ND": 1}


def test_gene2go(lab):
    header = (
        "#tax_id",
        "GeneID",
        "GO_ID",
        "Evidence",
        "Qualifier",
        "GO_term",
        "PubMed",
        "Category",
    )
    rows = [
        (9606, 11, T1, "IDA", "enables", "x", "1|2", "Function"),
        (9606, 12, T1, "IDA", "NOT enables", "x", "-", "Function"),
        (10090, 13, T1, "IEA", "-", "x", "-", "Function"),
    ]
    lab.load("annotations", tsv([header, *rows]))
    lab.dataset("11\t12\n12\t14\n", {T1: ""})
    assert carriers(lab) == ["11"]
    assert lab.column("SELECT reference FROM annotation ORDER BY line") == [
        "PMID:1|PMID:2",
        None,
        None,
    ]


def test_gmt_needs_no_ontology(lab):
    lab.load(
        "annotations",
        tsv(
            [
                ("GLYCOLYSIS", "http://x", "P1", "P2", ""),
                ("EMPTY", "nothing"),
                ("TCA", "", "P2", "1-Sep"),
            ]
        ),
        "sets.gmt",
    )
    lab.dataset(chain(FOUR))
    assert lab.rows("SELECT term, aspect, n_proteins FROM term_frequency ORDER BY 1") == [
        ("GLYCOLYSIS", "gene_set", 2),
        ("TCA", "gene_set", 1),
    ]
    assert [line for line, _ in lab.rejected()] == [2, 3]


@pytest.mark.parametrize(
    ("name", "content"),
    [("go.gmt", f"SOME_SET\t{T2}; IDA\tP1\n"), ("go.tsv", f"gene\tterms\nP1\t{T2}\n")],
)
def test_go_ids_in_other_tables_are_propagated(lab, name, content):
    lab.load("annotations", content, name)
    lab.dataset(chain(FOUR), {T1: "", T2: f"is_a: {T1}"})
    assert lab.column("SELECT term FROM protein_term ORDER BY 1") == [T1, T2]


def test_a_gaf_needs_its_ontology(lab):
    with pytest.raises(ppidb.PpidbError, match="--ontology"):
        ppidb.analyze(
            lab.db,
            lab.write("n.tsv", chain(FOUR)),
            annotations=lab.write("a.gaf", gaf([("P1", T1)])),
        )


def test_the_wrong_ontology_is_refused(lab):
    lab.load("ontology", obo({"HP:1": ""}))
    with pytest.raises(ppidb.PpidbError, match="1 unknown term"):
        lab.dataset(chain(FOUR), None, [("P1", T1)])
