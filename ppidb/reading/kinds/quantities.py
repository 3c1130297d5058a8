"""A table of unscored counts or intensities: which columns name proteins, and which are samples."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ppidb.errors import PpidbError
from ppidb.prose import counted, some
from ppidb.reading.content import Column, column_name
from ppidb.reading.kinds.screens import CONDITION, COUNT
from ppidb.reading.layout import Layout, Row, find_layout, headed
from ppidb.reading.roles import CONTAMINANT, NAMES, SYMBOL, Casting, Role, listed

# The headings of samples' columns, the best quantity first. The group is the sample.
MEASURES = {
    "LFQ intensity": r"LFQ[ ._]intensity[ ._](.+)",
    "Reporter intensity corrected": r"Reporter[ ._]intensity[ ._]corrected[ ._](.+)",
    "MaxLFQ Intensity": r"(.+)[ ._]MaxLFQ(?:[ ._]razor)?[ ._]Intensity",
    "PG.Quantity": r"(?:\[\d+\] |X\.\d+\.\.)?(.+)\.PG\.Quantity",
    "Abundance": r"Abundance:? (?:F\d+: )?(?!ratio)(.+)",
    "Intensity": r"Intensity[ ._](.+)|(?!combined)(.+)(?<!unique)(?<!total)(?<!LFQ)[ ._]Intensity",
    "MS/MS count": r"MS[/.]MS[ ._]count[ ._](.+)",
    "Spectral Count": r"(?!combined)(.+)(?<!unique)(?<!total)[ ._]Spectral[ ._]Count",
    "SPC": r"(.+)_SPC",
}
# Each program, with headings that only it writes.
PROGRAMS = {
    "maxquant": "majority_protein_ids",
    "fragpipe": "protein_probability",
    "diann": "protein_group first_protein_description",
    "spectronaut": "pg_proteingroups",
    "mist": "ms_uniprot_ac",
    "scaffold": "accession_number molecular_weight",
    "crapome": "num_of_expt_found_total",
}
# Numbers that describe a protein, and are no sample.
DETAILS = (
    r"(prot(ein)?|prey|seq(uence)?)?len(gth)?s?|mw.*|mol(ecular)?(weight|mass).*|.*coverage.*|score|.*qvalue"
    r"|pep|(n|num(ber)?(of)?)?(unique|razor|proteotypic)*(peptides|sequences|proteins|psms|aas)"
    r"|(entrez|gene|tax(on(omy)?)?)?ids?|entrez(gene)?(id)?|.*probability|(grand)?total|sum|mean|average|pi"
)
# A word in the heading of a column that was computed from the samples' columns.
COMPUTED = (
    r"(?i)(?<![^\W_])(ratio|fold|(log2?)?fc|vs|versus|mean|median|avg|average|sd|stdev|sem|cv|sum"
    r"|[pq][\W_]?val(ue)?|p\W?adj|fdr|difference|calc)(?![^\W_])"
)
TECHNICAL = Role(
    "technical", "technical replicates", NAMES, (r"(tech(nical)?(rep(licate)?)?|inj(ection)?)s?",)
)
AMOUNTS = (
    r"pgmaxlfq|(max)?lfq(intensity)?|pgquantity",
    r"(protein)?(intensity|abundance|quantity|amount|area)",
    rf"{COUNT}|sp?c|msmscount|msnumuniquepeptide",
    r"values?",
)
ROLES = (
    Role(
        "protein",
        "proteins",
        NAMES,
        (
            r"majorityproteinids?",
            r"(pg)?proteingroups?|prot(ein)?ids?|.*uniprotac|userinput|(protein)?accession(number)?s?",
            r"(prey|protein)s?",
            rf"{SYMBOL}|uniprot(kb)?(id)?|preygene|y?orf",
        ),
    ),
    Role("symbol", "symbols", "text", (rf"{SYMBOL}|pggenes|geneid|preygene",)),
    Role(
        "names",
        "other names",
        "name",
        (r"protein|entryname|(pg)?proteinnames|uniprot(kb)?(id)?|sgd|y?orf",),
        several="all",
    ),
    Role(
        "description",
        "descriptions",
        "text",
        (r"fastaheaders|identifiedproteins\d*|msproteinname", r".*descriptions?"),
    ),
    CONTAMINANT,
    Role(
        "sample",
        "samples",
        NAMES,
        (r"(sample|ip|(raw)?file|rfile|run)(id|name)?", r"experiment(id|name)?|id"),
    ),
    Role("quantity", "the quantity", "number", AMOUNTS),
    Role("label", "baits", NAMES, (r"(bait)?label", r"bait(name|id)?", r"group|rcondition")),
    CONDITION,
    Role("batch", "batches", NAMES, ("batch",)),
    Role("replicate", "replicates", NAMES, (r"r?(bio(logical)?)?rep(licate)?",)),
    TECHNICAL,
    Role("control", "controls", "text flag", (r"(is)?control|type|role|tc",)),
)
# What a long table may say of its samples.
DESCRIBING = ("label", "condition", "batch", "replicate", "technical", "control")
Plan = tuple[str, str, Layout, dict[str, Any]]  # the format, the loader, the layout, the columns


def _layout(rows: list[Row], has_header: bool | None) -> tuple[Layout, list[list[str]]]:
    """With the design that SAINTq has in two rows above its header, if this is its input."""
    if len(rows) > 3 and set(rows[0][1]) - {""} in ({"T", "C"}, {"T"}):
        flags, labels, names = (cells for _, cells in rows[:3])
        design = [list(own) for own in zip(names, labels, flags, strict=False) if own[2]]
        return headed(rows, rows[2]), design
    for row in rows:  # Scaffold writes its settings first
        if set(PROGRAMS["scaffold"].split()) <= set(map(column_name, row[1][:20])):
            return headed(rows, row), []
    return find_layout(rows, has_header, is_likely=True), []


def sample_in(heading: str, pattern: str) -> str | None:
    found = re.fullmatch(pattern, heading, re.I)
    return next(filter(None, found.groups())) if found else None


def _samples(columns: Sequence[Column], pattern: str) -> dict[Column, str]:
    return {column: own for column in columns if (own := sample_in(column.heading, pattern))}


def _is_blank(column: Column) -> bool:
    return not any(value.strip("0.,") for value in column.values)


def _wide_samples(cast: Casting, stated: str | None) -> tuple[str | None, dict[Column, str]]:
    """The quantity, and each column's sample. One that was not computed has only zeros."""
    used = cast.used
    spare = [c for c in cast.layout.columns if c not in used and c.holds("number empty")]
    if stated:
        own = [p for name, p in MEASURES.items() if name.lower() == stated.lower()]
        word = re.escape(stated)
        if found := _samples(spare, own[0] if own else rf"{word}[\W_]+(.+)|(.+?)[\W_]+{word}"):
            return stated, found
        raise PpidbError(f"No heading starts or ends with {stated!r}. {cast.layout.describe()}")
    for measure, pattern in MEASURES.items():
        found = _samples(spare, pattern)
        if len(found) > 1 and not all(map(_is_blank, found)):
            return measure, found
    # A sample in which nothing was detected has an empty column, among those of the others.
    numeric = [c for c in spare if c.heading and not c.is_headed(DETAILS)]
    filled = [column.index for column in numeric if column.values and column in cast.layout.data]
    return None, {c: c.heading for c in numeric if filled and c.index >= filled[0]}


def _is_computed(name: str, samples: Collection[str]) -> bool:
    """Such as GFP_mean, or KRT8/GFP. A sample A_vs_B_1 has replicates, and wt/ko no such parts."""
    stem = name.rstrip("0123456789")
    if stem != name and sum(own.startswith(stem) for own in samples) > 1:
        return False
    others = [own for own in samples if "/" not in own]
    parts = [part.strip(" ()") for part in name.split("/")]
    is_ratio = len(parts) == 2 and all(p and any(p in own for own in others) for p in parts)
    return is_ratio or bool(re.search(COMPUTED, name))


def _told_apart(samples: dict[Column, str]) -> dict[Column, str]:
    """Proteome Discoverer numbers its files, and may say the same of several: F1: Sample, GFP."""
    counts = Counter(samples.values())

    def own(column: Column, name: str) -> str:
        file = re.search(r"\bF(\d+): ", column.heading)
        if not file or counts[name] == 1:
            return name
        return f"{name}_{file[1]}" if "," in name else f"F{file[1]}"

    return {column: own(column, name) for column, name in samples.items()}


def _wide(cast: Casting, stated: str | None, format: str) -> dict[str, Any]:
    layout, frequency = cast.layout, None
    measure: str | None
    if not layout.header:
        raise PpidbError(f"It has no row of samples' names. {layout.describe()}")
    if format == "crapome":
        frequency = layout.find(PROGRAMS[format]).index + 1
        measure, samples = "Ave SC", {layout.find("Ave SC"): "CRAPome"}
    else:
        measure, every = _wide_samples(cast, stated)
        computed = [c for c, name in every.items() if _is_computed(name, every.values())]
        samples = _told_apart({c: name for c, name in every.items() if c not in computed})
        if computed:
            layout.remarks.append(f"Left out, as computed from the samples: {listed(computed)}.")
    if not samples:
        raise PpidbError(f"No column holds a sample's counts or intensities. {layout.describe()}")
    if repeated := [name for name, n in Counter(samples.values()).items() if n > 1]:
        raise PpidbError(f"Several columns are of the sample {some(repeated)}. Give each a name.")
    what = f"the {measure} of " if measure else ""
    layout.remarks.append(
        f"Read {what}{counted(len(samples), 'sample')}, and proteins from {cast['protein']}."
    )
    return {
        "measure": measure,
        "samples": list(samples.values()),
        "amounts": [column.index + 1 for column in samples],
        "frequency": frequency,
    }


def _long(cast: Casting) -> dict[str, Any]:
    """Without a column of samples, a sample is a bait with all that is said beside it."""
    described = [(role, c) for role in DESCRIBING for c in cast.taken.get(role, ())]
    sample = cast.taken.get("sample") or [c for role, c in described if role != "control"]
    if not (amount := cast["quantity"]):
        raise PpidbError(
            f"No column is headed as counts or intensities. {cast.layout.describe()} Choose one "
            "with --columns quantity=COLUMN."
        )
    cast.layout.remarks.append(
        f"Read the quantity from {amount}, proteins from {cast['protein']} and samples from "
        f"{some(map(str, sample))}."
    )
    described = described if cast["label"] or cast["condition"] else []
    return {
        "measure": amount.heading or None,
        "sample": [column.index + 1 for column in sample],
        "amount": amount.index + 1,
        "described": [column.index + 1 for _, column in described],
        "descriptions": [role for role, _ in described],
    }


def _is_long(cast: Casting, quantity: str | None) -> bool:
    """If so, the columns of its samples and its quantity have their roles."""
    trial = replace(cast, taken=dict(cast.taken))
    trial.fill("sample", *DESCRIBING)
    own = [column for role in ("sample", "label") if (column := trial[role])]
    if not any(column.variety < 1 for column in own):
        return False
    if trial["sample"] and trial["sample"].variety == 1:  # it numbers the rows
        trial.give("sample")
    cast.taken = trial.taken
    if quantity:
        cast.give("quantity", cast.layout.find(quantity))
    cast.fill("quantity")
    if not cast["quantity"] and len(numbers := [c for c in cast.spare if c.holds("number")]) == 1:
        cast.give("quantity", *numbers)
    return True


def plan(
    rows: list[Row], later: list[list[str]], stated: Sequence[str], header: bool | None
) -> Plan:
    layout, design = _layout(rows, header)
    if not layout.rows:
        raise PpidbError(f"It has a header but no rows. {layout.describe()}")
    layout = layout.with_later(rows, later)
    fitting = (name for name, own in PROGRAMS.items() if set(own.split()) <= set(layout.names))
    format, cast = "saintq" if design else next(fitting, "table"), Casting(layout, ROLES)
    # In a wide table, the quantity is a part of many headings.
    asked = {e: e.partition("=")[2].strip() for e in stated if re.match(r"(?i)\s*quantity\s*=", e)}
    quantity = next(iter(asked.values()), None)
    cast.state([entry for entry in stated if entry not in asked], ("protein",))
    columns = layout.columns
    if not layout.header and not cast.taken and len(columns) in (3, 4) and columns[0].variety < 1:
        roles = ["sample", *["label"] * (len(columns) - 3), "protein", "quantity"]
        cast.taken = {role: [column] for role, column in zip(roles, columns, strict=True)}
        format = "saint-input"
    cast.fill("protein", "symbol", "names", "description", "contaminant")
    is_long = _is_long(cast, quantity)
    if not cast["protein"]:
        names = [c for c in cast.spare if not c.holds("number") or c.is_headed(".*(id|entrez).*")]
        if not names:
            raise PpidbError(f"No column names proteins. {layout.describe()}")
        cast.give("protein", names[0])
    own = _long(cast) if is_long else _wide(cast, quantity, format)
    return format, "long" if is_long else "wide", layout, cast.numbers() | own | {"design": design}
