"""What a source is, which shows in the columns whose names a dataset recognises."""

import re
from dataclasses import dataclass

from ppidb.errors import PpidbError
from ppidb.reading.content import column_name
from ppidb.reading.kinds.sources import SET_HEADING

NETWORK, GENE_SETS, PROFILES = "network", "gene sets", "profiles"
LEAST_MEASUREMENTS = 3
HIGHER_IS_NEARER = r".*(score|weight|similarity|confidence|cor(r.*)?|pcc|pearson|spearman)|r|rho"
LOWER_IS_NEARER = r"(.*_)?([peq]_?val(ue)?|p|q|padj|b?fdr|dist(ance)?|rank)(_.*)?"
NO_MEASUREMENT = rf"{LOWER_IS_NEARER}|.*(pval|sig)|start|end|stop|(gene_)?length|chr(om(osome)?)?"


@dataclass(frozen=True)
class Number:
    """A column of numbers."""

    position: int
    heading: str
    is_tiny: bool  # they run from 0 through many powers of ten, as p-values and e-values do


@dataclass(frozen=True)
class Label:
    """A column of names, beside the one that names the most proteins. It counts rows."""

    position: int
    heading: str
    n_rows: int  # in which the main column names a gene
    n_same: int  # in which this one names the same gene
    n_other: int  # or another


@dataclass(frozen=True)
class Shape:
    """Positions count from 1, among a source's labels or among its numbers."""

    shape: str
    read_as: str
    other: int | None = None  # the partner's column, or the set's
    weight: int | None = None
    sign: int = 1
    measurements: tuple[int, ...] = ()


def _matching(pattern: str, heading: str) -> bool:
    return bool(re.fullmatch(pattern, column_name(heading)))


def _unclear(what: str, columns: str, headings: list[str]) -> PpidbError:
    return PpidbError(
        f"{what} Its columns are: {', '.join(headings)[:300]}. Choose with `ppidb load source FILE "
        f"--columns {columns} --name NAME`, and give that name."
    )


def _network(genes: Label, partner: Label, numbers: list[Number]) -> Shape:
    first, second = sorted((genes, partner), key=lambda column: column.position)
    pairs = f"pairs from {first.heading} and {second.heading}"
    if not numbers:
        return Shape(NETWORK, pairs, partner.position)
    named = [column for column in numbers if _matching(HIGHER_IS_NEARER, column.heading)]
    score, *others = named or numbers
    if others:
        headings = [first.heading, second.heading, *(column.heading for column in numbers)]
        raise _unclear("Several columns may be the pairs' score.", "A,B,SCORE", headings)
    is_log = "log" in score.heading.lower()  # as in -log10(p)
    falls = (_matching(LOWER_IS_NEARER, score.heading) and not is_log) or (
        score.is_tiny and not named
    )
    read_as = f"{pairs}, nearer as {score.heading} {'falls' if falls else 'rises'}"
    return Shape(NETWORK, read_as, partner.position, score.position, -1 if falls else 1)


def _profiles(measured: list[Number]) -> Shape:
    span = f"{measured[0].heading} to {measured[-1].heading}"
    positions = tuple(column.position for column in measured)
    return Shape(PROFILES, f"{len(measured):,} measurements, {span}", measurements=positions)


def shape_of(genes: Label, labels: list[Label], numbers: list[Number]) -> Shape:
    """`labels` are the other columns of names, and `numbers` the rest."""
    partners = [c for c in labels if c.n_other > c.n_same and 2 * c.n_other > c.n_rows]
    if partners:
        return _network(genes, max(partners, key=lambda column: column.n_other), numbers)
    free = [column for column in labels if 4 * column.n_same <= column.n_rows]
    sets = [column for column in free if _matching(SET_HEADING, column.heading)]
    measured = [column for column in numbers if not _matching(NO_MEASUREMENT, column.heading)]
    if len(measured) >= LEAST_MEASUREMENTS:
        return _profiles(measured)
    if sets or (len(free) == 1 and not measured):
        chosen = (sets or free)[0]
        return Shape(GENE_SETS, f"{genes.heading} grouped by {chosen.heading}", chosen.position)
    if free and measured:
        headings = [column.heading for column in (genes, *labels)] + [c.heading for c in numbers]
        what = (
            "It may be gene sets, or measurements one a row, which need a column for each sample."
        )
        raise _unclear(what, "GENE,SET", headings)
    if free:
        headings = [column.heading for column in (genes, *labels)]
        raise _unclear("Several columns may name the sets.", "GENE,SET", headings)
    raise PpidbError(
        f"Beside its genes it has neither partners, nor sets, nor {LEAST_MEASUREMENTS} or more "
        "measurements."
    )
