"""Set the pairs of two sides beside each other, and test their counts or intensities."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from ppidb.algorithms.graphs.graph import Floats
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.diffs.sides import Side, conditions_of
from ppidb.features.names.matching import examples
from ppidb.progress import task
from ppidb.prose import choices
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep

DRAFTED = ("diff_protein", "diff_bait", "diff_pair")
# Every row with replicates shows the depth and the dispersion; those that pass are tested.
COUNTS = """
    SELECT id, dense_rank() OVER (ORDER BY bait) - 1 AS bait, in_a OR in_b AS passes,
        in_a = in_b AS alike, replicates_a, replicates_b
    FROM compared WHERE is_counted ORDER BY id"""
INTENSITIES = """
    SELECT list(id ORDER BY id) AS id, list(in_a OR in_b ORDER BY id) AS passes,
        list(in_a = in_b ORDER BY id) AS alike,
        list(intensities_a ORDER BY id) AS a, list(intensities_b ORDER BY id) AS b
    FROM compared WHERE is_measured GROUP BY bait, len(intensities_a), len(intensities_b)"""
TESTED = ("id", "alpha", "beta", "log2_change", "depth_ratio", "p")

Columns = dict[str, Any]


@dataclass(frozen=True)
class Compared:
    """A diff before it is stored: the rows of each table, and the counts to test."""

    has_baits: bool
    tables: dict[str, Columns]
    counts: Columns
    intensities: list[Columns]  # of each bait


@dataclass(frozen=True)
class DiffStep(NamedStep):
    kind = "diff"
    computes = True

    a: Side
    b: Side

    def sources(self) -> list[Key]:
        return [Key("dataset", name) for name in dict.fromkeys((self.a.dataset, self.b.dataset))]

    def options(self) -> dict[str, Any]:
        return {
            f"{part}_{letter}": value
            for letter, side in (("a", self.a), ("b", self.b))
            for part, value in vars(side).items()
        }

    def read(self, con: Connection) -> Compared:
        conditions = [
            [side.condition] if side.condition else conditions_of(con, side.dataset)
            for side in (self.a, self.b)
        ]
        own = {"diff": self.name, "has_baits": all(conditions)}
        by_condition = max(map(len, conditions)) > 1
        with task(f"Comparing {self.a} with {self.b}"):
            con.drop_temporary()
            for table in DRAFTED:  # a temporary table hides the stored one of its name
                con.execute(f"CREATE TEMP TABLE {table} AS FROM {table} LIMIT 0")
            for letter, side in (("a", self.a), ("b", self.b)):
                con.script("diffs/match", side, **own)
                con.script("diffs/side", side, **own, side=letter, by_condition=by_condition)
            con.script("diffs/pairs", **own)
            self._require_overlap(con, conditions if own["has_baits"] else None)
            tables = {table: con.arrow(f"FROM {table}") for table in (*DRAFTED, "compared")}
            compared = Compared(all(conditions), tables, con.arrays(COUNTS), con.dicts(INTENSITIES))
            con.drop_temporary()
        return compared

    def compute(self, compared: Compared, workers: Workers) -> tuple[Compared, Columns]:
        with task("Testing the counts"):
            if compared.intensities:
                return compared, _intensity_tests(compared.intensities)
            return compared, _count_tests(compared.counts)

    def store(self, con: Connection, result: tuple[Compared, Columns]) -> None:
        compared, tests = result
        con.insert_row("diff", diff=self.name, has_baits=compared.has_baits, **self.options())
        for table in DRAFTED:
            columns = {name: own for name, own in compared.tables[table].items() if name != "diff"}
            con.insert(table, columns, diff=self.name)
        with con.staged("compared", compared.tables["compared"]), con.staged("count_test", tests):
            con.script("diffs/store", diff=self.name)

    def _require_overlap(self, con: Connection, conditions: list[list[str]] | None) -> None:
        if conditions and not con.rows("FROM paired_bait WHERE run_in_a AND run_in_b"):
            query = "SELECT bait FROM side_bait WHERE side = $side"
            a, b = (examples(con, query, side=side) for side in "ab")
            raise PpidbError(
                f"No bait was run on both sides, so no pair can be compared. {self.a} has baits "
                f"like {a}, and {self.b} has {b}; their conditions are "
                f"{' and '.join(map(choices, conditions))}. `ppidb load baits` says which labels "
                "are one gene."
            )
        if not conditions and not con.rows(
            "FROM diff_pair WHERE diff = $name AND absence_reason IS NULL LIMIT 1", self
        ):
            query = "SELECT protein_a FROM side_edge WHERE side = $side"
            a, b = (examples(con, query, side=side) for side in "ab")
            raise PpidbError(
                f"No pair has both proteins on both sides. {self.a} has names like {a}, and "
                f"{self.b} has {b}. Prepare both with annotations or --aliases that map one kind "
                "to the other."
            )


def _padded(replicates: Iterable[Any]) -> Floats:
    """A row of counts for each pair. Those with fewer replicates than others end in NaN."""
    return np.array(list(zip_longest(*replicates, fillvalue=np.nan)), float).T


def _count_tests(rows: Columns) -> Columns:
    from ppidb.algorithms import counts

    if not len(rows["id"]):
        return dict.fromkeys(TESTED, np.empty(0))
    a, b = (_padded(rows[f"replicates_{side}"]) for side in "ab")
    fitted, passes = counts.fit(a, b, rows["bait"], rows["alike"]), rows["passes"]
    columns = vars(fitted) | {"id": rows["id"], "depth_ratio": fitted.depth_ratio[rows["bait"]]}
    columns = {name: values[passes] for name, values in columns.items()}
    totals = [np.nansum(side[passes], axis=1).astype(np.int64) for side in (a, b)]
    return columns | {"p": counts.p_values(totals[0], totals[1], columns["alpha"], columns["beta"])}


def _intensity_tests(baits: list[Columns]) -> Columns:
    from ppidb.algorithms.pulldowns.change import change

    parts = []
    for bait in baits:
        passes = np.array(bait["passes"])
        found = vars(change(*(np.array(bait[name]) for name in ("a", "b", "alike"))))
        columns = dict.fromkeys(TESTED, np.nan) | found | {"id": bait["id"]}
        parts.append({n: np.broadcast_to(own, passes.shape)[passes] for n, own in columns.items()})
    return {name: np.concatenate([part[name] for part in parts]) for name in TESTED}
