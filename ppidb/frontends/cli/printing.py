"""Results go to standard output; notices and progress to standard error. Text stays text."""

import logging
import math
import os
import re
import shlex
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import cache
from itertools import zip_longest
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from rich.cells import cell_len

from ppidb import progress
from ppidb.frontends.delimited import as_json, as_text, is_flat, visible, write_delimited
from ppidb.options import one_of
from ppidb.store.rows import Rows, Tables

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

SCREEN_ROWS = 40
LIST_ITEMS = 8  # of a list in one cell on screen
FOLDED = 16  # the narrowest that long text is folded to
GAP = 2  # between columns


@cache
def _console(stream: IO[str]) -> "Console":
    """Only for a terminal, so that a script does not wait for rich to be imported."""
    from rich.console import Console

    return Console(file=stream, markup=False, highlight=False, emoji=False, soft_wrap=True)


def _write(stream: IO[str], text: str, style: str = "", end: str = "\n") -> None:
    if style and stream.isatty():
        _console(stream).print(text, style=style, end=end)
    else:
        print(text, file=stream, end=end, flush=True)


def say(text: str = "", style: str = "") -> None:
    _write(sys.stdout, visible(text), style)


def for_shell(*words: str) -> str:
    """Words to paste into a command line. Windows' cmd knows only double quotes."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(
        word if re.fullmatch(r"[\w.:/\\+-]+", word) else '"' + word.replace('"', '""') + '"'
        for word in words
    )


def complain(message: str) -> None:
    _write(sys.stderr, "Error: ", "bold red", end="")
    _write(sys.stderr, "\n".join(map(visible, message.split("\n"))))


def _bars(errors: "Console") -> "Progress":
    from rich import progress as shown
    from rich.text import Text

    class Left(shown.TimeRemainingColumn):
        def render(self, task: shown.Task) -> Text:
            return Text() if task.time_remaining is None else super().render(task) + " left"

    columns = (
        shown.TextColumn("{task.description}", markup=False),
        shown.BarColumn(),
        shown.TaskProgressColumn(),
        shown.TimeElapsedColumn(),
        "so far",
        Left(),
    )
    return shown.Progress(*columns, console=errors, transient=True, redirect_stdout=False)


@contextmanager
def reporting() -> Iterator[None]:
    """Show notices, with bars on a terminal and a line for each step elsewhere."""
    errors = sys.stderr  # and not what a bar puts in its place

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            style = "yellow" if record.levelno > logging.INFO else "dim"
            _write(errors, visible(record.getMessage()), style)

    for stream in (sys.stdout, sys.stderr):
        encoding = None if stream.isatty() else "utf-8"  # and not a Windows code page
        stream.reconfigure(  # type: ignore[union-attr]
            encoding=encoding, errors="backslashreplace", newline="\n"
        )
    handler = Notices()
    progress.logger.addHandler(handler)
    progress.logger.setLevel(logging.INFO)
    if errors.isatty():
        progress.display.set(_bars(_console(errors)))
    try:
        yield
    finally:
        progress.logger.removeHandler(handler)


def _joined(items: list[str]) -> str:
    return ("; " if any(" " in item for item in items) else ", ").join(items)


def _in_full(value: Any) -> str:
    if isinstance(value, list) and is_flat(value):
        return _joined([_in_full(item) for item in value])
    return visible(as_text(value, exact=True))


def brief(value: Any) -> str:
    """A value as a person would like to read it."""
    if value is None:
        return ""
    if isinstance(value, list):
        more = f" +{len(value) - LIST_ITEMS}" if len(value) > LIST_ITEMS else ""
        return _joined([brief(item) for item in value[:LIST_ITEMS]]) + more
    if isinstance(value, float) and math.isfinite(value):
        if value.is_integer() and abs(value) < 1e15:
            return str(int(value))
        return f"{value:.1e}" if abs(value) < 0.001 else f"{value:.{1 if abs(value) >= 10 else 3}f}"
    return visible(str(value))


def first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (" …" if len(names) > 3 else "")


class _Column(NamedTuple):
    heading: str
    is_numeric: bool
    texts: list[str]


def _on_screen(rows: Rows, exact: bool) -> Iterator[_Column]:
    """`x_sd` or `x_se` joins its `x`; empty columns are left out."""
    for name, values in rows.columns.items():
        if not exact and (
            all(v in (None, []) for v in values)
            or (name.endswith(("_sd", "_se")) and name[:-3] in rows)
        ):
            continue
        texts = list(map(_in_full if exact else brief, values))
        spreads = rows.columns.get(f"{name}_sd") or rows.columns.get(f"{name}_se")
        if spreads and not exact:
            texts = [
                text if sd is None else f"{text} ± {brief(sd)}"
                for text, sd in zip(texts, spreads, strict=True)
            ]
        heading = visible(name if exact or not sys.stdout.isatty() else name.replace("_", " "))
        yield _Column(heading, any(isinstance(v, int | float | Decimal) for v in values), texts)


def _widths(columns: list[_Column], may_hide: bool) -> list[int]:
    """Fit a terminal. Long text is folded, numbers never; the last columns may give way."""
    full, least = [], []
    for heading, is_numeric, texts in columns:
        longest = max(map(cell_len, texts), default=0)
        full.append(max(longest, cell_len(heading), 1))
        narrowest = longest if is_numeric else min(longest, FOLDED)
        least.append(max(narrowest, *map(cell_len, heading.split()), 1))
    if not sys.stdout.isatty():
        return full
    room = _console(sys.stdout).width
    while may_hide and len(least) > 1 and sum(least) + GAP * (len(least) - 1) > room:
        least.pop()
    spare = room - sum(least) - GAP * (len(least) - 1)
    wanted = sum(full[: len(least)]) - sum(least)
    share = min(max(spare, 0) / max(wanted, 1), 1)
    return [low + int((high - low) * share) for low, high in zip(least, full, strict=False)]


def _folded(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    from rich.text import Text

    lines = Text(text).wrap(_console(sys.stdout), width, overflow="fold")
    return [line.plain.rstrip() for line in lines]


def draw(rows: Rows, exact: bool = False) -> None:
    """Print a table for a person to read. rich's own take a tenth of a second for a screenful."""
    columns = list(_on_screen(rows, exact))
    widths = _widths(columns, may_hide=not exact)
    shown, hidden = columns[: len(widths)], columns[len(widths) :]

    def lines(texts: Sequence[str]) -> Iterator[str]:
        for parts in zip_longest(*map(_folded, texts, widths), fillvalue=""):
            cells = []
            for column, width, part in zip(shown, widths, parts, strict=True):
                padding = " " * (width - cell_len(part))
                cells.append(padding + part if column.is_numeric else part + padding)
            yield (" " * GAP).join(cells).rstrip()

    for line in lines([column.heading for column in shown]):
        say(line, "bold")
    say("─" * (sum(widths) + GAP * (len(widths) - 1)))
    for row in zip(*(column.texts for column in shown), strict=True):
        print(*lines(row), sep="\n")
    if hidden:
        headings = ", ".join(column.heading for column in hidden)
        say(f"No room for: {headings}. Widen the window, or use --format tsv.", "dim")


def _starts_a_file() -> bool:
    """Whether what is printed next opens a file, as after `>`, and not a pipe or a terminal."""
    sys.stdout.flush()
    with suppress(OSError):  # it has no descriptor
        found = os.fstat(sys.stdout.fileno())
        return stat.S_ISREG(found.st_mode) and not found.st_size
    return False


def print_rows(
    rows: Rows,
    format: str = "table",
    limit: int | None = None,
    exact: bool = False,
    off_screen: Sequence[str] = (),
    as_rows: bool = False,
) -> None:
    """`off_screen` are columns that only the machine formats have.

    One wide row is printed downwards, unless `as_rows`.
    """
    if format == "table":
        rows = rows.without(*off_screen)
    if limit is None:
        limit = SCREEN_ROWS if format == "table" and not exact else 0
    shown = rows.head(limit) if limit else rows
    if format == "json":
        print(as_json(list(shown), indent=""))
    elif format != "table":
        write_delimited(shown, sys.stdout, format, _starts_a_file(), exact)
    elif not rows and not exact:
        say("No rows.", "dim")
    elif len(rows) == 1 and len(rows.columns) > 8 and not (exact or as_rows):
        for name, (value,) in rows.columns.items():
            if value not in (None, []):
                say(f"{name:<{max(map(len, rows.columns))}}  {brief(value)}")
    elif rows.columns:
        draw(shown, exact)
    if format == "table" and len(shown) < len(rows):
        more = len(rows) - len(shown)
        say(f"… and {more:,} more rows. --limit 0 or --format tsv prints them all.", "dim")


def print_tables(
    tables: Tables,
    format: str,
    limit: int | None = None,
    only: str | None = None,
    on_screen: Sequence[str] = (),
) -> None:
    """On screen, print the tables in `on_screen`, or all. As TSV or CSV, print the first."""
    if only is not None:
        print_rows(tables[one_of("table", only, tables)], format, limit)
        return
    if format == "json":
        records = {name: list(t.head(limit) if limit else t) for name, t in tables.items()}
        print(as_json(records, indent=""))
        return
    filled = [name for name, rows in tables.items() if rows]
    shown = (
        [name for name in on_screen or tables if name in filled]
        if format == "table"
        else list(tables)[:1]
    )
    for i, name in enumerate(shown):
        if format == "table":
            if i:
                say()
            say(name, "bold cyan")
        print_rows(tables[name], format, limit)
    if others := [name for name in filled if name not in shown]:
        progress.logger.info(f"--only prints another table: {', '.join(others)}.")
    if not filled:
        say("Nothing to show.", "dim")
