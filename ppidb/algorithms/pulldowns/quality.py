"""Whether each sample worked: its depth, its bait, and its likeness to its replicates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.pulldowns.levels import DEFAULTS, Samples, depths

SHALLOW = 1 / 3  # of the proteins that its replicates have
LEADING = 20  # proteins of each sample, by which it is compared with others
NEARER = 2  # times as near as its replicates, for a sample to resemble another label's
ALIKE = 1.0  # samples agree if their levels differ by less than this, as a root mean square
LESS_BAIT = 2  # levels below its best replicate, which is about a quarter as much
STRAY_BAIT = 3  # levels, or eight times as much, by which a sample differs from all its replicates


@dataclass(frozen=True)
class Role:
    label: str
    replicate: int
    is_control: bool
    bait_row: int | None


@dataclass(frozen=True)
class State:
    n_detected: int
    depth: float
    bait_amount: float | None
    bait_rank: int | None
    agreement: float | None
    problem: str | None


class _Screen:
    def __init__(self, amounts: Floats, roles: Sequence[Role], are_counts: bool) -> None:
        standard = [i for i, role in enumerate(roles) if role.is_control] or slice(None)
        self.roles = roles
        self.samples = Samples.of(
            amounts, depths(amounts, amounts[:, standard]), are_counts, DEFAULTS
        )
        self.usual = np.median(self.samples.levels[:, standard], axis=1)
        self.n_detected = (amounts > 0).sum(axis=0)
        self.leading = [np.argsort(-self.excess(i))[:LEADING].copy() for i in range(len(roles))]
        self.groups = defaultdict(list)
        for i, role in enumerate(roles):
            self.groups[role.label, role.is_control].append(i)
        self.sound = [i for i in range(len(roles)) if not self.is_shallow(i)]

    def excess(self, i: int) -> Floats:
        return self.samples.levels[:, i] - self.usual

    def group(self, i: int) -> list[int]:
        return self.groups[self.roles[i].label, self.roles[i].is_control]

    def replicates(self, i: int) -> list[int]:
        """Other runs of its purification would share its faults, and so do not count."""
        return [j for j in self.group(i) if self.roles[j].replicate != self.roles[i].replicate]

    def agreement(self, i: int) -> float | None:
        levels = self.samples.levels[:, [i, *self.replicates(i)[:LEADING]]]
        levels = levels[levels.any(axis=1)]
        if not len(levels) or not (varies := np.ptp(levels, axis=0) > 0)[0] or varies.sum() < 2:
            return None
        return float(np.asarray(np.corrcoef(levels[:, varies].T))[0, 1:].mean())

    def is_shallow(self, i: int) -> bool:
        """Baits differ widely, so one without replicates is held to a lower standard."""
        replicates = self.replicates(i)
        usual = np.median(self.n_detected[replicates or slice(None)])
        return bool(self.n_detected[i] <= usual * SHALLOW ** (1 if replicates else 2))

    def has_bait(self, i: int) -> bool | None:
        if (row := self.roles[i].bait_row) is None:
            return None
        return bool(self.samples.levels[row, i] > self.usual[row])

    def has_most_bait(self, i: int) -> bool:
        if (row := self.roles[i].bait_row) is None:
            return False
        best = self.samples.levels[row, self.group(i)].max()
        return bool(self.has_bait(i) and self.samples.levels[row, i] > best - LESS_BAIT)

    def has_little_bait(self, i: int) -> bool:
        row, replicates = self.roles[i].bait_row, self.replicates(i)
        if row is None or not replicates:
            return False
        levels = self.samples.levels[row]
        return bool(levels[i] < levels[replicates].min() - STRAY_BAIT)

    @cached_property
    def lacking(self) -> list[int]:
        return [i for i in self.sound if self.has_bait(i) is False or self.has_little_bait(i)]

    def stray_bait(self, i: int) -> Role | None:
        """A sample that lacks its bait, while this one has it and its replicates do not."""
        for other in self.lacking if (replicates := self.replicates(i)) else ():
            if self.roles[other].bait_row == self.roles[i].bait_row:
                continue
            levels = self.samples.levels[self.roles[other].bait_row]
            least = max(levels[replicates].max() + STRAY_BAIT, levels[other] + STRAY_BAIT)
            if levels[i] > max(least, levels[self.group(other)].max() - LESS_BAIT):
                return self.roles[other]
        return None

    def distances(self, i: int, rows: Ints, columns: Ints) -> Floats:
        differences = (
            self.samples.levels[rows[:, None], columns] - self.samples.levels[rows, i, None]
        )
        return np.sqrt((differences**2).mean(axis=0))

    def lookalike(self, i: int) -> Role | None:
        """The sample of another label that it is much nearer to than to any of its replicates."""
        others = np.setdiff1d(self.sound, self.group(i))
        replicates = np.intersect1d(self.sound, self.replicates(i)).astype(int)
        if not len(replicates) or not len(others):
            return None
        telling = np.unique([self.leading[j] for j in (i, *replicates[:LEADING])])
        distances = self.distances(i, telling, np.arange(len(self.roles)))
        near = others[np.argsort(distances[others], kind="stable")[:LEADING]]
        # One that has lost its own partners is near to many, until their partners count too.
        both = [
            self.distances(i, np.union1d(telling, self.leading[j]), np.array([j]))[0] for j in near
        ]
        nearest, own = near[np.argmin(both)], distances[replicates].min()
        if own < max(NEARER * distances[nearest], ALIKE) or min(both) > ALIKE:
            return None
        role, other = self.roles[i], self.roles[nearest]
        if self.has_most_bait(i) and role.bait_row != other.bait_row:
            return None  # it is the other that strayed
        return None if role.is_control and other.is_control else other

    def problem(self, i: int) -> str | None:
        if self.is_shallow(i):
            return "shallow"
        if other := self.lookalike(i):
            return f"resembles {other.label}"
        if self.has_bait(i) is False:
            return "no bait"
        if self.has_little_bait(i):
            return "little bait"
        return f"has the bait of {other.label}" if (other := self.stray_bait(i)) else None

    def state(self, i: int) -> State:
        row, excess = self.roles[i].bait_row, self.excess(i)
        amount = None if row is None else float(self.samples.amounts[row, i])
        rank = int((excess > excess[row]).sum()) + 1 if row is not None and amount else None
        depth = float(self.samples.depths[i])
        return State(
            int(self.n_detected[i]), depth, amount, rank, self.agreement(i), self.problem(i)
        )


def judge(amounts: Floats, roles: Sequence[Role], are_counts: bool) -> list[State]:
    return list(map(_Screen(amounts, roles, are_counts).state, range(len(roles))))
