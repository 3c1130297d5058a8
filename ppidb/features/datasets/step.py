"""Build a dataset from its recipe."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.graphs.graph import Graph
from ppidb.errors import PpidbError
from ppidb.features.datasets import checks
from ppidb.features.datasets.arrays import Names, numbered
from ppidb.features.datasets.merging import weigh_networks
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.terms import join_sources, propagate
from ppidb.features.inputs.records import stem
from ppidb.features.names import baits, matching
from ppidb.features.omics.match import match_every_table
from ppidb.features.sequences.linking import add_sequences
from ppidb.features.sources.linking import add_source
from ppidb.progress import task
from ppidb.store import omics
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.step import NamedStep

ONLY_IN_CATALOG = (
    "vocabularies",
    "baits",
    "published",
    "more_annotations",
    "hit_tables",
    "sequences",
)
FOLDS = "folds"  # in the column `test` of an evaluation, where datasets' names stand too


@dataclass(frozen=True)
class DatasetStep(NamedStep):
    kind = "dataset"

    recipe: Recipe

    def version(self) -> int:
        return 3

    def sources(self) -> list[Key]:
        return self.recipe.sources()

    def options(self) -> dict[str, Any]:
        return self.recipe.options()

    def completed(self, stored: dict[str, Any]) -> dict[str, Any]:
        return Recipe.stored(stored).options()

    def overwrites(self, con: Connection) -> bool:
        return self.name in omics.homes(con).values()

    def store(self, con: Connection, result: None) -> None:
        with task(f"Preparing {self.name}"):
            checks.inputs(con, self.recipe)
            con.spill_early()
            self._fill(con, self.recipe)
            for source in self.recipe.predict_from:
                add_source(con, self.name, source)
            if self.recipe.sequences:
                add_sequences(con, self.name, self.recipe.sequences)
            con.drop_temporary()
            match_every_table(con, self.name)

    def _fill(self, con: Connection, recipe: Recipe) -> None:
        dataset, filters = self.name, recipe.filters
        judge_rows(con, recipe)
        checks.row_filters(con, recipe)
        row = vars(recipe) | {"filters": filters.values(), "taxon": con.value("FROM chosen")}
        row = {name: value for name, value in row.items() if name not in ONLY_IN_CATALOG}
        row |= {"networks": recipe.edge_networks, "predict_from": recipe.further_sources}
        con.insert_row("dataset", dataset=dataset, **row)
        join_sources(con, dataset, recipe)
        if recipe.networks:
            self._choose_interactions(con, recipe)
            names = con.arrays("SELECT protein FROM kept_protein ORDER BY protein")["protein"]
            if len(recipe.edge_networks) > 1:
                weigh_networks(con, dataset, names)
            con.offer("position", _positions(con, dataset, names))
        else:
            con.script("datasets/genes", recipe, dataset=dataset)
        propagate(con, dataset, recipe, "FROM named SEMI JOIN kept_protein USING (protein)")
        con.script("datasets/annotations", recipe, filters, dataset=dataset)
        if recipe.networks:
            con.script("datasets/screens", recipe, filters, dataset=dataset)
            checks.screens(con, dataset)
            checks.names(con, dataset)
        if recipe.annotations:
            checks.annotations(con, dataset)
            checks.sources(con, dataset, recipe)
        if filters.proteins:
            propagate(con, dataset, recipe, "FROM unselected")
            con.script("datasets/unselected", dataset=dataset)

    def _choose_interactions(self, con: Connection, recipe: Recipe) -> None:
        dataset, filters = self.name, recipe.filters
        con.script("datasets/labels", recipe, filters)
        labels = baits.stated_labels(con)
        con.script("datasets/names", filters)
        matching.resolve_names(con, dataset)
        matching.notice_other_mammal(con, "the network", "SELECT name FROM wanted_name")
        baits.read_labels(con, labels)
        con.script("datasets/proteins")
        checks.partners(con)
        con.script("names/link")
        checks.lists(con, filters)
        con.script("datasets/interactions", recipe, filters, dataset=dataset)
        checks.interactions(con, dataset, filters)


def judge_rows(con: Connection, recipe: Recipe) -> None:
    """Fill the temporary table `source_row`, in which a row that is left out has a reason."""
    con.script(
        "datasets/rows",
        recipe,
        recipe.filters,
        networks=recipe.all_networks,
        n_edge_networks=len(recipe.edge_networks),
        network_scores=[recipe.filters.network_score.get(name) for name in recipe.all_networks],
    )


def _positions(con: Connection, dataset: str, names: Names) -> dict[str, Any]:
    from scipy.sparse.csgraph import connected_components

    kept = "SELECT protein FROM kept_protein"
    *ends, _ = numbered(con, dataset, "interaction", "protein_a, protein_b", kept, kept)
    graph = Graph.from_edges(len(names), np.column_stack(ends))
    components = Clusters.from_labels(connected_components(graph.adjacency())[1])
    return {
        "protein": names[components.node],
        "degree": graph.degrees()[components.node],
        "component": components.cluster + 1,
    }


def build(db: Store, recipe: Recipe, replace: bool = False, **naming: Any) -> str:
    """Build the dataset unless it exists, and return its name. `naming` is as in `NamedStep`."""
    if naming.get("name") == FOLDS:
        raise PpidbError(
            f"A dataset cannot be called {FOLDS}: evaluations use that name. Choose another."
        )
    suggestion = "+".join(map(stem, recipe.networks[:3])) or "genes"
    naming.setdefault("suggestion", suggestion + ("_" if suggestion == FOLDS else ""))
    return db.ensure(DatasetStep(recipe, replace=replace, **naming)).name
