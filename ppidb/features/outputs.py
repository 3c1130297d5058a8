"""The record in which a feature declares its tables, figures and methods text.

`--help` reads the records, so a feature's `outputs.py` imports nothing heavy outside its functions.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from ppidb.store import definitions
from ppidb.store.rows import Row, Rows, Tables

if TYPE_CHECKING:
    from ppidb.store.connection import Connection

# The parts of the methods text, in order. A run that is only overlaid has no comparisons.
Part = Literal["scoring", "dataset", "run", "comparisons", "predictions", "lists", "ranked terms"]


class Subject(Protocol):
    """What a report or an export is about. `frontends.results` says what the attributes are."""

    con: "Connection"
    dataset: Any
    run: Any
    lists: Any
    method: Any
    complexes: Any
    measure: Any
    scored: Any

    @property
    def predictor(self) -> str | None: ...

    def rows(self, sql: str, /, **more: Any) -> list[Row]: ...


def _parameters(sql: str) -> set[str]:
    return set(re.findall(r"\$(\w+)", sql))


def _comment(view: str, column: str) -> str | None:
    """A column's comment in the SQL. "As in VIEW." gives way to what that view says."""
    text = definitions.relations()[view].column_comments.get(column)
    other = re.fullmatch(r"As in (\w+)\.", text or "")
    return (other and other[1] in definitions.relations() and _comment(other[1], column)) or text


def has(rows: str) -> Callable[[Subject], bool]:
    """For `when`: whether `FROM rows` gives any."""
    return lambda subject: bool(subject.rows(f"SELECT 1 FROM {rows} LIMIT 1"))


@dataclass(frozen=True)
class Table:
    """A sheet of the workbook, a table of the report, and what a command prints.

    `query` may use $run, $dataset, $complexes, $method, and whatever `each` gives. A command prints
    it if it is `printed_as` "COMMAND NAME", where NAME is for `--only`. If the command's options
    choose other rows or columns, each such name has its own query in `selections`.
    """

    name: str  # for `export --table`
    title: str
    about: str
    query: str
    _: KW_ONLY
    key: str  # the columns that tell its rows apart, joined by commas
    views: str = ""  # whose comments describe its columns; the first to describe one counts
    columns: Mapping[str, str] = field(default_factory=dict)  # the rest: text, or VIEW.COLUMN
    printed_as: str | None = None
    selections: Mapping[str, str] = field(default_factory=dict)
    when: Callable[[Subject], object] = lambda subject: True  # a workbook or report has it
    each: Callable[[Subject], Sequence[Row]] = lambda subject: [{}]  # parameters to repeat it for
    instead_of_about: Callable[[Subject], str | None] = lambda subject: None

    @property
    def parameters(self) -> set[str]:
        return _parameters(self.query)

    def meaning(self, column: str) -> str | None:
        if own := self.columns.get(column):
            source = re.fullmatch(r"(\w+)\.(\w+)", own)
            return _comment(source[1], source[2]) if source else own
        described = filter(None, (_comment(view, column) for view in self.views.split()))
        return next(described, definitions.common_columns().get(column))


@dataclass(frozen=True)
class Figure:
    """A kind of `ppidb figure`."""

    kind: str
    about: str
    options: str  # those of the command that go with it
    prepare: str  # MODULE:FUNCTION in frontends/figures, from the options to what draws it


@dataclass(frozen=True, kw_only=True)
class Outputs:
    tables: Sequence[Table] = ()
    figures: Sequence[Figure] = ()
    methods: Mapping[Part, Callable[[Subject], Iterable[str]]] = field(default_factory=dict)
    # The kinds and names of the steps whose input files the methods list.
    steps: Callable[[Subject], Iterable[tuple[str, str]]] = lambda subject: ()
    when: Callable[[Subject], object] = lambda subject: True  # it has tables or figures at all
    needs_run: bool = True  # for its tables, figures and steps

    def queries(self, command: str) -> dict[str, str]:
        """Those of the tables that a command prints, by their names for `--only`."""
        found: dict[str, str] = {}
        for table in self.tables:
            found |= {table.printed_as: table.query} if table.printed_as else {}
            found |= table.selections
        prefix = f"{command} "
        return {n.removeprefix(prefix): sql for n, sql in found.items() if n.startswith(prefix)}

    def printed(self, con: "Connection", command: str, *each: Row) -> Tables:
        """A command's tables, with the rows for each set of parameters in turn.

        A table that needs other parameters is left out.
        """
        return {
            name: Rows.joined(con.result(sql, **named) for named in each)
            for name, sql in self.queries(command).items()
            if _parameters(sql) <= each[0].keys()
        }
