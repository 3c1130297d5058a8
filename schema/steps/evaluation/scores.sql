-- One method's scores, by voter set, which gets the number s. A learned method has one for each protein.
CREATE OR REPLACE TEMP TABLE target AS
SELECT *, (dense_rank() OVER (ORDER BY voter_set))::INTEGER AS s
FROM (
    SELECT protein, voter_set FROM protein_voter_set WHERE run = $run AND method = $method AND heldout = $heldout
    UNION ALL
    SELECT DISTINCT protein, protein FROM query WHERE $method NOT IN (SELECT method FROM vote_method)
);

CREATE OR REPLACE TEMP TABLE scored AS
SELECT s, t, a, bits, score_if_new, score_if_true
FROM (
    SELECT voter_set, term, score_if_new, CASE WHEN $heldout THEN score_if_known ELSE score_if_new END AS score_if_true
    FROM voter_set_score
    WHERE run = $run AND method = $method AND heldout = $heldout
    UNION ALL
    SELECT protein, term, score, score
    FROM model_score
    WHERE dataset = $dataset AND method = $method AND folds = $folds AND seed = $seed
)
JOIN (SELECT DISTINCT voter_set, s FROM target) USING (voter_set)
JOIN vocabulary USING (term);

-- How many of a voter set's terms have each score, were they all false.
CREATE OR REPLACE TEMP TABLE score_histogram AS
SELECT s, a, score_if_new AS score, count(*)::INTEGER AS n, sum(bits) AS bits
FROM scored
WHERE score_if_new > 0
GROUP BY s, a, score_if_new;

-- In two steps, or the planner pairs every protein with every voter set that has its term.
CREATE OR REPLACE TEMP TABLE annotated_pair_score AS SELECT protein, s, t, is_true FROM annotated_pair JOIN target USING (protein);
CREATE OR REPLACE TEMP TABLE annotated_pair_score AS
SELECT protein, t, a, is_true, bits, score_if_new, score_if_true
FROM scored JOIN annotated_pair_score USING (s, t);

CREATE OR REPLACE TEMP TABLE pool_total (
    pool INTEGER, score DOUBLE, tenth INTEGER, n_true BIGINT, n_false BIGINT, bits_true DOUBLE,
    bits_false DOUBLE, n_covered BIGINT, precision_change DOUBLE, recall_change DOUBLE
);
