"""Transferred terms as a GAF 2.2 file."""

import re
from datetime import date
from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.frontends.delimited import visible
from ppidb.frontends.results import Findings
from ppidb.reading.content import ACCESSION
from ppidb.version import VERSION

# The letter of each aspect, and the relation that claims least.
ASPECTS = {
    "biological_process": ("P", "acts_upstream_of_or_within"),
    "molecular_function": ("F", "enables"),
    "cellular_component": ("C", "located_in"),
}
COMPLEX = "GO:0032991"
UNIDENTIFIED = 32644  # NCBI's taxon, where the FASTA file names none
# GO's prefix for each kind of identifier. Any other gets the name of its reference.
DATABASES = {
    "UniProtKB": ACCESSION,
    "ENSEMBL": r"ENS[A-Z]*G\d+",
    "RefSeq": r"[NXYW]P_[\d.]+",
    "PomBase": r"SP[ABCMN][A-Z\d]+\.\d+c?",
    "WB": r"WBGene\d+",
    "FB": r"FBgn\d+",
    "AGI_LocusCode": r"AT[1-5CM]G\d{5}",
}
ROWS = """
    SELECT product, own.symbol, term, aspect, homologues, homologue_ids, synonyms, taxon,
        term IN (SELECT term FROM term_ancestor WHERE ancestor = $complex) AS is_complex
    FROM export_transferred($dataset) own
    JOIN (SELECT product, term, homologue_ids FROM transfer_listing WHERE dataset = $dataset)
        USING (product, term)
    JOIN (SELECT product, synonyms FROM product SEMI JOIN (
        FROM dataset WHERE dataset = $dataset) USING (annotations)) USING (product)
    JOIN (SELECT name AS product, taxon FROM sequence WHERE input IN (
        SELECT sequences FROM transfer_references($dataset))) USING (product)
    ORDER BY product, rank"""


def _prefixed(identifier: str, homologue: str) -> str:
    known = (name for name, pattern in DATABASES.items() if re.fullmatch(pattern, identifier))
    return f"{next(known, homologue.removesuffix(')').rpartition(' (')[2])}:{identifier}"


def write_gaf(findings: Findings, path: Path) -> None:
    if not findings.rows("FROM transfer WHERE dataset = $dataset"):
        raise PpidbError(
            f"A GAF file holds transferred terms, and the dataset {findings.dataset.dataset} is "
            "not from `ppidb transfer`. Choose one that is, with --dataset."
        )
    today = date.today()
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(
            f"!gaf-version: 2.2\n!generated-by: ppidb\n!date-generated: {today}\n"
            f"!Transferred by homology with ppidb {VERSION}; not observed in this organism.\n"
        )
        for row in findings.rows(ROWS, complex=COMPLEX):
            letter, relation = ASPECTS[row["aspect"]]
            sources = map(_prefixed, row["homologue_ids"], row["homologues"])
            cells = [
                "ppidb", row["product"], row["symbol"],
                "part_of" if row["is_complex"] else relation, row["term"], f"ppidb:{VERSION}",
                "IEA", "|".join(sources), letter,
                "", "|".join(row["synonyms"]), "protein", f"taxon:{row['taxon'] or UNIDENTIFIED}",
                f"{today:%Y%m%d}", "ppidb", "", "",
            ]  # fmt: skip
            file.write("\t".join(map(visible, cells)) + "\n")
