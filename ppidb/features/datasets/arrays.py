"""A dataset as arrays, for the code that never sees a connection."""

from dataclasses import dataclass, replace
from itertools import repeat
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ppidb.algorithms.graphs.graph import Graph, Ints
from ppidb.store.connection import Connection

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from ppidb.algorithms.modules.surprise import Carriers

Names = NDArray[np.object_]


def positions(names: Names, wanted: ArrayLike) -> Ints:
    """Where each wanted name stands among `names`; −1 if it does not."""
    places = {name: place for place, name in enumerate(names)}
    return np.fromiter(map(places.get, np.asarray(wanted, object), repeat(-1)), np.int64)


def proteins_of(con: Connection, dataset: str) -> Names:
    """The dataset's proteins in code-point order: node i is the i-th."""
    query = "SELECT protein FROM protein WHERE dataset = $dataset ORDER BY protein"
    return np.asarray(con.arrays(query, dataset=dataset)["protein"])


def network_of(con: Connection, dataset: str) -> tuple[Names, Graph]:
    """The proteins and the confidence graph."""
    names = proteins_of(con, dataset)
    edges = con.arrays(
        """WITH node AS (
               SELECT protein, row_number() OVER (ORDER BY protein) - 1 AS i
               FROM protein WHERE dataset = $dataset)
           SELECT a.i AS a, b.i AS b, weight
           FROM graph_edge JOIN node a ON a.protein = node_a JOIN node b ON b.protein = node_b
           WHERE dataset = $dataset AND graph = 'confidence'""",
        dataset=dataset,
    )
    return names, Graph.from_edges(
        len(names), np.column_stack([edges["a"], edges["b"]]), edges["weight"]
    )


def incidence(rows: Names, columns: Names, pairs: dict[str, Names]) -> "csr_array":
    """The 0/1 matrix with a 1 for each pair in a two-column result."""
    from scipy.sparse import csr_array

    row_names, column_names = pairs.values()
    entries = (positions(rows, row_names), positions(columns, column_names))
    return csr_array((np.ones(len(row_names)), entries), shape=(len(rows), len(columns)))


def every_term(con: Connection, dataset: str) -> tuple[Names, "Carriers"]:
    """A dataset's terms, informative or not, and which of its proteins carry each."""
    from ppidb.algorithms.modules.surprise import Carriers

    def read() -> tuple[Names, Carriers]:
        query = "SELECT term FROM term_frequency WHERE dataset = $dataset ORDER BY term"
        terms = np.asarray(con.arrays(query, dataset=dataset)["term"])
        pairs = con.arrays(
            """SELECT i::UINTEGER AS i, j::UINTEGER AS j
               FROM (FROM protein_term WHERE dataset = $dataset)
               JOIN (SELECT protein, row_number() OVER (ORDER BY protein) - 1 AS i
                     FROM protein WHERE dataset = $dataset) USING (protein)
               JOIN (SELECT term, row_number() OVER (ORDER BY term) - 1 AS j
                     FROM term_frequency WHERE dataset = $dataset) USING (term)""",
            dataset=dataset,
        )
        shape = len(proteins_of(con, dataset)), len(terms)
        return terms, Carriers(pairs["i"], pairs["j"], shape)

    return con.cached(("terms", dataset), read)


@dataclass(frozen=True)
class DatasetArrays:
    """A dataset's network and, if asked for, its informative terms and who carries them."""

    dataset: str
    proteins: Names
    network: Graph
    terms: Names
    carriers: "csr_array | None"  # proteins × terms

    @classmethod
    def read(cls, con: Connection, dataset: str, with_terms: bool) -> Self:
        """Steps that read together get the same arrays."""
        return con.cached(
            ("arrays", dataset, with_terms), lambda: cls._read(con, dataset, with_terms)
        )

    @classmethod
    def _read(cls, con: Connection, dataset: str, with_terms: bool) -> Self:
        proteins, network = network_of(con, dataset)
        if not with_terms:
            return cls(dataset, proteins, network, np.empty(0, dtype=object), None)
        where = "WHERE dataset = $dataset AND informative"
        terms = con.arrays(
            f"SELECT term FROM term_frequency {where} ORDER BY term", dataset=dataset
        )
        pairs = con.arrays(f"SELECT protein, term FROM protein_term {where}", dataset=dataset)
        return cls(
            dataset, proteins, network, terms["term"], incidence(proteins, terms["term"], pairs)
        )

    def with_origins(self, con: Connection) -> Self:
        """Tell the network which files report each edge, and which end was the bait."""
        if not con.rows(
            """FROM interaction_evidence JOIN dataset USING (dataset)
               WHERE dataset = $dataset AND (len(networks) > 1 OR bait IS NOT NULL) LIMIT 1""",
            self,
        ):
            return self
        origins = con.arrays("FROM edge_origins($dataset)", self)
        return replace(self, network=replace(self.network, origins=origins["origin"]))

    def terms_visible(self, hidden: Ints | None = None) -> "csr_array | None":
        """The carriers, with the hidden proteins' rows emptied."""
        if self.carriers is None or hidden is None:
            return self.carriers
        from ppidb.algorithms.prediction.inputs import with_rows_emptied

        return with_rows_emptied(self.carriers, hidden)

    def node_names(self, term_columns: Ints) -> Names:
        """The names of a graph's nodes: the proteins, then any terms."""
        return np.concatenate([self.proteins, self.terms[term_columns]])
