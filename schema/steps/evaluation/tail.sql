-- A learned method drops its lowest scores. Those pairs rank below the rest, by the prior's score less 1.
-- They enter the curves that pool all pairs, and no measure that goes query by query.
INSERT INTO pool_total (
    pool, score, n_true, n_false, bits_true, bits_false, n_covered, precision_change, recall_change
)
WITH
hidden AS (SELECT protein, fold FROM evaluation_fold WHERE run = $run AND $heldout),
-- A protein's pairs in an aspect count towards its pool for all aspects, and any for that one.
own AS MATERIALIZED (
    SELECT protein, s, coalesce(hidden.fold, 0) AS fold, a, min(pool) AS pool, nullif(max(pool), min(pool)) AS other_pool
    FROM (SELECT protein, pool, unnest(aspects) AS a FROM query) JOIN target USING (protein) LEFT JOIN hidden USING (protein)
    GROUP BY protein, s, hidden.fold, a
),
prior AS MATERIALIZED (
    SELECT fold, t, a, (n_proteins - coalesce(n_hidden, 0)) / (n_voters + 1) AS share
    FROM vocabulary
    CROSS JOIN (
        SELECT fold, (SELECT count(*) FROM protein WHERE dataset = $dataset AND n_informative > 0) - count(protein) AS n_voters
        FROM (SELECT DISTINCT fold FROM own) LEFT JOIN hidden USING (fold)
        GROUP BY fold
    )
    LEFT JOIN (SELECT fold, t, count(*) AS n_hidden FROM hidden JOIN annotated_pair USING (protein) GROUP BY ALL)
        USING (fold, t)
    WHERE share > 0
),
-- Every pair starts as a wrong one, and those that are scored or annotated are taken off.
counted_elsewhere AS (
    SELECT pool, other_pool, fold, t, is_true
    FROM (
        SELECT s, t, a, false AS is_true FROM scored
        UNION ALL
        SELECT s, t, a, is_true FROM (FROM annotated_pair ANTI JOIN annotated_pair_score USING (protein, t)) JOIN target USING (protein)
    )
    JOIN own USING (s, a)
),
counted AS (
    SELECT pool, other_pool, share, 0 AS n_true, n * n_terms AS n_false
    FROM (SELECT pool, other_pool, fold, a, count(*) AS n FROM own GROUP BY ALL)
    JOIN (SELECT fold, a, share, count(*) AS n_terms FROM prior GROUP BY ALL) USING (fold, a)
    UNION ALL
    SELECT pool, other_pool, share, count(*) FILTER (is_true), -count(*)
    FROM counted_elsewhere LEFT JOIN prior USING (fold, t)
    GROUP BY pool, other_pool, share
)
SELECT pool, share - 1, sum(n_true) AS right_pairs, sum(n_false) AS wrong_pairs, 0, 0, 0, 0, 0
FROM (SELECT unnest([pool, other_pool]) AS pool, share, n_true, n_false FROM counted)
WHERE pool IS NOT NULL AND share IS NOT NULL
GROUP BY pool, share
HAVING right_pairs + wrong_pairs > 0;
