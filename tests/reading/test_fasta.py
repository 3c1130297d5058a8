"""Proteomes, with the headers that databases and gene callers write."""

import pytest

import ppidb

SHORT, LONG = "MKVLEEWHRS", "MKVLEEWHRSDDFYIP"
STORED = "SELECT name, symbol, residues FROM sequence ORDER BY position"


@pytest.mark.parametrize(
    ("first", "second", "name", "symbol"),
    [
        ("sp|P1|A_HUMAN x GN=A", "sp|P1-2|A_HUMAN x GN=A", "P1", "A"),
        ("sp|P1|A_HUMAN x GN=A PE=1", "tr|Q9|Q9_HUMAN x GN=A PE=1", "P1", "A"),
        ("ENSP1.1 pep gene:ENSG7.2 gene_symbol:A", "ENSP2.1 pep gene:ENSG7.2", "ENSG7", "A"),
        ("NP_1.1 A [organism=x] [GeneID=5]", "NP_2.1 A [organism=x] [GeneID=5]", "5", "A"),
        ("NP_1.1 kinase isoform a [Homo]", "XP_2.1 kinase isoform X1 [Homo]", "XP_2.1", None),
        ("g1.t1", "g1.t2", "g1", None),
        ("FUN_01-T1 FUN_01", "FUN_01-T2 FUN_01", "FUN_01", None),
        ("SPAC1.01.1:pep abc1|x", "SPAC1.01.2:pep abc1|x", "SPAC1.01", "abc1"),
        ("AT1G01010.1", "AT1G01010.2", "AT1G01010", None),
    ],
)
def test_isoforms_are_one_gene_with_the_longest_sequence(lab, first, second, name, symbol):
    lab.load("sequences", f">{first}\n{SHORT}\n>{second}\n{LONG}\n")
    assert lab.rows(STORED) == [(name, symbol, LONG)]


def test_case_wrapping_stops_and_rare_residues_do_no_harm(lab):
    lab.load("sequences", "\ufeff\r\n> a one\r\nmkvl eew\r\n\r\nHRU*\r\n>empty\r\n>b\r\nMKE-LF")
    assert lab.rows(STORED) == [("a", None, "MKVLEEWHRX"), ("b", None, "MKELF")]
    assert lab.rejected() == [(6, "no sequence")]


def test_files_that_were_joined_without_a_line_break_keep_every_record(lab):
    lab.load("sequences", f">a 5'->3' exonuclease\n{SHORT}*>b\n{LONG}\n")
    assert lab.rows(STORED) == [("a", None, SHORT), ("b", None, LONG)]


def test_a_dictionary_gives_sequences(lab):
    ppidb.load(lab.db, "sequences", {"a": SHORT})
    assert lab.rows(STORED) == [("a", None, SHORT)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">a\nATGGCGTTAACNNT\n", "DNA or RNA"),
        (f">a one\n{SHORT}\n>a two\n{LONG}\n", "different sequences the name a"),
        ("a\tb\n", "not in FASTA format"),
    ],
)
def test_what_is_no_proteome_is_refused(lab, text, message):
    with pytest.raises(ppidb.PpidbError, match=message):
        lab.load("sequences", text)
