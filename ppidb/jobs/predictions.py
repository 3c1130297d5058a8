"""The short list of predictions, as commands and reports show it."""

from typing import Any

import pandas as pd

from ppidb.store.connection import Connection

LIKELY = 0.3  # the lowest score that is listed
POSSIBLE = 0.1  # the same for proteins that a user asks about, or that have no known function
PER_PROTEIN = 5


def shortlist(
    con: Connection,
    run: dict[str, Any],
    method: str,
    min_score: float,
    per_protein: int,
    proteins: list[str] | None = None,
    aspect: str | None = None,
    unknown: bool = False,
) -> pd.DataFrame:
    return con.frame(
        """WITH described AS (
               SELECT protein FROM protein_term JOIN term_frequency USING (dataset, term)
               WHERE dataset = $dataset AND protein_term.informative AND aspect = coalesce($aspect,
                   aspect)),
           rate AS (
               FROM calibration
               WHERE run = $run AND method = $method AND test = 'folds' AND split = 'all')
           SELECT protein, symbol, term, term_name, aspect, score, share_right, degree, partners,
                  publications, cluster, cluster_carriers, matched
           FROM shortlist($run, $method, $min_score)
           LEFT JOIN rate ON score_from = least(floor(score * 10 + 1e-9), 9) / 10
           WHERE coalesce(list_contains($proteins::VARCHAR[], protein), true)
               AND aspect = coalesce($aspect, aspect)
               AND NOT ($unknown AND protein IN (FROM described))
           QUALIFY row_number() OVER (PARTITION BY protein ORDER BY score DESC,
               term) <= $per_protein
           ORDER BY matched DESC, score DESC, protein, term""",
        **run,
        method=method,
        min_score=min_score,
        per_protein=per_protein,
        proteins=proteins,
        aspect=aspect,
        unknown=unknown,
    )
