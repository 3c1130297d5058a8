import gzip
import io
import json
import tarfile

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ppidb
from tests.lab import chain, obo, tsv
from tests.real_data import real

TRICKY = r"""format-version: 1.2
data-version: releases/2026-01-02
default-namespace: biological_process

[Term]
id: GO:0000001
name: root\, with a comma\! ! a comment
alt_id: GO:0000009

[Term]
id: GO:0000002
name: 5'-(N-\{x\}) thing {source="GOC:x"}
namespace: molecular_function
def: "Has ! and is_a: GO:0000404." []
relationship: part_of GO:0000001 ! root

[Term]
id: GO:0000003
name: child
is_a: GO:0000001 {is_inferred="true"} ! root
intersection_of: GO:0000001
intersection_of: part_of GO:0000002

[Term]
id: GO:0000004
name: gone
is_obsolete: true
replaced_by: GO:0000003
consider: GO:0000001

[Typedef]
id: part_of
name: part of
is_a: overlaps

[Typedef]
id: overlaps
name: overlaps
"""


def assert_same_as_pronto(lab, path):
    import pronto

    ontology = pronto.Ontology(str(path), import_depth=0)
    live = [term for term in ontology.terms() if not term.obsolete]
    ppidb.load(lab.db, "ontology", path)
    assert set(lab.rows("SELECT term, term_name, aspect FROM term")) == {
        (t.id, t.name.strip(), t.namespace or ontology.metadata.default_namespace) for t in live
    }
    edges = {
        (t.id, parent.id, "is_a") for t in live for parent in t.superclasses(1, with_self=False)
    }
    edges |= {
        (t.id, parent.id, relation.id)
        for t in live
        for relation, parents in t.relationships.items()
        for parent in parents
    }
    assert set(lab.rows("SELECT term, parent, relation FROM term_edge")) == edges
    assert {(alt, t.id) for t in live for alt in t.alternate_ids} <= set(
        lab.rows("SELECT old_id, term FROM term_redirect")
    )


def test_the_loader_agrees_with_pronto(lab):
    assert_same_as_pronto(lab, lab.write("tricky.obo", TRICKY))
    assert lab.rows("SELECT release, n_loaded FROM input") == [("2026-01-02", 3)]
    assert lab.rows("SELECT ancestor FROM term_ancestor WHERE term = 'GO:0000002'") == [
        ("GO:0000002",)
    ]


def test_go_agrees_with_pronto_and_networkx(lab):
    assert_same_as_pronto(lab, real("go/go-basic_2026-05-19.obo.gz"))
    graph = nx.DiGraph(
        lab.rows("SELECT term, parent FROM term_edge WHERE relation IN ('is_a', 'part_of')")
    )
    expected = {
        (term, up, d)
        for term, found in nx.all_pairs_shortest_path_length(graph)
        for up, d in found.items()
    }
    assert set(lab.rows("SELECT term, ancestor, distance FROM term_ancestor")) == expected


@settings(max_examples=20)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 11),
            st.integers(0, 11),
            st.sampled_from(["is_a", "part_of", "regulates"]),
        ),
        max_size=35,
    ),
    st.sets(st.integers(0, 11), max_size=3),
)
def test_the_closure_agrees_with_networkx(new_lab, links, other_aspect):
    links = [(max(a, b), min(a, b), relation) for a, b, relation in links if a != b]
    stanzas = {f"T:{i}": "namespace: other\n" * (i in other_aspect) for i in range(12)}
    graph = nx.empty_graph(stanzas, nx.DiGraph)
    for child, parent, relation in links:
        stanzas[f"T:{child}"] += (
            f"is_a: T:{parent}\n"
            if relation == "is_a"
            else f"relationship: {relation} T:{parent}\n"
        )
        if relation != "regulates" and (child in other_aspect) == (parent in other_aspect):
            graph.add_edge(f"T:{child}", f"T:{parent}")
    lab = new_lab()
    lab.load("ontology", obo(stanzas))
    distances = dict(nx.all_pairs_shortest_path_length(graph))
    assert sorted(lab.rows("SELECT term, ancestor, distance FROM term_ancestor")) == sorted(
        (t, up, d) for t in graph for up, d in distances[t].items()
    )
    assert dict(lab.rows("SELECT term, depth FROM term")) == {
        t: min(d for up, d in distances[t].items() if not graph[up]) for t in graph
    }


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"T:1": "is_a: T:2", "T:2": "relationship: part_of T:1", "T:3": "is_a: T:2"}, "cycle"),
        ({"T:1": "is_a: T:1"}, "cycle"),
        ({"T:1": "is_a: T:2"}, "cut short"),
        ({}, "Nothing in it"),
    ],
)
def test_a_broken_ontology_is_refused(lab, terms, message):
    with pytest.raises(ppidb.PpidbError, match=message):
        lab.load("ontology", obo(terms))
    assert lab.rows("FROM catalog") == lab.rows("FROM term") == []


def test_a_final_backslash_continues_the_line(lab):
    lab.load("ontology", "[Term]\nid: T:1\nname: one \\\ntwo \\\nthree\\Wfour\nnamespace: x\n")
    assert lab.rows("SELECT term_name, aspect FROM term") == [("one two three four", "x")]


def carried(lab):
    return lab.rows("SELECT protein, term FROM protein_term ORDER BY ALL")


def test_obsolete_terms_are_replaced_or_reported(lab):
    terms = {
        "T1": "is_obsolete: true\nreplaced_by: T5",
        "T5": "is_obsolete: true\nreplaced_by: T2",
        "T2": "",
        "T3": "is_obsolete: true\nconsider: T4",
        "T4": "",
    }
    lab.dataset(chain(["P1", "P2", "P3"]), terms, [("P1", "T1"), ("P2", "T3"), ("P3", "T99")])
    assert carried(lab) == [("P1", "T2")]
    assert lab.rows("SELECT line, reason FROM lost_annotation ORDER BY line") == [
        (3, "obsolete term"),
        (4, "unknown term"),
    ]
    assert lab.left_out("annotations") == {"obsolete term": 1, "unknown term": 1}


def test_an_alt_id_does_not_split_a_term(lab):
    lab.dataset("P1\tP2\n", {"T1": "alt_id: T9"}, [("P1", "T1"), ("P1", "T9"), ("P2", "T9")])
    assert lab.rows("SELECT term, n_proteins FROM term_frequency") == [("T1", 2)]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [({}, "125"), ({"relations": "is_a"}, "1"), ({"relations": "is_a,part_of,regulates"}, "1235")],
)
def test_only_the_chosen_relations_are_followed(lab, filters, expected):
    first = "relationship: part_of T2\nrelationship: regulates T3\nrelationship: has_part T4"
    lab.dataset(
        "P1\tP2\n",
        {"T1": first, "T2": "is_a: T5", "T3": "", "T4": "", "T5": ""},
        [("P1", "T1")],
        **filters,
    )
    assert carried(lab) == [("P1", f"T{i}") for i in expected]


TERMDB = {
    "term.txt": tsv([
        (1, "is_a", (
            "relationship"
        ), (
            "is_a"
        ), 0, 0, 1), (7, "part_of", (
            "external"
        ), "part_of", 0, 0, 1), (9, "all", "universal", "all", 0, 1, 0),
        (10, "root", (
            "biological_process"
        ), (
            "GO:1"
        ), 0, 0, 0), (11, "part", (
            "biological_process"
        ), "GO:2", 0, 0, 0), (12, "old", "biological_process", "GO:3", 1, 0, 0),
    ]),
    "term2term.txt": tsv([(1, 1, 9, 10, 0), (2, 7, 10, 11, 0)]),
}  # fmt: skip


@pytest.mark.parametrize("packed", [False, True])
def test_termdb_as_a_folder_or_a_tarball(lab, packed):
    path = lab.folder / "go_200312-termdb-tables"
    path.mkdir()
    for name, content in TERMDB.items():
        (path / name).write_text(content)
    if packed:
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w") as archive:
            archive.add(path, path.name)
        path = lab.write(f"{path.name}.tar.gz", gzip.compress(buffer.getvalue()))
    ppidb.load(lab.db, "ontology", path)
    assert lab.rows("SELECT term, depth FROM term ORDER BY 1") == [("GO:1", 0), ("GO:2", 1)]
    assert lab.rows("SELECT term, parent, relation FROM term_edge") == [("GO:2", "GO:1", "part_of")]
    assert lab.value("SELECT release FROM input") == "200312"


OWL = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:oboInOwl="http://www.geneontology.org/formats/oboInOwl#">
<owl:Ontology rdf:about="http://purl.obolibrary.org/obo/go.owl"/>
<owl:ObjectProperty rdf:about="http://purl.obolibrary.org/obo/BFO_0000050"/>
<owl:Class rdf:about="http://purl.obolibrary.org/obo/GO_0000001"><rdfs:label>whole</rdfs:label>
  <oboInOwl:hasOBONamespace>cellular_component</oboInOwl:hasOBONamespace></owl:Class>
<owl:Class rdf:about="http://purl.obolibrary.org/obo/GO_0000002"><rdfs:label>part</rdfs:label>
  <oboInOwl:hasOBONamespace>cellular_component</oboInOwl:hasOBONamespace>
  <rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="http://purl.obolibrary.org/obo/BFO_0000050"/>
    <owl:someValuesFrom rdf:resource="http://purl.obolibrary.org/obo/GO_0000001"/></owl:Restriction></rdfs:subClassOf></owl:Class>
<owl:Class rdf:about="http://purl.obolibrary.org/obo/GO_0000003"><owl:deprecated rdf:datatype="http://www.w3.org/2001/XMLSchema#boolean">true</owl:deprecated>
  <obo:IAO_0100001 xmlns:obo="http://purl.obolibrary.org/obo/" rdf:resource="http://purl.obolibrary.org/obo/GO_0000002"/></owl:Class>
</rdf:RDF>"""


def obographs():
    base = "http://purl.obolibrary.org/obo/"
    aspect = {
        "pred": "http://www.geneontology.org/formats/oboInOwl#hasOBONamespace",
        "val": "cellular_component",
    }
    nodes = [
        {
            "id": f"{base}GO_000000{i}",
            "lbl": name,
            "type": "CLASS",
            "meta": {"basicPropertyValues": [aspect]},
        }
        for i, name in ((1, "whole"), (2, "part"))
    ]
    nodes.append(
        {
            "id": f"{base}GO_0000003",
            "type": "CLASS",
            "meta": {
                "deprecated": True,
                "basicPropertyValues": [{"pred": f"{base}IAO_0100001", "val": f"{base}GO_0000002"}],
            },
        }
    )
    nodes += [
        {"id": f"{base}BFO_0000050", "type": "PROPERTY"},
        {"id": f"{base}CHEBI_1", "lbl": "foreign", "type": "CLASS"},
    ]
    edges = [{"sub": f"{base}GO_0000002", "pred": f"{base}BFO_0000050", "obj": f"{base}GO_0000001"}]
    return json.dumps(
        {"graphs": [{"id": f"{base}go.owl", "meta": {}, "nodes": nodes, "edges": edges}]}
    )


@pytest.mark.parametrize("document", [OWL, obographs()], ids=["owl", "json"])
def test_owl_and_obo_graphs(lab, document):
    lab.load("ontology", document)
    assert lab.rows("SELECT term_name, aspect, depth FROM term ORDER BY term") == [
        ("whole", "cellular_component", 0),
        ("part", "cellular_component", 1),
    ]
    assert lab.rows("SELECT old_id, term FROM term_redirect") == [("GO:0000003", "GO:0000002")]
