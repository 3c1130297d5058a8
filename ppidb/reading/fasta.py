"""Protein sequences in FASTA format, and the gene that each header means."""

import re
from collections.abc import Iterable, Iterator

from ppidb.errors import PpidbError

# Where a header names its gene, by an identifier: Ensembl, NCBI, WormBase and FlyBase.
GENE_IDS = (
    r"\bgene:(\S+)",
    r"\[(?:db_xref=[^\]]*)?GeneID[=:](\d+)",
    r"\[locus_tag=([^\]]+)",
    r"\bgene=(WBGene\d+)",
    r"\bparent=(FBgn\d+)",
)
SYMBOLS = (
    r"\bGN=(\S+)",
    r"\bgene_symbol:(\S+)",
    r"\[gene=([^\]]+)",
    r"\blocus=(\S+)",
    r"^\S+ (\S+) (?:\[organism=|SGDID:)",
    r"^\S+:pep ([^|\s]+)\|",
    r"\| Symbols: ([^,|\s]+)",
)
OTHER_NAMES = r"\b(?:protein_id=|transcript:|uniprot=|SGDID:)([^\s\],]+)|\|(\w+_[A-Z0-9]+)(?: |$)"
# How PomBase, AUGUSTUS, funannotate, MAKER, Trinity, Phytozome and TAIR number a gene's proteins.
ISOFORM = (
    r"\.\d+:pep$|\.t\d+$|-T\d+$|-[RP][A-Z]$|-mRNA-\d+$|_i\d+(\.p\d+)?$|\.\d+\.p$"
    r"|(?<=^AT[1-5CM]G\d{5})\.\d+$"
)
NUCLEOTIDES = 0.9  # of the letters
LONGEST = 100_000  # residues, which is HMMER's limit


def _first(patterns: Iterable[str], header: str) -> str:
    return next((found[1] for own in patterns if (found := re.search(own, header))), "")


def _described(header: str) -> list[str]:
    """Its identifier, its gene, what its isoforms share, its symbol, taxon and other names."""
    identifier = next(iter(header.split()), "")
    own = re.sub(r"^(?:sp|tr)\|([^|]+?)(?:-\d+)?\|.*", r"\1", identifier)
    gene_id, symbol = _first(GENE_IDS, header), _first(SYMBOLS, header)
    gene = re.sub(r"(?<=^ENS)(\w+)\.\d+$", r"\1", gene_id) or re.sub(ISOFORM, "", own)
    # RefSeq's isoforms share only their description. UniProt's entries of one gene share GN.
    described = re.fullmatch(r"[NX]P_\S+ (.+?),? isoform \S+(.*)", header)
    family = "".join(described.groups()) if described else symbol if " GN=" in header else ""
    others = [name for found in re.findall(OTHER_NAMES, header) for name in found if name]
    taxon = _first([r"\bOX=(\d+)"], header)
    return [identifier, gene, gene_id or family or gene, symbol, taxon, ";".join([own, *others])]


def _lines(blocks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Where files were joined without a line break, a header follows the residues on its line."""
    every = (line for block in blocks for line in block.removesuffix("\n").split("\n"))
    for number, line in enumerate((line.strip().strip('"') for line in every), 1):
        joined = ">" in line[1:] and re.fullmatch(r"([A-Za-z*]+)(>.*)", line)
        for own in joined.groups() if joined else [line]:
            yield number, own


def _records(blocks: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    start, header, lines = 0, "", list[str]()
    for number, line in _lines(blocks):
        if line.startswith(">"):
            yield from [(start, header, "".join(lines))] * bool(start)
            start, header, lines = number, " ".join(line[1:].split()), []
        elif line and line[0] not in ";#":
            if not start:
                raise PpidbError(
                    f"It is not in FASTA format: line {number} should start with >, and reads "
                    f"{line[:60]!r}. Check the order of the files."
                )
            lines.append(line)
    if not start:
        raise PpidbError("It has no sequence. Download it again.")
    yield start, header, "".join(lines)


def sequence_rows(blocks: Iterable[str]) -> list[tuple[int, list[str]]]:
    """For each record, its first line and the cells that `loaders/sequences/fasta.sql` reads."""
    rows, n_letters, n_nucleotides = [], 0, 0
    for line, header, text in _records(blocks):
        letters = re.sub(r"[\s\d.-]+", "", text.upper()).rstrip("*")
        n_letters += len(letters)
        n_nucleotides += sum(map(letters.count, "ACGTUN"))
        rows.append((line, [*_described(header), re.sub("[*BJOUZ]", "X", letters)[:LONGEST]]))
    if n_nucleotides > NUCLEOTIDES * n_letters:
        raise PpidbError(
            "It holds DNA or RNA. Give the proteins' sequences: the file that is often called "
            "pep, faa or proteins."
        )
    return rows
