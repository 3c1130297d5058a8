"""The report: one HTML file that holds its data, scripts and styles, and may fetch nothing."""

import base64
import gzip
import hashlib
import json
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.enrichment.settings import setting_of
from ppidb.features.omics.measure import Measure
from ppidb.features.prediction.options import LENIENT_SCORE, MIN_SCORE
from ppidb.frontends import methods
from ppidb.frontends.report import content, plots, screens
from ppidb.frontends.results import Results
from ppidb.version import VERSION

SCRIPTS = ("elements.js", "model.js", "drawing.js", "details.js", "main.js")
MOST_REJECTED = 200  # rows shown of each input


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _packed(data: dict[str, Any]) -> str:
    """Compressed JSON in base 64, in which no name can pass for markup."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _policy(scripts: list[str]) -> str:
    """Only the page's own scripts may run, and nothing may be requested."""
    digests = (base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; "
        "img-src data: blob:; base-uri 'none'; form-action 'none'"
    )


def _number(value: float | None, style: str = ",") -> str:
    return "–" if value is None else format(value, style)


def _left_out(results: Results) -> dict[str, Any]:
    rejected = results.rows(
        """SELECT input, line, reason, left(text, 200) AS text FROM rejected_row
           WHERE list_contains($inputs, input)
           QUALIFY row_number() OVER (PARTITION BY input ORDER BY line) <= $most
           ORDER BY input, line""",
        inputs=[record.input for record in results.inputs],
        most=MOST_REJECTED,
    )
    return {"rejected": rejected, "unmatched": results.table("unmatched").to_pylist()}


def _summaries(results: Results, runs: list[str]) -> dict[str, Any]:
    def each(sql: str) -> list[dict[str, Any]]:
        asked = {"complexes": results.complexes}
        return [row for run in runs for row in results.con.dicts(sql, run=run, **asked)]

    recovery = each("FROM complex_recovery WHERE run = $run AND complexes = $complexes")
    return {
        "sizes": each("FROM run_size JOIN run USING (run) WHERE run = $run"),
        "recovery": {row["run"]: row for row in recovery},
        "accuracy": each("FROM evaluation WHERE run = $run ORDER BY aupr DESC, method"),
        "by_degree": results.rows("FROM accuracy_by($run, 'folds', 'degree', [$method])"),
        "across_time": results.rows(
            """FROM accuracy WHERE run = $run AND test <> 'folds' AND split = 'all'
               ORDER BY test, aupr DESC, method"""
        ),
        "sources": results.rows("FROM export_sources($run) WHERE method = $method"),
        "exclusions": results.rows("FROM show_left_out($dataset)"),
        "setting": setting_of(results.con, results.run.run),
    }


def render(
    results: Results, runs: list[str], highlighted: list[str], measure: Measure | None
) -> str:
    """The page for a run. `runs` starts with its name, and goes on with those to overlay."""
    data = content.gather(results, highlighted, measure) | _left_out(results)
    data["figures"] = plots.figures(results.con, runs)
    own = "".join(map(_asset, SCRIPTS))
    scripts = [get_plotlyjs().replace("\r\n", "\n"), f'"use strict";\n{own}']
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    return environment.get_template("report.html").render(
        _summaries(results, runs),
        results=results,
        run=results.run,
        dataset=results.dataset,
        n_labelled=sum(cluster["label"] is not None for cluster in data["clusters"]),
        n_unknown=len({row["protein"] for row in data["predictions"] if row["unknown"]}),
        data=data,
        measure=measure,
        baits=screens.baits(results),
        changes=screens.changes(results),
        criteria={name: text for name, text in plots.CRITERIA.items() if name in data["figures"]},
        methods=methods.describe(results, measure),
        predictors=PREDICTORS,
        min_scores=(MIN_SCORE, LENIENT_SCORE),
        most_rejected=MOST_REJECTED,
        version=VERSION,
        policy=_policy(scripts),
        style=_asset("report.css"),
        scripts=scripts,
        packed=_packed(data),
    )
