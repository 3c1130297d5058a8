"""Count a gene list's terms, and those of its background."""

from dataclasses import dataclass, field
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import has_network
from ppidb.features.datasets.terms import propagate
from ppidb.features.names import matching
from ppidb.progress import task
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep

MANY = 1000  # genes; fewer may well be most of a small collection of sets
REST = 10  # times the list's size, from which a background without any of it is "all the others"


@dataclass
class Genes:
    """The temporary tables that the lists of one command share."""

    dataset: str
    background: str | None
    lists: list[str]  # their inputs
    min_term_size: int
    max_term_size: int | None
    has_network: bool = field(default=False, compare=False)  # known once it is staged
    staged_in: Connection | None = field(default=None, compare=False)

    def stage(self, con: Connection) -> None:
        if self.staged_in is con:
            return
        inputs = [*self.lists, *filter(None, [self.background])]
        recipe = Recipe.of(con, self.dataset)
        matching.link_lists(con, self.dataset, inputs)
        con.script("lists/genes", self, recipe, inputs=inputs)
        matched = con.column(
            "SELECT DISTINCT input FROM listed_name WHERE coalesce(product, protein) IS NOT NULL"
        )
        for name in (name for name in inputs if name not in matched):
            self._refuse_unmatched(con, name)
        propagate(con, self.dataset, recipe, "FROM outside_gene")
        con.execute("SET VARIABLE dataset = $dataset", self)
        self.has_network = has_network(con, self.dataset)
        con.script("lists/terms", self)
        self.staged_in = con

    def _refuse_unmatched(self, con: Connection, input: str) -> None:
        own = matching.examples(con, "SELECT name FROM listed_name WHERE input = $own", own=input)
        raise PpidbError(
            f"No name in {input} is a gene of the dataset {self.dataset}. It has names like {own}, "
            f"and the dataset has {matching.examples(con, 'SELECT symbol FROM own_protein')}. "
            "Check that both are for one organism, or give --aliases, a table that maps one kind "
            "of name to the other."
        )


@dataclass(frozen=True)
class ListStep(NamedStep):
    kind = "list"

    input: str
    genes: Genes

    def version(self) -> int:
        return 2

    def sources(self) -> list[Key]:
        inputs = filter(None, dict.fromkeys([self.input, self.genes.background]))
        return [Key("dataset", self.genes.dataset), *(Key("input", name) for name in inputs)]

    def options(self) -> dict[str, Any]:
        sizes = {"least": self.genes.min_term_size, "most": self.genes.max_term_size}
        return {"input": self.input, "background": self.genes.background} | sizes

    def store(self, con: Connection, result: None) -> None:
        with task(f"Testing {self.name}"):
            self.genes.stage(con)
            con.script("lists/store", self, self.genes)
        _check(con.one(_Counts, "FROM gene_list WHERE list = $name", self))


@dataclass(frozen=True)
class _Counts:
    input: str
    background: str | None
    list_size: int
    background_size: int
    n_added: int
    n_annotated: int
    n_background_annotated: int


def _check(found: _Counts) -> None:
    background = found.background or "the annotations"
    n_others = found.background_size - found.list_size
    if not n_others:
        raise PpidbError(
            f"{found.input} holds every gene of {background}, so nothing can be enriched. Give "
            "only the hits; or rank the whole table with `ppidb score --terms`."
        )
    if not found.background and found.n_annotated > max(found.n_background_annotated / 2, MANY):
        raise PpidbError(
            f"{found.input} holds {found.n_annotated:,} of the {found.n_background_annotated:,} "
            "annotated genes, so it seems to be all that were measured. Give only the hits, with "
            "these as the --background; or rank the whole table with `ppidb score --terms`."
        )
    is_the_rest = found.n_added == found.list_size and n_others >= REST * found.list_size
    if found.background and not is_the_rest:
        matching.require_background(
            background, found.n_added, found.list_size, f"genes in {found.input}"
        )
