-- The hypergeometric tail in log space, exact where p would underflow. Throughout, k of n
-- draws are among m marked items of t.

CREATE MACRO log_choose(a, b) AS lgamma(a + 1) - lgamma(b + 1) - lgamma(a - b + 1);

-- ln P(X = k).
CREATE MACRO hypergeom_log_pmf(k, n, m, t) AS
    log_choose(m, k) + log_choose(t - m, n - k) - log_choose(t, n);

-- The part of −ln P(X = i) that depends on i.
CREATE MACRO hypergeom_varying(i, n, m, t) AS
    lgamma(i + 1) + lgamma(m - i + 1) + lgamma(n - i + 1) + lgamma(t - m - n + i + 1);

-- ln P(X ≥ k) for k above the mean, where the terms fall. Those more than nine standard
-- deviations and twelve steps on are below double precision. (list_reduce would be quicker,
-- but in DuckDB 1.4 and 1.5 it reads captured columns from other rows.)
CREATE MACRO hypergeom_upper_tail(k, n, m, t) AS
    hypergeom_log_pmf(k, n, m, t) + list_transform([hypergeom_varying(k, n, m, t)], lambda at_k: ln(list_sum(list_transform(
        range(k, least(n, m, k + 12 + (9 * sqrt(n::DOUBLE * m / t * (t - m) / t))::INTEGER) + 1),
        lambda i: exp(at_k - hypergeom_varying(i, n, m, t))
    ))))[1];

-- ln P(X ≥ k): the one-sided Fisher test.
CREATE MACRO hypergeom_log_tail(k, n, m, t) AS CASE
    WHEN k <= greatest(0, n + m - t) THEN 0::DOUBLE
    WHEN k > least(n, m) THEN '-inf'::DOUBLE
    WHEN k > n::DOUBLE * m / t THEN hypergeom_upper_tail(k, n, m, t)
    ELSE ln(1 - exp(hypergeom_upper_tail(n - k + 1, n, t - m, t)))
END;
