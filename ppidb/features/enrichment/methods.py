"""The sentences on a run's tests."""

from collections.abc import Iterator

from ppidb.features.clustering.background import MEASURED
from ppidb.features.clustering.records import RunRecord
from ppidb.features.datasets.records import dataset_record
from ppidb.features.enrichment.options import RULES
from ppidb.features.enrichment.settings import Setting, setting_of
from ppidb.features.inputs.methods import named
from ppidb.features.inputs.records import checksum_of
from ppidb.prose import counted
from ppidb.store.connection import Connection

LABEL = (
    "that fits it best, of those on at least a quarter of its members, three of them (or all of a "
    "pair) and at most 1,000 proteins. Names in square brackets are not findings."
)


def _family(con: Connection, run: RunRecord) -> tuple[int, int, int]:
    """The numbers of background proteins, and of clusters and terms that are tested."""
    ((proteins, clusters, terms),) = con.rows(
        """SELECT
               (SELECT count(*) FROM background_protein WHERE run = $run),
               (SELECT count(DISTINCT cluster) FROM tested_member WHERE run = $run),
               (SELECT count(*) FROM tested_term WHERE run = $run)""",
        run,
    )
    return proteins, clusters, terms


def in_brief(con: Connection, run: RunRecord) -> str:
    """What `enrich` says above its table."""
    if run.uses_annotations:
        return run.not_tested
    setting, (proteins, clusters, terms) = setting_of(con, run.run), _family(con, run)
    if not clusters:
        return f"{run.run} has no cluster with two members in the background, so nothing is tested."
    is_limited = setting.min_term_size > 1 or setting.max_term_size is not None
    sizes = f" of {setting.min_term_size} to {setting.max_term_size or proteins} proteins"
    text = (
        f"{run.run}: {clusters:,} clusters × {terms:,} terms{sizes * is_limited}, against "
        f"{proteins:,} proteins (background: {setting.background}). Significant means "
        f"{setting.rule}."
    )
    if setting.permutations and (
        overall := con.value("SELECT p_overall FROM run_summary WHERE run = $run", run)
    ):
        text += f" Overall p, from {setting.permutations:,} permutations: {overall:.3g}."
    return text


def _background(con: Connection, run: RunRecord, setting: Setting, n_proteins: int) -> str:
    if setting.background_checksum is None and setting.background == MEASURED:
        return f"the network's {n_proteins:,} proteins that could have been in a module"
    is_selected = con.rows("FROM unselected_protein WHERE dataset = $dataset LIMIT 1", run)
    if setting.background_checksum is None and setting.background == "all" and is_selected:
        return f"the {n_proteins:,} proteins of the whole network, from which these were chosen"
    if setting.background_checksum is None and setting.background == "all":
        return f"all {n_proteins:,} proteins of the network"
    if setting.background_checksum is None and is_selected:
        return f"the {n_proteins:,} annotated proteins of the whole network"
    if setting.background_checksum is None:
        return f"the network's {n_proteins:,} annotated proteins"
    if checksum_of(con, setting.background) == setting.background_checksum:
        return f"{n_proteins:,} proteins listed in {named(con, setting.background)}"
    # ppidb 0.1.0 let a run's background outlast its list.
    return (
        f"{n_proteins:,} proteins listed in an earlier {setting.background} "
        f"(SHA-256 {setting.background_checksum})"
    )


def sentences(con: Connection, run: RunRecord) -> Iterator[str]:
    if not dataset_record(con, run.dataset).annotations:
        return
    setting, (proteins, clusters, terms) = setting_of(con, run.run), _family(con, run)
    unit = "module" if run.holds_modules else "cluster"
    if not clusters or not terms:
        lacking = "no term to test" if clusters else f"no {unit} to test for enrichment"
        yield f"There was {lacking}."
        return
    is_matched = con.rows("FROM complex_protein WHERE dataset = $dataset LIMIT 1", run)
    opening = "Unless a known complex names it, a" if is_matched else "A"
    if run.uses_annotations:
        yield (
            f"{opening} cluster's label is the term {LABEL} No significance is claimed: "
            f"{run.why_circular}, so a test would be circular."
        )
        return
    sizes = f"at least {setting.min_term_size:,}"
    sizes += f" and at most {setting.max_term_size:,}" if setting.max_term_size else ""
    yield (
        "Enrichment was tested by the one-sided Fisher exact test (Dunn et al. 2005) against a "
        f"background of {_background(con, run, setting, proteins)}, for "
        f"{counted(clusters, unit)} with two or more members in it and "
        f"{counted(terms, 'term')} "
        f"carried by {sizes} of the background's proteins. The terms of all aspects and sources "
        "form one family of tests."
    )
    if setting.permutations:
        yield (
            f"Family-wise error rates come from {setting.permutations:,} permutations of the "
            f"annotations (Westfall and Young 1993; seed {setting.permutation_seed})."
        )
    rule = f"{RULES[setting.significance]} below {setting.alpha:g}"
    if con.rows("FROM module_term WHERE run = $run LIMIT 1", run):
        rule += ", provided that it also passed the test against random modules"
    yield (
        f"A term was called significant at {rule}. {opening} {unit}'s "
        f"label is the significant term {LABEL}"
    )
