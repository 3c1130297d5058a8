"""The command `prepare`."""

from ppidb.features.command import command
from ppidb.features.datasets.choosing import completed
from ppidb.features.datasets.ingredients import recipe_for
from ppidb.features.datasets.options import Prepare
from ppidb.features.datasets.recipe import Recipe, repeating
from ppidb.features.datasets.step import build
from ppidb.store import catalog
from ppidb.store.database import Store


@command(Prepare)
def prepare(db: Store, options: Prepare) -> str:
    """Build a dataset from chosen inputs and filters, and return its name.

    A kind of input that is not given is taken from the database, if that holds just one.
    Without a network, the dataset holds every gene of the annotations.
    `replace` applies to the dataset, not to its inputs.
    """
    given = None
    if options.name and not options.replace and not db.is_blank():
        with db.reading() as con:
            if options.name in catalog.names(con, "dataset"):
                given = repeating(options, options.name, Recipe.of(con, options.name))
    recipe = recipe_for(db, given or completed(db, options, not options.no_network))
    return build(db, recipe, options.replace, name=options.name)
