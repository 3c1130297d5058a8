-- ln erfc(x) for x ≥ 0, to double precision. Below 1.5 it sums the power series of erf. From there
-- it applies the trapezoid rule, with step 1/4, to erfc(x) = (x/π) e^(−x²) ∫ e^(−t²)/(t²+x²) dt.
CREATE MACRO log_erfc(x) AS CASE
    WHEN x <= 0 THEN 0::DOUBLE
    WHEN x < 1.5 THEN ln(1 - list_sum(list_transform(
        range(40), lambda n: exp((2 * n + 1) * ln(x) - lgamma(n + 1.5) - x * x)
    )))
    ELSE -x * x + ln(x / pi() / 4 * list_sum(list_transform(
        range(-28, 29), lambda n: exp(-(n * n / 16)) / (n * n / 16 + x * x)
    )))
END;
