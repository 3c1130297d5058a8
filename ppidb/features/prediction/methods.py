"""The sentences on a run's predictions."""

from collections.abc import Iterator

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import dataset_record, term_cut_of
from ppidb.features.inputs.methods import named
from ppidb.features.prediction.caveats import refusal
from ppidb.features.prediction.folds import NOTHING_HIDDEN
from ppidb.features.prediction.model import models
from ppidb.features.prediction.options import LENIENT_SCORE, MIN_SCORE, PER_PROTEIN
from ppidb.features.sequences.methods import how_searched
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.version import VERSION

BY_REFERENCE = "made by withdrawing those from the newest publications"


def sentences(con: Connection, run: RunRecord, method: str) -> Iterator[str]:
    if refused := refusal(con, run, method):
        yield refused
        return
    n_terms = dataset_record(con, run.dataset).n_informative
    recipe = Recipe.of(con, run.dataset)
    term_cut = term_cut_of(con, run.dataset)
    yield (
        f"Functions were predicted among the {n_terms:,} terms on at most {term_cut:,} proteins, "
        f"by {PREDICTORS[method].description}. Up to {PER_PROTEIN} of each protein's most specific "
        f"new terms are listed, from a score of {MIN_SCORE}, or {LENIENT_SCORE} for proteins that "
        "have none of these terms."
    )
    if own := recipe.sequences:
        how = how_searched(con, own, [own])
        yield f"The proteome in {named(con, own)} was searched against itself {how}."
    for used, sources in con.rows(
        """SELECT used, list(source ORDER BY source) FROM source_gain
           WHERE dataset = $dataset AND method = $method GROUP BY used ORDER BY used DESC""",
        run,
        method=method,
    ):
        role = "also learned from" if used else "gained nothing from, and so left out,"
        yield f"The model {role} {named(con, *sources)}."
    ((period, obstacle),) = con.rows("FROM back_test_basis($run, $method)", run, method=method)
    if not obstacle:
        how = "taken from an older release" if recipe.older_annotations else BY_REFERENCE
        yield (
            f"For a back-test, earlier annotations were {how}, and terms were predicted and listed "
            "from them in the same way. A prediction's rate is the share of such rows (alike in "
            "score, in aspect, and in whether the protein had any term) that the full annotations "
            f"confirm, with Wilson's 95% interval. It stands for this period: {period}."
        )
    for model in models(run.dataset, [method], NOTHING_HIDDEN):
        if (entry := catalog.entry(con, model.key())) and entry.ppidb_version != VERSION:
            yield f"The model was fitted by ppidb {entry.ppidb_version}."
