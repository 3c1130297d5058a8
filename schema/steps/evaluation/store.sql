INSERT INTO evaluation_stratum (
    run, test, method, split, stratum, n_queries, n_true, n_false, information
)
SELECT $run, $test, $method, split, stratum, count(*), sum(n_true), sum(n_false), sum(information)
FROM query JOIN pool_stratum USING (pool)
GROUP BY split, stratum;

INSERT INTO evaluation_total (
    run, test, method, split, stratum, score, n_true, n_false, information_true, information_false,
    n_covered, precision_change, recall_change
)
SELECT
    $run, $test, $method, split, stratum, score, sum(n_true), sum(n_false), sum(bits_true),
    sum(bits_false), sum(n_covered), sum(precision_change), sum(recall_change)
FROM pool_total JOIN pool_stratum USING (pool)
GROUP BY split, stratum, score
ORDER BY split, stratum;

INSERT INTO omega_total (run, test, method, split, stratum, tenth, n_true, n_false)
SELECT $run, $test, $method, split, stratum, tenth, sum(n_true), sum(n_false)
FROM pool_total JOIN pool_stratum USING (pool)
WHERE score > 0
GROUP BY split, stratum, tenth;
