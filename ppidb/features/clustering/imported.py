"""Runs whose clusters come from a file, or from a run of another dataset."""

from dataclasses import dataclass
from typing import Any

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.features.clustering.records import run_record
from ppidb.features.clustering.storing import Provenance, store_clusters, store_run
from ppidb.features.datasets.arrays import positions, proteins_of
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.names import matching
from ppidb.progress import notice
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep


@dataclass(frozen=True)
class _TakenRun(NamedStep):
    kind = "run"

    dataset: str
    source: str

    def _store(self, con: Connection, groups: str, **provenance: Any) -> None:
        """`groups` is a query for each group's label and names, which are in `linked`."""
        if missing := con.value("SELECT count(*) - count(protein) FROM linked"):
            such = matching.examples(con, "SELECT name FROM linked WHERE protein IS NULL")
            notice(
                f"{missing:,} names in {self.source} are not in the dataset {self.dataset} and are "
                f"left out, such as {such}."
            )
        proteins = proteins_of(con, self.dataset)
        found = con.result(
            f"""SELECT DISTINCT label, protein FROM ({groups}) given(label, name)
                JOIN linked USING (name) WHERE protein IS NOT NULL ORDER BY ALL""",
            self,
        )
        found = found.assign(node=positions(proteins, found["protein"]))
        labels = {tuple(own["node"]): label for label, own in found.groups("label").items()}
        origin = Provenance(carried_from=self.source, **provenance)
        clusters = Clusters.from_sets(len(proteins), labels, nested=origin.nested)
        names = [labels.get(tuple(nodes)) for nodes in clusters.sets()]
        store_run(con, self.name, self.dataset, origin)
        store_clusters(con, self.name, proteins, clusters, names)


class ImportedRun(_TakenRun):
    """Loaded clusters, or a protein list as one cluster."""

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset), Key("input", self.source)]

    def store(self, con: Connection, result: None) -> None:
        matching.link_members(con, self.dataset, self.source)
        self._store(con, "SELECT group_id, member FROM group_member WHERE input = $source")


class CarriedRun(_TakenRun):
    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset), Key("run", self.source)]

    def store(self, con: Connection, result: None) -> None:
        old, members = run_record(con, self.source), "FROM cluster_member WHERE run = $source"
        networks = Recipe.of(con, old.dataset).networks
        names = f"SELECT protein {members}"
        matching.link_names(con, self.dataset, names, networks, source=self.source)
        matching.require_links(con, self.dataset, self.source)
        kept = ("algorithm", "graph", "parameters", "seed", "uses_annotations", "nested")
        groups = f"SELECT cluster::VARCHAR, protein {members}"
        self._store(con, groups, **{name: getattr(old, name) for name in kept})
