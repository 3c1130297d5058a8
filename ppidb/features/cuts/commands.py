"""The command `cuts`."""

import numpy as np

from ppidb.features.clustering.records import run_record
from ppidb.features.clustering.removal import removals_meant
from ppidb.features.command import command
from ppidb.features.cuts.options import Cuts
from ppidb.features.cuts.outputs import OUTPUTS
from ppidb.features.cuts.step import CutTerms, order_length, own_cut
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.database import Store
from ppidb.store.rows import Rows


@command(Cuts)
def cuts(db: Store, options: Cuts) -> Rows:
    """Dunn's five criteria and modularity along a Girvan–Newman run's order of removals."""
    with db.reading() as con:
        run = run_record(con, options.run)
        own = own_cut(run)
        n_edges = con.value(
            "SELECT count(*) FROM graph_edge WHERE dataset = $dataset AND graph = $graph", run
        )
        steps = np.linspace(0, order_length(con, run.run), 11).round().astype(int).tolist()
        earlier = catalog.entry(con, Key(CutTerms.kind, run.run))
    shown = {removals_meant(cut, n_edges, "--at") for cut in options.at} or {own, *steps}
    counted = sorted(shown.union(earlier.options["cuts"] if earlier else ()))
    db.ensure(CutTerms(run, counted), options.workers)
    with db.reading() as con:
        return con.result(OUTPUTS.queries("cuts")["cuts"], run, removals=sorted(shown))
