"""Tables of counts and intensities, as each program writes them."""

import pytest

import ppidb
from tests.lab import tsv

SAMPLES = ["A_1", "A_2", "GFP_1"]
AMOUNTS = {"Q00001": [5000, 7000, 0], "Q00002": [0, 300, 900]}
RIGHT = {(p, s, n) for p, own in AMOUNTS.items() for s, n in zip(SAMPLES, own, strict=True) if n}
GENES = {"Q00001": "AAA1", "Q00002": "BBB2"}


def wide(first, names, *patterns, missing=0):
    """The first pattern's columns hold the amounts, and any others' ones."""
    header = [*first, *(pattern.format(s) for pattern in reversed(patterns) for s in SAMPLES)]
    others = [1] * 3 * (len(patterns) - 1)
    rows = (
        [*names(p, GENES[p]), *others, *(n or missing for n in own)] for p, own in AMOUNTS.items()
    )
    return tsv([header, *rows])


def long(header, row):
    return tsv([header] * bool(header) + [row(p, s, n) for p, s, n in sorted(RIGHT)])


FILES = {
    "maxquant": wide(
        ["Protein IDs", "Majority protein IDs", "Gene names", "Score", "Intensity", "id"],
        lambda p, gene: [f"{p};X9", f"{p};{p}-2", f"{gene};ZZZ9", 3.5, 99, p[-1]],
        "LFQ intensity {}", "Intensity {}", "MS/MS count {}", "Peptides {}",
    ),
    "fragpipe": wide(
        ["Protein", "Protein ID", "Gene", "Protein Probability", "Combined Spectral Count"],
        lambda p, gene: [f"sp|{p}|{gene}_HUMAN", p, gene, 0.99, 7],
        "{} MaxLFQ Intensity", "{} Intensity", "{} Unique Intensity", "{} Spectral Count",
    ),
    "diann": wide(
        ["Protein.Group", "Genes", "First.Protein.Description", "N.Sequences"],
        lambda p, gene: [f"{p};Q99999", gene, "", 4],
        "{}",
        missing="",
    ),
    "spectronaut": wide(
        ["PG.ProteinGroups", "PG.Genes"], lambda *own: own, "[1] {}.PG.Quantity", missing="Filtered"
    ),
    "scaffold": "Samples report\n\tVersion: 4\n\n" + wide(
        ["#", "Identified Proteins (2)", "Accession Number", "Molecular Weight"],
        lambda p, gene: [p[-1], f"A kinase OS=Homo sapiens GN={gene} PE=1", f"{p} (+1)", "9 kDa"],
        "{}",
    ) + "END OF FILE\n",
    "saintq": "\tT\tT\tC\n\tA\tA\tGFP\n" + wide(["Protein"], lambda p, gene: [p], "{}"),
    "saint-input": long(None, lambda p, s, n: [s, s[:-2], p, n]),
    "mist": long(
        ["id", "ms_rank", "ms_uniprot_ac", "ms_num_unique_peptide", "ms_protein_mw"],
        lambda p, s, n: [s, "[1]", p, n, 1234.5],
    ),
    "table": wide(["protein", "length"], lambda p, gene: [p, 300], "{}", missing="NA"),
    "table, from R": wide([], lambda p, gene: [p], "{}"),
    "table, long": long(["Sample", "Prey", "Spectral count"], lambda p, s, n: [s, p, n]),
    "table, by replicate": long(
        ["bait", "replicate", "protein", "intensity"], lambda p, s, n: [*s.split("_"), p, n]
    ),
}  # fmt: skip


def amounts(lab):
    return set(lab.rows("SELECT name, sample, amount FROM quantity"))


@pytest.mark.parametrize("name", FILES)
def test_each_program_gives_the_same_amounts(lab, name):
    lab.load("quantities", FILES[name])
    assert lab.value("SELECT format FROM input") == name.split(",")[0]
    assert amounts(lab) == RIGHT
    if GENES["Q00001"] in FILES[name]:
        assert dict(lab.rows("SELECT entity, alias FROM alias WHERE is_symbol")) == GENES


def test_the_quantity_is_named_and_can_be_chosen(lab, caplog):
    lab.load("quantities", FILES["maxquant"], columns="quantity=MS/MS count")
    assert "Read the MS/MS count of 3 samples" in caplog.text
    assert {amount for *_, amount in amounts(lab)} == {1}


def test_a_quantity_that_was_not_computed_is_passed_over(lab):
    header = ["Protein IDs", "LFQ intensity a", "LFQ intensity b", "Intensity a", "Intensity b"]
    lab.load("quantities", tsv([header, ["Q00001", 0, 0, 500, 600]]))
    assert amounts(lab) == {("Q00001", "a", 500), ("Q00001", "b", 600)}


def test_decimal_commas_are_read_and_a_mark_that_may_be_either_is_refused(lab):
    lab.load("quantities", "protein;a;b\nP1;1200,5;3,5E+06\nP2;1,234;0\n")
    assert amounts(lab) == {("P1", "a", 1200.5), ("P1", "b", 3.5e6), ("P2", "a", 1.234)}
    with pytest.raises(ppidb.PpidbError, match="decimals or for thousands"):
        lab.load("quantities", "protein\ta\tb\nP1\t1,200\t3\nP2\t4\t5\n", "other.tsv")


def test_a_protein_with_several_rows_takes_the_highest_and_flags_are_kept(lab):
    rows = [("P1", 5, 0, ""), ("P1", 3, 2, ""), ("CON__P9", 1, 1, ""), ("P3", 1, 1, "+")]
    lab.load("quantities", tsv([("protein", "a", "b", "Reverse"), *rows]))
    assert {("P1", "a", 5), ("P1", "b", 2)} <= amounts(lab)
    flagged = lab.column("SELECT name FROM quantity_protein WHERE is_flagged ORDER BY 1")
    assert flagged == ["CON__P9", "P3"]


def test_faulty_rows_are_rejected(lab):
    lab.load("quantities", "protein\ta\tb\nP1\t1\t2\n2-Sep\t1\t1\nP3\tlots\t1\nP4\t1\t1\nP5\t1\n")
    assert [line for line, _ in lab.rejected()] == [3, 4, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("protein\ta\tb\nP1\t22.5\t24.1\nP2\t19.2\t30.7\n", "logarithms"),
        ("protein\ta\tb\nP1\t-1.5\t2400\nP2\t19\t30\n", "logarithms"),
        ("protein\tpeptide\ta\tb\nP1\tAAK\t500\t600\nP1\tCCK\t700\t800\n", "table of peptides"),
        ("protein\ta\ta\nP1\t1\t2\n", "Several columns are of the sample a"),
        ("protein\ta\tb\nP1\t0\t0\n", "no count or intensity above 0"),
        ("protein\tdescription\nP1\ta kinase\n", "No column holds a sample's"),
        ("Bait\tPrey\tSaintScore\tBFDR\nA\tB\t1\t0\n", "needs no scoring"),
    ],
)
def test_what_cannot_be_scored_is_refused(lab, text, cause):
    with pytest.raises(ppidb.PpidbError, match=cause):
        lab.load("quantities", text)
