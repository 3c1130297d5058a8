"""What a source is, which shows in the columns whose names a dataset recognises."""

import re
from dataclasses import dataclass

from ppidb.errors import PpidbError
from ppidb.reading.evidence import SET_HEADING
from ppidb.reading.layout import column_name

NETWORK, GENE_SETS, PROFILES = "network", "gene sets", "profiles"
LEAST_MEASUREMENTS = 3
HIGHER_IS_NEARER = r".*(score|weight|similarity|confidence|cor(r.*)?|pcc|pearson|spearman)|r|rho"
LOWER_IS_NEARER = r"(.*_)?([peq]_?val(ue)?|p|q|padj|b?fdr|dist(ance)?|rank)(_.*)?"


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


def _matching(pattern: str, heading: str) -> bool:
    return bool(re.fullmatch(pattern, column_name(heading)))


def _unclear(what: str, columns: str, headings: list[str]) -> PpidbError:
    return PpidbError(
        f"{what} Its columns are: {', '.join(headings)[:300]}. Choose with `ppidb load source FILE "
        f"--columns {columns} --name NAME`, and give that name."
    )


def _network(genes: Label, partner: Label, numbers: list[str]) -> Shape:
    first, second = sorted((genes, partner), key=lambda column: column.position)
    pairs = f"pairs from {first.heading} and {second.heading}"
    if not numbers:
        return Shape(NETWORK, pairs, partner.position)
    scores = [heading for heading in numbers if _matching(HIGHER_IS_NEARER, heading)] or numbers
    if len(scores) > 1:
        raise _unclear("Several columns may be the pairs' score.", "A,B,SCORE", numbers)
    is_log = "log" in scores[0].lower()  # as in -log10(p)
    sign = -1 if _matching(LOWER_IS_NEARER, scores[0]) and not is_log else 1
    read_as = f"{pairs}, nearer as {scores[0]} {'rises' if sign > 0 else 'falls'}"
    return Shape(NETWORK, read_as, partner.position, numbers.index(scores[0]) + 1, sign)


def shape_of(genes: Label, labels: list[Label], numbers: list[str]) -> Shape:
    """`labels` are the other columns of names, and `numbers` the headings of the rest."""
    partners = [c for c in labels if c.n_other > c.n_same and 2 * c.n_other > c.n_rows]
    if partners:
        return _network(genes, max(partners, key=lambda column: column.n_other), numbers)
    free = [column for column in labels if 4 * column.n_same <= column.n_rows]
    sets = [column for column in free if _matching(SET_HEADING, column.heading)]
    # A table of domains may give each one's start, end, score and e-value.
    if len(numbers) >= LEAST_MEASUREMENTS and not (sets and len(numbers) <= 4):
        return Shape(PROFILES, f"{len(numbers):,} measurements of each gene in {genes.heading}")
    if sets or len(free) == 1:
        chosen = (sets or free)[0]
        return Shape(GENE_SETS, f"{genes.heading} grouped by {chosen.heading}", chosen.position)
    if free:
        headings = [column.heading for column in (genes, *labels)]
        raise _unclear("Several columns may name the sets.", "GENE,SET", headings)
    raise PpidbError(
        f"Beside its genes it has neither partners, nor sets, nor {LEAST_MEASUREMENTS} or more "
        "measurements."
    )
