"""Tie a proteome to the genes of a dataset."""

from ppidb.errors import PpidbError
from ppidb.features.names.matching import examples, link_names
from ppidb.progress import notice
from ppidb.store.connection import Connection

SEQUENCES = "sequences"  # their shape, as a further source
LEAST_MATCH = 0.1
LEAST_ALIKE = 0.75  # of the symbols on either side, where only those tie the two


def _require_one_organism(con: Connection, dataset: str, sequences: str) -> None:
    """Many symbols recur in other organisms, and often for unrelated genes."""
    ((n_matched, n_by_symbol, n_alike, n_symbols, n_products),) = con.rows(
        """SELECT count(product), count(*) FILTER (upper(matched_name) = upper(own.symbol)),
               count(*) FILTER (matched_name = own.symbol), count(own.symbol),
               (SELECT count(DISTINCT symbol) FROM product_symbols($dataset))
           FROM (FROM sequence WHERE input = $sequences) own JOIN linked USING (name)""",
        dataset=dataset,
        sequences=sequences,
    )
    if 2 * n_by_symbol > n_matched and n_alike < LEAST_ALIKE * min(n_symbols, n_products):
        raise PpidbError(
            f"{sequences} seems to be of another organism than the annotations. Its genes match "
            f"only by their symbols, and {n_alike:,} of its {n_symbols:,} symbols are spelt as "
            "there. Check its organism, or give --aliases that map its identifiers to theirs."
        )


def add_sequences(con: Connection, dataset: str, sequences: str) -> None:
    names = "SELECT name FROM sequence WHERE input = $sequences"
    link_names(con, dataset, names, [sequences], sequences=sequences)
    con.script("sequences/link", dataset=dataset, sequences=sequences)
    ((n_genes, n_known, n_covered, n_proteins),) = con.rows(
        """SELECT (SELECT count(*) FROM sequence WHERE input = $sequences), count(*),
               count(DISTINCT protein), (SELECT count(*) FROM protein WHERE dataset = $dataset)
           FROM dataset_sequence WHERE dataset = $dataset""",
        dataset=dataset,
        sequences=sequences,
    )
    if max(n_known / n_genes, n_covered / n_proteins) < LEAST_MATCH:
        raise PpidbError(
            f"{sequences}: Only {n_known:,} of its {n_genes:,} genes are known to the annotations "
            f"or the network. It has names like {examples(con, names, sequences=sequences)}. Check "
            "its organism, or give --aliases that map its names."
        )
    _require_one_organism(con, dataset, sequences)
    row = {"shape": SEQUENCES, "read_as": "homologues, by bit score", "n_proteins": n_covered}
    con.insert_row("dataset_source", dataset=dataset, source=sequences, **row)
    notice(
        f"{sequences} has {n_genes:,} genes, and covers {n_covered:,} of {n_proteins:,} proteins."
    )
