"""What a dataset is made of, and what it keeps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.inputs.options import Given, TableReading, several
from ppidb.features.pulldowns.options import Scoring, scoring_options
from ppidb.options import (
    Check,
    Options,
    group,
    number,
    one_of,
    option,
    replace_option,
    whole,
    words,
)
from ppidb.store.definitions import default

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
STRING_SCORE = default("string_score")
AUTOMATIC_CUT, PAPER_CUT = "auto", 300


def aspect_named(given: str, flag: str = "") -> str:
    names = {
        name: aspect
        for aspect, short in ASPECTS.items()
        for name in (aspect, aspect.partition("_")[2], *short.split())
    }
    return names[one_of("aspect", given, names)]


def _codes(word: str) -> Iterable[str]:
    single = [code for codes in EVIDENCE_GROUPS.values() for code in codes] + ["ND"]
    known = EVIDENCE_GROUPS | {code: (code,) for code in single}
    return known[one_of("evidence code", word, known)]


def _set_of(meanings: Any) -> Check:
    """A list option in one spelling, so that equal filters compare equal."""
    return lambda given, flag: tuple(sorted({m for word in words(given) for m in meanings(word)}))


def _network_scores(given: Any, flag: str) -> dict[str, float]:
    pairs = given.items() if isinstance(given, Mapping) else []
    for entry in () if isinstance(given, Mapping) else words(given):
        network, sign, value = entry.rpartition("=")
        if not sign:
            raise PpidbError(f"{flag} takes NETWORK=VALUE, not {entry!r}.")
        pairs = [*pairs, (network, value)]
    return {network: number(0)(value, flag) for network, value in pairs}


LOWER_CASE = _set_of(lambda word: [word.lower()])


@dataclass(frozen=True)
class Filters(Options):
    """What a dataset keeps of its inputs. Each is also a keyword of `prepare` and `analyze`."""

    min_score: float | None = option(
        None,
        "Keep rows that score at least this, in networks that have scores. STRING downloads "
        f"need {STRING_SCORE} unless told otherwise.",
        number(0),
    )
    network_score: Any = option(
        (), "NETWORK=VALUE: --min-score for one network.", _network_scores, repeatable=True
    )
    min_evidence: int = option(
        1,
        "Keep pairs with this many distinct publications and methods. A file that names neither "
        "counts once.",
        whole(1),
    )
    min_publications: int = option(
        0, "Keep pairs that this many distinct publications report.", whole(0)
    )
    max_fdr: float = option(
        0.05,
        "Keep rows whose FDR, such as SAINT's, is at most this. Unless it is given, a table that "
        "is already cut to its hits is kept whole.",
        number(0, 1),
    )
    channels: Sequence[str] = option(
        (), "Score STRING's rows by these channels alone, such as experimental.", LOWER_CASE
    )
    methods: Sequence[str] = option(
        (), "Of rows that name a detection method, keep these (names or PSI-MI ids).", LOWER_CASE
    )
    exclude_methods: Sequence[str] = option(
        (), "Drop rows with these detection methods.", LOWER_CASE
    )
    keep: Sequence[str] = option(
        (),
        f"Keep rows that are dropped by default: {', '.join(KEEPABLE)}.",
        _set_of(lambda word: [one_of("kind of row", word, KEEPABLE)]),
    )
    taxon: int | None = option(
        None,
        "NCBI taxon of both partners. By default the annotations' organism, else the commonest.",
        whole(1, 2**31 - 1),
    )
    contaminants: Given = option(None, "A protein list, as a file or an input, to remove.")
    proteins: Given = option(
        None, "A protein list: keep only the network among these. The rest stay in the background."
    )
    neighbours: bool = option(False, "With --proteins, keep their partners too.")
    evidence_codes: Sequence[str] = option(
        (),
        f"Keep only these GO evidence codes or groups: {', '.join(EVIDENCE_GROUPS)}.",
        _set_of(_codes),
    )
    exclude_evidence: Sequence[str] = option(
        (),
        "Drop these codes or groups. `interaction` is what was inferred from interactions.",
        _set_of(_codes),
    )
    aspects: Sequence[str] = option(
        (), "Of GO, keep only these aspects: P, F, C.", _set_of(lambda word: [aspect_named(word)])
    )
    relations: Sequence[str] = option(
        ("is_a", "part_of"),
        "Relations that annotations propagate over.",
        _set_of(lambda word: [one_of("relation", word, RELATIONS)]),
    )
    term_cut: int | str = option(
        AUTOMATIC_CUT,
        "Leave terms on more proteins than this out of graphs, entropy and prediction. "
        f"{AUTOMATIC_CUT} is an eighth of the proteins, between 40 and {PAPER_CUT}.",
        lambda given, flag: given if given == AUTOMATIC_CUT else whole(1)(given, flag),
    )


def dataset_option() -> Any:
    return option(None, "The dataset, when there is more than one.")


def without_run_option() -> Any:
    return option(None, "A dataset instead of a run: its latest run, if it has any.")


def networks_option() -> Any:
    return option(
        (),
        "A network, as a file or a loaded input; repeat to merge several.",
        several,
        flags=("--network",),
    )


def ontology_option() -> Any:
    return option(None, "The ontology, as a file or a loaded input.")


def annotations_option() -> Any:
    return option(
        (),
        "GO annotations, gene sets or complexes, as a file or a loaded input; repeat for several.",
        several,
    )


def aliases_option() -> Any:
    return option((), "A table of other names for the proteins; may be repeated.", several)


def no_network_option() -> Any:
    return option(False, "Use no network, though one is loaded.", flags=("--no-network",))


@dataclass(frozen=True)
class Ingredients(Options):
    """The inputs and filters of a dataset."""

    networks: Sequence[Given] = networks_option()
    _: KW_ONLY
    ontology: Given = ontology_option()
    annotations: Sequence[Given] = annotations_option()
    aliases: Sequence[Given] = aliases_option()
    vocabularies: Sequence[Given] | None = option(
        None,
        "psi-mi.obo, for --methods; or ECO's mapping to evidence codes. May be repeated. By "
        "default any that is loaded.",
        several,
        flags=("--vocabulary",),
    )
    baits: Sequence[Given] | None = option(
        None,
        "A table of what a screen's bait labels mean. By default any that is loaded and fits.",
        several,
    )
    published: Sequence[Given] = option(
        (), "A network that adds its edges among the others' proteins, but no protein.", several
    )
    evidence_networks: Sequence[Given] = option(
        (),
        "A network that adds evidence to the others' pairs, but no edges.",
        several,
        flags=("--evidence-network",),
    )
    predict_from: Sequence[Given] = option(
        (),
        "More evidence, for prediction only: another network, a BLAST or DIAMOND table, gene sets "
        "such as domains, or a numeric table. May be repeated.",
        several,
    )
    sequences: Given = option(
        None,
        "The proteome, in FASTA format. Homologues then inform prediction, and the dataset can be "
        "a reference for `transfer`.",
    )
    older_annotations: Given = option(
        None, "An older release of the annotations, for the back-test of predictions to start from."
    )
    reading: TableReading = group(TableReading, "Reading the networks")
    scoring: Scoring = scoring_options()
    filters: Filters = group(Filters, "Filters")


@dataclass(frozen=True, kw_only=True)
class Prepare(Ingredients):
    name: str | None = option(None, "A name for the dataset.", flags=("--name", "--dataset"))
    no_network: bool = no_network_option()
    replace: bool = replace_option()
