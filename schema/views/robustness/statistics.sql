-- One row per (run, condition, statistic): a column of run_size or run_summary under perturbation.
-- The original's are the run's own. The others lose their term statistics when the run's enrichment
-- settings change, until `perturb` is repeated.
--   statistic: The column's name.
--   replicates: Reclusterings in which it is defined.
--   mean: Its mean.
--   sd: Its standard deviation; NULL for one replicate.
CREATE VIEW perturbation_summary AS
SELECT run, condition, key AS statistic, count(value) AS replicates, avg(value) AS mean, stddev_samp(value) AS sd
FROM (
    SELECT run, condition, unnest(map_entries(statistics), recursive := true)
    FROM perturbation_replicate
    WHERE condition <> 'original'
    UNION ALL
    SELECT run, 'original', statistic, value FROM run_statistic SEMI JOIN perturbation USING (run)
)
GROUP BY run, condition, key;
