"""Predictions on screen."""

from collections.abc import Mapping
from typing import Any

from ppidb.prose import percent
from ppidb.store.rows import Rows

BY_CHANCE = "no better than chance"
WHAT_IS_CONFIRMED = (
    "the share of such terms that experiments confirm in references that were treated as unknown, "
    "from the lowest to the highest. Many of the others have never been tested."
)


def rate_in_words(row: Mapping[Any, Any]) -> str:
    rate, low, high, chance = (
        percent(row[f"share_{name}"]) for name in ("right", "low", "high", "by_chance")
    )
    verdict = "" if row["beats_chance"] else f", so {BY_CHANCE}"
    return f"{rate} ({low}–{high}, of {row['n_tested']:,}; {chance} by chance{verdict})"


def rate_range(row: Mapping[Any, Any]) -> str:
    """Of a transferred term."""
    return "–".join(dict.fromkeys(f"{row[name]:.0%}" for name in ("share_right", "share_at_best")))


def predictions_on_screen(found: Rows) -> Rows:
    """The rate keeps its interval and its count beside it. The period is in a notice."""
    limits = zip(found["share_low"], found["share_high"], strict=True)
    found = found.assign(
        interval=(None if low is None else f"{low:.3f}–{high:.3f}" for low, high in limits),
        note=(BY_CHANCE if beats is False else None for beats in found["beats_chance"]),
        sources=map(", ".join, found["sources"]),
    )
    columns = """protein symbol term term_name score share_right interval n_tested share_by_chance
        note sources partners publications cluster matched"""
    return found.select(*columns.split())


def candidates_on_screen(found: Rows) -> Rows:
    columns = """rank symbol_a symbol_b score n_shared degree_a degree_b shared_partners like_a
        like_b cluster_name"""
    return found.select(*columns.split())
