-- The rows that `predict` would have listed with the annotations rolled back, and whether today's
-- confirm them. `chance` is the share that gained the term of the proteins that lacked it, among
-- those that were as known or unknown.
CREATE MACRO back_test_rows(run_name, method_name, min_score, per_protein, aspect_name, only_unknown) AS TABLE
WITH
earlier AS MATERIALIZED (SELECT protein, term FROM carried_terms(run_name, past := true)),
gained AS MATERIALIZED (SELECT protein, term FROM carried_terms(run_name) ANTI JOIN earlier USING (protein, term)),
member AS MATERIALIZED (
    SELECT protein, protein IN (FROM known_proteins(run_name, past := true)) AS known
    FROM matched_proteins(run_name, past := true)
),
by_term AS (
    SELECT term, known, n_gained / (n - coalesce(n_had, 0)) AS share
    FROM (SELECT term, known, count(*) AS n_gained FROM gained JOIN member USING (protein) GROUP BY ALL)
    JOIN (SELECT known, count(*) AS n FROM member GROUP BY known) USING (known)
    LEFT JOIN (SELECT term, known, count(*) AS n_had FROM earlier JOIN member USING (protein) GROUP BY ALL)
        USING (term, known)
)
SELECT protein, term, aspect, known, score, is_gained IS NOT NULL AS confirmed, coalesce(share, 0) AS chance
FROM listed_terms(run_name, method_name, min_score, per_protein, aspect_name, only_unknown, true)
SEMI JOIN member USING (protein)
LEFT JOIN (SELECT *, true AS is_gained FROM gained) USING (protein, term)
LEFT JOIN by_term USING (term, known);

-- An end of Wilson's 95% interval of a share p of n trials: side is -1 or 1.
CREATE MACRO wilson_limit(p, n, side) AS
    least(greatest((p * n + 1.9207 + side * 1.96 * sqrt(p * (1 - p) * n + 0.9604)) / (n + 3.8415), 0), 1);

-- How often the back-test's rows of each kind were confirmed. A kind is a band of scores, an aspect,
-- and whether the protein is known.
--
-- One with fewer than 100 rows, or than 30 proteins, takes in the other aspects, and then one lower band
-- after another; failing that, it has no rate. For the interval, the number of rows is lowered as
-- far as one protein's rows succeed or fail together.
CREATE MACRO back_test_rates(run_name, method_name, min_score, per_protein, aspect_name, only_unknown) AS TABLE
WITH
band(score_from, score_below) AS (VALUES (0::DOUBLE, 0.1::DOUBLE), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 'inf')),
own_aspect AS MATERIALIZED (SELECT DISTINCT aspect FROM term_frequency JOIN run USING (dataset) WHERE run = run_name),
-- A pool is a band in one aspect; or, in all of them, the bands from a lower one up to it.
pool AS MATERIALIZED (
    SELECT *, (row_number() OVER ())::INTEGER AS pool
    FROM (
        SELECT aspect AS pooled_aspect, band.*, score_from AS pooled_from FROM own_aspect CROSS JOIN band
        UNION ALL
        SELECT NULL, band.*, lowest.score_from FROM band JOIN band lowest ON lowest.score_from <= band.score_from
    )
),
pooled AS (
    SELECT aspect, band.score_from AS own_from, pool
    FROM own_aspect CROSS JOIN band
    JOIN pool ON aspect = coalesce(pooled_aspect, aspect) AND band.score_from BETWEEN pooled_from AND pool.score_from
),
by_protein AS (
    SELECT known, pool, protein, count(*) AS n, sum(confirmed::INTEGER)::BIGINT AS k, sum(chance) AS expected
    FROM (
        SELECT tested.*, score_from AS own_from
        FROM back_test_rows(run_name, method_name, min_score, per_protein, aspect_name, only_unknown) tested
        JOIN band ON score >= score_from AND score < score_below
    )
    JOIN pooled USING (aspect, own_from)
    GROUP BY known, pool, protein
),
counted AS (
    SELECT
        known, pool, sum(n)::BIGINT AS n_tested, sum(k)::BIGINT AS n_confirmed, count(*) AS n_proteins,
        n_confirmed / n_tested AS p, round(sum(expected) / n_tested, 10) AS share_by_chance,
        sum(k * k) - 2 * p * sum(k * n) + p * p * sum(n * n) AS scatter,
        -- Where all rows agree there is no scatter to go by, and a protein counts once.
        CASE WHEN p IN (0, 1) THEN n_proteins
            ELSE n_tested / greatest(scatter / (n_tested * p * (1 - p)), 1) END AS n_effective
    FROM by_protein
    GROUP BY known, pool
    HAVING n_tested >= 100 AND n_proteins >= 30
)
SELECT
    known, aspect, score_from, score_below, pooled_from, pooled_aspect IS NULL AS all_aspects, n_tested, n_confirmed,
    p AS share_right,
    wilson_limit(p, n_effective, -1) AS share_low, wilson_limit(p, n_effective, 1) AS share_high, share_by_chance
FROM counted JOIN pool USING (pool) JOIN own_aspect ON aspect = coalesce(pooled_aspect, aspect)
QUALIFY row_number() OVER (PARTITION BY known, aspect, score_from ORDER BY all_aspects, pooled_from DESC) = 1;

-- The same rates, from model_rate if it has them. They are then counted for no run, which takes no time.
CREATE MACRO rates_for(run_name, method_name, least_score, most_terms, aspect_name, unknown_only) AS TABLE
WITH stored AS MATERIALIZED (
    FROM model_rate SEMI JOIN (FROM run WHERE run = run_name) USING (dataset)
    WHERE method = method_name AND min_score = least_score AND per_protein = most_terms
        AND only_unknown = unknown_only AND aspect_name IS NULL
),
uncounted AS MATERIALIZED (SELECT if(count(*) = 0, run_name, NULL) AS name FROM stored)
SELECT known, aspect, score_from, score_below, n_tested, share_right, share_low, share_high, share_by_chance FROM stored
UNION ALL
SELECT known, aspect, score_from, score_below, n_tested, share_right, share_low, share_high, share_by_chance
FROM back_test_rates((SELECT name FROM uncounted), method_name, least_score, most_terms, aspect_name, unknown_only);

-- The period that a method's back-test on a run stands for, or else what stands in its way.
CREATE MACRO back_test_basis(run_name, method_name) AS TABLE
SELECT period, CASE
    WHEN uses_annotations AND method_name IN (SELECT method FROM vote_method WHERE voters_from = 'cluster')
        THEN 'the clusters were built from today''s annotations, so they cannot be rolled back'
    WHEN obstacle IS NOT NULL THEN obstacle
    WHEN NOT EXISTS (FROM vote_back_test WHERE run = run_name AND method = method_name)
        AND dataset NOT IN (SELECT dataset FROM model_fit WHERE method = method_name AND beats_prior IS NOT NULL)
        THEN 'no back-test is stored; `ppidb predict` makes one'
END AS obstacle
FROM run LEFT JOIN roll_back USING (dataset)
WHERE run = run_name;
