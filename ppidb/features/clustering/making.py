"""From a user's choices to a run."""

from dataclasses import replace
from typing import Any

from ppidb.algorithms.clustering.procedure import Procedure
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.algorithms.workers import ALONE, Workers
from ppidb.features.clustering.background import detected_backgrounds
from ppidb.features.clustering.computed import ComputedRun
from ppidb.features.clustering.options import NewRun
from ppidb.features.clustering.records import RunRecord, latest_whole_run, stored_run
from ppidb.features.clustering.removal import RemovalRun
from ppidb.options import inherit
from ppidb.progress import notice
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.database import Store
from ppidb.store.step import NamedStep


def run_step(dataset: str, procedure: Procedure, **naming: Any) -> ComputedRun:
    step = RemovalRun if ALGORITHMS[procedure.algorithm].order else ComputedRun
    naming.setdefault("suggestion", f"{procedure.algorithm}-{procedure.graph}")
    return step(dataset, procedure, **naming)


def make_run(db: Store, step: NamedStep, workers: Workers = ALONE) -> str:
    """Reuse or make a run, which later commands then take by default."""
    step = db.ensure(step, workers)
    with db.reading() as con:
        run = stored_run(con, step.key().name)
        backgrounds = [own for own in detected_backgrounds(con, run.dataset) if own.run == run.run]
    db.ensure_all(backgrounds)
    db.make_latest(step.key())
    return step.key().name


def latest_run(db: Store, dataset: str) -> str | None:
    """Of those that cluster the whole dataset."""
    with db.reading() as con:
        found = latest_whole_run(con, dataset)
    return found.run if found else None


def default_run(db: Store, dataset: str) -> str:
    """A dataset's latest run. If it has none, one is made with the defaults."""
    options = NewRun()
    return latest_run(db, dataset) or cluster_dataset(
        db, dataset, procedure_for(options, None), options
    )


def repeated_run(db: Store, options: NewRun) -> RunRecord | None:
    """The run that a command names and does not ask to replace, if an algorithm made it."""
    if options.run is None or options.replace or db.is_blank():
        return None
    with db.reading() as con:
        if not (entry := catalog.entry(con, Key("run", options.run))):
            return None
        record = stored_run(con, options.run)
    if record.carried_from or record.holds_modules:
        return None
    return replace(record, parameters=entry.options["parameters"])


def procedure_for(options: NewRun, earlier: RunRecord | None) -> Procedure:
    """Whatever a repeated command leaves out stays as it was."""
    stated = options.parameters.stated
    if earlier is None or options.algorithm not in (None, earlier.algorithm):
        return Procedure.chosen(options.algorithm, options.graph, options.seed, stated)
    today = Procedure.chosen(options.algorithm, options.graph, options.seed, {})
    own = Procedure.chosen(earlier.algorithm, today.graph, today.seed, stated)
    before = earlier.procedure()
    values = inherit(
        f"The run {earlier.run}",
        {"algorithm": today.algorithm, "graph": today.graph, "seed": today.seed} | own.parameters,
        vars(before) | before.parameters,
        {*options.stated, *stated},
    )
    parameters = {name: values[name] for name in own.parameters}
    return Procedure(values["algorithm"], values["graph"], parameters, values["seed"])


def cluster_dataset(db: Store, dataset: str, procedure: Procedure, options: NewRun) -> str:
    step = run_step(dataset, procedure, name=options.run, replace=options.replace)
    name = make_run(db, step, options.workers)
    with db.reading() as con:
        if (run := stored_run(con, name)).uses_annotations:
            notice(run.not_tested)
    return name
