"""How the methods text refers to inputs."""

import json
import re
from collections.abc import Iterator, Sequence

from ppidb.features.inputs.records import InputRecord, input_records
from ppidb.prose import counted, listed
from ppidb.store.connection import Connection

# What shows that a file is a database's own (the format, the name, or an id), and its usual paper.
DATABASES = {
    "BioGRID": ("biogrid", "Oughtred et al. 2021"),
    "STRING": (r"(^|[^a-z])string([^a-z]|$)|protein\.(physical\.)?links", "Szklarczyk et al. 2023"),
    "IntAct": (r"(^|[^a-z])intact([^a-z]|$)|EBI-\d", "del Toro et al. 2022"),
    "CORUM": ("corum", "Giurgiu et al. 2019"),
    "Reactome": (r"reactome|R-[A-Z]{3}-\d", "Milacic et al. 2024"),
}
# Where a paper describes one release, and stands for those that follow it until the next.
PAPERS_BY_RELEASE = {
    "STRING": {
        10.0: "Szklarczyk et al. 2015",
        10.5: "Szklarczyk et al. 2017",
        11.0: "Szklarczyk et al. 2019",
        11.5: "Szklarczyk et al. 2021",
        12.0: "Szklarczyk et al. 2023",
        12.5: "Szklarczyk et al. 2025",
    },
    "CORUM": {
        3.0: "Giurgiu et al. 2019",
        4.0: "Tsitsiridis et al. 2023",
        5.0: "Steinkamp et al. 2025",
    },
}


def named(con: Connection, *inputs: str) -> str:
    records = input_records(con)
    return listed(
        f"the homologues of {record.file_name}"
        if record.format == "transferred"
        else record.file_name + (f" (release {record.release})" if record.release else "")
        for record in (records[name] for name in inputs)
    )


def _marks(con: Connection, record: InputRecord) -> str:
    ids = con.column(
        """(SELECT term FROM gene_set WHERE annotations = $input ORDER BY term LIMIT 1)
           UNION ALL
           SELECT min(name_a) FROM evidence WHERE network = $input AND name_a LIKE '%EBI-%'
           UNION ALL
           SELECT min(alias) FROM alias
           WHERE input = $input AND $format = 'mitab' AND alias LIKE 'EBI-%'""",
        record,
    )
    return " ".join([record.format, record.file_name, *filter(None, ids)])


def _paper(database: str, record: InputRecord) -> str:
    """The citation for the release that the file has, as in links.v12.5.txt or corum_4.1.txt."""
    papers = PAPERS_BY_RELEASE.get(database)
    pattern = rf"(?:^v|{database}[-_ .]?v?)(\d\d?(?:\.\d)?)(?!\d)"
    found = re.search(pattern, f"{record.release} {record.file_name}", re.I)
    if not (papers and found):
        return DATABASES[database][1]
    return papers[max((first for first in papers if first <= float(found[1])), default=min(papers))]


def sentences(con: Connection, records: Sequence[InputRecord]) -> Iterator[str]:
    """The databases that the files are from, and the rows that could not be read."""
    public = [r for r in records if r.kind not in ("table", "proteins", "clusters", "baits")]
    marks = [(record, _marks(con, record)) for record in public]
    used = [
        f"{name} ({'; '.join(sorted(papers))})"
        for name, (own, _) in DATABASES.items()
        if (papers := {_paper(name, r) for r, mark in marks if re.search(own, mark, re.I)})
    ]
    if used:
        yield f"Data came from {listed(used)}."
    for record in records:
        if reasons := con.rows("SELECT n, reason FROM show_reasons($input)", record):
            were = "was" if record.n_rejected == 1 else "were"
            why = listed(f"{reason} ({n:,})" for n, reason in reasons)
            rows = counted(record.n_rejected, "row")
            yield f"In {record.file_name}, {rows} {were} rejected: {why}."


def provenance(record: InputRecord) -> str:
    details = [f"{record.kind}, read as {record.format}"]
    details += [f"release {record.release}"] if record.release else []
    details += [f"{name} {json.dumps(value)}" for name, value in record.options.items()]
    return f"{record.file_name} ({'; '.join(details)}), SHA-256 {record.checksum}"
