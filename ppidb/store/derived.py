"""Steps that follow from others and are stored only for speed, such as labels.

Every transaction that changes a step ends by making those that it has left missing. So views can
read them as if they were computed at each query.
"""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

from ppidb.progress import task
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection


def kinds() -> dict[str, catalog.Kind]:
    return {name: kind for name, kind in catalog.kinds().items() if kind.script}


def _missing(con: Connection) -> Iterator[tuple[str, str, dict[str, list[Key]]]]:
    """A kind, a dataset, and the sources for each run whose step is missing or has gained one.

    Kinds are looked at in turn, since making one may drop those of the next.
    """
    for name, kind in kinds().items():
        rows = con.rows(
            f"""WITH wanted(name, source_kind, source) AS ({kind.sources})
                SELECT dataset, name, list([source_kind, source])
                FROM wanted JOIN run ON run = name WHERE name IN (
                    SELECT name FROM wanted ANTI JOIN (FROM dependency WHERE kind = $kind)
                        USING (name, source_kind, source))
                GROUP BY dataset, name ORDER BY dataset, name""",
            kind=name,
        )
        for dataset, own in groupby(rows, itemgetter(0)):
            yield name, dataset, {run: [Key(*key) for key in sources] for _, run, sources in own}


def complete(con: Connection) -> None:
    """A kind's script takes all of a dataset's `$runs` that need it."""
    missing = _missing(con)
    if not catalog.names(con, "run") or not (first := next(missing, None)):
        return
    with task("Labelling the clusters"):
        con.spill_early()
        for kind, dataset, sources in chain([first], missing):
            for run in sources:
                catalog.record(con, Key(kind, run), {}, sources[run])
            con.script(kinds()[kind].script, dataset=dataset, runs=list(sources))
        con.drop_temporary()


def make_afresh(con: Connection) -> None:
    """After an upgrade, which may have changed how they are made."""
    for kind in kinds():
        for name in catalog.names(con, kind):
            catalog.drop(con, Key(kind, name))
    complete(con)
