"""The options of `baits`."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.features.comparison.options import complexes_option
from ppidb.features.inputs.options import Given
from ppidb.options import Options, option


def known_option() -> Any:
    return option(
        None,
        "A reference network, against which each bait's prey are known or new. By default the "
        "dataset's --published.",
    )


def screen_option() -> Any:
    return option(None, "The dataset; by default the latest that has baits.")


@dataclass(frozen=True)
class Baits(Options):
    dataset: str | None = screen_option()
    _: KW_ONLY
    complexes: Given = complexes_option()
    known: Given = known_option()
    background: Given = option(
        None, "A list of the proteins detected. By default every prey in the screen's file."
    )
    run: str | None = option(
        None, "The run whose clusters to show; by default the dataset's latest."
    )
