"""The compiled loops that add up partners' votes for terms."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.prediction.inputs import Flags, Singles
from ppidb.algorithms.prediction.partners import DIRECT

Unsigned = NDArray[np.uint32]  # as an index, which then needs no check of its sign

LEAST_RATE = 0.03  # the chance that a false pair with no votes is drawn for training
TINY = np.float32(1e-30)

# The rows of a tally, which one for each measure of nearness follows: the root of its vote. NEAREST
# is the highest main nearness of a carrier. BACKED is the main nearness weighted by the support
# that each carrier has from other proteins, and FOCUSED that divided among each carrier's terms.
# The rows before LOGGED are yet to have their logarithm taken.
SHORT, LONG, PER_CARRIER, FOCUS, CARRYING, NEAREST, BACKED, FOCUSED, MEASURES = range(9)
LOGGED = NEAREST


# numba's cache holds this class by name, in a file named after each function and its line. If you
# rename it, move the functions below to other lines, or loading an earlier cache fails.
class VoteInputs(NamedTuple):
    """Who votes for whom, and for what.

    The first three fields are as in `Partners`. Protein i's terms are
    `term[term_start[i]:term_start[i + 1]]`. `reach` is each protein's main nearness summed
    over its partners, and `carriers` counts each term's proteins.
    """

    start: Unsigned
    partner: Unsigned
    nearness: Singles
    term_start: Unsigned
    term: Unsigned
    reach: Floats
    carriers: Singles


@compiled()
def standing(inputs: VoteInputs) -> tuple[Singles, Singles]:
    """For each annotation, its protein's main nearness to the term's other carriers; and for each
    protein and measure, the nearness summed over annotated partners."""
    start, partner, nearness, term_start, term, _, carriers = inputs
    support, votes = np.zeros(len(term), np.float32), np.zeros(len(carriers))
    voter_weight = np.zeros((len(start) - 1, nearness.shape[1]), np.float32)
    for i in range(len(start) - 1):
        for k in range(term_start[i], term_start[i + 1]):
            votes[term[k]] = 0
        for pair in range(start[i], start[i + 1]):
            j, near = partner[pair], nearness[pair, 0]
            if term_start[j] < term_start[j + 1]:
                for measure in range(nearness.shape[1]):
                    voter_weight[i, measure] += nearness[pair, measure]
            if term_start[i] < term_start[i + 1]:
                for k in range(term_start[j], term_start[j + 1]):
                    votes[term[k]] += near
        for k in range(term_start[i], term_start[i + 1]):
            support[k] = votes[term[k]]
    return support, voter_weight


@compiled(error_model="numpy")
def promising(
    inputs: VoteInputs,
    proteins: Ints,
    prior: Singles,
    commonest: Unsigned,
    places: Ints,
    draws: Singles,
) -> tuple[Any, Any, Flags, Singles]:
    """Each protein's most promising terms, as (protein, term, is_true, sampling rate).

    A term's promise is the summed main nearness of its carriers, plus `prior[protein]` for each
    other carrier. An ancestor's is never lower, so a list holds the ancestors of its terms. Only
    the `commonest` terms can reach a list with no vote.
    Each list has so many `places`, and `draws` has a value for each of them. A false pair is left
    out if its draw reaches its rate, so zeros keep every pair.
    """
    start, partner, nearness, term_start, term, reach, carriers = inputs
    out_protein, out_term = np.empty(draws.size, np.int32), np.empty(draws.size, np.int32)
    is_true, rates = np.empty(draws.size, np.bool_), np.empty(draws.size, np.float32)
    own, votes = np.zeros(len(carriers), np.bool_), np.zeros(len(carriers), np.float32)
    met, promise = np.empty(len(carriers) + 1, np.uint32), np.empty(len(carriers), np.float32)
    size = drawn = 0
    for row, i in enumerate(proteins):
        n_met = np.uint64(0)
        for pair in range(start[i], start[i + 1]):
            j, near = partner[pair], max(nearness[pair, 0], TINY)
            for k in range(term_start[j], term_start[j + 1]):
                t = met[n_met] = term[k]
                n_met += np.uint64(votes[t] == 0)  # a branch would too often be mispredicted
                votes[t] += near
        for t in commonest:
            met[n_met] = t
            n_met += np.uint64(votes[t] == 0)
        for k in range(term_start[i], term_start[i + 1]):
            own[term[k]] = True
        for place, t in enumerate(met[:n_met]):
            promise[place], votes[t] = votes[t] + prior[i] * (carriers[t] - np.float32(own[t])), 0
        threshold, n_listed = threshold_for(promise[:n_met], places[row]), np.uint64(0)
        for k in range(n_met):
            value = promise[k]
            met[n_listed], promise[n_listed] = met[k], value
            n_listed += np.uint64(value > threshold)
        for place, t in enumerate(met[:n_listed]):
            rate = min(1.0, LEAST_RATE + promise[place] / reach[i])
            out_protein[size], out_term[size], is_true[size], rates[size] = i, t, own[t], rate
            size += own[t] | (draws[drawn + place] < rate)
        for k in range(term_start[i], term_start[i + 1]):
            own[term[k]] = False
        drawn += places[row]
    return out_protein[:size], out_term[:size], is_true[:size], rates[:size]


@compiled()
def threshold_for(promise: Singles, places: int) -> np.float32:
    """A positive value that at most `places` terms exceed, and nearly the lowest such.

    Bisection is many times faster than selection here, because most terms tie.
    """
    low, high = np.float32(1e-12), np.float32(1e6)
    for _ in range(12):
        middle = np.sqrt(low * high)
        above = np.int32(0)
        for t in range(len(promise)):
            above = np.int32(above + np.int32(promise[t] > middle))
        if above > places:
            low = middle
        else:
            high = middle
    return high


@compiled(error_model="numpy")
def tally(
    inputs: VoteInputs,
    support: Singles,
    voter_weight: Singles,
    protein: Ints,
    wanted: Ints,
    is_true: Flags,
    rows: Singles,
) -> tuple[Singles, Singles]:
    """Fill in the `rows` of a tally, with a column for each pair. Pairs are grouped by protein.

    Returns the carriers' summed main nearness, and the number of them that are direct partners.
    """
    start, partner, nearness, term_start, term, reach, carriers = inputs
    n_measures, one = nearness.shape[1], np.float32(1)
    main, direct = np.empty(len(protein), np.float32), np.empty(len(protein), np.float32)
    column, hits = np.zeros(len(carriers), np.uint32), np.empty(len(carriers) + 1, np.uint32)
    end = 0
    while end < len(protein):
        first, i = end, protein[end]
        while end < len(protein) and protein[end] == i:
            end += 1
            column[wanted[end - 1]] = end - first  # from 1, so that 0 is for the other terms
        sums, own = np.zeros((len(rows), end - first), np.float32), is_true[first:end]
        for pair in range(start[i], start[i + 1]):
            j, near, n_hits = partner[pair], nearness[pair, 0], 0
            for k in range(term_start[j], term_start[j + 1]):
                hits[np.uint32(n_hits)] = k
                n_hits += column[term[k]] > 0
            divided = near / np.float32(term_start[j + 1] - term_start[j])
            relative = np.float32(near / reach[j])
            for place in range(n_hits):
                entry = hits[place]
                at = hits[place] = np.uint32(column[term[entry]] - 1)
                sums[NEAREST, at] = max(sums[NEAREST, at], near)
                from_others = support[entry] - np.float32(own[at]) * near
                sums[BACKED, at] += relative * max(from_others, np.float32(0))
                sums[FOCUSED, at] += divided
            for measure in range(n_measures):
                value, summed = nearness[pair, measure], sums[MEASURES + measure]
                if value > 0:
                    for hit in range(n_hits):
                        summed[hits[hit]] += value
        for c, t in enumerate(wanted[first:end]):
            main[first + c], direct[first + c] = sums[MEASURES, c], sums[MEASURES + DIRECT, c]
            sums[PER_CARRIER, c], column[t] = max(carriers[t] - np.float32(own[c]), one), 0
        _as_shares(sums, voter_weight[i])
        for row in range(len(rows)):
            given, filled = sums[row], rows[row, first:end]
            for c in range(len(given)):
                filled[c] = given[c]
    return main, direct


@compiled(error_model="numpy")
def _as_shares(sums: Singles, voter_weight: Singles) -> None:
    """Turn one protein's sums into a tally. PER_CARRIER comes with each term's other carriers."""
    short, long, direct = sums[MEASURES], sums[MEASURES + 1], sums[MEASURES + DIRECT]
    columns, weight, long_weight = range(sums.shape[1]), voter_weight[0], voter_weight[1]
    for c in columns:
        sums[SHORT, c] = short[c] / weight + np.float32(1e-3)
    for c in columns:
        sums[LONG, c] = long[c] / long_weight + np.float32(1e-3)
    for c in columns:
        sums[PER_CARRIER, c] = long[c] / sums[PER_CARRIER, c] + np.float32(1e-4)
    for c in columns:
        sums[FOCUS, c] = sums[FOCUSED, c] / (short[c] + np.float32(1e-4)) + np.float32(3e-3)
    for c in columns:
        sums[CARRYING, c] = direct[c] + np.float32(1)
    for c in columns:
        sums[BACKED, c] = np.sqrt(sums[BACKED, c] / (short[c] + np.float32(1e-3)))
    for row in range(NEAREST, len(sums)):
        if row != BACKED:
            values, whole = sums[row], voter_weight[max(row - MEASURES, 0)]
            for c in columns:
                values[c] = np.sqrt(values[c] / whole)


@compiled()
def spread(table: Singles, columns: Ints, rows: Singles) -> None:
    """Fill in `rows` with some columns of a table."""
    for row in range(len(table)):
        for place in range(len(columns)):
            rows[row, place] = table[row, np.uint32(columns[place])]
