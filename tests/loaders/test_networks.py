import networkx as nx
import pytest

import ppidb
from tests.lab import tsv

BIOGRID_HEADER = [
    "#BioGRID Interaction ID",
    *((
        f"{name} Interactor {side}"
    ) for name in ("Entrez Gene", "BioGRID ID", (
        "Systematic Name"
    ), "Official Symbol", "Synonyms") for side in "AB"),
    "Experimental System", "Experimental System Type", "Author", "Publication Source",
    "Organism ID Interactor A", "Organism ID Interactor B", "Throughput", "Score",
]  # fmt: skip


def biogrid_row(
    a, b, system="Two-hybrid", kind="physical", paper=1, taxa=(9606, 9606), symbols=None, score="-"
):
    return [
        1,
        a,
        b,
        1,
        2,
        "-",
        "-",
        *(symbols or (f"SYM{a}", f"SYM{b}")),
        "-",
        "-",
        system,
        kind,
        "X",
        f"PUBMED:{paper}",
        *taxa,
        "Low",
        score,
    ]


def biogrid(*rows):
    return tsv([BIOGRID_HEADER, *rows])


def mitab_row(a, b, method="MI:0018", paper=1, **columns):
    cells = ["-"] * 42
    cells[:2] = (name if ":" in name or name == "-" else f"uniprotkb:{name}" for name in (a, b))
    cells[6], cells[8] = f'psi-mi:"{method}"(method {method[-4:]})', f"imex:IM-1|pubmed:{paper}"
    cells[9] = cells[10] = "taxid:9606(human)|taxid:9606(Homo sapiens)"
    for column, value in columns.items():
        cells[int(column[1:]) - 1] = value
    return cells


def test_reciprocal_rows_make_one_edge_with_the_highest_weight(lab):
    lab.dataset("A B 700\nB A 700\naliasOfA B 400\n", aliases="A\taliasOfA\n")
    assert lab.rows("SELECT protein_a, protein_b, weight, n_evidence FROM interaction") == [
        ("A", "B", 700, 1)
    ]
    assert lab.value("SELECT weight FROM graph_edge WHERE graph = 'confidence'") == 1


def test_a_loop_is_evidence_but_no_edge(lab):
    lab.dataset(
        tsv(["AB", "BC", "AC", "DE", "EF", "DF", "CD", "AA", "GG"]),
        {"T1": "", "T2": ""},
        [("A", "T1"), ("B", "T2")],
    )
    run = ppidb.cluster(lab.db, "girvan-newman", remove_edges=1)
    assert lab.clusters(run) == {1: set("ABC"), 2: set("DEF"), 3: {"G"}}
    assert lab.value("SELECT round(modularity, 4) FROM cut_criteria WHERE n_removed = 1") == 0.3571
    assert lab.value("SELECT count(*) FROM interaction_evidence WHERE protein_a = protein_b") == 2
    assert lab.rows("FROM prediction WHERE protein = 'A' AND term = 'T1'") == []


MIXED = biogrid(
    biogrid_row(1, 2),
    biogrid_row(1, 3, "Negative Genetic", "genetic"),
    biogrid_row(1, 4, "Affinity Capture-RNA"),
    biogrid_row(1, 5, taxa=(9606, 10090)),
)


def test_only_physical_pairs_of_one_species_are_kept(lab):
    lab.dataset(MIXED)
    assert lab.edges() == [("1", "2", 1)]
    assert lab.left_out() == {"genetic": 1, "not protein": 1, "other taxon": 1}
    assert lab.column("SELECT symbol FROM protein ORDER BY 1") == ["SYM1", "SYM2"]


@pytest.mark.parametrize(
    ("keep", "partner"), [("genetic", "3"), ("non-protein", "4"), ("other-species", "5")]
)
def test_what_is_dropped_can_be_kept(lab, keep, partner):
    lab.dataset(MIXED, keep=keep)
    assert lab.edges() == [("1", "2", 1), ("1", partner, 1)]


def test_the_annotations_choose_the_organism_and_yeast_has_two_taxa(lab):
    rows = [biogrid_row(1, 2, taxa=(4932, 559292)), *(biogrid_row(i, i + 1) for i in range(5, 9))]
    lab.dataset(biogrid(*rows), {"T1": ""}, [("SYM1", "T1")])
    assert lab.edges() == [("1", "2", 1)]


def test_biogrid_scores_are_not_weights(lab):
    lab.dataset(biogrid(biogrid_row(1, 2, score=250), biogrid_row(2, 3)))
    assert lab.edges() == [("1", "2", 1), ("2", "3", 1)]


def test_quotes_swallow_no_rows(lab):
    names = ['"odd name', "B", 'subunit B"', "D"]
    lab.load(
        "network",
        biogrid(*(biogrid_row(i, 9, symbols=(name, "X")) for i, name in enumerate(names))),
        "b.txt",
    )
    lab.load(
        "network",
        tsv(
            mitab_row(f"P{i}", "P9", c5=f"uniprotkb:{name}(gene name)")
            for i, name in enumerate(names)
        ),
        "m.txt",
    )
    assert lab.rows("SELECT n_loaded, n_rejected FROM input") == [(4, 0), (4, 0)]


def test_mitab_cells(lab):
    rows = [
        mitab_row(
            "intact:EBI-1|uniprotkb:P1",
            "entrez gene/locuslink:7|BIOGRID:9",
            c7='psi-mi:"MI:0000"("a|b")',
            c15="author-score:high|intact-miscore:0.37",
            c19='psi-mi:"MI:0498"(prey)',
            c20='psi-mi:"MI:0496"(bait)',
        ),
        mitab_row("P1", "P3", c36="true"),
        mitab_row("P1", "P4", c12='psi-mi:"MI:0794"(synthetic)'),
        mitab_row("P1", "P5", c22='psi-mi:"MI:0320"(ribonucleic acid)'),
        mitab_row("P1", "-", c11="-"),
    ]
    lab.dataset(tsv(rows))
    assert lab.rows(
        """SELECT protein_a, protein_b, bait, score, publication, method FROM interaction_evidence
           WHERE line = 1"""
    ) == [("7", "P1", "7", 0.37, "pubmed:1", "a|b")]
    assert lab.left_out() == {"negative": 1, "genetic": 1, "not protein": 1, "self-interaction": 1}


def test_one_experiment_in_two_databases_counts_once(lab):
    rows = [
        biogrid_row(1, 2, "Affinity Capture-MS"),
        biogrid_row(2, 1, "Affinity Capture-MS"),
        biogrid_row(1, 3),
        biogrid_row(1, 4, "Affinity Capture-MS"),
        biogrid_row(1, 4, "Affinity Capture-Western"),
    ]
    first = lab.write("biogrid.txt", biogrid(*rows))
    second = lab.write(
        "intact.txt",
        tsv(
            [
                mitab_row("entrez gene/locuslink:1", "entrez gene/locuslink:2", "MI:0676"),
                mitab_row("entrez gene/locuslink:3", "entrez gene/locuslink:1", paper=2),
            ]
        ),
    )
    ppidb.prepare(lab.db, [first, second], filters=ppidb.Filters(min_evidence=2))
    assert lab.rows("SELECT protein_b, n_evidence FROM interaction ORDER BY 1") == [
        ("3", 2),
        ("4", 2),
    ]
    assert lab.left_out() == {"less evidence than 2": 3, "merged repeat": 2}
    ppidb.prepare(lab.db, [first, second], filters=ppidb.Filters(min_publications=2), name="papers")
    assert lab.column("SELECT protein_b FROM interaction WHERE dataset = 'papers'") == ["3"]


def test_an_evidence_network_adds_no_edges(lab):
    screen, known = (
        lab.write("screen.tsv", "A\tB\t0.4\nB\tC\t0.5\n"),
        lab.write("known.tsv", "B\tA\nC\tD\n"),
    )
    ppidb.prepare(lab.db, screen, evidence_networks=known)
    assert lab.rows(
        "SELECT protein_a, protein_b, weight, n_evidence FROM interaction ORDER BY 1"
    ) == [("A", "B", 0.4, 2), ("B", "C", 0.5, 1)]
    assert lab.column("SELECT protein FROM protein ORDER BY 1") == ["A", "B", "C"]


def test_merged_networks_share_a_scale_and_keep_their_own_cuts(lab):
    files = [
        lab.write("counts.tsv", "A\tB\t50\nB\tC\t200\nC\tD\t5\n"),
        lab.write("shares.tsv", "A\tB\t0.1\nE\tF\t0.5\n"),
        lab.write("plain.tsv", "F\tG\n"),
    ]
    ppidb.prepare(lab.db, files, filters=ppidb.Filters(min_score=0.3, network_score="counts=10"))
    assert lab.edges() == [("A", "B", 0.25), ("B", "C", 1), ("E", "F", 0.5), ("F", "G", 1)]


def test_a_copy_of_a_file_is_no_second_piece_of_evidence(lab):
    with pytest.raises(ppidb.PpidbError, match="same file"):
        ppidb.prepare(lab.db, [lab.write(name, "A\tB\n") for name in ("one.tsv", "two.tsv")])


@pytest.mark.parametrize(
    ("filters", "expected"),
    [({"methods": "two-hybrid"}, "2"), ({"exclude_methods": "MI:0018"}, "3")],
)
def test_method_filters(lab, filters, expected):
    lab.dataset(biogrid(biogrid_row(1, 2), biogrid_row(1, 3, "FRET")), **filters)
    assert lab.edges() == [("1", expected, 1)]


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"methods": "two hybird"}, "They have: fret"),
        ({"channels": "experimental"}, "no rows"),
        ({"min_score": 0.5}, "with scores"),
        ({"min_evidence": 2}, "No interaction is left"),
    ],
)
def test_a_filter_that_cannot_work_is_refused(lab, filters, message):
    with pytest.raises(ppidb.PpidbError, match=message):
        lab.dataset(biogrid(biogrid_row(1, 3, "FRET")), **filters)
    assert lab.rows("FROM dataset") == []


STRING = """protein1 protein2 experimental database textmining combined_score
4932.YA.1 4932.YB 800 0 0 800
4932.YB 4932.YA.1 800 0 0 800
4932.YB 4932.YC 0 0 900 900
4932.YC 4932.YD 500 600 0 791
4932.YD 4932.YE 400 0 0 400
"""


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, [0.8, 0.9, 0.791]),
        ({"min_score": 400}, [0.8, 0.9, 0.791, 0.4]),
        ({"min_score": 0.85}, [0.9]),
        ({"channels": "experimental"}, [0.8]),
        ({"channels": "experimental,database"}, [0.8, 0.791]),
    ],
)
def test_string_is_cut_at_700(lab, filters, expected):
    lab.dataset(STRING, **filters)
    assert [weight for *_, weight in lab.edges()] == expected
    assert lab.value("SELECT min(name_a) FROM evidence") == "YA.1"


def test_saint_is_cut_by_bfdr(lab):
    rows = [
        ("Bait", "Prey", "PreyGene", "Spec", "AvgP", "SaintScore", "BFDR"),
        ("MYC", "P61244", "MAX", "4|5", 0.9, 0.95, 0.01),
        ("MYC", "P02768", "ALB", "1|0", 0.1, 0.1, 0.6),
    ]
    lab.dataset(tsv(rows), {"T1": ""}, [("id1", "T1", "", "IDA", "MAX")])
    assert lab.edges() == [("MYC", "P61244", 0.95)]
    assert lab.rows("SELECT protein FROM protein_term") == [("P61244",)]
    assert lab.left_out() == {"BFDR above 0.05": 1}


@pytest.mark.parametrize("content", ["A pp B C\nA pd D\nE\n", "A\tpp\tB\tC\nA\tpd\tD\nE\n"])
def test_sif(lab, content, caplog):
    lab.dataset(content)
    assert "without a partner, first 'E'" in caplog.text
    assert lab.edges() == [("A", "B", 1), ("A", "C", 1)]
    assert lab.column("SELECT protein FROM protein ORDER BY 1") == list("ABCE")


def test_graphml_from_networkx_and_cytoscape(lab):
    graph = nx.DiGraph()
    graph.add_nodes_from((i, {"name": name}) for i, name in enumerate(["A", "B & C", "D", "alone"]))
    graph.add_edges_from(
        [
            (0, 1, {"weight": 0.5}),
            (1, 0, {"weight": 0.75}),
            (1, 2, {"weight": 0.1, "interaction": "pd"}),
        ]
    )
    lab.dataset("\n".join(nx.generate_graphml(graph)))
    assert lab.edges() == [("A", "B & C", 0.75)]
    assert lab.column("SELECT protein FROM protein ORDER BY 1") == ["A", "B & C", "alone"]


def test_bioplex_with_its_quotes(lab):
    header = '"GeneA"\t"GeneB"\t"UniprotA"\t"UniprotB"\t"SymbolA"\t"SymbolB"\t"pW"\t"pNI"\t"pInt"\n'
    lab.dataset(
        header + '100\t728378\t"P00813"\t"A5A3E0"\t"ADA"\t"POTEF"\t6.8e-10\t0.0001\t0.9998\n'
    )
    assert lab.edges() == [("ADA", "POTEF", 0.9998)]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"contaminants": "c"}, ["AB", "DE"]),
        ({"proteins": "a\nB\nE"}, ["AB"]),
        ({"proteins": "b", "neighbours": True}, ["AB", "BC"]),
    ],
)
def test_lists_remove_and_select_proteins(lab, filters, expected):
    lists = {
        key: str(lab.write("list.txt", value))
        for key, value in filters.items()
        if key != "neighbours"
    }
    lab.dataset(tsv(["AB", "BC", "CD", "DE"]), **filters | lists)
    assert [a + b for a, b, _ in lab.edges()] == expected
    assert sum(lab.left_out().values()) == 4 - len(expected)


def test_a_contaminant_list_in_other_names_is_not_taken_for_a_clean_screen(lab):
    with pytest.raises(ppidb.PpidbError, match="--aliases"):
        lab.dataset("P04264\tP01106\n", contaminants=str(lab.write("list.txt", "KRT1\n")))


def test_maxquants_decoys_are_no_proteins(lab):
    lab.dataset("A\tB\nA\tREV__Q8WZ42\nCON__P02769\tB\n")
    assert lab.left_out() == {"contaminant or decoy": 2}


@pytest.mark.parametrize("spelled", ["{:,}", "{}.0", "{:_}", "{}"])
def test_biogrid_ids_that_a_spreadsheet_formatted(lab, spelled):
    a, b, c, human, mouse = (
        spelled.format(n).replace("_", ".").replace("7", "７") for n in (7157, 1000, 3, 9606, 10090)
    )
    rows = [biogrid_row(a, b, taxa=(human, human)), biogrid_row(a, c, taxa=(human, mouse))]
    lab.dataset(biogrid(*rows, biogrid_row(a, c, taxa=("yeast", human))))
    assert lab.edges() == [("1000", "7157", 1)]
    assert lab.rejected() == [(4, "organism is not a number")]
