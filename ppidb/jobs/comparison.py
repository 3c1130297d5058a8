"""Set a run against known complexes, or against another run."""

from typing import Any

import numpy as np

from ppidb.algorithms.clustering.agreement import nmi, overlapping_nmi
from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.errors import PpidbError
from ppidb.jobs import matching
from ppidb.progress import notice
from ppidb.store.connection import Connection


def pair_complexes(con: Connection, run: dict[str, Any], complexes: str) -> None:
    """Match the complexes to the run's dataset, and find their best pairing with its clusters."""
    from scipy.optimize import linear_sum_assignment

    where = {"run": run["run"], "dataset": run["dataset"], "complexes": complexes}
    if con.rows("FROM complex_pairing WHERE run = $run AND complexes = $complexes", **where):
        return
    if not con.rows(
        "FROM complex_protein WHERE dataset = $dataset AND complexes = $complexes LIMIT 1", **where
    ):
        matching.link_members(con, run["dataset"], complexes)
        con.script("run/complexes", **where)
        found = con.value(
            "SELECT count(*) FROM known_complex WHERE dataset = $dataset AND complexes = "
            "$complexes",
            **where,
        )
        if not found:
            raise PpidbError(
                f"The complexes in {complexes} are of another organism than the dataset "
                f"{run['dataset']}."
            )
        listed = con.value(
            "SELECT count(DISTINCT group_id) FROM group_member WHERE input = $complexes", **where
        )
        notice(f"{found:,} of the {listed:,} complexes in {complexes} have members in the dataset.")
    pairs = con.arrays(
        """SELECT dense_rank() OVER (ORDER BY cluster) AS i,
               dense_rank() OVER (ORDER BY complex) AS j, overlap
           FROM complex_overlap
           WHERE run = $run AND complexes = $complexes AND cluster_size >= 3
               AND complex_size >= 3""",
        **where,
    )
    overlap = np.zeros((pairs["i"].max(initial=0), pairs["j"].max(initial=0)))
    overlap[pairs["i"] - 1, pairs["j"] - 1] = pairs["overlap"]
    total = overlap[linear_sum_assignment(overlap, maximize=True)].sum()
    con.execute(
        "INSERT INTO complex_pairing VALUES ($run, $complexes, $total)", **where, total=float(total)
    )


def agreement(con: Connection, run: str, other: str) -> dict[str, Any]:
    """How alike two runs' clusters are, on the proteins that they share."""
    sides = []
    for name, column in ((run, "protein"), (other, "other_protein")):
        sides.append(
            con.column(
                f"""WITH shared AS (
                        SELECT {column} AS protein,
                            row_number() OVER (ORDER BY shared.protein) - 1 AS node
                        FROM shared_proteins($run, $other) shared)
                    SELECT list(node) FROM cluster_member JOIN shared USING (protein)
                    WHERE run = $name GROUP BY cluster""",
                run=run,
                other=other,
                name=name,
            )
        )
    n = len({node for nodes in sides[0] for node in nodes})
    if not n:
        raise PpidbError(
            f"The runs {run} and {other} share no protein. Prepare both datasets with the "
            "same annotations or aliases."
        )
    a, b = (Clusters.from_sets(n, sets) for sets in sides)
    return {
        "run": run,
        "other_run": other,
        "shared_proteins": n,
        "nmi": nmi(a, b),
        "overlapping_nmi": overlapping_nmi(a, b),
    }
