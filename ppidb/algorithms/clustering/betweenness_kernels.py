"""Compiled loops that compute edge betweenness and update it when an edge is cut.

Scores accumulate as in Brandes (2001, J. Math. Sociol. 25:163), with trees folded into their
roots (Baglioni et al. 2012, ASONAM). A node's "flow" is what each single shortest path to it
carries, so passing it back towards the source takes no division.

The kernels share one file because numba's cache does not notice changes to a callee elsewhere.
"""

from typing import Any

import numpy as np

from ppidb.algorithms.clustering.betweenness_state import (
    UNREACHED,
    Network,
    Pairs,
    Scores,
    Scratch,
    Search,
    Tally,
    kernel,
    subroutine,
)
from ppidb.algorithms.graphs.graph import Floats, Ints

TIE_TOLERANCE = 1e-9
# Scores are computed afresh before rounding could reach about a hundredth of the tolerance.
MAX_WEAR = 1e5
# Work is counted roughly in rerouted pairs. This much is worth handing to another thread.
WORK_PER_LANE = 4000

# Why `cut_edges` returned.
PAUSED, WORN, HEAVY = range(3)

# Path counts below this are held exactly.
EXACT = 2.0**53
UNSEEN = 2**32 - 1
NOBODY = np.int64(-1)


@subroutine
def _demote(net: Network, node: int, neighbour: int, stop: int) -> None:
    """Move a neighbour to the slot before `stop`, keeping the others in order."""
    slot = np.int64(net.start[node])
    while net.neighbour[slot] != neighbour:
        slot += 1
    edge = net.edge[slot]
    for k in range(slot, stop - 1):
        net.neighbour[k] = net.neighbour[k + 1]
        net.edge[k] = net.edge[k + 1]
    net.neighbour[stop - 1] = neighbour
    net.edge[stop - 1] = edge


@subroutine
def _fold(net: Network, node: int) -> None:
    """Fold a leaf of the core into its neighbour, and so on while that leaves another leaf."""
    while net.core_stop[node] == net.start[node] + 1:
        parent: Any = np.int64(net.neighbour[net.start[node]])
        _demote(net, parent, node, np.int64(net.core_stop[parent]))
        net.core_stop[parent] -= 1
        net.core_stop[node] -= 1
        net.parent[node] = parent
        net.mass[parent] += net.mass[node]
        node = parent


@kernel
def fold_trees(net: Network) -> None:
    for node in range(len(net.start)):
        _fold(net, node)


@subroutine
def _unlink(net: Network, node: int, neighbour: int, in_core: bool) -> None:
    """Drop one end of an edge. If the neighbour was folded into this node, its mass leaves."""
    _demote(net, node, neighbour, np.int64(net.stop[node]))
    net.stop[node] -= 1
    if in_core:
        net.core_stop[node] -= 1
    elif net.parent[neighbour] == node:
        net.parent[neighbour] = NOBODY
        while node != NOBODY:
            net.mass[node] -= net.mass[neighbour]
            node = net.parent[node]


@subroutine
def _explore(
    net: Network, pairs: Pairs, search: Search, stop: np.ndarray, root: int, rival: int
) -> bool:
    """Search from `root`, through each node's slots before `stop`.

    Given a rival, keep to the nodes nearer to the root, and say whether any other was met.
    """
    size, order, children, depth, paths, tail, slot = search
    for i in range(size[0]):
        depth[order[i]] = UNSEEN
    from_rival = pairs.distance[0 if rival == NOBODY else pairs.row[rival] :]
    order[0], depth[root], paths[root] = root, 0, 1.0
    i, nodes, arcs, met = 0, 1, 0, False
    while i < nodes:
        x = order[i]
        children[i] = nodes
        below, paths_here = depth[x] + 1, paths[x]
        for k in range(net.start[x], stop[x]):
            y = net.neighbour[k]
            if depth[y] < below:
                continue
            if depth[y] == UNSEEN:
                if rival != NOBODY and from_rival[y] <= below:
                    met = True
                    continue
                order[nodes], depth[y], paths[y] = y, below, 0.0
                nodes += 1
            paths[y] += paths_here
            tail[arcs], slot[arcs] = x, k
            arcs += 1
        i += 1
    children[nodes] = nodes
    size[0], size[1] = nodes, arcs
    return met


@subroutine
def _spread(net: Network, search: Search, tally: Tally) -> None:
    """Carry the nodes' flows back to the root of a search, adding them to the edges passed."""
    change, flow = tally
    for arc in range(search.size[1] - 1, -1, -1):
        x, k = search.tail[arc], search.slot[arc]
        carried = flow[net.neighbour[k]]
        change[net.edge[k]] += search.paths[x] * carried
        flow[x] += carried
    for i in range(search.size[0]):
        flow[search.order[i]] = 0.0


@kernel
def measure(net: Network, pairs: Pairs, search: Search, tally: Tally, sources: Ints) -> None:
    """Fill the sources' rows of `pairs`, and tally their half of the core's betweenness."""
    for source in sources:
        _explore(net, pairs, search, net.core_stop, source, np.int64(NOBODY))
        distance, paths = pairs.distance[pairs.row[source] :], pairs.paths[pairs.row[source] :]
        for i in range(search.size[0]):
            t = search.order[i]
            distance[t], paths[t] = search.depth[t], search.paths[t]
            tally.flow[t] = 0.5 * net.mass[source] * net.mass[t] / paths[t]
        _spread(net, search, tally)


@subroutine
def _enqueue(work: Scratch, entry: int, node: int, distance: int) -> None:
    work.waiting[entry], work.following[entry] = node, work.first[distance]
    work.first[distance] = entry


@subroutine
def _withdraw(
    net: Network, pairs: Pairs, near: Search, far: Search, tally: Tally, work: Scratch, source: int
) -> tuple[int, int]:
    """Take back the flow on the source's paths through the cut edge.

    Their targets form a subtree of the far search. Most have other paths as short, which now
    carry more. The rest are listed as `stranded`. Returns the counts of all and of those.
    """
    distance, paths = pairs.distance[pairs.row[source] :], pairs.paths[pairs.row[source] :]
    targets = work.targets
    across, paths_to_cut, mass = near.depth[source] + 1, near.paths[source], net.mass[source]
    targets[0] = 0
    i, count, stranded, withdrawn = 0, 1, 0, 0.0
    while i < count:
        place = targets[i]
        t = far.order[place]
        demand = mass * net.mass[t]
        share = demand / paths[t]
        withdrawn += share * far.paths[t]
        tally.flow[t] -= share * paths_to_cut
        below = across + far.depth[t] + 1
        for child in range(far.children[place], far.children[place + 1]):
            targets[count] = child
            count += distance[far.order[child]] == below
        targets[i], work.queued[t] = t, True
        i += 1
        surviving = paths[t] - paths_to_cut * far.paths[t]
        if surviving > 0 and paths[t] < EXACT:
            paths[t] = pairs.paths[pairs.row[t] + source] = surviving
            work.flow[t] = demand / surviving - share
        else:
            work.stranded[stranded], work.old_distance[t], work.old_share[t] = t, distance[t], share
            distance[t] = UNREACHED
            stranded += 1
    tally.flow[source] -= withdrawn
    return count, stranded


@subroutine
def _repair(net: Network, pairs: Pairs, work: Scratch, source: int, count: int) -> None:
    """Find new shortest paths to the stranded targets, nearest first."""
    distance, paths = pairs.distance[pairs.row[source] :], pairs.paths[pairs.row[source] :]
    entries, level, deepest = 0, UNREACHED, 0
    for i in range(count):
        t = work.stranded[i]
        nearest = UNREACHED
        for k in range(net.start[t], net.core_stop[t]):
            nearest = min(nearest, distance[net.neighbour[k]])
        if nearest < UNREACHED - 1:
            distance[t] = nearest + 1
            level, deepest = min(level, nearest + 1), max(deepest, nearest + 1)
            entries += 1
            _enqueue(work, entries, t, nearest + 1)

    while count or level <= deepest:
        entry, work.first[level] = work.first[level], 0
        while entry:
            t, entry = work.waiting[entry], work.following[entry]
            if distance[t] != level:
                continue
            total = 0.0
            for k in range(net.start[t], net.core_stop[t]):
                y = net.neighbour[k]
                total += paths[y] * (distance[y] == level - 1)
                if distance[y] > level + 1:
                    distance[y] = level + 1
                    entries += 1
                    _enqueue(work, entries, y, level + 1)
            mirror = pairs.row[t] + source
            paths[t], pairs.paths[mirror], pairs.distance[mirror] = total, total, level
            # A target whose count was inexact may be no farther, its paths keeping their share.
            kept = work.old_share[t] * (work.old_distance[t] == level)
            work.flow[t] = net.mass[source] * net.mass[t] / total - kept
            count -= 1
        level += 1


@subroutine
def _deliver(
    net: Network, pairs: Pairs, change: Floats, work: Scratch, source: int, count: int
) -> None:
    """Carry the targets' added flows back to the source, adding them to the edges passed."""
    distance, paths = pairs.distance[pairs.row[source] :], pairs.paths[pairs.row[source] :]
    flow, queued = work.flow, work.queued
    entries, deepest = count, 0
    for i in range(count):
        t = work.targets[i]
        deepest = max(deepest, distance[t])
        _enqueue(work, i + 1, t, distance[t])

    for level in range(deepest, 1, -1):
        entry, work.first[level] = work.first[level], 0
        while entry:
            x, entry = work.waiting[entry], work.following[entry]
            carried, flow[x], queued[x] = flow[x], 0.0, False
            # While path counts are exact, the scan can stop once all are accounted for.
            missing = paths[x] if paths[x] < EXACT else np.inf
            for k in range(net.start[x], net.core_stop[x]):
                y = net.neighbour[k]
                if distance[y] == level - 1:
                    change[net.edge[k]] += paths[y] * carried
                    flow[y] += carried
                    if level > 2 and not queued[y]:
                        queued[y] = True
                        entries += 1
                        _enqueue(work, entries, y, level - 1)
                    missing -= paths[y]
                    if missing == 0.0:
                        break

    for k in range(net.start[source], net.core_stop[source]):
        y = net.neighbour[k]
        change[net.edge[k]] += flow[y]
        flow[y] = 0.0


@kernel
def reroute(
    net: Network,
    pairs: Pairs,
    near: Search,
    far: Search,
    tally: Tally,
    work: Scratch,
    lane: int,
    lanes: int,
) -> None:
    """Reroute the paths that crossed the cut edge, for one lane's share of the near side.

    Lanes can run at once: a source reads only its own row, and writes only its own pairs.
    """
    for i in range(lane, near.size[0], lanes):
        source = near.order[i]
        count, stranded = _withdraw(net, pairs, near, far, tally, work, source)
        _repair(net, pairs, work, source, stranded)
        _deliver(net, pairs, tally.change, work, source, count)


@kernel
def merge(total: Tally, part: Tally) -> None:
    """Move one tally into another."""
    for sums, values in ((total.change, part.change), (total.flow, part.flow)):
        for i in range(len(values)):
            sums[i] += values[i]
            values[i] = 0.0


@subroutine
def _separate(side: Search, tally: Tally, others: int) -> None:
    """Take back the flow between one side of a cut bridge and the `others` beyond it."""
    for i in range(side.size[0]):
        x = side.order[i]
        tally.flow[x] = -others / side.paths[x]


@subroutine
def _apply(scores: Scores, change: Floats) -> tuple[float, float]:
    """Apply the changes. Returns the highest score and the highest wear, both over weight."""
    _, betweenness, scale, wear = scores
    for e in range(len(change)):
        wear[e] += (betweenness[e] + abs(change[e])) * (change[e] != 0.0)
        betweenness[e] += change[e]
        change[e] = 0.0
    highest, worst, total = 0.0, 0.0, 0.0
    for e in range(len(change)):
        highest = max(highest, betweenness[e] * scale[e])
        worst = max(worst, wear[e] * scale[e])
        total += betweenness[e]
    # Path counts that have overflowed leave NaN, which `max` would hide.
    return highest, worst if np.isfinite(total) else np.inf


@kernel
def cut_edges(
    net: Network,
    pairs: Pairs,
    scores: Scores,
    one: Search,
    other: Search,
    tally: Tally,
    work: Scratch,
    cut: Ints,
    cut_betweenness: Floats,
    budget: float,
) -> tuple[int, int, float]:
    """Cut the highest edge repeatedly, until `cut` is full or `budget` work is done.

    Returns the number cut, the reason for stopping and the last cut's work. After HEAVY, the
    caller must `reroute` the last cut, from the smaller of the two searches, into `tally`.
    Each round starts by finishing the previous cut, which the searches still describe.
    """
    steps, load = 0, 0.0
    while steps < len(cut) and budget > 0:
        for side in (one, other):
            _spread(net, side, tally)
        for side in (one, other):
            if side.size[0]:
                _fold(net, np.int64(side.order[0]))
        highest, worst = _apply(scores, tally.change)
        if worst > MAX_WEAR * highest:
            return steps, WORN, load
        e = 0
        while scores.betweenness[e] * scores.scale[e] < highest * (1 - TIE_TOLERANCE):
            e += 1
        cut[steps], cut_betweenness[steps], scores.scale[e] = e, scores.betweenness[e], 0.0
        steps += 1
        budget -= len(tally.change) / 10

        u, v = scores.ends[e, 0], scores.ends[e, 1]
        in_core = net.parent[u] != v and net.parent[v] != u
        _unlink(net, u, v, in_core)
        _unlink(net, v, u, in_core)
        if in_core and _explore(net, pairs, one, net.core_stop, u, v):
            _explore(net, pairs, other, net.core_stop, v, u)
            near, far = (one, other) if one.size[0] <= other.size[0] else (other, one)
            load = scores.betweenness[e] + 10 * near.size[0]
            if load >= 2 * WORK_PER_LANE:
                return steps, HEAVY, load
            reroute(net, pairs, near, far, tally, work, np.int64(0), np.int64(1))
            budget -= load
        else:
            _explore(net, pairs, one, net.stop, u, np.int64(NOBODY))
            _explore(net, pairs, other, net.stop, v, np.int64(NOBODY))
            _separate(one, tally, other.size[0])
            _separate(other, tally, one.size[0])
    return steps, PAUSED, load
