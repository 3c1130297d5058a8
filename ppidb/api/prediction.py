"""Predicting functions, and measuring how often the predictions are right."""

from collections.abc import Sequence

import pandas as pd

from ppidb.algorithms.workers import Workers
from ppidb.api.clustering import Tables
from ppidb.errors import PpidbError
from ppidb.jobs import datasets, evaluation, model, runs
from ppidb.jobs.folds import Design
from ppidb.jobs.inputs import Locations
from ppidb.jobs.predictions import LIKELY, PER_PROTEIN, POSSIBLE, shortlist
from ppidb.jobs.protein_lists import proteins_meant
from ppidb.options import aspect_named, within, words
from ppidb.progress import notice
from ppidb.store.connection import Location, reading

MEASURES = "n_queries, aupr, fmax, smin, auc, auc_omega, coverage"


def predict(
    db: Location,
    run: str | None = None,
    *,
    method: str = "calibrated",
    proteins: Locations = (),
    aspect: str | None = None,
    unknown: bool = False,
    min_score: float | None = None,
    per_protein: int = PER_PROTEIN,
) -> pd.DataFrame:
    """Each protein's most specific new terms, with the partners, publications and cluster behind
    them.

    `proteins` are names or list files. `unknown` keeps proteins with no informative term (in
    `aspect`, if given). `min_score` is 0.3, or 0.1 for chosen or unknown proteins. Once the run has
    been evaluated, `share_right` is how often such scores proved right for hidden proteins.
    """
    if min_score is None:
        min_score = POSSIBLE if proteins or unknown else LIKELY
    within("--min-score", min_score, 0, 1)
    within("--per-protein", per_protein, 1, 100)
    aspect = aspect and aspect_named(aspect)
    with reading(db) as con:
        record = runs.run_record(con, run)
        evaluation.require_queries(con, record["dataset"], "Prediction")
    (method,) = evaluation.methods_for(record, [method])
    chosen = proteins_meant(db, record["dataset"], proteins, "--protein") if proteins else None
    if method == "calibrated":
        model.fit(db, record["dataset"], model.NOTHING_HIDDEN)
    with reading(db) as con:
        found = shortlist(con, record, method, min_score, per_protein, chosen, aspect, unknown)
    if n_unmatched := found["protein"][~found["matched"]].nunique():
        notice(
            f"{n_unmatched:,} of the proteins match no annotated gene product, so may be "
            "known under another name. They come last, with `matched` false."
        )
    return found


def evaluate(
    db: Location,
    run: str | None = None,
    *,
    folds: int | str | None = None,
    seed: int | None = None,
    methods: str | Sequence[str] = (),
    against: Location | None = None,
    workers: Workers | None = None,
) -> Tables:
    """Measure accuracy: `overall`, by `aspect`, `degree` and `fold`, the `calibration` and the
    `roc`.

    `folds` is a number, or "loo" for leave-one-out; by default the run's earlier choice, else ten.
    With `against`, a newer annotation set, nothing is hidden and the truth is what that set adds.
    """
    with reading(db) as con:
        record = runs.run_record(con, run)
        earlier = evaluation.design_of(con, record["run"]) or Design(10, 1)
    chosen = evaluation.methods_for(record, words(methods))
    if against is None:
        test = "folds"
        design = Design.chosen(
            earlier.folds or "loo" if folds is None else folds,
            earlier.seed if seed is None else seed,
        )
        if not design.folds and not methods:
            notice(
                "Leave-one-out leaves out the calibrated model, which would be refitted for "
                "every protein."
            )
            chosen.remove("calibrated")
        evaluation.evaluate(db, record, design, chosen, workers or Workers())
    elif folds is not None:
        raise PpidbError("Give --against or --folds, not both: across time, nothing is hidden.")
    else:
        test = datasets.with_annotations(db, record["dataset"], against)
        evaluation.evaluate_across_time(db, record, test, chosen)
    where = "WHERE run = $run AND test = $test AND list_contains($methods, method)"
    given = {"run": record["run"], "test": test, "methods": chosen}
    with reading(db) as con:
        tables = {
            "overall": con.frame(
                f"""SELECT method, {MEASURES} FROM accuracy {where} AND split = 'all'
                    ORDER BY aupr DESC, method""",
                **given,
            )
        }
        for split in ("aspect", "degree", "fold"):
            tables[split] = con.frame(
                f"""SELECT method, stratum AS {split}, {MEASURES}
                    FROM accuracy {where} AND split = '{split}'
                    ORDER BY list_position($methods, method), try_cast(regexp_extract(stratum,
                        '[0-9]+') AS INTEGER), stratum""",
                **given,
            )
        for name, view in (("calibration", "calibration"), ("roc", "omega_curve")):
            tables[name] = con.frame(
                f"""SELECT * EXCLUDE (run, test, split, stratum)
                    FROM {view} {where} AND split = 'all'
                    ORDER BY list_position($methods, method), 2""",
                **given,
            )
    return tables
