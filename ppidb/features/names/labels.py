"""Read a gene and a condition out of a bait's label, such as YAP1_HeLa or WT_EGFR."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

TAG = (
    r"bira\*?|(mini)?turbo(id)?|bioid2?|ultraid|apex2?|(\dx)?(flag|ha|myc|strep(ii)?|his)|v5|gst|sbp"
    r"|e?[gy]fp|mcherry|venus|halo|snap|tap|sf"
)
CONTROL = r"ctrl|control|mock|empty|vector|ev|igg|dmso|nls|nes|wt|mut|ko|kd|oe"
MUTATION = r"[a-z]\d{2,4}[a-z*]"
# A hyphen is part of many names, so it only sets off these words.
SET_OFF = re.compile(
    rf"(?i)(?<![^\W_])({TAG}|{CONTROL})-|(?<=\w\w)-({TAG}|{CONTROL}|{MUTATION})(?![^\W_])"
)
PATHOGEN = re.compile(
    r"(?i)((?:(?:sars|mers)[-_ ]?cov|h?cov|sars|mers|hiv|h[bcp]v|hsv|h?cmv|ebv|kshv|denv|zikv|wnv"
    r"|ebov|iav|rsv|mtb)(?:-?\d+|_\d(?=_))?)[-_ ]+(.+)"
)
MOST_WORDS = 8

# How well a text names a label's gene: the lower the better, or None if it does not.
Rank = Callable[[str, str], int | None]


@dataclass(frozen=True)
class Split:
    gene: str
    rest: str  # the other words, without tags
    stem: str  # the gene with its tags


def words_of(label: str) -> list[str]:
    spaced = SET_OFF.sub(lambda found: f"_{found[0].strip('-')}_", label)
    return re.findall(r"[^\s_()]+", spaced)


def is_control(text: str) -> bool:
    return bool(re.fullmatch(CONTROL, text, re.I))


def is_tag(word: str) -> bool:
    return bool(re.fullmatch(TAG, word, re.I))


def splits_of(label: str) -> Iterator[Split]:
    """Each way to take one word, or two, for the gene."""
    words = words_of(label)
    for length in (2, 1) if 1 < len(words) <= MOST_WORDS else ():
        for start in range(len(words) - length + 1 if length < len(words) else 0):
            own = range(start, start + length)
            gene = "_".join(words[i] for i in own)
            if not is_control(gene):
                rest = [w for i, w in enumerate(words) if i not in own and not is_tag(w)]
                stem = [w for i, w in enumerate(words) if i in own or is_tag(w)]
                yield Split(gene, "_".join(rest), "_".join(stem))


def by_genes(labels: Iterable[str], rank: Rank) -> dict[str, Split]:
    """Split the labels that hold a gene's name.

    Where several words are genes, as in EGFR_EGF, the condition is the one that other labels share.
    """
    ranked = {
        label: {s: r for s in splits_of(label) if (r := rank(s.gene, label)) is not None}
        for label in labels
    }
    shared = Counter(split.rest.lower() for own in ranked.values() for split in own)
    best = {
        label: min(own, key=lambda s: (is_tag(s.gene), own[s], -shared[s.rest.lower()]))
        for label, own in ranked.items()
        if own
    }
    conditions = Counter(split.rest.lower() for split in best.values())
    genes = Counter(split.gene.lower() for split in best.values())
    return {
        label: split
        for label, split in best.items()
        if not ranked[label][split] or conditions[split.gene.lower()] < genes[split.gene.lower()]
    }


def by_pattern(
    labels: Iterable[str], others: Collection[str], conditions: Collection[str]
) -> dict[str, Split]:
    """Split labels whose genes are unknown, by a last or first word that is one of `conditions`,
    or that varies across the baits as a condition would. `others` are the labels that stay whole.
    """
    worded = {label: words_of(label) for label in labels if len(words_of(label)) > 1}
    known, found = {condition.lower() for condition in conditions}, {}
    for gene, word in ((slice(1, None), 0), (slice(-1), -1)):
        parts = {label: ("_".join(own[gene]), own[word]) for label, own in worded.items()}
        genes = Counter(name.lower() for name, _ in parts.values())
        words = Counter(rest.lower() for _, rest in parts.values())
        is_grid = len(words) < len(genes) + (word == -1)
        genes.update(label.lower() for label in others)
        for label, (name, rest) in parts.items():
            varies = is_grid and words[rest.lower()] > 1 and genes[name.lower()] > 1
            is_bait = not is_control(name) and not is_tag(name)
            if is_bait and (varies or rest.lower() in known or is_control(rest)):
                found[label] = Split(name, rest, name)
    return found
