"""The command `figure`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.command import command
from ppidb.frontends import targets
from ppidb.frontends.figures.choosing import Draw
from ppidb.frontends.figures.options import SUFFIXES, Figure
from ppidb.frontends.outputs import FIGURES
from ppidb.options import Location, flag
from ppidb.prose import listed
from ppidb.store.database import Store


def _format_of(path: Path) -> str:
    if (format := path.suffix.lower().removeprefix(".")) not in SUFFIXES:
        raise PpidbError(f"End a figure's name in .{listed(SUFFIXES, 'or')}, unlike {path.name}.")
    return format


def _write(draw: Callable[[], Any], path: Path) -> Path:
    from ppidb.frontends.figures.canvas import rendered

    with targets.atomic_file(path) as draft:
        draft.write_bytes(rendered(draw, _format_of(path)))
    return path


@dataclass(frozen=True)
class Drawing:
    """A picture that a notebook shows. `figure` is matplotlib's, and may be changed."""

    figure: Any

    def _repr_svg_(self) -> str:
        from ppidb.frontends.figures.canvas import rendered

        return rendered(lambda: self.figure, "svg").decode()

    def save(self, output: Location) -> Path:
        """Write it as .svg, .pdf or .png."""
        targets.check_folder(path := Path(output).expanduser())
        return _write(lambda: self.figure, path)


def prepared(db: Store, options: Figure) -> Draw:
    declared = FIGURES[options.kind]
    for name in sorted(options.stated.keys() - {"kind", "output", *declared.options.split()}):
        own = flag(name) if name == "rows" else flag(name).removesuffix("s")
        raise PpidbError(f"{own} does not go with the figure {options.kind}.")
    return resolve_name(f"{__package__}.{declared.prepare}")(db, options)


@command(Figure)
def figure(db: Store, options: Figure) -> Any:
    """Draw one picture, as SVG with editable text, PDF or PNG, and return its path.

    Without `output` it returns the picture, which a notebook shows and `save(path)` writes.
    """
    from ppidb.frontends.figures.canvas import styled

    path = None if options.output is None else Path(options.output).expanduser()
    if path:
        _format_of(path)
        targets.check_target(db, path)
    draw = prepared(db, options)
    with db.released(), db.reading() as con:
        if path:
            return _write(lambda: draw(con), path)
        with styled():
            return Drawing(draw(con))
