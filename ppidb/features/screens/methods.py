"""The sentences on a screen's baits, and on what their tests cannot show."""

from collections.abc import Iterator

from ppidb.features.inputs.methods import named
from ppidb.features.screens.steps import setting
from ppidb.prose import counted, some
from ppidb.store.connection import Connection


def _background(con: Connection, dataset: str) -> tuple[int, str | None, bool]:
    """Its size, its list if any, and whether it holds only prey that pass."""
    ((size, others),) = con.rows(
        """SELECT count(*), count(*) FILTER (protein NOT IN (
               SELECT prey FROM pull_down WHERE dataset = $dataset AND outcome = 'passed'))
           FROM bait_background WHERE dataset = $dataset""",
        dataset=dataset,
    )
    return size, setting(con, "bait_background", dataset, "listed"), not others


def caveats(con: Connection, dataset: str) -> Iterator[str]:
    size, listed, only_hits = _background(con, dataset)
    if size and only_hits and not listed:
        yield (
            f"The screen lists only its {size:,} hits, so each bait is tested against those, which "
            "has little power. Give all that was detected with `ppidb baits --background`."
        )
    absent = con.column(
        """SELECT DISTINCT bait FROM bait_prey
           WHERE dataset = $dataset AND known IS NOT NULL
               AND bait_protein NOT IN (SELECT protein_a FROM known_pair WHERE dataset = $dataset)
           ORDER BY bait""",
        dataset=dataset,
    )
    if absent:
        yield (
            f"The reference has no protein by the name of {counted(len(absent), 'bait')}, so all "
            f"their prey count as new: {some(absent)}."
        )


def sentences(con: Connection, dataset: str) -> Iterator[str]:
    size, listed, only_hits = _background(con, dataset)
    if not size:
        return
    ((n_baits, n_conditions),) = con.rows(
        "SELECT count(DISTINCT bait), count(DISTINCT condition) FROM bait WHERE dataset = $dataset",
        dataset=dataset,
    )
    conditions = f" in {n_conditions:,} conditions" * (n_conditions > 1)
    against = "prey that passed with any bait" if only_hits else "proteins that the screen detected"
    if listed:
        against = f"proteins listed in {named(con, listed)} or caught"
    yield f"The screen has {counted(n_baits, 'bait')}{conditions}."
    tables = {"terms": "protein_term", "known complexes": "detected_complex"}
    if tested := [
        what
        for what, table in tables.items()
        if con.rows(f"FROM {table} WHERE dataset = $dataset LIMIT 1", dataset=dataset)
    ]:
        yield (
            f"Each one's prey were tested for {' and '.join(tested)} by one-sided Fisher tests "
            f"against the {size:,} {against}, with the false discovery rate controlled within the "
            "bait (Benjamini and Hochberg 1995)."
        )
    if reference := setting(con, "reference", dataset, "networks"):
        yield f"A bait and a prey are a known pair if {named(con, *reference)} reports them."
