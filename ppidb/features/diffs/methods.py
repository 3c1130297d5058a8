"""The sentences on a diff, and on what it could not know."""

from collections.abc import Iterator
from dataclasses import dataclass

from ppidb.prose import counted, listed, some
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
    are_intensities: bool
    n_by_counts: int  # those of them that pass on one side
    n_by_presence: int  # pairs that are gained or lost without a p
    n_less_bait: int
    n_testable: int  # clusters with a p, whose pairs are not all of one bait or protein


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
               SELECT count(p) AS n_counted, count(*) FILTER (reason = 'near miss') AS n_near,
                   count(p) FILTER (in_a <> in_b) AS n_by_counts,
                   count(*) FILTER (reason = 'less bait') AS n_less_bait
               FROM pair_change WHERE diff = $diff
           ), (
               SELECT bool_or(p IS NOT NULL AND total_a IS NULL) IS TRUE AS are_intensities
               FROM diff_pair WHERE diff = $diff
           ), (
               SELECT count(*) AS n_by_presence FROM interaction_change
               WHERE diff = $diff AND p IS NULL AND status IN ('gained', 'lost')
           ), (
               SELECT count(p) FILTER (coalesce(p_a, p_b) IS NOT NULL) AS n_testable
               FROM cluster_change JOIN diff_cluster USING (diff, cluster) WHERE diff = $diff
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
            "both sides. The others' pairs are untested. A table of hits does not show a bait that "
            "was run and caught nothing: `ppidb load baits` can say so."
        )
    if found.n_by_presence:
        yield (
            f"{counted(found.n_by_presence, 'pair')} changed by presence alone, with no error "
            "rate. A test needs two replicates' counts on each side, for the prey that fail too."
        )
    if found.empty:
        yield f"These baits caught nothing on one side, and may have failed: {some(found.empty)}."
    yield "A prey may be gained or lost because the cells have more or less of it."


def _pairs(found: DiffRecord) -> Iterator[str]:
    over = "proteins present"
    if found.has_baits:
        over = f"{counted(found.n_shared, 'bait')} run"
    yield f"{found.a} was compared with {found.b} over the {over} in both."
    reasons = {
        "the other side only just missed it": found.n_near,
        "the other side had too little of the bait": found.n_less_bait,
    }
    if used := [reason for reason, n in reasons.items() if n]:
        yield f"A pair that passed on one side was inconclusive if {listed(used, 'or')}."
    if found.are_intensities:
        yield (
            f"For {counted(found.n_counted, 'pair')} with replicate intensities on both sides, "
            "these were normalised for each bait and compared by a moderated t-test (Smyth 2004), "
            "bounded below by the chance of values being missing."
        )
    elif found.n_counted:
        yield (
            f"For {counted(found.n_counted, 'pair')} with replicate spectral counts on both sides, "
            "these were compared by a conditional negative binomial test (Robinson and Smyth "
            "2008), with moderated dispersions and a depth for each bait."
        )
    if found.n_counted:
        yield (
            "Such a pair that passed on one side was gained or lost if it changed that way "
            "at q < 0.05, and otherwise inconclusive."
            if found.n_by_counts
            else "These all passed on both sides, so that test called no pair gained or lost."
        )
    if found.n_by_presence:
        were = "was" if found.n_by_presence == 1 else "were"
        yield (
            f"By presence alone, with no test, {counted(found.n_by_presence, 'pair')} {were} "
            "called gained or lost."
        )


def _clusters(found: DiffRecord) -> str:
    unit = "bait" if found.has_baits else "protein"
    if not found.n_testable:
        return f"No cluster had enough pairs, of more than one {unit}, to be tested for a change."
    return (
        f"In {counted(found.n_testable, 'cluster')}, the share of pairs that was kept was tested "
        f"against that of clusters as dense{' and as well covered' * (not found.has_baits)}, by a "
        f"binomial test without the {unit} that lost most, and with the number of pairs reduced "
        f"for the correlation of those that share a {unit}."
    )


def sentences(con: Connection, run: str) -> Iterator[str]:
    for found in diffs_of(con, run):
        yield from _pairs(found)
        yield _clusters(found)
