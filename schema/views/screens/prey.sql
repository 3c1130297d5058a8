CREATE MACRO default_condition() AS 'default';

-- One row per (dataset, bait, condition, prey) that passes the dataset's filters, the bait itself aside.
--   bait_protein: The bait's protein.
--   prey_symbol: The prey's gene symbol.
--   score: The row's score.
--   known: The reference network reports the pair; NULL until `baits --known` gives one.
CREATE VIEW bait_prey AS
SELECT
    dataset, bait, condition, prey, symbol AS prey_symbol, score, bfdr, spectral_count, fold_change,
    CASE WHEN dataset IN (SELECT name FROM catalog WHERE kind = 'reference') THEN is_known IS TRUE END AS known,
    replicates, network, bait_protein
FROM (
    SELECT *, least(prey, bait_protein) AS protein_a, greatest(prey, bait_protein) AS protein_b
    FROM pull_down
    JOIN (SELECT DISTINCT dataset, bait, protein AS bait_protein FROM bait) USING (dataset, bait)
    WHERE outcome = 'passed' AND prey <> bait_protein
)
JOIN (SELECT dataset, protein AS prey, symbol FROM detected_protein) USING (dataset, prey)
LEFT JOIN (SELECT *, true AS is_known FROM known_pair) USING (dataset, protein_a, protein_b);

-- One row per (run, bait, condition, cluster) of two or more that holds a prey of the bait. There is no
-- test, since the bait's own edges helped to make the cluster.
--   shared: The bait's prey in the cluster.
--   size: Proteins in the cluster.
--   n_homed: Those of the prey whose home it is.
--   has_bait: The bait is a member too.
--   prey: Their symbols.
CREATE VIEW bait_cluster AS
SELECT
    run, bait, condition, cluster, count(*) AS shared, size, count(*) FILTER (cluster = home) AS n_homed,
    bool_or(has_bait) IS TRUE AS has_bait, list(prey_symbol ORDER BY prey_symbol) AS prey
FROM bait_prey
JOIN run USING (dataset)
JOIN (SELECT run, cluster, protein AS prey FROM cluster_member) USING (run, prey)
JOIN (SELECT run, protein AS prey, cluster AS home FROM protein_cluster) USING (run, prey)
JOIN cluster USING (run, cluster)
LEFT JOIN (SELECT run, cluster, protein AS bait_protein, true AS has_bait FROM cluster_member)
    USING (run, cluster, bait_protein)
WHERE size > 1
GROUP BY run, bait, condition, cluster, size;
