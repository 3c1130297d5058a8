"""The sentence on a search."""

from collections.abc import Sequence

from ppidb.prose import listed
from ppidb.store.connection import Connection

PROGRAMS = {
    "DIAMOND": "DIAMOND {} in its sensitive mode (Buchfink et al. 2021)",
    "phmmer": "phmmer (Eddy 2011), through PyHMMER {} (Larralde and Zeller 2023)",
}


def how_searched(con: Connection, query: str, targets: Sequence[str]) -> str:
    used = con.rows(
        """SELECT DISTINCT program, version FROM search_part
           WHERE query = $query AND list_contains($targets::VARCHAR[], target) ORDER BY ALL""",
        query=query,
        targets=list(targets),
    )
    programs = listed(PROGRAMS[program].format(version) for program, version in used)
    return f"with {programs}, keeping each protein's 50 best hits at E ≤ 0.001"
