"""The proteins that a user means by names, list files or loaded lists."""

from pathlib import Path

from ppidb.jobs import matching
from ppidb.jobs.inputs import Locations, resolve, several
from ppidb.options import words
from ppidb.progress import notice
from ppidb.store.connection import Location, reading


def _is_file(entry: str) -> bool:
    try:
        return Path(entry).expanduser().is_file()
    except (OSError, RuntimeError):  # many names joined by commas are too long for a path
        return False


def proteins_meant(db: Location, dataset: str, given: Locations, option: str) -> list[str]:
    """The dataset's proteins for some names, list files or loaded lists."""
    texts = map(str, several(given))
    entries = [word for text in texts for word in ([text] if _is_file(text) else words(text))]
    if not entries:
        return []
    with reading(db) as con:
        loaded = con.column("SELECT input FROM input WHERE kind = 'proteins'")
    lists = [entry for entry in entries if entry in loaded or _is_file(entry)]
    groups = [resolve(db, "proteins", entry) for entry in lists]
    with reading(db) as con:
        matching.link_names(
            con,
            dataset,
            """SELECT unnest($names::VARCHAR[]) UNION
               SELECT member FROM group_member WHERE list_contains($groups::VARCHAR[], input)""",
            groups,
            names=[entry for entry in entries if entry not in lists],
            groups=groups,
        )
        matching.require_links(con, dataset, option)
        if absent := con.column("SELECT name FROM linked WHERE protein IS NULL ORDER BY name"):
            more = f" and {len(absent) - 10:,} more" if absent[10:] else ""
            notice(f"Not in the dataset, so left out of {option}: {', '.join(absent[:10])}{more}.")
        return con.column("SELECT DISTINCT protein FROM linked WHERE protein NOTNULL ORDER BY 1")
