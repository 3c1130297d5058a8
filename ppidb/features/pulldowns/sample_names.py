"""What samples' names say: which sample is meant, and of what it is a replicate."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from ppidb.reading.kinds.quantities import MEASURES, sample_in

SUFFIXES = r"(?i)(\.(raw|mzml|mzxml|wiff2?|d|dia|mgf|htrms|gz))+$"
TECHNICAL = r"(?i)(?<=[^\W_])[\W_]+(run|tech(nical)?(rep)?|tr|inj(ection)?)[\W_]*\d+$"
# A timsTOF adds the well and the number of the run.
WELL = r"_(S\d-[A-H]\d+|Slot\d-\d+)_\d+_\d+$"
# A + or - before the separator is part of the label, as in dox+_1 and dox-_1.
REPLICATE = (
    r"(?i)(.+?)(?:[\s_.#]+|-|(?<=\+))(?:(?:(?:bio)?rep(?:licate)?|br|exp|ip)[\s_.-]*|r)?(\d+)"
)
JOINED = r"(?i)(.*?[^\W_])(?:rep)?(\d)|(.+?)(?:[\s_.]+|-)([a-h])"  # only in a series from 1 or A
SERIES = ("123456789", "abcdefgh")


def words_in(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", label.lower())


def plain(name: str) -> str:
    """Without the folder and the suffix of a raw file."""
    is_path = re.search(SUFFIXES, name)
    return re.sub(SUFFIXES, "", re.split(r"[/\\]", name)[-1]) if is_path else name


def _bare(name: str) -> str:
    """A design may give a column's whole heading, such as LFQ intensity A_1."""
    found = (sample_in(name, pattern) for pattern in MEASURES.values())
    return plain(next(filter(None, found), name))


def _as_r_has_it(name: str) -> str:
    return re.sub(r"^X(?=[\d.])", "", re.sub(r"[^\w.]", ".", name))


SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    plain,
    _bare,
    lambda name: _as_r_has_it(_bare(name)),
    lambda name: " ".join(words_in(_as_r_has_it(_bare(name)))),
)


def matcher(samples: Sequence[str]) -> Callable[[str], str | None]:
    """The sample that a name means: by the strictest spelling in which it fits just one."""
    indexes = []
    for spelt in SPELLINGS:
        counts = Counter(map(spelt, samples))
        indexes.append({spelt(own): own for own in samples if counts[spelt(own)] == 1})

    def meant(name: str) -> str | None:
        found = (index.get(spelt(name)) for spelt, index in zip(SPELLINGS, indexes, strict=True))
        return next(filter(None, found), None)

    return meant


def _purification(sample: str) -> str:
    return re.sub(TECHNICAL, "", re.sub(WELL, "", plain(sample)))


def purifications(samples: Sequence[str]) -> list[str]:
    """For one bait's samples, names that runs of one purification share.

    A run is marked as in A_1_run2; or the samples are numbered twice, as 1_1, 1_2, 2_1 and 2_2.
    """
    names = list(map(_purification, samples))
    twice = [re.fullmatch(r"(.*\d)[\W_]\d", name) for name in names]
    stems = [found[1] for found in twice if found]
    is_grid = len(stems) == len(names) and len({stem[:-1] for stem in stems}) == 1
    return stems if is_grid and 1 < len(set(stems)) < len(stems) else names


def _series(names: Iterable[str], proteins: Collection[str]) -> dict[str, str]:
    """The labels of GFP1, GFP2 and GFP3, or of GFP_A and GFP_B. RPN1 and RPN2 are proteins."""
    members: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        if (found := re.fullmatch(JOINED, name)) and words_in(name)[-1] not in proteins:
            members[found[1] or found[3]][name] = (found[2] or found[4]).lower()
    return {
        name: label
        for label, own in members.items()
        for name in own
        if len(own) > 1 and any(s.startswith("".join(sorted(own.values()))) for s in SERIES)
    }


def labels_of(samples: Sequence[str], proteins: Collection[str]) -> list[str]:
    """Each sample's name without its replicate. `proteins` are the table's, in lower case."""
    names = list(map(_purification, samples))
    numbered = {name: found for name in names if (found := re.fullmatch(REPLICATE, name))}
    labels = {name: found[1] for name, found in numbered.items()}
    labels |= _series((name for name in dict.fromkeys(names) if name not in labels), proteins)
    # A number that is each sample's own, such as its place in the queue, makes no label.
    counts, merged = Counter(labels.values()), defaultdict(list)
    for name in (name for name in numbered if counts[labels[name]] == 1):
        without = re.sub(r"[\W_]\d+(?![^\W_])|^\d+[\W_]", "", labels[name])
        merged[without.lower()].append((name, without))
    for own in merged.values():
        if own[0][1] and 1 < len(own) == len({numbered[name][2] for name, _ in own}):
            labels |= dict(own)
    return [labels.get(name, name) for name in names]
