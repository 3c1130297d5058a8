-- What is significant in $runs, for the listings that need no other test.
-- Reads: the views of their backgrounds.
-- Makes: found_term, found_total.
CREATE OR REPLACE TEMP TABLE own_member AS FROM tested_member WHERE list_contains($runs, run);

CREATE OR REPLACE TEMP TABLE own_count AS
WITH member AS (SELECT run AS owner, cluster AS set_id, cluster_size AS set_size, protein, symbol FROM own_member),
carrier AS (SELECT run AS owner, protein, term FROM member_terms('own_member')),
testable AS (SELECT run AS owner, * EXCLUDE (run) FROM tested_term WHERE list_contains($runs, run))
SELECT * EXCLUDE (genes) FROM term_counts('member', 'carrier', 'testable');

-- 1. Most counts need no test. If r of a family's m tests have a hit, a p over r ÷ m has q = 1 and affects no other q,
-- just like a test without a row. Permutations and circular runs have other uses for such a p.
CREATE OR REPLACE TEMP TABLE own_limit AS
SELECT owner, set_id, n_clusters, CASE WHEN permutations > 0 OR uses_annotations THEN 1 ELSE ln(greatest(
    with_hit, sum(with_hit) OVER (PARTITION BY owner) / n_clusters, if(significance = 'p', alpha, 0)
)) + 1e-6 END AS most_log_p
FROM (SELECT owner, set_id, count(*) / any_value(n_terms) AS with_hit FROM own_count GROUP BY owner, set_id)
JOIN (
    SELECT run AS owner, n_clusters, uses_annotations, permutations, significance, alpha
    FROM (FROM tested_run WHERE list_contains($runs, run)) JOIN run USING (run) JOIN enrichment_setting USING (run)
) USING (owner);

-- 2. The chance of exactly so many hits is cheaper than p, and no higher.
CREATE OR REPLACE TEMP TABLE own_test AS
WITH counted AS (
    SELECT * EXCLUDE (most_log_p) FROM own_count JOIN own_limit USING (owner, set_id)
    WHERE hypergeom_log_pmf(hits, set_size, term_size, background_size) < most_log_p
)
SELECT * EXCLUDE (term_name, aspect, source, p_shuffled) FROM cluster_tests('counted')
WHERE significant IS NOT FALSE OR p_fwer IS NOT NULL;

INSERT INTO found_term BY NAME
SELECT * EXCLUDE (significant, depth) FROM own_test WHERE significant OR q IS NULL AND hits >= 2 ORDER BY run, cluster;

INSERT INTO found_total (run, n_significant, n_enriched, mean_depth, p_overall)
SELECT
    run,
    count(*) FILTER (significant),
    count(DISTINCT cluster) FILTER (significant),
    sum(hits * depth) FILTER (significant) / sum(hits) FILTER (significant),
    min(p_fwer)
FROM run LEFT JOIN own_test USING (run)
WHERE run IN (SELECT owner FROM own_limit) AND NOT uses_annotations
GROUP BY run;
