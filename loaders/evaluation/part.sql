-- Add up one part of the queries. A query's terms are never listed one by one: it takes its ballot's
-- count at each score, and moves only its own special terms.
INSERT INTO cell_total
WITH
own AS MATERIALIZED (SELECT id, protein, aspect, ballot FROM query JOIN subject USING (protein) WHERE part = $part),
own_special AS MATERIALIZED (
    SELECT id, is_true, bits, score_if_new, score_if_true
    FROM special_score JOIN own USING (protein)
    WHERE own.aspect IN ('all', special_score.aspect)
),
level AS (
    SELECT
        id, score, sum(n_true)::INTEGER AS n_true, sum(n_false)::INTEGER AS n_false,
        sum(bits_true) AS bits_true, sum(bits_false) AS bits_false
    FROM (
        SELECT id, score, 0 AS n_true, n AS n_false, 0::DOUBLE AS bits_true, bits AS bits_false
        FROM own JOIN ballot_level USING (ballot, aspect)
        UNION ALL
        SELECT id, score_if_new, 0, -1, 0, -bits FROM own_special WHERE score_if_new > 0
        UNION ALL
        SELECT id, score_if_true, 1, 0, bits, 0 FROM own_special WHERE is_true AND score_if_true > 0
    )
    GROUP BY id, score
    HAVING sum(n_true) + sum(n_false) > 0
),
running AS (
    SELECT
        *,
        sum(n_true) OVER falling::BIGINT AS found,
        sum(n_true + n_false) OVER falling::BIGINT AS predicted,
        first(score) OVER falling AS best
    FROM level
    WINDOW falling AS (PARTITION BY id ORDER BY score DESC ROWS UNBOUNDED PRECEDING)
),
-- Scaled scores are divided by the protein's highest in any aspect.
highest AS (
    SELECT protein, max(best) AS highest FROM running JOIN own USING (id) GROUP BY protein
)
SELECT
    cell,
    CASE WHEN $scaled THEN score / highest ELSE score END AS final_score,
    greatest(ceil(10 * score / highest - 1e-9) - 1, 0) AS tenth,
    sum(running.n_true),
    sum(running.n_false),
    sum(bits_true),
    sum(bits_false),
    count(*) FILTER (score = best),
    sum(found / predicted - CASE WHEN score = best THEN 0
        ELSE (found - running.n_true) / (predicted - running.n_true - running.n_false) END),
    sum(running.n_true / query.n_true)
FROM running JOIN (query JOIN highest USING (protein)) USING (id)
GROUP BY cell, final_score, tenth;
