"""The tables that features declare and no section is written for."""

from typing import Any

from ppidb.frontends.report.packing import packed, shortened
from ppidb.frontends.results import Findings

MOST_ROWS = 5000
TABLES_IN = {  # by the id of the section that is written for them
    "regions": "regions",
    "clusters": "clusters proteins members enrichment",
    "baits": "baits",
    "lists": "list_terms",
    "modules": "modules list_modules",
    "predictions": "predictions sources",
    "inputs": "unmatched",
}
SECTIONS = {  # that take further tables. The others go under `tables`
    "clusters": "complexes",
    "baits": "bait_prey bait_complexes bait_terms bait_clusters bait_labels shared_pairs",
    "samples": "samples saint",
    "changes": "pair_changes count_changes bait_changes cluster_changes diff_summary",
}


def further_tables(findings: Findings) -> dict[str, list[dict[str, Any]]]:
    """Those that have rows, by section. The page unpacks each when it is opened."""
    shown = " ".join(TABLES_IN.values()).split()
    section = {name: own for own, names in SECTIONS.items() for name in names.split()}
    found: dict[str, list[dict[str, Any]]] = {own: [] for own in (*SECTIONS, "tables")}
    for name in findings.usual_tables():
        if name not in shown and (rows := findings.table(name)).num_rows:
            (heading, about, meaning), first = findings.described(name), rows.slice(0, MOST_ROWS)
            columns = [
                {"title": title, "help": meaning(title), "values": shortened(values)}
                for title, values in first.to_pydict().items()
            ]
            own: dict[str, Any] = {"name": name, "title": heading, "about": about}
            own |= {"n": len(rows), "n_shown": len(first), "packed": packed(columns)}
            found[section.get(name, "tables")].append(own)
    return found
