"""The command `compare`."""

from dataclasses import replace
from itertools import combinations

from ppidb.errors import PpidbError
from ppidb.features.clustering.coverage import notice_coverage
from ppidb.features.clustering.making import make_run, run_step
from ppidb.features.clustering.records import RunRecord, each_run, find_run, run_records
from ppidb.features.command import command
from ppidb.features.comparison.agreement import Agreement
from ppidb.features.comparison.complexes import pair_with_complexes
from ppidb.features.comparison.options import Compare
from ppidb.features.comparison.outputs import OUTPUTS
from ppidb.features.cuts.step import own_cut
from ppidb.features.inputs.records import inputs_of
from ppidb.features.inputs.resolving import resolve
from ppidb.prose import choices
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Tables


@command(Compare)
def compare(db: Store, options: Compare) -> Tables:
    """Compare runs with each other (`agreement`, `matches`), or with known complexes.

    Complexes give `recovery`, `clusters` and `spread`; with a `term`, also Dunn's per-term table.
    With one run and one loaded set of complexes, that set is used.
    """
    with db.reading() as con:
        runs, held = run_records(con, options.runs), inputs_of(con, "complexes")
    if options.cuts:
        made = [_cut_of(db, run, cut) for run in runs for cut in options.cuts]
        runs = list({run.run: run for run in made}.values())
    complexes, needs_them = options.complexes, len(runs) == 1 or options.complex or options.term
    if complexes is None and (needs_them or options.cuts) and len(held) == 1:
        complexes = held[0]
    if complexes is None and needs_them:
        raise PpidbError(
            f"Give --complexes to compare with, or two runs. Loaded complexes: {choices(held)}."
        )
    tables: Tables = {}
    if complexes is not None:
        complexes = resolve(db, "complexes", complexes)
        pair_with_complexes(db, runs, complexes)
        with db.reading() as con:
            for run in runs:
                notice_coverage(con, run)
            tables |= _against_complexes(con, runs, complexes, options)
    if pairs := list(combinations([run.run for run in runs], 2)):
        db.ensure_all([Agreement(*pair) for pair in pairs])
        with db.reading() as con:
            each = ({"run": run, "other_run": other} for run, other in pairs)
            tables |= OUTPUTS.printed(con, "compare", *each)
    return tables


def _cut_of(db: Store, run: RunRecord, cut: str) -> RunRecord:
    own_cut(run)
    procedure = run.procedure()
    procedure = replace(procedure, parameters=procedure.parameters | {"remove_edges": cut})
    step = run_step(run.dataset, procedure, suggestion=f"{run.run}@{cut}")
    return find_run(db, make_run(db, step))


def _against_complexes(
    con: Connection, runs: list[RunRecord], complexes: str, options: Compare
) -> Tables:
    wanted, term, subset = list(options.complex) or None, options.term, options.subset
    each = ({"run": run.run, "complexes": complexes, "wanted": wanted} for run in runs)
    tables = OUTPUTS.printed(con, "compare", *each)
    if wanted and not tables["spread"]:
        raise PpidbError(
            f"No complex of {complexes} with two members in the dataset is named like "
            f"{choices(wanted)}."
        )
    tables["spread"] = tables["spread"].sorted(  # which sets each complex's runs side by side
        lambda row: (-row["complex_size"], row["complex_name"])
    )
    if term is None:
        return tables
    if not con.rows(
        "FROM term_frequency WHERE dataset = $dataset AND term = $term", runs[0], options
    ):
        raise PpidbError(
            f"No protein of the dataset carries {term}. Give a term's id, such as GO:0005847."
        )
    group = con.value(
        """SELECT min(group_id) FROM group_member
           WHERE input = $complexes AND $subset IN (group_id, group_name)""",
        complexes=complexes,
        subset=subset,
    )
    if subset and group is None:
        raise PpidbError(f"{complexes} has no complex called {subset!r} to use as the subset.")
    return tables | {"term": each_run(con, "compare_term", runs, complexes, term, wanted, group)}
