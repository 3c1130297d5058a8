"""Where things go in a picture: discs near those they interact with, and proteins within a disc.

Discs are laid out as a graph of their own and packed without overlap. A protein takes up about a
unit circle, and the same input always gives the same places.
"""

from collections.abc import Sequence

import igraph
import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from ppidb.algorithms.clustering.library import seeded_igraph
from ppidb.algorithms.graphs.graph import Floats, Ints

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
GAP = 0.55  # kept free around a disc
DENSITY = 0.68  # share of the map that discs and their gaps are meant to fill
CELLS = 220  # across the map's radius, in the grid that the packing searches
MOST_EXACT = 400  # members, beyond which a cluster gets a quicker layout
FEW_ALONE = 100  # clusters of one that are packed among the rest; more form a belt
COSTLY = range(500, 1001)  # discs, all of whose pairs igraph compares; for more it uses a grid
LINKS_EACH = 3  # a cluster's strongest links, which decide where it goes


def pack_discs(adjacency: csr_array, clusters: Sequence[Ints]) -> tuple[Floats, Ints]:
    """The centres of clusters, which may overlap and come largest first; and their strong links."""
    sizes = np.array([len(members) for members in clusters], np.int64)
    entries = np.repeat(np.arange(len(sizes)), sizes), np.concatenate([sizes[:0], *clusters])
    holds = csr_array((np.ones(sizes.sum()), entries), (len(sizes), adjacency.shape[0]))
    between = holds @ adjacency @ holds.T
    radii = radius_of(sizes)
    k = int((sizes > 1).sum())
    k = len(sizes) if len(sizes) - k <= FEW_ALONE else k
    centres = np.zeros((len(sizes), 2))
    links = _strongest_links(between[:k][:, :k], sizes[:k])
    if k:
        centres[:k] = _packed(_targets(links, radii[:k] + GAP), radii[:k] + GAP)
    extent = (np.hypot(*centres[:k].T) + radii[:k]).max(initial=0)
    centres[k:] = _belt(between[k:][:, :k] @ centres[:k], extent + 1.5)
    return centres, links


def pack_circles(radii: Floats, joined: Ints) -> Floats:
    """The centres of circles, which come largest first. Pairs that are often `joined` lie near."""
    n, (a, b) = len(radii), joined.T
    between = csr_array((np.ones(len(a)), (a, b)), (n, n))
    links = _strongest_links(between + between.T, np.ones(n, np.int64))
    return _packed(_targets(links, radii), radii)


def radius_of(size: ArrayLike) -> Floats:
    return np.sqrt(size) + 0.35


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _strongest_links(between: csr_array, sizes: Ints) -> Ints:
    a, b = (joined := between.tocoo()).coords
    strength = joined.data / np.sqrt(sizes[a] * sizes[b])
    order = np.lexsort((b, -strength, a))
    order = order[a[order] != b[order]]
    a, b = a[order], b[order]
    kept = np.arange(len(a)) - np.searchsorted(a, a) < LINKS_EACH
    return np.unique(np.sort(np.column_stack([a, b])[kept]), axis=0)


def _spread_evenly(points: Floats, areas: Floats) -> Floats:
    """Spread points over the unit disc, keeping their order by angle and by radius."""
    points = points - np.median(points, axis=0)

    def share_below(values: Floats) -> Floats:
        order = np.argsort(values.round(9), kind="stable")
        share = np.empty(len(order))
        share[order] = (areas[order].cumsum() - areas[order] / 2) / areas.sum()
        return share

    angle = 2 * np.pi * share_below(np.arctan2(points[:, 1], points[:, 0])) - np.pi
    return _polar(np.sqrt(share_below(np.hypot(*points.T))), angle)


def _force_directed(graph: igraph.Graph, rounds: int) -> Floats:
    with seeded_igraph(1):
        return np.array(graph.layout_fruchterman_reingold(niter=rounds).coords)


def _targets(links: Ints, radii: Floats) -> Floats:
    graph = igraph.Graph(len(radii), links.tolist())
    points = _force_directed(graph, 100 if len(radii) in COSTLY else 300)
    reach = np.sqrt((radii**2).sum() / DENSITY)
    return _spread_evenly(points, radii**2) * np.maximum(reach - 1.6 * radii, 0)[:, None]


def _packed(targets: Floats, radii: Floats) -> Floats:
    """Put each disc, largest first, on the free cell of a grid that is nearest its target."""
    reach = np.sqrt((radii**2).sum() / DENSITY)
    step = max(reach / CELLS, 0.2)
    half = int((1.5 * reach + 2 * radii[0]) / step)
    axis = np.arange(-half, half + 1) * step
    clearance = np.full((len(axis), len(axis)), np.inf)

    def window(point: Floats, span: float) -> tuple[tuple[slice, slice], Floats]:
        xs, ys = (slice(*np.searchsorted(axis, [c - span, c + span])) for c in point)
        return (xs, ys), np.hypot(axis[xs, None] - point[0], axis[ys] - point[1])

    centres = np.empty_like(targets)
    for i, (target, radius) in enumerate(zip(targets, radii, strict=True)):
        span = 2 * radius + step
        while True:
            (xs, ys), cost = window(target, span)
            cost += 0.5 * np.hypot(axis[xs, None], axis[ys])  # keeps it tight
            cost[clearance[xs, ys] < radius] = np.inf
            if np.isfinite(cost).any() or span > 4 * axis[-1]:
                break
            span *= 2
        x, y = np.unravel_index(cost.argmin(), cost.shape)
        centres[i] = axis[xs][x], axis[ys][y]
        near, distance = window(centres[i], 2 * radius + step)
        clearance[near] = np.minimum(clearance[near], distance - radius)
    return centres


def node_positions(adjacency: csr_array, members: Ints) -> Floats:
    """Members' offsets from the centre of their disc: a force layout, drawn towards even slots."""
    n = len(members)
    i = np.arange(n)
    if n <= 5:
        return _polar(np.sqrt(n) - 0.6 if n > 1 else 0, 2 * np.pi * i / n + 0.4)
    slots = _polar(np.sqrt((i + 0.5) / n), i * GOLDEN_ANGLE)
    ends = np.column_stack(adjacency[members][:, members].tocoo().coords)
    graph = igraph.Graph(n, ends[ends[:, 0] <= ends[:, 1]].tolist())
    if n > MOST_EXACT:
        points = _spread_evenly(_force_directed(graph, 150), np.ones(n))
    else:
        points = np.array(graph.layout_kamada_kawai(seed=(slots * np.sqrt(n)).tolist()).coords)
        points -= points.mean(axis=0)
        points /= np.hypot(*points.T).max() or 1
        _, slot = linear_sum_assignment(cdist(points, slots, "sqeuclidean"))
        points = 0.75 * slots[slot] + 0.25 * points
    return points * (np.sqrt(n) - 0.5) / np.hypot(*points.T).max()


def _belt(pulls: Floats, inner: float) -> Floats:
    """Slots in rings outside `inner`, each on the side to which its protein's partners pull."""
    n = len(pulls)
    rings = [np.empty((0, 2))]
    while (left := n - sum(map(len, rings))) > 0:
        count = min(left, max(int(2 * np.pi * inner / 2), 1))
        rings.append(_polar(inner, 2 * np.pi * (np.arange(count) + len(rings) / 2) / count))
        inner += 2
    slots = np.concatenate(rings)
    placed = np.empty((n, 2))
    wanted, offered = (
        np.argsort(np.arctan2(p[:, 1], p[:, 0]).round(9), kind="stable") for p in (pulls, slots)
    )
    placed[wanted] = slots[offered]
    return placed
