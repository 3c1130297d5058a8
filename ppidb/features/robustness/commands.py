"""The command `perturb`."""

from dataclasses import fields

from ppidb.features.clustering.coverage import notice_coverage
from ppidb.features.clustering.records import find_run
from ppidb.features.command import command
from ppidb.features.inputs.records import checksum_of
from ppidb.features.inputs.resolving import resolve
from ppidb.features.robustness.options import Perturb
from ppidb.features.robustness.outputs import OUTPUTS
from ppidb.features.robustness.steps import PerturbationTerms, Plan
from ppidb.store.database import Store
from ppidb.store.rows import Tables


@command(Perturb)
def perturb(db: Store, options: Perturb) -> Tables:
    """Test how a run's clusters hold when the network changes, or only the seed does.

    Returns `sizes`, `size_ranges`, `terms`, `retention`, `flagged_edges`, the `flagged` prey and
    each cluster's `stability`.
    """
    run = find_run(db, options.run)
    prey = None if options.prey is None else resolve(db, "proteins", options.prey)
    with db.reading() as con:
        values = options.values()
        values |= {"prey": prey, "prey_checksum": checksum_of(con, prey)}
        values["max_baits"] = options.max_baits or con.value(
            """SELECT max_baits_among(count(DISTINCT bait)) FROM caught_prey($dataset)
               WHERE $are_counted""",
            run,
            are_counted=prey is None and not options.seed_only,
        )
    plan = Plan(**{entry.name: values[entry.name] for entry in fields(Plan)})
    db.ensure(PerturbationTerms(run, plan), options.workers)
    with db.reading() as con:
        notice_coverage(con, run)
        return OUTPUTS.printed(con, "perturb", {"run": run.run})
