"""A list in the network: whether its genes interact, and their modules."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ppidb.algorithms.modules.shuffling import permutation_p
from ppidb.algorithms.workers import Workers
from ppidb.features.clustering.storing import Provenance
from ppidb.features.datasets.arrays import DatasetArrays, every_term
from ppidb.features.modules.storing import Found, Origin
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep


@dataclass(frozen=True)
class ListRun(NamedStep):
    kind = "run"
    computes = True

    dataset: str
    gene_list: str
    permutations: int
    seed: int

    def version(self) -> int:
        return 3

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset), Key("list", self.gene_list)]

    def options(self) -> dict[str, Any]:
        return {"permutations": self.permutations, "seed": self.seed}

    def read(self, con: Connection) -> Any:
        from ppidb.algorithms.modules.linking import Linking

        background = con.arrays(
            """SELECT node, protein IN (
                   SELECT protein FROM list_gene WHERE list = $gene_list AND protein NOTNULL
               ) AS is_hit
               FROM (SELECT protein, row_number() OVER (ORDER BY protein) - 1 AS node
                     FROM protein WHERE dataset = $dataset)
               SEMI JOIN (FROM list_background WHERE list = $gene_list) USING (protein)
               ORDER BY node""",
            self,
        )
        data = DatasetArrays.read(con, self.dataset, False)
        linking = con.cached(("linking", self.dataset), lambda: Linking(data.network))
        return data.proteins, linking, *background.values(), *every_term(con, self.dataset)

    def compute(self, arrays: Any, workers: Workers) -> Any:
        from ppidb.algorithms.modules.random_lists import RandomLists

        proteins, linking, nodes, is_hit, terms, carriers = arrays
        random, hits = RandomLists.like(linking, nodes, is_hit, self.seed), nodes[is_hit]
        (n_edges,) = linking.edges_among(hits[None])
        drawn = random.edges(self.permutations, workers)
        connectivity = {
            "n_proteins": len(hits),
            "n_interactions": int(n_edges),
            "expected": float(drawn.mean()),
            "p": float(permutation_p(n_edges, drawn)),
        }
        values = np.full(len(proteins), np.nan)
        values[nodes] = is_hit
        modules, tested = linking.modules(hits, self.seed), None
        if modules and len(terms):
            module, term, p = random.test_terms(hits, modules, carriers.against(nodes), workers)
            tested = module, terms[term], p
        return Found(proteins, values, modules, tested), connectivity

    def store(self, con: Connection, result: Any) -> None:
        found, connectivity = result
        origin = Origin(self.permutations, list=self.gene_list)
        found.store(con, self.name, self.dataset, origin, Provenance("hits", seed=self.seed))
        con.insert_row("list_connectivity", list=self.gene_list, run=self.name, **connectivity)
