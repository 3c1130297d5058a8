"""Give genes their terms, from every source of a dataset."""

from ppidb.features.datasets.recipe import Recipe
from ppidb.features.names.matching import resolve_names
from ppidb.store.connection import Connection

STORED_RELATIONS = ("is_a", "part_of")  # those of term_ancestor


def join_sources(con: Connection, dataset: str, recipe: Recipe) -> None:
    """Match the genes of each source to those of the sources before it: `joined_product`."""
    taxon = con.value("SELECT taxon FROM dataset WHERE dataset = $dataset", dataset=dataset)
    has_products = con.rows("FROM product WHERE annotations = $annotations LIMIT 1", recipe)
    for source in recipe.all_annotations[len(has_products) :]:
        con.script("datasets/offered", source=source, taxon=taxon)
        resolve_names(con, dataset)
        con.script("datasets/join", dataset=dataset, source=source)


def propagate(con: Connection, dataset: str, recipe: Recipe, products: str) -> None:
    """Fill the temporary table `propagated` for the products that the query `products` gives."""
    judge(con, dataset, recipe, products)
    con.script("datasets/propagate")


def judge(con: Connection, dataset: str, recipe: Recipe, products: str) -> None:
    """Fill only `judged`, with their direct annotations, and the ontology's `lineage`."""
    closure = (
        "term_ancestor WHERE ontology = $ontology"
        if recipe.filters.relations == STORED_RELATIONS
        else "term_closure($ontology, $relations::VARCHAR[])"
    )
    con.execute(
        f"""CREATE OR REPLACE TEMP TABLE lineage AS SELECT term, ancestor FROM {closure};
            CREATE OR REPLACE TEMP TABLE wanted_product AS
            SELECT DISTINCT product FROM ({products}) WHERE product IS NOT NULL""",
        recipe,
        recipe.filters,
    )
    con.script("datasets/judge", recipe, recipe.filters, dataset=dataset)
