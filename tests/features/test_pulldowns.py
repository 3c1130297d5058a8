"""From unscored counts and intensities to a screen, and all that follows from one."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control

import ppidb
from tests.experiment import Experiment, hits
from tests.lab import tsv
from tests.real_data import real

BOTH = pytest.mark.parametrize("counts", [True, False], ids=["counts", "intensities"])
PAIRS = """SELECT name_a, name_b, round(score, 9), round(fdr, 9) FROM evidence
           WHERE network = $name ORDER BY ALL"""


def score(lab, table, controls="GFP", **options):
    return ppidb.load(lab.db, "network", table, controls=controls, **options)


def assert_mostly(found, partners):
    for bait, own in partners.items():
        assert len(found[bait] & own) >= 0.9 * len(own), bait
        assert len(found[bait] - own) <= 2, bait


def said(lab):
    return ppidb.export(lab.db, lab.folder / "methods.txt", format="methods").read_text("utf-8")


@BOTH
@pytest.mark.parametrize(("replicates", "controls"), [(3, 3), (1, 6)])
def test_partners_are_found_and_every_detected_pair_is_kept(lab, counts, replicates, controls):
    made = Experiment.random(replicates=replicates, controls=controls, counts=counts)
    ppidb.prepare(lab.db, made.table, controls="GFP")
    assert_mostly(hits(lab), made.partners)
    detected = made.long().query("amount > 0 and bait != 'GFP'")
    rows = lab.rows("SELECT bait, prey FROM pull_down WHERE score + bfdr + fold_change IS NOT NULL")
    assert set(rows) == set(zip(detected["bait"], detected["prey"], strict=True))
    assert lab.value("SELECT are_counts FROM scoring") == counts


@BOTH
def test_noise_gives_next_to_nothing(lab, counts):
    made = Experiment.random([f"B{i}x" for i in range(40)], each=0, counts=counts, size=1000)
    score(lab, made.table)
    assert len(hits(lab)) <= 2


@BOTH
def test_a_prey_that_the_controls_lack_is_a_hit(lab, counts):
    made = Experiment.random(counts=counts)
    own = sorted(made.partners["P1"])
    made.table.loc[own, made.table.columns.str.startswith("GFP")] = 0
    score(lab, made.table)
    assert hits(lab)["P1"] >= set(own)


def test_the_fdr_is_benjamini_and_hochbergs_within_each_bait_for_prey_that_are_doubled(lab):
    table = Experiment.random(replicates=6, controls=6, counts=True).table + 200
    table.iloc[:10, :6] = table.iloc[:10, :6] * 3 // 2
    score(lab, table)
    rows = ppidb.sql(lab.db, "FROM evidence JOIN screen_row USING (network, line)")
    assert len(rows.query("p < 1e-4 and fold_change < 2 and fdr == 1")) >= 5
    for _, own in rows.groupby("name_a"):
        expected = false_discovery_control(own["p"].where(own["fold_change"] >= 2, 1))
        assert own["fdr"].to_numpy() == pytest.approx(expected)


@BOTH
def test_neither_the_order_nor_the_shape_of_the_table_matters(lab, counts):
    made = Experiment.random(counts=counts, controls=7)
    shuffled = made.table.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=1)
    long = made.long()[["sample", "bait", "prey", "amount"]]
    saint = lab.write("inter.dat", long.to_csv(sep="\t", header=False, index=False))
    first, *others = (
        lab.rows(PAIRS, name=score(lab, own)) for own in (made.table, shuffled, saint)
    )
    assert others == [first, first]


def test_repeated_runs_of_a_purification_add_no_confidence(lab):
    table = Experiment.random().table
    twice = pd.concat([table.add_suffix("_run1"), table.add_suffix("_run2")], axis=1)
    assert lab.rows(PAIRS, name=score(lab, twice)) == lab.rows(PAIRS, name=score(lab, table))


def test_a_prey_must_exceed_every_kind_of_control(lab):
    made = Experiment.random(controls=12, counts=True)
    sticky, table = sorted(made.partners["P1"])[:3], made.table
    for i in (1, 2):
        table[f"beads_{i}"] = table[f"GFP_{i}"]
        table.loc[sticky, f"beads_{i}"] = table.loc[sticky, f"P1_{i}"]
    score(lab, table, ["GFP", "beads"])
    assert_mostly(hits(lab), {"P1": made.partners["P1"] - set(sticky)})
    assert hits(lab)["P1"].isdisjoint(sticky)


def test_a_batch_has_its_own_background(lab):
    one, two = (Experiment.random([bait], seed=i) for i, bait in enumerate(("P1", "P2")))
    table = pd.concat([one.table, two.table.add_suffix("b")], axis=1)
    rows = [(s, s.split("_")[0], "two" if s.endswith("b") else "one") for s in table]
    score(lab, table, design=[("sample", "bait", "batch"), *rows])
    assert_mostly(hits(lab), one.partners | two.partners)


@BOTH
def test_without_controls_the_other_baits_serve_and_that_is_said(lab, counts):
    made = Experiment.random([f"P{i}" for i in range(1, 13)], 2, 0, counts, size=2000)
    ppidb.analyze(lab.db, made.table, controls="none")
    found = hits(lab)
    assert sum(len(found[b] & own) for b, own in made.partners.items()) > 0.8 * 12 * 12
    assert sum(len(found[b] - own) for b, own in made.partners.items()) < 0.05 * 12 * 12
    assert "were scored against the other baits" in said(lab)


def test_a_crapome_removes_what_sticks_elsewhere_and_can_stand_in_for_controls(lab, caplog):
    made = Experiment.random(counts=True)
    sticky = sorted(made.partners["P1"])[:3]
    crapome = made.table.filter(like="GFP").copy()
    crapome.loc[sticky] = 1000
    assert_mostly(hits(lab, score(lab, made.table)), made.partners)
    rest = made.partners | {"P1": made.partners["P1"] - set(sticky)}
    query = [("User Input", "Num of Expt. (found/total)", "Ave SC", "Max SC")]
    query += [(name, "200 / 400", 1000, 2000) for name in sticky] + [
        (min(rest["P1"]), "1 / 4000", 900, 900)
    ]
    for name in (
        score(lab, made.table, crapome=crapome),
        score(lab, made.table, crapome=lab.write("query.txt", tsv(query))),
        score(lab, made.table.drop(columns=crapome.columns), (), crapome=crapome),
    ):
        assert_mostly(hits(lab, name), rest)
        assert hits(lab, name)["P1"].isdisjoint(sticky)
    ppidb.baits(lab.db, ppidb.prepare(lab.db, name))
    assert "the FDR does not count it" in caplog.text


def problems(lab, table):
    query = "SELECT sample, problem FROM scored_sample WHERE problem NOTNULL AND network = $name"
    return dict(lab.rows(query, name=score(lab, table)))


@BOTH
@pytest.mark.parametrize("replicates", [2, 3])
def test_failed_and_swapped_samples_are_named(lab, counts, replicates, caplog):
    table = Experiment.random(("P1", "P2", "P3"), replicates, counts=counts).table

    def swapped(a, b):
        return table.rename(columns={a: b, b: a})

    assert problems(lab, table) == {}
    assert problems(lab, swapped("P1_2", "P2_1")) == {
        "P1_2": "resembles P2",
        "P2_1": "resembles P1",
    }
    assert problems(lab, swapped("P1_2", "GFP_1")) == {
        "P1_2": "resembles GFP",
        "GFP_1": "resembles P1",
    }
    assert problems(lab, table.assign(P3_1=table["P3_1"] * (np.arange(400) < 60))) == {
        "P3_1": "shallow"
    }
    table.loc["P2", table.columns.str.startswith("P2")] = 0
    assert problems(lab, table) == {s: "no bait" for s in table if s.startswith("P2")}
    assert "may have failed or been swapped: P3_1 (shallow)" in caplog.text


def test_a_samples_measures_are_those_of_the_table(lab):
    table = Experiment.random(counts=True).table
    score(
        lab,
        table.rename(columns=lambda name: name.replace("P2_", "P2tagged_")).rename({"P2": "P2t"}),
    )
    rows = {row["sample"]: row for row in lab.records("FROM scored_sample")}
    own = rows["P1_1"]
    assert (own["n_detected"], own["bait_amount"]) == (
        (table["P1_1"] > 0).sum(),
        table["P1_1"]["P1"],
    )
    assert own["bait_rank"] <= 2
    levels = np.log2(1 + table.iloc[:, :3] / [rows[s]["depth"] for s in table.columns[:3]] / 4)
    assert own["agreement"] == pytest.approx(levels[levels.any(axis=1)].corr().iloc[0, 1:].mean())
    assert rows["P2tagged_1"]["bait_name"] == "P2t"


def test_a_screen_is_scored_once_and_goes_with_its_design(lab):
    made = Experiment.random()
    table, rows = lab.write("table.tsv", made.text()), [(s, s[:-2]) for s in made.table]
    options = {"design": lab.write("design.tsv", tsv(rows)), "controls": "GFP", "run": "r"}
    ppidb.analyze(lab.db, table, **options)
    before = lab.snapshot()
    ppidb.analyze(lab.db, table, **options)
    ppidb.analyze(lab.db, table, run="r")
    assert lab.snapshot() == before
    lab.write("design.tsv", tsv([("P1_1", "exclude"), *rows[1:]]))
    with pytest.raises(ppidb.PpidbError, match="--replace"):
        ppidb.analyze(lab.db, table, **options)
    ppidb.analyze(lab.db, table, **options, replace=True)
    assert lab.rows("SELECT excluded FROM scoring") == [(["P1_1"],)]


@BOTH
def test_a_diff_tests_what_was_scored(lab, counts):
    made = Experiment.random(("P1_cold", "P1_hot"), 4, counts=counts)
    kept = sorted(made.partners["P1_cold"])[:6]
    made.table.loc[kept, made.table.columns[4:8]] = made.table.loc[kept].iloc[:, 3::-1].to_numpy()
    ppidb.prepare(lab.db, made.table, controls="GFP")
    ppidb.diff(lab.db, "cold", "hot")
    query = "SELECT status, list(protein_b) FROM pair_change WHERE p NOTNULL GROUP BY ALL"
    found = {status: set(own) for status, own in lab.rows(query)}
    assert found["kept"] == set(kept)
    assert_mostly(
        found, {"lost": made.partners["P1_cold"] - set(kept), "gained": made.partners["P1_hot"]}
    )
    assert ("replicate intensities" in said(lab)) != counts


def test_spectra_are_not_compared_with_intensities(lab):
    tables = (Experiment.random(counts=own).table for own in (True, False))
    ppidb.diff(lab.db, *(ppidb.prepare(lab.db, table, controls="GFP") for table in tables))
    assert lab.rows("SELECT DISTINCT count_a, count_b, p FROM pair_change") == [(None,) * 3]


def test_one_command_goes_from_the_table_to_the_report_and_the_exports(lab):
    made = Experiment.random(counts=True)
    lab.write("table.tsv", made.text())
    result = lab.cli("analyze", "table.tsv", "--controls", "GFP", "--report", "r.html")
    assert "bait P1: 3 replicates (P1_1, P1_2, P1_3)" in result.stderr
    page = (lab.folder / "r.html").read_text("utf-8")
    assert all(part in page for part in ('data-table="samples"', "volcano-plots-1", "Smyth 2004"))
    assert len(ppidb.baits(lab.db)["samples"]) == 10

    saint = pd.read_csv(ppidb.export(lab.db, lab.folder / "saint.tsv", table="saint"), sep="\t")
    own = saint.set_index(["Bait", "PreyGene"]).loc["P1", "P1"]
    assert own["Spec"] == "|".join(map(str, made.table.loc["P1"].iloc[:3]))
    assert own["AvgSpec"] == pytest.approx(made.table.loc["P1"].iloc[:3].mean())
    assert hits(lab, ppidb.load(lab.db, "network", lab.folder / "saint.tsv")) == hits(
        lab, "table.scored"
    )

    (axes,) = ppidb.figure(lab.db, "volcano", baits="P1").figure.axes
    assert len(axes.collections[0].get_offsets()) == len(hits(lab)["P1"])
    assert {text.get_text() for text in axes.texts} == hits(lab)["P1"] | {"P1"}


NATIVE = {
    "tip49/inter.dat.gz": {"design": "bait.dat"},
    "egfr_counts/EGFR_SpC_inter.txt.gz": {"design": "EGFR_SpC_bait_All_v_GFP.txt"},
    "egfr_counts/EGFR_SpC_Raw_data.txt": {"design": "EGFR_SpC_bait_All_v_GFP.txt"},
    "egfr_intensity/EGFR_MQ_inter.txt.gz": {"design": "EGFR_MQ_bait_All_v_GFP.txt"},
    "egfr_intensity/proteinGroups.txt.gz": {"controls": "GFP"},
    "mist_vif/data.txt.gz": {"design": "keys.txt", "controls": ["GFP", "vector"]},
    "mist_poliovirus/PV_data.txt.gz": {"design": "PV_keys.txt"},
    "pgrmc1/proteinGroups.txt.gz": {"design": "design_maxquant.txt", "controls": "MIAPACA"},
    "pgrmc1/combined_protein.tsv.gz": {"controls": "MIAPACA"},
    "adnp_chd4/proteinGroups.txt.gz": {"controls": "RBC_ctrl"},
    "adnp_chd4/combined_protein.tsv.gz": {"controls": "ctrl"},
    "orf2p/proteinGroups.txt.gz": {"design": "Metadata_ORF2p_IP_DDAset.csv", "controls": "IgG"},
    "orf2p/spectronaut_Report_Wide.tsv.gz": {
        "design": "experiment_annotation.tsv",
        "controls": ["shrna1", "shrna2"],
    },
    "saintq/MSPLIT_prot_level.tsv.gz": {"controls": "GFP"},
    "diann/diann_not_a_pulldown.pg_matrix.tsv.gz": {"controls": "Condition_B"},
}
# The samples, and a bait with partners that the literature gives it.
EXPECTED = {
    "tip49": (44, "PIH1D1", "RUVBL1 UXT POLR2E"),
    "egfr_counts": (34, "WT_ERBB3", "EGFR_HUMAN P85B_HUMAN"),
    "egfr_intensity": (35, None, ""),
    "mist_vif": (12, "VIF", "Q93034 Q15369 Q15370"),
    "mist_poliovirus": (127, None, ""),
    "pgrmc1": (20, "PGRMC1", "ACTN4 MYO18A"),
    "adnp_chd4": (9, "Adnp", "Chd4 Cbx3"),
    "saintq": (9, "MEPCE", "LARP7 CDK9"),
    "diann": (6, None, ""),
    "orf2p/proteinGroups.txt.gz": (14, "ORF2", "L1TD1 PABPC1"),
    "orf2p": (12, None, ""),
}


@pytest.mark.parametrize("name", NATIVE)
def test_real_pull_downs_are_scored_as_they_come(lab, name):
    path, options = real(f"pulldowns/native/{name}"), dict(NATIVE[name])
    if "design" in options:
        options["design"] = path.parent / options["design"]
    ppidb.load(lab.db, "network", path, **options)
    n_samples, bait, partners = EXPECTED.get(name) or EXPECTED[path.parent.name]
    assert lab.value("SELECT count(*) FROM scored_sample") == n_samples
    caught = hits(lab).get(bait, set())
    symbols = {alias for own, alias in lab.rows("SELECT entity, alias FROM alias") if own in caught}
    assert set(partners.split()) <= caught | symbols


def test_orf1p_leads_against_knock_downs_although_they_are_poor_controls(lab):
    path = real("pulldowns/native/orf2p/spectronaut_Report_Wide.tsv.gz")
    score(lab, path, ["shrna1", "shrna2"], design=path.parent / "experiment_annotation.tsv")
    best = "SELECT arg_max(name_b, score) FROM evidence WHERE name_a = 'scramble'"
    assert lab.value(best) == "Q9UN81"


def test_controls_that_are_too_faint_to_show_the_background_make_no_hits(lab):
    baits = [f"BAIT{letter}" for letter in "ABCDEFGHIJ"]
    table = Experiment.random(baits, controls=3, each=0, size=3000).table
    controls = [name for name in table if name.startswith("GFP")]
    table[controls] = table[controls].where(table[controls] > 2**23, 0) / 16
    ppidb.prepare(lab.db, table, controls="GFP")
    assert sum(map(len, hits(lab).values())) <= 2  # each bait has a chance of 0.05 of having one
    assert "under a third as many proteins as BAITA" in lab.cli("baits").stderr


def test_a_screen_without_hits_has_a_report_and_its_samples(lab):
    table = Experiment.random(("BAIT",), each=0).table
    page = lab.folder / "none.html"
    found = ppidb.analyze(lab.db, table, controls="GFP", report=page)
    assert (found.dataset["n_interactions"], found.run["n_clusters"]) == (0, 0)
    assert len(ppidb.baits(lab.db)["samples"]) == 7
    assert "BAIT_1" in page.read_text("utf-8")


def test_a_swap_is_named_by_the_bait_even_if_the_replicates_differ_widely(lab):
    table = Experiment.random(("P1",), each=1).table
    table *= np.random.default_rng(1).lognormal(0, 1.2, table.shape)
    table.loc["P1"] = [2e7, 2e9, 2e9, 2e9, 1e6, 1e6, 1e6]
    score(lab, table)
    problems = dict(lab.rows("SELECT sample, problem FROM scored_sample WHERE problem NOTNULL"))
    assert problems == {"P1_1": "little bait", "GFP_1": "has the bait of P1"}


def test_copies_of_a_sample_are_no_replicates(lab):
    table = Experiment.random().table
    with pytest.raises(ppidb.PpidbError, match="P1_1 and P1_3 have the same values"):
        score(lab, table.assign(P1_3=table["P1_1"]))


def test_a_crapome_must_know_the_usual_background(lab):
    table = Experiment.random(controls=0, counts=True).table
    other = Experiment.random((), counts=True).table
    other.index = [name if i % 10 == 0 else f"Y{i}" for i, name in enumerate(other.index)]
    with pytest.raises(ppidb.PpidbError, match="same organism"):
        ppidb.load(lab.db, "network", table, crapome=other)
