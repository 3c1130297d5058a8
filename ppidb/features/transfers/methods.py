"""The sentences on transferred terms and carried interactions."""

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


def scoring(con: Connection, dataset: str) -> Iterator[str]:
    for own in con.dicts("FROM transfer WHERE dataset = $dataset", dataset=dataset):
        if own["uses_network"]:
            yield "The terms that are listed for each protein were also raised by its partners'."
        elif own["uses_network"] is not None:
            yield (
                "Partners in the network did not clearly share more terms than random pairs, so "
                "it took no part in the scores."
            )
        query = "SELECT DISTINCT tested_on FROM transfer_rate WHERE dataset = $dataset ORDER BY 1"
        if tested := con.column(query, dataset=dataset):
            yield (
                "A term's rate is the share of like terms that experiments confirm when "
                f"{listed(tested, 'or')} is treated as unknown"
                f"{', whichever is lowest' * (len(tested) > 1)}."
            )


def carried(con: Connection, network: str) -> str:
    query = "SELECT DISTINCT method FROM evidence WHERE network = $network ORDER BY 1"
    references = (own.removeprefix(CARRIED_FROM) for own in con.column(query, network=network))
    return (
        f"Interactions were carried over from {listed(references)}, through reciprocal best hits, "
        "and weighted by how many references agree."
    )
