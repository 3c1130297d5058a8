"""The networks that a command is given, once those that are unscored have been scored."""

from collections.abc import Sequence
from itertools import zip_longest

from ppidb.errors import PpidbError
from ppidb.features.inputs.options import Given, Loaded, TableReading
from ppidb.features.inputs.records import stem
from ppidb.features.inputs.resolving import resolve, resolve_each
from ppidb.features.pulldowns.options import NO_TABLE, Scoring
from ppidb.store.database import Store


def scored(
    db: Store,
    tables: Sequence[Given],
    scoring: Scoring,
    replace: bool = False,
    reading: TableReading | None = None,
    name: str | None = None,
) -> Sequence[Given]:
    """Without options for scoring, they stay as they are given."""
    if not scoring:
        return tables
    from ppidb.features.pulldowns.step import ScoredScreen

    if not tables:
        raise PpidbError(NO_TABLE)
    if len(scoring.design) not in (0, len(tables)):
        raise PpidbError(
            "Give one --design for each table of quantities, in the same order. A network that "
            "needs no scoring goes with --published."
        )
    quantities = resolve_each(db, "quantities", tables, replace, reading)
    designs = resolve_each(db, "design", scoring.design, replace)
    crapome = (
        None if scoring.crapome is None else resolve(db, "quantities", scoring.crapome, replace)
    )
    steps = (
        ScoredScreen(
            table, design, scoring.controls, crapome,
            name=name, suggestion=f"{stem(table)}.scored", replace=replace,
        )
        for table, design in zip_longest(quantities, designs)
    )  # fmt: skip
    return [Loaded(db.ensure(step).name) for step in steps]
