"""The longer queries of a run's report. They start before the libraries that draw are imported."""

from collections.abc import Sequence

from ppidb.features.clustering.records import RunRecord
from ppidb.frontends.ahead import Ahead
from ppidb.frontends.report import content, quality
from ppidb.frontends.report.further_tables import further_tables
from ppidb.frontends.results import Results


class RunQueries:
    """Each attribute awaits a result. They run in this order, in which the page needs them."""

    def __init__(self, ahead: Ahead[Results], runs: Sequence[RunRecord]) -> None:
        self.ahead = ahead
        self.predictions = ahead.read(content.predictions)
        self.content = ahead.read(content.gather)
        self.quality = ahead.read(quality.tables, runs)
        self.further_tables = ahead.read(further_tables)
