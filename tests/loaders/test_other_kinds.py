"""Each public file is offered as every kind of input. It is refused, or read as what it is."""

import gzip
from fnmatch import fnmatch
from itertools import islice

import pytest

import ppidb
from ppidb.reading.source import ReadOptions, open_source
from tests.real_data import real

KINDS = ("network", "annotations", "aliases", "complexes", "proteins", "baits", "ontology")
LINES = 5000
ROLES = {
    "network": ("a", "b"),
    "annotations": ("gene", "term", "set"),
    "aliases": ("names",),
    "complexes": ("member", "group"),
    "proteins": ("member", "group"),
    "baits": ("label", "gene"),
}

# What each file may be read as: in a published format, or from these columns, by heading or number.
PAIRS, SAINT = {"network": "1,2"}, {"network": "Bait,Prey"}
SETS = {"annotations": "gmt", "complexes": "gmt"}
MAXQUANT = {
    "proteins": "Protein IDs",
    "aliases": "Protein IDs,Majority protein IDs,Gene names",
}
RIGHT = {
    "*.obographs.json": {"ontology": "obographs"},
    "*.obo*": {"ontology": "obo"},
    "*.gaf*": {"annotations": "gaf", "aliases": "gaf"},
    "*/gene_association_*": {"annotations": "gaf", "aliases": "gaf"},
    "*.gpa": {"annotations": "gpad"},
    "*.gpi": {"aliases": "gpi", "annotations": "gpi"},
    "formats/gene2go*": {"annotations": "gene2go"},
    "*/go_slim_mapping*": {"annotations": "sgd-slim", "aliases": "sgd-slim"},
    "*.gmt*": SETS,
    "*/corum_*": {"complexes": "corum", "annotations": "corum"},
    "*/complexportal_559292*": {"complexes": "complextab", "annotations": "complextab"},
    "*mitab*": {"network": "mitab"},
    "formats/biogrid_*": {"network": "biogrid"},
    "formats/string_web*": {"network": "string-web"},
    "*.links.*": {"network": "string"},
    "*.sif*": {"network": "sif"},
    "*.graphml*": {"network": "graphml"},
    "*.xgmml*": {"network": "xgmml"},
    "*.gml*": {"network": "gml"},
    "*/correlation_*": {"network": "matrix"},
    "*/genemania_*": {"network": "Gene 1,Gene 2"},
    "*/huri_supp_table9*": {"network": "Ensembl_gene_id_a,Ensembl_gene_id_b"},
    "*/string12_*": {"network": "Gene1,Gene2"},
    "human/bio*": PAIRS,
    "*/depmap*": PAIRS,
    "*/pombe_physical*": PAIRS,
    "yeast/evidence/*": PAIRS,
    "yeast/networks/*": PAIRS,
    "*/PV_goldset.txt": PAIRS | {"proteins": "2,1"},
    "*/peers.tsv.gz": {"network": "label,prey", "proteins": "prey"},
    "screens/gordon*": {"network": "Bait,PreyGene"},
    "*saint*list.txt*": SAINT,
    "*list_*All_v_GFP*": SAINT,
    "*/hippo_bioid*": SAINT,
    "*/hgnc_ids*": {"aliases": "hgnc"},
    "*.aliases.*": {"aliases": "string-aliases"},
    "*.info.*": {"aliases": "string-info"},
    "*/SGD_features*": {"aliases": "sgd-features"},
    "*/yeastmappings*": {"aliases": "1,2", "proteins": "1"},
    "*/huri_supp_table2*": {
        "aliases": "ensembl_transcript_id,ensembl_protein_id,ensembl_gene_id,symbol,orf_id",
        "proteins": "ensembl_protein_id",
    },
    "*/human_pfam*": {
        "annotations": "entrez,pfam",
        "aliases": "symbol,entrez",
        "proteins": "symbol",
    },
    "*/interproscan*": {"annotations": "seq_id,go_terms", "proteins": "seq_id"},
    "*/CYC2008*": {
        "complexes": "ORF,Complex",
        "proteins": "ORF,Complex",
        "annotations": "ORF,GO_id",
        "aliases": "ORF,Name",
    },
    "*/pombe_complexes*": {
        "complexes": "symbol,complex_term_id",
        "annotations": "UniProt_ID,complex_term_id",
        "aliases": "systematic_id,symbol,UniProt_ID",
        "proteins": "symbol",
    },
    "yeast/complexes/*.txt": {"complexes": "lines", "proteins": "lines"},
    "*/GSE37704*": {"proteins": "symbol", "aliases": "1,symbol,entrez"},
    "*/galExpData.csv": {"proteins": "GENE", "aliases": "GENE,COMMON"},
    "*/spellman*": {"proteins": "1"},
    "*/tu2005*": {"proteins": "YORF", "aliases": "YORF,NAME"},
    "*/perseus*": {"proteins": "Gene Names", "aliases": "Gene Names,Uniprot"},
    "*/maxquant_prot*": MAXQUANT | {"aliases": "Protein IDs,Majority protein IDs"},
    "*/proteinGroups*": MAXQUANT,
    "*/amica*": {"proteins": "Majority.protein.IDs", "aliases": "Majority.protein.IDs,Gene.names"},
    "*/combined_protein*": {"proteins": "Protein", "aliases": "Protein,Protein ID,Entry Name,Gene"},
    "*pg_matrix*": {
        "proteins": "Protein.Group",
        "aliases": "Protein.Group,Protein.Ids,Protein.Names,Genes",
    },
    "*/spectronaut*": {"proteins": "PG.ProteinGroups"},
    "*/quantities*": {"proteins": "protein"},
    "*/mist_*data.txt.gz": {"proteins": "ms_uniprot_ac"},
    "*/Yeast_CRAPome*": {"proteins": "Gene", "aliases": "Gene,SGD,UniProt"},
    "*/human_crapome*": {
        "proteins": "Mapped Gene Symbol",
        "aliases": "User Input,Mapped Gene Symbol",
    },
    "*/varjosalo*": {"proteins": "GENEID", "aliases": "PROTID,GENEID"},
    "*_prey.txt": {"proteins": "1", "aliases": "1,3"},
    "*/prey.dat": {"proteins": "1"},
    "*/benchmark/*/design.tsv": {"baits": "label,bait"},
}
# Bare labels of samples or baits, which nothing in the file tells from proteins' names.
LABELS = (
    "*keys.txt",
    "*/contrasts.txt",
    "*/PV_collapse.txt",
    "*/PV_remove.txt",
    "*/PV_specificity*",
)


def files():
    folder = real("")
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {p.relative_to(folder).as_posix(): p for p in found if "README" not in p.name}


def first_lines(path, folder):
    if any(word in path.name for word in (".xlsx", ".zip", ".json", "ml.gz", "matrix.txt")):
        return path
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        (folder / path.name.removesuffix(".gz")).write_bytes(b"".join(islice(file, LINES)))
    return folder / path.name.removesuffix(".gz")


def reading_of(path, kind):
    """Its format, or the columns that it is read from."""
    source = open_source(path, kind, ReadOptions())
    if not source.format.plain:
        return source.format.name
    given = (source.parameters[role] for role in ROLES[kind])
    numbers = [n for own in given for n in (own if isinstance(own, list) else [own]) if n]
    return ",".join(source.layout.columns[n - 1].heading or str(n) for n in numbers)


@pytest.mark.parametrize("kind", KINDS)
def test_every_file_is_refused_or_read_rightly(new_lab, tmp_path, kind):
    wrong = {}
    for name, whole in files().items():
        if any(fnmatch(name, pattern) for pattern in LABELS):
            continue
        path = first_lines(whole, tmp_path)
        right = next((RIGHT[pattern] for pattern in RIGHT if fnmatch(name, pattern)), {}).get(kind)
        try:
            found = reading_of(path, kind)
            if found.lower() != str(right).lower():  # unless the rest of the file shows the fault
                ppidb.load(new_lab().db, kind, whole)
                wrong[name] = found
        except ppidb.PpidbError as error:
            if right:
                wrong[name] = str(error)
    assert wrong == {}


def test_bare_labels_are_refused_once_they_meet_annotations(lab):
    sets = real("human/complexportal_human_2022-07.gmt.gz")
    for name, path in files().items():
        if any(fnmatch(name, pattern) for pattern in LABELS):
            with pytest.raises(ppidb.PpidbError):
                ppidb.prepare(lab.db, path, annotations=sets)
            with pytest.raises(ppidb.PpidbError):
                ppidb.hits(lab.db, path, annotations=sets)


@pytest.mark.parametrize("kind", ["table", "source"])
def test_sequences_are_not_even_a_table(kind):
    sequences = [path for name, path in files().items() if fnmatch(name, "*.fa*.gz")]
    assert sequences
    for path in sequences:
        with pytest.raises(ppidb.PpidbError, match="FASTA"):
            open_source(path, kind, ReadOptions())
