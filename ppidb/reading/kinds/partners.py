"""Which two columns of a table are partners, and the evidence that they are."""

import re
from itertools import combinations, product
from typing import NamedTuple

from ppidb.errors import PpidbError
from ppidb.reading.content import SYMBOLS, Column
from ppidb.reading.layout import Layout
from ppidb.reading.roles import NAME, NAMES, NO_IDENTIFIER, SAMPLES, SETS, SYMBOL, Casting

SIDES = (
    ("bait", "prey"), ("source", "target"), ("from", "to"), ("tf", "target"),
    ("regulator", "target"), ("ligand", "receptor"), ("a", "b"), ("1", "2"),
)  # fmt: skip
NO_PARTNER = (
    rf"{NO_IDENTIFIER}|sources|.*(score|weight|tax|organism|role|type|synonym|alias|count).*"
)
PARTNER_STEM = (
    r"(s|genes?|proteins?|uniprot(kb)?|entrez|ensembl|official|symbol|name|acc(ession)?|id)*"
)
EXPERIMENT = r"experiment(id|name)?"  # as a label of the bait, such as KIN1_wt
ENTRY_NAME = r"(.*\|)?[A-Z0-9]{1,10}_([A-Z][A-Z0-9]{4}|RAT|PIG)"
MEASUREMENTS = (
    "It seems to hold measurements of proteins, not pairs. Load it as a table; or, if they are "
    "pull-downs, name the controls with --controls, or give a --design, to have them scored."
)
ADVICE = (
    "If each row is a pair of partners, name them with --columns A,B or A,B,SCORE. If rows and "
    "columns are both proteins, give --format matrix."
)


class HeadedPair(NamedTuple):
    sides: tuple[str, str]  # one of SIDES
    ends: list[Column]
    names: list[list[Column]]  # for each side, all the columns that name it


def _stem(column: Column, side: str) -> str | None:
    """What is left of a heading without the word for its side."""
    found = re.fullmatch(f"{side}(.*)|(.*){side}", column.key)
    return (found[1] or found[2] or "") if found else None


def _is_named(column: Column) -> bool:
    return column.holds(NAMES) and not column.holds("flag") and not column.is_headed(NO_PARTNER)


def _are_baits_genes(cast: Casting, bait: Column, prey: Column) -> bool:
    """Whether baits are named as prey are, with an id for each: a label would not be."""
    ids = [column for column in cast.spare if column.is_headed("(bait|prey)(id|uniprot|accession)")]
    if len(ids) != 2 or bait.namespace != prey.namespace or ids[0].namespace != ids[1].namespace:
        return False
    return not any(re.search(r"[\s_]", label) for label in bait.values)


def _in_screen(cast: Casting, pair: HeadedPair, is_saint: bool) -> None:
    """A bait's label may say more than its gene, and CASK_BOVIN says more than CSN3."""
    labels = (c for c in pair.names[0] if c.is_headed("baits?") and not c.holds("whole"))
    entries = (c for c in pair.names[1] if any(re.fullmatch(ENTRY_NAME, n) for n in c.values))
    bait, prey = next(labels, pair.ends[0]), next(entries, pair.ends[1])
    if is_saint:
        bait, prey = (cast.layout.find(heading) for heading in ("bait", "prey"))
    cast.give("bait", bait)
    cast.give("prey", prey)
    experiments = (
        column
        for column in cast.spare
        if column.is_headed(EXPERIMENT) and _share_spelt(cast.layout, column, bait) > 0.5
    )
    if (experiment := next(experiments, None)) and "gene" not in cast.taken:
        cast.give("bait", experiment)
        cast.give("gene", bait)
    elif bait.is_headed("baits?") and not _are_baits_genes(cast, bait, prey):
        cast.fill("gene")


def headed_pair(layout: Layout, columns: list[Column]) -> HeadedPair | None:
    """Columns headed as a pair. Like goes with like, and symbols come before other names."""
    columns = [c for c in columns if _is_named(c) and not c.is_headed(f"{SETS}|{SAMPLES}")]
    for sides in SIDES:
        stems = [{c: s for c in columns if (s := _stem(c, side)) is not None} for side in sides]
        known = [[c for c in own if re.fullmatch(PARTNER_STEM, own[c])] for own in stems]
        pairs = [
            (
                stems[0][a] != stems[1][b],
                sum(not re.search("symbol|name|gene$", c.key) or c.holds("whole") for c in (a, b)),
                sum("uniprot" not in c.key for c in (a, b)),
                a.holds("whole"),
                a.index,
                b.index,
            )
            for a, b in product(*stems)
            if a is not b
            and (
                (a in known[0] and b in known[1] and len(sides[0]) > 1)
                or (stems[0][a] == stems[1][b] and not a.holds("whole"))
                # Under s1 and s2, numbers are counts.
                or (stems[0][a] == stems[1][b] and a in known[0] and len(stems[0][a]) > 1)
            )
        ]
        if pairs:
            return HeadedPair(sides, [layout.columns[i] for i in min(pairs)[-2:]], known)
    return None


def by_headings(cast: Casting, is_saint: bool) -> bool:
    """From and To also head UniProt's mappings of names, so they are not enough."""
    if not (pair := headed_pair(cast.layout, cast.spare)):
        return False
    is_mapping = pair.sides[0] == "from" and _other_meaning(cast.layout, *pair.ends)
    if is_mapping:
        return False
    if pair.sides[0] == "bait":
        _in_screen(cast, pair, is_saint)
    else:
        cast.give("a", pair.ends[0])
        cast.give("b", pair.ends[1])
    for side, own in zip("ab", pair.names, strict=True):
        cast.give(f"names_{side}", *(c for c in cast.spare if c in own and c.holds("name")))
    return True


def _choose_by_content(cast: Casting) -> bool:
    """The only two columns of names, or the only two that share names, or else the first two."""
    layout, spare = cast.layout, cast.spare
    if layout.is_ragged and layout.width > 3 and not layout.header:
        return False
    names = [c for c in spare if c.holds("text") and _is_named(c)]
    if len(names) > 2 and len(layout.rows) > 2:  # `binds`, in every row, is no protein
        names = [c for c in names if c is names[0] or len(set(c.values)) > 1]
    if not layout.header and all(c.holds("words") for c in names[2:]):  # remarks at the end
        names = names[:2]
    linked = [(a, b) for a, b in combinations(names[:12], 2) if set(a.values) & set(b.values)]
    baits, genes = ([c for c in names if c.is_headed(heading)] for heading in ("bait", SYMBOL))
    if baits and genes:  # as from Perseus
        ends = [baits[0], genes[0]]
    elif len(linked) == 1 and len(names) > 2:
        ends = list(linked[0])
    elif len(names) == 2 and (layout.header or spare[0] in names):
        ends = names
    elif not layout.header or not names or len(spare) == 2:
        ends = spare[:2]
    else:
        ends = names[:2] if tuple(names[:2]) in linked else []
    if len(ends) < 2 or not all(end.holds(NAMES) for end in ends):
        return False
    cast.give("a", ends[0])
    cast.give("b", ends[1])
    # Without a header: name, id, name, id, as in HIPPIE.
    ids = [c for c in layout.columns[1:4:2] if c.holds("whole") and not c.holds("flag")]
    if not layout.header and [end.index for end in ends] == [0, 2] and len(ids) == 2:
        cast.give("names_a", ids[0])
        cast.give("names_b", ids[1])
    return True


def _spells(longer: str, name: str) -> bool:
    """As sp|P1|A_HUMAN does A, and P1;P2 does P1; but not as RPL10 does RPL1."""
    return bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", longer, re.I))


def _share_spelt(layout: Layout, a: Column, b: Column) -> float:
    pairs = set(layout.side_by_side(a, b))
    return sum(_spells(x, y) or _spells(y, x) for x, y in pairs) / max(len(pairs), 1)


def share_names(layout: Layout, a: Column, b: Column) -> bool:
    """Whether names that one column has turn up in the other, in other rows."""
    pairs = [(x, y) for x, y in layout.side_by_side(a, b) if x != y]
    first, second = {x for x, _ in pairs}, {y for _, y in pairs}
    return 10 * len(first & second) >= max(min(len(first), len(second)), 1)


def are_spellings(layout: Layout, a: Column, b: Column) -> bool:
    """Whether most rows have one name twice, in whole or in part. A few may be homodimers."""
    return len(set(layout.side_by_side(a, b))) > 3 and _share_spelt(layout, a, b) > 0.5


def _other_meaning(layout: Layout, a: Column, b: Column) -> str | None:
    """What two columns of names are, if they are no partners. The graph's shape never decides."""
    for group in (a, b):
        if group.is_headed(SAMPLES):
            return f"{group} names samples, so it seems to be the design of an experiment."
        if group.holds("prose"):
            return f"{group} holds descriptions."
        if group.is_headed(SETS) or group.holds("set go"):
            return (
                f"{group} names groups, so it seems to be a table of their members. Load that as "
                "complexes or annotations."
            )
    is_named_twice = f"{a} and {b} seem to be two names for one thing. " + (
        MEASUREMENTS if layout.is_measurements else "A table of names is loaded as aliases."
    )
    if not layout.header and a.holds("whole") and layout.is_measurements and layout.width > 4:
        return MEASUREMENTS
    if are_spellings(layout, a, b):
        return is_named_twice
    if share_names(layout, a, b) or {"bait", "prey"} & {a.key, b.key}:
        return None
    for name, number in ((a, b), (b, a)):
        if number.holds("whole") and not name.holds("whole"):
            return f"{name} holds names, but {number} holds numbers, such as ids, counts or groups."
    are_one_to_one = min(a.variety, b.variety) > 0.5 and len(layout.rows) > 3
    if a.namespace != b.namespace and (are_one_to_one or SYMBOLS not in (a.namespace, b.namespace)):
        return is_named_twice
    if are_one_to_one and (layout.is_measurements or all(c.is_headed(NAME) for c in (a, b))):
        return is_named_twice
    return None


def by_content(cast: Casting) -> None:
    """Columns that are not headed as a pair must look like one."""
    layout = cast.layout
    is_found = _choose_by_content(cast)
    a, b = cast["a"], cast["b"]
    if is_found and a and b:
        cause = _other_meaning(layout, a, b)
    elif any(column.is_headed(SAMPLES) for column in layout.data):
        cause = "It names samples, and no two columns are headed as partners."
    elif layout.is_measurements:
        cause = MEASUREMENTS
    else:
        cause = "Cannot tell which two columns hold the interacting proteins."
    if cause:
        raise PpidbError(f"{cause} {layout.describe()} {ADVICE}")
