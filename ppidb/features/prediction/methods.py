"""The sentences on a run's predictions."""

from collections.abc import Iterator

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import dataset_record
from ppidb.features.prediction.folds import NOTHING_HIDDEN
from ppidb.features.prediction.model import models
from ppidb.features.prediction.options import LENIENT_SCORE, MIN_SCORE, PER_PROTEIN
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.version import VERSION


def sentences(con: Connection, run: RunRecord, method: str) -> Iterator[str]:
    n_terms = dataset_record(con, run.dataset).n_informative
    term_cut = Recipe.of(con, run.dataset).filters.term_cut
    yield (
        f"Functions were predicted among the {n_terms:,} terms on at most {term_cut:,} proteins, "
        f"by {PREDICTORS[method].description}. Up to {PER_PROTEIN} of each protein's most specific "
        f"new terms are listed, from a score of {MIN_SCORE}, or {LENIENT_SCORE} for proteins that "
        "have none of these terms."
    )
    for model in models(run.dataset, [method], NOTHING_HIDDEN):
        if (entry := catalog.entry(con, model.key())) and entry.ppidb_version != VERSION:
            yield f"The model was fitted by ppidb {entry.ppidb_version}."
