"""What a screen says beside its pairs, and a table of what its baits' labels mean."""

from collections.abc import Sequence
from typing import Any

from ppidb.errors import PpidbError
from ppidb.reading.layout import Layout
from ppidb.reading.roles import NAMES, ORGANISM, Casting, Role

BAIT_ORGANISM = rf"bait{ORGANISM}|virus|pathogen"
UNSCORED = (
    "Unscored counts are mostly background. To have them scored, name the controls with "
    "--controls, or give a --design."
)
COUNT = r"(total)?(spec(tra)?|(spec(tral|trum)?)?counts?|psms?)"
CONDITION = Role(
    "condition",
    "the condition",
    "text number",
    (
        r"(bait)?(condition|cell(line|type|s)?|treatment|tissue|time(point)?|genotype|state"
        r"|drug|compound|dose|stimul(us|ation)|allele|variant|mutant|mutation)|sheet",
    ),
    several="all",
)
GENES = (r"(gene(name|symbol)?|symbol)", r"(uniprot(kb)?|protein|gene|entrez)?(acc(ession)?|id)?")
ROLES = (
    Role("gene", "the bait's gene", NAMES, tuple(f"bait(?=.){gene}" for gene in GENES)),
    CONDITION,
    Role("counts", "spectral counts", NAMES, (COUNT,), several="all"),
    Role("mean_count", "the mean count", "number", (rf"(avg|ave(rage)?|mean){COUNT}", COUNT)),
    Role("fold_change", "the fold change", "number", ("foldchange|fc|foldenrichment",)),
    Role(
        "log2_fold_change",
        "the log2 fold change",
        "number",
        (
            r"log2?(fc|foldchange|ratio|enrichment|bait(vs|over)?(control|ctrl))",
            r".*ttestdifference.*",
        ),
    ),
)
BAIT_ROLES = (
    Role("label", "labels", NAMES, (r"(bait)?label", r"bait(name|id)?s?|name|id|sample")),
    Role("gene", "genes", NAMES, tuple(f"(bait)?{gene}" for gene in GENES), unless="bait|id|"),
    CONDITION,
    Role("organism", "organisms", NAMES, (f"{ORGANISM}|{BAIT_ORGANISM}",)),
    Role("run", "whether each was run", "flag", ("(was|is)?(run|ran|tested|screened|purified)",)),
)


def add_measures(cast: Casting) -> None:
    """Replicates are in one cell, or in a column each."""
    numbered = rf"({COUNT}|rep(licate)?|r){{1,2}}\d+({COUNT})?"
    if "counts" not in cast.taken and (
        replicates := [c for c in cast.spare if c.is_headed(numbered) and c.holds("whole")]
    ):
        cast.give("counts", *replicates)
    if "counts" not in cast.taken:
        cast.fill("counts")
        cast.give(
            "counts", *sorted(cast.taken.get("counts", ()), key=lambda c: c.holds("whole"))[:1]
        )
    cast.fill("gene", "condition", "mean_count", "fold_change", "log2_fold_change")


def refuse_saints_inputs(layout: Layout) -> None:
    """Two of SAINT's input files have no header, and names side by side."""
    if layout.width == 3 and set(layout.columns[2].values) == {"T", "C"}:
        raise PpidbError(
            "It is SAINT's list of purifications, which has no prey and does not say what a bait "
            "is. The interactions are in SAINT's output, list.txt; a table of baits has the "
            "columns label, gene, condition and organism."
        )
    if layout.width == 4 and not layout.header:
        sample, bait, prey, count = layout.columns
        pairs = set(layout.side_by_side(sample, bait))
        has_one_bait = len(pairs) == len(set(sample.values)) <= len(layout.rows) / 2
        are_names = all(c.holds(NAMES) and not c.holds("type flag") for c in (bait, prey))
        if has_one_bait and are_names and prey.variety > bait.variety and count.holds("number"):
            raise PpidbError(
                "It seems to be SAINT's input, with a sample, a bait, a prey and a count in each "
                f"row. {UNSCORED}"
            )


def _is_about_baits(cast: Casting) -> bool:
    """By its headings; or without any, by labels that hold their genes' names."""
    layout, label, gene = cast.layout, cast["label"], cast["gene"]
    if layout.header:
        is_headed = any(column.is_headed(".*(bait|label).*") for column in cast.used)
        return is_headed or not (layout.is_measurements or cast.spare)
    if not label or not gene or any(column.holds("number") for column in layout.data[1:2]):
        return False
    pairs = layout.side_by_side(label, gene)
    return 2 * sum(name.lower() in given.lower() for given, name in pairs) >= len(pairs)


def bait_columns(layout: Layout, stated: Sequence[str]) -> dict[str, Any]:
    cast, order = Casting(layout, BAIT_ROLES), [role.name for role in BAIT_ROLES]
    refuse_saints_inputs(layout)
    cast.state(stated or ([] if layout.header else [str(c.index + 1) for c in layout.data]), order)
    cast.fill("run", "organism", "condition", "label", "gene")
    if cast["label"] and not cast["gene"]:  # `label` beside `bait`
        cast.give("gene", *[column for column in cast.spare if column.is_headed("bait")][:1])
    if sum(bool(cast[role]) for role in order) < 2 or not (cast["label"] or cast["gene"]):
        raise PpidbError(
            "A table of baits needs their labels, and any of gene, condition, organism and run. "
            f"{layout.describe()} Head the columns so, or give --columns LABEL,GENE."
        )
    if not stated and not _is_about_baits(cast):
        raise PpidbError(
            f"Nothing shows that it is a table of baits. {layout.describe()} Head the columns "
            "label and gene, or give --columns LABEL,GENE."
        )
    return cast.parameters()
