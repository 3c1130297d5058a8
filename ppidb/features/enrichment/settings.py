"""The choices that a run's tests use. Each is a step, so what was counted under it goes with it."""

from dataclasses import dataclass
from typing import Any

from ppidb.features.clustering.records import OfRun
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.step import propagate
from ppidb.features.names import matching
from ppidb.progress import notice
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection


@dataclass(frozen=True)
class Setting:
    """A row of `enrichment_setting`."""

    background: str
    background_checksum: str | None
    min_term_size: int
    max_term_size: int | None
    significance: str
    alpha: float
    permutations: int
    permutation_seed: int | None

    @property
    def rule(self) -> str:
        return f"{self.significance} < {self.alpha:g}"


def setting_of(con: Connection, run: str) -> Setting:
    return con.one(Setting, "FROM enrichment_setting WHERE run = $run", run=run)


def family_of(run: str) -> list[Key]:
    """The settings that decide which tests there are, and their p."""
    return [Key("background", run), Key("term_sizes", run)]


def settings_of(run: str) -> list[Key]:
    """The settings that decide which terms are significant."""
    return [*family_of(run), Key("significance", run)]


@dataclass(frozen=True)
class Background(OfRun):
    kind = "background"

    background: str
    checksum: str | None  # of a protein list; None for all and annotated

    def sources(self) -> list[Key]:
        return super().sources() + [Key("input", self.background)] * bool(self.checksum)

    def options(self) -> dict[str, Any]:
        return {"background": self.background, "checksum": self.checksum}

    def store(self, con: Connection, result: None) -> None:
        con.execute(
            """UPDATE enrichment_setting
               SET background = $background, background_checksum = $checksum
               WHERE run = $run""",
            self,
        )
        if self.checksum:
            self._store_list(con)
        elif self.background == "annotated":
            con.execute(
                """INSERT INTO background_change (run, protein)
                   SELECT $run, protein FROM protein WHERE dataset = $dataset AND n_terms = 0""",
                self,
            )

    def _store_list(self, con: Connection) -> None:
        matching.link_members(con, self.dataset, self.background)
        propagate(con, Recipe.of(con, self.dataset), "FROM linked WHERE protein IS NULL")
        con.script("enrichment/background", self)
        ((left_out, added),) = con.rows(
            """SELECT count(*) - count(added_terms), count(added_terms) FROM background_change
               WHERE run = $run""",
            self,
        )
        notice(
            f"The background is {self.background}: {added:,} of its proteins are outside the "
            f"network, and {left_out:,} of the network's are not in it, so they are left out of "
            "the tests."
        )


@dataclass(frozen=True)
class TermSizes(OfRun):
    kind = "term_sizes"

    least: int
    most: int | None

    def options(self) -> dict[str, Any]:
        return {"least": self.least, "most": self.most}

    def store(self, con: Connection, result: None) -> None:
        con.execute(
            """UPDATE enrichment_setting SET min_term_size = $least, max_term_size = $most
               WHERE run = $run""",
            self,
        )


@dataclass(frozen=True)
class Significance(OfRun):
    kind = "significance"

    significance: str
    alpha: float

    def sources(self) -> list[Key]:
        return super().sources() + [Key("permutations", self.run)] * (self.significance == "p_fwer")

    def options(self) -> dict[str, Any]:
        return {"significance": self.significance, "alpha": self.alpha}

    def store(self, con: Connection, result: None) -> None:
        con.execute(
            """UPDATE enrichment_setting SET significance = $significance, alpha = $alpha
               WHERE run = $run""",
            self,
        )
