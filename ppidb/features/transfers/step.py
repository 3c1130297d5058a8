"""The step that scores every term of every gene, with its rate and what speaks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Ints
from ppidb.algorithms.transfer import network as partners
from ppidb.algorithms.transfer.listing import at, behind, listed
from ppidb.algorithms.transfer.rates import CLOSER, Trial, lowest_rates, strata
from ppidb.algorithms.workers import Workers
from ppidb.features.datasets.arrays import Names
from ppidb.features.datasets.records import Transferred, has_network
from ppidb.features.sequences.search import names_of
from ppidb.features.transfers.references import Evidence, network_among
from ppidb.progress import task
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import Step

MOST_HELD_OUT = 4
DECIMALS = 4
Columns = dict[str, Any]


def to_hold_out(evidence: Evidence) -> list[str]:
    """The references that are most like the organism."""
    found = evidence.found
    closest = sorted(found, key=lambda name: -found[name].closeness)
    return closest[:MOST_HELD_OUT] if len(found) > 1 else []


@dataclass(frozen=True)
class _Read:
    network: csr_array | None  # the organism's own
    trials: dict[str, Trial]
    homologues: Names  # the references' genes, one after another
    homologue_ids: Names
    symbols: Names  # the organism's


def _names(voters: tuple[Ints, Ints], names: Names) -> pa.Array:
    offsets, columns = voters
    return pa.LargeListArray.from_arrays(offsets, pa.array(names[columns], pa.string()))


def _symbols(con: Connection, sequences: str, dataset: str) -> list[str]:
    return con.column(
        """SELECT coalesce(known.symbol, own.symbol, name)
           FROM (FROM sequence WHERE input = $sequences) own
           LEFT JOIN (FROM dataset_sequence WHERE dataset = $dataset) USING (input, position)
           LEFT JOIN product_symbols($dataset) known USING (product) ORDER BY position""",
        sequences=sequences,
        dataset=dataset,
    )


@dataclass(frozen=True)
class ScoredTerms(Step):
    kind = "transfer"
    computes = True

    dataset: str
    evidence: Evidence
    held_out: Sequence[str]

    def sources(self) -> list[Key]:
        return [Key("dataset", self.dataset)]

    def options(self) -> dict[str, Any]:
        return {"held_out": list(self.held_out)}

    def _trials(self, con: Connection) -> dict[str, Trial]:
        evidence, trials = self.evidence, dict[str, Trial]()
        limit = CLOSER * max(own.closeness for own in evidence.found.values())
        for name in self.held_out:
            found = evidence.homologies(con, evidence.plan.proteomes[name])
            fair = [own for n, own in found.items() if n != name and 0 < own.closeness <= limit]
            trials |= {name: Trial(evidence.references[name].terms, fair)} if fair else {}
        return trials

    def read(self, con: Connection) -> _Read:
        plan, network = self.evidence.plan, None
        if has_network(con, self.dataset) and not Transferred.of(con, self.dataset).edges:
            genes = """FROM (FROM protein WHERE dataset = $dataset)
                JOIN (SELECT position, name FROM sequence WHERE input IN (
                    SELECT sequences FROM transfer_references($dataset))) ON name = product"""
            network = network_among(con, genes, len(self.evidence.genes), self.dataset)
        homologues = [
            f"{symbol} ({name})"
            for name, proteome in plan.proteomes.items()
            for symbol in _symbols(con, proteome, name)
        ]
        ids = [own for proteome in plan.proteomes.values() for own in names_of(con, proteome)]
        names = homologues, ids, _symbols(con, plan.sequences, self.dataset)
        return _Read(network, self._trials(con), *(np.array(own, object) for own in names))

    def _why_no_rate(self, trials: dict[str, Trial]) -> str | None:
        if trials:
            return None
        if self.held_out:
            return "the references are too much alike, or unlike, to test one with the others"
        return "a rate needs two references" if len(self.evidence.found) < 2 else "--no-rates"

    def compute(self, read: _Read, workers: Workers) -> dict[str, Columns]:
        evidence = self.evidence
        votes, ontology = evidence.votes, evidence.ontology
        with task("Scoring the transferred terms"):
            scores, near = votes.scores, csr_array((len(evidence.genes),) * 2)
            lift, is_used = None, None
            if read.network is not None:
                lift, is_used = vars(partners.agreement(read.network, votes)).values()
                if is_used:
                    near = partners.partner_weights(read.network)
                    scores = partners.with_partners(scores, near)
            every, shown = scores.tocoo(), listed(scores, votes.commonness, ontology)
            stratum = at(strata(votes, ontology), every.row, every.col)
            voters = behind(shown, votes.weights, votes.carried)
            tables: dict[str, Columns] = {
                "transfer": {
                    "uses_network": pa.array([is_used], pa.bool_()),
                    "lift": pa.array([lift], pa.float64()),
                    "why_no_rate": pa.array([self._why_no_rate(read.trials)], pa.string()),
                },
                "transfer_score": self._pairs(every.row, every.col)
                | {
                    "score": every.data.round(DECIMALS),
                    "homology_score": at(votes.scores, every.row, every.col).round(DECIMALS),
                    "stratum": np.ma.masked_equal(stratum.astype(np.int32), 0),
                },
                "transfer_listing": self._pairs(shown.gene, shown.term)
                | {
                    "rank": np.arange(len(shown.gene))
                    - np.searchsorted(shown.gene, shown.gene)
                    + 1,
                    "homologues": _names(voters, read.homologues),
                    "homologue_ids": _names(voters, read.homologue_ids),
                    "partners": _names(behind(shown, near, votes.scores), read.symbols),
                },
            }
        if read.trials:
            with task("Treating references as unknown"):
                rates = dict(vars(lowest_rates(list(read.trials.values()), ontology)))
            rates["tested_on"] = np.array(list(read.trials), object)[rates.pop("trial")]
            tables["transfer_rate"] = rates
        return tables

    def _pairs(self, gene: Any, term: Any) -> Columns:
        return {
            "product": pa.array(self.evidence.genes, pa.string()).take(gene),
            "term": pa.array(self.evidence.terms, pa.string()).take(term),
        }

    def store(self, con: Connection, tables: dict[str, Columns]) -> None:
        with task("Storing the transferred terms"):
            for name, columns in tables.items():
                con.insert(name, columns, dataset=self.dataset)
