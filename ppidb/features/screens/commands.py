"""The command `baits`."""

from dataclasses import replace

from ppidb.errors import PpidbError
from ppidb.features.clustering.background import detected_backgrounds, detected_list
from ppidb.features.clustering.making import default_run
from ppidb.features.clustering.records import RunRecord, find_run
from ppidb.features.command import command
from ppidb.features.comparison.complexes import MatchedComplexes, latest_complexes
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import has_baits
from ppidb.features.inputs.records import inputs_of
from ppidb.features.inputs.resolving import resolve
from ppidb.features.pulldowns import methods as scoring
from ppidb.features.pulldowns.outputs import OUTPUTS as SCORED
from ppidb.features.screens.choosing import screen_dataset
from ppidb.features.screens.methods import caveats
from ppidb.features.screens.options import ANY, FOUND, UNPUBLISHED, Baits
from ppidb.features.screens.outputs import OUTPUTS
from ppidb.features.screens.reference import Reference
from ppidb.features.screens.steps import BaitBackground, DetectedComplexes
from ppidb.progress import notice
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Tables
from ppidb.store.step import Step


def _reference(db: Store, dataset: str, options: Baits) -> Reference:
    with db.reading() as con:
        found = Reference.stored(con, dataset)
        found = found or Reference(dataset, Recipe.of(con, dataset).published)
    if options.known:
        found = replace(found, networks=sorted({resolve(db, "network", n) for n in options.known}))
    if until := options.known_until:
        found = replace(found, until=None if until == ANY else int(until))
    if own := options.own_publication:
        found = replace(found, own=None if FOUND in own else [p for p in own if p != UNPUBLISHED])
    if (until or own) and not found.networks:
        raise PpidbError("--known-until and --own-publication need a reference: give --known.")
    return found


def set_against(db: Store, dataset: str, complexes: str | None, options: Baits) -> None:
    """Store what the baits' views need. Each of their settings stays until another is given."""
    reference = _reference(db, dataset, options)
    with db.reading() as con:
        listed = former = detected_list(con, dataset)
    if options.background is not None:
        listed = resolve(db, "proteins", options.background)
    steps: list[Step] = [BaitBackground(dataset, listed)]
    if complexes:
        steps += [MatchedComplexes(dataset, complexes), DetectedComplexes(dataset, complexes)]
    db.ensure_all(steps + ([reference] if reference.networks else []))
    if options.background is not None:
        with db.reading() as con:
            backgrounds = detected_backgrounds(con, dataset, former)
        db.ensure_all(backgrounds)


def complete_screen(db: Store, run: RunRecord, complexes: str | None = None) -> None:
    """Before a run is handed on: test its screen's baits, if it has any."""
    with db.reading() as con:
        is_screen, complexes = has_baits(con, run.dataset), complexes or latest_complexes(con, run)
    if is_screen:
        set_against(db, run.dataset, complexes, Baits())


def _usual_complexes(con: Connection, dataset: str) -> str | None:
    """The latest that were matched to the dataset, or else the only ones that could be."""
    uses = con.rows(
        """SELECT DISTINCT complexes, dataset = $dataset,
               taxon <> (SELECT taxon FROM dataset WHERE dataset = $dataset)
           FROM complex_protein JOIN dataset USING (dataset)""",
        dataset=dataset,
    )
    matched = {name for name, is_here, _ in uses if is_here}
    foreign = {name for name, _, is_foreign in uses if is_foreign} - matched
    held = [name for name in inputs_of(con, "complexes") if name not in foreign]
    used = [name for name in held if name in matched]
    return used[-1] if used else held[0] if len(held) == 1 else None


@command(Baits)
def baits(db: Store, options: Baits) -> Tables:
    """What each bait pulled down: `summary`, `prey`, `complexes`, `terms`, `clusters`, `labels`.

    With three conditions or more, `conditions` has what they share. If ppidb scored the screen,
    `samples` says whether each worked. A dataset that has no run yet is clustered first.
    """
    run = None if options.run is None else find_run(db, options.run)
    dataset = screen_dataset(db, options.dataset or (run.dataset if run else None))
    if run and run.dataset != dataset:
        raise PpidbError(f"The run {run.run} is of the dataset {run.dataset}, not {dataset}.")
    with db.reading() as con:
        complexes = _usual_complexes(con, dataset)
    if options.complexes is not None:
        complexes = resolve(db, "complexes", options.complexes)
    set_against(db, dataset, complexes, options)
    name = run.run if run else default_run(db, dataset)
    with db.reading() as con:
        for caveat in (*scoring.caveats(con, dataset), *caveats(con, dataset)):
            notice(caveat)
        asked = {"dataset": dataset, "complexes": complexes, "run": name}
        return OUTPUTS.printed(con, "baits", asked) | SCORED.printed(con, "baits", asked)
