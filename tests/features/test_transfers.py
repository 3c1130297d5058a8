"""A dataset for an organism that has no annotations."""

import shutil
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from scipy.sparse import csr_array

import ppidb
from ppidb.algorithms import search
from ppidb.algorithms.transfer import rates
from ppidb.algorithms.transfer.votes import Ontology
from tests.lab import tsv
from tests.proteomes import ANIMAL, MIDDLE, N_FAMILIES, ONTOLOGY, ROOT, Organism, term_of

NEAR, FAR = Organism.evolved("near", 0.3), Organism.evolved("far", 0.4)
ORPHAN, OF_ANIMALS = 7, range(2, 6)
NEW = Organism.evolved("new", 0.2, NEAR.sequences, orphans=[ORPHAN])
SCORES = "SELECT protein, term, score FROM transferred_term WHERE dataset = $dataset"
ONE = ppidb.Workers(1)
STATED = [(0, "GO:0005515", "IPI"), (1, term_of(90), "IEA")]  # neither of which is transferred


@pytest.fixture(scope="module")
def references(new_lab):
    lab = new_lab()
    NEAR.as_reference(lab, NEAR.pairs(), STATED)
    FAR.as_reference(lab, FAR.pairs(range(20)), [(family, ANIMAL, "IMP") for family in OF_ANIMALS])
    return lab


def transfer(lab, name, pairs=(), among=("near", "far"), **options):
    networks = [lab.write(f"{name}.tsv", tsv(pairs))] if pairs else []
    fasta = lab.write("new.fasta", NEW.fasta())
    return ppidb.transfer(
        lab.db, fasta, among, networks=networks, name=name, workers=ONE, **options
    )


@pytest.fixture(scope="module")
def made(new_lab, references):
    lab = new_lab(references.db)
    transfer(lab, "own", NEW.pairs(range(25)))
    transfer(lab, "carried", report=lab.folder / "carried.html")
    return lab


def scores(lab, dataset):
    return {(protein, term): score for protein, term, score in lab.rows(SCORES, dataset=dataset)}


def test_scores_follow_the_formula(made):
    hits = made.rows(
        """SELECT query_position, replace(target, '.fasta', ''), target_position, bits
           FROM homologue WHERE query = 'new.fasta'"""
    )
    best = defaultdict(float)
    for gene, reference, _, bits in hits:
        for key in (gene, (gene, reference)):
            best[key] = max(best[key], bits)
    closeness = {r: sum(best[g, r] for g in range(N_FAMILIES)) for r in ("near", "far")}
    weight = {r: own / closeness["near"] for r, own in closeness.items()}
    given, voting = defaultdict(float), defaultdict(lambda: 0.2)
    for gene, reference, family, bits in hits:
        own = weight[reference] * bits / best[gene] * (bits / 90) ** 0.5
        voting[gene] += own
        for term in (term_of(family), MIDDLE, ROOT):
            given[gene, term] += own
        if reference == "far" and family in OF_ANIMALS:
            given[gene, ANIMAL] += own * weight["far"] ** 2
    expected = {(NEW.gene(g), term): own / voting[g] for (g, term), own in given.items()}
    expected = {key: own for key, own in expected.items() if own >= 0.01}
    assert scores(made, "carried") == pytest.approx(expected, abs=1e-4)
    of_animals = max(given[gene, ANIMAL] / voting[gene] for gene in OF_ANIMALS)
    assert of_animals < 0.01 < of_animals / weight["far"] ** 2  # it is dropped as implausible


def test_each_protein_lists_its_specific_term_with_its_homologues(made):
    rows = made.records("FROM export_transferred('carried')")
    families = [family for family in range(N_FAMILIES) if family != ORPHAN]
    assert sorted((row["protein"], row["term"]) for row in rows) == [
        (NEW.gene(family), term_of(family)) for family in families
    ]
    assert {row["homologues"][0] for row in rows} == {f"near{f:03d} (near)" for f in families}


def test_partners_give_terms_to_an_orphan_but_not_for_the_tests(made):
    key = NEW.gene(ORPHAN), term_of(ORPHAN)
    (row,) = made.records("FROM export_transferred('own') WHERE protein = $gene", gene=key[0])
    assert (row["term"], row["homologues"], row["share_right"]) == (key[1], [], None)
    assert len(row["partners"]) == 3
    assert "partners alone" in row["why_no_rate"]
    assert not made.rows("FROM protein_term WHERE protein = $gene", gene=key[0])
    own, alone = scores(made, "own"), scores(made, "carried")
    outside = NEW.gene(149), term_of(149)
    assert own[outside] == alone[outside]
    assert all(own[protein, ROOT] >= own[protein, MIDDLE] for protein, _ in own)
    assert made.value("SELECT min(q) FROM enrichment JOIN run USING (run)") < 1e-4


def test_a_shuffled_network_changes_no_score(new_lab, made):
    lab, ends = new_lab(made.db), np.array(NEW.pairs()).ravel()
    transfer(lab, "noise", np.random.default_rng(1).permutation(ends).reshape(-1, 2).tolist())
    assert scores(lab, "noise") == scores(lab, "carried")


def test_edges_are_weighted_by_the_references_that_agree(made):
    edges = made.rows("FROM interaction WHERE dataset = 'carried'")
    expected = {pair for pair in NEW.pairs() if NEW.gene(ORPHAN) not in pair}
    assert {(a, b) for _, a, b, *_ in edges} == expected
    query = """SELECT n_evidence, min(weight), max(weight) FROM interaction
               WHERE dataset = 'carried' GROUP BY 1 ORDER BY 1"""
    (_, _, by_one), (n, by_both, _) = made.rows(query)
    assert (by_one, n) == (0.5, 2)
    assert by_both > by_one


def test_a_carried_network_gets_names_but_no_significance(made):
    run = made.value("SELECT run FROM run WHERE dataset = 'carried'")
    clusters = ppidb.clusters(made.db, run)
    assert clusters["name"].str.startswith("name of GO").sum() > 20
    assert clusters["q"].isna().all()
    assert clusters["fdr"].isna().all()
    page = (made.folder / "carried.html").read_text("utf-8")
    assert "terms and interactions were transferred by homology" in page
    assert "no error rate is claimed" in page
    assert "at an FDR" not in ppidb.show(made.db, NEW.gene(0), run=run)["protein"]["answer"][0]
    for command in (ppidb.predict, ppidb.evaluate):
        with pytest.raises(ppidb.PpidbError, match="needs observed terms"):
            command(made.db, run)


def test_a_rate_is_the_share_confirmed_in_a_reference_that_is_treated_as_unknown(lab):
    """Every third gene of the second reference has changed its function."""
    other = Organism.evolved("other", 0.25)
    NEAR.as_reference(lab)
    other.sequences[::3] = np.roll(other.sequences[::3], 5, axis=0)
    other.as_reference(lab)
    distant = Organism.evolved("distant", 0.25)
    ppidb.transfer(lab.db, lab.write("d.fasta", distant.fasta()), ["near", "other"], workers=ONE)
    query = "SELECT share_right FROM transferred_term WHERE term = $term AND share_right NOTNULL"
    assert set(lab.column(query, term=ROOT)) <= {1}
    shares = lab.column("SELECT share_right FROM export_transferred('d') WHERE share_right NOTNULL")
    assert shares
    assert shares == pytest.approx([2 / 3] * len(shares), abs=0.1)


def test_a_sparse_band_of_scores_has_the_rates_of_the_next_lower_one():
    ontology = Ontology(np.zeros(1, int), csr_array(np.eye(1)))
    size = 1 + np.prod(rates._shape(ontology))

    def trial(*bands):
        n, n_right = np.zeros((2, size))
        n[2:5], n_right[2:5] = np.array(bands).T
        return SimpleNamespace(counts=lambda ontology: (n, n_right))

    trials = [trial((100, 10), (50, 40), (60, 30)), trial((200, 60), (49, 0), (80, 20))]
    found = rates.lowest_rates(trials, ontology)
    assert found.stratum.tolist() == list(range(2, 2 + len(rates.SCORE_BANDS)))
    assert found.share_right[:4].tolist() == [0.1, 0.1, 0.25, 0.25]
    assert found.share_at_best[:4].tolist() == [0.3, 0.3, 0.5, 0.5]
    assert (found.trial[:3].tolist(), found.n_tested[:3].tolist()) == ([0, 0, 1], [100, 100, 80])


def test_one_reference_gives_no_rate_and_says_why(new_lab, made):
    lab = new_lab(made.db)
    transfer(lab, "one", among=["near"])
    reasons = "SELECT DISTINCT why_no_rate FROM transferred_term WHERE dataset = 'one'"
    assert lab.column(reasons) == ["a rate needs two references"]


def test_the_terms_export_as_a_gaf_that_loads(new_lab, made):
    path, lab = ppidb.export(made.db, made.folder / "new.gaf", dataset="carried"), new_lab()
    ppidb.load(lab.db, "annotations", path)
    listed = made.rows(
        "SELECT product, term, 'IEA' FROM export_transferred('carried') ORDER BY ALL"
    )
    assert lab.rows("SELECT product, term, evidence_code FROM annotation ORDER BY ALL") == listed
    assert "\tIEA\tnear:near000\t" in path.read_text("utf-8")
    with pytest.raises(ppidb.PpidbError, match="not from `ppidb transfer`"):
        ppidb.export(made.db, made.folder / "near.gaf", ppidb.cluster(made.db, dataset="near"))


def test_without_any_network_there_are_still_terms_lists_and_a_report(lab):
    NEAR.as_reference(lab)
    fasta = lab.write("new.fasta", NEW.fasta())
    done = lab.cli("transfer", fasta, "--from", "near", "--name", "new", "--report", "new.html")
    assert "149 are listed, for 149 proteins" in done.stdout, done.stderr
    assert "Transferred terms" in (lab.folder / "new.html").read_text("utf-8")
    table = ppidb.export(lab.db, lab.folder / "new.tsv", dataset="new", table="transferred")
    assert len(table.read_text("utf-8").splitlines()) == 150
    found = ppidb.hits(lab.db, {"own": [NEW.gene(i) for i in range(10, 15)]}, dataset="new")
    assert found["terms"]["term"].tolist() == [term_of(10)]
    assert "near010 (near)" in lab.cli("show", NEW.gene(10)).stdout


def test_a_repeated_command_changes_nothing(new_lab, made):
    lab = new_lab(made.db)
    before = lab.rows("SELECT kind, name FROM catalog ORDER BY ALL")
    transfer(lab, "carried")
    assert lab.rows("SELECT kind, name FROM catalog ORDER BY ALL") == before


def test_what_cannot_be_transferred_is_refused(new_lab, made):
    lab = new_lab(made.db)
    with pytest.raises(ppidb.PpidbError, match=r"own cannot be a reference.*near"):
        transfer(lab, "again", among=["own"])
    noise = lab.write("noise.fasta", Organism.evolved("noise", 1).fasta())
    with pytest.raises(ppidb.PpidbError, match="may be chance"):
        ppidb.transfer(lab.db, noise, "near", workers=ONE)
    with pytest.raises(ppidb.PpidbError, match="loaded as annotations, but is given here as seq"):
        ppidb.transfer(lab.db, lab.write("near.gaf", NEAR.annotations(STATED)), "near")


def test_a_proteome_that_shares_only_some_symbols_is_of_another_organism(lab):
    def prepared(n_shared):
        symbols = (NEAR.gene(i) if i < n_shared else FAR.gene(i) for i in range(N_FAMILIES))
        records = zip(symbols, FAR.sequences, strict=True)
        text = "".join(f">X{own} GN={own}\n{''.join(letters)}\n" for own, letters in records)
        return ppidb.prepare(
            lab.db, no_network=True, ontology=lab.write("families.obo", ONTOLOGY),
            annotations=lab.write("near.gaf", NEAR.annotations()),
            sequences=lab.write(f"{n_shared}.fasta", text),
        )  # fmt: skip

    with pytest.raises(ppidb.PpidbError, match=r"another organism.*90 of its 150 symbols"):
        prepared(90)
    assert prepared(140)


def test_every_output_of_a_carried_network_says_so_and_has_no_p(new_lab, made):
    lab = new_lab(made.db)
    run, genes = lab.value("SELECT run FROM run WHERE dataset = 'carried'"), NEW.gene(0)
    (lab.folder / "few.txt").write_text("\n".join(NEW.gene(i) for i in range(10, 20)))
    remark = "terms and interactions were transferred by homology"
    for command in (
        ("clusters", "--run", run),
        ("enrich", "--run", run),
        ("summary", "--run", run),
        ("hits", "few.txt", "--dataset", "carried"),
        ("show", genes, NEW.gene(1), "--dataset", "carried"),
        ("show", genes, "--dataset", "carried"),
        ("predict", "--partners", "--dataset", "carried"),
    ):
        done = lab.cli(*command)
        assert remark in " ".join((done.stdout + done.stderr).split()), command
    for kind, more in (("cluster", {"cluster": 1}), ("protein", {"protein": genes})):
        drawn = ppidb.figure(lab.db, kind, output=lab.folder / f"{kind}.svg", run=run, **more)
        assert remark in drawn.read_text("utf-8")
    drawn = imread(ppidb.figure(lab.db, "map", output=lab.folder / "map.png", run=run))
    assert drawn[-60:].min() < 0.5  # the remark is within the picture, just above its margin
    for show in ("top", "all"):
        terms = ppidb.enrich(lab.db, run, show=show)
        assert len(terms)
        assert terms.filter(regex="^(log10_)?p$").isna().all(axis=None)
    ppidb.export(lab.db, f"{lab.folder}/tables/", run)
    for name in ("clusters", "enrichment"):
        rows = pd.read_csv(lab.folder / "tables" / f"{name}.tsv", sep="\t")
        assert len(rows)
        assert rows["log10_p"].isna().all()
    own = lab.value("SELECT run FROM run WHERE dataset = 'own'")
    assert ppidb.enrich(lab.db, own)["p"].notna().all()


@pytest.mark.parametrize(("name", "table"), [("edges.tsv", "interaction"), ("edges.cx2", None)])
def test_exported_terms_and_edges_are_still_transferred_when_they_are_loaded(
    new_lab, made, name, table
):
    lab = new_lab()
    edges = ppidb.export(made.db, lab.folder / name, dataset="carried", table=table)
    terms = ppidb.export(made.db, lab.folder / "terms.gaf", dataset="carried")
    ppidb.prepare(lab.db, edges, ontology=lab.write("families.obo", ONTOLOGY), annotations=terms)
    clusters = ppidb.clusters(lab.db, ppidb.cluster(lab.db, workers=ONE))
    assert len(clusters) > 20
    assert clusters[["q", "fdr"]].isna().all(axis=None)
    with pytest.raises(ppidb.PpidbError, match="needs observed terms"):
        ppidb.evaluate(lab.db)


def test_phmmer_lists_the_same_terms_as_diamond(new_lab, references, made, monkeypatch):
    if not shutil.which("diamond"):
        pytest.skip("DIAMOND is not installed")
    lab = new_lab(references.db)
    monkeypatch.setattr(search.shutil, "which", lambda name: None)
    transfer(lab, "carried", no_rates=True)
    used = "SELECT DISTINCT program FROM search_part"
    assert (lab.column(used), made.column(used)) == (["phmmer"], ["DIAMOND"])
    listed = "SELECT protein, term FROM export_transferred('carried') ORDER BY ALL"
    assert lab.rows(listed) == made.rows(listed)
