"""Fit the calibrated model to a dataset, and store its probabilities."""

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.jobs.arrays import DatasetArrays, Names, incidence
from ppidb.jobs.folds import Design
from ppidb.progress import task
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, reading, writing

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NOTHING_HIDDEN = Design(1, 0)
SEED = 1


def is_fitted(con: Connection, dataset: str, design: Design) -> bool:
    return bool(
        con.rows(
            "FROM model_fit WHERE dataset = $dataset AND folds = $folds AND seed = $seed",
            dataset=dataset,
            folds=design.folds,
            seed=design.seed,
        )
    )


def fit(db: Location, dataset: str, *designs: Design) -> None:
    """Store the scores under each design that lacks them: those of each fold while it is hidden."""
    if any(design.folds == 0 for design in designs):
        raise PpidbError(
            "The calibrated model would be refitted for every protein under leave-one-out. "
            "Use --folds with a number."
        )
    with reading(db) as con:
        todo = [design for design in designs if not is_fitted(con, dataset, design)]
    if not todo:
        return
    with writing(db) as con:  # so that a lock shows before the work
        unchanged = {("dataset", dataset): catalog.fingerprint_of(con, ("dataset", dataset))}
        data = DatasetArrays.read(con, dataset, with_terms=True)
        n_evidence = con.arrays(
            """SELECT n_evidence FROM interaction WHERE dataset = $dataset
               ORDER BY protein_a, protein_b""",
            dataset=dataset,
        )["n_evidence"]
        lineage = con.arrays(
            """WITH informative AS (SELECT term FROM term_frequency WHERE dataset = $dataset
                   AND informative)
               SELECT term, ancestor FROM dataset_ancestor
               WHERE dataset = $dataset AND term IN (FROM informative)
                   AND ancestor IN (FROM informative)""",
            dataset=dataset,
        )
        folds = {
            design: list(design.deal(con, dataset).values())
            for design in todo
            if design != NOTHING_HIDDEN
        }
    from ppidb.algorithms.prediction import calibrated

    ancestors = incidence(data.terms, data.terms, lineage)
    scores: dict[Design, list[csr_array]] = {design: [] for design in todo}
    with task(
        "Fitting the calibrated model", 1 + sum(len(folds.get(d, [d])) for d in todo)
    ) as advance:
        prepared = calibrated.prepare(calibrated.Network(data.network, n_evidence), SEED)
        advance(1)
        with ThreadPoolExecutor(1) as aside:
            if NOTHING_HIDDEN in todo:
                everyone = np.arange(len(data.proteins))
                whole = aside.submit(
                    calibrated.predict, prepared, data.carriers, ancestors, everyone, SEED
                )
            for design, hidden in folds.items():
                for matrix in calibrated.predict_folds(
                    prepared, data.carriers, ancestors, hidden, SEED
                ):
                    scores[design].append(matrix)
                    advance(1)
            if NOTHING_HIDDEN in todo:
                scores[NOTHING_HIDDEN].append(whole.result())
    with writing(db) as con:
        catalog.check_unchanged(con, unchanged)
        for design, matrices in scores.items():
            if not is_fitted(con, dataset, design):
                _store(con, data, design, matrices)


def _store(
    con: Connection, data: DatasetArrays, design: Design, matrices: "list[csr_array]"
) -> None:
    def named(positions: np.ndarray, names: Names) -> pa.Array:
        return pa.DictionaryArray.from_arrays(
            positions.astype(np.int32), pa.array(names, pa.string())
        )

    where = {"dataset": data.dataset, "folds": design.folds, "seed": design.seed}
    con.execute("INSERT INTO model_fit VALUES ($dataset, $folds, $seed)", **where)
    for matrix in matrices:
        pairs = matrix.tocoo()
        columns = {
            "protein": named(pairs.row, data.proteins),
            "term": named(pairs.col, data.terms),
            "score": pairs.data,
            "n_above": np.concatenate(
                [
                    np.searchsorted(np.sort(-row), -row)
                    for row in np.split(matrix.data, matrix.indptr[1:-1])
                ]
            ),
        }
        con.insert("model_score", columns, **where)
