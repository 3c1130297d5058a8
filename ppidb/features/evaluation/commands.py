"""The command `evaluate`."""

from dataclasses import replace

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.errors import PpidbError
from ppidb.features.clustering.coverage import notice_coverage
from ppidb.features.clustering.records import RunRecord, run_record
from ppidb.features.command import command
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import require_informative_terms
from ppidb.features.datasets.step import FOLDS, build
from ppidb.features.evaluation.folds import design_for, design_of
from ppidb.features.evaluation.options import LEAVE_ONE_OUT, Evaluate
from ppidb.features.evaluation.outputs import OUTPUTS
from ppidb.features.evaluation.totals import evaluate_on_folds, evaluated, evaluations
from ppidb.features.inputs.options import Given
from ppidb.features.inputs.records import stem
from ppidb.features.inputs.resolving import resolve
from ppidb.features.prediction.folds import NOTHING_HIDDEN
from ppidb.features.prediction.model import applicable, fit, models
from ppidb.options import inherit
from ppidb.progress import notice
from ppidb.prose import listed
from ppidb.store.database import Store
from ppidb.store.rows import Tables


@command(Evaluate)
def evaluate(db: Store, options: Evaluate) -> Tables:
    """Measure accuracy on hidden proteins, or across time.

    Returns it `overall`; by `aspect`, `degree` and `fold`; the `calibration`; the `roc`;
    and the gain from any further `sources`.
    """
    with db.reading() as con:
        run = run_record(con, options.run)
        require_informative_terms(con, run.dataset, "Evaluation")
        earlier = design_of(con, run.run)
        has_sources = bool(Recipe.of(con, run.dataset).predict_from)
    methods = applicable(run, options.methods)
    if options.against is None:
        before = {"folds": earlier.folds or LEAVE_ONE_OUT, "seed": earlier.seed} if earlier else {}
        today = {"folds": options.folds, "seed": options.seed}
        chosen = inherit(f"The evaluation of {run.run}", today, before, options.stated)
        test, design = FOLDS, design_for(**chosen)
        kept: list[str] = []
        if "folds" not in options.stated:
            with db.reading() as con:
                if design != earlier:
                    design = design.sampled(con, run.dataset)
                if earlier and earlier != design and design.extends(earlier):
                    kept = evaluated(con, run)  # on the few folds of `analyze`
        if not design.folds and not options.methods:
            learned = [method for method in methods if PREDICTORS[method].learner]
            notice(
                f"Leave-one-out leaves out the {listed(learned)} model, which would be refitted "
                "for every protein."
            )
            methods = [method for method in methods if method not in learned]
        if has_sources and design.folds:  # their gains belong to the fit to every protein
            fit(db, models(run.dataset, methods, NOTHING_HIDDEN, design), options.workers)
        evaluate_on_folds(db, run, design, methods + kept, options.workers)
        if others := [method for method in kept if method not in methods]:
            notice(f"The run's evaluation of {listed(others)} is now on these folds too.")
        if design.folds_used:
            notice(
                f"Only {design.folds_used} of the {design.folds} folds are hidden, and ± is the "
                f"standard error. --folds {design.folds} hides them all in turn."
            )
    elif "folds" in options.stated:
        raise PpidbError("Give --against or --folds, not both: across time, nothing is hidden.")
    else:
        test = _with_annotations(db, run, options.against)
        fit(db, models(run.dataset, methods, NOTHING_HIDDEN), options.workers)
        db.ensure_all(evaluations(run, test, methods, NOTHING_HIDDEN))
    with db.reading() as con:
        notice_coverage(con, run)
        return OUTPUTS.printed(con, "evaluate", {"run": run.run, "test": test, "methods": methods})


def _with_annotations(db: Store, run: RunRecord, given: Given) -> str:
    """The dataset that differs from the run's only in its annotations."""
    annotations = resolve(db, "annotations", given)
    with db.reading() as con:
        own = Recipe.of(con, run.dataset)
    recipe = replace(own, annotations=annotations, predict_from=[], older_annotations=None)
    later = build(db, recipe, suggestion=f"{run.dataset}@{stem(annotations)}")
    with db.reading() as con:
        before, after = (
            con.value("SELECT sum(n_terms) FROM protein WHERE dataset = $name", name=name)
            for name in (run.dataset, later)
        )
    if after < before:
        notice(
            f"{annotations} gives the proteins fewer terms than the run's own annotations "
            f"({after:,} against {before:,}). Check that it is the newer set."
        )
    return later
