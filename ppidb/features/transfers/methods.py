"""The sentences on the scores and rates of transferred terms."""

from collections.abc import Iterator

from ppidb.prose import listed
from ppidb.store.connection import Connection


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
