"""Damaged and oversized files load or are refused, and never end in a traceback."""

import contextlib
import gzip
import resource
import sys
import zlib

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ppidb
from ppidb.reading import text
from tests.lab import gaf, tsv
from tests.loaders import (
    test_annotations,
    test_groups,
    test_identifiers,
    test_networks,
    test_ontology,
)
from tests.reading import test_variants

SAMPLES = {
    "obo": ("ontology", test_ontology.TRICKY),
    "owl": ("ontology", test_ontology.OWL),
    "obographs": ("ontology", test_ontology.obographs()),
    "gaf": ("annotations", gaf([("P1", "GO:0000001"), ("P2", "GO:0000002", "NOT")])),
    "gpad": ("annotations", test_annotations.GPAD_2),
    "gene2go": ("annotations", "9606\t1\tGO:0000001\tIDA\t-\tx\t1\tProcess\n" * 2),
    "sets.gmt": ("annotations", "one\tx\tA\tB\ntwo\tGO:0000001\tC\n"),
    "table": ("network", test_variants.SAME["R's write.csv"]),
    "xlsx": ("network", test_variants.SAME["xlsx"]),
    "gzip": ("network", test_variants.SAME["gzip"]),
    "bzip2": ("network", test_variants.SAME["bzip2"]),
    "zip": ("network", test_variants.SAME["zip"]),
    "biogrid": ("network", test_networks.MIXED),
    "mitab": (
        "network",
        tsv([test_networks.mitab_row("P1", "P2", c12="MI:0915", c15="intact-miscore:0.4")] * 2),
    ),
    "string": ("network", test_networks.STRING),
    "saint": ("network", "Bait\tPrey\tSaintScore\tBFDR\nA\tB\t0.9\t0.01\nA\tC\t1\t0\n"),
    "sif": ("network", "A pp B C\nD pd E\nF\n"),
    "graphml": ("network", "\n".join(nx.generate_graphml(nx.Graph([("A", "B", {"weight": 0.5})])))),
    "gpi": ("aliases", test_annotations.GPI_1),
    **{
        f"aliases-{name}": ("aliases", content) for name, content in test_identifiers.TABLES.items()
    },
    "complextab": ("complexes", test_groups.COMPLEXTAB),
    "corum": ("complexes", test_groups.CORUM),
    "lines": ("clusters", "A\tB\tC\nD\tE\n"),
    "members": ("clusters", "protein,cluster\nA,1\nB,1\n"),
    "list": ("proteins", "gene\nA\nB\n"),
    "omics": ("table", '"","x","y"\n"A",1.5,NA\n"B",-2,"z"\n'),
}
INSERTS = [
    b"",
    b"\t",
    b"\n",
    b'"',
    b",",
    b";",
    b" ",
    b"|",
    b"#",
    b"\\",
    b"\0",
    b"\xff",
    b"\r",
    b"-",
    b"9" * 25,
    b"1e999",
    b".",
]
DAMAGE = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 3, 12, 10**6]), st.sampled_from(INSERTS)),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_loads_or_is_refused(lab, name):
    kind, sample = SAMPLES[name]
    if kind in ("clusters", "table"):
        lab.dataset("A\tB\nC\tD\n")
    lab.load(kind, sample, name, replace=True)

    @settings(max_examples=10)
    @given(DAMAGE)
    def check(damage):
        data = sample if isinstance(sample, bytes) else sample.encode()
        for where, length, insert in damage:
            start = int(where * len(data))
            data = data[:start] + insert + data[start + length :]
        with contextlib.suppress(ppidb.PpidbError):
            lab.load(kind, data, name, replace=True)
        # Either the new file is there, or the old one still is, with every rejected row on record.
        assert lab.rows(
            "SELECT n_rejected = (SELECT count(*) FROM rejected_row) FROM input WHERE kind = $kind",
            kind=kind,
        ) == [(True,)]

    check()


def bomb(unit, size):
    """A small gzip file that unpacks to `size` bytes. Members may follow one another."""
    member = gzip.compress(unit * (16 * text.MIB // len(unit)), zlib.Z_BEST_COMPRESSION)
    return member * (size // (16 * text.MIB) + 2)


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (1500 * text.MIB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (25, 25))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize(
    ("unit", "size", "message"),
    [
        (b"A", 4 * text.MAX_UNPACKED, "longer than 16 MiB"),
        (b"A\tB\n", 4 * text.MAX_UNPACKED, "more than 30,000,000 lines"),
        (b"A" * 4000 + b"\tB\n", 2 * text.MAX_UNPACKED, "more than 8,192 MiB"),
    ],
    ids=["line", "rows", "size"],
)
def test_input_past_a_limit_is_refused_within_caps(lab, unit, size, message):
    result = lab.cli("load", "network", lab.write("bomb.gz", bomb(unit, size)), preexec_fn=capped)
    assert (result.returncode, message in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    )


def test_a_file_of_several_blocks_keeps_its_line_numbers(lab, monkeypatch):
    monkeypatch.setattr(text, "BLOCK", 1000)
    rows = [(f"A{i}", "1-Oct" if i == 700 else f"Bé{i}") for i in range(1, 1001)]
    lab.load("network", gzip.compress(tsv(rows).replace("\n", "\r\n").encode()))
    assert lab.rows("SELECT line, name_a, name_b FROM evidence ORDER BY line") == [
        (i, *row) for i, row in enumerate(rows, 1) if i != 700
    ]
    assert [line for line, _ in lab.rejected()] == [700]
