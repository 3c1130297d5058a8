"""How alike two runs' clusters are, on the proteins that they share."""

from dataclasses import dataclass

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.errors import PpidbError
from ppidb.features.clustering.arrays import clusters_of
from ppidb.features.clustering.records import run_record
from ppidb.features.datasets.arrays import Names, positions, proteins_of
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import Step


@dataclass(frozen=True)
class Agreement(Step):
    kind = "agreement"

    run: str
    other_run: str

    def sources(self) -> list[Key]:
        return [Key("run", self.run), Key("run", self.other_run)]

    def version(self) -> int:
        return 3

    def store(self, con: Connection, result: None) -> None:
        from ppidb.algorithms.clustering.agreement import nmi, overlapping_nmi

        shared = con.arrays("FROM proteins_in_both($run, $other_run) ORDER BY ALL", self)
        if not (n := len(shared["protein"])):
            raise PpidbError(
                f"The runs {self.run} and {self.other_run} share no protein. Prepare both datasets "
                "with the same annotations or aliases."
            )
        (a, a_homes), (b, b_homes) = (
            _on(con, run, proteins)
            for run, proteins in zip((self.run, self.other_run), shared.values(), strict=True)
        )
        # That two runs leave a protein alone is no agreement, and modules leave nearly all.
        is_partial = any(run_record(con, run).holds_modules for run in (self.run, self.other_run))
        measures = {
            "nmi": None if is_partial else nmi(a_homes, b_homes),
            "overlapping_nmi": overlapping_nmi(a.without_singletons(), b.without_singletons()),
        }
        con.insert_row("run_agreement", **vars(self), shared_proteins=n, **measures)


def _on(con: Connection, run: str, shared: Names) -> tuple[Clusters, Clusters]:
    """A run's clusters cut down to some of its proteins; and the same, or a hierarchy's homes."""
    record = run_record(con, run)
    proteins = proteins_of(con, record.dataset)
    whole, node = clusters_of(con, run, proteins), positions(shared, proteins)

    def cut_down(clusters: Clusters) -> Clusters:
        return Clusters.from_sets(len(shared), (node[s][node[s] >= 0] for s in clusters.sets()))

    return cut_down(whole), cut_down(whole.homes() if record.nested else whole)
