-- One row per (run, region): a part of a large network, by which to find one's way among its clusters. It is
-- no finding, and has no FDR.
--   size: Number of proteins.
--   name: Its label; or else, in square brackets, the three members with the most partners.
--   label: The name of its most significant term; NULL without one.
--   n_clusters: Clusters that lie mostly within it.
--   term: That term.
--   hits: Members that carry it.
--   p_fwer: Its one-sided Fisher p, times the number of pairs of a region and a term (Bonferroni). NULL where a test would be circular.
CREATE VIEW region AS
SELECT
    run, region, size,
    coalesce(term_name, '[' || array_to_string(leaders, ', ') || ', …]') AS name,
    term_name AS label,
    coalesce(n_clusters, 0) AS n_clusters,
    term, hits, if(run IN (SELECT run FROM run WHERE uses_annotations), NULL, p_fwer) AS p_fwer
FROM (
    SELECT run, region, count(*) AS size, list(symbol ORDER BY degree DESC, symbol)[:3] AS leaders
    FROM region_member JOIN run USING (run) JOIN protein USING (dataset, protein)
    GROUP BY run, region
)
LEFT JOIN (SELECT run, region, count(*) AS n_clusters FROM cluster WHERE size > 1 GROUP BY run, region) USING (run, region)
LEFT JOIN region_label USING (run, region);

-- `ppidb clusters`: the regions, which it prints first.
CREATE MACRO regions(run_name) AS TABLE
SELECT * EXCLUDE (run) FROM region WHERE run = run_name ORDER BY region;
