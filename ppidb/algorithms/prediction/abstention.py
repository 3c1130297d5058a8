"""When the model should abstain from a prediction."""

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.inputs import Flags, Singles
from ppidb.algorithms.prediction.partners import DIRECT, Partners

FACTOR = 3.0  # how far a protein may lie beyond the training proteins
OUTLIERS = 2  # training proteins at each extreme that do not count
LEAST_ENRICHMENT = 1.25


def unlike_training(network: Partners, voter_weight: Singles, annotated: Ints) -> Flags:
    """The proteins whose place in the network is unlike that of any annotated protein.

    A place is described by the number of direct partners, and by the annotated partners'
    summed nearness, `voter_weight`: direct, and by short and long diffusion. A protein is unlike
    the annotated ones if any of these is several times their highest, or as far below their lowest.
    """
    place = np.column_stack([network.log_degree, np.log(voter_weight[:, [0, 1, DIRECT]] + 0.05)])
    seen = np.sort(place[annotated], axis=0)
    skip = min(OUTLIERS, len(annotated) // 20)
    margin = np.log(FACTOR)
    return ((place < seen[skip] - margin) | (place > seen[-1 - skip] + margin)).any(axis=1)


def is_informative(source: Partners, terms: csr_array) -> bool:
    """Whether near proteins share clearly more terms than two annotated proteins at random."""
    terms = terms.astype(np.float32)
    annotated: Floats = (np.diff(terms.indptr) > 0).astype(np.float64)
    n, carriers = annotated.sum(), terms.sum(axis=0, dtype=np.float64)
    near = source.matrix(0)
    by_chance = (carriers * (carriers - 1)).sum() / max(n * (n - 1), 1)
    expected = by_chance * (annotated * (near @ annotated)).sum()
    return bool((near @ terms).multiply(terms).sum() > LEAST_ENRICHMENT * expected)
