"""Lists, counts and citations in messages and in the methods text."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path


def choices(options: Iterable[str]) -> str:
    return ", ".join(options) or "none"


def some(items: Iterable[str], most: int = 4) -> str:
    names = list(items)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def duration(seconds: float) -> str:
    """A rough time to wait."""
    if seconds < 45:
        return "under a minute"
    unit, size = ("minute", 60) if seconds < 5400 else ("hour", 3600)
    return f"about {counted(round(seconds / size), unit)}"


@cache
def _references() -> dict[str, str]:
    """A folder whose code cites a publication has it in its own `references.toml`."""
    return {
        citation: reference
        for file in Path(__file__).parent.rglob("references.toml")
        for citation, reference in tomllib.loads(file.read_text("utf-8")).items()
    }


def cited_in(text: str) -> list[str]:
    references = _references()
    return [references[key] for key in sorted(references, key=str.lower) if key in text]


def percent(share: float) -> str:
    """With two digits even when it is small, so that it can be set beside another."""
    return f"{share:.0%}" if share >= 0.0995 else f"{100 * share:#.2g}%" if share else "0%"
