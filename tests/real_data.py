"""Public data for tests. $PPIDB_TEST_DATA names its folder; tests that need it skip without."""

import os
from pathlib import Path

import pytest

from ppidb.algorithms.graphs.graph import Graph


def real(relative):
    folder = os.environ.get("PPIDB_TEST_DATA")
    if not folder:
        pytest.skip("PPIDB_TEST_DATA is not set")
    return Path(folder) / relative


def real_graph(name):
    """A yeast edge list, read without the database: its sorted names and its graph."""
    rows = [line.split() for line in real(f"yeast/networks/{name}").read_text().splitlines()]
    names = sorted({name for row in rows for name in row[:2]})
    index = {name: i for i, name in enumerate(names)}
    weights = {
        tuple(sorted((index[a], index[b]))): float(rest[0]) if rest else 1.0
        for a, b, *rest in rows
        if a != b
    }
    return names, Graph.from_edges(len(names), list(weights), list(weights.values()))
