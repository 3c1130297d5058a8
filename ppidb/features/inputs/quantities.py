"""What only the whole of a table of quantities shows."""

from ppidb.errors import PpidbError
from ppidb.store.connection import Connection

HIGHEST_LOG, LOG_RANGE = 40, 12  # logarithms stay under this, and within this factor
GROUPED = 0.02  # of counts, at most, are in the thousands
REPEATED = 0.25  # of the cells may have several values, as a protein's isoforms give


def check_quantities(con: Connection, name: str) -> None:
    ((n, least, low, most, n_whole, n_grouped),) = con.rows(
        """SELECT count(*), min(amount), approx_quantile(amount, 0.05), max(amount),
               count(*) FILTER (amount = floor(amount)),
               count(*) FILTER (amount > 1 AND amount <> floor(amount) AND amount = round(amount, 3)
                   AND amount * 2 <> floor(amount * 2))
           FROM quantity_cell WHERE input = $name""",
        name=name,
    )
    if not n:
        raise PpidbError("It has no count or intensity above 0. Check that it is the right file.")
    if least < 0 or (n_whole < n and most <= min(HIGHEST_LOG, LOG_RANGE * low)):
        raise PpidbError(
            f"Its values run from {least:.3g} to {most:.3g}, as logarithms or ratios do. Give the "
            "counts or intensities themselves, before any transformation or imputation."
        )
    if 0 < n_grouped == n - n_whole <= GROUPED * n and most < 1000:
        raise PpidbError(
            "All but a few values are whole, so a point may stand for thousands, as in 1.234. Save "
            "numbers with no thousands separator."
        )
    if con.value("SELECT count(*) FROM staged_repeat WHERE is_varied") > REPEATED * n:
        raise PpidbError(
            "It has several values for a protein in one sample, as a table of peptides does. Give "
            "the program's table of proteins. If the rows are replicates, give each its own sample."
        )
