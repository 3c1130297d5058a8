"""The options of `report`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ppidb.features.clustering.options import runs_option
from ppidb.features.comparison.options import complexes_option
from ppidb.features.inputs.options import Given, names_or_lists
from ppidb.features.prediction.options import method_option
from ppidb.features.scoring.options import rows_option
from ppidb.options import Location, Options, option, required


@dataclass(frozen=True)
class Report(Options):
    output: Location = required("The HTML file to write.", flags=("--output", "-o"))
    runs: Sequence[str] = runs_option(
        "The run; by default the latest. Repeat to overlay others in the plots."
    )
    _: KW_ONLY
    highlight: Sequence[Given] = option(
        (),
        "Proteins to mark: names joined by commas, a list file or a loaded list.",
        names_or_lists,
    )
    color_by: str | None = option(
        None, "Colour proteins by a number in an omics table.", metavar="TABLE.COLUMN"
    )
    rows: str | None = rows_option()
    complexes: Given = complexes_option()
    method: str = method_option()
