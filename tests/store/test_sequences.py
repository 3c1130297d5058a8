"""After any commands, failing ones included, a file holds what a fresh one would.

The fresh file is made from what the first one says of itself: its inputs, by their checksums, and
the options in its own tables.
"""

import hashlib
import json
import os
import random

import duckdb
import pytest

import ppidb
from ppidb.features.clustering.records import find_run
from ppidb.features.comparison.complexes import MatchedComplexes
from ppidb.features.diffs.clusters import ClusterChanges
from ppidb.features.diffs.pairs import DiffStep
from ppidb.features.diffs.sides import Side
from ppidb.features.inputs.options import Loaded
from ppidb.features.screens.reference import Reference
from ppidb.features.screens.steps import BaitBackground, DetectedComplexes
from ppidb.store.database import Store
from ppidb.store.opening import open_to_read
from tests.lab import gaf_row, tsv

pytestmark = pytest.mark.closed

N_COMMANDS = 40
N_SEEDS = int(os.environ.get("PPIDB_TEST_SEQUENCES", 3))
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.further) for seed in range(1, N_SEEDS))]
RESULTS = (
    "input", "evidence", "dataset", "protein", "interaction", "protein_term", "cluster_member",
    "cluster_label", "enrichment", "run_summary", "cut_criteria", "edge_removal", "automatic_cut",
    "permutation_minimum", "cluster_retention", "flagged_protein", "evaluation_fold", "fold_member",
    "accuracy", "calibration", "complex_recovery", "run_agreement", "gene_list", "list_gene",
    "list_enrichment", "list_connectivity", "module_run", "module", "module_member", "module_term",
    "bait_background", "detected_complex", "bait_prey", "own_report", "diff", "pair_change",
    "cluster_change",
)  # fmt: skip
EDITS = (
    "UPDATE omics.expr SET x = -x",
    "UPDATE omics.expr SET y = y + 1",
    "UPDATE omics.expr SET gene = 'P07' WHERE gene = 'P03' AND x > 3",
    "DELETE FROM omics.expr WHERE gene = 'P12'",
    "INSERT INTO omics.expr (gene, x, y) VALUES ('P20', 2.5, 1)",
)
NAMED = """SELECT kind, name, fingerprint FROM catalog
           WHERE kind IN ('input', 'dataset', 'run', 'list', 'diff')"""


def checksums(lab):
    with open_to_read(lab.db) as con:
        tables = con.column("SELECT schema_name || '.' || table_name FROM duckdb_tables()")
        each = (f"SELECT '{table}', sum(hash(own)) FROM {table} own" for table in tables)
        return dict(con.rows(" UNION ALL ".join(each)))


def rows(con, query):
    return sorted(
        con.rows(query), key=lambda row: [f"{v:.5g}" if type(v) is float else repr(v) for v in row]
    )


def about(found):
    """Sums of doubles vary in their last digits."""
    return [
        tuple(pytest.approx(v, 1e-7, 0, True) if type(v) is float else v for v in row)
        for row in found
    ]


def assert_alike(lab, fresh):
    has_table = bool(fresh.rows("FROM omics_table"))
    queries = [f"FROM {name}" + " WHERE kind <> 'table'" * (name == "input") for name in RESULTS]
    for run in lab.column("SELECT run FROM run") * has_table:
        queries += [f"FROM score('{run}', 'omics.expr', 'x')"]
    queries += ["FROM omics.expr"] * bool(lab.rows("FROM omics_table JOIN dataset USING (dataset)"))
    for query in queries:
        assert rows(lab, query) == about(rows(fresh, query)), query
    # These may be missing until they are asked for again, but what is there must be current.
    current = about(rows(fresh, "FROM perturbation_summary"))
    assert all(row in current for row in rows(lab, "FROM perturbation_summary"))
    assert lab.column("SELECT options FROM input WHERE input = 'screen.tsv'") == [
        '{"columns": ["Bait", "Prey", "MIST"]}'
    ]


class Analyst:
    """Edits files and runs commands at random. Each file has two versions."""

    def __init__(self, lab, world, seed):
        self.lab, self.db, self.rng = lab, lab.db, random.Random(seed)
        proteins, edges = sorted(world.network), list(world.network.edges(data="weight"))
        ontology = world.files(lab)["ontology"].read_text()
        rows = [
            ("Bait", "Prey", "Score", "MIST"),
            *((a, b, 1 + i % 7, w) for i, (a, b, w) in enumerate(edges)),
        ]
        added = "".join(gaf_row(p, f"GO:{12 + i // 8:07d}") + "\n" for i, p in enumerate(proteins))
        self.versions = {
            "screen.tsv": [tsv(rows), tsv(rows[:110])],
            "go.obo": [ontology],
            "known.gaf": [world.annotations()],
            "later.gaf": [world.annotations() + added],
            "list.txt": ["\n".join(proteins[5:]), "\n".join(proteins[:45])],
            "prey.txt": ["P03\nP20\n", "P11\n"],
            "groups.txt": [tsv(proteins[i : i + n] for i in range(0, 40, 8)) for n in (5, 7)],
            "up.txt": ["\n".join(proteins[6:20]), "\n".join([*proteins[8:30:2], "stranger"])],
            "reported.tsv": [tsv((a, b) for a, b, _ in edges[::step]) for step in (3, 4)],
            "expr.tsv": [
                tsv(
                    [("gene", "x", "y")]
                    + [
                        (p, i * k % 11 / 4 - 1 + 3 * (p < "P08"), i)
                        for i, p in enumerate(proteins + proteins[:5])
                    ]
                )
                for k in (1, 3)
            ],
        }
        for name, (first, *_) in self.versions.items():
            lab.write(name, first)
        ppidb.load(self.db, "network", "screen.tsv", columns="Bait,Prey,MIST")

    def some(self, **choices):
        """Each option is left out half the time."""
        return {
            name: self.rng.choice(own) for name, own in choices.items() if self.rng.random() < 0.5
        }

    def held(self, kind):
        return self.rng.choice(self.lab.column(f"SELECT {kind} FROM {kind} ORDER BY 1") or ["none"])

    def edit(self, db, statement, from_outside):
        if not self.lab.rows("FROM omics_table"):
            raise ppidb.PpidbError("There is no table to edit.")
        if from_outside:
            with duckdb.connect(db) as con:
                con.execute(statement)
        else:
            ppidb.sql(db, statement, write=True)

    def next_command(self):
        pick, some = self.rng.choice, self.some
        run, dataset = self.held("run"), self.held("dataset")
        known = {"ontology": "go.obo", "annotations": "known.gaf", "replace": pick([False, True])}
        filters = some(term_cut=[20, 25], min_score=[0.3, 0.4, 2], contaminants=["prey.txt"])
        procedure = pick(
            [
                {"algorithm": "louvain"} | some(graph=["simple", "hybrid"], seed=[2, 0]),
                {"algorithm": "girvan-newman", "remove_edges": pick([10, "30%", "auto", 999])},
                {},
            ]
        )
        naming = some(run=["a", "b"], replace=[True])
        kind, file = pick(
            [
                ("proteins", "list.txt"),
                ("proteins", "prey.txt"),
                ("complexes", "groups.txt"),
                ("network", "screen.tsv"),
                ("network", "reported.tsv"),
            ]
        )
        settings = some(
            background=["list.txt", "annotated", "all"],
            max_term_size=[0, 12],
            alpha=[0.2, 1e-4],
            significance=["p_fwer", "q"],
            permutations=[10, 30],
        )
        shuffled = {"dataset": dataset, "permutations": 19, "workers": 1, **some(seed=[2])}
        lists = {"lists": pick([["up.txt"], ["up.txt", "prey.txt"]]), **some(replace=[True])}
        of_baits = some(complexes=["groups.txt"], known=["reported.tsv"], background=["list.txt"])
        sides = {"a": dataset, "b": pick([self.held("dataset"), "d", "e"])}
        inputs = ["list.txt", "prey.txt", "groups.txt", "expr", "up.txt", "reported.tsv"]
        commands = [
            (4, ppidb.hits, lists | shuffled | some(background=["list.txt"], max_term_size=[12])),
            (4, ppidb.active, {"table": "expr", "column": "x", "alpha": 0.5} | shuffled | naming),
            (3, ppidb.baits, {"dataset": dataset, **of_baits, **some(run=[run])}),
            (3, ppidb.diff, sides | some(run=[run], name=["change"], replace=[True])),
            (4, self.edit, {"statement": pick(EDITS), "from_outside": pick([False, True])}),
            (2, ppidb.prepare, {"networks": "screen.tsv", **known, **filters, **some(name=["d"])}),
            (
                1,
                ppidb.analyze,
                {"networks": "screen.tsv", "workers": 1, **known, **filters, **procedure, **naming},
            ),
            (4, ppidb.cluster, {"dataset": dataset, **procedure, **naming}),
            (1, ppidb.cluster, {"dataset": dataset, "from_run": run, **naming}),
            (2, ppidb.load, {"kind": kind, "file": file, **some(replace=[True])}),
            (
                2,
                ppidb.load,
                {"kind": "table", "file": "expr.tsv", "dataset": dataset, **some(replace=[True])},
            ),
            (6, ppidb.enrich, {"run": run, **settings}),
            (2, ppidb.cuts, {"run": run, **some(at=[5, "40%", 999])}),
            (
                2,
                ppidb.perturb,
                {
                    "run": run,
                    "replicates": 1,
                    "workers": 1,
                    **some(prey=["prey.txt"], edges=[5, 999]),
                },
            ),
            (
                2,
                ppidb.evaluate,
                {
                    "run": run,
                    "methods": pick(["frequency", "calibrated"]),
                    "workers": 1,
                    **pick([{"folds": 2}, {"folds": 3}, {"against": "later.gaf"}]),
                },
            ),
            (2, ppidb.compare, {"runs": [run, self.held("run")], **some(complexes=["groups.txt"])}),
            (1, ppidb.score, {"table": "expr", "column": "x", "run": run}),
            (
                2,
                ppidb.drop,
                {
                    "name": pick([run, dataset, self.held("diff"), "up", *inputs]),
                    **some(cascade=[True]),
                },
            ),
        ]
        return self.rng.choices(
            [command[1:] for command in commands], [weight for weight, *_ in commands]
        )[0]

    def act(self):
        """Returns whether the command succeeded. One that fails must change nothing, and none may
        drop what has a name unless it is told to.
        """
        if self.rng.random() < 0.2:
            name = self.rng.choice(list(self.versions))
            self.lab.write(name, self.rng.choice(self.versions[name]))
        function, options = self.next_command()
        print(function.__name__, options)
        before, named = checksums(self.lab), set(self.lab.rows(NAMED))
        try:
            function(self.db, **options)
        except ppidb.PpidbError as error:
            print("   ", error)
            assert checksums(self.lab) == before
            return False
        if function is not ppidb.drop and not options.get("replace"):
            assert named <= set(self.lab.rows(NAMED))
        return True


def is_refused(lab, run):
    try:
        ppidb.clusters(lab.db, run)
    except ppidb.PpidbError as error:
        assert "out of date" in str(error)
        return True
    return False


def drop_outdated(lab):
    """Runs of `active` whose values are not the table's must be refused, and the others not."""
    if not lab.rows("FROM omics_table"):
        return
    means = ppidb.sql(lab.db, "FROM omics.expr").groupby("gene")["x"].mean()
    differs = {}
    for run, dataset in lab.rows("SELECT run, dataset FROM run WHERE algorithm = 'active'"):
        own = lab.column("SELECT protein FROM protein WHERE dataset = $name", name=dataset)
        stored = dict(lab.rows("SELECT protein, value FROM module_value WHERE run = $run", run=run))
        differs[run] = stored != pytest.approx(means[means.index.isin(own)].to_dict())
        assert is_refused(lab, run) or not differs[run]
    for dataset in lab.column("SELECT dataset FROM dataset"):
        ppidb.score(lab.db, "expr", "x", terms=True, dataset=dataset)  # which matches it again
    for run, is_outdated in differs.items():
        assert is_refused(lab, run) == is_outdated
        if is_outdated:
            ppidb.drop(lab.db, run, kind="run", cascade=True)


def entries(lab, kind):
    query = "SELECT name, options FROM catalog WHERE kind = $kind ORDER BY name"
    return [(name, json.loads(options)) for name, options in lab.rows(query, kind=kind)]


def rebuild_lists(lab, db):
    runs = dict(entries(lab, "run"))
    for row in lab.dicts("FROM gene_list LEFT JOIN list_connectivity USING (list) ORDER BY list"):
        how = {name: row[name] for name in ("dataset", "min_term_size", "max_term_size")}
        how |= runs.get(row["run"], {}) | {
            "background": row["background"] and Loaded(row["background"])
        }
        made = ppidb.hits(db, {row["list"]: Loaded(row["input"])}, **how, workers=1)
        if (run := made["summary"]["run"][0]) and not row["run"]:
            ppidb.drop(db, run, kind="run", cascade=True)


def rebuild_screens(lab, db):
    """Step by step, since `baits` and `diff` make several, of which some may have gone."""
    for name, _ in entries(lab, "complexes"):
        db.ensure(MatchedComplexes(*json.loads(name)))
    for kind, step in {"bait_background": BaitBackground, "reference": Reference}.items():
        for dataset, options in entries(lab, kind):
            db.ensure(step(dataset, **options))
    for name, _ in entries(lab, "detected_complexes"):
        db.ensure(DetectedComplexes(*json.loads(name)))
    for name, a, b in lab.rows("SELECT diff, dataset_a, dataset_b FROM diff"):
        db.ensure(DiffStep(Side(a), Side(b), name=name))
    for name, run in lab.rows(
        "SELECT name, source FROM dependency WHERE kind = 'diff_clusters' AND source_kind = 'run'"
    ):
        db.ensure(ClusterChanges(find_run(db, run), name))


def rebuild(lab, fresh, db, versions):
    content = {
        hashlib.sha256(text.encode()).hexdigest(): text for own in versions.values() for text in own
    }
    inputs = lab.dicts("FROM input")

    def load(row):
        file = fresh.write(row["file_name"], content[row["checksum"]])
        ppidb.load(db, row["kind"], file, name=row["input"], **json.loads(row["options"]))

    for row in inputs:
        if row["kind"] != "table":
            load(row)
    for row in lab.dicts("FROM dataset"):
        given = {name: row[name] and Loaded(row[name]) for name in ("ontology", "annotations")}
        filters = json.loads(row["filters"])
        del filters["max_fdr"]  # which is refused where no network has an FDR
        filters["contaminants"] = filters["contaminants"] and Loaded(filters["contaminants"])
        ppidb.prepare(
            db, list(map(Loaded, row["networks"])), **given, **filters, name=row["dataset"]
        )
    for (dataset,) in lab.rows(  # its own, unless that is gone
        "SELECT d.dataset FROM omics_table t, dataset d ORDER BY d.dataset <> t.dataset LIMIT 1"
    ):
        table = tsv([("gene", "x", "y"), *lab.rows("SELECT gene, x, y FROM omics.expr")[::-1]])
        ppidb.load(db, "table", fresh.write("expr.tsv", table), dataset=dataset)
    rebuild_lists(lab, db)
    for row in lab.dicts(
        """FROM run JOIN catalog ON kind = 'run' AND name = run
           WHERE algorithm <> 'hits' ORDER BY created_at"""
    ):
        if row["algorithm"] == "active":
            how = {name: json.loads(row["options"])[name] for name in ("alpha", "permutations")}
            how |= {name: row[name] for name in ("dataset", "run", "seed")}
            ppidb.active(db, "expr", "x", **how, workers=1)
            continue
        how = {name: row[name] for name in ("algorithm", "graph", "seed")} | json.loads(
            row["parameters"]
        )
        how = {"from_run": row["carried_from"]} if row["carried_from"] else how
        ppidb.cluster(db, dataset=row["dataset"], run=row["run"], **how)
    for row in lab.dicts("FROM enrichment_setting"):
        is_list, seed = row.pop("background_checksum"), row.pop("permutation_seed")
        row["background"] = Loaded(row["background"]) if is_list else row["background"]
        ppidb.enrich(db, **row | {"permutations": row["permutations"] or None}, seed=seed)
    for run, cuts in lab.rows("SELECT name, options->'cuts' FROM catalog WHERE kind = 'cut_terms'"):
        ppidb.cuts(db, run, at=json.loads(cuts))
    for run, settings in lab.rows("SELECT run, settings FROM perturbation"):
        plan = json.loads(settings)
        plan["prey"] = plan.pop("prey_checksum") and Loaded(plan["prey"])
        ppidb.perturb(db, run, **plan, workers=1)
    for row in lab.dicts(
        """SELECT DISTINCT run, test, method, folds, seed, annotations FROM evaluation_stratum
           LEFT JOIN evaluation_design USING (run) LEFT JOIN dataset ON dataset = test"""
    ):
        how = (
            {"against": Loaded(row["annotations"])}
            if row["annotations"]
            else {"folds": row["folds"], "seed": row["seed"]}
        )
        ppidb.evaluate(db, row["run"], methods=row["method"], **how, workers=1)
    for run, complexes in lab.rows("SELECT run, complexes FROM complex_pairing"):
        ppidb.compare(db, run, complexes=Loaded(complexes))
    for runs in lab.rows("SELECT run, other_run FROM run_agreement"):
        ppidb.compare(db, runs)
    rebuild_screens(lab, db)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("seed", SEEDS)
def test_any_sequence_of_commands_gives_what_a_fresh_file_would(new_lab, world, monkeypatch, seed):
    lab = new_lab()
    monkeypatch.chdir(lab.folder)
    analyst = Analyst(lab, world, seed)
    ppidb.prepare(lab.db, ontology="go.obo", annotations="known.gaf", term_cut=25, name="d")
    ppidb.prepare(lab.db, min_score=0.4, name="e")
    ppidb.load(lab.db, "table", "expr.tsv", dataset="d")
    ppidb.cluster(lab.db, "girvan-newman", dataset="d", remove_edges=20, run="a")
    outcomes = []
    for _ in range(2):
        outcomes += [analyst.act() for _ in range(N_COMMANDS // 2)]
        seen, fresh = new_lab(lab.db), new_lab()
        drop_outdated(seen)
        with open_to_read(seen.db) as told, Store(fresh.db) as db:
            rebuild(told, fresh, db, analyst.versions)
        with open_to_read(seen.db) as ours, open_to_read(fresh.db) as theirs:
            assert_alike(ours, theirs)
    assert 0 < sum(outcomes) < len(outcomes)
