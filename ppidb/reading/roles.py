"""Give a plain table's columns the roles that a kind of input declares."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ppidb.errors import PpidbError
from ppidb.prose import some
from ppidb.reading.content import Column
from ppidb.reading.layout import Layout

IGNORE = "ignore"  # in --columns, the role of a column that does not matter
NO_COLUMN = "none"  # in --columns, for a role that is to stay unfilled
MOST_SHOWN = 6
NAMES = "text whole"  # the contents of a column of names

# Headings, as patterns of `Column.key`, that several kinds of input share.
SYMBOL = r".*(symbols?|genenames?(primary)?)|genes?|preferredname"
IDENTIFIER = (
    r".*(protein|gene|uniprot|accession|entrez|ensembl|refseq|hgnc|locus).*|y?orf|entry|.*ids?"
)
NO_IDENTIFIER = (
    r".*(desc.*|types?|(product|source)db|database|length|counts?|md5|tax(on)?(omy)?(id)?|organism(id)?|species"
    r"|pubmed.*|pmids?|start|end|score|reviewed|status)|db|numberof.*|n(genes|proteins)"
)
NAME = rf"{SYMBOL}|{IDENTIFIER}|.*(name|alias|synonym|common|systematic|standard|official).*"
SETS = (
    r".*(complex|cluster|module|community|pathway|pfam|interpro|domain|family|signature).*"
    r"|groups?\d?|(go)?terms?(id|name)?|go(id)?|(gene)?set(id|name)?"
)
SAMPLES = r"(sample|(raw)?file|run|replicate|batch|experiment|ip)s?(id|name|group)?"
ORGANISM = r"(ncbi)?(tax(on(omy)?)?|organism|species)(id|name)?"
FLAGGED = r"(is|potential)?(contaminant|reverse|decoy)(hit)?|onlyidentifiedbysite"
REFERENCE = r"(publication|pubmed|pmid|(db)?reference)s?(source|ids?|identifiers?)?"


@dataclass(frozen=True)
class Role:
    """What a column may be for. It needs one of `contents`, and one of `headings`, the best first.

    With `by_content`, a column that has no heading or an unknown one does too.
    """

    name: str  # as --columns and the loader call it
    title: str
    contents: str
    headings: tuple[str, ...] = ()
    by_content: str = ""
    unless: str = "$."  # headings that rule a column out
    several: Literal["first", "all", "ask"] = "first"

    def rank(self, column: Column) -> int | None:
        if column.is_headed(self.unless) or not column.holds(self.contents):
            return None
        ranks = (i for i, pattern in enumerate(self.headings) if column.is_headed(pattern))
        return next(ranks, len(self.headings) if column.holds(self.by_content) else None)


CONTAMINANT = Role(
    "contaminant", "contaminants and decoys", "flag empty", (FLAGGED,), several="all"
)
TAXON = Role("taxon", "the organism", NAMES, (ORGANISM,), "species")
TRUTH = Role("truth", "which rows count", "flag empty")  # only a user can say


@dataclass
class Casting:
    """A table's columns, as they take roles. Each takes one at most."""

    layout: Layout
    roles: Sequence[Role]
    taken: dict[str, list[Column]] = field(default_factory=dict)

    def state(self, stated: Sequence[str], in_order: Sequence[str]) -> None:
        """Read --columns: columns in the order of these roles, or as ROLE=COLUMN."""
        for position, entry in enumerate(stated):
            role, _, column = (part.strip() for part in entry.partition("="))
            if column and role.lower() == IGNORE:
                self.taken.setdefault(IGNORE, []).append(self.layout.find(column))
                continue
            if not column or role.lower() not in [role.name for role in self.roles]:
                if position >= len(in_order):
                    names = ", ".join(role.name for role in self.roles)
                    raise PpidbError(
                        f"--columns takes {', '.join(in_order)} in this order, or ROLE=COLUMN for "
                        f"any of: {names}."
                    )
                role, column = in_order[position], entry
            found = [] if entry.endswith(f"={NO_COLUMN}") else [self.layout.find(column)]
            if self.used.intersection(found):
                raise PpidbError("--columns names one column twice.")
            self.taken[role.lower()] = found

    @property
    def used(self) -> set[Column]:
        return {column for columns in self.taken.values() for column in columns}

    @property
    def spare(self) -> list[Column]:
        used = self.used
        return [column for column in self.layout.data if column not in used]

    def __getitem__(self, role: str) -> Column | None:
        return next(iter(self.taken.get(role, ())), None)

    def give(self, role: str, *columns: Column) -> None:
        self.taken[role] = list(columns)

    def fill(self, *names: str) -> None:
        """Give each of these roles, unless it has one, the spare column that suits it best."""
        roles = {role.name: role for role in self.roles}
        for role in (roles[name] for name in names if name not in self.taken):
            used = self.used
            empty = [column for column in self.layout.columns if not column.values]
            ranks = {c: role.rank(c) for c in (*self.spare, *empty) if c not in used}
            suited = {column: rank for column, rank in ranks.items() if rank is not None}
            best = [column for column in suited if suited[column] == min(suited.values())]
            if role.several == "ask" and len(best := [c for c in best if c.values] or best[:1]) > 1:
                raise PpidbError(
                    f"Several columns may be {role.title}: {listed(best)}. Choose with --columns "
                    f"{role.name}=COLUMN, by name or number, or {role.name}={NO_COLUMN}."
                )
            if suited:
                self.give(role.name, *(suited if role.several == "all" else best[:1]))

    def parameters(self) -> dict[str, Any]:
        """Each role's column numbers, for the loader. Says what they are, unless that is plain."""
        if len(self.layout.data) > (2 if self.layout.header else 3):
            said = (
                f"{role.title} from {listed(self.taken[role.name])}"
                for role in self.roles
                if self.taken.get(role.name)
            )
            unused = f" Unused: {listed(self.spare)}." if self.spare else ""
            self.layout.remarks.append(f"Read {'; '.join(said)}.{unused}")
        used, spare = self.used, self.spare
        self.layout.unused = [
            c for c in self.layout.columns if c in spare or not (c.values or c in used)
        ]
        return self.numbers()

    def numbers(self) -> dict[str, Any]:
        found: dict[str, Any] = {"width": self.layout.width if self.layout.header else None}
        for role in self.roles:
            numbers = [column.index + 1 for column in self.taken.get(role.name, ())]
            found[role.name] = numbers if role.several == "all" else next(iter(numbers), None)
        return found


def chosen(stated: Sequence[str]) -> list[str]:
    """The entries of --columns that give a column a use."""
    return [entry for entry in stated if not re.match(rf"(?i)\s*{IGNORE}\s*=", entry)]


def listed(columns: Iterable[Column]) -> str:
    return some(map(str, columns), MOST_SHOWN)
