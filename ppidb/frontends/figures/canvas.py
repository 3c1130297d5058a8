"""What all figures share: their style, and how they are saved."""

import io
import textwrap
import warnings
from collections.abc import Callable

import matplotlib as mpl
from matplotlib.backend_bases import get_registered_canvas_class
from matplotlib.figure import Figure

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
INK, FAINT = "#1d2733", "#c3cad3"


def short(text: str, width: int = 40) -> str:
    text = visible(text)
    return text if len(text) <= width else f"{text[: width - 1]}…"


def wrapped(text: str, width: int) -> str:
    return textwrap.fill(short(text, 4 * width), width)


def rendered(draw: Callable[[], Figure], format: str) -> bytes:
    """The same data give the same bytes, whatever the user's matplotlibrc."""
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(STYLE)  # type: ignore[arg-type]
        if format == "svg":  # the viewer's fonts will draw them
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, file = draw(), io.BytesIO()
        dpi = min(DPI, MOST_PIXELS / figure.get_size_inches().max())
        # As bbox_inches="tight" does, but without drawing everything twice.
        get_registered_canvas_class(format)(figure)
        figure.dpi = dpi if format == "png" else POINTS
        box = figure.get_tightbbox().padded(MARGIN)
        figure.savefig(file, format=format, dpi=dpi, bbox_inches=box, metadata=UNDATED.get(format))
    return file.getvalue()
