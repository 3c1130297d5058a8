INSERT INTO evaluation_stratum
SELECT $run, $test, $method, split, stratum, count(*), sum(n_true), sum(n_false), sum(information)
FROM query JOIN cell_stratum USING (cell)
GROUP BY split, stratum;

INSERT INTO evaluation_total
SELECT
    $run, $test, $method, split, stratum, score, sum(n_true), sum(n_false), sum(bits_true),
    sum(bits_false), sum(n_covered), sum(precision_change), sum(recall_change)
FROM cell_total JOIN cell_stratum USING (cell)
GROUP BY split, stratum, score
ORDER BY split, stratum;

INSERT INTO omega_total
SELECT $run, $test, $method, split, stratum, tenth, sum(n_true), sum(n_false)
FROM cell_total JOIN cell_stratum USING (cell)
GROUP BY split, stratum, tenth;
