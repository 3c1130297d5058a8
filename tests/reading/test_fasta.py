"""Proteomes, with the headers that databases and gene callers write."""

import numpy as np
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
        ("MSTRG.11.1.p1", "MSTRG.11.2.p1", "MSTRG.11", None),
        ("PF_1.1-p1 | transcript=PF_1.1 | gene=PF_1", "PF_1.2-p1 | gene=PF_1 | x", "PF_1", None),
        ("g1.t1", "g1.t2", "g1", None),
        ("FUN_01-T1 FUN_01", "FUN_01-T2 FUN_01", "FUN_01", None),
        ("SPAC1.01.1:pep abc1|x", "SPAC1.01.2:pep abc1|x", "SPAC1.01", "abc1"),
        ("AT1G01010.1", "AT1G01010.2", "AT1G01010", None),
    ],
)
def test_isoforms_are_one_gene_with_the_longest_sequence(lab, first, second, name, symbol):
    lab.load("sequences", f">{first}\n{SHORT}\n>{second}\n{LONG}\n")
    assert lab.rows(STORED) == [(name, symbol, LONG)]


def test_refseq_proteins_of_one_description_are_one_gene_only_if_they_share_exons(lab):
    random = np.random.default_rng(0)
    a, b, c, d = ("".join(random.choice(list("DEFHIKLMPQRSVWY"), 60)) for _ in range(4))
    records = [("X1", a + b), ("X2", a), ("X1", c + d), ("X2", d), ("X1", a + b)]
    text = "".join(
        f">XP_{i}.1 cytochrome P450 isoform {label} [Foo bar]\n{residues}\n"
        for i, (label, residues) in enumerate(records)
    )
    lab.load("sequences", f"{text}>XP_5.1 another [Foo bar]\n{a}\n")
    assert lab.rows(STORED) == [
        ("XP_0.1", None, a + b),
        ("XP_2.1", None, c + d),
        ("XP_5.1", None, a),
    ]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("lcl|C_prot_1 [locus_tag=FOO_4] [db_xref=GeneID:7] [protein_id=EG1.1]", "7 FOO_4 EG1.1"),
        ("XP_1.1 uncharacterized protein LOC1002 [Foo bar]", "XP_1.1 LOC1002"),
        ("TRINITY_DN1_c0_g1_i2.p1 type:complete", "TRINITY_DN1_c0_g1 TRINITY_DN1_c0_g1_i2"),
        ("jgi|Chath1|1091|gm1.5_g", "1091 gm1.5_g"),
        ("gi|340|gb|EGS00131.1| kinase", "EGS00131.1"),
    ],
)
def test_a_gene_goes_by_each_name_in_its_header(lab, header, names):
    lab.load("sequences", f">{header}\n{SHORT}\n")
    name, *others = names.split()
    assert lab.rows(STORED) == [(name, None, SHORT)]
    assert set(others) <= set(lab.column("SELECT alias FROM alias"))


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
