"""Tie a source to the proteins of a dataset."""

from ppidb.errors import PpidbError
from ppidb.features.names.matching import examples, link_names, require_links
from ppidb.features.sources.shapes import (
    GENE_SETS,
    NETWORK,
    PROFILES,
    Label,
    Number,
    Shape,
    shape_of,
)
from ppidb.progress import notice
from ppidb.store.connection import Connection

LEAST_MATCH = 0.1
SCRIPTS = {NETWORK: "sources/pairs", GENE_SETS: "sources/members", PROFILES: "sources/profiles"}
# Inputs of these kinds have their shape already.
SHAPES = {
    "network": Shape(NETWORK, "its pairs and any scores", other=2, weight=1),
    "complexes": Shape(GENE_SETS, "its groups", other=2),
}


def add_source(con: Connection, dataset: str, source: str) -> None:
    """Store what a source says of the dataset's proteins."""
    kind = con.value("SELECT kind FROM input WHERE input = $source", source=source)
    con.script("sources/rows", source=source, kind=kind)
    link_names(con, dataset, "SELECT name FROM given_name", [source])
    require_links(con, dataset, source)
    con.script("sources/genes")
    try:
        genes, shape = (1, SHAPES[kind]) if kind in SHAPES else _plain_table(con, source)
        con.script(SCRIPTS[shape.shape], shape, dataset=dataset, source=source, genes=genes)
        _refuse_strangers(con, dataset, genes)
        if shape.shape == GENE_SETS:
            _refuse_annotations(con, dataset, source)
        n_proteins = con.value("SELECT count(DISTINCT protein) FROM covered")
        if n_proteins < 2:
            raise PpidbError(
                f"Read as {shape.read_as}, it relates no two proteins of the dataset {dataset}."
            )
    except PpidbError as error:
        raise PpidbError(f"{source}: {error}") from None
    row = {"shape": shape.shape, "read_as": shape.read_as, "n_proteins": n_proteins}
    con.insert_row("dataset_source", dataset=dataset, source=source, **row)
    notice(
        f"{source} is read as {shape.shape} ({shape.read_as}); it covers {n_proteins:,} proteins."
    )


def _plain_table(con: Connection, source: str) -> tuple[int, Shape]:
    """The position of the genes' column, and what the others are."""
    con.script("sources/columns", source=source)
    genes, *labels = con.all(Label, "FROM label ORDER BY is_main DESC, position")
    numbers = con.all(Number, "FROM number ORDER BY position")
    return genes.position, shape_of(genes, labels, numbers)


def _refuse_strangers(con: Connection, dataset: str, genes: int) -> None:
    """A few names of another organism match by accident."""
    ((n_names, n_known, n_linked),) = con.rows(
        """SELECT count(*), count(coalesce(protein, product)), count(DISTINCT protein)
           FROM linked SEMI JOIN (FROM given_name WHERE position = $genes) USING (name)""",
        genes=genes,
    )
    n_proteins = con.value("SELECT count(*) FROM protein WHERE dataset = $name", name=dataset)
    if max(n_known / n_names, n_linked / n_proteins) < LEAST_MATCH:
        raise PpidbError(
            f"Only {n_known:,} of its {n_names:,} names are known genes. Check its organism, or "
            "give --aliases that map its names."
        )


def _refuse_annotations(con: Connection, dataset: str, source: str) -> None:
    """Sets that are the terms to predict would give hidden proteins' annotations away."""
    leaks = """
        SELECT gene_set FROM source_member WHERE dataset = $dataset AND source = $source AND (
            regexp_matches(gene_set, 'GO:[0-9]{7}|^GO_?(BP|MF|CC)?_')
            OR lower(gene_set) IN (
                SELECT lower(unnest([term, term_name])) FROM term_frequency WHERE dataset = $dataset
            ))"""
    share = con.value(
        f"""SELECT (SELECT count(*) FROM ({leaks})) / count(*)
            FROM source_member WHERE dataset = $dataset AND source = $source""",
        dataset=dataset,
        source=source,
    )
    if share and share > 0.25:
        raise PpidbError(
            f"Its sets ({examples(con, leaks, dataset=dataset, source=source)}) are terms like "
            "those to predict, so it would give the answers away. Leave them out."
        )
