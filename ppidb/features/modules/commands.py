"""The command `active`."""

from dataclasses import replace

from ppidb.errors import PpidbError
from ppidb.features.clustering.making import make_run
from ppidb.features.command import command
from ppidb.features.datasets.choosing import choose
from ppidb.features.modules.active import ActiveRun
from ppidb.features.modules.options import READINGS, Active
from ppidb.features.modules.storing import Origin
from ppidb.features.omics.measure import Measure, measure, notice_if_filtered, sense_of
from ppidb.features.omics.response import DIRECTED, responses
from ppidb.progress import notice
from ppidb.prose import listed
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Rows

FEWEST = 10  # measured proteins


def _reading(con: Connection, dataset: str, chosen: Measure) -> str:
    sense = sense_of(con, dataset, chosen)
    if sense not in READINGS:
        raise PpidbError(
            f"Neither the heading nor the values of {chosen.column} say what a response is. "
            "Choose a column of changes or p-values, in the whole table; or give --read-as "
            f"{listed(READINGS, 'or')}."
        )
    return sense


def _measured(con: Connection, dataset: str, chosen: Measure, signs: Measure | None) -> Rows:
    found = responses(con, dataset, chosen, signs)
    if len(found) < FEWEST:
        raise PpidbError(
            f"Only {len(found)} proteins of {dataset} have a value of {chosen.column}. Give the "
            "whole table, with the genes that did not respond; `ppidb hits` takes a list."
        )
    return found


@command(Active)
def active(db: Store, options: Active) -> str:
    """Find the connected parts of the network that respond, as a run, and return its name.

    It holds only the modules that beat shuffled values, and may be empty.
    """
    if (least := 1 / (options.permutations + 1)) > options.alpha:
        raise PpidbError(
            f"With {options.permutations:,} permutations p is at least {least:.2g}, so nothing "
            "could pass. Give more --permutations, or a higher --alpha."
        )
    dataset = choose(db, options.dataset)
    chosen = measure(db, dataset, options.table, options.column, options.rows, options.read_as)
    signs = None
    if options.sign_from is not None:
        signs = measure(db, dataset, options.table, options.sign_from, options.rows)
    with db.reading() as con:
        notice_if_filtered(con, chosen)
        read_as = _reading(con, dataset, chosen)
        measured = _measured(con, dataset, replace(chosen, read_as=read_as), signs)
        input = con.value("SELECT input FROM loaded_table($table)", chosen)
    has_direction = read_as in DIRECTED
    if not has_direction and not options.read_as:
        strongest = "highest" if read_as == "magnitude" else "lowest"
        notice(
            f"The {strongest} {chosen.column} is taken as the strongest. --read-as overrules that."
        )
    if not has_direction and not signs:
        notice(
            f"{chosen.column} has no direction, so raised and lowered proteins are searched "
            "together. --sign-from COLUMN parts them, which usually finds more."
        )
    origin = Origin(
        options.permutations,
        omics_table=chosen.table,
        omics_column=chosen.column,
        row_group=chosen.rows,
        read_as=read_as,
        sign_from=signs.column if signs else None,
    )
    naming = {"name": options.run, "suggestion": f"active-{chosen.column}"}
    step = ActiveRun(
        dataset, origin, input, measured, options.alpha, options.seed,
        **naming, replace=options.replace,  # type: ignore[arg-type]
    )  # fmt: skip
    return make_run(db, step, options.workers)
