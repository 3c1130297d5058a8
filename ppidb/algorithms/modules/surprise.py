"""How far sets of proteins are enriched for terms, to compare with the sets of shuffled data."""

from dataclasses import dataclass
from functools import cached_property
from math import lgamma
from typing import NamedTuple

import numpy as np

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.graphs.oriented import Unsigned

TERM_SHUFFLES = 200


class Terms(NamedTuple):
    """Each node's terms in compressed rows, and what the nodes of a background carry."""

    start: Ints
    term: Unsigned
    is_counted: np.ndarray  # for each node, whether it is in the background
    size: Ints  # of each term, in the background
    log_factorial: Floats  # up to the background's size


@dataclass(frozen=True)
class Carriers:
    """Each pair of a node and a term that it carries."""

    node: Unsigned
    term: Unsigned
    shape: tuple[int, int]

    @cached_property
    def _rows(self) -> tuple[Ints, Unsigned]:
        return _grouped(self.node, self.term, self.shape[0])

    def against(self, background: Ints) -> Terms:
        is_counted = np.bincount(background, minlength=self.shape[0]) > 0
        size = _sizes(*self._rows, background, self.shape[1])
        return Terms(*self._rows, is_counted, size, log_factorials(len(background)))


@compiled()
def _grouped(node: Unsigned, term: Unsigned, n: int) -> tuple[Ints, Unsigned]:
    start, found = np.zeros(n + 1, np.int64), np.empty(len(term), np.uint32)
    for own in node:
        start[own] += 1
    for i in range(n):
        start[i + 1] += start[i]
    for i, own in enumerate(node):
        start[own] -= 1
        found[start[own]] = term[i]
    return start, found


@compiled()
def _sizes(start: Ints, term: Unsigned, nodes: Ints, n_terms: int) -> Ints:
    size = np.zeros(n_terms, np.int64)
    for node in nodes:
        for own in term[start[node] : start[node + 1]]:
            size[own] += 1
    return size


@compiled()
def log_factorials(most: int) -> Floats:
    found = np.zeros(most + 1)
    for n in range(most + 1):
        found[n] = lgamma(n + 1)
    return found


@compiled(inline="always")
def _surprise(log_factorial: Floats, hits: int, set_size: int, term_size: int) -> float:
    """−ln of the chance of just so many hits, if they are a surplus."""
    f, n = log_factorial, len(log_factorial) - 1
    if hits * n <= term_size * set_size:
        return 0.0
    cells = f[hits] + f[set_size - hits] + f[term_size - hits] + f[n - term_size - set_size + hits]
    return cells + f[n] - f[set_size] - f[n - set_size] - f[term_size] - f[n - term_size]


@compiled()
def surprises(terms: Terms, start: Ints, node: Ints, whole: Ints) -> tuple[Ints, Ints, Floats]:
    """Each set and term with a hit, and its surprise; or that in the `whole`, if any, and less."""
    first, carried, is_counted, size, log_factorial = terms
    in_whole = _sizes(first, carried, whole, len(size))
    hits, most = np.zeros(len(size), np.int32), 1
    for member in node[start[0] : start[-1]]:
        most += first[member + 1] - first[member]
    owner, term, found, end = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most), 0
    for i in range(len(start) - 1):
        begin, set_size = end, 0
        for member in node[start[i] : start[i + 1]]:
            if is_counted[member]:
                set_size += 1
                for own in carried[first[member] : first[member + 1]]:
                    term[end] = own
                    end += hits[own] == 0
                    hits[own] += 1
        for row in range(begin, end):
            own = term[row]
            value = _surprise(log_factorial, hits[own], set_size, size[own])
            if len(whole):
                value = min(value, _surprise(log_factorial, in_whole[own], len(whole), size[own]))
            owner[row], found[row], hits[own] = i, value, 0
    return owner[:end], term[:end], found[:end]
