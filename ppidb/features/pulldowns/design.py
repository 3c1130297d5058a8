"""What each sample is: from a table of samples, or else from its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ppidb.errors import PpidbError
from ppidb.features.pulldowns.quantities import Quantities
from ppidb.features.pulldowns.sample_names import labels_of, matcher, purifications
from ppidb.prose import counted, some
from ppidb.reading.content import Column, is_missing
from ppidb.reading.kinds.quantities import TECHNICAL
from ppidb.reading.kinds.screens import CONDITION, GENES
from ppidb.reading.layout import Layout, Row
from ppidb.reading.roles import NAMES, Casting, Role

EXCLUDED = "exclude"  # in place of a label
IS_CONTROL = r"(?i)c|ctrl|(neg(ative)?[ _]?)?control|negative|true|yes|y|1(\.0)?|\+"
IS_BAIT = r"(?i)t|test|bait|sample|ip|f|false|no|n|0(\.0)?|"
ROLES = (
    Role("sample", "samples", NAMES),
    Role(
        "label",
        "labels",
        NAMES,
        (
            r"(bait)?labels?",
            r"baits?(name|id)?",
            r".*groups?.*",
            r"bait(gene|protein).*|gene(name|symbol)?|antibody|target",
            r"r?conditions?",
            r"experiment(name)?|ip",
        ),
    ),
    Role(
        "gene", "the baits' genes", NAMES, tuple(f"(bait)?{gene}" for gene in GENES), unless="id|"
    ),
    CONDITION,
    Role("batch", "batches", f"{NAMES} number", (r"(ms)?(batch|plate|block|set)(id|no|number)?",)),
    Role("replicate", "replicates", NAMES, (r"bio(logical)?rep(licate)?", r"r?rep(licate)?s?")),
    TECHNICAL,
    Role("control", "which are controls", "text flag"),
)


@dataclass(frozen=True)
class Sample:
    sample: str
    label: str
    gene: str | None = None
    condition: str | None = None
    batch: str | None = None
    is_control: bool = False
    stated_replicate: str | None = None
    replicate: int = 0  # from 1; runs of one purification share it

    @property
    def title(self) -> str:
        """What its replicates share."""
        return f"{self.label} in {self.condition}" if self.condition else self.label


def _cell(cells: list[str], column: Column | None) -> str:
    return cells[column.index] if column and column.index < len(cells) else ""


def _stated(cells: list[str], column: Column | None) -> str | None:
    return None if is_missing(cell := _cell(cells, column)) else cell


def _names(rows: list[Row], samples: Sequence[str]) -> tuple[int, list[str]]:
    """The column that names most samples, and each row's name.

    FragPipe's manifest names none, but its second and third columns do together.
    """
    meant, padded = matcher(samples), [[*cells, *[""] * 50] for _, cells in rows]
    columns = [(i, [cells[i] for cells in padded]) for i in range(min(Layout(rows).width, 50))]
    columns.append((0, ["_".join(filter(None, cells[1:3])) for cells in padded]))
    return max(columns, key=lambda own: len(set(map(meant, own[1])) - {None}))


def _has_header(rows: list[Row], first_name: str, samples: Sequence[str]) -> bool:
    """Its first row names no sample, and has no other row's label."""
    first, *others = (cells for _, cells in rows)
    repeats = any(a == b != "" for cells in others for a, b in zip(first, cells, strict=False))
    return not matcher(samples)(first_name) and not repeats


def _marks_controls(column: Column) -> bool:
    """T and C do under any heading. FragPipe's and others' yes and no need one that says so."""
    values = set(column.values)
    if not all(re.fullmatch(f"{IS_CONTROL[4:]}|{IS_BAIT[4:]}", v, re.I) for v in values):
        return False
    if column.is_headed(r"(is)?(neg(ative)?)?(control|ctrl)s?"):
        return True
    is_worded = not column.holds("flag") and not column.is_headed("r?conditions?|.*group.*|label")
    return values == {"T", "C"} or (is_worded and column.is_headed(".*(type|role|status|class)"))


def _cast(layout: Layout, sample: int, stated: Sequence[str]) -> Casting:
    cast = Casting(layout, ROLES)
    cast.state(stated, ("sample", "label", "control"))
    cast.taken.setdefault("sample", [layout.columns[sample]])
    cast.taken.setdefault("control", list(filter(_marks_controls, cast.spare))[:1])
    cast.fill("label", "gene", "condition", "batch", "replicate", "technical")
    if not cast["label"] and cast.spare and (not layout.header or len(cast.spare) == 1):
        cast.give("label", cast.spare[0])
    if not layout.header and len(cast.spare) > 1 and cast.spare[0].holds("whole"):
        cast.taken.setdefault("replicate", cast.spare[:1])  # as in FragPipe's manifest
    if not (cast["label"] or cast["condition"] or cast["control"]):
        raise PpidbError(
            f"No column says what the samples are. {layout.describe()} Head it label or bait."
        )
    return cast


def _require_same(named: list[str], quantities: Quantities) -> list[str]:
    """The sample that each row means. One in which nothing was detected needs no row."""
    meant = list(map(matcher(quantities.samples), named))
    stray = [name or "(no name)" for name, own in zip(named, meant, strict=True) if not own]
    absent = [own for own in quantities.samples if own not in meant and own not in quantities.empty]
    problems = []
    if stray:
        problems.append(f"The quantities lack {counted(len(stray), 'sample')}: {some(stray, 8)}.")
    if absent:
        problems.append(
            f"It has no row for {counted(len(absent), 'sample')} of the quantities: "
            f"{some(absent, 8)}. To leave one out, give it the label {EXCLUDED}."
        )
    if problems:
        raise PpidbError(" ".join(problems))
    return list(filter(None, meant))


def _refuse_extra_cells(rows: list[Row], layout: Layout) -> None:
    """They shift the others. R's header is shorter than every row, which does no harm."""
    longer = [line for line, cells in layout.rows if any(cells[len(rows[0][1]) :])]
    if layout.header and 0 < len(longer) < len(layout.rows):
        raise PpidbError(f"Row {longer[0]} has more cells than the header. Correct it.")


def _require_one_gene(samples: Iterable[Sample]) -> None:
    genes: dict[str, str] = {}
    for own in samples:
        first = own.gene and genes.setdefault(own.title.lower(), own.gene)
        if first and own.gene and first.lower() != own.gene.lower() and not own.is_control:
            raise PpidbError(
                f"The label {own.label} has several genes, such as {first} and {own.gene}. Give "
                "each bait a label of its own, or head the column of genes `label`."
            )


def from_table(
    rows: list[Row], quantities: Quantities, stated: Sequence[str]
) -> tuple[list[Sample], list[str]]:
    """The samples, and remarks on how the table was read."""
    samples = quantities.samples
    column, named = _names(rows, samples)
    start = int(len(rows) > 1 and _has_header(rows, named[0], samples))
    layout = Layout(rows[start:], rows[0][1] if start else [])
    _refuse_extra_cells(rows, layout)
    cast = _cast(layout, column, stated)
    if (own := cast["sample"]) and own.index != column:
        named = [_cell(cells, own) for _, cells in rows]
    by_name = {own.sample: own.label for own in from_names(quantities)}
    found: dict[str, Sample] = {}
    runs = Counter[tuple[str | None, ...]]()
    for name, (_, cells) in zip(_require_same(named[start:], quantities), layout.rows, strict=True):
        is_control = bool(re.fullmatch(IS_CONTROL, _cell(cells, cast["control"])))
        parts = [_cell(cells, column) for column in cast.taken.get("condition", ())]
        condition = " ".join(p for p in parts if not is_missing(p) or p.lower() in ("none", "-"))
        label = _cell(cells, cast["label"]) if cast["label"] else by_name[name]
        if is_missing(label) and label.lower() != "none":
            if not is_control:
                raise PpidbError(f"It gives the sample {name} no label.")
            label = "control"
        gene, batch, replicate, run = (
            _stated(cells, cast[role]) for role in ("gene", "batch", "replicate", "technical")
        )
        if run and not replicate:  # each time that a run's number comes again, it is of the next
            runs[label, condition, batch, run] += name not in found
            replicate = str(runs[label, condition, batch, run])
        sample = Sample(name, label, gene, condition or None, batch, is_control, replicate)
        if found.setdefault(name, sample) != sample:
            raise PpidbError(f"It gives the sample {name} several meanings. Keep one row for each.")
    _require_one_gene(found.values())
    cast.parameters()
    return list(found.values()), layout.remarks


def from_names(quantities: Quantities) -> list[Sample]:
    return list(map(Sample, quantities.samples, labels_of(quantities.samples, quantities.rows)))


def _in_one_spelling(samples: Sequence[Sample]) -> list[Sample]:
    def commonest(values: list[str]) -> dict[str, str]:
        return {own.lower(): own for own, _ in reversed(Counter(sorted(values)).most_common())}

    labels = commonest([own.label for own in samples])
    conditions = commonest([own.condition for own in samples if own.condition])
    return [
        replace(
            own,
            label=labels[own.label.lower()],
            condition=conditions.get((own.condition or "").lower()),
        )
        for own in samples
    ]


def numbered(samples: Sequence[Sample]) -> list[Sample]:
    """With their replicates, by name, so that the order of the columns decides nothing."""
    groups = defaultdict(list)
    for own in sorted(_in_one_spelling(samples), key=lambda own: own.sample):
        groups[own.title, own.is_control].append(own)
    found = []
    for group in groups.values():
        numbers: dict[tuple[str | None, str], int] = {}
        for own, name in zip(group, purifications([own.sample for own in group]), strict=True):
            key = own.batch, own.stated_replicate or name
            found.append(replace(own, replicate=numbers.setdefault(key, len(numbers) + 1)))
    return found
