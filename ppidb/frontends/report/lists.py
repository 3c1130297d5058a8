"""The report's sections on gene lists, ranked terms and responding modules."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ppidb.features.clustering.records import RunRecord, stored_run, why_outdated
from ppidb.features.lists import methods as lists
from ppidb.features.lists.records import each_list
from ppidb.features.modules.storing import origin_of
from ppidb.features.omics.measure import Measure
from ppidb.features.scoring.commands import term_scores
from ppidb.frontends.figures.maps import module_sheet
from ppidb.frontends.figures.terms import heat_map, term_bars
from ppidb.frontends.map_style import MapStyle
from ppidb.frontends.report.pictures import picture
from ppidb.frontends.results import Findings
from ppidb.frontends.terms import significant
from ppidb.progress import notice
from ppidb.store.rows import Rows


def _terms(terms: Rows, by: str) -> dict[str, Any]:
    is_drawn, is_several = any(terms["is_leading"]), len(set(terms[by])) > 1
    return {
        "rows": list(significant(terms)),
        "is_several": is_several,
        "bars": is_drawn and picture(partial(term_bars, terms, by)),
        "heat_map": is_drawn and is_several and picture(partial(heat_map, terms, by)),
    }


def gene_lists(findings: Findings) -> dict[str, Any] | None:
    if not findings.lists:
        return None
    return _terms(each_list(findings.con, "hits_all", findings.lists), "list") | {
        "lists": [(found, lists.verdict(found)) for found in findings.lists],
        "caveats": list(lists.caveats(findings.con, findings.lists)),
    }


def ranked_terms(findings: Findings, scored: Sequence[Measure]) -> dict[str, Any] | None:
    if not scored or not (terms := term_scores(findings.con, findings.dataset.dataset, scored)):
        return None
    return _terms(terms, "column") | {"columns": [measure.column for measure in scored]}


def runs_of_modules(findings: Findings) -> list[RunRecord]:
    """Those that `active` made on the dataset, unless out of date, and those of the lists."""
    rows = findings.rows(
        """SELECT run FROM module_run JOIN run USING (run)
           WHERE if(list IS NULL, dataset = $dataset, list_contains($lists::VARCHAR[], list))
           ORDER BY list NULLS FIRST, run"""
    )
    current = []
    for run in (stored_run(findings.con, row["run"]) for row in rows):
        if reason := why_outdated(findings.con, run):
            notice(f"{reason} The page leaves it out.")
        else:
            current.append(run)
    return current


def modules(findings: Findings, run: RunRecord, measure: Measure | None) -> dict[str, Any]:
    """A list's modules take the colours of the measure, which must be of their dataset."""
    origin = origin_of(findings.con, run.run)
    is_coloured = origin and origin.list and run.dataset == findings.dataset.dataset
    style = MapStyle(findings.con, run, measure if is_coloured else None)
    rows = findings.rows("FROM modules($run)", run=run.run)
    sheet = rows and picture(partial(module_sheet, style))
    return {"run": run.run, "origin": origin, "rows": rows, "picture": sheet}
