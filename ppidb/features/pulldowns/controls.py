"""Which samples are controls, and which of those each bait is tested against."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ppidb.errors import PpidbError
from ppidb.features.names.labels import is_tag
from ppidb.features.pulldowns.design import Sample
from ppidb.features.pulldowns.options import NO_CONTROLS
from ppidb.features.pulldowns.sample_names import matcher, words_in
from ppidb.prose import some

USUAL = r"e?[gy]fp|ctrls?|controls?|[a-z]?igg|empty|ev|vector|beads?|untagged|neg(ative)?|parental"
FEWEST_BAITS = 8  # for the others to stand in for controls
MOST_FOLDS = 10


def _words(sample: Sample) -> list[str]:
    return words_in(f"{sample.label} {sample.condition or ''}")


def _has_words(own: Sequence[str], wanted: Sequence[str]) -> bool:
    return f" {' '.join(wanted)} " in f" {' '.join(own)} "


def _meant(given: str, samples: Sequence[Sample], proteins: Collection[str]) -> list[Sample]:
    """Those with this label, or with this word in their labels; or else the sample of this name.

    GFP_EGFR is a bait, as it names a protein. Beside a plain GFP, GFP_heat is a control only if
    some bait has the word heat too.
    """
    wanted = words_in(given)
    exact = [own for own in samples if own.label.lower() == given.lower()]
    exact = exact or [own for own in samples if words_in(own.label) == wanted]
    partial = [own for own in samples if _has_words(words_in(own.label), wanted)]
    elsewhere = {word for own in samples if own not in partial for word in _words(own)}
    baits = {own.label.lower() for own in samples}

    def is_meant(own: Sample) -> bool:
        others = set(words_in(own.label)) - set(wanted)
        if exact and not (others and others <= elsewhere):
            return False
        return not any(word in proteins for word in others - (elsewhere - baits))

    by_condition = [own for own in samples if _has_words(words_in(own.condition or ""), wanted)]
    name = matcher([own.sample for own in samples])(given)
    found = exact + list(filter(is_meant, partial))
    return found or by_condition or [own for own in samples if own.sample == name]


def with_controls(
    samples: Sequence[Sample], controls: Sequence[str], proteins: Collection[str]
) -> list[Sample]:
    labels, named = some(sorted({own.label for own in samples}), 40), set()
    is_none = [given.lower() for given in controls] == [NO_CONTROLS]
    if is_none and not _meant(NO_CONTROLS, samples, proteins):
        if any(own.is_control for own in samples):
            raise PpidbError(f"The design marks controls, so --controls cannot be {NO_CONTROLS}.")
        return list(samples)
    for given in controls:
        parts = [given] if _meant(given, samples, proteins) else given.split(",")
        for part in map(str.strip, parts):
            if not (found := words_in(part) and _meant(part, samples, proteins)):
                raise PpidbError(f"No sample has the label {part!r}. The labels are: {labels}.")
            named.update(found)
    marked = [replace(own, is_control=own.is_control or own in named) for own in samples]
    if all(own.is_control for own in marked):
        raise PpidbError(f"Every sample is a control, so there is no bait. The labels: {labels}.")
    if not any(own.is_control for own in marked) and (usual := like_controls(marked, proteins)):
        raise PpidbError(
            f"No sample is marked as a control. If {some(usual)} is, name it with --controls. If "
            f"there are none, give --controls {NO_CONTROLS}."
        )
    return marked


def like_controls(samples: Sequence[Sample], proteins: Collection[str]) -> list[str]:
    """The labels of baits that are called as controls often are."""
    found = set()
    for own in (own for own in samples if not own.is_control):
        others = [word for word in words_in(own.label) if not re.fullmatch(USUAL, word)]
        if others != words_in(own.label) and not own.gene and not set(others) & set(proteins):
            found.add(own.label)
    return sorted(found)


def controls_for(
    bait: Sequence[Sample], controls: Sequence[Sample], shared: Collection[str]
) -> tuple[list[Sample], bool]:
    """Those of the bait's batches and condition, if there are any; and whether there are."""

    def condition(own: Sample) -> tuple[str | None, set[str]]:
        return own.condition, set(words_in(own.label)).intersection(shared)

    batches = {own.batch for own in bait}
    in_batch = [own for own in controls if own.batch in batches]
    pool, wanted = in_batch or list(controls), condition(bait[0])
    alike = [own for own in pool if condition(own) == wanted]
    general = [own for own in pool if own.condition is None and condition(own)[1] == wanted[1]]
    return alike or general or pool, bool(alike) and batches <= {own.batch for own in controls}


def condition_words(samples: Sequence[Sample]) -> set[str]:
    """The words that the labels of controls share with those of baits, such as a drug or a line."""
    controls, baits = (
        {word for own in samples if own.is_control == wanted for word in words_in(own.label)}
        for wanted in (True, False)
    )
    return {w for w in controls & baits if not is_tag(w) and not re.fullmatch(rf"{USUAL}|\d+", w)}


def other_baits(
    baits: Sequence[Sequence[Sample]], genes: Sequence[str]
) -> list[tuple[list[Sample], bool]]:
    """As `controls_for`, for each bait of a screen without controls.

    Genes are dealt into folds, and a bait is tested against the other folds. So its variants are
    never its controls, and the time grows only in step with the screen.
    """
    if len(set(genes)) < FEWEST_BAITS:
        raise PpidbError(
            f"No sample is marked as a control, and {len(set(genes))} baits are too few to stand "
            f"in for them, which takes {FEWEST_BAITS}. Name the controls with --controls, or give "
            f"a --crapome. The labels are: {some(sorted({bait[0].label for bait in baits}), 40)}."
        )
    fold = {gene: i % MOST_FOLDS for i, gene in enumerate(sorted(set(genes)))}
    found = []
    for bait, gene in zip(baits, genes, strict=True):
        batches = {own.batch for own in bait}
        others = [own for own, g in zip(baits, genes, strict=True) if fold[g] != fold[gene]]
        near = [[s for s in own if s.batch in batches] for own in others]
        is_enough = sum(map(bool, near)) >= min(FEWEST_BAITS - 1, len(others))
        found.append(([s for own in (near if is_enough else others) for s in own], is_enough))
    return found
