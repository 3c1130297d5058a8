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

PROTEINS = "SELECT protein FROM protein WHERE dataset = $dataset"
TERMS = "SELECT term FROM term_frequency WHERE dataset = $dataset"
INFORMATIVE = f"{TERMS} AND informative"


def positions(names: Names, wanted: ArrayLike) -> Ints:
    """Where each wanted name stands among `names`; −1 if it does not."""
    places = {name: place for place, name in enumerate(names)}
    return np.fromiter(map(places.get, np.asarray(wanted, object), repeat(-1)), np.int64)


def proteins_of(con: Connection, dataset: str) -> Names:
    """The dataset's proteins in code-point order: node i is the i-th."""
    return np.asarray(con.arrays(f"{PROTEINS} ORDER BY protein", dataset=dataset)["protein"])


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


def numbered(
    con: Connection, dataset: str, table: str, pair: str, rows: str, columns: str
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], tuple[int, int]]:
    """Two columns of a table, as places among the names that two queries give; and how many."""
    place = "SELECT name, (row_number() OVER (ORDER BY name) - 1)::UINTEGER AS {} FROM ({}) _(name)"
    pairs = con.arrays(
        f"""SELECT i, j FROM (SELECT {pair} FROM {table} WHERE dataset = $dataset) _(a, b)
            JOIN ({place.format("i", rows)}) own ON own.name = a
            JOIN ({place.format("j", columns)}) other ON other.name = b""",
        dataset=dataset,
    )
    sizes = f"SELECT (SELECT count(*) FROM ({rows})), (SELECT count(*) FROM ({columns}))"
    (shape,) = con.rows(sizes, dataset=dataset)
    return pairs["i"], pairs["j"], shape


def matrix_of(
    con: Connection, dataset: str, table: str, pair: str = "protein, term", rows: str = PROTEINS
) -> "csr_array":
    """The 0/1 matrix of a table's pairs, with a column for each informative term."""
    from scipy.sparse import csr_array

    i, j, shape = numbered(con, dataset, table, pair, rows, INFORMATIVE)
    return csr_array((np.ones(len(i)), (i.view(np.int32), j.view(np.int32))), shape)


def every_term(con: Connection, dataset: str) -> tuple[Names, "Carriers"]:
    """A dataset's terms, informative or not, and which of its proteins carry each."""
    from ppidb.algorithms.modules.surprise import Carriers

    def read() -> tuple[Names, Carriers]:
        terms = np.asarray(con.arrays(f"{TERMS} ORDER BY term", dataset=dataset)["term"])
        pairs = numbered(con, dataset, "protein_term", "protein, term", PROTEINS, TERMS)
        return terms, Carriers(*pairs)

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
        terms = con.arrays(f"{INFORMATIVE} ORDER BY term", dataset=dataset)["term"]
        carried = "(FROM protein_term WHERE informative)"
        return cls(dataset, proteins, network, terms, matrix_of(con, dataset, carried))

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
