"""Values in the compact form in which the page holds them."""

import base64
import gzip
import json
import math
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from ppidb.algorithms.graphs.graph import Ints


def shortened(value: Any) -> Any:
    """A number to the precision that the page has use for. JSON has no infinity."""
    if isinstance(value, float):
        return float(f"{value:.5g}") if math.isfinite(value) else None
    if isinstance(value, dict):
        return {name: shortened(own) for name, own in value.items()}
    if isinstance(value, list):
        return list(map(shortened, value))
    return float(value) if isinstance(value, Decimal) else value  # a sum of integers


def by_column(table: pa.Table) -> dict[str, list[Any]]:
    """With fractions shortened, which is done once for each distinct value."""
    columns = table.to_pydict()
    for name, values in columns.items():
        if pa.types.is_floating(table[name].type):
            short = {value: shortened(value) for value in set(values)}
            columns[name] = [short[value] for value in values]
    return columns


def gaps(n_rows: int, rows: Ints, columns: Ints) -> list[list[int]]:
    """Each row's columns, as steps from one to the next, which compress well."""
    width = int(columns.max(initial=0)) + 1
    rows, columns = np.divmod(np.sort(rows.astype(np.int64) * width + columns), width)
    steps = np.where(np.diff(rows, prepend=-1), columns, np.diff(columns, prepend=0)).tolist()
    return [steps[a:b] for a, b in pairwise(np.searchsorted(rows, np.arange(n_rows + 1)).tolist())]


def packed(data: Any) -> str:
    """Compressed JSON in base 64, in which no name can pass for markup."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False, check_circular=False)
    return base64.b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()
