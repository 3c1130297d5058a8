"""The ways in which an input is given."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ppidb.options import Options, option, words

KINDS = (
    "ontology", "annotations", "network", "aliases", "complexes", "proteins", "clusters", "table",
    "baits", "source", "vocabulary", "quantities", "design", "sequences",
)  # fmt: skip

Given = Any  # a file, the name of a loaded input, or data in memory


class Loaded(str):
    """The name of an input that is known to be loaded, so no file of that name is meant."""


def is_text(given: Given) -> bool:
    return isinstance(given, str | os.PathLike)


def several(given: Given, flag: str = "") -> tuple[Given, ...]:
    """The inputs in an option that takes one or a list of them. A list of rows is one input."""
    if not isinstance(given, list | tuple):
        return (given,)
    is_rows = given and all(type(row) in (list, tuple) and is_text(row[0]) for row in given)
    return (given,) if is_rows else tuple(given)


def names_or_lists(given: Given, flag: str = "") -> tuple[str, ...]:
    """The entries of an option that takes proteins by name, or lists of them."""
    if hasattr(given, "columns"):  # a data frame, which is read as a file of it would be
        return (given,)
    entries = given if isinstance(given, Iterable) and not is_text(given) else [given]
    return tuple(map(str, entries))


def _columns(given: str | Iterable[str], flag: str) -> tuple[str, ...]:
    return words(given) if isinstance(given, str) else tuple(map(str, given))


def _sheets(given: Any, flag: str) -> tuple[str, ...]:
    return tuple(map(str, [given] if isinstance(given, str | int) else given))


@dataclass(frozen=True, kw_only=True)
class TableReading(Options):
    """What a user may say about a table that its content does not."""

    columns: tuple[str, ...] = option(
        (),
        "Columns of a plain table, by name or number: A,B[,SCORE] for a network; GENE,TERM for "
        "annotations; PROTEIN,GROUP for groups; or ROLE=COLUMN, as in bait=1,fdr=none or "
        "ignore=note; or quantity=Intensity for unscored pull-downs. Otherwise "
        "those to read of a source, or the genes' column.",
        _columns,
        flags=("--columns",),
    )
    sheet: Sequence[str] = option(
        (),
        "A workbook's sheet, or a file within a zip archive. Several sheets are a screen's "
        "conditions, or several lists.",
        _sheets,
    )
    header: bool | None = option(None, "Whether a plain table's first row names its columns.")

    def given(self) -> dict[str, Any]:
        """The options that say something, as they are stored."""
        said = {name: value for name, value in self.values().items() if value or value is False}
        said = {name: list(v) if isinstance(v, tuple) else v for name, v in said.items()}
        return said | ({"sheet": self.sheet[0]} if len(self.sheet) == 1 else {})


@dataclass(frozen=True, kw_only=True)
class Reading(TableReading):
    """The same for any file."""

    format: str | None = option(None, "The format, where the content does not tell it.")
