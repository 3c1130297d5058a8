"""The options of `show`, `drop` and `sql`."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.options import Options, choice, option, required

NAMED_KINDS = ("input", "dataset", "run", "diff", "list")


@dataclass(frozen=True)
class Contents(Options):
    """`list` has none."""


@dataclass(frozen=True)
class Show(Options):
    name: str | None = option(
        None,
        "An input, dataset, run, diff, list or protein; by default the latest run.",
        argument=True,
    )
    other: str | None = option(
        None,
        "Show how the first connects to this. Each is a protein, or a cluster by its name or as "
        "cluster:12.",
        argument=True,
    )
    _: KW_ONLY
    run: str | None = option(None, "For proteins and clusters, the run; by default the latest.")
    dataset: str | None = option(None, "For proteins and clusters, the dataset, in place of a run.")
    kind: str | None = option(
        None,
        "input, dataset, run, diff, list or protein, where a name is several.",
        choice("kind", (*NAMED_KINDS, "protein")),
    )


@dataclass(frozen=True)
class Drop(Options):
    name: str = required("An input, dataset, run, diff or list.", argument=True)
    _: KW_ONLY
    kind: str | None = option(
        None,
        "input, dataset, run, diff or list, where a name is several.",
        choice("kind", NAMED_KINDS),
    )
    cascade: bool = option(False, "Also drop whatever was made from it.", flags=("--cascade",))


@dataclass(frozen=True)
class Sql(Options):
    query: str = required("The query; on the command line, - reads standard input.", argument=True)
    parameters: Mapping[str, Any] | None = option(
        None, "A value for each $name in the query.", python_only=True
    )
    _: KW_ONLY
    write: bool = option(
        False, "Allow changes, such as tables in the schema omics.", flags=("--write",)
    )
    as_printed: bool = option(
        False, "Give dates, times, NaN and the like as DuckDB's own text.", python_only=True
    )
