-- Add up one part of the queries. A query's terms are never listed one by one: it takes its voter set's
-- count at each score, and moves only the terms in annotated_pair.
CREATE OR REPLACE TEMP TABLE own AS
SELECT id, protein, s, unnest(aspects) AS a FROM query JOIN target USING (protein) WHERE part = $part;

CREATE OR REPLACE TEMP TABLE level AS
WITH own_annotated AS (FROM annotated_pair_score JOIN own USING (protein, a))
SELECT
    id, score, sum(n_true)::INTEGER AS n_true, sum(n)::INTEGER AS n,
    sum(bits_true) AS bits_true, sum(bits_false) AS bits_false
FROM (
    SELECT id, score, 0 AS n_true, n, 0::DOUBLE AS bits_true, bits AS bits_false
    FROM own JOIN score_histogram USING (s, a)
    UNION ALL
    SELECT id, score_if_new, 0, -1, 0, -bits FROM own_annotated WHERE score_if_new > 0
    UNION ALL
    SELECT id, score_if_true, 1, 1, bits, 0 FROM own_annotated WHERE is_true AND score_if_true > 0
)
GROUP BY id, score
HAVING sum(n) > 0;

-- Scaled scores are divided by the protein's highest in any aspect.
CREATE OR REPLACE TEMP TABLE own AS
SELECT id, pool, n_true AS to_find, max(best) OVER (PARTITION BY protein) AS highest
FROM query JOIN (SELECT id, max(score) AS best FROM level GROUP BY id) USING (id);

INSERT INTO pool_total
WITH running AS (
    SELECT *, sum(n_true::DOUBLE) OVER falling AS found, sum(n::DOUBLE) OVER falling AS predicted
    FROM level
    WINDOW falling AS (PARTITION BY id ORDER BY score DESC ROWS UNBOUNDED PRECEDING)
)
SELECT
    pool,
    CASE WHEN $scaled THEN score / highest ELSE score END AS final_score,
    greatest(ceil(10 * score / highest - 1e-9) - 1, 0)::INTEGER AS tenth,
    sum(n_true),
    sum(n - n_true),
    sum(bits_true),
    sum(bits_false),
    sum((predicted = n)::INTEGER),
    sum(found / predicted - (found - n_true) / greatest(predicted - n, 1)),
    sum(n_true / to_find)
FROM running JOIN own USING (id)
GROUP BY pool, final_score, tenth;
