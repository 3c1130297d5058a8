"""From quantities and their design to the scores of each bait, and the state of each sample."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppidb.algorithms.graphs.graph import Floats
from ppidb.algorithms.pulldowns import quality, scoring
from ppidb.algorithms.pulldowns.levels import DEFAULTS, Settings
from ppidb.algorithms.pulldowns.scoring import Columns, Comparison, Tested
from ppidb.errors import PpidbError
from ppidb.features.names.labels import is_control, is_tag, words_of
from ppidb.features.pulldowns.controls import condition_words, controls_for, other_baits
from ppidb.features.pulldowns.design import EXCLUDED, Sample
from ppidb.features.pulldowns.quantities import Quantities
from ppidb.features.pulldowns.sample_names import words_in

FEWEST_BORROWED = 3  # runs of a CRAPome, for them to be the only controls
USUAL, KNOWN_SHARE = 100, 1 / 3  # the commonest proteins; and those that a CRAPome must have
FEWEST_COPIED = 20  # proteins, for equal samples to be no accident
LEADING = 20  # prey, among which a bait is looked for if its label only contains its name


@dataclass(frozen=True)
class Bait:
    samples: list[Sample]
    controls: list[str] | None  # their labels
    n_controls: int
    has_own_controls: bool
    row: int | None  # of the bait protein
    gene: str | None  # if the label alone would not tell it
    amounts: Floats  # of its prey, in each replicate
    tested: Tested
    scores: Floats


@dataclass(frozen=True)
class Experiment:
    quantities: Quantities
    samples: list[Sample]
    crapome: Quantities | None
    settings: Settings = DEFAULTS

    @cached_property
    def controls(self) -> list[Sample]:
        return [own for own in self.samples if own.is_control]

    @cached_property
    def baits(self) -> list[list[Sample]]:
        found = defaultdict(list)
        for own in (own for own in self.samples if not own.is_control):
            found[own.title].append(own)
        return list(found.values())

    @cached_property
    def background(self) -> str:
        """What the baits are tested against."""
        return "controls" if self.controls else "crapome" if self._borrows() else "other baits"

    def _borrows(self) -> bool:
        if not self.crapome or len(self.crapome.samples) < FEWEST_BORROWED:
            return False
        if self.crapome.are_counts != self.quantities.are_counts:
            raise PpidbError(
                "The screen has no controls, and those of --crapome cannot stand in for them: one "
                "table has counts, and the other intensities."
            )
        return True

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.quantities.samples)}

    @cached_property
    def _purifications(self) -> dict[tuple[str, bool, int], list[int]]:
        """The columns of each one's runs."""
        found = defaultdict(list)
        for own in self.samples:
            found[own.title, own.is_control, own.replicate].append(self._positions[own.sample])
        return found

    def _merged(self) -> Floats:
        """A column for each purification: the sum of its runs' spectra, or their mean intensity."""
        merged = np.empty((len(self.quantities.names), len(self._purifications)), order="F")
        for i, columns in enumerate(self._purifications.values()):
            runs = self.quantities.amounts[:, columns]
            n = 1 if self.quantities.are_counts else np.maximum((runs > 0).sum(axis=1), 1)
            merged[:, i] = runs.sum(axis=1) / n
        return merged

    @cached_property
    def _numbers(self) -> dict[tuple[str, bool, int], int]:
        return {key: i for i, key in enumerate(self._purifications)}

    def _columns(self, samples: Sequence[Sample]) -> Columns:
        return tuple(sorted({self._numbers[s.title, s.is_control, s.replicate] for s in samples}))

    def _kinds(self, controls: Sequence[Sample]) -> tuple[Columns, ...]:
        """Controls with labels of their own make one kind, as do baits that stand in for them."""
        labelled = defaultdict(list)
        for own in controls:
            labelled[own.title if own.is_control else ""].append(own)
        kinds = list(map(self._columns, labelled.values()))
        single = tuple(kind[0] for kind in kinds if len(kind) == 1)
        return tuple(kind for kind in kinds if len(kind) > 1) + (single,) * bool(single)

    def _named_rows(self, bait: Sequence[Sample]) -> list[int]:
        """Those of the protein that the design or the label names, the most enriched first."""
        rows, label, gene = self.quantities.rows, bait[0].label, bait[0].gene or ""
        words = [word.lower() for word in (*words_of(label), *words_in(label))]
        words = [w for w in words if not (is_control(w) or is_tag(w) or w.isdecimal())]
        columns = [self._positions[sample.sample] for sample in bait]

        def shortfall(row: int) -> float:
            amounts = self.quantities.amounts[row]
            return amounts.mean() - amounts[columns].mean()

        for names in ([gene.lower()], [label.lower()], words):
            if found := [sorted(rows[name], key=shortfall) for name in names if name in rows]:
                return min(found, key=lambda own: shortfall(own[0]))
        return []

    def _contained(self, label: str, tested: Tested) -> tuple[list[int], str | None]:
        """A leading prey whose name opens or ends a word of the label, as Chd4 does in Chd4BF."""
        fitting = [
            (len(name), int(row))
            for row in tested.prey[np.argsort(-tested.excess, kind="stable")[:LEADING]]
            for name in self.quantities.spellings(row)
            if len(name) > 2
            and not is_tag(name)
            and re.search(
                rf"(?<![^\W_]){re.escape(name)}(?!\d)|{re.escape(name)}(?![^\W_])", label.lower()
            )
        ]
        if not fitting:
            return [], None
        _, row = max(fitting)
        return [row], self.quantities.names[row]

    def _matched(self, rows: Sequence[list[int]]) -> list[tuple[list[Sample], bool]]:
        if self.background == "crapome":
            return [([], False)] * len(self.baits)
        if self.background == "controls":
            shared = condition_words(self.samples)
            return [controls_for(bait, self.controls, shared) for bait in self.baits]
        genes = [
            bait[0].gene or (self.quantities.names[min(own)] if own else bait[0].label)
            for bait, own in zip(self.baits, rows, strict=True)
        ]
        return other_baits(self.baits, genes)

    def _refuse_copies(self, merged: Floats) -> None:
        seen: dict[tuple[str, bool, int], Sample] = {}
        for own in self.samples:
            column = merged[:, self._columns([own])[0]]
            first = seen.setdefault((own.title, own.is_control, hash(column.tobytes())), own)
            if first.replicate != own.replicate and np.count_nonzero(column) >= FEWEST_COPIED:
                raise PpidbError(
                    f"The samples {first.sample} and {own.sample} have the same values, so they "
                    f"are no replicates. Delete one, or give it the label {EXCLUDED} in a design."
                )

    def _aligned(self, crapome: Quantities) -> Floats:
        """What it lacks never sticks, so a matrix of runs must know the usual background."""
        aligned, amounts = crapome.aligned_with(self.quantities), self.quantities.amounts
        if not aligned.any():
            raise PpidbError("No protein in --crapome is named as any is in the quantities.")
        usual = np.lexsort((amounts.sum(axis=1), (amounts > 0).sum(axis=1)))[-USUAL:]
        n = aligned[usual].any(axis=1).sum()
        if len(crapome.samples) > 1 and n < KNOWN_SHARE * len(usual):
            raise PpidbError(
                f"--crapome has only {n} of the {len(usual)} proteins that the samples have most "
                "often. Check that it is of the same organism, and has the same kind of names."
            )
        return aligned

    def scored(self) -> list[Bait]:
        amounts, rows = self._merged(), list(map(self._named_rows, self.baits))
        self._refuse_copies(amounts)
        more = self._aligned(self.crapome) if self.crapome else None
        matched = self._matched(rows)
        kinds = [self._kinds(controls) for controls, _ in matched]
        if more is not None and self.background == "crapome":
            kinds = [(tuple(amounts.shape[1] + i for i in range(more.shape[1])),)] * len(kinds)
            amounts, more = np.hstack([amounts, more]), None
        comparisons = list(map(Comparison, map(self._columns, self.baits), kinds))
        screen = scoring.compare(
            amounts, comparisons, self.quantities.are_counts, more, self.settings
        )
        genes = [bait[0].gene for bait in self.baits]
        for i in (i for i, own in enumerate(rows) if not own and not genes[i]):
            rows[i], genes[i] = self._contained(self.baits[i][0].label, screen.tested[i])
        return [
            Bait(
                self.baits[i],
                sorted({own.title for own in matched[i][0]}) if self.controls else None,
                sum(map(len, kinds[i])),
                matched[i][1],
                next(iter(rows[i]), None),
                genes[i],
                amounts[:, comparisons[i].samples][screen.tested[i].prey],
                screen.tested[i],
                scores,
            )
            for i, scores in enumerate(scoring.scores(screen, comparisons, rows, self.settings))
        ]

    def judged(self, baits: Sequence[Bait]) -> list[quality.State]:
        """For each sample in turn."""
        rows = {bait.samples[0].title: bait.row for bait in baits}
        roles = [
            quality.Role(
                s.title, s.replicate, s.is_control, None if s.is_control else rows[s.title]
            )
            for s in self.samples
        ]
        amounts = self.quantities.amounts[:, [self._positions[s.sample] for s in self.samples]]
        return quality.judge(amounts, roles, self.quantities.are_counts)
