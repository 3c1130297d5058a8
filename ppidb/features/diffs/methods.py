"""The sentences on a diff, and on what it could not know."""

from collections.abc import Iterator
from dataclasses import dataclass

from ppidb.prose import counted, some
from ppidb.store.connection import Connection


@dataclass(frozen=True)
class DiffRecord:
    """A row of `diff`, with what its tests rest on."""

    diff: str
    a: str
    b: str
    run: str | None
    has_baits: bool
    n_shared: int  # baits
    n_unshared: int
    empty: list[str]  # the shared baits that caught nothing on one side
    n_near: int  # pairs
    n_counted: int  # pairs with a p
    n_by_presence: int  # pairs that are gained or lost without one


def diff_record(con: Connection, diff: str) -> DiffRecord:
    return con.one(
        DiffRecord,
        """SELECT
               *, coalesce(condition_a, dataset_a) AS a, coalesce(condition_b, dataset_b) AS b,
               (SELECT source FROM dependency
                WHERE kind = 'diff_clusters' AND name = $diff AND source_kind = 'run') AS run
           FROM diff, (
               SELECT count(*) FILTER (in_a AND in_b) AS n_shared,
                   count(*) FILTER (in_a <> in_b) AS n_unshared
               FROM diff_bait WHERE diff = $diff
           ), (
               SELECT coalesce(list(bait ORDER BY bait), []) AS empty FROM diff_baits($diff)
               WHERE bait IN (SELECT bait FROM diff_pair WHERE diff = $diff GROUP BY bait
                   HAVING bool_or(in_a) <> bool_or(in_b)) AND n_gained + n_lost >= 3
           ), (
               SELECT count(p) AS n_counted, count(*) FILTER (doubt = 'near miss') AS n_near,
                   count(*) FILTER (p IS NULL AND doubt IS NULL AND in_a <> in_b) AS n_by_presence
               FROM diff_pair WHERE diff = $diff
           )
           WHERE diff = $diff""",
        diff=diff,
    )


def diffs_of(con: Connection, run: str) -> list[DiffRecord]:
    names = con.column("FROM diffs_of($run) ORDER BY diff", run=run)
    return [diff_record(con, name) for name in names]


def caveats(found: DiffRecord) -> Iterator[str]:
    if not found.has_baits:
        yield (
            "Without the baits of both sides, ppidb cannot know which pairs were looked for: a "
            "gained or lost pair may only be one that the other side never pulled down. Clusters "
            "are tested allowing for how well each side covers their proteins, judged by their "
            "other partners."
        )
        return
    if found.n_unshared:
        yield (
            f"{counted(found.n_shared, 'bait')} of {found.n_shared + found.n_unshared:,} ran on "
            "both sides. The others' pairs are untested."
        )
    if found.n_by_presence:
        yield (
            f"{counted(found.n_by_presence, 'pair')} changed by presence alone, with no error "
            "rate. A test needs two replicates' counts on each side, for the prey that fail too."
        )
    if found.empty:
        yield f"These baits caught nothing on one side, and may have failed: {some(found.empty)}."
    yield "A prey may be gained or lost because the cells have more or less of it."


def sentences(con: Connection, run: str) -> Iterator[str]:
    for found in diffs_of(con, run):
        near = ", setting aside prey that one side only just missed" * bool(found.n_near)
        if found.has_baits:
            yield (
                f"{found.a} was compared with {found.b} over the {counted(found.n_shared, 'bait')} "
                f"run in both{near}."
            )
        else:
            yield f"{found.a} was compared with {found.b} over the proteins present in both."
        if found.n_counted:
            yield (
                "Replicate spectral counts were compared by a conditional negative binomial test "
                "(Robinson and Smyth 2008), with moderated dispersions and a depth for each bait; "
                "a pair needed q < 0.05 to be gained or lost."
            )
        if found.n_by_presence:
            yield f"For {counted(found.n_by_presence, 'pair')}, presence alone showed the change."
        unit = "bait" if found.has_baits else "protein"
        yield (
            "The share of each cluster's pairs that was kept was tested against that of clusters "
            f"as dense{' and as well covered' * (not found.has_baits)}, by a binomial test with "
            f"the number of pairs reduced for the correlation of those that share a {unit}."
        )
