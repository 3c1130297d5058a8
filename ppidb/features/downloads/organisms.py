"""The organisms that `fetch` knows, and where their data is published."""

from dataclasses import dataclass

ONTOLOGY_URL = "https://purl.obolibrary.org/obo/go/go-basic.obo"
GAF_URL = "https://current.geneontology.org/annotations/gaf/{prefix}.gaf.gz"
ECO_URL = "https://purl.obolibrary.org/obo/eco/gaf-eco-mapping-derived.txt"
BIOGRID_URL = "https://downloads.thebiogrid.org/Download/BioGRID/Latest-Release/BIOGRID-ORGANISM-LATEST.tab3.zip"
HGNC_URL = "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt"
PROTEOME_URL = "https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/reference_proteomes/{folder}/{proteome}.fasta.gz"
STRING_URL = "https://stringdb-downloads.org/download/{kind}.v12.5/{taxon}.{kind}.v12.5.txt.gz"


@dataclass(frozen=True)
class Organism:
    go_prefix: str
    string_taxon: int
    biogrid_names: tuple[str, ...]  # BioGRID has a file for each strain
    proteome: str  # UniProt's reference proteome, with its taxon
    symbols_url: str | None = None  # a table with the genes' previous symbols
    domain: str = "Eukaryota"

    @property
    def proteome_url(self) -> str:
        folder = f"{self.domain}/{self.proteome.partition('_')[0]}"
        return PROTEOME_URL.format(folder=folder, proteome=self.proteome)


ORGANISMS = {
    "yeast": Organism("YEAST-mod", 4932, ("Saccharomyces_cerevisiae_S288c",), "UP000002311_559292"),
    "fission-yeast": Organism(
        "SCHPO-mod", 284812, ("Schizosaccharomyces_pombe_972h",), "UP000002485_284812"
    ),
    "human": Organism("HUMAN-uniprot", 9606, ("Homo_sapiens",), "UP000005640_9606", HGNC_URL),
    "mouse": Organism("MOUSE-mod", 10090, ("Mus_musculus",), "UP000000589_10090"),
    "rat": Organism("RAT-mod", 10116, ("Rattus_norvegicus",), "UP000002494_10116"),
    "fly": Organism("DROME-mod", 7227, ("Drosophila_melanogaster",), "UP000000803_7227"),
    "worm": Organism("CAEEL-mod", 6239, ("Caenorhabditis_elegans",), "UP000001940_6239"),
    "zebrafish": Organism("DANRE-mod", 7955, ("Danio_rerio",), "UP000000437_7955"),
    "arabidopsis": Organism(
        "ARATH-mod", 3702, ("Arabidopsis_thaliana_Columbia",), "UP000006548_3702"
    ),
    "e-coli": Organism(
        "ECOLI-uniprot",
        511145,
        ("Escherichia_coli_K12_W3110", "Escherichia_coli_K12_MG1655"),
        "UP000000625_83333",
        domain="Bacteria",
    ),
}
