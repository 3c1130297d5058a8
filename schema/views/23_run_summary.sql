-- One row per (run): its clusters by size, as Dunn et al. (2005) report them.
--   n_proteins: Proteins in the dataset.
--   n_clusters: Clusters of two or more.
--   mean_size: Their mean size.
--   largest: Size of the largest cluster.
--   largest_share: That over n_proteins.
--   singletons: Clusters of one.
--   singleton_share: That over n_proteins.
--   size_2_5: Clusters of 2 to 5 proteins.
--   size_6_20: Clusters of 6 to 20.
--   size_21_50: Clusters of 21 to 50.
--   size_51_200: Clusters of 51 to 200.
--   size_over_200: Larger clusters.
CREATE VIEW run_size AS
SELECT
    run,
    n_proteins,
    count(*) FILTER (size > 1) AS n_clusters,
    avg(size) FILTER (size > 1) AS mean_size,
    max(size) AS largest,
    largest / n_proteins AS largest_share,
    count(*) FILTER (size = 1) AS singletons,
    singletons / n_proteins AS singleton_share,
    count(*) FILTER (size BETWEEN 2 AND 5) AS size_2_5,
    count(*) FILTER (size BETWEEN 6 AND 20) AS size_6_20,
    count(*) FILTER (size BETWEEN 21 AND 50) AS size_21_50,
    count(*) FILTER (size BETWEEN 51 AND 200) AS size_51_200,
    count(*) FILTER (size > 200) AS size_over_200
FROM cluster
JOIN (SELECT run, count(DISTINCT protein) AS n_proteins FROM cluster_member GROUP BY run) USING (run)
GROUP BY run, n_proteins;

-- One row per (run): the size and GO statistics of Dunn et al. (2005). The GO columns are NULL
-- without annotations, and where significance would be circular.
--   n_proteins: Proteins in the dataset.
--   n_clusters: Clusters of two or more.
--   mean_size: Their mean size.
--   largest: Size of the largest cluster.
--   largest_share: That over n_proteins.
--   singletons: Clusters of one.
--   singleton_share: That over n_proteins.
--   n_significant: Significant pairs of a cluster and a term.
--   terms_per_cluster: That over n_clusters.
--   terms_per_protein: That over the proteins in clusters of two or more.
--   mean_depth: Mean depth over each member and each significant term that it carries.
--   clusters_without_terms: Clusters of two or more with no significant term.
--   p_overall: The permutation test of the whole run, which is the smallest p_fwer.
CREATE VIEW run_summary AS
WITH found AS (
    SELECT
        run,
        count(*) FILTER (significant) AS n_significant,
        count(DISTINCT cluster) FILTER (significant) AS n_enriched,
        sum(hits * depth) FILTER (significant) / sum(hits) FILTER (significant) AS mean_depth,
        min(p_fwer) AS p_overall
    FROM enrichment
    GROUP BY run
    HAVING count(significant) > 0
)
SELECT
    run,
    dataset,
    algorithm,
    graph,
    n_proteins,
    n_clusters,
    mean_size,
    largest,
    largest_share,
    singletons,
    singleton_share,
    n_significant,
    n_significant / n_clusters AS terms_per_cluster,
    n_significant / n_clustered AS terms_per_protein,
    mean_depth,
    n_clusters - n_enriched AS clusters_without_terms,
    p_overall
FROM run
JOIN run_size USING (run)
LEFT JOIN found USING (run)
LEFT JOIN (
    SELECT run, count(DISTINCT protein) AS n_clustered
    FROM cluster_member JOIN cluster USING (run, cluster)
    WHERE size > 1
    GROUP BY run
) USING (run);
