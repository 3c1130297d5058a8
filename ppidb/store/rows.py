"""A table of plain values, in which commands give their results.

Importing pandas takes longer than most commands do. So only a Python caller gets data frames, from
`with_frames`, and the command line runs without it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import pandas as pd
    from duckdb import DuckDBPyConnection

Row = dict[str, Any]
ANY = "ANY"  # the type of a column whose values pandas must leave as they are

# DuckDB's types as NumPy's, and as those of pandas for a column that has a NULL.
DTYPES = {
    "BOOLEAN": ("bool", "boolean"),
    "TINYINT": ("int8", "Int8"),
    "SMALLINT": ("int16", "Int16"),
    "INTEGER": ("int32", "Int32"),
    "BIGINT": ("int64", "Int64"),
    "HUGEINT": ("Int64", "Int64"),  # a sum of integers
    "FLOAT": ("float32", "float32"),
    "DOUBLE": ("float64", "float64"),
    "DECIMAL": ("float64", "float64"),
    "TIMESTAMP": ("datetime64[us]", "datetime64[us]"),
}


@dataclass(frozen=True)
class Rows:
    """`rows["name"]` is a column, with None for NULL. Iterating gives each row as a dictionary."""

    columns: dict[str, list[Any]] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)  # DuckDB's, where they are known

    @classmethod
    def of(cls, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Self:
        return cls({name: [row[i] for row in rows] for i, name in enumerate(names)})

    @classmethod
    def fetched(cls, result: "DuckDBPyConnection") -> Self:
        """The result of one of ppidb's own queries, where NaN is as good as NULL."""
        types = {name: str(type).partition("(")[0] for name, type, *_ in result.description}
        columns = cls.of(list(types), result.fetchall()).columns
        for name, type in types.items():
            if type in ("FLOAT", "DOUBLE", "DECIMAL"):
                columns[name] = [None if v is None or v != v else float(v) for v in columns[name]]
        return cls(columns, types)

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        """One after another. There must be at least one, whose columns the others have too."""
        first, *_ = every = list(parts)
        columns = {name: [*chain(*(part[name] for part in every))] for name in first.columns}
        return cls(columns, first.types)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def __iter__(self) -> Iterator[Row]:
        rows = zip(*self.columns.values(), strict=True)
        return (dict(zip(self.columns, row, strict=True)) for row in rows)

    def __getitem__(self, name: str) -> list[Any]:
        return self.columns[name]

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def select(self, *names: str) -> Self:
        return replace(self, columns={name: self[name] for name in names})

    def without(self, *names: str) -> Self:
        return self.select(*(name for name in self.columns if name not in names))

    def assign(self, **columns: Iterable[Any]) -> Self:
        """With these columns added or replaced."""
        types = {name: type for name, type in self.types.items() if name not in columns}
        given = {name: list(values) for name, values in columns.items()}
        return replace(self, columns=self.columns | given, types=types)

    def take(self, positions: Sequence[int]) -> Self:
        columns = {name: [values[i] for i in positions] for name, values in self.columns.items()}
        return replace(self, columns=columns)

    def head(self, n: int) -> Self:
        return self.take(range(min(n, len(self))))

    def where(self, name: str, test: Callable[[Any], object] = bool) -> Self:
        """The rows whose value in a column passes a test, as NULL never does."""
        return self.take([i for i, v in enumerate(self[name]) if v is not None and test(v)])

    def sorted(self, key: Callable[[Row], Any]) -> Self:
        keys = list(map(key, self))
        return self.take(sorted(range(len(keys)), key=keys.__getitem__))

    def groups(self, name: str) -> dict[Any, Self]:
        """The rows for each value of a column, in the order in which the values first come."""
        positions = defaultdict(list)
        for i, value in enumerate(self[name]):
            positions[value].append(i)
        return {value: self.take(own) for value, own in positions.items()}

    def frame(self) -> "pd.DataFrame":
        """With the types that DuckDB's own data frames have."""
        import pandas as pd

        return pd.DataFrame(
            {name: _series(self[name], self.types.get(name)) for name in self.columns}
        )


Tables = dict[str, Rows]


def _series(values: list[Any], type: str | None) -> "pd.Series":
    import numpy as np
    import pandas as pd

    if type in DTYPES:
        return pd.Series(values, dtype=DTYPES[type][None in values])
    if type and type.endswith("[]"):
        dtype = DTYPES.get(type[:-2], [object])[0]
        values = [pd.NA if items is None else np.array(items, dtype) for items in values]
        return pd.Series(values, dtype=object)
    return pd.Series(values, dtype=object if type == ANY else None)


def with_frames(result: Any) -> Any:
    """A result with a data frame for each table: itself, or one in a dictionary or a record."""
    if isinstance(result, Rows):
        return result.frame()
    if isinstance(result, dict):
        return {name: with_frames(value) for name, value in result.items()}
    if is_dataclass(result) and not isinstance(result, type):
        return replace(result, **with_frames(vars(result)))
    return result
