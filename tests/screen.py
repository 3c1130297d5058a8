"""A small pull-down screen of our own making, with annotations and complexes."""

from tests.lab import gaf_row, tsv

HUMAN = 9606
RING, PORE, BACKGROUND = (
    [f"{name}{i}" for i in range(1, n + 1)] for name, n in (("RING", 6), ("PORE", 5), ("BG", 40))
)
TERMS = {"GO:0000001": "", "GO:0000002": "is_a: GO:0000001", "GO:0000003": "is_a: GO:0000001"}
SYNONYMS = {"SH2D3A": "NSP1", "BCAR3": "NSP2", "EPHA3": "HEK", "STK3": "MST2"}
GENES = [
    "YAP1",
    "EGFR",
    "EGF",
    "GRB2",
    "TAT",
    "SARS",
    "CSN3",
    "MYC",
    "APEX2",
    "HLA-A",
    "CTRL",
    *SYNONYMS,
]
COMPLEXES = tsv(
    [
        ["ring", "a ring", *RING, "RING7", "RING8"],
        ["pore", "a pore", *PORE],
        ["bg", "bg", *BACKGROUND[:9]],
    ]
)
HEADER = ("Bait", "Prey", "Spec", "FoldChange", "BFDR")


def annotations():
    genes = [*GENES, *RING, *PORE, *BACKGROUND]
    terms = dict.fromkeys(RING, "GO:0000002") | dict.fromkeys(PORE + BACKGROUND[:2], "GO:0000003")
    return [
        gaf_row(
            f"Q{i:05}",
            terms.get(gene, "GO:0000001"),
            symbol=gene,
            synonyms=SYNONYMS.get(gene, ""),
            taxon=HUMAN,
        )
        for i, gene in enumerate(genes)
    ]


def pulled(label, hits, spectra="20|24|22"):
    """The rows of one purification: its hits, and every other protein as faint background."""
    faint = [prey for prey in RING + PORE + BACKGROUND if prey not in hits]
    return [(label, prey, spectra, 50, 0) for prey in hits] + [
        (label, prey, "1|0|0", 0.5, 0.8) for prey in faint
    ]


def screen():
    """YAP1 loses the ring in HeLa; EGFR keeps the pore; GRB2 is run in one line only."""
    rows = pulled("YAP1", RING[:5] + BACKGROUND[:3]) + pulled("YAP1_HeLa", BACKGROUND[:4])
    rows += (
        pulled("EGFR", PORE) + pulled("EGFR_Hela", PORE) + pulled("GRB2_HeLa", ["EGFR", "PORE1"])
    )
    return tsv([HEADER, *rows])


def prepare(lab, network=None, **filters):
    return lab.dataset(network or screen(), TERMS, annotations(), **filters)
