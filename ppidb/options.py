"""The options that several commands share. This module imports nothing heavy: --help reads it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from ppidb.errors import PpidbError

EVIDENCE_GROUPS = {
    "experimental": ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP"),
    "high-throughput": ("HTP", "HDA", "HMP", "HGI", "HEP"),
    "phylogenetic": ("IBA", "IBD", "IKR", "IRD"),
    "computational": ("ISS", "ISO", "ISA", "ISM", "IGC", "RCA"),
    "author": ("TAS", "NAS"),
    "curator": ("IC",),
    "electronic": ("IEA",),
    "interaction": ("IPI", "IGI", "HGI", "RCA"),
}
ASPECTS = {"biological_process": "P BP", "molecular_function": "F MF", "cellular_component": "C CC"}
RELATIONS = ("is_a", "part_of", "regulates", "positively_regulates", "negatively_regulates")
KEEPABLE = ("genetic", "negative", "non-protein", "other-species")
KINDS = (
    "ontology",
    "annotations",
    "network",
    "aliases",
    "complexes",
    "proteins",
    "clusters",
    "table",
)
METHODS = (
    "calibrated",
    "frequency",
    "hypergeometric",
    "chi-square",
    "protein-term",
    "neighbours",
    "prior",
)


def _option(default: Any, help: str) -> Any:
    return field(default=default, metadata={"help": help})


def words(given: str | Sequence[str]) -> list[str]:
    """The entries of a list option, which may be repeated or joined by commas."""
    entries = [given] if isinstance(given, str) else given
    return [word.strip() for entry in entries for word in entry.split(",") if word.strip()]


def one_of(what: str, given: str, known: Sequence[str] | Mapping[str, Any]) -> str:
    """Check a choice, in any letter case."""
    for choice in known:
        if choice.lower() == given.lower():
            return choice
    raise PpidbError(f"{given!r} is not a known {what}. Choose from: {', '.join(known)}.")


def within(what: str, value: float, low: float, high: float = math.inf) -> None:
    if not (low <= value <= high and math.isfinite(value)):
        allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
        raise PpidbError(f"{what} must be {allowed}, not {value}.")


def check_seed(seed: int) -> None:
    within("--seed", seed, 1, 2**31 - 1)


def edges_meant(given: str | int, n_edges: int, option: str) -> int:
    """A number of edges, given as a count or as a percentage, which is rounded half up."""
    text = str(given).strip()
    if text.isdecimal():
        return int(text)
    if (share := re.fullmatch(r"(\d+(?:\.\d+)?) ?%", text)) and float(share[1]) <= 100:
        return int(float(share[1]) * n_edges / 100 + 0.5)
    raise PpidbError(
        f"{option} takes a count, such as 400, or a percentage, such as 25%; not {given!r}."
    )


def aspect_named(given: str) -> str:
    names = {
        name: aspect
        for aspect, short in ASPECTS.items()
        for name in (aspect, aspect.partition("_")[2], *short.split())
    }
    return names[one_of("aspect", given, names)]


def _codes(given: Sequence[str]) -> list[str]:
    known = EVIDENCE_GROUPS | {
        code: (code,) for codes in EVIDENCE_GROUPS.values() for code in codes
    }
    known["ND"] = ("ND",)
    return sorted(
        {code for word in words(given) for code in known[one_of("evidence code", word, known)]}
    )


@dataclass(frozen=True)
class Filters:
    """What a dataset keeps of its inputs. Each field is also a command-line option."""

    min_score: float | None = _option(
        None,
        "Keep rows that score at least this, in networks that have scores. STRING downloads "
        "are cut at 700 unless told otherwise.",
    )
    network_score: Sequence[str] = _option((), "NETWORK=VALUE: --min-score for one network.")
    min_evidence: int = _option(
        1,
        "Keep pairs with this many distinct publications and methods. A file that names "
        "neither counts once.",
    )
    min_publications: int = _option(0, "Keep pairs that this many distinct publications report.")
    max_fdr: float = _option(0.05, "Keep SAINT rows whose BFDR is at most this.")
    channels: Sequence[str] = _option(
        (), "Score STRING's rows by these channels alone, such as experimental."
    )
    methods: Sequence[str] = _option(
        (), "Of rows that name a detection method, keep these (names or PSI-MI ids)."
    )
    exclude_methods: Sequence[str] = _option((), "Drop rows with these detection methods.")
    keep: Sequence[str] = _option(
        (), f"Keep rows that are dropped by default: {', '.join(KEEPABLE)}."
    )
    taxon: int | None = _option(
        None,
        "NCBI taxon of both partners. By default the annotations' organism, else the commonest.",
    )
    contaminants: str | None = _option(None, "A protein list, as a file or an input, to remove.")
    proteins: str | None = _option(None, "A protein list: keep only the network among these.")
    neighbours: bool = _option(False, "With --proteins, keep their partners too.")
    evidence_codes: Sequence[str] = _option(
        (), f"Keep only these GO evidence codes or groups: {', '.join(EVIDENCE_GROUPS)}."
    )
    exclude_evidence: Sequence[str] = _option(
        (), "Drop these codes or groups. `interaction` is what was inferred from interactions."
    )
    aspects: Sequence[str] = _option((), "Keep only these GO aspects: P, F, C.")
    relations: Sequence[str] = _option(
        ("is_a", "part_of"), "Relations that annotations propagate over."
    )
    term_cut: int = _option(
        300, "Leave terms on more proteins than this out of graphs, entropy and prediction."
    )

    def checked(self) -> dict[str, Any]:
        """The values in one spelling, so that equal filters compare equal."""
        within("--min-evidence", self.min_evidence, 1, 10**9)
        within("--min-publications", self.min_publications, 0, 10**9)
        within("--term-cut", self.term_cut, 1, 10**9)
        within("--max-fdr", self.max_fdr, 0, 1)
        if self.min_score is not None:
            within("--min-score", self.min_score, 0)
        if self.taxon is not None:
            within("--taxon", self.taxon, 1, 2**31 - 1)
        if self.neighbours and self.proteins is None:
            raise PpidbError("--neighbours needs --proteins, the list whose partners to keep.")
        cuts = {}
        for entry in words(self.network_score):
            network, _, value = entry.rpartition("=")
            try:
                cuts[network] = float(value)
            except ValueError:
                raise PpidbError(f"--network-score takes NETWORK=VALUE, not {entry!r}.") from None
            within("--network-score", cuts[network], 0)
        return {entry.name: getattr(self, entry.name) for entry in fields(self)} | {
            "min_score": None if self.min_score is None else float(self.min_score),
            "network_score": cuts,
            "channels": sorted({word.lower() for word in words(self.channels)}),
            "methods": sorted({word.lower() for word in words(self.methods)}),
            "exclude_methods": sorted({word.lower() for word in words(self.exclude_methods)}),
            "keep": sorted({one_of("kind of row", word, KEEPABLE) for word in words(self.keep)}),
            "evidence_codes": _codes(self.evidence_codes),
            "exclude_evidence": _codes(self.exclude_evidence),
            "aspects": sorted({aspect_named(word) for word in words(self.aspects)}),
            "relations": sorted(
                {one_of("relation", word, RELATIONS) for word in words(self.relations)}
            ),
        }
