"""Load, cluster, predict and evaluate in one go, and sum up what was found."""

from dataclasses import dataclass, field, replace
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.analysis.options import Analyze
from ppidb.features.clustering.background import Background
from ppidb.features.clustering.coverage import why_few
from ppidb.features.clustering.making import cluster_dataset, procedure_for, repeated_run
from ppidb.features.clustering.records import RunRecord, find_run
from ppidb.features.comparison.complexes import pair_with_complexes
from ppidb.features.datasets.ingredients import recipe_for
from ppidb.features.datasets.options import Ingredients
from ppidb.features.datasets.recipe import Recipe, repeating
from ppidb.features.datasets.records import Transferred, can_predict, has_baits
from ppidb.features.datasets.step import build
from ppidb.features.enrichment.settings import setting_of
from ppidb.features.evaluation.folds import default_design, design_of
from ppidb.features.evaluation.totals import evaluate_on_folds, evaluated
from ppidb.features.inputs.records import checksum_of
from ppidb.features.inputs.resolving import resolve
from ppidb.features.prediction.caveats import caveats, unknown_proteins
from ppidb.features.prediction.folds import NOTHING_HIDDEN, TRIAL
from ppidb.features.prediction.model import fit, models
from ppidb.features.prediction.options import DEFAULT_FOLDS, DEFAULT_METHOD, SHOWN_PREDICTIONS
from ppidb.features.pulldowns import methods as scoring
from ppidb.features.screens import methods as screens
from ppidb.features.screens.choosing import screen_dataset
from ppidb.features.screens.commands import set_against
from ppidb.features.screens.options import Baits
from ppidb.progress import task
from ppidb.store.database import Store
from ppidb.store.rows import Rows

Table = Any  # `Rows`, which a Python caller gets as a data frame


@dataclass(frozen=True)
class Analysis:
    """What `analyze` found. The database holds all of it, and much more, under the run's name."""

    run: dict[str, Any]  # its row of `run`, with that of `run_summary`, and its `cluster_fdr`
    dataset: dict[str, Any]  # its row of `dataset`, with that of `dataset_summary`
    inputs: Table
    merging: Table  # how much each network counts, where there are several
    left_out: Table
    baits: Table  # what each caught, if the network is a screen
    bait_caveats: list[str]
    rule: str  # what makes a term significant
    regions: Table  # of a large network
    why_few: str | None  # the reason, if the clusters hold few of the proteins
    clusters: Table  # labelled clusters, best first
    complexes: dict[str, Any] | None  # its row of `complex_recovery`
    accuracy: Table = field(default_factory=Rows)
    folds: int = DEFAULT_FOLDS
    folds_used: int | None = None  # if only the first few were hidden
    # The best new term of each gene product with no known function.
    predictions: Table = field(default_factory=Rows)
    caveats: list[str] = field(default_factory=list)  # on the rates, and why any are missing
    sources: Table = field(default_factory=Rows)  # what each further source adds

    def __repr__(self) -> str:
        return (
            f"<Analysis of the run {self.run['run']!r}: {self.dataset['n_proteins']:,} proteins, "
            f"{self.run['n_clusters']:,} clusters, {len(self.clusters):,} labelled; see .clusters, "
            ".accuracy and .predictions>"
        )


def make_clusters(db: Store, options: Analyze) -> tuple[RunRecord, str | None]:
    """The part that can be refused. Returns the run, and the name of the complexes if any."""
    if not options.networks:
        raise PpidbError("Give at least one network file.")
    earlier = repeated_run(db, options)
    procedure = procedure_for(options, earlier)
    given: Ingredients = options
    if earlier:
        with db.reading() as con:
            given = repeating(options, earlier.dataset, Recipe.of(con, earlier.dataset))
    if given.ontology is not None and not given.annotations:
        raise PpidbError("An ontology needs its --annotations, such as a GAF file.")
    complexes = None
    if options.complexes is not None:
        complexes = resolve(db, "complexes", options.complexes, options.replace)
    recipe = recipe_for(db, given, options.replace)
    dataset = build(db, recipe, options.replace, preferred=earlier.dataset if earlier else "")
    run = find_run(db, cluster_dataset(db, dataset, procedure, options))
    if complexes:
        pair_with_complexes(db, [run], complexes)
    with db.reading() as con:
        is_screen = has_baits(con, dataset)
    if is_screen or options.known:
        asked = Baits(known=options.known, background=options.background)
        set_against(db, screen_dataset(db, dataset), complexes, asked)
    if options.background is not None:
        listed = resolve(db, "proteins", options.background)
        with db.reading() as con:
            background = Background(run, listed, checksum_of(con, listed))
        db.ensure(background)
    return run, complexes


def predict_and_evaluate(db: Store, run: RunRecord, options: Analyze) -> None:
    """The long part. Each step stands once it is done, so that a repeated command resumes."""
    with db.reading() as con:
        if not can_predict(con, run.dataset):
            return
        design = default_design(con, run, options.seed)
        is_trial, earlier = design == TRIAL.tried(con, run.dataset), evaluated(con, run)
    # The trial measures prior too, so only on other folds does it need an evaluation of its own.
    methods = [DEFAULT_METHOD] * bool(design.folds) + ["prior"] * (not is_trial) + earlier
    whole, by_folds = models(run.dataset, [DEFAULT_METHOD], NOTHING_HIDDEN, design)
    fit(db, [by_folds] if design.folds else [], options.workers)
    evaluate_on_folds(db, run, design, methods, options.workers)
    db.checkpoint()
    fit(db, [whole], options.workers)
    db.checkpoint()


def summarise(db: Store, run: RunRecord, complexes: str | None) -> Analysis:
    """All but the predictions."""
    db.checkpoint()
    with db.reading() as con, task("Summarising"):

        def row(query: str) -> Any:
            return next(iter(con.dicts(query, run, complexes=complexes)), None)

        return Analysis(
            run=row("FROM run WHERE run = $run")
            | row("FROM run_summary WHERE run = $run")
            | {"cluster_fdr": run.cluster_fdr, "why_circular": run.why_circular},
            dataset=row(
                "FROM dataset JOIN dataset_summary USING (dataset) WHERE dataset = $dataset"
            )
            | {"transferred": Transferred.of(con, run.dataset).remark},
            inputs=con.table("analyze_inputs", run.dataset),
            merging=con.table("show_merging", run.dataset),
            left_out=con.table("show_left_out", run.dataset),
            baits=con.result(
                "FROM baits_summary($dataset, complexes_name := $own)", run, own=complexes
            ),
            bait_caveats=[*scoring.caveats(con, run.dataset), *screens.caveats(con, run.dataset)],
            rule=setting_of(con, run.run).rule,
            regions=con.table("regions", run.run),
            why_few=why_few(con, run),
            clusters=con.table("analyze_clusters", run.run),
            complexes=row("FROM complex_recovery WHERE run = $run AND complexes = $complexes"),
        )


def with_predictions(db: Store, run: RunRecord, found: Analysis) -> Analysis:
    with db.reading() as con:
        design = design_of(con, run.run) or TRIAL
        tables: dict[str, Table] = con.tables("analyze", "accuracy predictions sources", run.run)
        shown = tables["predictions"].head(SHOWN_PREDICTIONS)
        said = caveats(con, run, DEFAULT_METHOD, shown, "The rate", unknown_proteins(con, run))
    return replace(found, folds=design.folds, folds_used=design.folds_used, caveats=said, **tables)
