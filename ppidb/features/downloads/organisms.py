"""The organisms that `fetch` knows, and where their data is published."""

from dataclasses import dataclass

ONTOLOGY_URL = "https://purl.obolibrary.org/obo/go/go-basic.obo"
GAF_URL = "https://current.geneontology.org/annotations/gaf/{prefix}.gaf.gz"
ECO_URL = "https://purl.obolibrary.org/obo/eco/gaf-eco-mapping-derived.txt"
BIOGRID_URL = "https://downloads.thebiogrid.org/Download/BioGRID/Latest-Release/BIOGRID-ORGANISM-LATEST.tab3.zip"
HGNC_URL = "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt"
STRING_URL = "https://stringdb-downloads.org/download/{kind}.v12.5/{taxon}.{kind}.v12.5.txt.gz"


@dataclass(frozen=True)
class Organism:
    go_prefix: str
    string_taxon: int
    biogrid_names: tuple[str, ...]  # BioGRID has a file for each strain
    symbols_url: str | None = None  # a table with the genes' previous symbols


ORGANISMS = {
    "yeast": Organism("YEAST-mod", 4932, ("Saccharomyces_cerevisiae_S288c",)),
    "fission-yeast": Organism("SCHPO-mod", 284812, ("Schizosaccharomyces_pombe_972h",)),
    "human": Organism("HUMAN-uniprot", 9606, ("Homo_sapiens",), HGNC_URL),
    "mouse": Organism("MOUSE-mod", 10090, ("Mus_musculus",)),
    "rat": Organism("RAT-mod", 10116, ("Rattus_norvegicus",)),
    "fly": Organism("DROME-mod", 7227, ("Drosophila_melanogaster",)),
    "worm": Organism("CAEEL-mod", 6239, ("Caenorhabditis_elegans",)),
    "zebrafish": Organism("DANRE-mod", 7955, ("Danio_rerio",)),
    "arabidopsis": Organism("ARATH-mod", 3702, ("Arabidopsis_thaliana_Columbia",)),
    "e-coli": Organism(
        "ECOLI-uniprot", 511145, ("Escherichia_coli_K12_W3110", "Escherichia_coli_K12_MG1655")
    ),
}
