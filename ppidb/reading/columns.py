"""Which columns of a plain table hold what. Each function gives its loader's parameters."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.reading.layout import Layout, filled_width, is_heading, is_number

EDGE_ROLES = ("a", "b", "score", "publication", "method", "type", "fdr")
EDGE_HEADINGS = {
    "score": r"((combined|confidence|interaction|edge|mi|mist|saint|pe)_?)?(score|weight)s?"
    r"|conf(idence)?|prob(ability)?|pint|p_interaction",
    "publication": r"(publication|pubmed|pmid|reference)s?(_?ids?)?",
    "method": r"(detection_)?method|experimental_system",
    "fdr": "bfdr",
    "type": r"interaction|(interaction_|edge_|experimental_system_)?type",
}
ENDS = (("bait", "prey"), ("source", "target"), ("from", "to"), ("a", "b"), ("1", "2"))


def _numbered(columns: dict[str, int], roles: Sequence[str]) -> dict[str, Any]:
    return {role: columns[role] + 1 if role in columns else None for role in roles}


def _stated(
    layout: Layout, stated: Sequence[str], roles: Sequence[str], extra: Sequence[str] = ()
) -> dict[str, int]:
    """Read --columns: columns in the order of `roles`, or as role=column."""
    columns = {}
    for position, entry in enumerate(stated):
        role, _, column = entry.partition("=")
        if column and role.strip().lower() in (*roles, *extra):
            columns[role.strip().lower()] = layout.find(column)
        elif position < len(roles):
            columns[roles[position]] = layout.find(entry)
        else:
            raise PpidbError(f"--columns takes at most these, in order: {', '.join(roles)}.")
    if len(set(columns.values())) < len(columns):
        raise PpidbError("--columns names one column twice.")
    return columns


def _named(layout: Layout, pattern: str) -> list[int]:
    return [i for i, name in enumerate(layout.names) if re.fullmatch(pattern, name)]


def _partner_columns(layout: Layout) -> tuple[int, int]:
    """Columns such as bait and prey, or Symbol A and Symbol B; else the only two of names."""
    table = [cells for cells in (layout.header, *(cells for _, cells in layout.rows[:4])) if cells]
    if (
        len(table) > 3
        and list(filter(None, table[0][1:4])) == [cells[0] for cells in table[1:4]]
        and layout.is_numeric(1)
    ):
        raise PpidbError("It is a matrix. Save it with one pair of proteins a row.")
    names = layout.names
    pairs = [
        (
            not re.search("symbol|name", name),
            "uniprot" not in name,
            layout.is_numeric(i),
            i,
            names.index(twin),
        )
        for i, name in enumerate(names)
        for first, second in ENDS
        for pattern in (f"^{first}", f"{first}$")
        if (twin := re.sub(pattern, second, name)) != name
        and twin in names
        and (is_heading(name) or not layout.is_numeric(i))
        and not re.search("score|weight|tax|organism|species|role|type|desc|synonym|alias", name)
    ]
    if pairs:
        return min(pairs)[-2:]
    data = layout.data_columns()
    text = [i for i in data if not layout.is_numeric(i)]
    ends = _named(layout, "bait.*"), _named(layout, "prey.*")
    if all(len(columns) == 1 for columns in ends):
        return ends[0][0], ends[1][0]
    if len(text) == 2 and (len(data) < 5 or not layout.header):
        return text[0], text[1]
    widths = Counter(filled_width(cells) for _, cells in layout.rows)
    even = layout.width <= 3 or 10 * max(widths.values()) >= 9 * len(layout.rows)
    whole = all(
        not is_number(v) or v.removesuffix(".0").isdecimal()
        for i in data[:2]
        for v in layout.values(i)[:50]
    )
    if len(data) >= 2 and even and whole and (not layout.header or len(data) == 2 or not text):
        repeats = len(text) > 2 and len(layout.rows) > 2 and len(set(layout.values(data[1]))) == 1
        if not repeats and (len(text) < 3 or len(widths) == 1 or len(layout.rows) > 20):
            return data[0], data[1]
    raise PpidbError(
        "Cannot tell which two columns hold the interacting proteins. "
        f"{layout.describe()} If it is a network, name them with --columns A,B or A,B,SCORE, "
        "or give --format."
    )


def _score_column(layout: Layout, taken: set[int]) -> int | None:
    spare = [i for i in layout.data_columns() if i not in taken]
    numeric = [i for i in spare if layout.is_numeric(i)]
    named = [i for i in _named(layout, EDGE_HEADINGS["score"]) if i in spare]
    if len(named) > 1:
        raise PpidbError(
            f"Several columns may be the score. {layout.describe()} Choose with --columns "
            "A,B,SCORE."
        )
    candidates = named or (numeric if not layout.header and len(spare) == 1 else [])
    if candidates:
        return candidates[0]
    if spare:
        unused = ", ".join(map(layout.label, spare[:6])) + (" and more" if spare[6:] else "")
        notice(f"No column is read as a score. Unused: {unused}. To use one: --columns A,B,SCORE.")
    return None


def edge_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any]:
    columns = _stated(layout, stated, EDGE_ROLES, ("bait", "prey"))
    roles = "bait" in columns
    columns |= {
        end: columns.pop(role) for end, role in (("a", "bait"), ("b", "prey")) if role in columns
    }
    partners_stated = {"a", "b"} <= set(columns)
    if not partners_stated:
        if {"a", "b"} & set(columns):
            raise PpidbError("--columns needs both partners, as in --columns 1,2.")
        columns["a"], columns["b"] = _partner_columns(layout)
        if len(layout.data_columns()) > 3:
            notice(
                f"The partners are read from columns {layout.label(columns['a'])} and "
                f"{layout.label(columns['b'])}."
            )
    for role in ("publication", "method", "type", "fdr"):
        if found := [i for i in _named(layout, EDGE_HEADINGS[role]) if i not in columns.values()]:
            columns.setdefault(role, found[0])
    if not partners_stated and "score" not in columns:
        score = _score_column(layout, set(columns.values()))
        columns |= {} if score is None else {"score": score}
    if (
        layout.header
        and "prey" in layout.names[columns["a"]]
        and "bait" in layout.names[columns["b"]]
    ):
        columns["a"], columns["b"] = columns["b"], columns["a"]
    return _numbered(columns, EDGE_ROLES) | {
        "roles": roles or bool(layout.header and "bait" in layout.names[columns["a"]]),
        "width": layout.width if layout.header else None,
        "lone": False,
        "guessed": not stated and not layout.header,
    }


GRAPHML_COLUMNS: dict[str, Any] = _numbered({"a": 0, "b": 1, "type": 2, "score": 3}, EDGE_ROLES) | {
    "roles": False,
    "width": None,
    "lone": True,
}


def alias_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any]:
    columns = [layout.find(column) for column in stated] or layout.data_columns()
    if not stated and len(columns) > 2:
        # A chromosome, a status or a measurement is no name.
        names = [
            i
            for i in columns
            if 10 * len(set(values := layout.values(i))) > len(values)
            and not any(is_number(value) and not value.isdecimal() for value in values)
        ]
        columns = sorted(names, key=layout.is_numeric)
        notice(
            f"Names are read from columns {', '.join(map(layout.label, columns))}; --columns "
            "chooses others."
        )
    if len(columns) < 2:
        raise PpidbError(f"An alias table needs two columns of names. {layout.describe()}")
    return {"columns": [column + 1 for column in columns]}


def name_column(layout: Layout, besides: Sequence[int] = ()) -> int | None:
    """The column most likely to name proteins."""
    data = [i for i in layout.data_columns() if i not in besides]
    for pattern in (
        "(protein|member|node|subunit)s?",
        r"y?orf|.*(protein|gene|uniprot|accession|symbol).*|name|id",
    ):
        if found := [
            i
            for i in _named(layout, pattern)
            if i in data and not (layout.is_numeric(i) and "id" not in layout.names[i])
        ]:
            return found[0]
    return next((i for i in data if not layout.is_numeric(i)), data[0] if data else None)


def _members_of(layout: Layout, member: int, group: int) -> dict[str, Any]:
    """Where each group has just one row, a cell lists its members."""
    groups = layout.values(group)
    return {"member": member + 1, "group": group + 1, "listed": len(set(groups)) == len(groups)}


def group_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any] | None:
    """The columns of a table of members, or None when each line is a group."""
    if stated:
        columns = _stated(layout, stated, ("member", "group"))
        if len(columns) < 2:
            raise PpidbError("--columns needs the protein's column, then the group's.")
        return _members_of(layout, columns["member"], columns["group"])
    data = layout.data_columns()
    groups = _named(layout, r"(cluster|complex|module|community|group)(_?(id|name|number))?")
    if (
        not groups
        and len(data) == 2
        and len(layout.rows) > 2
        and all(filled_width(c) == data[1] + 1 for _, c in layout.rows)
    ):
        groups = [i for i in data if layout.is_numeric(i)]
        if len(groups) != 1 and any(
            2 * len(set(layout.values(i))) <= len(layout.rows) for i in data
        ):
            raise PpidbError(
                "It may be a table of proteins and their groups, or one pair a line. Head the "
                "columns protein and cluster, or give --format lines."
            )
        groups = groups if len(groups) == 1 else []
    if groups and (member := name_column(layout, groups)) is not None:
        return _members_of(layout, member, groups[0])
    if any(
        is_number(cell) and not cell.isdecimal() and "+" not in cell
        for _, cells in layout.rows
        for cell in cells
    ):
        raise PpidbError(
            f"It holds measurements, not groups of proteins. {layout.describe()} Give "
            "--columns PROTEIN,GROUP."
        )
    return None


def list_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any] | None:
    """The column of a protein list, or None when every cell is a protein."""
    ragged = len({filled_width(cells) for _, cells in layout.rows}) > 1
    sentences = any(" " in cell for _, cells in layout.rows for cell in cells)
    if not stated and not layout.header and (len(layout.rows) == 1 or (ragged and not sentences)):
        return None
    member = layout.find(stated[0]) if stated else name_column(layout)
    if member is None:
        raise PpidbError("It has no rows below its header.")
    if not stated and len(layout.data_columns()) > 1:
        notice(f"Proteins are read from column {layout.label(member)}; --columns chooses another.")
    return {"member": member + 1, "group": None, "listed": False}
