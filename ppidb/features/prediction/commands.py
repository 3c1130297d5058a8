"""The command `predict`."""

from operator import not_

from ppidb.errors import PpidbError
from ppidb.features.clustering.coverage import notice_coverage
from ppidb.features.clustering.records import dataset_and_run, run_record
from ppidb.features.command import command
from ppidb.features.datasets.records import dataset_record, require_informative_terms
from ppidb.features.names.lists import proteins_meant
from ppidb.features.partners.listing import candidates
from ppidb.features.prediction.caveats import caveats, unknown_proteins
from ppidb.features.prediction.model import make_ready
from ppidb.features.prediction.options import Predict
from ppidb.features.prediction.outputs import OUTPUTS
from ppidb.options import flag
from ppidb.progress import notice
from ppidb.store.database import Store
from ppidb.store.rows import Rows

OF_TERMS = {"method", "aspect", "unknown", "min_score", "per_protein"}


def _partners(db: Store, options: Predict) -> Rows:
    """They are a dataset's. A run only adds the clusters that hold them."""
    for name in sorted(options.stated.keys() & OF_TERMS):
        raise PpidbError(f"{flag(name)} is for predicted terms, and does not go with --partners.")
    with db.reading() as con:
        dataset, run = dataset_and_run(con, options.dataset, options.run)
    chosen = options.proteins and proteins_meant(db, dataset, options.proteins, "--protein")
    return candidates(db, dataset, run, chosen or None, options.workers)


@command(Predict)
def predict(db: Store, options: Predict) -> Rows:
    """Each protein's most specific new terms, and the evidence behind them.

    `score` ranks. `share_right` is how often predictions of that kind were confirmed in a
    back-test. With `partners`, the rows are pairs that the network lacks and that may interact.
    """
    if options.partners:
        return _partners(db, options)
    if options.dataset is not None:
        raise PpidbError("--dataset goes with --partners. Terms are predicted for a --run.")
    with db.reading() as con:
        run = run_record(con, options.run)
        require_informative_terms(con, run.dataset, "Prediction")
        if con.rows("FROM vote_method WHERE method = $method AND voters_from = 'cluster'", options):
            notice_coverage(con, run)
    if run.holds_modules:
        notice(f"{run.run} holds only modules, so a vote by cluster reaches few proteins.")
    chosen = options.proteins and proteins_meant(db, run.dataset, options.proteins, "--protein")
    make_ready(db, run, options.method, options.workers)
    with db.reading() as con:
        query = OUTPUTS.queries("predict")["predictions"]
        found = con.result(query, options, run=run.run, chosen=chosen)
        rates = found.select("matched", "period", "why_no_rate").where("matched")
        if options.unknown and not chosen:
            chosen = unknown_proteins(con, run, options.aspect)
        said = caveats(con, run, options.method, rates, proteins=chosen)
        dataset = dataset_record(con, run.dataset)
    for caveat in said:
        notice(caveat)
    if n_unmatched := len(set(found.where("matched", not_)["protein"])):
        notice(
            f"{n_unmatched:,} of the proteins match no single gene product, so may be known under "
            "another name. They come last, with `matched` false and no rate."
        )
    elif options.unknown and (n_unmatched := dataset.n_proteins - dataset.n_matched):
        notice(
            f"{n_unmatched:,} names match no single gene product, and do not count as unknown. "
            "Without --unknown they come last."
        )
    return found
