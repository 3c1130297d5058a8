"""Choose and place a figure's labels, by running the script that does so on the report's map."""

from importlib.resources import files
from typing import Any

from dukpy import JSInterpreter

from ppidb.frontends.figures.canvas import text_width

SCRIPT = "report/assets/scripts/placing.js"
CALL = """placeLabels({
    ...dukpy.view,
    isLabelled: true,
    hasKey: true,
    enriched: [],
    textWidth: (text, weight) => FONT_SIZE * call_python("width", text, weight),
})"""


def place_labels(**view: Any) -> dict[str, list[Any]]:
    """The `tags` and `rings` of a view, which the script describes."""
    script = files("ppidb.frontends").joinpath(SCRIPT).read_text("utf-8")
    interpreter = JSInterpreter()
    interpreter.export_function("width", text_width)
    return interpreter.evaljs(script.replace("\nexport ", "\n") + CALL, view=view)
