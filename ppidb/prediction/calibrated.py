"""The probability that a protein has a term, learned from the visible annotations."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.special import expit

from ppidb.graphs.graph import Floats, Graph, Ints
from ppidb.prediction import perceptron
from ppidb.prediction.features import Voters
from ppidb.prediction.partners import Partners, find_partners

FLOOR = 0.001
TRAINING_PROTEINS = 4000
PROTEINS_AT_ONCE = 32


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
    return Prepared(find_partners(network.graph, network.n_evidence, seed))


def predict(
    prepared: Prepared, terms: csr_array, ancestors: csr_array, targets: ArrayLike, seed: int
) -> csr_array:
    """Probabilities, proteins × terms, in the rows of `targets`."""
    rng = np.random.default_rng(seed)
    targets = np.unique(np.asarray(targets, dtype=np.int64))
    terms = csr_array(terms != 0)
    if not terms.nnz or not len(targets):
        return csr_array(terms.shape)
    voters = Voters(prepared.partners, terms, ancestors)
    examples = voters.candidates(
        rng.permutation(np.flatnonzero(voters.n_terms))[:TRAINING_PROTEINS], rng
    )
    if not len(examples.term):
        return csr_array(terms.shape)
    model = perceptron.fit(examples.features, examples.is_true, np.log(examples.weight), rng)
    found = []
    for first in range(0, len(targets), PROTEINS_AT_ONCE):
        block = targets[first : first + PROTEINS_AT_ONCE]
        pairs = voters.candidates(block)
        row = np.searchsorted(block, pairs.protein)
        score = _below_ancestors(row, pairs.term, expit(model.log_odds(pairs.features)), ancestors)
        keep = score >= FLOOR
        found.append((pairs.protein[keep], pairs.term[keep], _three_digits(score[keep])))
    protein, term, score = (np.concatenate(part) for part in zip(*found, strict=True))
    return csr_array((score, (protein, term)), shape=terms.shape)


def _below_ancestors(row: Ints, term: Ints, score: Floats, ancestors: csr_array) -> Floats:
    """Average two repairs: lowering terms to their ancestors, and raising ancestors to them."""
    table = np.zeros((row.max(initial=0) + 1, ancestors.shape[0]), dtype=score.dtype)
    table[row, term] = score
    pair, ancestor = ancestors[term].tocoo().coords
    lowered, raised = score.copy(), table.copy()
    np.minimum.at(lowered, pair, table[row[pair], ancestor])
    np.maximum.at(raised.ravel(), row[pair] * table.shape[1] + ancestor, score[pair])
    return (lowered + raised[row, term]) / 2


def _three_digits(score: Floats) -> Floats:
    unit = 10.0 ** (2 - np.floor(np.log10(score, dtype=np.float64)))
    return np.minimum(np.round(score * unit) / unit, 0.999)
