"""The report's last tables: all that features declare and no other section shows."""

from typing import Any

from ppidb.frontends.outputs import TABLES
from ppidb.frontends.report.packing import packed, shortened
from ppidb.frontends.results import Findings

MOST_ROWS = 5000
TABLES_IN = {  # by the id of the section that is written for them
    "overview": "proteins members enrichment complexes",
    "regions": "regions",
    "clusters": "clusters",
    "baits": "baits",
    "lists": "list_terms",
    "modules": "modules list_modules",
    "predictions": "predictions sources",
    "accuracy": "accuracy_calibration accuracy_roc",
    "network": "size_summary size_ranges",
    "inputs": "unmatched",
}


def further_tables(findings: Findings) -> list[dict[str, Any]]:
    """Those that have rows. The page unpacks each when it is opened."""
    shown, found = " ".join(TABLES_IN.values()).split(), []
    for name in findings.usual_tables():
        if name not in shown and (rows := findings.table(name)).num_rows:
            table, first = TABLES[name], rows.slice(0, MOST_ROWS)
            columns = [
                {"title": title, "help": table.meaning(title), "values": shortened(values)}
                for title, values in first.to_pydict().items()
            ]
            own = {"name": name, "title": table.title, "about": findings.description(name)}
            found.append(own | {"n": len(rows), "n_shown": len(first), "packed": packed(columns)})
    return found
