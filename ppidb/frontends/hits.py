"""The command `hits`, with its report."""

from ppidb.features.command import command
from ppidb.features.lists import job
from ppidb.features.lists.options import Hits
from ppidb.features.lists.records import ListRecord
from ppidb.store.database import Store
from ppidb.store.rows import Tables


def tested_lists(db: Store, options: Hits) -> list[ListRecord]:
    """All that `hits` does, short of reading its tables."""
    if options.report is None:
        return job.analyse(db, options)
    from ppidb.frontends.report.commands import report, report_path

    page = report_path(options.report)
    found = job.analyse(db, options)
    report(db, page, lists=[one.list for one in found], workers=options.workers)
    return found


@command(Hits)
def hits(db: Store, options: Hits) -> Tables:
    """Test gene lists for terms and, given a network, find their modules.

    Returns the leading `terms`, `all` terms with a hit, a `summary`, the `modules` and the `genes`.
    """
    found = tested_lists(db, options)
    with db.reading() as con:
        return job.tables(con, found)
