"""The options of `hits`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.datasets import options as datasets
from ppidb.features.inputs.options import Given, TableReading, is_text
from ppidb.features.modules.options import shuffles_option
from ppidb.features.pulldowns.options import Scoring, scoring_options
from ppidb.options import (
    Location,
    Options,
    group,
    option,
    replace_option,
    required,
    seed_option,
    whole,
)


def _lists(given: Any, flag: str) -> Any:
    """A mapping of names to lists stays as it is. A set or a column is one list."""
    if isinstance(given, Mapping):
        return given
    is_several = isinstance(given, list | tuple)
    is_names = isinstance(given, Iterable) and not is_text(given) and not hasattr(given, "columns")
    return tuple(given) if is_several else (sorted(map(str, given)) if is_names else given,)


@dataclass(frozen=True)
class Hits(Options):
    lists: Sequence[Given] = required(
        "Files of gene names, or loaded lists. In Python, also the names themselves, or a "
        "dictionary of several lists.",
        _lists,
        argument=True,
    )
    _: KW_ONLY
    background: Given = option(
        None,
        "The genes that could have been hits. Without them, the annotated hits are tested against "
        "all annotated genes.",
    )
    networks: Sequence[Given] = datasets.networks_option()
    scoring: Scoring = scoring_options()
    ontology: Given = datasets.ontology_option()
    annotations: Sequence[Given] = datasets.annotations_option()
    aliases: Sequence[Given] = datasets.aliases_option()
    dataset: str | None = option(None, "A dataset, in place of those inputs and the filters.")
    no_network: bool = datasets.no_network_option()
    min_term_size: int = option(1, "Test no term on fewer genes of the background.", whole(1))
    max_term_size: int | None = option(None, "Test no term on more.", whole(1))
    permutations: int = shuffles_option()
    seed: int = seed_option()
    workers: Workers = workers_option()
    report: Location | None = option(None, "Also write an HTML report to this file.")
    replace: bool = replace_option(
        "Load a file again that has changed. Drop a list's other tests on the dataset, and forget "
        "its earlier background."
    )
    reading: TableReading = group(TableReading, "Reading the lists")
    filters: datasets.Filters = group(datasets.Filters, "Filters")
