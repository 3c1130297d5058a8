"""The options of `compare`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ppidb.features.clustering.options import SomeRuns
from ppidb.features.inputs.options import Given
from ppidb.options import names, option, words


def complexes_option() -> Any:
    return option(None, "Known complexes, as a file or a loaded input.")


@dataclass(frozen=True, kw_only=True)
class Compare(SomeRuns):
    complexes: Given = complexes_option()
    cuts: Sequence[str] = option(
        (), "Compare these cuts of a Girvan–Newman run, as N or P%. Each is kept as a run.", words
    )
    complex: Sequence[str] = option(
        (), "Only complexes with this in their name; may be repeated.", names
    )
    term: str | None = option(None, "Add Dunn's table for this term.")
    subset: str | None = option(None, "With --term, also count the members of this complex.")
