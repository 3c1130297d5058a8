"""The commands that say what a run's clusters do."""

from dataclasses import replace

from ppidb.errors import PpidbError
from ppidb.features.clustering.background import LEFT_OUT, Background
from ppidb.features.clustering.imported import ImportedRun
from ppidb.features.clustering.records import RunRecord, run_record
from ppidb.features.command import command
from ppidb.features.datasets.choosing import choose
from ppidb.features.datasets.records import notice_transferred, require_annotations
from ppidb.features.enrichment.listing import check_cluster
from ppidb.features.enrichment.methods import in_brief
from ppidb.features.enrichment.options import Enrich
from ppidb.features.enrichment.outputs import OUTPUTS
from ppidb.features.enrichment.permutations import Permutations
from ppidb.features.enrichment.settings import (
    Significance,
    TermSizes,
    setting_of,
)
from ppidb.features.inputs.records import checksum_of
from ppidb.features.inputs.resolving import resolve
from ppidb.options import MANY
from ppidb.progress import notice
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.database import Store
from ppidb.store.rows import Rows
from ppidb.store.step import Step


@command(Enrich)
def enrich(db: Store, options: Enrich) -> Rows:
    """A run's enriched terms. The settings that are given stay with the run and its views."""
    name, cluster = options.run, options.cluster
    if options.proteins is not None:
        dataset, listed = choose(db, options.dataset), resolve(db, "proteins", options.proteins)
        name = db.ensure(ImportedRun(dataset, listed, name=name, suggestion=listed)).name
    elif options.dataset is not None:
        raise PpidbError("--dataset goes with --proteins. A run has its own dataset.")
    with db.reading() as con:
        run = run_record(con, name)
        require_annotations(con, run.dataset, "Enrichment")
        check_cluster(con, run, cluster)
    for step in _changes(db, run, options):
        db.ensure(step, options.workers)
    with db.reading() as con:
        notice_transferred(con, run.dataset)
        notice(in_brief(con, run))
        query = OUTPUTS.queries("enrich")[options.show]
        return con.result(f"{query} WHERE cluster = $own" if cluster else query, run, own=cluster)


def _changes(db: Store, run: RunRecord, options: Enrich) -> list[Step]:
    """The steps that give the run the settings that are stated. The others stay as they were."""
    given = options.background
    is_list = given is not None and not (isinstance(given, str) and given in LEFT_OUT)
    name = resolve(db, "proteins", given) if is_list else given
    with db.reading() as con:
        old, checksum = setting_of(con, run.run), checksum_of(con, name) if is_list else None
        entry = catalog.entry(con, Key("background", run.run))
    plain = ("min_term_size", "max_term_size", "significance", "alpha")
    new = replace(old, **{key: value for key, value in options.stated.items() if key in plain})
    most = new.max_term_size or None
    if new.min_term_size > (most or MANY):
        raise PpidbError("--min-term-size is above --max-term-size, so no term would be tested.")
    steps: list[Step] = []
    background = Background(run, name, checksum)
    is_outdated = is_list and run.carried_from and entry and entry.version < background.version()
    if name and (is_outdated or (name, checksum) != (old.background, old.background_checksum)):
        steps.append(background)
    if (new.min_term_size, most) != (old.min_term_size, old.max_term_size):
        steps.append(TermSizes(run, new.min_term_size, most))
    rounds = options.permutations or (0 if steps else old.permutations)
    if new.significance == "p_fwer" and (least := 1 / (rounds + 1)) >= new.alpha:
        lost = "Other tests need new permutations. " if old.permutations and not rounds else ""
        raise PpidbError(
            f"{lost}With {rounds:,} permutations p_fwer is at least {least:.2g}, so nothing could "
            "be significant. Add --permutations 1000, or choose --significance q."
        )
    if options.permutations:
        steps.append(Permutations(run, rounds, options.seed))
    is_changed = (new.significance, new.alpha) != (old.significance, old.alpha)
    if is_changed or new.significance == "p_fwer":  # which new permutations take with them
        steps.append(Significance(run, new.significance, new.alpha))
    return steps
