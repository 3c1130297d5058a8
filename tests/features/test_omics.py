import io
import random

import pandas as pd
import pytest
from scipy.stats import false_discovery_control, mannwhitneyu

import ppidb
from tests.lab import chain, tsv
from tests.reading.test_variants import workbook

FROM_R = (
    '"","baseMean","log2FoldChange","note"\n"ENSG01.5",10,-1.5,"up"\n"ENSG02.1",NA,2.25e-1,NA\n'
    '"ENSG09.2",3,Inf,"x"\n'
)
FRAME = pd.read_csv(io.StringIO(FROM_R), dtype={"baseMean": "Int64"}).rename(
    columns={"Unnamed: 0": "id"}
)
VARIANTS = {
    "write.csv": FROM_R,
    "write.table": FROM_R.replace('"",', "").replace(",", "\t"),
    "write.csv2": FROM_R.replace(",", ";")
    .replace("1.5,", "1,5")
    .replace("-1.5", "-1,5")
    .replace("2.25", "2,25"),
    "xlsx": workbook(
        results=[
            ("id", "baseMean", "log2FoldChange", "note"),
            ("ENSG01.5", 10, -1.5, "up"),
            ("ENSG02.1", None, 0.225, "NA"),
            ("ENSG09.2", 3, "Inf", "x"),
        ]
    ),
    "typeset": "Genes,Values,,\n" + FROM_R.replace("-1.5", "\u22121.5"),
    "parquet": FRAME.to_parquet(),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_numbers_are_numbers_and_genes_are_matched(lab, variant):
    lab.dataset(chain(["A", "B", "C"]), aliases="ENSG01\tA\nENSG02\tB\n")
    ppidb.load(lab.db, "table", lab.write("de.txt", VARIANTS[variant]), name="de")
    assert lab.rows("FROM omics.de") == [
        ("A", "ENSG01.5", 10, -1.5, "up", "matched"),
        ("B", "ENSG02.1", None, 0.225, None, "matched"),
        (None, "ENSG09.2", 3, float("inf"), "x", "not in the dataset"),
    ]


def test_a_join_neither_doubles_nor_drops_unnoticed(lab, caplog):
    lab.dataset(chain(["A", "B", "C"]), {"T1": ""}, [("id", "T1", "", "IDA", "A", "oldA")])
    ppidb.cluster(lab.db)
    lab.load(
        "table",
        tsv(
            [
                ("rank", "Protein", "x"),
                (1, "oldA", 1),
                (2, "A", 2),
                (3, "B", 3),
                (4, "B", 4),
                (5, "2-Sep", 5),
            ]
        ),
        "mine.tsv",
    )
    assert lab.rows(
        "SELECT protein, x FROM cluster_member JOIN omics.mine USING (protein) ORDER BY 1"
    ) == [("A", 2), ("B", 3)]
    assert lab.value("SELECT count(Protein_given) FROM omics.mine") == 5
    assert "2 of the 3 proteins" in caplog.text
    assert "2 duplicate; 1 a spreadsheet turned the name into a date" in caplog.text


def test_an_analysts_own_table_is_not_overwritten(copy):
    ppidb.sql(copy.db, "CREATE TABLE omics.Mine AS SELECT 1 AS kept", write=True)
    with pytest.raises(ppidb.PpidbError, match="already exists"):
        copy.load("table", "gene,x\nP01,1\n", "mine.csv", replace=True)
    assert copy.rows("FROM omics.mine") == [(1,)]


@pytest.mark.parametrize(("run", "digits"), [("plain", 0), ("overlap", 6)])
def test_the_rank_test_agrees_with_scipy(copy, world, run, digits):
    rng = random.Random(1)
    values = {p: round(rng.gauss(3 * (p < "P08"), 1), digits) for p in sorted(world.network)[2:]}
    name = "odd.name; --"
    ppidb.load(
        copy.db,
        "table",
        copy.write(
            "x.tsv",
            tsv(
                [
                    ("gene", "other", "log2 (a/b)"),
                    *((p, 1, v) for p, v in values.items()),
                    ("outside", 1, 99),
                    ("P00", 1, "NA"),
                ]
            ),
        ),
        name=name,
    )
    found = ppidb.score(copy.db, name, "LOG2 (a/b)", run).set_index("cluster").sort_index()
    groups = [
        own for members in copy.clusters(run).values() if len(own := members & set(values)) > 1
    ]
    inside = [[values[p] for p in own] for own in groups]
    p = [
        mannwhitneyu(own, [values[p] for p in set(values) - group], method="asymptotic").pvalue
        for own, group in zip(inside, groups, strict=True)
    ]
    assert found["p"].tolist() == pytest.approx(p, rel=1e-9)
    assert found["q"].tolist() == pytest.approx(false_discovery_control(p), rel=1e-9)
    assert found["median"].tolist() == pytest.approx([pd.Series(own).median() for own in inside])
    assert found.sort_values("p")["direction"].iloc[0] == "up"


def test_a_table_matched_to_another_dataset_is_not_scored(copy):
    copy.load("table", "gene,x\nP01,1\nP02,2\n", "mine.csv")
    run = ppidb.cluster(
        copy.db, dataset=ppidb.prepare(copy.db, filters=ppidb.Filters(min_score=0.5))
    )
    with pytest.raises(ppidb.PpidbError, match="matched to the dataset d"):
        ppidb.score(copy.db, "mine", "x", run)


def test_a_point_among_decimal_commas_is_refused(copy):
    with pytest.raises(ppidb.PpidbError, match="thousands"):
        copy.load("table", "gene;count;lfc\nP01;1.234;1,5\nP02;980;2,75\n")


def test_a_gene_with_several_products_still_joins(lab):
    products = [(identifier, "T1", "", "IDA", symbol) for identifier, symbol in ("1A", "2A", "3B")]
    lab.dataset(
        chain("AB"),
        {"T1": ""},
        products,
        "HGNC ID\tApproved symbol\tEnsembl gene ID\nHGNC:1\tA\tENSG01\n",
    )
    lab.load("table", "gene,x\nENSG01.2,1\n", "de.csv")
    assert lab.column("SELECT protein FROM omics.de") == ["A"]


def test_an_export_does_not_overwrite_an_input(copy):
    copy.load("table", content := "gene,x\nP01,1\n", "mine.csv")
    with pytest.raises(ppidb.PpidbError, match="files that you loaded"):
        ppidb.export(copy.db, copy.folder / "mine.csv")
    assert (copy.folder / "mine.csv").read_text() == content
