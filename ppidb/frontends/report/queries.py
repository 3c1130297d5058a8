"""The longer queries of a run's report. They start before the libraries that draw are imported."""

from collections.abc import Callable, Sequence

from ppidb.features.clustering.records import RunRecord
from ppidb.features.outputs import Row
from ppidb.frontends.ahead import Ahead
from ppidb.frontends.report import content, quality
from ppidb.frontends.report.further_tables import further_tables
from ppidb.frontends.report.packing import packed
from ppidb.frontends.results import Results


class RunQueries:
    """Each attribute awaits a result. They run in this order."""

    def __init__(self, ahead: Ahead[Results], runs: Sequence[RunRecord]) -> None:
        self._ahead = ahead
        self.predictions = ahead.read(content.predictions)
        self._content = ahead.read(content.gather)
        self.quality = ahead.read(quality.tables, runs)
        self.further_tables = ahead.read(further_tables)

    def packed_with(self, data: Row) -> Callable[[], str]:
        """Start to pack all that the page's scripts are given."""
        return self._ahead.start(
            lambda: packed(data | self._content() | {"predictions": self.predictions()[0]})
        )
