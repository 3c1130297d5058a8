"""The command `cluster`."""

from ppidb.errors import PpidbError
from ppidb.features.clustering.coverage import why_few
from ppidb.features.clustering.imported import CarriedRun
from ppidb.features.clustering.making import cluster_dataset, make_run, procedure_for, repeated_run
from ppidb.features.clustering.options import Cluster
from ppidb.features.clustering.records import find_run, run_record
from ppidb.features.command import command
from ppidb.features.datasets.choosing import choose
from ppidb.features.pulldowns.networks import scored
from ppidb.progress import notice
from ppidb.store.database import Store


@command(Cluster)
def cluster(db: Store, options: Cluster) -> str:
    """Cluster a dataset, as a new run, and return the run's name."""
    if options.from_run is not None:
        return _carry(db, options, options.from_run)
    earlier = repeated_run(db, options)
    procedure = procedure_for(options, earlier)
    if earlier and options.dataset is None and not options.networks and not options.scoring:
        dataset = earlier.dataset
    else:
        dataset = choose(db, options.dataset, scored(db, options.networks, options.scoring))
    name = cluster_dataset(db, dataset, procedure, options)
    with db.reading() as con:
        if reason := why_few(con, run_record(con, name)):
            notice(reason)
    return name


def _carry(db: Store, options: Cluster, source: str) -> str:
    if options.algorithm or options.graph or options.parameters.stated:
        raise PpidbError(
            "--from-run takes the clusters as they are: give no algorithm, graph or parameter."
        )
    if (found := find_run(db, source)).holds_modules:
        raise PpidbError(
            f"The modules of {source} hold only in their own network. Repeat `ppidb "
            f"{found.algorithm}` with the other --dataset."
        )
    dataset = choose(db, options.dataset, scored(db, options.networks, options.scoring))
    suggestion = f"{source}-on-{dataset}"
    step = CarriedRun(
        dataset, source, name=options.run, suggestion=suggestion, replace=options.replace
    )
    return make_run(db, step)
