"""How alike two runs' clusters are, on the proteins that they share."""

from dataclasses import dataclass

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.errors import PpidbError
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

    def store(self, con: Connection, result: None) -> None:
        from ppidb.algorithms.clustering.agreement import nmi, overlapping_nmi

        sides = [
            con.column(
                f"""WITH shared AS (
                        SELECT
                            {protein} AS protein,
                            row_number() OVER (ORDER BY shared.protein) - 1 AS node
                        FROM shared_proteins($run, $other_run) shared)
                    SELECT list(node) FROM cluster_member JOIN shared USING (protein)
                    WHERE run = ${run} GROUP BY cluster""",
                self,
            )
            for run, protein in (("run", "protein"), ("other_run", "other_protein"))
        ]
        n = len({node for nodes in sides[0] for node in nodes})
        if not n:
            raise PpidbError(
                f"The runs {self.run} and {self.other_run} share no protein. Prepare both datasets "
                "with the same annotations or aliases."
            )
        a, b = (Clusters.from_sets(n, sets) for sets in sides)
        measures = {"nmi": nmi(a, b), "overlapping_nmi": overlapping_nmi(a, b)}
        con.insert_row("run_agreement", **vars(self), shared_proteins=n, **measures)
