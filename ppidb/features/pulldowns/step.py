"""The step that scores a table of quantities, and stores the screen as a network."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from ppidb.algorithms.pulldowns.quality import State
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.inputs.records import input_records
from ppidb.features.pulldowns import methods
from ppidb.features.pulldowns.controls import like_controls, with_controls
from ppidb.features.pulldowns.design import EXCLUDED, Sample, from_names, from_table, numbered
from ppidb.features.pulldowns.experiment import Bait, Experiment
from ppidb.features.pulldowns.quantities import Quantities
from ppidb.progress import notice, task
from ppidb.prose import some
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.step import NamedStep

PAIRS_AT_ONCE = 250_000


@dataclass(frozen=True)
class Scored:
    baits: list[Bait]
    samples: list[dict[str, Any]]  # the rows of `scored_sample`
    about: dict[str, Any]  # the rest of the row of `scoring`


@dataclass(frozen=True)
class ScoredScreen(NamedStep):
    kind = "input"
    computes = True

    quantities: str
    design: str | None
    controls: Sequence[str]
    crapome: str | None

    def sources(self) -> list[Key]:
        names = dict.fromkeys((self.quantities, self.design, self.crapome))
        return [Key("input", name) for name in names if name]

    def stated(self) -> dict[str, Any]:
        given = {"design": self.design, "controls": sorted(self.controls), "crapome": self.crapome}
        return {"quantities": self.quantities} | {n: value for n, value in given.items() if value}

    def options(self) -> dict[str, Any]:
        return {"kind": "network"} | self.stated()

    def _samples(self, con: Connection, quantities: Quantities) -> list[Sample]:
        source = self.design or self.quantities
        query = "SELECT line, cells FROM design_row WHERE input = $source ORDER BY line"
        if not (rows := con.rows(query, source=source)):
            return from_names(quantities)
        stated = input_records(con)[source].reading().columns if self.design else ()
        try:
            samples, remarks = from_table(rows, quantities, stated)
        except PpidbError as error:
            raise PpidbError(f"{source}: {error}") from None
        for remark in remarks if self.design else ():
            notice(f"{source}: {remark}")
        return samples

    def read(self, con: Connection) -> Experiment:
        quantities = Quantities.read(con, self.quantities)
        samples = [s for s in self._samples(con, quantities) if s.label.lower() != EXCLUDED]
        if empty := [own.sample for own in samples if own.sample in quantities.empty]:
            notice(
                f"Nothing was detected in these samples, so they are left out: {some(empty, 8)}."
            )
            samples = [own for own in samples if own.sample not in empty]
        samples = numbered(with_controls(samples, self.controls, quantities.rows))
        if usual := like_controls(samples, quantities.rows):
            notice(f"Taken as baits: {some(usual)}. If they are controls, add them to --controls.")
        crapome = Quantities.read(con, self.crapome) if self.crapome else None
        return Experiment(quantities, samples, crapome)

    def compute(self, experiment: Experiment, workers: Workers) -> Scored:
        with task(f"Scoring {self.quantities}"):
            baits, quantities = experiment.scored(), experiment.quantities
            rows = _sample_rows(experiment, baits, experiment.judged(baits))
        about = {
            "are_counts": quantities.are_counts,
            "background": experiment.background,
            "excluded": sorted(set(quantities.samples) - {s.sample for s in experiment.samples}),
        }
        return Scored(baits, rows, about)

    def store(self, con: Connection, scored: Scored) -> None:
        inputs = {"quantities": self.quantities, "design": self.design, "crapome": self.crapome}
        con.insert_row("scoring", network=self.name, **inputs, **scored.about)
        samples = pa.Table.from_pylist(scored.samples)
        columns = dict(zip(samples.column_names, samples.columns, strict=True))
        con.insert("scored_sample", columns, network=self.name)
        n_stored, batch = 0, list[Bait]()
        with task(f"Storing {self.name}"):
            for bait in scored.baits:
                batch.append(bait)
                n = sum(len(own.scores) for own in batch)
                if n >= PAIRS_AT_ONCE or bait is scored.baits[-1]:
                    self._store_pairs(con, batch, n_stored, scored.about["are_counts"])
                    n_stored, batch = n_stored + n, []
            con.script(
                "pulldowns/network", self, options=json.dumps(self.stated()), n_pairs=n_stored
            )
            con.drop_temporary()
        for line in (*methods.as_read(con, self.name), *methods.problems(con, self.name)):
            notice(line)

    def _store_pairs(
        self, con: Connection, baits: list[Bait], start: int, are_counts: bool
    ) -> None:
        n_prey = [len(bait.scores) for bait in baits]
        tested = {
            name: np.concatenate([getattr(bait.tested, name) for bait in baits])
            for name in ("prey", "fold_change", "control_mean", "p")
        }
        widths = np.repeat([bait.amounts.shape[1] for bait in baits], n_prey)
        amounts = np.concatenate([bait.amounts.ravel() for bait in baits])
        pairs = tested | {
            "line": start + 1 + np.arange(sum(n_prey)),
            "bait": np.repeat(np.arange(len(baits)), n_prey),
            "score": np.concatenate([bait.scores for bait in baits]),
            "amounts": pa.LargeListArray.from_arrays(np.append(0, widths.cumsum()), amounts),
        }
        described = {
            "bait": np.arange(len(baits)),
            "label": [bait.samples[0].label for bait in baits],
            "gene": pa.array([bait.gene for bait in baits], pa.string()),
            "condition": pa.array([bait.samples[0].condition for bait in baits], pa.string()),
            "n_tests": [bait.tested.n_tests for bait in baits],
        }
        with con.staged("scored_pair", pairs), con.staged("scored_bait", described):
            con.script("pulldowns/pairs", self, are_counts=are_counts)


def _sample_rows(
    experiment: Experiment, baits: list[Bait], states: list[State]
) -> list[dict[str, Any]]:
    of_sample = {own.sample: bait for bait in baits for own in bait.samples}
    rows = []
    for own, state in zip(experiment.samples, states, strict=True):
        bait = of_sample.get(own.sample)
        row = {n: v for n, v in asdict(own).items() if n not in ("gene", "stated_replicate")}
        protein = None if not bait or bait.row is None else experiment.quantities.title(bait.row)
        row |= {"controls": bait and bait.controls, "bait_name": protein}
        row |= {"n_controls": bait and bait.n_controls}
        rows.append(row | {"has_own_controls": bait and bait.has_own_controls} | asdict(state))
    return rows
