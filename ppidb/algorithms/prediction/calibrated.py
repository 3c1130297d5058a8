"""The probability that a protein has a term, learned from the visible annotations.

`prepare` measures how near proteins are, once for a network. `predict` lets near proteins
vote, learns from the annotated ones what such votes are worth, and scores its targets.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from ppidb.algorithms.graphs.graph import Floats, Graph, Ints
from ppidb.algorithms.prediction import perceptron
from ppidb.algorithms.prediction.evidence import Evidence
from ppidb.algorithms.prediction.features import Voters
from ppidb.algorithms.prediction.partners import Partners, find_partners

FLOOR = 0.005  # lower scores are dropped
CEILING = 0.999
TRAINING_PROTEINS = 8_000
DECAY = 100.0  # weight decay is this over the number of training proteins
MOST_DECAY = 1.0
PROTEINS_AT_ONCE = 32


class Calibrated:
    """The model, as the registry of predictors takes it."""

    def __init__(self, evidence: Evidence, seed: int) -> None:
        self.prepared = prepare(Network(evidence.graph, evidence.n_evidence), seed)
        self.terms, self.ancestors, self.seed = evidence.carriers, evidence.ancestors, seed

    def scores(self) -> csr_array:
        everyone = np.arange(self.terms.shape[0])
        return predict(self.prepared, self.terms, self.ancestors, everyone, self.seed)

    def heldout(self, folds: Sequence[Ints]) -> Iterator[csr_array]:
        return predict_folds(self.prepared, self.terms, self.ancestors, folds, self.seed)


@dataclass(frozen=True)
class Network:
    """A graph whose weights are scores in (0, 1], and each edge's count of evidence."""

    graph: Graph
    n_evidence: Ints


@dataclass(frozen=True)
class Prepared:
    """All that can be worked out without annotations."""

    partners: Partners


def prepare(network: Network, seed: int) -> Prepared:
    """Do the work that every fold shares."""
    return Prepared(find_partners(network.graph, network.n_evidence, seed))


def predict(
    prepared: Prepared, terms: csr_array, ancestors: csr_array, targets: ArrayLike, seed: int
) -> csr_array:
    """Probabilities to three significant digits, proteins × terms, in the rows of `targets`.

    `terms` marks each protein's visible annotations, closed over `ancestors`, which marks each
    term's proper ancestors. No term scores above an ancestor, and one that no other protein
    carries scores zero. An annotated target is scored from the other proteins' annotations;
    its own count only as training examples for the weights that all proteins share.
    """
    targets = np.unique(np.asarray(targets, dtype=np.int64))
    terms = csr_array(terms != 0)
    nothing = csr_array(terms.shape)
    # Terms that only hidden proteins carry must not even shift the random numbers.
    carried = np.unique(terms.indices)
    terms = terms[:, carried].sorted_indices()
    ancestors = csr_array(ancestors != 0)[carried][:, carried]
    if not terms.nnz or not len(targets):
        return nothing
    rng = np.random.default_rng(seed)
    voters = Voters(prepared.partners, terms)
    training = rng.permutation(voters.annotated)[:TRAINING_PROTEINS]
    examples = voters.candidates(training, rng)
    if not len(examples.term):
        return nothing
    decay = min(DECAY / len(training), MOST_DECAY)
    ensemble = [
        perceptron.fit(examples.features, examples.is_true, examples.rate, decay, rng)
        for _ in range(perceptron.ensemble_size(len(examples.term)))
    ]
    # Laplace's rule of succession: a few proteins cannot vouch for near certainty.
    ceiling = min(CEILING, (len(training) + 1) / (len(training) + 2))
    found = []
    for first in range(0, len(targets), PROTEINS_AT_ONCE):
        block = targets[first : first + PROTEINS_AT_ONCE]
        pairs = voters.candidates(block)
        log_odds = np.mean([model.log_odds(pairs.features) for model in ensemble], axis=0)
        score = np.minimum(expit(log_odds.astype(np.float64)), ceiling)
        score = _obey_ontology(np.searchsorted(block, pairs.protein), pairs.term, score, ancestors)
        keep = score >= FLOOR
        found.append((pairs.protein[keep], pairs.term[keep], _three_digits(score[keep])))
    protein, term, score = (np.concatenate(part) for part in zip(*found, strict=True))
    return csr_array((score, (protein, carried[term])), shape=nothing.shape)


def predict_folds(
    prepared: Prepared,
    terms: csr_array,
    ancestors: csr_array,
    hidden_sets: Sequence[ArrayLike],
    seed: int,
    *,
    threads: int = 2,
) -> Iterator[csr_array]:
    """For each set in turn, hide its proteins' annotations and `predict` them.

    The folds share nothing but `prepared`, so the scores do not depend on `threads`.
    """

    def predict_fold(hidden: ArrayLike) -> csr_array:
        visible = np.ones(terms.shape[0])
        visible[np.asarray(hidden, dtype=np.int64)] = 0
        return predict(prepared, diags_array(visible) @ terms, ancestors, hidden, seed)

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(predict_fold, hidden_sets)


def _obey_ontology(row: Ints, term: Ints, score: Floats, ancestors: csr_array) -> Floats:
    """Average two repairs: lowering terms to their ancestors, and raising ancestors to them."""
    n_terms = ancestors.shape[0]
    slot = row * n_terms + term
    table = np.zeros((row.max(initial=0) + 1) * n_terms)
    table[slot] = score
    pair, ancestor = ancestors[term].tocoo().coords
    above = row[pair] * n_terms + ancestor
    lowered = score.copy()
    np.minimum.at(lowered, pair, table[above])
    np.maximum.at(table, above, score[pair])
    return (lowered + table[slot]) / 2


def _three_digits(score: Floats) -> Floats:
    unit = 10.0 ** (2 - np.floor(np.log10(score)))
    return np.round(score * unit) / unit
