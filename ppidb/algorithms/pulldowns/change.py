"""Test one bait's intensities for a change between two conditions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.graphs.graph import Floats
from ppidb.algorithms.pulldowns.excess import Dropout, Side, p_of_excess
from ppidb.algorithms.pulldowns.levels import DEFAULTS, FAINT, Samples, depths


@dataclass(frozen=True)
class Change:
    log2_change: Floats
    p: Floats  # twice the smaller of the two one-sided ones
    depth_ratio: float


def change(a: Floats, b: Floats, alike: NDArray[np.bool_]) -> Change:
    """Rows are prey, and columns replicates. Depth is judged by the rows that are `alike`."""
    amounts, n = np.hstack([a, b]), a.shape[1]
    groups = [np.arange(n), np.arange(n, amounts.shape[1])]
    samples = Samples.of(amounts, depths(amounts[alike], amounts[alike]), False, DEFAULTS)
    first, second = (Side.of(samples, [group]) for group in groups)
    dropout = Dropout.of(samples, groups)
    up, down = (p_of_excess(x, y, y.mean, dropout) for x, y in ((second, first), (first, second)))
    means = [
        np.maximum(side.total / side.depth, FAINT * samples.offset) for side in (first, second)
    ]
    return Change(
        np.log2(means[1] / means[0]),
        np.minimum(2 * np.minimum(up, down), 1),
        second.depth / second.n / (first.depth / first.n),
    )
