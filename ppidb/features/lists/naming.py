"""Which stored list a command means. One file may be tested in several ways, and each is kept."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from ppidb.features.lists.options import Hits
from ppidb.features.lists.records import ListRecord, list_records
from ppidb.features.lists.step import ListStep
from ppidb.progress import notice
from ppidb.prose import listed
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store


def earlier_tests(held: list[ListRecord], name: str, input: str, options: Hits) -> list[ListRecord]:
    """The stored lists of an input, the latest last. A dictionary's key picks among them."""
    return [
        found
        for found in held
        if found.input == input
        and (not isinstance(options.lists, Mapping) or f"{found.list}-".startswith(f"{name}-"))
    ]


def _is_repeated(con: Connection, found: ListRecord, step: ListStep, options: Hits) -> bool:
    entry = found.run and catalog.entry(con, Key("run", found.run))
    shuffles = {"permutations": options.permutations, "seed": options.seed}
    stored = found.background, found.min_term_size, found.max_term_size
    asked = step.genes.background, step.genes.min_term_size, step.genes.max_term_size
    return stored == asked and (not entry or entry.options == shuffles)


def _place(
    db: Store, step: ListStep, options: Hits, claimed: set[str], held: list[ListRecord]
) -> ListStep:
    with db.reading() as con:
        earlier = earlier_tests(held, step.name, step.input, options)
        here = [found for found in earlier if found.dataset == step.genes.dataset]
        here = [found for found in here if found.list == step.name or found.list not in claimed]
        same = [found for found in here if _is_repeated(con, found, step, options)]
        taken = claimed.union(catalog.names(con, "list"))
    if options.replace and here:
        kept = (same or here)[0].list
        for found in here:
            if found.list != kept:
                db.displace(Key("list", found.list))
        return replace(step, name=kept, replace=True)
    if same:
        return replace(step, name=same[-1].list, replace=True)
    if not earlier:
        return replace(step, replace=options.replace)
    stem = here[0].list if here else f"{step.name}-{step.genes.dataset}"
    name = next(new for n in count(1) if (new := stem + (f"-{n}" if n > 1 else "")) not in taken)
    notice(
        f"This test is stored as the list {name}, beside {listed(f.list for f in earlier)}."
        + (" --replace keeps only one on a dataset." if here else "")
    )
    return replace(step, name=name)


def placed(db: Store, steps: list[ListStep], options: Hits) -> list[ListStep]:
    """The steps, under names at which they displace nothing that was tested otherwise.

    With `replace`, each displaces the other tests of its input on the same dataset.
    """
    with db.reading() as con:
        held = list_records(con)
    found: list[ListStep] = []
    for step in steps:
        found.append(_place(db, step, options, {other.name for other in steps + found}, held))
    return found
