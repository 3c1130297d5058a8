"""Choose among overlapping sets: each must add evidence to those that are chosen before it."""

import heapq
from dataclasses import dataclass
from math import inf, log
from typing import NamedTuple, Self

import numpy as np

from ppidb.algorithms.clustering.candidates import LEAST_SIZE, Candidates
from ppidb.algorithms.clustering.evidence import (
    Network,
    Null,
    cluster_null,
    log_choose,
    surprise,
)
from ppidb.algorithms.compiling import compiled
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.graphs.oriented import components

PATIENCE = 0.9  # a set waits again when its surprise has fallen below this share
NEAR_COPY = 0.75  # a lone part must have less than this share of its parent's members
ALIKE = 0.3  # the Jaccard index from which two sets count as one, if neither holds the other
WITHIN = 0.7  # a set with this share in a larger one is made its part
STANDS_OUT = 3.0  # the least evidence for a part within its parent, and for a parent without it
LEAST_EVIDENCE = -8.0  # in the network, where chance gives hundreds of sets with this much
NONE = -1


@dataclass(frozen=True)
class Nesting:
    """The sets that are chosen in a network, or in a rewired cluster."""

    network: Network
    chosen: Candidates
    evidence: Floats  # in the whole network
    nested_evidence: Floats  # the least for a set's nesting with those that were chosen earlier
    proposed: Candidates
    weak: Ints  # those of the proposed that lack the least evidence, the best first

    @classmethod
    def of(cls, network: Network, sets: Candidates, cohesiveness: Floats) -> Self:
        """Take the sets in the order of their surprise, weighted by `_preference`."""
        least = STANDS_OUT if network.null.is_cluster else LEAST_EVIDENCE
        surprising, alone = _each_alone(network.null, sets.start, sets.node)
        factor = _preference(sets.sizes(), cohesiveness)
        ranked = np.argsort(-surprising * factor, kind="stable")
        is_strong = alone[ranked] >= least
        given = network, least, sets.start, sets.node, surprising, factor
        taken, start, node, evidence, nested = _choose(*given, ranked[is_strong])
        if not (holds := (evidence >= least) & (nested >= STANDS_OUT)).all():
            # Those that fell short have trimmed others, or stood between them.
            _, start, node, evidence, nested = _choose(*given, taken[holds])
        return cls(network, Candidates(start, node), evidence, nested, sets, ranked[~is_strong])

    def weak_sets(self) -> list[Ints]:
        """Of the sets without the least evidence, the best that share no member with another."""
        is_taken, found = np.zeros(len(self.network.null.degree), bool), []
        is_taken[self.chosen.node] = True
        for members in self.proposed.picked(self.weak):
            if not is_taken[members].any():
                is_taken[members] = True
                found.append(members)
        return found


def _preference(sizes: Ints, cohesiveness: Floats) -> Floats:
    """What decides between a set and its core, where only one of them can be a cluster.

    Among small sets the tighter wins, which more often is the complex. Among larger ones the whole
    does, the more so if it stands apart. Otherwise a sparse group's dense middle would break it up.
    """
    return cohesiveness / (1.3 - cohesiveness) / (sizes**1.2 * np.minimum(sizes, 8) ** 0.3)


class _Index(NamedTuple):
    """Which chosen sets hold each node. Sets are numbered in the order of their choice."""

    start: list[int]  # set i is `node[start[i]:start[i + 1]]`
    node: list[int]
    holder: list[int]  # each membership's set
    earlier: list[int]  # and the membership that its node had before
    latest: Ints  # each node's last membership
    size: Ints  # of each set
    parent: Ints
    tally: Ints  # room to count for each set, which is left at 0


@compiled()
def _log_choices(n: int, size: int, n_groups: int) -> float:
    """Of ways to pick so many groups. A set of nearly all counts as no fewer than one of three."""
    return max(log_choose(n - size + n_groups, n_groups), log_choose(n, min(n_groups, LEAST_SIZE)))


@compiled()
def _each_alone(null: Null, start: Ints, node: Ints) -> tuple[Floats, Floats]:
    """The surprise and the evidence of many sets, with nothing set aside."""
    found, evidence, n = np.zeros(len(start) - 1), np.zeros(len(start) - 1), len(null.degree)
    for i in range(len(found)):
        members = node[start[i] : start[i + 1]]
        found[i] = surprise(null, members, members)
        evidence[i] = found[i] - _log_choices(n, len(members), len(members))
    return found, evidence


@compiled()
def _choose(
    network: Network,
    least: float,
    start: Ints,
    node: Ints,
    surprising: Floats,
    factor: Floats,
    offered: Ints,
) -> tuple[Ints, Ints, Ints, Floats, Floats]:
    """Which sets are chosen; their starts and members as fitted; their evidence; and the nested.

    A set whose pairs are partly explained by its turn waits, with the surprise of the rest.
    """
    whole, most = network.null, len(offered)
    size, parent = np.zeros(most, np.int64), np.zeros(most, np.int64)
    latest, tally = np.full(len(whole.degree), NONE), np.zeros(most, np.int64)
    index = _Index([0], [0][:0], [0][:0], [0][:0], latest, size, parent, tally)
    chosen, nulls = [node][:0], [whole][:0]  # each one's members, and what its parts are held to
    taken, nested_evidence = np.zeros(most, np.int64), np.zeros(most)
    queue = [(-surprising[i] * factor[i], i) for i in offered]
    heapq.heapify(queue)
    while queue:
        merit, i = heapq.heappop(queue)
        members, met, shared = _fitted(index, chosen, node[start[i] : start[i + 1]])
        fits, above, parts = _place(size, parent, len(members), met, shared)
        if not fits:
            continue
        group, choices = _groups(index, members, met, shared, len(size))
        found, evidence = _measure(whole, members, group)
        if evidence - choices < (STANDS_OUT if len(parts) else least):
            continue
        nested = inf if above == NONE else _within(nulls[above], chosen[above], members, group)
        if nested < STANDS_OUT:
            continue
        if found * factor[i] < -PATIENCE * merit:
            heapq.heappush(queue, (-found * factor[i], i))
            continue
        null = cluster_null(network, members)[0]
        for part in parts:
            if nested >= STANDS_OUT:
                nested = min(nested, _within(null, members, chosen[part], chosen[part]))
        if nested >= STANDS_OUT and not components(null.graph).any():
            taken[len(chosen)], nested_evidence[len(chosen)] = i, nested
            _add(index, members, above, parts)
            chosen.append(members)
            nulls.append(null)
    nested_evidence, taken = nested_evidence[: len(chosen)], taken[: len(chosen)]
    final = _measure_again(whole, index, chosen, nulls, nested_evidence)
    return taken, np.array(index.start), np.array(index.node), final, nested_evidence


@compiled()
def _add(index: _Index, members: Ints, above: int, parts: Ints) -> None:
    number = len(index.start) - 1
    index.size[number], index.parent[number] = len(members), above
    for part in parts:
        index.parent[part] = number
    for member in members:
        index.earlier.append(index.latest[member])
        index.latest[member] = len(index.node)
        index.node.append(member)
        index.holder.append(number)
    index.start.append(len(index.node))


@compiled()
def _met(index: _Index, members: Ints) -> tuple[Ints, Ints]:
    """The chosen sets that hold any of the members, and how many each holds."""
    _, _, holder, earlier, latest, _, _, tally = index
    met, n_met = np.empty(len(index.start), np.int64), 0
    for member in members:
        membership = latest[member]
        while membership != NONE:
            other = met[n_met] = holder[membership]
            n_met += tally[other] == 0
            tally[other] += 1
            membership = earlier[membership]
    shared = np.empty(n_met, np.int64)
    for i in range(n_met):
        shared[i], tally[met[i]] = tally[met[i]], 0
    return met[:n_met], shared


@compiled()
def _fitted(index: _Index, chosen: list[Ints], members: Ints) -> tuple[Ints, Ints, Ints]:
    """Make a set nest exactly with those that it nearly does, and give `_met` of it.

    No member is left of one that is much like another.
    """
    sizes = index.size
    for _ in range(3):
        (met, shared), size, is_exact = _met(index, members), len(members), True
        for i in range(len(met)):
            count, theirs = shared[i], sizes[met[i]]
            if count < WITHIN * min(size, theirs) and count / (size + theirs - count) >= ALIKE:
                return members[:0], met, shared
        for i in range(len(met)):
            smaller = min(size, sizes[met[i]])
            if WITHIN * smaller <= shared[i] < smaller:
                members, is_exact = _combined(members, chosen[met[i]], size > smaller), False
        if is_exact:
            return members, met, shared
    return members[:0], met, shared


@compiled()
def _combined(ours: Ints, theirs: Ints, is_union: bool) -> Ints:
    """The union or the intersection of two sets, which are in order."""
    found, count, a, b = np.empty(len(ours) + len(theirs), np.int64), 0, 0, 0
    while a < len(ours) or b < len(theirs):
        is_ours = b == len(theirs) or (a < len(ours) and ours[a] <= theirs[b])
        is_theirs = a == len(ours) or (b < len(theirs) and theirs[b] <= ours[a])
        found[count] = ours[a] if is_ours else theirs[b]
        a, b, count = a + is_ours, b + is_theirs, count + (is_union or (is_ours and is_theirs))
    return found[:count]


@compiled()
def _place(sizes: Ints, parent: Ints, size: int, met: Ints, shared: Ints) -> tuple[bool, int, Ints]:
    """Whether a set has a place in the hierarchy and is no repeat; its parent; and its parts."""
    above, parts, n_parts = NONE, np.empty(len(met), np.int64), 0
    for i in range(len(met)):
        if shared[i] == size and (above == NONE or sizes[met[i]] < sizes[above]):
            above = met[i]
        if shared[i] == sizes[met[i]]:
            parts[n_parts], is_top = met[i], True
            for j in range(len(met)):
                is_top &= met[j] != parent[met[i]] or shared[j] < sizes[met[j]]
            n_parts += is_top
    fits = size >= LEAST_SIZE and (above == NONE or size < NEAR_COPY * sizes[above])
    for part in parts[:n_parts]:  # a part has one parent
        fits &= parent[part] == above and (n_parts > 1 or sizes[part] < NEAR_COPY * size)
    return fits, above, parts[:n_parts]


@compiled()
def _groups(
    index: _Index, members: Ints, met: Ints, shared: Ints, number: int
) -> tuple[Ints, float]:
    """Each member's group, within which pairs are explained; and the log of the choices in that.

    A set explains its pairs if it is a part of this one, or comes before this one's `number` and
    does not hold it. A member is grouped with the set that shares most. Taking only some of a set
    is one more choice that might have gone otherwise.
    """
    _, _, holder, earlier, latest, size, _, tally = index
    for i in range(len(met)):
        if shared[i] < len(members) and (met[i] < number or shared[i] == size[met[i]]):
            tally[met[i]] = shared[i]
    group, choices = np.arange(len(members)), 0.0
    for a in range(len(members)):
        membership, most = latest[members[a]], 1
        while membership != NONE:
            if tally[holder[membership]] > most:
                group[a], most = ~holder[membership], tally[holder[membership]]
            membership = earlier[membership]
    for other in met:
        tally[other] = 0
    for own in group:
        if own < 0:
            tally[~own] += 1
    for i in range(len(met)):
        count, tally[met[i]] = tally[met[i]], 0
        if count > 1 and shared[i] < size[met[i]]:
            choices += log_choose(size[met[i]], count) - log(size[met[i]])
    return group, choices


@compiled()
def _measure(null: Null, members: Ints, group: Ints) -> tuple[float, float]:
    """Surprise and evidence. Members of one group count as one, and their pairs are set aside."""
    found, n_groups = surprise(null, members, group), 0
    for a in range(len(group)):
        b = 0 if group[a] < 0 else a  # any other is alone
        while group[b] != group[a]:
            b += 1
        n_groups += a == b
    return found, found - _log_choices(len(null.degree), len(members), n_groups)


@compiled()
def _within(null: Null, members: Ints, part: Ints, group: Ints) -> float:
    """A part's evidence within the set that has this null and these members."""
    places, place = np.empty(len(part), np.int64), 0
    for a in range(len(part)):
        while members[place] != part[a]:
            place += 1
        places[a] = place
    return _measure(null, places, group)[1]


@compiled()
def _measure_again(
    whole: Null, index: _Index, chosen: list[Ints], nulls: list[Null], nested: Floats
) -> Floats:
    """Each set's evidence, now that some have gained parts or a parent. It may lower the `nested`.

    A set with parts must have evidence without their edges: in the graph, and in its parent.
    A level in between with two thirds of its members in one part is only that part's rind.
    """
    evidence, groups, parent = np.zeros(len(chosen)), chosen[:0], index.parent
    largest_part = np.zeros(len(chosen), np.int64)
    for number, members in enumerate(chosen):
        met, shared = _met(index, members)
        group, choices = _groups(index, members, met, shared, number)
        evidence[number] = _measure(whole, members, group)[1] - choices
        groups.append(group)
        if parent[number] != NONE:
            largest_part[parent[number]] = max(largest_part[parent[number]], len(members))
    for number in parent[: len(chosen)]:
        if number == NONE or not largest_part[number]:
            continue
        members, above = chosen[number], parent[number]
        is_rind = above != NONE and 3 * largest_part[number] > 2 * len(members)
        largest_part[number] = 0  # so that it is looked at once
        if evidence[number] < STANDS_OUT or is_rind:
            evidence[number] = -inf
        elif above != NONE and evidence[above] >= STANDS_OUT:
            between = _within(nulls[above], chosen[above], members, groups[number])
            nested[number] = min(nested[number], between)
    return evidence
