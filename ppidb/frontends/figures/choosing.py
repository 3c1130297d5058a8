"""What the options of `figure` choose to draw. The features' records name these functions."""

from collections.abc import Callable
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import (
    dataset_and_run,
    find_run,
    latest_whole_run,
    run_record,
)
from ppidb.features.datasets.records import Transferred, require_network
from ppidb.features.diffs.methods import diff_record, diffs_of
from ppidb.features.diffs.sides import conditions_of
from ppidb.features.lists.records import each_list, list_record, list_records
from ppidb.features.names.lists import proteins_meant
from ppidb.features.omics.measure import dotted_measure
from ppidb.features.proteins.ends import protein_named
from ppidb.features.scoring.commands import dataset_to_score, term_scores
from ppidb.features.screens.choosing import screen_dataset
from ppidb.features.screens.commands import complete_screen
from ppidb.frontends.figures.options import Figure
from ppidb.frontends.map_style import MapStyle
from ppidb.options import one_of
from ppidb.prose import choices, some
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.database import Store

Draw = Callable[[Connection], Any]  # gives a matplotlib figure


def _marked(draw: Draw, *datasets: str) -> Draw:
    """A figure travels alone, so it says under itself what was transferred."""

    def with_remark(con: Connection) -> Any:
        from ppidb.frontends.figures.canvas import add_footnote

        figure = draw(con)
        if remark := next(filter(None, (Transferred.of(con, own).remark for own in datasets)), ""):
            add_footnote(figure, remark)
        return figure

    return with_remark


def _baits_meant(con: Connection, dataset: str, names: list[str]) -> list[str]:
    rows = con.rows("SELECT bait, gene, label FROM bait WHERE dataset = $name", name=dataset)
    found = set()
    for name in names:
        exact = {bait for bait, *_ in rows if bait == name}
        fitting = exact or {row[0] for row in rows if name.lower() in map(str.lower, row)}
        if not fitting:
            known = some(sorted({row[0] for row in rows}), 30)
            raise PpidbError(f"{dataset} has no bait {name!r}. It has: {known}.")
        found |= fitting
    return sorted(found)


def _baits_and_condition(
    con: Connection, dataset: str, options: Figure
) -> tuple[list[str], str | None]:
    condition = options.condition and one_of(
        "condition", options.condition, conditions_of(con, dataset)
    )
    return _baits_meant(con, dataset, list(options.baits)), condition


def _screen_meant(db: Store, options: Figure) -> str:
    return screen_dataset(
        db, options.dataset or (options.run and find_run(db, options.run).dataset)
    )


def of_screen(db: Store, options: Figure) -> Draw:
    dataset = _screen_meant(db, options)
    with db.reading() as con:
        run = latest_whole_run(con, dataset)
    if run and options.kind in ("bait", "screen"):  # whose prey are grouped by their findings
        complete_screen(db, run)
    return lambda con: _draw_screen(con, dataset, options)


def _draw_screen(con: Connection, dataset: str, options: Figure) -> Any:
    from ppidb.frontends.figures.baits import bait_network, screen_network
    from ppidb.frontends.figures.dots import dot_panels, dot_plot
    from ppidb.frontends.figures.upset import upset_plot

    if options.kind == "upset":
        return upset_plot(con, dataset, options.top)
    baits, condition = _baits_and_condition(con, dataset, options)
    if options.kind == "dotplot":
        return dot_plot(dot_panels(con, dataset, baits, condition, options.top))
    if options.kind == "screen":
        return screen_network(con, dataset, baits, condition, options.top)
    if len(baits) > 1:
        raise PpidbError(f"This figure has one bait. Choose from: {choices(baits)}.")
    largest = con.rows(
        """SELECT bait, condition FROM bait_prey
           WHERE dataset = $dataset AND bait = coalesce($bait, bait)
               AND condition = coalesce($own, condition)
           GROUP BY ALL ORDER BY count(*) DESC, bait, condition LIMIT 1""",
        dataset=dataset,
        bait=next(iter(baits), None),
        own=condition,
    )
    if not largest:
        raise PpidbError("No prey of this bait passes the filters, so there is nothing to draw.")
    ((bait, condition),) = largest
    return bait_network(con, dataset, bait, condition, options.top)


def of_scored(db: Store, options: Figure) -> Draw:
    from ppidb.frontends.figures.samples import sample_plot
    from ppidb.frontends.figures.volcano import scored_baits, volcano_plots

    dataset = _screen_meant(db, options)
    if options.kind == "samples":
        return lambda con: sample_plot(con, dataset)
    with db.reading() as con:
        chosen = scored_baits(con, dataset, *_baits_and_condition(con, dataset, options))
    return lambda con: volcano_plots(con, dataset, chosen, options.top)


def of_diff(db: Store, options: Figure) -> Draw:
    return lambda con: _draw_diff(con, options)


def _draw_diff(con: Connection, options: Figure) -> Any:
    from ppidb.frontends.figures.changes import changed_cluster, changed_clusters, changed_pairs

    name = options.diff
    if options.run is not None:
        own = [found.diff for found in diffs_of(con, catalog.find(con, "run", options.run))]
        if not own or name not in (None, *own):
            raise PpidbError(
                f"Test the run's clusters first, with `ppidb diff --run {options.run}`."
            )
        name = name or [held for held in catalog.names(con, "diff") if held in own][-1]
    found = diff_record(con, catalog.find(con, "diff", name))
    if found.run is None:
        raise PpidbError(f"The run of {found.diff} was dropped. Repeat `ppidb diff`.")
    run_record(con, found.run)  # which refuses one that is out of date
    if cluster := options.cluster or next(iter(changed_clusters(con, found)), None):
        return changed_cluster(con, found, cluster)
    return changed_pairs(con, found, options.top)


def of_protein(db: Store, options: Figure) -> Draw:
    from ppidb.frontends.figures.protein import protein_network

    if options.protein is None:
        raise PpidbError("Say which to draw, with --protein NAME.")
    with db.reading() as con:
        dataset, run = dataset_and_run(con, options.dataset, options.run)
        require_network(con, dataset)
        if not (found := protein_named(con, dataset, options.protein.strip())):
            raise PpidbError(f"{options.protein!r} names no protein of the dataset {dataset}.")
    return _marked(lambda con: protein_network(con, dataset, run, found, options.top), dataset)


def _run_of_modules(con: Connection, options: Figure) -> str | None:
    if options.lists:
        if options.lists[1:] or options.run or not (run := list_record(con, options.lists[0]).run):
            raise PpidbError("Give one --list that was tested with a network, or else a --run.")
        return run
    query = """SELECT run FROM module_run JOIN catalog ON kind = 'run' AND name = run
               ORDER BY position DESC"""
    return options.run or con.value(query)


def of_run(db: Store, options: Figure) -> Draw:
    from ppidb.frontends.figures.maps import cluster_map, module_sheet

    if options.kind == "cluster" and options.cluster is None:
        raise PpidbError("Say which to draw, with --cluster N. `ppidb clusters` lists them.")
    with db.reading() as con:
        name = _run_of_modules(con, options) if options.kind == "modules" else options.run
    run, measure = find_run(db, name), None
    if options.color_by is not None:
        measure = dotted_measure(db, run.dataset, options.color_by, "--color-by", options.rows)
    marked = proteins_meant(db, run.dataset, options.highlight, "--highlight")

    def draw(con: Connection) -> Any:
        style = MapStyle(con, run, measure, marked)
        if options.kind == "modules":
            return module_sheet(style, options.top)
        return cluster_map(style, options.cluster or -(options.region or 0))

    return _marked(draw, run.dataset)


def of_terms(db: Store, options: Figure) -> Draw:
    from ppidb.frontends.figures.terms import heat_map, term_bars

    draw = term_bars if options.kind == "terms" else heat_map
    if options.scores and options.lists:
        raise PpidbError("Give --list or --score, not both.")
    if options.scores:
        dataset = dataset_to_score(db, options.dataset, options.run)
        measures = [dotted_measure(db, dataset, s, "--score", options.rows) for s in options.scores]
        return _marked(
            lambda con: draw(term_scores(con, dataset, measures), "column", options.top), dataset
        )
    with db.reading() as con:
        lists = list_records(con, options.lists)
    own = options.dataset or (options.run and find_run(db, options.run).dataset)
    if not (lists := [found for found in lists if own in (None, found.dataset)]):
        raise PpidbError("Test a gene list with `ppidb hits`, or give --score TABLE.COLUMN.")
    datasets = [found.dataset for found in lists]
    return _marked(
        lambda con: draw(each_list(con, "hits_all", lists), "list", options.top), *datasets
    )
