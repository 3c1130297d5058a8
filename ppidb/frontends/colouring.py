"""The colours of a measurement."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ppidb.algorithms.graphs.graph import Floats
from ppidb.features.datasets.arrays import Names
from ppidb.features.omics.measure import Measure, sense_of, values_of
from ppidb.store.connection import Connection

DIVERGING = ("#2166ac", "#e0e0e0", "#be1e2d")
SEQUENTIAL = ("#fae896", "#3caaa0", "#232d78")


@dataclass(frozen=True)
class ColourScale:
    """The scale ends at the 2nd and 98th percentiles, and a signed column's centres on zero."""

    name: str
    values: Floats  # of each protein; NaN where it has none
    low: float
    high: float
    stops: tuple[str, ...]

    @classmethod
    def read(cls, con: Connection, dataset: str, measure: Measure, proteins: Names) -> Self:
        values = np.array([*map(values_of(con, dataset, measure).get, proteins)], float)
        sense = sense_of(con, dataset, measure)
        name = f"{measure.column}, {measure.rows}" if measure.rows else measure.column
        return cls.of(name, values, sense)

    @classmethod
    def of(cls, name: str, values: Floats, sense: str | None) -> Self:
        finite = values[np.isfinite(values)]
        low, high = np.percentile(
            finite if len(finite) else [0], [2, 98], method="nearest"
        ).tolist()
        if sense == "signed":
            reach = max(-low, high) or 1
            return cls(name, values, -reach, reach, DIVERGING)
        stops = SEQUENTIAL[::-1] if sense in ("p-values", "ranks") else SEQUENTIAL
        return cls(name, values, low, high if high > low else low + 1, stops)
