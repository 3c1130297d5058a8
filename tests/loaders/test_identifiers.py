import pytest

import ppidb
from tests.lab import chain, gaf_row, tsv


def product(identifier, symbol, synonyms=""):
    return gaf_row(identifier, "T1", symbol=symbol, synonyms=synonyms)


def matches(lab):
    return {
        name: found or how
        for name, found, how in lab.rows("SELECT name, product, matched_by FROM name_match")
    }


def test_a_synonym_does_not_pick_the_wrong_gene(lab):
    lab.dataset(
        "ABC1\tXYZ\n",
        {"T1": ""},
        [product("P1", "ABC1"), product("P2", "S2", "ABC1|XYZ"), product("P3", "S3", "XYZ")],
    )
    assert matches(lab) == {"ABC1": "P1", "XYZ": "ambiguous"}
    assert lab.edges() == [("ABC1", "XYZ", 1)]
    assert "P2, P3" in ppidb.show(lab.db, "XYZ")["name"]["explanation"][0]
    assert ppidb.show(lab.db, "abc1")["name"].iloc[0][["protein", "explanation"]].tolist() == [
        "ABC1",
        "ABC1 is the symbol of P1",
    ]


def test_exact_case_comes_first(lab):
    lab.dataset(
        chain(["dl", "Dl", "DL", "notch"]),
        {"T1": ""},
        [product("dorsal", "dl"), product("Delta", "Dl"), product("N", "Notch")],
    )
    assert matches(lab) == {"dl": "dorsal", "Dl": "Delta", "DL": "ambiguous", "notch": "N"}


def test_names_of_one_product_merge_under_the_earliest_networks_name(lab):
    lab.load("ontology", "[Term]\nid: T1\n")
    lab.load("annotations", product("P1", "SYM", "ORF1|OLD") + "\n")
    networks = [lab.write("one.tsv", "ORF1\tB\nOLD\tC\nOLD\tD\n"), lab.write("two.tsv", "P1\tB\n")]
    ppidb.prepare(lab.db, networks)
    assert lab.rows("SELECT protein, alias FROM protein_alias ORDER BY 2") == [
        ("OLD", "ORF1"),
        ("OLD", "P1"),
    ]
    assert lab.rows("SELECT protein_a, protein_b, n_evidence FROM interaction ORDER BY 1") == [
        ("B", "OLD", 2),
        ("C", "OLD", 1),
        ("D", "OLD", 1),
    ]


def test_spreadsheet_damage_is_reported_by_row(lab):
    lab.dataset(
        tsv(
            (name, "X")
            for name in ["1-Oct", "2-Sep", "2.31E+13", "OCT1", "2310009E13", "#N/A", "sep-1", "NA"]
        )
    )
    assert [line for line, _ in lab.rejected()] == [1, 2, 3, 6]
    assert lab.column("SELECT protein FROM protein ORDER BY 1") == [
        "2310009E13",
        "NA",
        "OCT1",
        "X",
        "sep-1",
    ]


def test_isoforms_do_not_duplicate_edges(lab):
    lab.dataset(
        tsv(
            [
                ("Q0ZZZ1-2", "Q0ZZZ2"),
                ("Q0ZZZ1", "Q0ZZZ2"),
                ("Q0ZZZ1-PRO_0000000001", "Q0ZZZ2"),
                ("YZZ001W-A", "abc-2"),
            ]
        )
    )
    assert lab.edges() == [("Q0ZZZ1", "Q0ZZZ2", 1), ("YZZ001W-A", "abc-2", 1)]
    assert lab.value("SELECT count(*) FROM interaction_evidence WHERE protein_a = 'Q0ZZZ1'") == 3


def test_decorated_names_and_protein_groups(lab):
    expected = {
        "sp|P11111|ONE_HUMAN": "P11111",
        "P22222-3;A0A000XYZ1": "P22222",
        "P33333;P44444": "ambiguous",
        "9606.ENSP00000000005": "P55555",
        "ENSG00000000006.12": "P66666",
        "UniProtKB:P77777": "P77777",
    }
    products = [product("P" + str(i) * 5, f"S{i}") for i in range(1, 8)]
    lab.dataset(
        chain(list(expected)), {"T1": ""}, products, "ENSP00000000005\tS5\nENSG00000000006.3\tS6\n"
    )
    assert matches(lab) == expected


def test_nothing_matching_is_a_failure_with_examples(lab):
    with pytest.raises(ppidb.PpidbError, match=r"YAL001C, YAL002W.*P1 \(TFC3\).*--aliases"):
        lab.dataset("YAL001C\tYAL002W\n", {"T1": ""}, [product("P1", "TFC3")])
    assert lab.rows("FROM dataset") == lab.rows("FROM protein") == []
    assert lab.value("SELECT count(*) FROM input") == 3


TABLES = {
    "string-aliases": (
        "#string_protein_id\talias\tsource\n9606.ENSP1\tN1\tEnsembl_gene\n"
        "9606.ENSP1\tP12345\tUniProt_AC\n9606.ENSP1\tN2\tEnsembl_PDB\n"
    ),
    "string-info": (
        "#string_protein_id\tpreferred_name\tprotein_size\tannotation\n9606.N1\tSYM\t10\tN2\n"
    ),
    "sgd-features": (
        'S000000001\tORF\tVerified\tN1\tSYM\t\tchromosome 1\t\t1\t"x\n'
        "S000000002\tCDS\t\tN2\tSYM\t\tN1\t\t1\t\n"
    ),
    "hgnc": (
        'hgnc_id\tsymbol\tstatus\talias_symbol\tprev_symbol\nHGNC:1\tSYM\tApproved\t"X|N1"\t\n'
        'HGNC:2\tRNA1\tApproved\t"N2|SYM"\t\n'
    ),
    "uniprot": "P12345\tUniProtKB-ID\tSYM_HUMAN\nP12345\tGeneID\tN1\nP12345\tBioGRID\tN2\n",
    "uniprot-selected": "\t".join(
        ["P12345", "SYM_HUMAN", "7; N1", "", "N2", *[""] * 7, "9606", *[""] * 9]
    )
    + "\n",
    "table": "Gene stable ID,Gene name,Synonyms\nG1,SYM,X|N1\nG2,OTHER,N2\n",
}


@pytest.mark.parametrize("format", TABLES)
def test_alias_formats(lab, format):
    lab.dataset("N1\tN2\n", {"T1": ""}, [product("P12345", "SYM")], TABLES[format])
    assert lab.value("SELECT format FROM input WHERE kind = 'aliases'") == format
    assert matches(lab) == {"N1": "P12345", "N2": "unmatched"}


def test_an_alias_must_fit_just_one_product(lab):
    aliases = "P1\tshared\nP2\tshared\nP1\ttied\nP3\tdisputed\n"
    products = [product("P1", "A", "tied"), product("P2", "B", "tied|disputed"), product("P3", "C")]
    lab.dataset(chain(["shared", "tied", "disputed"]), {"T1": ""}, products, aliases)
    assert matches(lab) == {"shared": "ambiguous", "tied": "P1", "disputed": "ambiguous"}
