"""The protein or cluster that a user means, at one end of a path."""

import re
from dataclasses import dataclass

from ppidb.errors import PpidbError
from ppidb.features.names import matching
from ppidb.progress import notice
from ppidb.prose import some
from ppidb.store.connection import Connection

NUMBERED = re.compile(r"(?:cluster[\s:_-]*|#)(\d{1,9})", re.I)


@dataclass(frozen=True)
class End:
    title: str
    proteins: list[str]


def _cluster(con: Connection, run: str | None, number: int) -> End | None:
    for name, members in con.rows(
        """SELECT name, list(protein) FROM cluster JOIN cluster_member USING (run, cluster)
           WHERE run = $run AND cluster = $number AND size > 1 GROUP BY name""",
        run=run,
        number=number,
    ):
        return End(f"{name} (cluster {number})", members)
    return None


def _by_words(con: Connection, run: str | None, words: str) -> int | None:
    """A whole name comes first, then part of a name, then a leading term; each by its p."""
    found = con.rows(
        """SELECT cluster, name, CASE
               WHEN lower($words) = lower(name) THEN 1 WHEN lower($words) = lower(label) THEN 2
               WHEN contains(lower(label), lower($words)) THEN 3
               WHEN list_bool_or([contains(lower(own), lower($words)) FOR own IN terms]) THEN 4
           END AS fit
           FROM cluster_label WHERE run = $run AND size > 1 AND fit IS NOT NULL
           QUALIFY fit = min(fit) OVER () ORDER BY log10_p, cluster""",
        run=run,
        words=words,
    )
    if others := [f"cluster:{number} ({name})" for number, name, _ in found[1:]]:
        notice(f"{words!r} is taken for cluster {found[0][0]}. It also fits {some(others, 3)}.")
    return found[0][0] if found else None


def as_bait(con: Connection, dataset: str, name: str) -> str:
    """The protein of the one foreign bait called so, unless a host protein is; or else `name`."""
    found = con.column(
        """SELECT DISTINCT protein FROM bait
           WHERE dataset = $dataset AND organism IS NOT NULL
               AND lower($name) IN (lower(label), lower(bait), lower(gene))
               AND $name NOT IN (SELECT symbol FROM protein WHERE dataset = $dataset)""",
        dataset=dataset,
        name=name,
    )
    return found[0] if len(found) == 1 else name


def protein_named(con: Connection, dataset: str, name: str) -> End | None:
    """None for a name that no gene has. A gene that is not in the network is refused."""
    matching.link_names(con, dataset, "SELECT $name", name=as_bait(con, dataset, name))
    ((protein, symbol, product, candidates),) = con.rows(
        """SELECT protein, own.symbol, linked.product, candidates
           FROM linked LEFT JOIN (FROM protein WHERE dataset = $dataset) own USING (protein)""",
        dataset=dataset,
    )
    if protein is None and (product or candidates):
        why = f"fits several genes: {some(candidates)}" if candidates else "is not in the network"
        raise PpidbError(f"{name} {why}. `ppidb show {name}` says more.")
    return protein and End(symbol, [protein])


def end_named(con: Connection, dataset: str, run: str | None, given: str) -> End:
    text = given.strip()
    numbered = NUMBERED.fullmatch(text) or re.fullmatch(r"(\d{1,9})", text)
    cluster = numbered and _cluster(con, run, int(numbered[1]))
    try:
        protein = protein_named(con, dataset, text)
    except PpidbError:
        if cluster:
            return cluster
        raise
    if protein and cluster:
        raise PpidbError(
            f"{text} may mean the protein {protein.title} or a cluster. Write {protein.title}, or "
            f"cluster:{text}."
        )
    if found := protein or cluster:
        return found
    number = None if numbered or len(text) < 3 else _by_words(con, run, text)
    if number and (found := _cluster(con, run, number)):
        return found
    where = f", and no cluster of {run}. `ppidb clusters` lists those" if run else ""
    raise PpidbError(f"{given!r} names no protein of the dataset {dataset}{where}.")
