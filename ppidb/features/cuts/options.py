"""The options of `cuts`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.clustering.options import OneRun
from ppidb.options import option, words


@dataclass(frozen=True, kw_only=True)
class Cuts(OneRun):
    at: Sequence[str] = option(
        (),
        "Cuts to show, as N or P%; the order is extended to reach them. By default, the run's own "
        "and eleven even steps through its order.",
        words,
    )
    workers: Workers = workers_option()
