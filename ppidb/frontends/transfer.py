"""The command `transfer`, with its report."""

from ppidb.features.command import command
from ppidb.features.transfers import job
from ppidb.features.transfers.options import Transfer
from ppidb.frontends import targets
from ppidb.frontends.report.commands import report, report_path
from ppidb.store.database import Store


@command(Transfer)
def transfer(db: Store, options: Transfer) -> str:
    """Make and cluster a dataset for an organism without annotations, and return its name.

    Its terms come from the experimental annotations of the references, which are datasets with
    sequences. The view `transferred_term` has them all.
    """
    page = None if options.report is None else report_path(options.report)
    if page:
        targets.check_target(db, page)
    dataset = job.make_dataset(db, options)
    job.make_clusters(db, dataset, options)
    if page:
        db.checkpoint()
        report(db, page, dataset=dataset, workers=options.workers)
    return dataset
