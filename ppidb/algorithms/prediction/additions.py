"""Which terms get added to a protein that has some already, learned from earlier annotations."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction import perceptron
from ppidb.algorithms.prediction.cooccurrence import Candidates, OwnTerms
from ppidb.algorithms.prediction.inputs import FUNCTION, Annotations, Flags
from ppidb.algorithms.prediction.ontology import obey_ontology, raise_ancestors
from ppidb.algorithms.prediction.scores import FLOOR, OWN_TERMS, Scores

FOLDS = 3
LEAST_PROTEINS = 100  # that gained a candidate term, for anything to be learned
DECAY = 1.0
LEAST_RATE = 0.05  # the chance that a false pair with nothing for it is drawn for training
LEAST_SHARE = 0.25  # of an own term's carriers that have the new term, for it to count as support


@dataclass(frozen=True)
class Additions:
    """`fold` deals the proteins, and each fold's ensemble was trained on the other folds."""

    fold: Ints
    ensembles: list[perceptron.Ensemble]

    def log_odds(self, candidates: Candidates) -> Floats:
        """The mean of all the ensembles."""
        return sum((e.log_odds(candidates.features) for e in self.ensembles), np.zeros(1)) / FOLDS

    def heldout_log_odds(self, candidates: Candidates) -> Floats:
        """By the ensemble that never saw what was added to the pair's protein."""
        log_odds = np.empty(len(candidates.protein))
        for fold, ensemble in enumerate(self.ensembles):
            own = self.fold[candidates.protein] == fold
            log_odds[own] = ensemble.log_odds(candidates.features)[own]
        return log_odds


def candidates_for(annotations: Annotations, hidden: Scores, groundless: Flags) -> Candidates:
    """The promising new terms of the annotated proteins, given their scores as if hidden."""
    proteins = np.flatnonzero((np.diff(annotations.terms.indptr) > 0) & ~groundless)
    return OwnTerms(annotations).candidates(proteins, hidden.matrix(annotations.terms.shape))


def learn(candidates: Candidates, later: csr_array, seed: int) -> Additions | None:
    """Learn which candidates `later` has, unless too few proteins gained any."""
    added = _has(later, candidates.protein, candidates.term)
    if len(np.unique(candidates.protein[added])) < LEAST_PROTEINS:
        return None
    rng = np.random.default_rng(seed)
    fold = rng.permutation(later.shape[0]) % FOLDS
    rate = np.minimum(LEAST_RATE + candidates.score + candidates.share / 2, 1)
    drawn = added | (rng.random(len(rate)) < rate)
    examples = perceptron.Examples(candidates.features, added, rate)
    ensembles = []
    # A generator each, so that one fold's outcomes do not even shift another's random numbers.
    for k, own_rng in enumerate(rng.spawn(FOLDS)):
        chosen = drawn & (fold[candidates.protein] != k)
        if not chosen.any():
            return None
        ensembles.append(perceptron.fit(examples.where(chosen), DECAY, own_rng))
    return Additions(fold, ensembles)


def rescore(
    annotations: Annotations, hidden: Scores, candidates: Candidates, log_odds: Floats, group: Ints
) -> Scores:
    """Replace the scores of annotated proteins' new terms.

    Within each `group` of proteins, the candidates' scores as if hidden are dealt out again in
    the order of `log_odds`, so that as many reach any level as before. A known term keeps its
    score, unless a new descendant's is higher.
    """
    keys = _keys(hidden.protein, hidden.term)
    wanted = _keys(candidates.protein, candidates.term)
    place = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    new, present = hidden[place], keys[place] == wanted
    chance = obey_ontology(
        candidates.protein, candidates.term, expit(log_odds), annotations.ancestors
    )
    score = np.empty(len(chance))
    for label in np.unique(group):
        own = np.flatnonzero(group[candidates.protein] == label)
        own = own[np.argsort(chance[own])]
        levels = np.sort((new.score * present)[own])
        score[own] = levels[np.searchsorted(chance[own], chance[own])]
    support = new.support & present[:, None]
    support[:, OWN_TERMS] = candidates.share >= LEAST_SHARE
    copied = np.where(present, new.copied, annotations.aspect[candidates.term] == FUNCTION)
    new = Scores(
        candidates.protein, candidates.term, score, support, copied & ~support[:, OWN_TERMS]
    )
    unannotated = np.diff(annotations.terms.indptr)[hidden.protein] == 0
    kept = hidden[unannotated | _has(annotations.terms, hidden.protein, hidden.term)]
    both = Scores.joined([kept, new[score >= FLOOR]])
    both = both[np.argsort(_keys(both.protein, both.term), kind="stable")]
    raised = raise_ancestors(both.protein, both.term, both.score, annotations.ancestors)
    return replace(both, score=raised)


def _has(terms: csr_array, protein: Ints, term: Ints) -> Flags:
    marks = csr_array(terms != 0).sorted_indices()
    return marks[protein, term] if len(protein) else np.zeros(0, bool)


def _keys(protein: Ints, term: Ints) -> Ints:
    """A number for each pair, in their order."""
    return protein.astype(np.int64) << 32 | term
