"""The sentences on where transferred terms and carried interactions came from."""

from collections.abc import Iterator

from ppidb.features.inputs.methods import named
from ppidb.features.sequences.methods import how_searched
from ppidb.prose import listed
from ppidb.store.connection import Connection

CARRIED_FROM = "transferred from "  # and the reference, which is an edge's method


def homology(con: Connection, dataset: str) -> Iterator[str]:
    found = con.result("FROM transfer_references($dataset)", dataset=dataset)
    if not found:
        return
    sequences, n_genes = found["sequences"][0], found["n_genes"][0]
    weights = listed(f"{row['reference']} ({row['weight']:.2f})" for row in found)
    yield (
        f"The organism's {n_genes:,} genes in {named(con, sequences)} were searched for in the "
        f"reference proteomes {named(con, *dict.fromkeys(found['proteome']))} "
        f"{how_searched(con, sequences, found['proteome'])}."
    )
    yield (
        "Homologues voted for their experimental terms other than protein binding, weighted by bit "
        f"score and by the closeness of their reference: {weights}. For all tests, a gene had the "
        "terms that scored at least 0.3 by homology alone."
    )


def carried(con: Connection, network: str) -> str:
    query = "SELECT DISTINCT method FROM evidence WHERE network = $network ORDER BY 1"
    references = (own.removeprefix(CARRIED_FROM) for own in con.column(query, network=network))
    return (
        f"Interactions were carried over from {listed(references)}, through reciprocal best hits, "
        "and weighted by how many references agree."
    )
