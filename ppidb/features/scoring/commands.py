"""The command `score`."""

from collections.abc import Sequence

from ppidb.errors import PpidbError
from ppidb.features.clustering.coverage import notice_coverage
from ppidb.features.clustering.records import dataset_of_run, find_run
from ppidb.features.command import command
from ppidb.features.comparison.complexes import MatchedComplexes
from ppidb.features.datasets.choosing import choose, completed
from ppidb.features.datasets.ingredients import recipe_for
from ppidb.features.datasets.options import Ingredients
from ppidb.features.datasets.records import dataset_record, has_network, notice_transferred
from ppidb.features.datasets.step import build
from ppidb.features.inputs.records import inputs_of
from ppidb.features.inputs.resolving import resolve
from ppidb.features.omics.measure import VALUES, Measure, measure, notice_if_filtered
from ppidb.features.omics.table import table_meant
from ppidb.features.scoring.options import Score
from ppidb.progress import notice
from ppidb.prose import counted
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Rows

CALL = "$table, $column, rows := $rows, correlation := $correlation"


def dataset_to_score(db: Store, dataset: str | None, run: str | None) -> str:
    """The one that is named, or else that of the run, by default the latest."""
    with db.reading() as con:
        has_runs = bool(catalog.names(con, "run"))
    if dataset is not None and run is not None:
        raise PpidbError("Give --dataset or --run, not both.")
    if dataset is None and (has_runs or run is not None):
        return dataset_of_run(db, run)
    return choose(db, dataset, needs_network=False)


def term_scores(
    con: Connection, dataset: str, measures: Sequence[Measure], correlation: float | None = None
) -> Rows:
    query = f"FROM score_terms($dataset, {CALL})"
    return Rows.joined(
        con.result(query, m, dataset=dataset, correlation=correlation) for m in measures
    )


def _match_complexes(db: Store, dataset: str, options: Score) -> None:
    """Those that are given; or else the only ones loaded, if the dataset has met none."""
    with db.reading() as con:
        met = con.rows("FROM complex_protein WHERE dataset = $name LIMIT 1", name=dataset)
        sources = con.column(
            "SELECT DISTINCT source FROM term_frequency WHERE dataset = $name", name=dataset
        )
        idle = [name for name in inputs_of(con, "complexes") if name not in sources]
    if options.complexes is not None or (len(idle) == 1 and not met):
        name = resolve(db, "complexes", idle[0] if options.complexes is None else options.complexes)
        db.ensure(MatchedComplexes(dataset, name))


def _measures(db: Store, dataset: str, options: Score) -> list[Measure]:
    table = table_meant(db, options.table, dataset, options.reading, options.replace)
    return [measure(db, dataset, table, column, options.rows) for column in options.column]


def _has_inputs(options: Score) -> bool:
    return bool(options.annotations or options.aliases or options.ontology is not None)


def _dataset(db: Store, options: Score) -> str:
    if not _has_inputs(options):
        if db.is_blank():
            raise PpidbError("Give --annotations: GO's with their --ontology, or gene sets.")
        return dataset_to_score(db, options.dataset, options.run)
    if options.dataset is not None or options.run is not None:
        raise PpidbError("Give --dataset or --run, or the inputs of a dataset; not both.")
    given = Ingredients(
        ontology=options.ontology, annotations=options.annotations, aliases=options.aliases
    )
    return build(db, recipe_for(db, completed(db, given, with_network=False), options.replace))


def _terms(db: Store, options: Score) -> Rows:
    dataset = _dataset(db, options)
    measures = _measures(db, dataset, options)
    _match_complexes(db, dataset, options)
    with db.reading() as con:
        notice_if_filtered(con, measures[0])
        notice_transferred(con, dataset)
        found = term_scores(con, dataset, measures, options.correlation)
        if not found and not dataset_record(con, dataset).annotations:
            raise PpidbError(f"The dataset {dataset} has no terms. Prepare one with --annotations.")
        for chosen in (own for own in measures if own.column not in found["column"]):
            n = con.value(f"SELECT count(*) FROM {VALUES}", chosen, dataset=dataset)
            raise PpidbError(
                f"No term can be tested on {chosen.column}, which has a value for "
                f"{counted(n, 'gene')} of the dataset {dataset}. If the table has another kind of "
                "name, give --aliases, a table that maps one kind to the other."
            )
        among = "proteins of the network" if has_network(con, dataset) else "genes"
    for column, rows in found.select("column", "background_size").groups("column").items():
        notice(
            f"{column}: {len(rows):,} terms of all sources, as one family of tests, among the "
            f"{max(rows['background_size']):,} measured {among} ({dataset})."
        )
    return found


def _clusters(db: Store, options: Score) -> Rows:
    if options.dataset is not None or options.complexes is not None or _has_inputs(options):
        raise PpidbError(
            "--dataset, --complexes, --annotations, --ontology and --aliases go with --terms."
        )
    run = find_run(db, options.run)
    measures = _measures(db, run.dataset, options)
    with db.reading() as con:
        notice_if_filtered(con, measures[0])
        notice_transferred(con, run.dataset)
        notice_coverage(con, run)
        query = f"FROM score($run, {CALL})"
        tables = {
            m.column: con.result(query, run, m, correlation=options.correlation) for m in measures
        }
    for column, found in tables.items():
        if set(found["q"]) == {None}:
            notice(
                f"The modules of {run.run} were chosen by {column}, or by what goes with "
                "it, so a test would be circular: p and q are left empty. --run chooses other "
                "clusters."
            )
    if len(tables) == 1:
        return found
    return Rows.joined(
        Rows({"column": [column] * len(own)} | own.columns, own.types)
        for column, own in tables.items()
    )


@command(Score)
def score(db: Store, options: Score) -> Rows:
    """Rank a run's clusters, or with `terms` every term, on numeric columns of a table.

    A file or a data frame is loaded into `omics` first. With `terms` and `annotations`, nothing
    need be in the database yet.
    """
    if not options.column:
        raise PpidbError("Give at least one column.")
    return _terms(db, options) if options.terms else _clusters(db, options)
