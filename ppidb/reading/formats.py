"""The formats, and how each shows itself in a file's first lines."""

import re
from dataclasses import dataclass

from ppidb.reading.content import ACCESSION

CELL = r"[^\t]*\t"
# The kinds that stay what they are when they are given as another.
SERVE_AS = {
    "source": ("network", "complexes"),
    "annotations": ("complexes",),
    "aliases": ("annotations",),
}
# Lines in a file of each kind. STRING's whole human network has 14 million.
MOST_LINES = {
    "network": 30_000_000, "aliases": 20_000_000, "source": 20_000_000, "annotations": 10_000_000,
    "table": 10_000_000, "ontology": 5_000_000, "complexes": 2_000_000, "clusters": 2_000_000,
    "proteins": 1_000_000, "vocabulary": 1_000_000, "baits": 1_000_000,
    "quantities": 20_000_000, "design": 100_000, "sequences": 10_000_000,
}  # fmt: skip


@dataclass(frozen=True)
class Format:
    """A format of one kind of input. Its loader is `loaders/FOLDER/NAME.sql`.

    It is recognised by a header that has all of `columns` (alternatives joined by |), by a row
    that matches `row`, or by the file's `suffix`. `quoting` says that tab-separated files of this
    format may have CSV's quotes. In a `plain` table, columns are told by their roles.
    """

    name: str
    kind: str
    title: str
    columns: tuple[str, ...] = ()
    row: str = ""
    suffix: str = ""
    quoting: bool = False
    plain: bool = False
    after: tuple[str, ...] = ()  # loaders that run first

    def is_header(self, names: list[str]) -> bool:
        return bool(self.columns) and all(
            set(column.split("|")) & set(names) for column in self.columns
        )

    def is_row(self, cells: list[str]) -> bool:
        return bool(self.row and re.match(self.row, "\t".join(cells), re.I))


FORMATS = (
    Format(
        "psi-mi",
        "vocabulary",
        "the PSI-MI vocabulary",
        row=r"id: MI:\d{4}$",
        after=("ontology/begin", "ontology/obo"),
    ),
    Format(
        "eco",
        "vocabulary",
        "ECO's mapping to evidence codes",
        row=r"ECO:\d{7}\t[A-Z]{2,3}(\t(Default)?)?$|[A-Z]{2,3}\t((Default|GO_REF:\d+)\t)?ECO:\d{7}(\t(Default)?)?$",
    ),
    Format("obo", "ontology", "an OBO ontology", row=r"format-version:|\[Term\]$"),
    Format("obographs", "ontology", "an OBO Graphs ontology"),
    Format("owl", "ontology", "an OWL ontology"),
    Format("termdb", "ontology", "GO's termdb tables"),
    Format(
        "gaf",
        "annotations",
        "GAF annotations",
        row=rf"({CELL}){{4}}\w+:?\w+\t({CELL}){{3}}[PFC]\t({CELL}){{3}}\w*:?\d",
    ),
    Format("gpad", "annotations", "GPAD annotations", row=rf"({CELL}){{3}}\w+:\w+\t{CELL}ECO:\d"),
    Format("gene2go", "annotations", "NCBI's gene2go", row=r"\d+\t\d+\tGO:\d+\t"),
    Format(
        "sgd-slim",
        "annotations",
        "SGD's GO slim mapping",
        row=rf"({CELL}){{2}}S\d{{9}}\t[PFC]\t{CELL}GO:",
    ),
    Format("gmt", "annotations", "GMT gene sets", suffix=".gmt", after=("gene_sets",)),
    Format(
        "go-table",
        "annotations",
        "a table of genes and terms",
        row=r"[^\t]+\t(GO:\d{7}[\s,;|]*)+$",
        quoting=True,
        plain=True,
    ),
    Format(
        "mitab",
        "network",
        "a PSI-MITAB network",
        row=rf"([^\t]+:[^\t]+\t|-\t){{2}}({CELL}){{7}}(taxid:|-\ttaxid:|-\t-\t)",
    ),
    Format(
        "biogrid",
        "network",
        "a BioGRID network",
        ("entrez_gene_interactor_a", "entrez_gene_interactor_b", "experimental_system_type"),
    ),
    Format("string", "network", "a STRING network", ("protein1", "protein2", "combined_score")),
    Format(
        "string-web",
        "network",
        "a STRING web export",
        ("node1", "node2", "combined_score", "node1_string_id|node1_external_id"),
    ),
    Format(
        "saint",
        "network",
        "SAINT output",
        ("bait", "prey", "saintscore|avgp", "bfdr"),
        quoting=True,
        plain=True,
    ),
    Format("graphml", "network", "a GraphML network"),
    Format("xgmml", "network", "an XGMML network"),
    Format("gml", "network", "a GML network"),
    Format("cx2", "network", "a CX network"),
    Format("cyjs", "network", "a Cytoscape.js network"),
    Format("matrix", "network", "a matrix of proteins", quoting=True),
    Format(
        "sif",
        "network",
        "a SIF network",
        row=r"[^\t]+\t(pp|pd|interacts[ -]?with|in-complex-with|controls-[a-z-]+)\t[^\t]*[a-z]",
        suffix=".sif",
    ),
    Format(
        "string-aliases", "aliases", "STRING's aliases", ("string_protein_id", "alias", "source")
    ),
    Format(
        "string-info", "aliases", "STRING's protein names", ("string_protein_id", "preferred_name")
    ),
    Format("hgnc", "aliases", "HGNC's names", ("hgnc_id", "symbol|approved_symbol"), quoting=True),
    Format("sgd-features", "aliases", "SGD's feature table", row=rf"S\d{{9}}\tORF\t({CELL}){{4}}"),
    Format("gpi", "aliases", "a GPI file", row=rf"({CELL}){{5,6}}(NCBI)?taxon:\d+(\t|$)"),
    Format(
        "uniprot",
        "aliases",
        "UniProt's id mapping",
        row=rf"{ACCESSION}\t(UniProtKB-ID|Gene_Name|GeneID)\t",
    ),
    Format(
        "uniprot-selected",
        "aliases",
        "UniProt's selected id mapping",
        row=rf"{ACCESSION}\t\w+_\w+\t({CELL}){{10}}\d+",
    ),
    Format(
        "complextab",
        "complexes",
        "Complex Portal's complexes",
        ("complex_ac", "expanded_participant_list"),
    ),
    Format(
        "corum",
        "complexes",
        "CORUM's complexes",
        ("complexid|complex_id", "subunits_uniprot_ids|subunits_uniprot_id"),
        quoting=True,
    ),
    Format("gmt", "complexes", "GMT gene sets", suffix=".gmt", after=("gene_sets",)),
    Format("gmt", "clusters", "GMT gene sets", suffix=".gmt", after=("gene_sets",)),
    Format(
        "blast",
        "source",
        "a BLAST or DIAMOND table",
        row=rf"({CELL}){{2}}[\d.,]+\t(\d+\t){{7}}[\d.,e+-]+\t *[\d.,e+]+\t*$",
    ),
    Format("fasta", "sequences", "protein sequences"),
    Format("parquet", "table", "a Parquet table"),
    # What a file is taken for when nothing above fits.
    *(
        Format("table", kind, "a table", quoting=True, plain=True)
        for kind in ("network", "aliases", "complexes", "clusters", "proteins", "table", "source")
    ),
    Format("table", "baits", "a table of baits", quoting=True, plain=True),
    Format("table", "design", "a design", quoting=True, plain=True),
    # reading/kinds/quantities.py tells these apart.
    *(
        Format(name, "quantities", title, quoting=True, plain=True)
        for name, title in {
            "table": "a table of counts or intensities",
            "maxquant": "MaxQuant's protein groups",
            "fragpipe": "FragPipe's combined proteins",
            "diann": "DIA-NN's matrix",
            "spectronaut": "Spectronaut's report",
            "scaffold": "Scaffold's samples report",
            "saint-input": "SAINT's input",
            "saintq": "SAINTq's input",
            "mist": "MiST's input",
            "crapome": "a query of the CRAPome",
        }.items()
    ),
    *(
        Format("lines", kind, "one group a line", quoting=True)
        for kind in ("complexes", "clusters", "proteins")
    ),
)


def formats_of(kind: str) -> dict[str, Format]:
    return {format.name: format for format in FORMATS if format.kind == kind}
