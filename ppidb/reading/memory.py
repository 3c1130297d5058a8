"""Data frames, graphs and lists, as the rows that a file of them would have."""

import hashlib
import sys
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.reading import text
from ppidb.reading.documents import cell_text
from ppidb.reading.graphs import Edge, edge_table

if TYPE_CHECKING:
    import pandas as pd

GROUPS = ("complexes", "clusters")


@dataclass(frozen=True)
class InMemory:
    """Lines of cells between tabs. What a file would leave to be guessed is known here."""

    title: str
    text: str
    format: str | None = None
    header: bool | None = None
    table: pa.Table | None = None  # an analyst's table, which keeps its types

    def checksum(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


def _lines(rows: Iterable[Iterable[Any]]) -> str:
    pandas = sys.modules.get("pandas")  # only a caller who has it can give its missing values

    def cell(value: Any) -> str:
        if isinstance(value, list | tuple | set):
            return ";".join(sorted(map(cell, value)))
        is_missing = pandas.isna(value) if pandas else value is None or value != value
        return "" if is_missing is True else cell_text(value)

    lines = "".join("\t".join(map(cell, row)) + "\n" for row in rows)
    if not lines:
        raise PpidbError("The data that is given is empty.")
    return text.decode(lines.encode())


def _frame(frame: "pd.DataFrame", kind: str) -> InMemory:
    """The index counts as a column unless it only numbers the rows."""
    from pandas.api.types import is_integer_dtype

    header = not is_integer_dtype(frame.columns)
    if any(frame.index.names) or not is_integer_dtype(frame.index):
        frame = frame.reset_index(
            names=[n or "id" for n in frame.index.names], allow_duplicates=True
        )
    lines = _lines([*[frame.columns] * header, *frame.itertuples(index=False, name=None)])
    if kind != "table":
        return InMemory("a data frame", lines, header=header)
    try:
        columns = [pa.Array.from_pandas(column) for _, column in frame.items()]
    except pa.ArrowException:  # a column mixes numbers and text, as a file's may
        return InMemory("a data frame", lines, header=header)
    columns = [c.dictionary_decode() if pa.types.is_dictionary(c.type) else c for c in columns]
    return InMemory("a data frame", lines, table=pa.table(columns, list(map(str, frame.columns))))


def of_parquet(table: pa.Table) -> InMemory:
    """pandas writes its index last. As in a data frame, it comes first, if not row numbers."""
    stored = (table.schema.pandas_metadata or {}).get("index_columns", [])
    titles = {
        n: "id" if n.startswith("__index_level_") else n for n in stored if isinstance(n, str)
    }
    index = [n for n in titles if titles[n] == n or not pa.types.is_integer(table[n].type)]
    names = [*index, *(name for name in table.column_names if name not in titles)]
    rows = zip(*(table[name].to_pylist() for name in names), strict=True)
    return InMemory("a table", _lines([[titles.get(n, n) for n in names], *rows]), header=True)


def _graph(title: str, nodes: Iterable[Any], edges: Iterable[Edge]) -> InMemory:
    return InMemory(title, edge_table({node: {} for node in nodes}, edges), "graphml")


def _igraph(graph: Any) -> InMemory:
    if "name" not in graph.vs.attributes():
        raise PpidbError("The igraph graph has no vertex attribute `name` for its proteins.")
    names = graph.vs["name"]
    edges = ((names[edge.source], names[edge.target], edge.attributes()) for edge in graph.es)
    return _graph("an igraph graph", names, edges)


def _is_a(data: Any, library: str, name: str) -> bool:
    """Without importing the library."""
    return any(c.__name__ == name and c.__module__.startswith(library) for c in type(data).__mro__)


def _in_order(items: Iterable[Any]) -> list[Any]:
    return sorted(items, key=str) if isinstance(items, set | frozenset) else list(items)


def _dictionary(data: Mapping[Any, Any], kind: str) -> InMemory:
    are_sets = [
        isinstance(value, Iterable) and not isinstance(value, str) for value in data.values()
    ]
    if all(are_sets) and kind in ("annotations", "source", *GROUPS):
        rows = ([name, "", *_in_order(members)] for name, members in data.items())
        return InMemory("a dictionary", _lines(rows), "gmt")
    if not any(are_sets) and kind in GROUPS:
        return InMemory(
            "a dictionary", _lines([("protein", "cluster"), *data.items()]), header=True
        )
    if not any(are_sets) and kind == "sequences":
        lines = ([line] for name, own in data.items() for line in (f">{name}", own))
        return InMemory("a dictionary", _lines(lines))
    if not any(are_sets) and kind == "design":
        return InMemory("a dictionary", _lines([("sample", "label"), *data.items()]), header=True)
    raise PpidbError(f"This dictionary cannot be loaded as {kind}. Give a data frame or a list.")


def in_memory(data: Any, kind: str) -> InMemory:
    is_graph = _is_a(data, "networkx", "Graph") or _is_a(data, "igraph", "Graph")
    if kind == "ontology" or (is_graph and kind not in ("network", "source")):
        raise PpidbError(f"A {type(data).__name__} cannot be loaded as {kind}. Give a file.")
    if _is_a(data, "networkx", "Graph"):
        return _graph("a NetworkX graph", data.nodes, data.edges(data=True))
    if is_graph:
        return _igraph(data)
    if _is_a(data, "pandas", "DataFrame"):
        return _frame(data, kind)
    if _is_a(data, "pandas", "Series") and kind != "proteins":
        return _frame(data.to_frame("value" if data.name is None else data.name), kind)
    if hasattr(data, "__arrow_c_stream__") and hasattr(data, "columns"):  # Polars, Arrow, DuckDB
        return _frame(pa.table(data).to_pandas(), kind)
    if isinstance(data, Mapping) and not isinstance(data, Set):  # as a graph's edges are both
        return _dictionary(data, kind)
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise PpidbError(
            f"A {type(data).__name__} cannot be loaded as {kind}. Give a file, a data frame, a "
            "graph or a list."
        )
    items = _in_order(data)
    rows = (
        _in_order(i) if isinstance(i, Iterable) and not isinstance(i, str) else [i] for i in items
    )
    return InMemory("a list", _lines(rows), "lines" if kind in GROUPS else None, header=False)
