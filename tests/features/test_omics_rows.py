"""Which column of an analyst's table names its genes, and which row stands for each."""

import pytest

import ppidb
from tests.lab import chain, tsv

GENES = [f"G{i}" for i in range(1, 13)]


def joined(lab, column="x"):
    return dict(lab.rows(f"SELECT protein, {column} FROM omics.t WHERE protein IS NOT NULL"))


@pytest.mark.parametrize(
    ("header", "column"),
    [('"","stat"\n', "stat"), (",stat\n", "stat"), ("stat\n", "stat"), ("", "column_2")],
)
def test_no_gene_is_lost_to_the_header(lab, header, column):
    lab.dataset(chain(GENES))
    lab.load("table", header + "".join(f"{gene},{i}.5\n" for i, gene in enumerate(GENES)), "t.csv")
    assert joined(lab, column) == {gene: i + 0.5 for i, gene in enumerate(GENES)}


def test_row_numbers_are_no_entrez_ids(lab):
    lab.dataset(tsv([("a", "b"), *((i, i + 1) for i in range(1, 30))]))
    lab.load(
        "table",
        tsv([("", "x", "entrez"), *((i + 1, i, f"{3 * i}.0") for i in range(1, 20))]),
        "t.tsv",
    )
    assert joined(lab) == {str(3 * i): i for i in range(1, 11)}
    with pytest.raises(ppidb.PpidbError, match="No name in the table matches"):
        lab.load("table", tsv([("", "gene"), *enumerate(GENES, 1)]), "symbols.tsv")


def test_a_column_headed_gene_comes_before_row_names(lab):
    """R makes repeated row names distinct by adding a digit, which turns G1 into G11."""
    lab.dataset(chain(GENES))
    rows = [(gene, 1, "a", gene) for gene in GENES[:10]] + [("G11", 2, "b", "G1")]
    lab.load("table", tsv([("", "x", "cluster", "gene"), *rows]), "t.tsv")
    assert "G11" not in joined(lab)


@pytest.mark.parametrize("flagged", [("Cont_P1", ""), ("P1", "+")])
def test_a_contaminant_never_stands_for_a_gene(lab, flagged):
    lab.dataset(chain(GENES))
    other = ppidb.prepare(lab.db, lab.write("other.tsv", chain(GENES[:5])))
    rows = [(*flagged, "G1", 9), *((f"Q{i}", "", gene, 1) for i, gene in enumerate(GENES))]
    lab.load("table", tsv([("Protein IDs", "Reverse", "Genes", "x"), *rows]), "t.tsv", dataset="d")
    assert joined(lab) == dict.fromkeys(GENES, 1)
    run = ppidb.cluster(lab.db, "louvain", dataset=other)
    assert lab.column("SELECT value FROM measurements($run, 'omics.t', 'x')", run=run) == [1] * 5


def test_a_group_matches_through_any_member_on_either_side(lab):
    lab.dataset(chain(["P00001", "P00002;P00003", "P00004", "P00005"]))
    rows = [("P00009;sp|P00001|A_HUMAN", 1), ("P00003", 2), ("P00004;P00005", 3)]
    lab.load("table", tsv([("Protein IDs", "x"), *rows]), "t.tsv")
    assert joined(lab) == {"P00001": 1, "P00002;P00003": 2}


@pytest.mark.parametrize("dataset", ["d", "other"])
def test_score_asks_which_of_a_genes_rows_to_use(lab, caplog, dataset):
    lab.dataset(chain(GENES))
    ppidb.prepare(lab.db, lab.write("other.tsv", chain(GENES[:10])))
    rows = [
        (gene, cell, contrast, sign * i * size)
        for cell, sign in (("B", 1), ("T", -1))
        for contrast, size in (("early", 1), ("late", 10))
        for i, gene in enumerate(GENES, 1)
    ]
    lab.load("table", tsv([("gene", "cell_type", "contrast", "x"), *rows]), "t.tsv", dataset="d")
    assert "a row for each gene and cell_type and contrast" in caplog.text
    assert lab.value("SELECT count(protein) FROM omics.t") == len(rows)
    lab.load("clusters", tsv([GENES[:3], GENES[5:9]]), dataset=dataset)
    for wrong in (None, "T"):
        with pytest.raises(ppidb.PpidbError, match=r"--rows.*B, early; B, late; T, early; T, late"):
            ppidb.score(lab.db, "t", "x", rows=wrong)
    assert sorted(ppidb.score(lab.db, "t", "x", rows="T, late")["median"]) == [-75, -20]
    assert ppidb.report(lab.db, lab.folder / "r.html", color_by="t.x", rows="B, late").exists()


def test_a_few_repeats_are_no_design(lab):
    lab.dataset(chain(GENES))
    rows = [(gene, "up", 1) for gene in GENES] + [("G1", "down", 2)]
    lab.load("table", tsv([("gene", "note", "x"), *rows]), "t.tsv")
    assert joined(lab) == dict.fromkeys(GENES, 1)
