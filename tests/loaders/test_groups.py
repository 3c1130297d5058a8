import pytest

import ppidb
from tests.lab import chain, tsv


@pytest.mark.parametrize(
    "content",
    [
        "D\tE\nA\tB\tC\n",
        "D E\nA B C\nF\n",
        "Cluster,Size,Density,Members\n1,3,0.9,A B C\n2,2,1,D;E\n",
        "protein,cluster\nA,0\nB,0\nC,0\nD,1\nE,1\nA,-1\nF,-1\n",
        "protein\tcluster\nA\tx\nB\tx\nC\tx\nD\ty\nE\ty\nF\tNA\n",
        "Cluster,Protein\n7,A\n7,B\n7,C\n2,d\n2,E\n2,elsewhere\n",
        "A\t7\nB\t7\nC\t7\nD\t2\nE\t2\n",
    ],
)
def test_imported_clusters_are_a_run(lab, content):
    lab.dataset(chain("ABCDEF"))
    run = lab.load("clusters", content)
    assert lab.clusters(run) == {1: set("ABC"), 2: set("DE"), 3: {"F"}}


def test_clusters_that_match_nothing_leave_nothing(lab):
    lab.dataset(chain("ABC"))
    with pytest.raises(ppidb.PpidbError, match="--aliases"):
        lab.load("clusters", "X\tY\n")
    assert lab.column("SELECT kind FROM input") == ["network"]


def test_two_columns_that_may_be_either_are_refused(lab):
    with pytest.raises(ppidb.PpidbError, match="--format lines"):
        lab.load("complexes", "A\tx\nB\tx\nC\ty\nD\ty\n")


COMPLEXTAB = tsv([
    ("#Complex ac", "Recommended name", "Taxonomy identifier", "Evidence Code", (
        "Expanded participant list"
    )),
    ("CPX-1", "ring", 9606, "ECO:0000353(x)", "P11111(0)|[P22222,P33333-PRO_0000000001](2)"),
    ("CPX-2", "guess", 9606, "ECO:0008004(x)", "P11111(0)|P44444(1)"),
])  # fmt: skip
CORUM = (
    "complex_id\tcomplex_name\torganism\tcomment\tsubunits_uniprot_id\tsubunits_gene_name\n"
    '1\tring\tHuman\t"two\nlines"\tP11111;P22222;Q99999\tA;B;P33333\n'
    "2\tother\tMouse\t\tQ88888\tP44444\n"
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("portal.tsv", COMPLEXTAB),
        ("corum.txt", CORUM),
        ("sets.gmt", "ring\tabout\tP11111\tP22222\tP33333\n"),
        (
            "cyc.tab",
            'ORF\tName\tComplex\tMethod\nP11111\tA\tring\t"a,b"\nP22222\tB\tring\n'
            "p33333\tC\tring\n",
        ),
    ],
)
def test_complex_formats(lab, name, content):
    lab.dataset(chain(["P11111", "P22222", "P33333", "P44444"]))
    ppidb.compare(lab.db, ppidb.cluster(lab.db), complexes=lab.write(name, content))
    assert lab.rows("SELECT complex_name, protein FROM complex_protein ORDER BY 2") == [
        ("ring", "P11111"),
        ("ring", "P22222"),
        ("ring", "P33333"),
    ]
