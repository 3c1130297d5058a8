"""The command `diff`."""

from ppidb.features.clustering.coverage import notice_coverage
from ppidb.features.clustering.making import default_run, latest_run
from ppidb.features.clustering.records import find_run
from ppidb.features.command import command
from ppidb.features.diffs.clusters import ClusterChanges
from ppidb.features.diffs.methods import caveats, diff_record
from ppidb.features.diffs.options import Diff
from ppidb.features.diffs.outputs import OUTPUTS
from ppidb.features.diffs.pairs import DiffStep
from ppidb.features.diffs.sides import sides_of
from ppidb.progress import notice
from ppidb.store.database import Store
from ppidb.store.rows import Tables


@command(Diff)
def diff(db: Store, options: Diff) -> Tables:
    """What changed from A to B: `summary`, `pairs`, `counts`, `clusters`, `baits`, `diff`.

    If neither side has a run yet, A is clustered first.
    """
    a, b = sides_of(db, options)
    step = DiffStep(a, b, name=options.name, suggestion=f"{a}-vs-{b}", replace=options.replace)
    step = db.ensure(step)
    with db.reading() as con:
        run = options.run or diff_record(con, step.name).run
    run = (
        run or latest_run(db, a.dataset) or latest_run(db, b.dataset) or default_run(db, a.dataset)
    )
    tested = db.ensure(ClusterChanges(find_run(db, run), step.name))
    with db.reading() as con:
        notice_coverage(con, tested.record)
        for caveat in caveats(diff_record(con, step.name)):
            notice(caveat)
        return OUTPUTS.printed(con, "diff", {"diff": step.name, "run": run})
