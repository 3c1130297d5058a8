"""A network as a table of pairs, as Cytoscape's edge table or as a matrix."""

import re
from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

from ppidb.errors import PpidbError
from ppidb.reading.content import Column, column_name, is_number
from ppidb.reading.kinds import screens
from ppidb.reading.layout import Layout
from ppidb.reading.roles import FLAGGED, NAMES, NO_IDENTIFIER, REFERENCE, Casting, Role

MOST_IN_MATRIX = 5_000
P_VALUE = r"(raw|min)?(p|e|pval(ue)?|eval(ue)?|pep)s?"
FDR = r"(?!.*log).*(b?fdr|qval(ue)?s?|padj(ust(ed)?)?|adj(usted)?p(val(ue)?)?|pval(ue)?adj)|q"
SCORES = (
    r"(combined|confidence|interaction|edge)?(score|weight)s?|conf(idence)?(value)?",
    r"saintscore",
    r"(intact)?(mi|mist|pe)score|mist|iptm|pfc|prob(ability)?|pint(eraction)?",
    r"avgp",
)
SIDES = (
    ("bait", "prey"), ("source", "target"), ("from", "to"), ("tf", "target"),
    ("regulator", "target"), ("ligand", "receptor"), ("a", "b"), ("1", "2"),
)  # fmt: skip
NO_PARTNER = rf"{NO_IDENTIFIER}|.*(score|weight|tax|organism|role|type|synonym|alias|count).*"
PARTNER_STEM = (
    r"(s|genes?|proteins?|uniprot(kb)?|entrez|ensembl|official|symbol|name|acc(ession)?|id)*"
)
ENTRY_NAME = r"(.*\|)?[A-Z0-9]{1,10}_([A-Z][A-Z0-9]{4}|RAT|PIG)"

ROLES = (
    Role("a", "one partner", NAMES),
    Role("b", "the other", NAMES),
    Role("bait", "the bait", NAMES),
    Role("prey", "the prey", NAMES),
    Role("edge", "both partners", "edge", ("name", "sharedname"), "edge"),
    Role("names_a", "the first's other names", NAMES, several="all"),
    Role("names_b", "the second's other names", NAMES, several="all"),
    Role("score", "the score", "number text empty", SCORES, several="ask"),
    Role("fdr", "the false discovery rate", "number empty", (FDR,), several="ask"),
    Role("publication", "the publication", f"{NAMES} empty", (REFERENCE,)),
    Role(
        "method",
        "the detection method",
        "text empty",
        (r"(interaction)?(detection)?methods?|experimentalsystem",),
    ),
    Role(
        "type",
        "the type of interaction",
        "text flag",
        (r"(shared)?interactions?|interacts|(interaction|edge|experimentalsystem|network)?types?"
         r"|networkgroup|mechanism",),
        "type",
        several="all",
    ),
    Role(
        "molecule",
        "the partners' types",
        "text",
        (r"(entity|molecule|interactor)?types?(interactor)?[ab12]|(source|target)(entity)?type",),
        several="all",
    ),
    Role("truth", "whether they interact", "flag", ("label|class|(is)?(positive|interacting)",)),
    Role("negative", "whether they do not interact", "flag empty", ("(is)?negative",)),
    Role("contaminant", "contaminants and decoys", "flag empty", (FLAGGED,), several="all"),
    *(
        Role(
            f"taxon_{side}",
            f"the {title} taxon",
            NAMES,
            (rf"{screens.ORGANISM}(interactor)?[{side}{number}]|{in_screen}",),
        )
        for side, number, title, in_screen in (
            ("a", 1, "first", screens.BAIT_ORGANISM), ("b", 2, "second", f"prey{screens.ORGANISM}")
        )
    ),
    *screens.ROLES,
)  # fmt: skip
DETAILS = ("taxon_a", "taxon_b", "contaminant", "negative", "truth", "fdr", "publication", "method")


def _stem(column: Column, side: str) -> str | None:
    """What is left of a heading without the word for its side."""
    found = re.fullmatch(f"{side}(.*)|(.*){side}", column.key)
    return (found[1] or found[2] or "") if found else None


def _is_named(column: Column) -> bool:
    return column.holds(NAMES) and not column.holds("flag") and not column.is_headed(NO_PARTNER)


def _in_screen(ends: list[Column], known: list[list[Column]]) -> list[Column]:
    """A bait's label may say more than its gene, and CASK_BOVIN says more than CSN3."""
    labels = (c for c in known[0] if c.is_headed("baits?") and not c.holds("whole"))
    entries = (c for c in known[1] if any(re.fullmatch(ENTRY_NAME, name) for name in c.values))
    return [next(labels, ends[0]), next(entries, ends[1])]


def _by_headings(cast: Casting) -> bool:
    """Columns headed as a pair. Like goes with like, and symbols come before other names."""
    columns = [column for column in cast.spare if _is_named(column)]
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
                or (stems[0][a] == stems[1][b] and (a in known[0] or not a.holds("whole")))
            )
        ]
        if pairs:
            ends = [cast.layout.columns[i] for i in min(pairs)[-2:]]
            if sides[0] == "bait":
                ends = _in_screen(ends, known)
            for role, end in zip(sides if sides[0] == "bait" else "ab", ends, strict=True):
                cast.give(role, end)
            for side, own in zip("ab", known, strict=True):
                if (side, sides[0]) == ("a", "bait") and ends[0].is_headed("baits?"):
                    cast.fill("gene")
                cast.give(f"names_{side}", *(c for c in cast.spare if c in own and c.holds("name")))
            return True
    return False


def _by_content(cast: Casting) -> bool:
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
    if len(linked) == 1 and len(names) > 2:
        ends = list(linked[0])
    elif len(names) == 2 and (layout.header or spare[0] in names):
        ends = names
        # Two names for each gene of an expression table are no pairs.
        if layout.header and len(spare) > 4 and not linked and min(c.variety for c in ends) > 0.9:
            return False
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


def _choose_partners(cast: Casting) -> None:
    if _by_headings(cast):
        return
    cast.fill("edge", *DETAILS, "type")
    if not cast["edge"] and not _by_content(cast):
        raise PpidbError(
            f"Cannot tell which two columns hold the interacting proteins. "
            f"{cast.layout.describe()} If each row is a pair, name them with --columns A,B or "
            "A,B,SCORE. If rows and columns are both proteins, give --format matrix."
        )


def _choose_score(cast: Casting) -> None:
    cast.fill("score")
    numbers = [column for column in cast.spare if column.holds("number")]
    if "score" in cast.taken or not numbers:
        return
    is_alone = len(cast.spare) == 1 or (len(numbers) == 1 and not numbers[0].holds("whole"))
    if not cast.layout.header and is_alone:
        cast.give("score", *numbers)
        return
    is_usable = any(not c.is_headed(P_VALUE) and not c.holds("flag") for c in numbers)
    advice = " If higher is better in one, give --columns score=COLUMN." * is_usable
    cast.layout.remarks.append(f"No column is read as a score.{advice}")


def edge_columns(layout: Layout, stated: Sequence[str], is_graph: bool = False) -> dict[str, Any]:
    """A graph's table opens with its partners, and may have nodes without any."""
    cast = Casting(layout, ROLES)
    if is_graph:
        cast.give("a", layout.columns[0])
        cast.give("b", layout.columns[1])
    cast.state(stated, ("a", "b", "score", "publication", "method", "type", "fdr"))
    is_scored = "score" in cast.taken
    if (score := cast["score"]) and score.is_headed(f"{P_VALUE}|{FDR}"):
        raise PpidbError(
            f"{score} holds p-values, in which lower is better, so it cannot be the score. To keep "
            f"the rows up to --max-fdr, give it as --columns fdr={score.heading}."
        )
    ends = [cast["a"] or cast["bait"], cast["b"] or cast["prey"]]
    if any(ends) and not all(ends):
        raise PpidbError("--columns needs both partners, as in --columns 1,2.")
    if not any(ends) and not cast["edge"]:
        _choose_partners(cast)
    if is_graph:
        for side, end in zip("ab", ("source", "target"), strict=True):
            cast.give(f"names_{side}", *(c for c in cast.spare if c.key == f"{end}symbol"))
    cast.fill(*DETAILS, "type", "molecule")
    # Under any heading, a column that calls some rows predicted says what they are.
    predicted = (c for c in cast.spare if "predicted" in map(str.lower, c.values))
    if cast.taken.get("type") != []:
        cast.give("type", *cast.taken.get("type", ()), *predicted)
    if (a := cast["a"]) and (b := cast["b"]) and ("bait" in a.key) != ("bait" in b.key):
        for role, side in zip(("bait", "prey"), "ab" if "bait" in a.key else "ba", strict=True):
            cast.give(role, *cast.taken.pop(side))
    if cast["bait"]:
        screens.add_measures(cast)
    if is_graph or not any(ends):
        _choose_score(cast)
    found = cast.parameters()
    symbols = (c for side in "ab" for c in cast.taken.get(f"names_{side}", ()))
    return found | {
        "a": found["bait"] or found["a"],
        "b": found["prey"] or found["b"],
        "symbols": [c.index + 1 for c in symbols if re.search("gene|symbol|name", c.key)],
        "lone": is_graph,
        "is_screen": bool(cast["bait"]),
        "score_from": "user" if is_scored else "heading" if layout.header else "place",
    }


def _is_symmetric(layout: Layout) -> bool:
    corner = [cells[:40] for _, cells in layout.rows[:40]]
    n = min(len(corner), *map(len, corner))
    return (
        n >= 3
        and len(layout.rows) <= layout.width
        and all(
            is_number(corner[i][j]) and corner[i][j] == corner[j][i]
            for i, j in combinations(range(n), 2)
        )
    )


def is_matrix(layout: Layout) -> bool:
    """Whether the rows are the proteins that the header names."""
    if not layout.header or layout.width < 3:
        return False
    first, *others = layout.columns[:20]
    if 2 * sum(column.holds("number empty") for column in others) <= len(others):
        return False
    names = [column_name(name).removeprefix("x") for name in layout.header[1:]]
    own = {column_name(name).removeprefix("x") for name in first.values}
    return (len(own) > 1 and own <= set(names)) or _is_symmetric(layout)


def matrix_columns(layout: Layout, is_stated: bool) -> dict[str, Any]:
    if layout.width > MOST_IN_MATRIX + 1:
        raise PpidbError(
            f"It is a matrix of more than {MOST_IN_MATRIX:,} proteins, which is the limit. Save "
            "the pairs that interact, one a row."
        )
    has_names = (
        not layout.header[0] or not layout.columns[0].holds("number") or not _is_symmetric(layout)
    )
    corner = [cells[has_names:][:40] for _, cells in layout.rows[:40]]
    zeros = [
        (i, j) for i, row in enumerate(corner) for j, c in enumerate(row) if not c.strip("0.,")
    ]
    is_dense = len(corner) > 3 and zeros == [
        (i, i) for i in range(min(len(corner), len(corner[0])))
    ]
    if is_dense and not is_stated and len({cell for row in corner for cell in row}) > 2:
        raise PpidbError(
            "It is a matrix with zeros only on its diagonal, as distances have. If higher numbers "
            "do mean closer partners, give --format matrix."
        )
    return {"names": layout.header[has_names : layout.width], "has_names": has_names}
