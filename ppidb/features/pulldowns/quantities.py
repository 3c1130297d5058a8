"""A loaded table of quantities, as a matrix with its proteins' names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ppidb.algorithms.graphs.graph import Floats
from ppidb.features.names.labels import TAG
from ppidb.store.connection import Connection

USUAL_COUNT = 100  # the median is lower than this for spectra, and far higher for intensities
AFFIX = rf"_[A-Z]{{3,5}}$|(?<=\w{{6}})-\d+$|(?i:^({TAG})[-_]|[-_]({TAG})$)"  # species, isoform, tag


@dataclass(frozen=True)
class Quantities:
    samples: list[str]
    names: list[str]
    symbols: list[str | None]
    aliases: list[list[str]]
    amounts: Floats

    @classmethod
    def read(cls, con: Connection, input: str) -> Self:
        samples = con.column(
            "SELECT sample FROM quantity_sample WHERE input = $input ORDER BY position", input=input
        )
        proteins = con.rows(
            """SELECT name, min(alias) FILTER (is_symbol),
                   coalesce(list(alias ORDER BY alias) FILTER (alias IS NOT NULL), [])
               FROM quantity_protein own
               LEFT JOIN (FROM alias WHERE input = $input) ON entity = bare_name(name)
               WHERE own.input = $input GROUP BY position, name ORDER BY position""",
            input=input,
        )
        cells = con.arrays(
            "SELECT * EXCLUDE (input) FROM quantity_cell WHERE input = $input", input=input
        )
        amounts = np.zeros((len(proteins), len(samples)), order="F")
        amounts[cells["protein_position"], cells["sample_position"]] = cells["amount"]
        names, symbols, aliases = map(list, zip(*proteins, strict=True))
        return cls(samples, names, symbols, aliases, amounts)

    def title(self, row: int) -> str:
        return self.symbols[row] or self.names[row]

    @cached_property
    def are_counts(self) -> bool:
        found = self.amounts[self.amounts > 0]
        return bool((found == np.floor(found)).all() and np.median(found) < USUAL_COUNT)

    @cached_property
    def empty(self) -> set[str]:
        """The samples in which nothing was detected."""
        return {self.samples[i] for i in np.flatnonzero(~self.amounts.any(axis=0))}

    def spellings(self, row: int) -> Iterable[str]:
        """In lower case. sp|P00533|EGFR_HUMAN is also P00533 and EGFR, and so is EGFR-TAP."""
        for name in (*self.aliases[row], self.names[row]):
            for part in {name, *name.split("|")[1:3]} - {""}:
                yield from {part.lower(), re.sub(AFFIX, "", part).lower()}

    @cached_property
    def rows(self) -> dict[str, list[int]]:
        """Those of each spelling."""
        found = defaultdict(list)
        for row in range(len(self.names)):
            for spelling in set(self.spellings(row)):
                found[spelling].append(row)
        return dict(found)

    def aligned_with(self, other: "Quantities") -> Floats:
        """Its amounts in the other's rows. A protein that it lacks has none."""
        found = np.zeros((len(other.names), len(self.samples)))
        for row in range(len(other.names)):
            if own := [i for name in other.spellings(row) for i in self.rows.get(name, ())]:
                found[row] = self.amounts[own].max(axis=0)
        return found
