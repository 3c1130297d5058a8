"""The command `figure`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import find_run
from ppidb.features.command import command
from ppidb.features.diffs.methods import diff_record, diffs_of
from ppidb.features.diffs.sides import conditions_of
from ppidb.features.screens.choosing import screen_dataset
from ppidb.frontends import targets
from ppidb.frontends.figures.options import SUFFIXES, Figure
from ppidb.options import Location, flag, one_of
from ppidb.prose import choices, listed, some
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.opening import reading

OF_SCREENS, OF_DIFFS = {"dataset", "baits", "condition", "top"}, {"diff", "cluster"}


def _baits_meant(con: Connection, dataset: str, names: list[str]) -> list[str]:
    rows = con.rows("SELECT bait, gene, label FROM bait WHERE dataset = $name", name=dataset)
    found = set()
    for name in names:
        exact = {bait for bait, *_ in rows if bait == name}
        fitting = exact or {row[0] for row in rows if name.lower() in map(str.lower, row)}
        if not fitting:
            known = some(sorted({row[0] for row in rows}), 30)
            raise PpidbError(f"{dataset} has no bait {name!r}. It has: {known}.")
        found |= fitting
    return sorted(found)


def _of_screen(con: Connection, dataset: str, options: Figure) -> Callable[[], Any]:
    from ppidb.frontends.figures.dots import dot_plot
    from ppidb.frontends.figures.networks import bait_network

    baits = _baits_meant(con, dataset, list(options.baits))
    condition = options.condition and one_of(
        "condition", options.condition, conditions_of(con, dataset)
    )
    if options.kind == "dotplot":
        return partial(dot_plot, con, dataset, baits, condition, options.top)
    if len(baits) > 1:
        raise PpidbError(f"This figure has one bait. Choose from: {choices(baits)}.")
    largest = con.rows(
        """SELECT bait, condition FROM bait_prey
           WHERE dataset = $dataset AND bait = coalesce($bait, bait)
               AND condition = coalesce($own, condition)
           GROUP BY ALL ORDER BY count(*) DESC, bait, condition LIMIT 1""",
        dataset=dataset,
        bait=next(iter(baits), None),
        own=condition,
    )
    if not largest:
        raise PpidbError("No prey of this bait passes the filters, so there is nothing to draw.")
    ((bait, condition),) = largest
    return partial(bait_network, con, dataset, bait, condition, options.top)


def _of_diff(con: Connection, options: Figure) -> Callable[[], Any]:
    from ppidb.frontends.figures.networks import changed_cluster

    name = options.diff
    if options.run is not None:
        own = [found.diff for found in diffs_of(con, catalog.find(con, "run", options.run))]
        if not own or name not in (None, *own):
            raise PpidbError(
                f"Test the run's clusters first, with `ppidb diff --run {options.run}`."
            )
        name = name or [held for held in catalog.names(con, "diff") if held in own][-1]
    found = diff_record(con, catalog.find(con, "diff", name))
    if found.run is None:
        raise PpidbError(f"The run of {found.diff} was dropped. Repeat `ppidb diff`.")
    return partial(changed_cluster, con, found, options.cluster)


@command(Figure)
def figure(db: Location, options: Figure) -> Path:
    """Draw one picture, as SVG with editable text, PDF or PNG, and return its path."""
    from ppidb.frontends.figures.canvas import rendered

    path = Path(options.output).expanduser()
    format = path.suffix.lower().removeprefix(".")
    if format not in SUFFIXES:
        raise PpidbError(f"End a figure's name in .{listed(SUFFIXES, 'or')}, unlike {path.name}.")
    is_diff = options.kind == "diff"
    for name in sorted((OF_SCREENS if is_diff else OF_DIFFS).intersection(options.stated)):
        raise PpidbError(
            f"{flag(name).removesuffix('s')} does not go with the figure {options.kind}."
        )
    targets.check_target(db, path)
    if not is_diff:
        of_run = options.run and find_run(db, options.run).dataset
        options = replace(options, dataset=screen_dataset(db, options.dataset or of_run))
    with targets.aside(path) as draft, reading(db) as con:
        draw = _of_diff(con, options) if is_diff else _of_screen(con, str(options.dataset), options)
        draft.write_bytes(rendered(draw, format))
    return path
