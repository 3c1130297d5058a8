"""The options of `report`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.clustering.options import runs_option
from ppidb.features.comparison.options import complexes_option
from ppidb.features.datasets.options import without_run_option
from ppidb.features.inputs.options import Given
from ppidb.features.prediction.options import method_option
from ppidb.features.scoring.options import rows_option
from ppidb.frontends.figures import options as figures
from ppidb.options import Location, Options, option, required


@dataclass(frozen=True)
class Report(Options):
    output: Location = required("The HTML file to write.", flags=("--output", "-o"))
    runs: Sequence[str] = runs_option(
        "The run; by default the latest. Repeat to overlay others in the plots."
    )
    _: KW_ONLY
    dataset: str | None = without_run_option()
    highlight: Sequence[Given] = figures.highlight_option()
    color_by: str | None = figures.color_option()
    scores: Sequence[str] = figures.scores_option()
    lists: Sequence[str] = figures.lists_option()
    rows: str | None = rows_option()
    complexes: Given = complexes_option()
    method: str = method_option()
    no_predict: bool = option(
        False, "Leave out the stored predictions and their accuracy.", flags=("--no-predict",)
    )
    workers: Workers = workers_option()
