"""How often transferred terms are confirmed, when a reference is treated as unknown."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.transfer.listing import at, listed
from ppidb.algorithms.transfer.votes import Homology, Ontology, Votes, vote

SCORE_BANDS = (0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
COMMONNESS_BANDS = (0.002, 0.01, 0.03, 0.1, 0.3)
FEWEST_TESTED = 50  # rows, for a rate
CLOSER = 1.25  # times as close as the organism's closest, for a reference to flatter a trial


def _shape(ontology: Ontology) -> tuple[int, ...]:
    return int(ontology.aspect.max()) + 1, 2, len(COMMONNESS_BANDS) + 1, len(SCORE_BANDS) + 1


def strata(votes: Votes, ontology: Ontology) -> csr_array:
    """For each score, that of the rows that are like it, from 1.

    They are alike in aspect, in being listed or not, in their term's commonness and in score.
    """
    own, shown = votes.scores.tocoo(), listed(votes.scores, votes.commonness, ontology)
    is_shown = csr_array((np.ones(len(shown.gene)), (shown.gene, shown.term)), own.shape)
    place = (
        ontology.aspect[own.col],
        at(is_shown, own.row, own.col).astype(int),
        np.digitize(votes.commonness[own.col], COMMONNESS_BANDS),
        np.digitize(own.data, SCORE_BANDS),
    )
    return csr_array((np.ravel_multi_index(place, _shape(ontology)) + 1, own.coords), own.shape)


@dataclass(frozen=True)
class Rates:
    """For each stratum that has one."""

    stratum: Ints
    share_right: Floats
    share_at_best: Floats
    n_tested: Ints
    trial: Ints  # the one that it is from


@dataclass(frozen=True)
class Trial:
    """A reference, as an organism whose terms are unknown."""

    truth: csr_array
    found: Sequence[Homology]  # in the other references

    def counts(self, ontology: Ontology) -> tuple[Ints, Ints]:
        """The rows of each stratum, and those confirmed, for genes that have any known term."""
        own = strata(vote(self.found, ontology), ontology).tocoo()
        is_studied = (self.truth.sum(axis=1) > 0)[own.row]
        is_right = at(self.truth, own.row, own.col) > 0
        size = int(np.prod(_shape(ontology))) + 1
        return np.bincount(own.data[is_studied], None, size), np.bincount(
            own.data[is_right], None, size
        )


def lowest_rates(trials: Sequence[Trial], ontology: Ontology) -> Rates:
    """Organisms differ in how much of them is known, so the least favourable trial counts.

    One favourable trial would decide a stratum that most trials lack. So such a stratum has the
    rate of the next lower band of scores, if any has one.
    """
    n, n_right = np.array([trial.counts(ontology) for trial in trials]).transpose(1, 0, 2)
    shares = np.ma.masked_where(n < FEWEST_TESTED, n_right / np.maximum(n, 1))
    is_tested = shares.count(axis=0) > len(trials) // 2
    own = np.where(is_tested, np.arange(len(is_tested)), 0)[1:].reshape(_shape(ontology))
    nearest = np.maximum.accumulate(own, axis=-1).ravel()
    used = nearest[nearest > 0]
    lowest, trial = shares[:, used].min(axis=0), shares[:, used].argmin(axis=0)
    highest = shares[:, used].max(axis=0)
    return Rates(1 + np.flatnonzero(nearest), lowest.data, highest.data, n[trial, used], trial)
