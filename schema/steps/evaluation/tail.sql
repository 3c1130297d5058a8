-- A learned method drops its lowest scores. Those pairs rank below the rest, by the prior's score less 1.
-- They enter the curves that pool all pairs, and no measure that goes query by query.
INSERT INTO pool_total (
    pool, score, n_true, n_false, bits_true, bits_false, n_covered, precision_change, recall_change
)
WITH
hidden AS (SELECT protein, fold FROM evaluation_fold WHERE run = $run AND $heldout),
own AS MATERIALIZED (
    SELECT protein, pool, coalesce(hidden.fold, 0) AS fold, unnest(aspects) AS aspect
    FROM query LEFT JOIN hidden USING (protein)
),
settled AS (
    SELECT pool, fold, term, count(*) FILTER (is_true) AS n_true, count(*) AS n_settled
    FROM (
        SELECT protein, term, special.is_true AND score_if_new IS NULL AS is_true
        FROM special FULL JOIN (SELECT ballot AS protein, term, score_if_new FROM scored) USING (protein, term)
    )
    JOIN vocabulary USING (term)
    JOIN own USING (protein, aspect)
    GROUP BY ALL
),
prior AS (
    SELECT fold, term, aspect, (n_proteins - coalesce(n_hidden, 0)) / (n_voters + 1) AS share
    FROM vocabulary
    CROSS JOIN (
        SELECT fold, (SELECT count(*) FROM protein WHERE dataset = $dataset AND n_informative > 0) - count(protein) AS n_voters
        FROM (SELECT DISTINCT fold FROM own) LEFT JOIN hidden USING (fold)
        GROUP BY fold
    )
    LEFT JOIN (SELECT fold, term, count(*) AS n_hidden FROM hidden JOIN special USING (protein) GROUP BY ALL)
        USING (fold, term)
)
SELECT
    pool, share - 1, sum(coalesce(n_true, 0)) AS right_pairs,
    sum(n - coalesce(n_settled, 0)) AS wrong_pairs, 0, 0, 0, 0, 0
FROM (SELECT pool, fold, aspect, count(*) AS n FROM own GROUP BY ALL)
JOIN prior USING (fold, aspect)
LEFT JOIN settled USING (pool, fold, term)
WHERE share > 0
GROUP BY pool, share
HAVING right_pairs + wrong_pairs > 0;
