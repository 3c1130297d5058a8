"""Places on a protein's list, against plain sorting."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from ppidb.algorithms.prediction.ranking import best_new, n_above
from ppidb.algorithms.prediction.scores import Scores


@pytest.fixture(params=[0, 0.6], ids=["none", "many"])
def scores(request):
    rng = np.random.default_rng(1)
    protein, term = np.nonzero(rng.random((12, 40)) < request.param)
    n = len(term)
    return Scores(protein, term, rng.integers(1, 5, n) / 4, np.ones((n, 2)))


def test_ties_are_not_above(scores):
    expected = [
        np.count_nonzero((scores.protein == protein) & (scores.score > score))
        for protein, score in zip(scores.protein, scores.score, strict=True)
    ]
    assert n_above(scores.protein, scores.score).tolist() == expected


def test_the_best_new_terms_are_neither_known_nor_ruled_out(scores):
    known, ruled_out = np.random.default_rng(2).random((2, 12, 40)) < 0.15
    carriers = known.sum(axis=0)
    rows = zip(scores.protein, scores.term, scores.score, strict=True)
    eligible = sorted(
        (-score, -carriers[t], t, p)
        for p, t, score in rows
        if carriers[t] and not (known[p, t] or ruled_out[p, t])
    )
    expected = [
        (p, t) for p in range(12) for t in sorted([t for *_, t, q in eligible if q == p][:5])
    ]
    found = best_new(scores, csr_array(known * 1.0), csr_array(ruled_out * 1.0), 5)
    assert list(zip(found.protein, found.term, strict=True)) == expected
