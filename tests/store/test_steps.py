"""What is stored is reused, remade or dropped as its sources and options say; and never half."""

from dataclasses import dataclass, replace

import pytest

import ppidb
from ppidb import PpidbError
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.clustering.computed import ComputedRun
from ppidb.features.datasets import ingredients, recipe
from ppidb.features.datasets.options import Filters
from ppidb.features.datasets.step import build
from ppidb.features.enrichment.permutations import Permutations
from ppidb.options import option
from ppidb.store import catalog, definitions
from ppidb.store.database import Store
from tests.lab import chain

ENRICHMENT = (
    "SELECT cluster, term, round(log10_p, 9), significant FROM enrichment ORDER BY run, 1, 2"
)


def proteins(world, start, stop=None):
    return "\n".join(sorted(world.network)[start:stop]) + "\n"


@pytest.mark.parametrize(
    "command",
    [
        lambda lab: ppidb.enrich(lab.db, significance="p_fwer", permutations=100, seed=0),
        lambda lab: ppidb.enrich(lab.db, "circular", background=["P01", "P02"], permutations=99),
        lambda lab: ppidb.enrich(lab.db, proteins=["P01", "P02"], cluster=99),
        lambda lab: ppidb.enrich(lab.db, "plain", background=["nobody"], alpha=0.2),
        lambda lab: ppidb.analyze(lab.db, [("P01", "P02")], run="plain"),
        lambda lab: ppidb.analyze(lab.db, "network", algorithm="girvan-newman", remove_edges=999),
        lambda lab: ppidb.analyze(lab.db, "network", complexes=[["no", "body"]]),
        lambda lab: ppidb.analyze(
            lab.db, "network", run="plain", replace=True, complexes=[["no", "body"]]
        ),
        lambda lab: ppidb.prepare(lab.db, [("P01", "P02", 0.1)], min_score=0.5),
        lambda lab: ppidb.cluster(lab.db, graph="ffc", networks=[("P01", "P02")], run=" "),
        lambda lab: ppidb.compare(lab.db, "plain", complexes=[["P01", "P02"]], term="GO:none"),
        lambda lab: ppidb.evaluate(lab.db, "plain", against="known.gaf"),
        lambda lab: ppidb.perturb(lab.db, "plain", prey=["P01"], edges="100%"),
        lambda lab: ppidb.load(lab.db, "clusters", [["no", "body"]]),
        lambda lab: ppidb.report(
            lab.db, lab.folder / "r.html", highlight=lab.write("l.txt", "no\n")
        ),
    ],
)
def test_a_failed_command_changes_nothing(copy, command):
    ppidb.cluster(copy.db, "louvain", graph="content", run="circular")
    ppidb.enrich(copy.db, "plain", background="annotated", permutations=30)
    before = copy.snapshot()
    with pytest.raises(PpidbError):
        command(copy)
    assert copy.snapshot() == before


def test_a_refused_first_command_leaves_no_database(tmp_path):
    with pytest.raises(PpidbError, match="needs annotations"):
        ppidb.analyze(tmp_path / "new.duckdb", [("A", "B")], graph="hybrid")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("first", [{}, {"background": "annotated", "permutations": 30}])
def test_ctrl_c_takes_back_the_settings_that_came_before_it(copy, world, monkeypatch, first):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    ppidb.enrich(copy.db, **first)
    before = copy.snapshot()
    monkeypatch.setattr(Permutations, "compute", interrupt)
    with pytest.raises(KeyboardInterrupt):
        ppidb.enrich(copy.db, background=proteins(world, 5).split(), permutations=100)
    assert copy.snapshot() == before


def test_a_source_that_changed_during_the_work_is_noticed(copy, monkeypatch):
    compute = ComputedRun.compute

    def meanwhile(*arguments):
        assert copy.cli("prepare", "--name", "d", "--replace").returncode == 0
        return compute(*arguments)

    monkeypatch.setattr(ComputedRun, "compute", meanwhile)
    with pytest.raises(PpidbError, match="changed the dataset d meanwhile"):
        ppidb.cluster(copy.db, "leiden")
    assert copy.rows("FROM run") == []


@pytest.mark.parametrize("name", [None, "screen"])
@pytest.mark.parametrize("again", ["analyze", "load"])
def test_an_edited_file_is_read_as_before(lab, name, again, caplog):
    header = "Bait,Prey,Score,MIST\n"
    file = lab.write("screen.csv", f"{header}A,B,40,0.5\n")
    ppidb.load(lab.db, "network", file, columns="Bait,Prey,MIST", name=name)
    lab.write("screen.csv", f"{header}A,B,40,0.7\n")
    if again == "analyze":
        ppidb.analyze(lab.db, file, replace=True)
    else:
        ppidb.prepare(lab.db, ppidb.load(lab.db, "network", file, name=name, replace=True))
    assert lab.edges() == [("A", "B", 0.7)]
    assert "--columns Bait,Prey,MIST" in caplog.text


def test_a_file_that_is_loaded_in_two_ways_must_be_named(lab):
    file = lab.write("screen.csv", "Bait,Prey,Score,MIST\nA,B,40,0.5\n")
    for column in ("Score", "MIST"):
        ppidb.load(lab.db, "network", file, columns=f"Bait,Prey,{column}", name=column)
    with pytest.raises(PpidbError, match="several ways, as Score, MIST"):
        ppidb.analyze(lab.db, file)


@pytest.mark.parametrize("change", ["replace", "drop"])
def test_a_background_goes_with_its_list(copy, world, change, caplog):
    before, listed = copy.rows(ENRICHMENT), copy.write("l.txt", proteins(world, 10))
    ppidb.enrich(copy.db, "plain", background=listed, permutations=99, significance="p_fwer")
    assert copy.rows(ENRICHMENT) != before
    if change == "replace":
        copy.load("proteins", proteins(world, 20), "l.txt", replace=True)
        assert "l.txt, background of plain, permutations of plain, significance" in caplog.text
    else:
        with pytest.raises(PpidbError, match=r"background of plain.*--cascade"):
            ppidb.drop(copy.db, "l.txt")
        ppidb.drop(copy.db, "l.txt", cascade=True)
    assert copy.rows(ENRICHMENT) == before
    assert (
        "all 62 proteins" in ppidb.export(copy.db, copy.folder / "methods.txt", "plain").read_text()
    )


@pytest.mark.parametrize(
    "settings",
    [{"alpha": 1e-15}, {"max_term_size": 9}, {"significance": "p_fwer", "permutations": 99}],
)
def test_views_agree_after_the_tests_change(copy, settings):
    def terms_per_protein():
        return [
            copy.column(query)
            for query in (
                "SELECT terms_per_protein FROM run_summary WHERE run = 'gn'",
                "SELECT terms_per_protein FROM perturb_terms('gn') WHERE condition = 'original'",
                """SELECT mean FROM perturbation_summary
                   WHERE statistic = 'terms_per_protein' AND condition = 'seed' """,
                "SELECT terms_per_protein FROM cuts('gn', [40]) WHERE terms_per_protein NOTNULL",
            )
        ]

    def examine():
        ppidb.perturb(copy.db, seed_only=True, replicates=1, workers=1)
        ppidb.cuts(copy.db, at=40)

    ppidb.cluster(copy.db, "girvan-newman", remove_edges=40, run="gn")
    examine()
    (before, *_), retention = terms_per_protein(), copy.rows("FROM cluster_retention ORDER BY ALL")
    ppidb.enrich(copy.db, **settings)
    after, *others = terms_per_protein()
    assert after != before
    assert others == [after, [], []]
    assert copy.rows("FROM cluster_retention ORDER BY ALL") == retention
    examine()
    assert terms_per_protein() == [after] * 4


def test_a_repeated_command_keeps_the_options_that_it_omits(copy, caplog):
    ppidb.cluster(copy.db, "mcl", graph="simple", inflation=3, seed=5, run="own")
    ppidb.prepare(copy.db, [("P01", "P02")], name="another")
    before = copy.snapshot()
    assert ppidb.cluster(copy.db, run="own") == ppidb.cluster(copy.db, "mcl", run="own", seed=5)
    assert ppidb.prepare(copy.db, name="d") == "d"
    assert copy.snapshot() == before
    assert "--graph simple (default: confidence); --inflation 3 (default: 2)" in caplog.text
    assert "--term-cut 25 (default: auto)" in caplog.text
    assert ppidb.analyze(copy.db, "network", run="own").dataset["dataset"] == "d"
    with pytest.raises(PpidbError, match="--replace"):
        ppidb.cluster(copy.db, run="own", inflation=2)
    ppidb.cluster(copy.db, "mcl", run="own", dataset="d", replace=True)
    assert copy.value("SELECT parameters->>'inflation' FROM run WHERE run = 'own'") == "2.0"


def test_a_new_filter_orphans_no_dataset(copy, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Later(Filters):
        min_degree: int = option(1, "A filter of a later release.")

    monkeypatch.setattr(recipe, "Filters", Later)
    given = ingredients.Ingredients(
        "network", ontology="go", annotations="known", filters=Later(term_cut=25)
    )
    with Store(copy.db) as db:
        build(db, ingredients.recipe_for(db, given))
    assert copy.value("SELECT count(*) FROM dataset") == 1
    assert ppidb.prepare(copy.db, name="d") == "d"


def test_a_new_parameter_orphans_no_run(copy, monkeypatch):
    later = replace(ALGORITHMS["louvain"], defaults={"resolution": 1.0, "trials": 1})
    monkeypatch.setitem(ALGORITHMS, "louvain", later)
    assert ppidb.cluster(copy.db, "louvain") == "plain"


def test_a_new_column_breaks_no_insert(lab, world, monkeypatch):
    tables = [table.partition("(")[0] for kind in catalog.kinds().values() for table in kind.tables]
    added = (
        f"ALTER TABLE {t} ADD COLUMN note_{t} VARCHAR;" for t in [*tables, "catalog", "dependency"]
    )
    migrations = (*definitions.migrations(), "\n".join(added))
    monkeypatch.setattr(definitions, "migrations", lambda: migrations)
    options = {
        "algorithm": "girvan-newman",
        "graph": "protein-term",
        "remove_edges": 20,
        "workers": 1,
    }
    ppidb.analyze(lab.db, **world.files(lab), complexes=[["P01", "P02"]], **options)
    ppidb.cluster(lab.db, "girvan-newman")
    ppidb.enrich(lab.db, background=sorted(world.network)[5:], permutations=9)
    ppidb.cuts(lab.db, at=5)
    ppidb.perturb(lab.db, prey=["P01"], replicates=1, workers=1)
    ppidb.compare(lab.db, lab.column("SELECT run FROM run"))
    lab.load("table", "gene,x\nP01,1\n")
    assert lab.rows("SELECT count(*), count(note_run) FROM run") == [(2, 0)]


def test_a_changed_model_is_refitted_and_the_old_one_keeps_its_credit(copy, monkeypatch, caplog):
    def methods():
        return ppidb.export(copy.db, copy.folder / "methods.txt").read_text()

    with monkeypatch.context() as earlier:
        earlier.setattr(catalog, "VERSION", "0.0.1")
        ppidb.predict(copy.db)
        ppidb.evaluate(copy.db, folds=2, methods="calibrated")
    monkeypatch.setitem(PREDICTORS, "calibrated", replace(PREDICTORS["calibrated"], version=99))
    assert "fitted by ppidb 0.0.1" in methods()
    assert "(seed 1), with ppidb 0.0.1" in methods()
    ppidb.predict(copy.db)
    ppidb.evaluate(copy.db, methods="calibrated")
    assert "0.0.1" not in methods()
    assert copy.column("SELECT version FROM catalog WHERE kind = 'model'") == [99, 99]
    assert "is from ppidb 0.0.1" in caplog.text


def test_a_run_of_a_changed_algorithm_stays_until_it_is_replaced(copy, monkeypatch, caplog):
    monkeypatch.setitem(ALGORITHMS, "louvain", replace(ALGORITHMS["louvain"], version=2))
    versions = []
    for again in (False, True):
        ppidb.cluster(copy.db, "louvain", run="plain", replace=again)
        versions.append(
            copy.value("SELECT version FROM catalog WHERE kind = 'run' AND name = 'plain'")
        )
    assert versions == [1, 2]
    assert "--replace makes it afresh" in caplog.text


def test_a_fold_depends_on_the_name_and_the_seed_alone(copy, world):
    def folds(dataset, seed):
        return dict(copy.rows("FROM protein_folds($d, 5, $seed)", d=dataset, seed=seed))

    part = folds(ppidb.prepare(copy.db, proteins=sorted(world.network)[::2]), 1)
    assert part.items() < folds("d", 1).items()
    assert set(part.values()) == {1, 2, 3, 4, 5}
    assert folds("d", 1) != folds("d", 2)
    ppidb.evaluate(copy.db, "plain", folds=5, methods="prior")
    assert (
        dict(copy.rows("SELECT protein, fold FROM evaluation_fold")).items()
        <= folds("d", 1).items()
    )


def test_a_grid_leaves_a_runs_own_evaluation(copy):
    ppidb.evaluate(copy.db, "plain", folds=4, methods="neighbours")
    query = "FROM evaluation_total WHERE run = 'plain' ORDER BY ALL"
    before = copy.rows(query)
    cells = ppidb.grid(copy.db, graphs="confidence", algorithms="louvain", folds=2, workers=1)[
        "cells"
    ]
    assert (cells["run"].tolist(), copy.rows(query)) == (["louvain-confidence"], before)


def test_a_switch_can_be_swept(copy):
    ppidb.grid(
        copy.db, graphs="simple", algorithms="mcode", sweep="haircut=true,false", folds=2, workers=1
    )
    assert copy.column(
        "SELECT parameters->>'haircut' FROM run WHERE algorithm = 'mcode' ORDER BY 1"
    ) == ["false", "true"]


@pytest.mark.parametrize(
    ("file", "dataset"), [("scaffolds.tsv", "scaffolds"), ("folds.tsv", "folds_")]
)
def test_a_dataset_is_named_after_its_network(lab, file, dataset):
    assert ppidb.prepare(lab.db, lab.write(file, chain("ABC"))) == dataset


@pytest.mark.parametrize("workers", [1, ppidb.Workers(1)])
def test_workers_are_given_alike_everywhere(copy, workers):
    ppidb.cluster(copy.db, "girvan-newman", remove_edges=5, workers=workers)
    ppidb.cuts(copy.db, workers=workers)
    assert len(ppidb.perturb(copy.db, replicates=1, workers=workers)["sizes"])


def test_an_export_does_not_depend_on_what_is_fitted(copy):
    def exported(**options):
        return ppidb.export(
            copy.db, copy.folder / "p.tsv", table="predictions", **options
        ).read_text()

    first = exported()
    ppidb.predict(copy.db)
    assert first == exported() != exported(method="frequency")
    assert "\tcalibrated\t" in first.splitlines()[1]
