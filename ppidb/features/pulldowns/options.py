"""The options that say that a network is a table of unscored pull-downs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ppidb.features.inputs.options import Given, several
from ppidb.options import Options, group, names, option

NO_CONTROLS = "none"
NO_TABLE = (
    "--design, --controls and --crapome describe the table that is given as --network. Give one."
)


@dataclass(frozen=True, kw_only=True)
class Scoring(Options):
    design: Sequence[Given] = option(
        (),
        "The network is a table of counts or intensities, and this table says what each sample "
        "is. Repeat it for several networks, in their order.",
        several,
    )
    controls: Sequence[str] = option(
        (),
        "The network is such a table, and the samples with this label or word are its negative "
        f"controls; may be repeated. With {NO_CONTROLS}, each bait is tested against the others.",
        names,
        metavar="LABEL",
    )
    crapome: Given = option(None, "More controls: a CRAPome table, or any table of their counts.")

    def __bool__(self) -> bool:
        return bool(self.design or self.controls or self.crapome is not None)


def scoring_options() -> Any:
    return group(Scoring, "Unscored pull-downs")
