"""A short trial on hidden proteins: does a learner beat the prior, and what do sources add?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.ranking import are_in

LEAST_RATIO = 1.25  # of the learner's AUPR to the prior's
LEAST_GAIN = 1.005  # the factor by which a further source must raise AUPR
LEAST_WINS = 0.8  # the share of folds in which the learner's is higher


@dataclass(frozen=True)
class Tally:
    """The number of pairs at some scores, and how many of them are true."""

    score: Floats
    n: Floats
    n_true: Floats

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            *map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True))
        )

    def aupr(self) -> float:
        """Average precision, with ties taken together, as in the view `accuracy`."""
        level = np.unique(-self.score, return_inverse=True)[1]
        n, n_true = np.bincount(level, self.n), np.bincount(level, self.n_true)
        return float((n_true * n_true.cumsum() / np.maximum(n.cumsum(), 1)).sum() / n_true.sum())


def _tally(terms: csr_array, hidden: Ints, scores: csr_array) -> Tally:
    """Pairs without a score tie at zero."""
    truth, found = csr_array(terms[hidden] != 0), scores[hidden].tocoo()
    is_true = are_in(truth, found.row, found.col)
    levels, n = np.unique(found.data, return_counts=True)
    n_true = np.bincount(np.searchsorted(levels, found.data[is_true]), minlength=len(levels))
    return Tally(
        np.append(levels, 0.0),
        np.append(n, float(len(hidden) * terms.shape[1] - n.sum())),
        np.append(n_true, float(truth.nnz - n_true.sum())),
    )


def _tally_by_term(terms: csr_array, hidden: Ints, score: Floats) -> Tally:
    return Tally(score, np.full(len(score), float(len(hidden))), terms[hidden].sum(axis=0))


@dataclass(frozen=True)
class Result:
    aupr: float  # over all the folds
    by_fold: Floats

    @classmethod
    def of(cls, folds: Sequence[Tally]) -> "Result":
        return cls(sum(folds[1:], folds[0]).aupr(), np.array([own.aupr() for own in folds]))

    def clearly_beats(self, prior: "Result", by_frequency: float) -> bool:
        wins = (self.by_fold > prior.by_fold).mean()
        return bool(self.aupr >= LEAST_RATIO * max(prior.aupr, by_frequency) and wins >= LEAST_WINS)


def aupr_by_frequency(terms: csr_array, folds: Sequence[Ints]) -> float:
    """The AUPR of ranking terms by all their carriers, the hidden ones too.

    Hiding a fold lowers the prior of just the terms that the fold has. Where terms are about
    equally common, that puts the prior below chance, and a learner beats it with no network.
    """
    return _tally_by_term(terms, np.concatenate(folds), terms.sum(axis=0)).aupr()


def measure(terms: csr_array, folds: Sequence[Ints], scores: Sequence[csr_array]) -> Result:
    return Result.of([_tally(terms, *pair) for pair in zip(folds, scores, strict=True)])


def measure_prior(terms: csr_array, folds: Sequence[Ints]) -> Result:
    carriers, n_annotated = terms.sum(axis=0), np.count_nonzero(np.diff(terms.indptr))
    priors = ((carriers - terms[own].sum(axis=0)) / (n_annotated - len(own) + 1) for own in folds)
    return Result.of([_tally_by_term(terms, *pair) for pair in zip(folds, priors, strict=True)])


def useless_sources(n_sources: int, aupr_without: Callable[..., float]) -> list[int]:
    """Those that can go together at no clear cost, so that of two that tell the same, one stays."""
    useless: list[int] = []
    for source in sorted(range(n_sources), key=aupr_without, reverse=True):
        if aupr_without() < LEAST_GAIN * aupr_without(source):
            together = sorted([*useless, source])
            useless = together if aupr_without() < LEAST_GAIN * aupr_without(*together) else useless
    return useless
