"""What only the whole of a file shows about its names."""

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.prose import some
from ppidb.reading.source import Source
from ppidb.store.connection import Connection


def check_aliases(con: Connection, source: Source) -> None:
    """A gene may have many names, and a name a few genes. In a network, both ends have many."""
    if source.parameters["is_stated"] or len(source.parameters["names"]) > 2:
        return
    ((n_tangled, n),) = con.rows(
        """SELECT count(*) FILTER (n_first > 1 AND n_second > 1), count(*) FROM (
               SELECT count(*) OVER (PARTITION BY a) AS n_first,
                   count(*) OVER (PARTITION BY b) AS n_second
               FROM (SELECT DISTINCT names[1] AS a, names[2] AS b FROM picked
                   WHERE NOT is_missing(a) AND NOT is_missing(b)))"""
    )
    if n_tangled > max(n / 2, 10):
        raise PpidbError(
            f"In {n_tangled:,} of its {n:,} rows, both names also go with others, so it seems to "
            "be a network. If each row does name one gene, give --columns 1,2."
        )


def check_gene_sets(con: Connection, name: str) -> None:
    if shared := con.column(
        "SELECT DISTINCT head FROM gene_set_row WHERE copy_number = 2 ORDER BY 1"
    ):
        notice(
            f"{name}: different sets have the same name, and are numbered to keep them apart: "
            f"{some(shared)}."
        )


def require_other_names(con: Connection, name: str) -> None:
    """Of annotations that are to serve as aliases."""
    if not con.rows("FROM alias_rows([$name]) WHERE alias <> entity LIMIT 1", name=name):
        raise PpidbError(
            f"{name} has one name for each gene, so it cannot serve as aliases. A GAF file has "
            "symbols and synonyms, and so has the GPI file that goes with a GPAD file."
        )
