"""What a reader of predictions must be told: why some are missing, and what their rates mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.records import dataset_record
from ppidb.features.prediction.folds import NOTHING_HIDDEN
from ppidb.features.prediction.model import models
from ppidb.features.prediction.options import LENIENT_SCORE, MIN_SCORE
from ppidb.store import catalog
from ppidb.store.connection import Connection

UNLIKE = "the model learned from no protein with so few, or so many, partners or annotated partners"
SILENCES = {  # why one protein has no prediction
    "unmatched": "Its name matches no single gene product, so its terms may be known already.",
    "unlike": f"Nothing is predicted: {UNLIKE}.",
    "unknown": f"No term reaches a score of {LENIENT_SCORE}.",
    "known": f"No new term reaches a score of {MIN_SCORE}. `ppidb predict --protein` goes lower.",
}


def refusal(con: Connection, run: RunRecord, method: str) -> str | None:
    """Why a learned method lists nothing, if it is no clear use on the run's dataset."""
    for aupr, prior in con.rows(
        """SELECT aupr, prior_aupr FROM model_fit
           WHERE dataset = $dataset AND method = $method AND NOT beats_prior""",
        run,
        method=method,
    ):
        return (
            f"Nothing is predicted. On hidden proteins the {method} model does not clearly beat "
            f"prior, which ignores the network (AUPR {aupr:.3f} against {prior:.3f})."
        )
    return None


def on_rates(rows: Iterable[Mapping[Any, Any]], column: str = "share_right") -> Iterator[str]:
    """For rows of `predict`: what their rate stands for, and why any has none."""
    said = {(row["period"], row["why_no_rate"]) for row in rows}
    for period in {period for period, _ in said if isinstance(period, str)}:
        yield (
            f"{column} is how often such predictions were confirmed when they were made from "
            f"earlier annotations and listed with the same options. Period: {period}. More may be "
            "right, as curators have not tested them all."
        )
    for reason in sorted({reason for _, reason in said if isinstance(reason, str)}):
        yield f"No rate is given{' where' if len(said) > 1 else ':'} {reason}."
    if said:
        yield "The score only ranks: it is not the chance that a term is right."


def on_accuracy(con: Connection, run: RunRecord, method: str) -> Iterator[str]:
    """A vote is listed whatever it is worth, so say if it is known to be worth nothing."""
    aupr = dict(
        con.rows(
            "SELECT method, aupr FROM evaluation WHERE run = $run AND method IN ($method, 'prior')",
            run,
            method=method,
        )
    )
    if len(aupr) == 2 and aupr[method] <= aupr["prior"]:
        yield (
            f"On hidden proteins {method} does no better than prior, which ignores the network "
            f"(AUPR {aupr[method]:.3f} against {aupr['prior']:.3f})."
        )


def unknown_proteins(con: Connection, run: RunRecord, aspect: str | None = None) -> list[str]:
    return con.column("FROM unknown_proteins($run, aspect_name := $aspect)", run, aspect=aspect)


def on_abstentions(
    con: Connection, run: RunRecord, method: str, proteins: Sequence[str] | None = None
) -> Iterator[str]:
    symbols = con.column(
        """SELECT symbol FROM model_abstention JOIN protein USING (dataset, protein)
           WHERE dataset = $dataset AND method = $method
               AND coalesce(list_contains($proteins::VARCHAR[], protein), true)
           ORDER BY degree DESC, symbol""",
        run,
        method=method,
        proteins=proteins,
    )
    if symbols:
        more = f" and {len(symbols) - 3:,} more" if symbols[3:] else ""
        yield f"Nothing is predicted for {', '.join(symbols[:3])}{more}: {UNLIKE}."


def caveats(
    con: Connection,
    run: RunRecord,
    method: str,
    rows: Iterable[Mapping[Any, Any]],
    column: str = "share_right",
    proteins: Sequence[str] | None = None,
) -> list[str]:
    if refused := refusal(con, run, method):
        return [refused]
    if PREDICTORS[method].learner:
        return [*on_rates(rows, column), *on_abstentions(con, run, method, proteins)]
    return [*on_accuracy(con, run, method), *on_rates(rows, column)]


@dataclass(frozen=True)
class Silence:
    """Why a protein has no prediction: one reason for all, or else its own."""

    for_all: str | None
    unlike: Sequence[str] = ()  # the proteins on which the model abstains

    @classmethod
    def of(cls, con: Connection, dataset: str, run: RunRecord | None, method: str) -> Self:
        if not dataset_record(con, dataset).n_informative:
            return cls("Nothing can be predicted, since the dataset has no informative term.")
        fits = models(dataset, [method], NOTHING_HIDDEN)
        if not (run and all(catalog.entry(con, fit.key()) for fit in fits)):
            first = "" if run else "`ppidb cluster` and then "
            return cls(f"No model has been fitted. {first}`ppidb predict` would fit one.")
        query = "SELECT protein FROM model_abstention WHERE dataset = $dataset AND method = $method"
        return cls(refusal(con, run, method), con.column(query, run, method=method))

    def on(self, protein: str, is_matched: bool, is_unknown: bool) -> str:
        own = "unlike" if protein in self.unlike else "unknown" if is_unknown else "known"
        return self.for_all or SILENCES[own if is_matched else "unmatched"]
