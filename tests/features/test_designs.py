"""What the samples are, from a design or from their names."""

import pytest

import ppidb
from ppidb.features.pulldowns.sample_names import labels_of, matcher, purifications
from tests.experiment import Experiment
from tests.lab import tsv

TABLE = Experiment.random(("P1",), replicates=2, controls=2, size=60).table
SAMPLES = list(TABLE)  # P1_1, P1_2, GFP_1 and GFP_2


@pytest.mark.parametrize(
    ("samples", "labels"),
    [
        ("A_1|A_2|B-rep1|B-rep2", "A|A|B|B"),
        ("Adnp_IP04|Adnp_IP05|wt + drug 1|VIF+_1|VIF_1", "Adnp|Adnp|wt + drug|VIF+|VIF"),
        ("dox+_1|dox-_1|dox_-_2|dox+2|A-1|A_R2", "dox+|dox-|dox_-|dox+|A|A"),
        ("A_1_run1|A_1_run2|A_2_run1", "A|A|A"),
        ("/raw/A_1.mzML|D:\\raw\\A_2.raw", "A|A"),
        ("GFP1|GFP2|STK31|STK32|X_a|X_b", "GFP|GFP|STK3|STK3|X|X"),
        ("RPN1|RPN2|MCM2|MCM3|ARP5", "RPN1|RPN2|MCM2|MCM3|ARP5"),
        ("Q_1_A_1|Q_2_A_2|Q_3_B_1|Q_4_B_2", "Q_A|Q_A|Q_B|Q_B"),
        ("A_rep1_S1-A1_1_45.d|A_rep2_S1-B12_1_46.d|B_1_Slot1-5_1_47.d", "A|A|B"),
        ("A_10_min_1|A_30_min_1", "A_10_min|A_30_min"),
    ],
)
def test_a_label_is_a_name_without_its_replicate(samples, labels):
    assert labels_of(samples.split("|"), {"rpn1", "rpn2"}) == labels.split("|")


@pytest.mark.parametrize(
    ("samples", "n"),
    [
        ("A_1 A_2 A_3", 3),
        ("A_1_run1 A_1_run2 A_2_run1", 2),
        ("A1_1 A1_2 A2_1 A2_2", 2),
        ("A1_1 A1_2", 2),
    ],
)
def test_runs_of_one_purification_are_no_replicates(samples, n):
    assert len(set(purifications(samples.split()))) == n


def test_a_sample_is_found_as_other_programs_spell_it_unless_that_is_ambiguous():
    meant = matcher(["wt 1", "wt + 1", "2a-x.raw", "b-1", "b+1"])
    given = ["wt.1", "wt...1", "C:\\x\\2a-x.mzML", "X2a.x", "LFQ intensity wt 1", "b.1", "wt"]
    assert list(map(meant, given)) == ["wt 1", "wt + 1", "2a-x.raw", "2a-x.raw", "wt 1", None, None]


def read(lab, table=TABLE, **options):
    name = ppidb.load(lab.db, "network", table, **options)
    query = "FROM scored_sample WHERE network = $name"
    return {row["sample"]: row for row in lab.records(query, name=name)}


def renamed(*names):
    return Experiment.random(("P1",), len(names), 0, size=60).table.set_axis(names, axis=1)


DESIGNS = {
    "SAINT": [(s, s[:-2], "TC"["GFP" in s]) for s in SAMPLES],
    "yes and no": [("is control", "Run", "Bait"), *(("GFP" in s, s, s[:-2]) for s in SAMPLES)],
    "words": [
        ("sample", "group", "type"),
        *((s, s[:-2], ["bait", "control"]["G" in s]) for s in SAMPLES),
    ],
    "only flags": [("name", "control"), *((s, int("GFP" in s)) for s in SAMPLES)],
}
WITHOUT_FLAGS = {
    "keys": [("", "#"), *((s, s[:-2]) for s in SAMPLES)],
    "labels first": [("groups", "samples"), *((s[:-2], s.replace("_", ".")) for s in SAMPLES)],
    "FragPipe's annotation": [
        ("file", "sample", "sample_name", "condition", "replicate"),
        *((f"D:\\{i}.mzML", s, f"n{i}", s[:-2], s[-1]) for i, s in enumerate(SAMPLES)),
    ],
    "FragPipe's manifest": [(f"/raw/{i}.raw", *s.split("_"), "DDA") for i, s in enumerate(SAMPLES)],
}


@pytest.mark.parametrize("name", [*DESIGNS, *WITHOUT_FLAGS])
def test_any_table_of_samples_is_a_design(lab, name):
    design = lab.write("design.txt", tsv((DESIGNS | WITHOUT_FLAGS)[name]))
    found = read(lab, design=design, controls=["gfp"] * (name in WITHOUT_FLAGS))
    assert {s: (r["label"], r["replicate"], r["is_control"]) for s, r in found.items()} == {
        s: (s[:-2], int(s[-1]), "GFP" in s) for s in SAMPLES
    }


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (DESIGNS["SAINT"][:-1], "no row for 1 sample of the quantities: GFP_2"),
        (DESIGNS["SAINT"][1:], "no row for 1 sample of the quantities: P1_1"),
        ([("P1_3", "P1", "T"), *DESIGNS["SAINT"]], "The quantities lack 1 sample: P1_3"),
        ([*DESIGNS["SAINT"], ("P1_1", "P2", "T")], "P1_1 several meanings"),
        (WITHOUT_FLAGS["keys"], "If GFP is, name it with --controls"),
        ([(s, s[0]) for s in SAMPLES], "2 baits are too few"),
    ],
)
def test_a_design_that_does_not_fit_is_refused_and_nothing_is_kept(lab, rows, cause):
    with pytest.raises(ppidb.PpidbError, match=cause):
        read(lab, design=lab.write("design.txt", tsv(rows)))
    assert not lab.rows("FROM input")


def test_a_sample_is_left_out_on_request_or_if_it_is_empty(lab, caplog):
    table = TABLE.assign(other=TABLE["P1_1"], P1_3=0)
    design = {s: s[:-2] for s in SAMPLES} | {"other": "exclude"}
    assert set(read(lab, table, design=design, controls="GFP")) == set(SAMPLES)
    assert "left out: P1_3, other" in caplog.text


@pytest.mark.parametrize(
    ("labels", "given", "controls"),
    [
        ("P1 GFP IgG", ["GFP,igg"], "GFP IgG"),
        ("WT_P1 WT_GFP ER_GFP", "GFP", "WT_GFP ER_GFP"),
        ("GFP GFP_P1 GFP_unknown", "GFP", "GFP"),
        ("WT WT_drug P1 P1_drug", "WT", "WT WT_drug"),
        ("P1 P1+ P2", "P1+", "P1+"),
    ],
)
def test_controls_are_those_that_are_named(lab, labels, given, controls):
    table = renamed(*(f"{label}_{i}" for label in labels.split() for i in (1, 2)))
    found = read(lab, table, controls=given).values()
    assert {row["label"] for row in found if row["is_control"]} == set(controls.split())


def test_controls_are_never_guessed(lab, caplog):
    with pytest.raises(ppidb.PpidbError, match=r"No sample has the label 'IgG'.*GFP, P1"):
        read(lab, controls="IgG")
    with pytest.raises(ppidb.PpidbError, match="--controls"):
        ppidb.load(lab.db, "network", TABLE)
    assert not read(lab, renamed("P1_1", "GFP_1", "IgG_1"), controls="GFP")["IgG_1"]["is_control"]
    assert "Taken as baits: IgG" in caplog.text


def test_a_bait_gets_the_controls_of_its_condition(lab):
    labels = ["P1", "P1_drug", "P1_heat", "GFP", "GFP_drug", "vector"]
    found = read(lab, renamed(*(f"{own}_1" for own in labels)), controls=["GFP", "vector"])
    assert found["P1_1"]["controls"] == ["GFP", "vector"]
    assert found["P1_drug_1"]["controls"] == ["GFP_drug"]


def test_conditions_and_replicates_come_from_a_design(lab):
    rows = [
        ("sample", "bait", "cell line", "replicate", "control"),
        ("a", "P1", "HeLa", 1, "no"),
        ("b", "P1", "hela", 1, "no"),
        ("c", "P1", "HeLa", 2, "no"),
        ("d", "P1", "U2OS", 1, "no"),
        ("e", "", "HeLa", 1, "yes"),
        ("f", "", "HEK", 1, "yes"),
    ]
    found = read(lab, renamed(*"abcdef"), design=rows)
    assert [found[s]["replicate"] for s in "abcd"] == [1, 1, 2, 1]
    assert (found["b"]["controls"], found["b"]["has_own_controls"]) == (["control in HeLa"], True)
    assert (len(found["d"]["controls"]), found["d"]["has_own_controls"]) == (2, False)


def test_a_column_of_technical_replicates_makes_runs_of_one_purification(lab):
    table = Experiment.random(("P1",), 4, 2, size=60).table
    rows = [(s, s.split("_")[0], 1 + i % 2) for i, s in enumerate(table)]
    design = lab.write("design.tsv", tsv([("sample", "bait", "Technical replicate"), *rows]))
    found = read(lab, table, design=design, controls="GFP")
    assert [found[sample]["replicate"] for sample in table] == [1, 1, 2, 2, 1, 1]


@pytest.mark.parametrize("heading", ["P1/GFP", "P1 vs GFP", "P1_mean", "calc. pI", "log2FC"])
def test_a_computed_column_is_no_sample(lab, heading):
    table = TABLE.assign(**{heading: 1.5 + TABLE["P1_1"]})
    assert set(read(lab, table, controls="GFP")) == set(SAMPLES)


def test_a_label_with_another_baits_name_is_no_control(lab):
    table = renamed("P1_1", "P1_2", "GFP-P1_1", "GFP_1", "GFP_2")
    found = read(lab, table, controls="GFP")
    assert [name for name in table if found[name]["is_control"]] == ["GFP_1", "GFP_2"]


def test_proteome_discoverers_files_are_told_apart(lab):
    kinds = ["Sample, P1", "Sample, P1", "Control", "Control"]
    table = renamed(*(f"Abundance: F{i}: {kind}" for i, kind in enumerate(kinds, 1)))
    found = read(lab, table, controls=["F3", "F4"])
    assert set(found) == {"Sample, P1_1", "Sample, P1_2", "F3", "F4"}


def test_a_bait_is_told_when_its_batch_has_only_some_controls(lab):
    rows = zip(SAMPLES, ["P1", "P1", "GFP", "GFP"], "1112", strict=True)
    design = lab.write("design.tsv", tsv([("sample", "bait", "batch"), *rows]))
    table = lab.write("table.tsv", TABLE.to_csv(sep="\t"))
    said = lab.cli("load", "network", table, "--design", design, "--controls", "GFP").stderr
    assert "against the 1 of GFP in its batch" in said


@pytest.mark.parametrize(
    ("heading", "cells", "message"),
    [
        ("protein", ["a\tA", "a\tB", "c\t", "c\t"], "The label a has several genes"),
        ("replicate", ["x\ta\t1", "a\t2", "c\t1", "c\t2"], "more cells than the header"),
    ],
)
def test_a_design_that_contradicts_itself_is_refused(lab, heading, cells, message):
    rows = zip(SAMPLES, cells, strict=True)
    design = lab.write("design.tsv", tsv([("sample", "group", heading), *rows]))
    with pytest.raises(ppidb.PpidbError, match=message):
        read(lab, design=design, controls="c")


@pytest.mark.parametrize("first", ["5.518.480", "1.234"])
def test_points_for_thousands_are_refused(lab, first):
    rows = [(f"P{i}", i + 1, i + 2, i + 3) for i in range(40)]
    table = lab.write("t.tsv", tsv([("gene", "A_1", "A_2", "GFP_1"), ("A", first, 1, 1), *rows]))
    with pytest.raises(ppidb.PpidbError, match="thousands"):
        read(lab, table, controls="GFP")
