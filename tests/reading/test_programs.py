"""Tables as databases and other programs write them. The rows are made up."""

import pytest

from tests.lab import tsv
from tests.reading.test_roles import GO1, TERMS, rows

PAIRS = """SELECT name_a, name_b, score FROM evidence WHERE NOT (genetic OR not_protein)
           ORDER BY line"""


@pytest.mark.parametrize(
    "content",
    [
        rows(
            "ENTITYA,TYPEA,ENTITYB,TYPEB,MECHANISM,SCORE",
            "A1,protein,B1,protein,binding,0.5",
            "caffeine,chemical,B1,protein,chemical inhibition,0.7",
            "A1,protein,C1,protein,transcriptional regulation,0.7",
        ),
        rows("Gene1,Gene2,Annotation,Score", "A1,B1,complex,0.5", "A1,C1,predicted,0.9"),
        rows(
            "jobs,interface,iptm_ptm,iptm", "A1_and_B1,C_B,0.4,0.5", "A1_and_B1_and_C1,C_B,0.1,0.2"
        ),
        rows("#0:PFC,1:FBS_max,2:Gene1,3:Gene2", "0.5,12.3,A1,B1"),
        rows("A1,11,B1,12,0.5,experiments:in vivo"),
    ],
    ids=["SIGNOR", "Reactome FI", "AlphaPulldown", "FunCoup", "HIPPIE"],
)
def test_networks(lab, content):
    lab.load("network", content)
    assert lab.rows(PAIRS) == [("A1", "B1", 0.5)]


@pytest.mark.parametrize(
    "content",
    [
        rows("#query,score,Preferred_name,GOs", f"g1,20.5,abcA,{GO1}", f"g2,10.5,abcA,{GO1}"),
        rows("#query_name,Preferred_name,GOs", f"g1,abcA,{GO1}", f"g2,abcA,{GO1}"),
        rows("qpid,ontology,goid,ARGOT_rank", "g1,BP,0000001,1", "g2,BP,1,1"),
    ],
    ids=["eggNOG 2.1", "eggNOG 2.0", "PANNZER"],
)
def test_annotations_keep_paralogues_apart(lab, content):
    lab.load("annotations", content)
    lab.dataset("g1\tg2\n", TERMS)
    assert lab.rows("SELECT protein, term FROM protein_term ORDER BY ALL") == [
        ("g1", GO1),
        ("g2", GO1),
    ]


def test_complexes_with_their_members_in_one_cell(lab):
    header = ("HuMAP2_ID", "Confidence", "Uniprot_ACCs", "genenames")
    lab.load(
        "complexes", tsv([header, ("M_1", 3, "P1 P2", "A1 B1"), ("M_2", 4, "P3 P1 P4", "C1 A1 D1")])
    )
    groups = dict(lab.rows("SELECT group_id, list_sort(list(member)) FROM group_member GROUP BY 1"))
    assert groups == {"M_1": ["P1", "P2"], "M_2": ["P1", "P3", "P4"]}
