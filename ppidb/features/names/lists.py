"""The proteins that a user means by names, list files or loaded lists."""

import re
from collections.abc import Sequence
from pathlib import Path

from ppidb.features.inputs.options import Given
from ppidb.features.inputs.records import loaded
from ppidb.features.names import matching
from ppidb.progress import notice
from ppidb.store.database import Store

COMMA = re.compile(r"(?<![A-Za-z]{3}\d),|,(?!\d\b)")  # but for that in a name such as ARG5,6


def _is_file(entry: str) -> bool:
    try:
        return Path(entry).expanduser().is_file()
    except (OSError, RuntimeError):  # many names joined by commas are too long for a path
        return False


def _input(db: Store, given: Given) -> str:
    from ppidb.features.inputs.resolving import resolve  # the readers are slow to import

    return resolve(db, "proteins", given)


def proteins_meant(db: Store, dataset: str, given: Sequence[Given], flag: str) -> list[str]:
    if not given:
        return []
    held, lists = loaded(db, "proteins"), []
    names: list[str] = []
    for entry in given:
        if not isinstance(entry, str) or _is_file(entry):
            lists.append(entry)
            continue
        for word in filter(None, map(str.strip, COMMA.split(entry))):
            (lists if word in held or _is_file(word) else names).append(word)
    groups = [_input(db, entry) for entry in lists]
    with db.reading() as con:
        matching.link_names(
            con,
            dataset,
            """SELECT unnest($names::VARCHAR[])
               UNION
               SELECT member FROM group_member WHERE list_contains($groups::VARCHAR[], input)""",
            groups,
            names=names,
            groups=groups,
        )
        matching.require_links(con, dataset, flag)
        if absent := con.column("SELECT name FROM linked WHERE protein IS NULL ORDER BY name"):
            more = f" and {len(absent) - 10:,} more" if absent[10:] else ""
            notice(f"Not in the dataset, so left out of {flag}: {', '.join(absent[:10])}{more}.")
        return con.column("SELECT DISTINCT protein FROM linked WHERE protein NOTNULL ORDER BY 1")
