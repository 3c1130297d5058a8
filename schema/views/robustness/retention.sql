-- One row per (run, condition, cluster): how well each of the run's clusters of two or more holds.
--   stability: Mean retention: the largest share of its members within one new cluster; in a
--     hierarchy, the highest Jaccard index.
--   share_intact: Share of replicates that keep all its members together.
--   share_recognisable: Share that keep at least 80% together.
CREATE VIEW cluster_stability AS
SELECT
    run,
    condition,
    cluster,
    avg(retention) AS stability,
    avg((retention = 1)::INTEGER) AS share_intact,
    avg((retention >= 0.8)::INTEGER) AS share_recognisable
FROM cluster_retention
WHERE reference = 'original'
GROUP BY run, condition, cluster;

-- One row per (run, reference, condition): how many of the reference's clusters survive.
--   n_clusters: Reference clusters with two or more members left.
--   intact: Mean number with all members together.
--   intact_sd: Its standard deviation.
--   recognisable: Mean number with at least 80% together, the intact ones included.
--   recognisable_sd: Its standard deviation.
CREATE VIEW retention_summary AS
SELECT
    run,
    reference,
    condition,
    max(n) AS n_clusters,
    avg(n_intact) AS intact,
    stddev_samp(n_intact) AS intact_sd,
    avg(n_recognisable) AS recognisable,
    stddev_samp(n_recognisable) AS recognisable_sd
FROM (
    SELECT
        run, reference, condition, count(*) AS n,
        count(*) FILTER (retention = 1) AS n_intact,
        count(*) FILTER (retention >= 0.8) AS n_recognisable
    FROM cluster_retention
    GROUP BY run, reference, condition, replicate
)
GROUP BY run, reference, condition;
