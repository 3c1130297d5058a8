"""The options of `predict`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.clustering.options import OneRun
from ppidb.features.datasets.options import aspect_named
from ppidb.features.inputs.options import Given, names_or_lists
from ppidb.options import choice, number, option, whole
from ppidb.store.definitions import default

DEFAULT_METHOD, PER_PROTEIN = default("method"), default("per_protein")
MIN_SCORE, LENIENT_SCORE = default("min_score"), default("lenient_score")
DEFAULT_FOLDS = 10
SHOWN_PREDICTIONS = 3  # in the summary of `analyze`


def method_option() -> Any:
    help = f"The prediction method: {', '.join(PREDICTORS)}."
    return option(DEFAULT_METHOD, help, choice("method", PREDICTORS))


def no_predict_option() -> Any:
    return option(False, "Leave prediction out, which takes most time.", flags=("--no-predict",))


@dataclass(frozen=True, kw_only=True)
class Predict(OneRun):
    partners: bool = option(
        False, "Propose missing interactions, in place of terms.", flags=("--partners",)
    )
    dataset: str | None = option(None, "With --partners, a dataset in place of a run.")
    method: str = method_option()
    proteins: Sequence[Given] | None = option(
        None,
        "Only these: names, or a list file.",
        names_or_lists,
        flags=("--protein", "--proteins"),
    )
    aspect: str | None = option(None, "Only this aspect: P, F or C.", aspect_named)
    unknown: bool = option(
        False,
        "Only gene products with no informative term (in --aspect, if given).",
        flags=("--unknown",),
    )
    min_score: float | None = option(
        None,
        f"Lowest score. By default {MIN_SCORE}, or {LENIENT_SCORE} with --protein or --unknown.",
        number(0, 1),
    )
    per_protein: int = option(PER_PROTEIN, "Most terms for one protein.", whole(1, 100))
    workers: Workers = workers_option()
