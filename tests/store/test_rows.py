import numpy as np
import pandas as pd

from ppidb.store.rows import Rows

QUERY = """
    SELECT
        i::INTEGER AS small, nullif(i, 1) AS holed, i > 0 AS flag, nullif(i, 1) > 0 AS holed_flag,
        nullif(i, 1) / 2 AS share, 0.0::DOUBLE / i AS undefined, 0.25 AS decimal,
        sum(i) OVER () AS total, nullif('a' || i, 'a1') AS text, if(i = 1, NULL, ['a']) AS names,
        [1, 2] AS numbers, TIMESTAMP '2020-01-02 03:04:05' AS moment
    FROM range(3) t(i)"""


def test_a_frame_is_what_duckdb_would_give(memory):
    ours, theirs = memory.result(QUERY).frame(), memory.frame(QUERY)
    pd.testing.assert_frame_equal(ours, theirs)
    assert isinstance(ours["names"][0], np.ndarray)
    assert ours["numbers"][0].dtype == theirs["numbers"][0].dtype


def test_an_empty_frame_has_the_same_types(memory):
    empty = f"{QUERY} LIMIT 0"
    pd.testing.assert_frame_equal(memory.result(empty).frame(), memory.frame(empty))


def test_null_passes_no_test_but_has_a_group():
    rows = Rows.of(["a", "b"], [(2, "x"), (None, None), (0, "x")])
    assert list(rows.where("a", lambda a: a < 1)) == [{"a": 0, "b": "x"}]
    assert {b: own["a"] for b, own in rows.groups("b").items()} == {"x": [2, 0], None: [None]}
