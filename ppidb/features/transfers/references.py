"""The reference datasets of a transfer, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ppidb.algorithms.search import E_VALUE
from ppidb.algorithms.transfer.votes import Homology, Ontology, Reference, Votes, vote
from ppidb.errors import PpidbError
from ppidb.features.datasets.arrays import Names, positions
from ppidb.features.datasets.options import EVIDENCE_GROUPS
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.terms import STORED_RELATIONS, judge
from ppidb.features.sequences.search import hits_of, lengths_of, names_of
from ppidb.prose import choices
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection

EXPERIMENTAL = (*EVIDENCE_GROUPS["experimental"], *EVIDENCE_GROUPS["high-throughput"])
PROTEIN_BINDING = "GO:0005515"  # which only says that an interaction was seen
BEYOND_CHANCE = 10  # times the hits that random sequences would have


def _experimental(con: Connection, dataset: str, ontology: str) -> dict[str, Names]:
    """The terms of each sequence, whether or not the dataset's network has its protein."""
    recipe = Recipe.of(con, dataset)
    codes = [c for c in EXPERIMENTAL if c in (recipe.filters.evidence_codes or EXPERIMENTAL)]
    filters = replace(recipe.filters, evidence_codes=codes or ["ND"], relations=STORED_RELATIONS)
    query = "FROM dataset_sequence WHERE dataset = $dataset"
    con.execute(f"CREATE OR REPLACE TEMP TABLE reference_gene AS {query}", dataset=dataset)
    judge(con, dataset, replace(recipe, ontology=ontology, filters=filters), "FROM reference_gene")
    found = con.arrays(
        """SELECT DISTINCT position, term FROM judged JOIN reference_gene USING (product)
           SEMI JOIN (FROM term WHERE ontology = $ontology AND depth > 0) USING (term)
           WHERE reason IS NULL AND term <> $binding""",
        ontology=ontology,
        binding=PROTEIN_BINDING,
    )
    if not len(found["term"]):
        raise PpidbError(
            f"No sequence of the dataset {dataset} has a GO term with experimental evidence, so it "
            "cannot be a reference. Prepare it with a GAF file that has evidence codes."
        )
    return found


def network_among(con: Connection, genes: str, n_genes: int, dataset: str) -> csr_array:
    """A dataset's network. The query `genes` gives a `position` for each `protein`."""
    a, b, weight = con.arrays(
        f"""WITH gene AS (SELECT protein, min(position) AS position FROM ({genes}) GROUP BY protein)
            SELECT a.position AS a, b.position AS b, weight FROM graph_edge
            JOIN gene a ON a.protein = node_a JOIN gene b ON b.protein = node_b
            WHERE dataset = $dataset AND graph = 'confidence' AND a.position <> b.position""",
        dataset=dataset,
    ).values()
    half = csr_array((weight, (a, b)), (n_genes, n_genes))
    return csr_array(half + half.T)


@dataclass(frozen=True)
class Plan:
    """What is transferred from where."""

    sequences: str
    proteomes: dict[str, str]  # the sequences of each reference, in the order of their names
    ontology: str

    @classmethod
    def of(cls, con: Connection, sequences: str, references: Sequence[str]) -> Self:
        recipes = {name: Recipe.of(con, name) for name in catalog.names(con, "dataset")}
        usable = {n: own.sequences for n, own in recipes.items() if own.sequences and own.ontology}
        names = sorted({catalog.find(con, "dataset", name) for name in references})
        if lacking := [name for name in names if name not in usable]:
            raise PpidbError(
                f"The dataset {lacking[0]} cannot be a reference. Prepare one with --sequences, "
                f"--ontology and --annotations. Those that can: {choices(usable)}."
            )
        used = {recipes[name].ontology for name in names}
        latest = [name for name in catalog.names(con, "input") if name in used][-1]
        return cls(sequences, {name: usable[name] for name in names}, latest)

    def sources(self) -> list[Key]:
        return [Key("input", self.sequences), *(Key("dataset", name) for name in self.proteomes)]

    def searches(self, sequences: str, without: str | None = None) -> list[tuple[str, str]]:
        return [(sequences, own) for name, own in self.proteomes.items() if name != without]


class Evidence:
    """The references' terms, over one list of terms, and the organism's homologues in them."""

    def __init__(self, con: Connection, plan: Plan) -> None:
        self.plan = plan
        stated = {name: _experimental(con, name, plan.ontology) for name in plan.proteomes}
        direct = np.unique(np.concatenate([own["term"] for own in stated.values()]))
        self.terms, self.ontology = self._ontology(con, direct)
        self.references = {}
        for name, own in stated.items():
            lengths = lengths_of(con, plan.proteomes[name])
            cells = own["position"], positions(self.terms, own["term"])
            held = csr_array((np.ones(len(cells[0])), cells), (len(lengths), len(self.terms)))
            closed = csr_array(held @ self.ontology.ancestors > 0, dtype=float)
            self.references[name] = Reference(lengths, closed)

    def _ontology(self, con: Connection, direct: Names) -> tuple[Names, Ontology]:
        with con.staged("direct_term", {"term": direct}):
            terms, aspects = con.arrays(
                """SELECT term, aspect FROM term WHERE ontology = $ontology AND term IN (
                       SELECT ancestor FROM lineage SEMI JOIN direct_term USING (term))
                   ORDER BY term""",
                self.plan,
            ).values()
        with con.staged("used_term", {"term": terms, "place": np.arange(len(terms))}):
            pairs = con.arrays(
                """SELECT DISTINCT a.place AS a, b.place AS b FROM lineage
                   JOIN used_term a USING (term) JOIN used_term b ON b.term = ancestor"""
            )
        ancestors = csr_array((np.ones(len(pairs["a"])), tuple(pairs.values())), (len(terms),) * 2)
        return np.asarray(terms), Ontology(np.unique(aspects, return_inverse=True)[1], ancestors)

    def homologies(self, con: Connection, sequences: str) -> dict[str, Homology]:
        lengths, proteomes = lengths_of(con, sequences), self.plan.proteomes
        return {
            name: Homology(lengths, reference, hits_of(con, sequences, proteomes[name]))
            for name, reference in self.references.items()
        }

    def look_up(self, con: Connection) -> None:
        """Once the organism has been searched for."""
        self.found = self.homologies(con, self.plan.sequences)
        self.genes: Names = np.array(names_of(con, self.plan.sequences), object)
        n_found = max(np.count_nonzero(own.best_bits) for own in self.found.values())
        if n_found <= BEYOND_CHANCE * E_VALUE * len(self.genes):
            raise PpidbError(
                f"Only {n_found:,} of the {len(self.genes):,} genes of {self.plan.sequences} have "
                "a hit in any one reference, which may be chance. Check the file, or prepare a "
                "closer reference."
            )

    @cached_property
    def votes(self) -> Votes:
        return vote(list(self.found.values()), self.ontology)
