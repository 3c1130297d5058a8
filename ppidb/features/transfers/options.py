"""The options of `transfer`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ppidb.algorithms.workers import Workers, workers_option
from ppidb.features.datasets.options import aliases_option
from ppidb.features.inputs.options import Given, several
from ppidb.options import Location, Options, option, replace_option, required


@dataclass(frozen=True)
class Transfer(Options):
    sequences: Given = required("The organism's proteins, in FASTA format.", argument=True)
    references: Sequence[str] = required(
        "A dataset that was prepared with --sequences; repeat for several.",
        several,
        flags=("--from",),
    )
    _: KW_ONLY
    networks: Sequence[Given] = option(
        (),
        "The organism's own network; repeat to merge several. Without one, the references' "
        "interactions are carried over.",
        several,
        flags=("--network",),
    )
    aliases: Sequence[Given] = aliases_option()
    name: str | None = option(None, "A name for the dataset.", flags=("--name", "--dataset"))
    report: Location | None = option(None, "Also write an HTML report to this file.")
    no_rates: bool = option(
        False,
        "Do not measure how often such terms are right, which takes searches among the references.",
        flags=("--no-rates",),
    )
    replace: bool = replace_option(
        "Drop an input or dataset whose name is needed for other content, and all made from it."
    )
    workers: Workers = workers_option()
