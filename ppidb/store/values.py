"""A query's result in a form that loses nothing.

DuckDB's own conversion makes doubles of decimals and of large integers, such as every sum.
"""

from decimal import Decimal
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb.sqltypes import DOUBLE, VARCHAR, DuckDBPyType

from ppidb.store.rows import ANY, Rows

if TYPE_CHECKING:
    import pandas as pd

INTEGERS = {sign + size + "int" for sign in ("", "u") for size in ("tiny", "small", "big")}
SIMPLE = {"boolean", "varchar", "integer", "uinteger", *INTEGERS}
WIDE = {"hugeint", "uhugeint", "decimal", "bignum"}
NESTED = {"list", "array", "struct", "map"}


def _parts(type: DuckDBPyType) -> list[tuple[str, Any]]:
    """The types within a nested one, with their names."""
    return [part for part in type.children if isinstance(part[1], DuckDBPyType)]


def _has_wide(type: DuckDBPyType) -> bool:
    return type.id in WIDE or (type.id in NESTED and any(_has_wide(t) for _, t in _parts(type)))


def _printed(type: DuckDBPyType, floats: DuckDBPyType) -> DuckDBPyType:
    """The type with text in place of all that is no number, truth value or container."""
    if type.id not in NESTED:
        is_kept = type.id in (*SIMPLE, *WIDE, "double")
        return floats if type.id == "float" else type if is_kept else VARCHAR
    parts = {
        name or f"v{i}": _printed(part, floats) for i, (name, part) in enumerate(_parts(type), 1)
    }
    if type.id == "struct":
        return duckdb.struct_type(parts)
    return (duckdb.map_type if type.id == "map" else duckdb.list_type)(*parts.values())


def _nan_as_text(value: Any) -> Any:
    """NaN would pass for NULL. A key may be of any type, which JSON's may not."""
    if isinstance(value, list | tuple):
        return [_nan_as_text(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _nan_as_text(item) for key, item in value.items()}
    return "nan" if value != value else value


def _narrowed(column: "pd.Series", type: DuckDBPyType) -> "pd.Series":
    """Python's integers or decimals as one of pandas' types, if that holds them all."""
    import pandas as pd

    values = column.dropna().tolist()
    if type.id == "decimal" and all(Decimal(repr(float(value))) == value for value in values):
        return column.astype(float)
    if type.id in ("hugeint", "uhugeint") and all(-(2**63) <= value < 2**63 for value in values):
        return pd.Series(column.tolist(), dtype="Int64")
    return column


def as_printed(result: duckdb.DuckDBPyRelation) -> Rows:
    """Every decimal as it is, and DuckDB's own text for dates, times, NaN and whatever else JSON
    has no value for."""
    result = result.select("*")  # which numbers the repeats of a name
    # A FLOAT goes by its text, or 0.1 would become 0.10000000149.
    columns = [
        duckdb.SQLExpression(f"#{i}").cast(_printed(type, VARCHAR)).cast(_printed(type, DOUBLE))
        for i, type in enumerate(result.types, 1)
    ]
    rows = Rows.of(result.columns, result.select(*columns).fetchall())
    inexact = (
        n for n, type in zip(result.columns, result.types, strict=True) if type.id not in SIMPLE
    )
    return Rows(
        rows.columns | {name: _nan_as_text(rows[name]) for name in inexact},
        dict.fromkeys(result.columns, ANY),
    )


def frame_of(result: duckdb.DuckDBPyRelation) -> "pd.DataFrame":
    import pandas as pd

    result = result.select("*")  # which numbers the repeats of a name
    columns, boxed = [], []
    for i, type in enumerate(result.types):
        column = duckdb.SQLExpression(f"#{i + 1}")
        if _has_wide(type):
            boxed.append(i)  # what is in a struct comes as Python's own objects
            column = duckdb.FunctionExpression("struct_pack", column.alias("v"))
        columns.append(column.alias(f"c{i}"))
    frame = result.select(*columns).df()
    for i in boxed:
        exact = pd.Series([box["v"] for box in frame[f"c{i}"]], dtype=object)
        frame[f"c{i}"] = _narrowed(exact, result.types[i])
    return frame.set_axis(result.columns, axis="columns")
