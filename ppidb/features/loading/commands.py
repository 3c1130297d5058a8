"""The command `load`."""

from ppidb.errors import PpidbError
from ppidb.features.clustering.imported import ImportedRun
from ppidb.features.clustering.making import make_run
from ppidb.features.command import command
from ppidb.features.datasets.choosing import choose
from ppidb.features.inputs.origin import Origin
from ppidb.features.inputs.records import inputs_of
from ppidb.features.inputs.resolving import load_input
from ppidb.features.loading.options import Load
from ppidb.features.omics.table import load_table, table_name
from ppidb.features.pulldowns.networks import scored
from ppidb.store.database import Store

EARLIER_DATASET = {
    "table": "SELECT dataset FROM omics_home SEMI JOIN dataset USING (dataset) WHERE input = $name",
    "clusters": "SELECT dataset FROM run WHERE run = $name AND carried_from = $name",
}


def _require_genes(db: Store, kind: str) -> None:
    """Tables and clusters are matched to a dataset as they are loaded."""
    needed = ("network", "annotations", "complexes") if kind == "table" else ("network",)
    if not db.is_blank():
        with db.reading() as con:
            if any(inputs_of(con, own) for own in needed):
                return
    raise PpidbError(
        "A table is matched to genes as it is loaded, so it needs annotations or a network first. "
        "Run `ppidb prepare` with --annotations, --network or both, and then load it."
        if kind == "table"
        else "Clusters need their network first. Run `ppidb load network FILE`, and then load them."
    )


@command(Load)
def load(db: Store, options: Load) -> str:
    """Load one file, or data in memory, and return the input's name.

    The database is created if need be. Clusters also become a run of that name, and a table
    becomes `omics.NAME`.
    """
    kind, replace = options.kind, options.replace
    if kind not in EARLIER_DATASET and options.dataset is not None:
        raise PpidbError("--dataset applies only to clusters and tables.")
    if options.scoring:
        if kind != "network":
            raise PpidbError("--design, --controls and --crapome apply only to a network.")
        how = options.scoring, replace, options.reading, options.name
        return str(scored(db, [options.file], *how)[0])
    origin = Origin.of(options.file, kind)
    name = table_name(origin) if kind == "table" else origin.default_name(kind)
    name = name if options.name is None else options.name
    if kind not in EARLIER_DATASET:
        return load_input(db, kind, origin, name, options.reading, replace)
    _require_genes(db, kind)
    with db.reading() as con:
        earlier = con.value(EARLIER_DATASET[kind], name=name)
    dataset = choose(db, options.dataset or earlier, needs_network=kind != "table")
    if kind == "table":
        return load_table(db, origin, name, dataset, options.reading, replace)
    load_input(db, kind, origin, name, options.reading, replace)
    return make_run(db, ImportedRun(dataset, name, name=name, replace=replace))
