"""Protein sequences in FASTA format, and the gene that each header means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ppidb.errors import PpidbError

# Where a header names its gene, by an identifier: Ensembl, NCBI, FlyBase, WormBase and VEuPathDB.
GENE_IDS = (
    r"\bgene:(\S+)",
    r"\[(?:db_xref=[^\]]*)?GeneID[=:](\d+)",
    r"\[locus_tag=([^\]]+)",
    r"\bparent=(FBgn\d+)",
    r" gene=(\S+)",
)
# The name within a first word from UniProt, GenBank and JGI.
WRAPPED = (
    r"^(?:sp|tr)\|([^|]+?)(?:-\d+)?\|",
    r"^gi\|\d+\|\w+\|([^|]+)",
    r"^jgi\|[^|]+\|(\d+)",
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
OTHER_NAMES = (
    r"\b(?:protein_id=|locus_tag=|transcript[:=]|uniprot=|SGDID:)([^\s\],]+)",
    r"\|(\w+_[A-Z0-9]+)(?: |$)",
    r"\b(LOC\d+)\b",
    r"^(\S+)\.p\d+(?: |$)",  # the transcript in which TransDecoder found it
    r"^jgi\|\S+\|([^|\s]+)",
)
# How PomBase, AUGUSTUS, funannotate, MAKER, Trinity, Phytozome, TAIR and StringTie number a gene's
# proteins.
ISOFORM = (
    r"\.\d+:pep$|\.t\d+$|-T\d+$|-[RP][A-Z]$|-mRNA-\d+$|_i\d+(\.p\d+)?$|\.\d+\.p$"
    r"|(?<=^AT[1-5CM]G\d{5})\.\d+$|(?<=\d)\.\d+\.p\d+$"
)
PIECE = 20  # residues, which isoforms have in common and paralogues seldom do
NUCLEOTIDES = 0.9  # of the letters
LONGEST = 100_000  # residues, which is HMMER's limit


def _first(patterns: Iterable[str], header: str) -> str:
    return next((found[1] for own in patterns if (found := re.search(own, header))), "")


@dataclass
class _Protein:
    """The cells that `loaders/sequences/fasta.sql` reads."""

    identifier: str
    gene: str
    family: str  # what its isoforms share
    symbol: str
    taxon: str
    names: str
    residues: str

    @classmethod
    def of(cls, header: str, residues: str) -> "_Protein":
        identifier = next(iter(header.split()), "")
        own = _first(WRAPPED, identifier) or identifier
        gene_id, symbol = _first(GENE_IDS, header), _first(SYMBOLS, header)
        gene = re.sub(r"(?<=^ENS)(\w+)\.\d+$", r"\1", gene_id) or re.sub(ISOFORM, "", own)
        family = gene_id or (symbol if " GN=" in header else gene)
        names = [own, *(name for pattern in OTHER_NAMES for name in re.findall(pattern, header))]
        taxon = _first([r"\bOX=(\d+)"], header)
        return cls(identifier, gene, family, symbol, taxon, ";".join(names), residues)


def _join_isoforms(alike: list[_Protein]) -> None:
    """Each goes with the longer one that has half of its pieces."""
    holders: dict[str, str] = {}
    for own in sorted(alike, key=lambda own: (-len(own.residues), own.identifier)):
        starts = range(max(len(own.residues) - PIECE + 1, 1))
        pieces = [own.residues[start : start + PIECE] for start in starts]
        votes = Counter(holders[piece] for piece in pieces if piece in holders).most_common(1)
        if votes and 2 * votes[0][1] >= len(pieces):
            own.family = votes[0][0]
        for piece in pieces:
            holders.setdefault(piece, own.family)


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
    """For each record, its first line and its cells."""
    proteins, described, n_letters, n_nucleotides = {}, defaultdict(list), 0, 0
    for line, header, text in _records(blocks):
        letters = re.sub(r"[\s\d.-]+", "", text.upper()).rstrip("*")
        n_letters += len(letters)
        n_nucleotides += sum(map(letters.count, "ACGTUN"))
        own = proteins[line] = _Protein.of(header, re.sub("[*BJOUZ]", "X", letters)[:LONGEST])
        # RefSeq's isoforms share only their description, which paralogues often have too.
        if re.match(r"[NX]P_", own.gene) and " " in header:
            described[re.sub(r"^\S+|,? isoform \S+", "", header)].append(own)
    if n_nucleotides > NUCLEOTIDES * n_letters:
        raise PpidbError(
            "It holds DNA or RNA. Give the proteins' sequences: the file that is often called "
            "pep, faa or proteins."
        )
    for alike in described.values():
        if len(alike) > 1:
            _join_isoforms(alike)
    return [(line, list(vars(own).values())) for line, own in proteins.items()]
