"""Tie a source to the proteins of a dataset."""

from ppidb.errors import PpidbError
from ppidb.features.names.matching import examples, link_names, require_links
from ppidb.features.sources.shapes import GENE_SETS, NETWORK, PROFILES, Label, Shape, shape_of
from ppidb.store.connection import Connection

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


def _plain_table(con: Connection, source: str) -> tuple[int, Shape]:
    """The position of the genes' column, and what the others are."""
    con.script("sources/columns", source=source)
    genes, *labels = con.all(Label, "FROM label ORDER BY is_main DESC, position")
    numbers = con.column(
        "SELECT heading FROM source_column WHERE input = $source AND is_number ORDER BY position",
        source=source,
    )
    return genes.position, shape_of(genes, labels, numbers)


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
