"""The command `score`."""

import pandas as pd

from ppidb.features.clustering.records import find_run
from ppidb.features.command import command
from ppidb.features.omics.measure import measure
from ppidb.features.scoring.options import Score
from ppidb.options import Location
from ppidb.store.opening import reading


@command(Score)
def score(db: Location, options: Score) -> pd.DataFrame:
    """Rank a run's clusters on a numeric column of `omics.TABLE`, by the Mann–Whitney test."""
    run = find_run(db, options.run)
    chosen = measure(db, run.dataset, options.table, options.column, options.rows)
    with reading(db) as con:
        return con.frame("FROM score($run, $table, $column, rows := $rows)", run, chosen)
