import math

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.special import log_ndtr, logsumexp
from scipy.stats import hypergeom


@st.composite
def tables(draw):
    total = draw(st.integers(1, draw(st.sampled_from([12, 300, 100_000]))))
    drawn, marked = draw(st.integers(0, total)), draw(st.integers(0, total))
    near_mean = min(drawn, marked, round(drawn * marked / total) + draw(st.integers(0, 5)))
    return (
        draw(st.one_of(st.just(near_mean), st.integers(0, min(drawn, marked)))),
        drawn,
        marked,
        total,
    )


@settings(max_examples=200)
@given(tables())
def test_the_tail_agrees_with_scipy(memory, table):
    k, n, m, t = table
    found = memory.value(f"SELECT hypergeom_log_tail({k}, {n}, {m}, {t})")
    expected = logsumexp(hypergeom.logpmf(range(k, min(n, m) + 1), t, m, n))
    assert found == pytest.approx(expected, abs=1e-9)


def test_the_tail_does_not_underflow(memory):
    assert math.exp(memory.value("SELECT hypergeom_log_tail(20, 20, 20, 6000)")) == pytest.approx(
        6.87e-58, rel=1e-3, abs=0
    )
    assert memory.value("SELECT hypergeom_log_tail(200, 200, 200, 6000) / ln(10)") == pytest.approx(
        -379.28, abs=0.005
    )


def test_more_hits_than_possible_have_no_chance(memory):
    assert memory.value("SELECT hypergeom_log_tail(4, 3, 10, 20)") == -math.inf


@given(st.one_of(st.floats(0, 4), st.floats(0, 200)))
@example(1.5)
@example(1.4999999)
def test_erfc_agrees_with_scipy(memory, x):
    expected = math.log(2) + log_ndtr(-x * math.sqrt(2))
    assert memory.value("SELECT log_erfc($x::DOUBLE)", x=x) == pytest.approx(
        expected, abs=1e-11, rel=1e-13
    )
