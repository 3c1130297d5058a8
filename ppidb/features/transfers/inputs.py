"""The steps that store transferred terms and carried interactions as inputs."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from ppidb.algorithms.transfer.listing import most_specific
from ppidb.algorithms.transfer.network import carry
from ppidb.algorithms.transfer.votes import reference_weights
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.datasets.transferred import CARRIED_FROM
from ppidb.features.transfers.references import Evidence, network_among
from ppidb.progress import task
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep

GENES = "FROM dataset_sequence WHERE dataset = $dataset AND protein IS NOT NULL"


@dataclass(frozen=True)
class _Transferred(NamedStep):
    kind = "input"
    computes = True

    evidence: Evidence

    def sources(self) -> list[Key]:
        return self.evidence.plan.sources()

    def _record(self, con: Connection, format: str, n_rows: int) -> None:
        con.execute(
            """INSERT INTO input
                   (input, kind, file_name, checksum, format, options, n_loaded, n_rejected,
                    is_transferred)
               SELECT $name, $kind, file_name, sha256(checksum || $format || $options),
                   $format, $options, $n_rows, 0, true
               FROM input WHERE input = $sequences""",
            self.evidence.plan,
            name=self.name,
            kind=self.options()["kind"],
            format=format,
            options=json.dumps({"from": list(self.evidence.plan.proteomes)}),
            n_rows=n_rows,
        )


@dataclass(frozen=True)
class HomologyTerms(_Transferred):
    """An annotation set. No network has a part in it, so clusters can be tested against it."""

    def options(self) -> dict[str, Any]:
        return {"kind": "annotations", "format": "transferred"}

    def compute(self, arrays: None, workers: Workers) -> Any:
        with task("Transferring terms"):
            return most_specific(self.evidence.votes.scores, self.evidence.ontology).nonzero()

    def store(self, con: Connection, held: Any) -> None:
        evidence, plan, (gene, term) = self.evidence, self.evidence.plan, held
        if not len(gene):
            raise PpidbError(
                f"No protein of {plan.sequences} is enough like one with experimental terms in the "
                "references. Check the file, or prepare a closer reference."
            )
        self._record(con, "transferred", len(gene))
        con.execute(
            """INSERT INTO product (annotations, product, symbol, product_type, synonyms)
               SELECT $name, name, symbol, 'protein', coalesce(synonyms, [])
               FROM (FROM sequence WHERE input = $sequences) LEFT JOIN (
                   SELECT entity, list(DISTINCT alias ORDER BY alias) AS synonyms FROM alias
                   WHERE input = $sequences AND NOT is_symbol GROUP BY entity
               ) ON entity = bare_name(name)""",
            plan,
            name=self.name,
        )
        rows = {"product": evidence.genes[gene], "term": evidence.terms[term]}
        stated = {"annotations": self.name, "negated": False, "evidence_code": "IEA"}
        con.insert("annotation", rows | {"line": 1 + np.arange(len(gene))}, **stated)
        found = list(evidence.found.values())
        references = {
            "reference": list(plan.proteomes),
            "proteome": list(plan.proteomes.values()),
            "closeness": [own.closeness for own in found],
            "weight": reference_weights(found),
            "n_with_homologue": [np.count_nonzero(own.best_bits) for own in found],
            "n_studied": [np.count_nonzero(own.reference.terms.sum(axis=1)) for own in found],
        }
        con.insert("transfer_reference", references, input=self.name, sequences=plan.sequences)


@dataclass(frozen=True)
class CarriedNetwork(_Transferred):
    """A row for each pair and each reference in which the pair's orthologues interact."""

    def options(self) -> dict[str, Any]:
        return {"kind": "network", "format": "carried"}

    def read(self, con: Connection) -> Any:
        sizes = {name: len(own.lengths) for name, own in self.evidence.references.items()}
        networks = {name: network_among(con, GENES, n, name) for name, n in sizes.items()}
        return {name: own for name, own in networks.items() if own.nnz}

    def compute(self, networks: Any, workers: Workers) -> Any:
        with task("Carrying interactions over"):
            found = [self.evidence.found[name] for name in networks]
            return dict(zip(networks, carry(found, list(networks.values())), strict=True))

    def store(self, con: Connection, edges: Any) -> None:
        n_rows, genes = 0, self.evidence.genes
        for name, (a, b, weight) in edges.items():
            rows = {"name_a": genes[a], "name_b": genes[b], "score": weight.round(6)}
            rows["line"], n_rows = n_rows + 1 + np.arange(len(a)), n_rows + len(a)
            con.insert("evidence", rows, network=self.name, method=CARRIED_FROM + name)
        self._record(con, "carried", n_rows)
