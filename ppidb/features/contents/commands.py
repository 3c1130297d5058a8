"""The commands `list`, `show`, `drop` and `sql`."""

from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import notice_outdated, run_record
from ppidb.features.command import command
from ppidb.features.contents.options import NAMED_KINDS, Contents, Drop, Show, Sql
from ppidb.features.proteins.answer import about_protein
from ppidb.features.proteins.paths import connection
from ppidb.options import by_name
from ppidb.progress import notice
from ppidb.store import catalog, derived, omics, query
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Tables

SHOWN = {
    "input": "input reasons rejected",
    "dataset": "dataset network merging left_out matching sources hubs graphs names",
    "run": "run summary enrichment evaluation",
    "diff": "diff changes",
    "list": "list genes",
}


@command(Contents)
def contents(db: Store, options: Contents) -> Tables:
    """The tables of `ppidb list`: `inputs`, `datasets`, `runs`, `diffs`, `lists` and `omics`."""
    with db.reading() as con:
        notice_outdated(con)
        return con.tables("contents", "inputs datasets runs diffs lists omics")


def _called(con: Connection, name: str, kind: str | None) -> list[Key]:
    return [
        Key(k, name) for k in NAMED_KINDS if kind in (None, k) and name in catalog.names(con, k)
    ]


def _the_one(con: Connection, name: str, kind: str | None) -> Key:
    found = _called(con, name, kind)
    if not found:
        raise PpidbError(
            f"There is no {kind or 'input, dataset or run'} named {name!r}. `ppidb list` shows "
            "what there is."
        )
    if len(found) > 1:
        raise PpidbError(f"{name!r} names {catalog.describe(found)}. Choose with --kind.")
    return found[0]


@command(Show)
def show(db: Store, options: Show) -> Tables:
    """Describe a protein, input, dataset, diff, list or run; by default the latest run.

    A protein has the tables `name`, `protein`, `clusters`, `terms`, `partners`, `predictions` and
    `candidates`. Given two proteins or clusters, it has `paths` and `connection`.
    """
    name, kind = options.name, options.kind
    with db.reading() as con:
        if name is None and (kind == "protein" or options.other is not None):
            raise PpidbError("Give the name of the protein to show.")
        if name is None:
            kind = kind or ("dataset" if options.dataset and not options.run else "run")
            given = {"run": options.run, "dataset": options.dataset}.get(kind)
            name = run_record(con, given).run if kind == "run" else catalog.find(con, kind, given)
        if options.other is not None:
            return connection(con, name, options.other, options.dataset, options.run)
        if kind == "protein" or (kind is None and not _called(con, name, None)):
            notice_outdated(con)
            return about_protein(con, name, options.dataset, options.run)
        if (kind := _the_one(con, name, kind).kind) == "run":
            run_record(con, name)  # which refuses one that is out of date
        return con.tables("show", SHOWN[kind], name)


@command(Drop)
def drop(db: Store, options: Drop) -> list[tuple[str, str]]:
    """Delete an input, dataset, run, diff or list, and return the kind and name of all that went.

    Whatever was made from it has to go too, which takes `cascade`.
    """
    with db.writing() as con:
        key = _the_one(con, options.name, options.kind)
        _, *made = catalog.worth_reporting([key, *catalog.dependents(con, key)])
        if made and not options.cascade:
            raise PpidbError(
                f"From the {key} were made: {catalog.describe(made)}. "
                "Add --cascade to drop them too."
            )
        was_table = key.kind == "input" and con.rows("FROM omics_home WHERE input = $name", key)
        catalog.drop(con, key)
        derived.complete(con)
        if was_table and key.name in omics.names(con):
            notice(f"omics.{key.name} stays: it is not the table that ppidb loaded, but your own.")
    return [key, *made]


@command(Sql)
def sql(db: Store, options: Sql) -> Any:
    """Run any query, and return the last statement's result."""
    with db.writing() if options.write else db.reading() as con:
        named = {name: by_name(value) for name, value in (options.parameters or {}).items()}
        if not options.write:
            notice_outdated(con)
        found = query.run(con, options.query, named, options.write, options.as_printed)
        con.while_open.clear()  # the query may have changed anything
    if options.write:
        with db.reading() as con:
            notice_outdated(con)
    return found
