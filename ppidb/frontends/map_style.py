"""What a picture of a run shows beside its layout: names, colours, marks and a ranking."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.arrays import positions
from ppidb.features.modules.storing import origin_of
from ppidb.features.omics.measure import Measure
from ppidb.features.outputs import Row
from ppidb.frontends.colouring import ColourScale
from ppidb.frontends.map_layout import MapLayout
from ppidb.frontends.network import GREY, colour_of
from ppidb.store.connection import Connection


@dataclass
class MapStyle:
    con: Connection
    run: RunRecord
    measure: Measure | None = None
    highlighted: Sequence[str] = ()

    @cached_property
    def layout(self) -> MapLayout:
        return MapLayout(self.con, self.run)

    @cached_property
    def clusters(self) -> dict[int, Row]:
        """Those of two or more. Unlabelled ones are grey, unless all are."""
        rows = self.con.dicts(
            """SELECT cluster, size, label, name, term, hits, log10_p, q, stability, fdr, region,
                   label_from, source_name, parent
               FROM (FROM cluster_label WHERE run = $run AND size > 1)
               JOIN (SELECT cluster, source_name, parent FROM cluster WHERE run = $run)
                   USING (cluster)
               ORDER BY cluster""",
            self.run,
        )
        is_labelled = any(row["label"] for row in rows)
        return {
            row["cluster"]: row
            | {"colour": colour_of(row["cluster"]) if row["label"] or not is_labelled else GREY}
            for row in rows
        }

    @cached_property
    def regions(self) -> dict[int, Row]:
        """By their negative numbers, as in the layout."""
        query = "SELECT -region AS cluster, size, label, name, n_clusters FROM regions($run)"
        return {
            row["cluster"]: row | {"colour": colour_of(-row["cluster"]) if row["label"] else GREY}
            for row in self.con.dicts(query, self.run)
            if row["cluster"] in self.layout.members
        }

    @cached_property
    def discs(self) -> dict[int, Row]:
        return self.regions | self.clusters

    @cached_property
    def modules(self) -> dict[int, Row]:
        rows = self.con.dicts("SELECT * EXCLUDE (run) FROM module WHERE run = $run", self.run)
        return {row.pop("cluster"): row | {"linkers": self.nodes(row["linkers"])} for row in rows}

    @cached_property
    def colouring(self) -> ColourScale | None:
        """By the measure; or else by the values that chose the modules, over their own range."""
        names = self.layout.names
        if self.measure:
            return ColourScale.read(self.con, self.run.dataset, self.measure, names)
        if not (origin := origin_of(self.con, self.run.run)) or not origin.omics_column:
            return None
        query = "SELECT DISTINCT protein, value FROM module_member WHERE run = $run"
        found = dict(self.con.rows(query, self.run))
        values = np.array([found.get(name) for name in names], float)
        return ColourScale.of(origin.omics_column, values, origin.read_as)

    @cached_property
    def scores(self) -> dict[int, Row]:
        """Each cluster's rank test, the strongest first. `side` is NULL unless significant."""
        if not self.measure:
            return {}
        rows = self.con.dicts(
            """SELECT cluster, n_measured, median, direction, ranks, log10_p, q,
                   overlaps_stronger_cluster,
                   CASE WHEN q < default_fdr() THEN coalesce(direction, ranks) END AS side
               FROM ranked_clusters($run, $table, $column, rows := $rows)""",
            self.run,
            self.measure,
        )
        return {row.pop("cluster"): row for row in rows}

    @property
    def ranked(self) -> list[int]:
        """The clusters whose rank test is significant, unless they overlap a stronger one."""
        return [
            n
            for n, row in self.scores.items()
            if row["side"] and not row["overlaps_stronger_cluster"]
        ]

    def nodes(self, proteins: Sequence[str]) -> list[int]:
        return positions(self.layout.names, np.array(proteins, object)).tolist()
