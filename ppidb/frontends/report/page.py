"""The report: one HTML file that holds its data, scripts and styles, and may fetch nothing."""

import base64
import hashlib
import json
import math
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import compress
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from ppidb.algorithms.prediction.registry import PREDICTORS
from ppidb.features.clustering.coverage import why_few
from ppidb.features.clustering.records import RunRecord
from ppidb.features.enrichment.settings import setting_of
from ppidb.features.omics.match import unused_rows
from ppidb.features.prediction.options import LENIENT_SCORE, MIN_SCORE
from ppidb.frontends import methods
from ppidb.frontends.figures import plots
from ppidb.frontends.map_style import MapStyle
from ppidb.frontends.report import lists, map_content, screens
from ppidb.frontends.report.further import Pictures
from ppidb.frontends.report.further_tables import further_tables
from ppidb.frontends.report.pictures import picture
from ppidb.frontends.report.queries import RunQueries
from ppidb.frontends.results import Findings, Results
from ppidb.version import VERSION

MOST_REJECTED = 200  # rows shown of each input
IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\S+)";\n', re.M)


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", *name.split("/")).read_text("utf-8")


def _script(entry: str) -> str:
    """A module after those that it imports, as one script. So no two may define the same name."""
    ordered: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in ordered:
            text = _asset(f"scripts/{name}")
            for needed in IMPORT.findall(text):
                add(needed)
            ordered[name] = re.sub("^export ", "", IMPORT.sub("", text), flags=re.M)

    add(entry)
    return "".join(ordered.values())


def _policy(script: str) -> str:
    """Only the page's own script may run, and nothing may be requested."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        "img-src data: blob:; base-uri 'none'; form-action 'none'"
    )


def _number(value: float | None, style: str = ",") -> str:
    return "–" if value is None else format(value, style)


def _json(value: Any) -> str:
    """Without the last digits of a fraction, which in a sum vary from one query to the next."""
    if isinstance(value, float):
        value = float(f"{value:.10g}") if math.isfinite(value) else None
    return json.dumps(value)


def _with_code(text: str) -> Markup:
    """What stands between backticks is a command."""
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    """Which keeps the templates that it has compiled."""
    environment = Environment(
        loader=FunctionLoader(lambda name: _asset(f"templates/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": _number, "json": _json, "with_code": _with_code}
    return environment


def _render(
    template: str,
    findings: Findings,
    figures: Pictures,
    overlaid: Sequence[RunRecord] = (),
    **own: Any,
) -> str:
    """Add what every page has."""
    of_modules = lists.runs_of_modules(findings)
    others = {run.run: run for run in (*overlaid, *of_modules) if run != findings.run}
    if not (ranked := lists.ranked_terms(findings, findings.scored)):
        findings.scored = ()
    text = methods.describe(findings, list(others.values()))
    rejected = findings.rows(
        """SELECT input, line, reason, left(text, 200) AS text FROM rejected_row
           WHERE list_contains($inputs, input)
           QUALIFY row_number() OVER (PARTITION BY input ORDER BY line) <= $most
           ORDER BY input, line""",
        inputs=[record.input for record in text.inputs if record.kind != "table"],
        most=MOST_REJECTED,
    )
    tables = [record.input for record in text.inputs if record.kind == "table"]
    unused = [
        row for name in tables for row in unused_rows(findings.con, name, findings.dataset.dataset)
    ]
    script = _script(template.replace("html", "js"))
    return (
        _environment()
        .get_template(template)
        .render(
            own,
            results=findings,
            dataset=findings.dataset,
            gene_lists=lists.gene_lists(findings),
            ranked=ranked,
            modules=[lists.modules(findings, run, findings.measure) for run in of_modules],
            further_figures=figures,
            exclusions=findings.rows("FROM show_left_out($dataset)") + unused,
            rejected=rejected,
            most_rejected=MOST_REJECTED,
            methods=text,
            version=VERSION,
            policy=_policy(script),
            style="".join(
                _asset(f"styles/{name}.css") for name in ("page", "tables", "explorer", "print")
            ),
            script=script,
        )
    )


def list_page(findings: Findings, figures: Pictures) -> str:
    return _render(
        "lists.html", findings, figures, unmatched=[], further_tables=further_tables(findings)
    )


def run_page(
    results: Results,
    runs: Sequence[RunRecord],
    style: MapStyle,
    figures: Pictures,
    queries: RunQueries,
) -> str:
    """`runs` starts with the subject, and goes on with those to overlay."""
    data = map_content.gather(results, style)
    data_packed = queries.packed_with(data)
    drawn = {name: picture(draw) for name, draw in plots.plots(results.con, runs).items()}
    predictions, caveats = queries.predictions()
    unknown = set(compress(predictions["protein"], predictions["unknown"]))
    return _render(
        "run.html",
        results,
        figures,
        runs,
        **queries.quality(),
        further_tables=queries.further_tables(),
        run=results.run,
        colours=plots.run_colours(runs),
        setting=setting_of(results.con, results.run.run),
        n_labelled=sum(cluster["label"] is not None for cluster in data["clusters"]),
        n_predictions=len(predictions["protein"]),
        n_unknown=len(unknown),
        caveats=caveats,
        has_rates=any(rate is not None for rate in predictions.get("share_right", ())),
        regions=results.rows("FROM regions($run)"),
        why_few=why_few(results.con, results.run),
        colouring=style.colouring,
        samples=screens.samples(results),
        baits=screens.baits(results),
        changes=screens.changes(results),
        unmatched=results.table("unmatched").to_pylist(),
        plots=drawn,
        criteria={name: title for name, (title, _) in plots.CRITERIA.items() if name in drawn},
        predictors=PREDICTORS,
        min_scores=(MIN_SCORE, LENIENT_SCORE),
        packed=data_packed,
    )
