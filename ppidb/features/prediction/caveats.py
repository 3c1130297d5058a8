"""What a reader of predictions must be told: why some are missing, and what their rates mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.clustering.records import RunRecord
from ppidb.store.connection import Connection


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
        yield (
            f"Nothing is predicted for {', '.join(symbols[:3])}{more}: the model learned from "
            "no protein with so few, or so many, partners or annotated partners."
        )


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
