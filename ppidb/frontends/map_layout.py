"""A run laid out at every scale. The report and `figure` draw from the same layouts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.arrays import network_of, positions
from ppidb.frontends.layout import node_positions, pack_discs, radius_of
from ppidb.store.connection import Connection

WHOLE = 0  # stands for the whole run where a cluster's number is expected, and −n for region n
MOST_AS_NETWORK = 100  # members, above which a cluster that has parts is drawn by them


@dataclass(frozen=True)
class ClusterLayout:
    """The inside of a cluster, about the origin: its parts as discs, and its other proteins."""

    radius: float
    parts: list[int]
    centres: Floats
    links: Ints  # pairs of parts, by their positions, that are strongly joined
    proteins: Ints
    points: Floats


@dataclass(frozen=True)
class PlacedCluster:
    """A cluster's layout, moved and shrunk to its place in a picture."""

    cluster: int
    path: tuple[int, ...]  # the discs that lead to it; empty for the picture's own
    centre: Floats
    radius: float
    unit: float  # of its layout
    proteins: Ints
    points: Floats

    @property
    def colour_from(self) -> int:
        """Its outermost disc that is no region; or else WHOLE."""
        return next((number for number in self.path if number > WHOLE), WHOLE)


class MapLayout:
    def __init__(self, con: Connection, run: RunRecord) -> None:
        self.names, self.graph = network_of(con, run.dataset)
        self.adjacency = self.graph.unweighted().adjacency()
        query = "SELECT symbol FROM protein WHERE dataset = $dataset ORDER BY protein"
        self.symbols: list[str] = con.column(query, run)
        rows = con.arrays(
            """SELECT cluster, protein, coalesce(parent, 0) AS parent
               FROM cluster_member JOIN cluster USING (run, cluster)
               WHERE run = $run ORDER BY cluster, protein""",
            run,
        )
        nodes = positions(self.names, rows["protein"])
        numbers, starts = np.unique(rows["cluster"], return_index=True)
        self.members = {WHOLE: np.unique(nodes)}
        self.children: dict[int, list[int]] = defaultdict(list)
        for number, start, own in zip(numbers, starts, np.split(nodes, starts[1:]), strict=False):
            if len(own) > 1:
                self.members[int(number)] = own
                self.children[int(rows["parent"][start])].append(int(number))
        self._add_regions(con, run)
        self._layouts: dict[int, ClusterLayout] = {}

    def _add_regions(self, con: Connection, run: RunRecord) -> None:
        """Each is drawn with its clusters whole, and with its proteins that are in none."""
        rows = con.arrays("SELECT protein, region FROM region_member WHERE run = $run", run)
        self.region = np.zeros(len(self.names), np.int64)
        self.region[positions(self.names, rows["protein"])] = rows["region"]
        query = "SELECT cluster, -region FROM cluster WHERE run = $run AND region IS NOT NULL"
        holder, loose = dict(con.rows(query, run)), self.region.copy()
        for top in self.children.pop(WHOLE, []):
            self.children[holder.get(top, WHOLE)].append(top)
            loose[self.members[top]] = 0
        for region in (-np.unique(rows["region"])).tolist():
            held = (self.members[top] for top in self.children[region])
            own = np.unique(np.concatenate([np.flatnonzero(loose == -region), *held]))
            if len(own):
                self.members[region] = own
                self.children[WHOLE].append(region)
        self.children[WHOLE].sort(key=lambda part: -len(self.members[part]))

    def of(self, cluster: int) -> ClusterLayout:
        if cluster not in self._layouts:
            self._layouts[cluster] = self._lay_out(cluster)
        return self._layouts[cluster]

    def _lay_out(self, cluster: int) -> ClusterLayout:
        members, parts = self.members[cluster], self.children[cluster]
        if cluster > WHOLE and not (parts and len(members) > MOST_AS_NETWORK):
            radius, no_links = float(radius_of(len(members))), np.empty((0, 2), np.int64)
            points = node_positions(self.adjacency, members)
            return ClusterLayout(radius, [], np.empty((0, 2)), no_links, members, points)
        within = self.adjacency[members][:, members]
        sets = [np.searchsorted(members, self.members[part]) for part in parts]
        loose = np.setdiff1d(np.arange(len(members)), np.concatenate([members[:0], *sets]))
        centres, links = pack_discs(within, [*sets, *loose[:, None]])
        radii = radius_of([len(own) for own in sets] + [0] * len(loose))
        ends = np.concatenate([centres - radii[:, None], centres + radii[:, None], [[0, 0]]])
        centres -= (ends.min(axis=0) + ends.max(axis=0)) / 2
        radius = float((np.hypot(*centres.T) + radii).max(initial=0)) + 0.6
        k = len(parts)
        links = links[links.max(axis=1, initial=0) < k]
        return ClusterLayout(radius, parts, centres[:k], links, members[loose], centres[k:])

    def placed(self, cluster: int) -> Iterator[PlacedCluster]:
        """A cluster, then all the discs within it."""
        waiting = [(cluster, tuple[int, ...](), np.zeros(2), self.of(cluster).radius)]
        for number, path, centre, radius in waiting:
            inner = self.of(number)
            unit = radius / inner.radius
            yield PlacedCluster(
                number, path, centre, radius, unit, inner.proteins, centre + unit * inner.points
            )
            for part, offset in zip(inner.parts, inner.centres, strict=True):
                size = unit * float(radius_of(len(self.members[part])))
                waiting.append((part, (*path, part), centre + unit * offset, size))
