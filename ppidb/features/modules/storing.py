"""Write and read a run of modules."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.features.clustering.background import MEASURED, Background
from ppidb.features.clustering.records import stored_run
from ppidb.features.clustering.storing import Provenance, store_clusters, store_run
from ppidb.features.datasets.arrays import Names
from ppidb.features.omics.measure import Measure
from ppidb.store.connection import Connection
from ppidb.store.step import ensure_within

if TYPE_CHECKING:  # it imports numba, which a report has no use for
    from ppidb.algorithms.modules.parts import Module


@dataclass(frozen=True)
class Origin:
    """A row of `module_run`: what picked out a run's modules."""

    permutations: int
    list: str | None = None
    omics_table: str | None = None
    omics_column: str | None = None
    row_group: str | None = None
    read_as: str | None = None
    sign_from: str | None = None

    @property
    def measure(self) -> Measure | None:
        if self.omics_table is None or self.omics_column is None:
            return None
        return Measure(self.omics_table, self.omics_column, self.row_group, self.read_as)


def origin_of(con: Connection, run: str) -> Origin | None:
    return next(iter(con.all(Origin, "FROM module_run WHERE run = $run", run=run)), None)


@dataclass(frozen=True)
class Found:
    proteins: Names
    values: Floats  # NaN for a protein that could only have been a linker
    modules: list["Module"]
    tested: tuple[Ints, Names, Floats] | None  # positions in `modules`, terms, and p_shuffled

    def store(
        self, con: Connection, run: str, dataset: str, origin: Origin, provenance: Provenance
    ) -> None:
        """The modules are tested against the proteins with a value."""
        order = sorted(
            range(len(self.modules)),
            key=lambda i: (-len(self.modules[i].nodes), self.modules[i].nodes.tolist()),
        )
        number, sets = np.argsort(order) + 1, [self.modules[i].nodes for i in order]
        clusters = Clusters(
            len(self.proteins),
            np.repeat(np.arange(len(sets)), [len(nodes) for nodes in sets]),
            np.concatenate([np.empty(0, np.int64), *sets]),
        )
        store_run(con, run, dataset, provenance)
        store_clusters(con, run, self.proteins, clusters)
        con.insert_row("module_run", run=run, **vars(origin))
        has_value = ~np.isnan(self.values)
        values = {"protein": self.proteins[has_value], "value": self.values[has_value]}
        con.insert("module_value", values, run=run)
        if self.modules:
            columns = {
                name: [getattr(module, name) for module in self.modules]
                for name in ("direction", "evidence", "p_fwer")
            }
            linkers = [self.proteins[module.linkers].tolist() for module in self.modules]
            con.insert("module", columns | {"cluster": number, "linkers": linkers}, run=run)
        if self.tested:
            position, term, p = self.tested
            tests = {"cluster": number[position], "term": term, "p_shuffled": p}
            con.insert("module_term", tests, run=run)
        ensure_within(con, Background(stored_run(con, run), MEASURED))
