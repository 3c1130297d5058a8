"""What all figures share: their style, and how they are saved."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from urllib.parse import quote, unquote

import matplotlib as mpl
from matplotlib.backend_bases import get_registered_canvas_class
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ppidb.frontends.delimited import visible

STYLE = {
    "font.size": 8,
    "axes.titlesize": 9,
    "legend.frameon": False,
    "text.parse_math": False,  # a $ in a name is a $
    "svg.fonttype": "none",  # so that text can be edited
    "pdf.fonttype": 42,
    "svg.hashsalt": "ppidb",
}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
DPI, MOST_PIXELS = 300, 12_000  # along a side
POINTS, MARGIN = 72, 0.1  # to the inch; and inches
LONGEST_NAME = 300
INK, FAINT = "#1d2733", "#c3cad3"


def short(text: str, width: int = 40) -> str:
    text = visible(text)
    return text if len(text) <= width else f"{text[: width - 1]}…"


def wrapped(text: str, width: int) -> str:
    """Whole, unless it is longer than any name of a term or complex."""
    bound = short(text, LONGEST_NAME).replace(" …", "\0")  # which starts no line
    return textwrap.fill(bound, width, break_on_hyphens=False).replace("\0", " …")


@cache
def text_width(text: str, weight: str = "normal") -> float:
    """As a multiple of the font's size."""
    font = FontProperties(size=10, weight=weight)
    return text_to_path.get_text_width_height_descent(text, font, False)[0] / 10


def add_footnote(figure: Figure, text: str) -> None:
    """Below all else. The picture is cut to fit when it is saved."""
    box = figure.get_tightbbox()
    width, height = figure.get_size_inches()
    place = (box.x0 + box.x1) / 2 / width, (box.y0 - MARGIN) / height
    figure.text(*place, text, ha="center", va="top", color=INK)


def on_hover(texts: Iterable[str]) -> list[str]:
    """For `set_urls`. An SVG file shows each while the pointer is on its mark."""
    return [f"hover:{quote(text)}" for text in texts]


def _with_titles(svg: str) -> str:
    def titled(link: re.Match[str]) -> str:
        return f"<g><title>{escape(visible(unquote(link[1])))}</title>{link[2]}</g>"

    return re.sub(r'<a xlink:href="hover:([^"]*)"[^>]*>(.*?)</a>', titled, svg, flags=re.S)


@contextmanager
def styled() -> Iterator[None]:
    """So that the same data give the same bytes, whatever the user's matplotlibrc."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(STYLE)  # type: ignore[arg-type]
        yield


def rendered(draw: Callable[[], Figure], format: str) -> bytes:
    with styled(), warnings.catch_warnings():
        if format == "svg":  # the viewer's fonts will draw them
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, file = draw(), io.BytesIO()
        dpi = min(DPI, MOST_PIXELS / figure.get_size_inches().max())
        # As bbox_inches="tight" does, but without drawing everything twice.
        get_registered_canvas_class(format)(figure)
        figure.dpi = dpi if format == "png" else POINTS
        box = figure.get_tightbbox().padded(MARGIN)
        figure.savefig(file, format=format, dpi=dpi, bbox_inches=box, metadata=UNDATED.get(format))
    content = file.getvalue()
    return _with_titles(content.decode()).encode() if format == "svg" else content
