"""The options of `diff`."""

from dataclasses import KW_ONLY, dataclass

from ppidb.features.inputs.options import Given
from ppidb.options import Options, option, replace_option, required


@dataclass(frozen=True)
class Diff(Options):
    a: Given = required(
        "Where to start: a dataset, a network or a screen's condition.", argument=True
    )
    b: Given = required("What to compare it with, of the same kind.", argument=True)
    _: KW_ONLY
    dataset: str | None = option(
        None, "The screen whose conditions they are; by default the latest that has both."
    )
    run: str | None = option(
        None, "The run whose clusters to test; by default the latest of A, or else of B."
    )
    name: str | None = option(None, "A name for the diff; by default A-vs-B.")
    replace: bool = replace_option()
