"""Complexes, clusters and protein lists."""

import re
from collections.abc import Sequence
from typing import Any

from ppidb.errors import PpidbError
from ppidb.reading.content import Column, contents_of, is_heading, is_missing
from ppidb.reading.layout import Layout, Row, filled_width, is_comment
from ppidb.reading.roles import FLAGGED, NO_IDENTIFIER, SYMBOL, Casting, Role

GROUP = (
    r"(cluster|complex|module|community|group)s?(id|name|number|labels?)?"
    r"|(module|dynamic|merged)colou?rs?"
)
MEMBER = (
    r"(protein|member|node|subunit)s?",
    r"y?orf|.*(protein|gene|uniprot|accession|symbol).*|name|id",
)
ROLES = (
    Role("member", "proteins", "text whole", MEMBER, "text", NO_IDENTIFIER),
    Role("group", "their groups", "text number", (GROUP, r"colou?rs?")),
    Role("contaminant", "contaminants and decoys", "flag empty", (FLAGGED,), several="all"),
)


def is_gene_sets(rows: list[Row]) -> bool:
    """Whether each line is a name, a description and members, as in GMT."""
    lines = [cells[: filled_width(cells)] for _, cells in rows if not is_comment(cells)]
    sets = [cells for cells in lines if len(cells) > 2]
    if not sets or len(sets) < 0.9 * len(lines) or sum(map(is_heading, sets[0])) > 1:
        return False
    members = [contents_of(cell) for cells in sets for cell in cells[2:50] if cell]
    if sum(bool(own & {"name", "whole"}) for own in members) < 0.98 * len(members):
        return False
    is_shared = len(sets) > 2 and len({cells[1] for cells in sets}) == 1
    described = [
        is_shared or is_missing(cells[1]) or bool(re.search(r"\s|://|GO:", cells[0] + cells[1]))
        for cells in sets
    ]
    is_distinct = len({cells[0] for cells in sets}) == len(sets)
    return is_distinct and sum(described) >= 0.9 * len(sets) and max(map(len, sets)) > 3


def _with_members(cast: Casting) -> dict[str, Any]:
    cast.fill("contaminant", "member")
    if not cast["member"] and cast.spare:
        cast.give("member", cast.spare[0])
    if not cast["member"]:
        raise PpidbError(f"No column holds proteins. {cast.layout.describe()}")
    group = cast["group"]
    if group and "0" in group.values and group.is_headed("module.*"):
        cast.layout.remarks.append(
            "Module 0 is read as a group. If it stands for unassigned genes, as in WGCNA's "
            "numeric labels, give the modules' colours or delete those rows."
        )
    # Where each group has just one row, a cell lists its members.
    return cast.parameters() | {"listed": bool(group and group.variety == 1)}


def _lists_of_names(layout: Layout) -> list[Column]:
    """The columns whose cells mostly list several proteins, as in hu.MAP."""
    name = r"[A-Z][A-Z\d.-]*(orf\d+)?"
    return [
        column
        for column in layout.data
        if column.is_headed("|".join(MEMBER))
        and 2 * sum(bool(re.fullmatch(rf"{name}([;, ]+{name})+", cell)) for cell in column.values)
        > len(column.values)
    ]


def group_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any] | None:
    """The columns of a table of members, or None when each line is a group."""
    cast, data = Casting(layout, ROLES), layout.data
    cast.state(stated, ("member", "group"))
    cast.fill("group")
    if not stated and (lists := _lists_of_names(layout)):
        names = [c for c in data if c.variety == 1 and c.holds("text") and c not in lists]
        names = [c for c in names if not c.is_headed(MEMBER[0]) and not c.is_headed(SYMBOL)]
        if not cast["group"] and names:
            cast.give("group", names[0])
        if cast["group"] and cast["group"] not in lists:
            cast.give("member", lists[0])
    if stated and not cast["group"]:
        raise PpidbError("--columns needs the protein's column, then the group's.")
    if not cast["group"] and len(data) == 2 and len(layout.rows) > 2 and len(layout.widths) == 1:
        labels = [c for c in data if c.holds("number") or {"turquoise", "grey"} & set(c.values)]
        if len(labels) == 1:
            cast.give("group", *labels)
        elif any(column.variety <= 0.5 for column in data):
            raise PpidbError(
                "It may be a table of proteins and their groups, or one pair a line. Head the "
                "columns protein and cluster, or give --format lines."
            )
    if cast["group"] and (cast["member"] or cast.spare):
        return _with_members(cast)
    cells = (cell for _, row in layout.rows for cell in row if "+" not in cell)
    if any(contents_of(cell) & {"number", "whole"} == {"number"} for cell in cells):
        raise PpidbError(
            f"It holds measurements, not groups of proteins. {layout.describe()} If a column "
            "does name groups, give --columns PROTEIN,GROUP."
        )
    return None


def list_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any] | None:
    """The column of a protein list, or None when every cell is a protein."""
    has_sentences = any(" " in cell for _, cells in layout.rows for cell in cells)
    is_loose = len(layout.rows) == 1 or (len(layout.widths) > 1 and not has_sentences)
    if is_loose and not stated and not layout.header:
        return None
    cast = Casting(layout, ROLES)
    cast.state(stated[:1], ("member",))
    found = _with_members(cast)
    if len(layout.data) == 2 and not stated:
        layout.remarks.append(f"Read proteins from {cast['member']}; --columns chooses another.")
    return found
