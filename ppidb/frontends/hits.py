"""The command `hits`, with its report."""

from ppidb.features.command import command
from ppidb.features.lists import job
from ppidb.features.lists.options import Hits
from ppidb.store.database import Store
from ppidb.store.rows import Tables


@command(Hits)
def hits(db: Store, options: Hits) -> Tables:
    """Test gene lists for terms and, given a network, find their modules.

    Returns the leading `terms`, `all` terms with a hit, a `summary`, the `modules` and the `genes`.
    """
    if options.report is None:
        return job.tables(db, job.analyse(db, options))
    from ppidb.frontends.report.commands import report, report_path

    page = report_path(options.report)
    found = job.analyse(db, options)
    report(db, page, lists=[one.list for one in found], workers=options.workers)
    return job.tables(db, found)
