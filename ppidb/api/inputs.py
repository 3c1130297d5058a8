"""Loading files and preparing datasets."""

from collections.abc import Sequence

from ppidb.errors import PpidbError
from ppidb.jobs import datasets, runs
from ppidb.jobs.inputs import Locations, load_input, several
from ppidb.options import KINDS, Filters, one_of, words
from ppidb.reading.source import ReadOptions
from ppidb.store.connection import Location, writing


def load(
    db: Location,
    kind: str,
    file: Location,
    *,
    name: str | None = None,
    format: str | None = None,
    columns: str | Sequence[str] = (),
    sheet: str | None = None,
    header: bool | None = None,
    dataset: str | None = None,
    replace: bool = False,
) -> str:
    """Load one file and return the input's name. The database is created if need be.

    `kind` is ontology, annotations, network, aliases, complexes, proteins, clusters or table.
    Clusters also become a run of that name, and a table becomes `omics.NAME`; both are matched to
    `dataset`.
    """
    kind = one_of("kind of input", kind, KINDS)
    options = ReadOptions(
        format, words(columns) if isinstance(columns, str) else list(columns), sheet, header
    )
    if kind not in ("clusters", "table"):
        if dataset is not None:
            raise PpidbError("--dataset applies only to clusters and tables.")
        return load_input(db, kind, file, name, options, replace)
    dataset = datasets.choose(db, dataset)
    if kind == "table":
        from ppidb.jobs.omics import load_table

        return load_table(db, file, dataset, name, options, replace)
    with writing(db) as con:
        name = load_input(db, kind, file, name, options, replace)
        return runs.from_input(con, dataset, name, name, replace)


def prepare(
    db: Location,
    networks: Locations = (),
    *,
    ontology: Location | None = None,
    annotations: Location | None = None,
    aliases: Locations = (),
    evidence_networks: Locations = (),
    filters: Filters | None = None,
    name: str | None = None,
    replace: bool = False,
) -> str:
    """Build a dataset and return its name.

    Each input is a file or the name of a loaded one. A kind that is not given is taken from the
    database, if that holds just one. `replace` applies to the dataset, not to its inputs.
    """
    given = datasets.Inputs(
        several(networks), ontology, annotations, several(aliases), several(evidence_networks)
    )
    return datasets.build(db, datasets.completed(db, given), filters or Filters(), name, replace)
