"""Bring samples to one depth and one logarithmic scale.

Throughout this package a matrix has a row for each protein and a column for each sample, and 0
where a protein was not detected.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ppidb.algorithms.graphs.graph import Floats

FEW_SHARED = 5  # proteins by which to judge a depth; any that lack count as a ratio of 1
LIMIT = 0.05  # the quantile of a sample's amounts that is its limit of detection
FAINT = 0.1  # of a spectrum or the offset: the least amount in a ratio, which keeps that finite


@dataclass(frozen=True)
class Settings:
    """`benchmarks/pulldowns.py settings` chooses these."""

    spectra: float = 4  # the offset of counts
    quantile: float = 0.5  # of the intensities, which is their offset
    top: float = 0.25  # the share of a prey's highest controls that a bait must exceed
    correlation: float = 1  # the weight of a prey's correlation with the bait protein


DEFAULTS = Settings()


def depths(amounts: Floats, standard: Floats) -> Floats:
    """Each sample's median ratio to the `standard` samples, over proteins in half of those."""
    n_seen = (standard > 0).sum(axis=1)
    usual = 2 * n_seen >= standard.shape[1]
    mean_log = np.ma.log(standard[usual]).filled(0).sum(axis=1) / n_seen[usual]
    ratios = (np.log(own[own > 0]) - mean_log[own > 0] for own in amounts[usual].T)
    return np.exp([np.median(np.pad(own, (0, max(FEW_SHARED - len(own), 0)))) for own in ratios])


@dataclass(frozen=True)
class Samples:
    """Their amounts, with their depths and levels: level = log2(1 + amount ÷ depth ÷ offset).

    The offset is an amount that is barely detected. So a protein that is missing has the level 0,
    near one that is faint, and no value need be imputed.
    """

    amounts: Floats
    depths: Floats
    levels: Floats
    offset: float
    are_counts: bool

    @classmethod
    def of(cls, amounts: Floats, depths: Floats, are_counts: bool, settings: Settings) -> Self:
        scaled = amounts / depths
        offset = settings.spectra
        if not are_counts and scaled.any():
            offset = float(np.quantile(scaled[scaled > 0], settings.quantile))
        return cls(amounts, depths, np.log2(1 + scaled / offset), offset, are_counts)

    @cached_property
    def limits(self) -> Floats:
        """What each sample barely detects, in offsets."""
        lowest = [np.quantile(own[own > 0], LIMIT) if own.any() else 1 for own in self.amounts.T]
        return np.array(lowest) / self.depths / self.offset
