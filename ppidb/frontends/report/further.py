"""The report's last figures: all that features declare and no other section shows."""

from functools import partial

from markupsafe import Markup

from ppidb.features.outputs import Figure
from ppidb.frontends.figures import options
from ppidb.frontends.figures.commands import prepared
from ppidb.frontends.report.pictures import picture
from ppidb.frontends.results import Findings
from ppidb.store.database import Store

FIGURES_SHOWN = """map cluster protein modules terms heatmap dotplot bait screen upset diff volcano
    samples"""
Pictures = list[tuple[Figure, Markup]]


def further_figures(db: Store, findings: Findings) -> Pictures:
    """Each is drawn as `ppidb figure KIND --run RUN` would draw it."""
    run, found = {"run": findings.run.run} if findings.run else {}, []
    for figure in (figure for feature in findings.features for figure in feature.figures):
        if figure.kind not in FIGURES_SHOWN.split():
            draw = prepared(db, options.Figure.gather(figure.kind, **run))
            found.append((figure, picture(partial(draw, findings.con))))
    return found
