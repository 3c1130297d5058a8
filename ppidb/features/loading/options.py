"""The options of `load`."""

from dataclasses import KW_ONLY, dataclass

from ppidb.features.inputs.options import KINDS, Given, Reading
from ppidb.features.pulldowns.options import Scoring, scoring_options
from ppidb.options import Options, choice, group, option, replace_option, required


@dataclass(frozen=True)
class Load(Options):
    kind: str = required(", ".join(KINDS), choice("kind of input", KINDS), argument=True)
    file: Given = required("The file: plain, gzipped, zipped or a workbook.", argument=True)
    _: KW_ONLY
    name: str | None = option(
        None, "A name for the input; by default the file's.", flags=("--name", "--run")
    )
    reading: Reading = group(Reading, "")
    scoring: Scoring = scoring_options()
    dataset: str | None = option(None, "For clusters and tables: the dataset to match names to.")
    replace: bool = replace_option()
