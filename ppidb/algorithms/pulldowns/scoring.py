"""Score each bait's prey against its controls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.algorithms.pulldowns.excess import Dropout, Side, p_of_excess
from ppidb.algorithms.pulldowns.levels import FAINT, Samples, Settings, depths

FEWEST_TOP = 3  # controls, unless there are no more
FEWEST_LEFT, MOST_POSED = 2, 12  # controls beside those posed as a bait; and such sets
QUIET = 1  # is added to sums of squares, so that proteins which hardly vary do not correlate
Columns = tuple[int, ...]


@dataclass(frozen=True)
class Comparison:
    """A bait's samples and its controls, as columns of the matrix."""

    samples: Columns
    controls: tuple[Columns, ...]  # of each kind


@dataclass(frozen=True)
class Tested:
    """The prey that were detected with a bait, as rows of the matrix."""

    prey: Ints
    excess: Floats  # the bait's level above that of the controls
    fold_change: Floats
    control_mean: Floats  # at the depth of the bait's samples
    p: Floats
    n_tests: int  # the proteins in the bait's samples or in its controls


@dataclass(frozen=True)
class Screen:
    tested: list[Tested]  # for each comparison
    centred: Floats  # each sample's levels, less the mean of its controls


def top_mean(values: Floats, share: float) -> Floats:
    """The mean of each row's highest values."""
    n = min(max(round(share * values.shape[1]), FEWEST_TOP), values.shape[1])
    return np.partition(values, -n, axis=1)[:, -n:].mean(axis=1)


def _reference(samples: Samples, kinds: Sequence[Ints], settings: Settings) -> Floats:
    """The level that a prey must exceed: that of its highest controls, or of their highest kind."""
    highest = top_mean(samples.levels[:, np.concatenate(kinds)], settings.top)
    return np.max([highest, *(samples.levels[:, kind].mean(axis=1) for kind in kinds)], axis=0)


def _raised(reference: Floats, usual: Floats, samples: Samples) -> Floats:
    """To what other laboratories' controls usually have, once that is brought to these samples."""
    own = samples.offset * (2**reference - 1)
    (depth,) = depths(usual[:, None], own[:, None])
    return np.maximum(reference, np.log2(1 + usual / depth / samples.offset))


class _Controls:
    """One set of controls, against which any of the other samples can be tested."""

    def __init__(
        self, samples: Samples, kinds: Sequence[Ints], dropout: Dropout | None, reference: Floats
    ) -> None:
        self.samples, self.side = samples, Side.of(samples, kinds)
        self.dropout, self.reference = dropout, reference

    def test(self, columns: Ints) -> Tested:
        bait, controls = Side.of(self.samples, [columns]), self.side
        prey = np.flatnonzero(bait.n_seen)
        faint = FAINT * (1 if self.samples.are_counts else self.samples.offset)
        in_controls = controls.total[prey] / controls.depth
        return Tested(
            prey,
            (bait.mean - self.reference)[prey],
            bait.total[prey] / bait.depth / np.maximum(in_controls, faint),
            in_controls * bait.depth / bait.n,
            p_of_excess(bait, controls, self.reference, self.dropout)[prey],
            int(np.count_nonzero(bait.n_seen + controls.n_seen)),
        )


def _posed(kinds: Sequence[Ints], n: int) -> Iterator[tuple[Ints, list[Ints]]]:
    """Sets of `n` controls, each with the kinds that are left. A set is spread over the kinds."""
    every = np.concatenate(kinds)
    n_sets = len(every) // n if len(every) >= n + FEWEST_LEFT else 0
    for start in np.unique(np.linspace(0, n_sets - 1, min(n_sets, MOST_POSED)).astype(int)):
        posed = every[start::n_sets][:n]
        yield posed, [left for kind in kinds if len(left := np.setdiff1d(kind, posed))]


def _no_bolder(whole: _Controls, posed: Sequence[tuple[_Controls, Tested]], bait: Ints) -> Tested:
    """A p is at least the share of tests in which controls that are posed as a bait do as well.

    Those have fewer controls left, and so larger ps. For this comparison the bait has as few.
    """
    found = whole.test(bait)
    if not posed:
        return found
    null = np.sort(np.concatenate([own.p for _, own in posed]))
    with_as_few = np.maximum(found.p, posed[0][0].test(bait).p)
    share = np.searchsorted(null, with_as_few, "right") / sum(own.n_tests for _, own in posed)
    return replace(found, p=np.maximum(found.p, share))


def _sound(samples: Samples, replicates: Ints) -> Ints:
    """What a bait's failed replicate lacks says nothing of what the controls would miss."""
    n_detected = (samples.amounts[:, replicates] > 0).sum(axis=0)
    return replicates[2 * n_detected >= n_detected.max()]


def _against(
    samples: Samples,
    baits: Sequence[Ints],
    kinds: Sequence[Ints],
    usual: Floats | None,
    can_pose: bool,
    settings: Settings,
) -> list[Tested]:
    sound = (_sound(samples, columns) for columns in baits)
    dropout = None if samples.are_counts else Dropout.of(samples, [*sound, *kinds])

    def controls(own: Sequence[Ints]) -> _Controls:
        reference = _reference(samples, own, settings)
        raised = reference if usual is None else _raised(reference, usual, samples)
        return _Controls(samples, own, dropout, raised)

    def posed(n: int) -> list[tuple[_Controls, Tested]]:
        sets = [(controls(left), own) for own, left in _posed(kinds, n) if can_pose]
        return [(left, left.test(own)) for left, own in sets]

    whole, by_size = controls(kinds), {n: posed(n) for n in set(map(len, baits))}
    return [_no_bolder(whole, by_size[len(columns)], columns) for columns in baits]


def compare(
    amounts: Floats,
    comparisons: Sequence[Comparison],
    are_counts: bool,
    crapome: Floats | None,
    settings: Settings,
) -> Screen:
    """`crapome` is a matrix of other laboratories' controls, with the same rows."""
    sharing = defaultdict(list)
    for i, comparison in enumerate(comparisons):
        sharing[comparison.controls].append(i)
    usual = None if crapome is None else top_mean(crapome, settings.top)
    is_bait = np.isin(range(amounts.shape[1]), [i for own in comparisons for i in own.samples])
    centred = np.zeros_like(amounts)
    tested: dict[int, Tested] = {}
    for controls, numbers in sharing.items():
        groups = [*controls, *(comparisons[i].samples for i in numbers)]
        columns, n_controls = np.concatenate(groups), sum(map(len, controls))
        places = np.split(np.arange(len(columns)), np.cumsum([len(own) for own in groups[:-1]]))
        kinds, baits = places[: len(controls)], places[len(controls) :]
        own = amounts[:, columns]
        samples = Samples.of(own, depths(own, own[:, :n_controls]), are_counts, settings)
        are_true = not is_bait[columns[:n_controls]].any()  # or else other baits stand in
        results = _against(samples, baits, kinds, usual, are_true, settings)
        tested |= zip(numbers, results, strict=True)
        kept = slice(0 if are_true else n_controls, None)
        mean = samples.levels[:, :n_controls].mean(axis=1, keepdims=True)
        centred[:, columns[kept]] = samples.levels[:, kept] - mean
    return Screen([tested[i] for i in range(len(comparisons))], centred)


def scores(
    screen: Screen,
    comparisons: Sequence[Comparison],
    bait_rows: Sequence[Sequence[int]],
    settings: Settings,
) -> Iterator[Floats]:
    """score = excess × e^r, where r is the prey's correlation with the bait protein.

    A true partner comes along when other baits catch this one. So r is over all samples but the
    bait's own, which the excess has used. A bait has several rows if its tagged form has one.
    A control has no bait protein, so r has no null distribution: it takes no part in p.
    """
    levels = screen.centred
    sums, squares = levels.sum(axis=1), (levels**2).sum(axis=1)
    profiles = np.zeros((len(comparisons), levels.shape[1]))
    for profile, comparison, rows in zip(profiles, comparisons, bait_rows, strict=True):
        if rows:
            others = np.setdiff1d(range(len(profile)), comparison.samples)
            own = levels[list(rows)][:, others].max(axis=0)
            profile[others] = own - own.mean()
    products = profiles @ levels.T
    for i, (comparison, tested) in enumerate(zip(comparisons, screen.tested, strict=True)):
        own, n = levels[:, comparison.samples], levels.shape[1] - len(comparison.samples)
        spread = squares - (own**2).sum(axis=1) - (sums - own.sum(axis=1)) ** 2 / n
        r = products[i] / np.sqrt((spread + QUIET) * (profiles[i] @ profiles[i] + QUIET))
        yield tested.excess * np.exp(settings.correlation * r[tested.prey])
