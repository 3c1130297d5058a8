"""Figures as part of the page."""

import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from ppidb.frontends.figures.canvas import rendered


def picture(draw: Callable[[], Any]) -> Markup:
    """SVG, so that its text can be searched. matplotlib has escaped that text."""
    svg = rendered(draw, "svg").decode()
    svg = re.sub(r'<g id="column-[^"]*"', "<g data-column", svg)
    unwanted = r'<metadata>.*?</metadata>|<style.*?</style>|(?<=<g) id="[^"]*"'
    return Markup(re.sub(unwanted, "", svg[svg.index("<svg") :], flags=re.S))
