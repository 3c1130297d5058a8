-- The rows of `enrichment`, from those of term_counts for the clusters of some runs, with each run's n_clusters.
CREATE MACRO cluster_tests(counts) AS TABLE
WITH within_cluster AS (
    SELECT * RENAME (owner AS run, set_id AS cluster, set_size AS cluster_size, q AS q_cluster)
    FROM term_tests(counts)
),
within_run AS (FROM benjamini_hochberg('within_cluster', n_clusters * n_terms, scope := run)),
claimed AS (
    SELECT
        * REPLACE (CASE WHEN NOT uses_annotations THEN q END AS q, CASE WHEN NOT uses_annotations THEN q_cluster END AS q_cluster),
        -- A permutation whose least p equals this one, but for rounding, reaches it.
        CASE
            WHEN log_p + 1e-8 >= weakest THEN 1
            WHEN least_p IS NOT NULL THEN (1 + len(list_filter(least_p, lambda own: own <= log_p + 1e-8))) / (1 + permutations)
        END AS p_fwer
    FROM within_run
    JOIN (SELECT run, dataset, uses_annotations FROM run) USING (run)
    JOIN enrichment_setting USING (run)
    LEFT JOIN (SELECT run, list(log_p) AS least_p, max(log_p) AS weakest FROM permutation_minimum GROUP BY run) USING (run)
)
SELECT
    run, cluster, term, term_name, aspect, depth, hits, cluster_size, term_size, background_size,
    fold_enrichment, p, log10_p, q, q_cluster, p_fwer,
    CASE WHEN NOT uses_annotations THEN
        CASE significance WHEN 'q' THEN q WHEN 'q_cluster' THEN q_cluster WHEN 'p_fwer' THEN p_fwer ELSE p END < alpha
        AND coalesce(p_shuffled <= 0.05, true)
    END AS significant,
    source, p_shuffled
FROM claimed
LEFT JOIN module_term USING (run, cluster, term)
JOIN term_frequency USING (dataset, term);

-- One row per (run, cluster, term) with a hit: the one-sided Fisher test of Dunn et al. (2005).
-- Pairs without a hit have p = 1. They have no row, but count as tests in q and q_cluster. A graph
-- built from annotations makes the test circular, so its runs have no q, q_cluster or p_fwer.
--   hits: Members that carry the term.
--   cluster_size: Members in the background.
--   term_size: Background proteins that carry the term.
--   background_size: Proteins in the background.
--   fold_enrichment: The share of carriers in the cluster over their share in the background.
--   p: Chance of at least this many hits. It is 0 below 1e-323: use log10_p.
--   log10_p: Its logarithm, which does not underflow.
--   q: Benjamini–Hochberg, over every test in the run.
--   q_cluster: Benjamini–Hochberg, over the cluster's tests.
--   p_fwer: Westfall–Young single-step p; NULL until permutations are run.
--   significant: q < 0.05, unless `ppidb enrich` gave the run another rule. In a run
--     of modules, p_shuffled must be at most 0.05 too.
--   p_shuffled: In a run of modules, the share of shuffles in which some module was as enriched for the term; for
--     a list's modules, the share of random lists in which any term was as enriched. NULL in other runs.
CREATE VIEW enrichment AS
WITH member AS (SELECT run AS owner, cluster AS set_id, cluster_size AS set_size, protein, symbol FROM tested_member),
carrier AS (SELECT run AS owner, protein, term FROM background_term),
testable AS (SELECT run AS owner, * EXCLUDE (run) FROM tested_term),
counted AS (
    SELECT * EXCLUDE (genes)
    FROM term_counts('member', 'carrier', 'testable') JOIN (SELECT run AS owner, n_clusters FROM tested_run) USING (owner)
)
FROM cluster_tests('counted');

-- A p as it is printed and exported: NULL for the clusters of a carried network. The views keep it, to order terms by.
CREATE MACRO unless_carried(p, run_name) AS CASE WHEN NOT (
    (SELECT uses_annotations FROM run WHERE run = run_name)
    AND (SELECT edges FROM transferred_parts((SELECT dataset FROM run WHERE run = run_name)))
) THEN p END;
