"""Choose the screen that a command means."""

from dataclasses import replace

from ppidb.errors import PpidbError
from ppidb.features.datasets.choosing import choose
from ppidb.features.datasets.ingredients import tables_of_baits
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import has_baits
from ppidb.features.datasets.step import build
from ppidb.features.inputs.options import Loaded
from ppidb.progress import notice
from ppidb.prose import choices
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.database import Store

SCREENS = """
    SELECT input FROM input
    WHERE format IN ('table', 'saint', 'scored') AND input IN (
        SELECT network FROM evidence
        WHERE role_a = 'bait' OR name_a IN (SELECT label FROM bait_label))
    ORDER BY input"""


def _unused_tables(con: Connection, dataset: str) -> list[str]:
    """The tables of its baits that were loaded after a dataset was made."""
    since = con.column(
        """SELECT name FROM catalog WHERE kind = 'input' AND position > (
               SELECT position FROM catalog WHERE kind = 'dataset' AND name = $dataset)""",
        dataset=dataset,
    )
    fitting = tables_of_baits(con, Recipe.of(con, dataset).networks)
    return [name for name in fitting if name in since]


def screens_of(db: Store) -> list[str]:
    """The datasets that have baits, the latest last. One is made if need be.

    If a table of baits was loaded since the latest was made, it is made again with that table.
    """
    with db.reading() as con:
        held, networks = catalog.names(con, "dataset"), con.column(SCREENS)
        found = [name for name in held if has_baits(con, name)]
        own = [name for name in held if set(networks) & set(Recipe.of(con, name).networks)]
        latest = next(iter((found or own)[-1:]), None)
        recipe = Recipe.of(con, latest) if latest else None
        unused = _unused_tables(con, latest) if latest else []
    if recipe and unused:
        made = build(db, replace(recipe, baits=recipe.baits + unused))
        notice(f"The dataset {made} is {latest}, with its baits read by {choices(unused)}.")
        return [*found, made]
    if found or len(networks) != 1:
        return found
    return [choose(db, None, [Loaded(networks[0])])]


def screen_dataset(db: Store, dataset: str | None) -> str:
    name = dataset if dataset is not None else next(reversed(screens_of(db)), None)
    with db.reading() as con:
        if name is None and len(networks := con.column(SCREENS)) > 1:
            raise PpidbError(
                f"There are several screens: {choices(networks)}. Make a dataset of one or more "
                "with `ppidb prepare --network NAME`."
            )
        if name is None or not has_baits(con, catalog.find(con, "dataset", name)):
            subject = "No network" if name is None else f"No network of the dataset {name}"
            raise PpidbError(
                f"{subject} names its baits. Head the columns bait and prey, or load the table "
                "with --columns bait=1,prey=2. A dataset of ppidb 0.1.0 needs `prepare --replace`."
            )
        if unused := _unused_tables(con, name):
            notice(
                f"The dataset {name} was made without {choices(unused)}. `ppidb prepare` makes one "
                "with it."
            )
    return name
