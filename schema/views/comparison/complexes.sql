-- Clusters against known complexes. A dataset is here once `compare` has matched the complexes to it.

-- One row per (dataset, complexes, complex) with a member in the dataset.
--   complex_size: Its members in the dataset.
CREATE VIEW known_complex AS
SELECT dataset, complexes, complex, complex_name, count(*) AS complex_size
FROM complex_protein
GROUP BY dataset, complexes, complex, complex_name;

-- One row per (run, complexes, complex, cluster) that share a protein.
--   shared: Proteins in both.
--   cluster_size: Proteins in the cluster.
--   complex_size: The complex's members in the dataset.
--   overlap: shared² ÷ (cluster_size × complex_size). From 0.25 the two match.
--   p_point: Chance of sharing exactly this many (Spirin and Mirny 2003).
--   p: Chance of sharing at least this many.
--   log10_p: Its logarithm, which does not underflow.
CREATE VIEW complex_overlap AS
WITH counted AS (
    SELECT run, dataset, complexes, complex, cluster, count(*) AS shared
    FROM cluster_member JOIN run USING (run) JOIN complex_protein USING (dataset, protein)
    GROUP BY ALL
)
SELECT
    run,
    complexes,
    complex,
    complex_name,
    cluster,
    shared,
    size AS cluster_size,
    complex_size,
    shared * shared / (size * complex_size) AS overlap,
    exp(hypergeom_log_pmf(shared, size, complex_size, n_proteins)) AS p_point,
    exp(hypergeom_log_tail(shared, size, complex_size, n_proteins)) AS p,
    hypergeom_log_tail(shared, size, complex_size, n_proteins) / ln(10) AS log10_p
FROM counted
JOIN cluster USING (run, cluster)
JOIN known_complex USING (dataset, complexes, complex)
JOIN dataset_summary USING (dataset);

-- One row per (run, complexes, cluster) of two or more: the smallest complex that holds it, or else
-- the one that it overlaps most, among those that share two or more of its members.
--   cluster_size: Proteins in the cluster.
--   status: known, when all its members are in one complex; extended, when it matches a complex and
--     has further members; else new.
--   shared: Proteins in both.
--   complex_size: The complex's members in the dataset.
--   overlap: As in complex_overlap.
--   p: As in complex_overlap.
CREATE VIEW cluster_complex AS
WITH best AS (
    SELECT *, shared = cluster_size AS within_one
    FROM complex_overlap
    WHERE shared >= 2
    QUALIFY row_number() OVER (
        PARTITION BY run, complexes, cluster ORDER BY within_one DESC, overlap DESC, complex
    ) = 1
)
SELECT
    run,
    complexes,
    cluster,
    size AS cluster_size,
    CASE WHEN within_one THEN 'known' WHEN overlap >= 0.25 THEN 'extended' ELSE 'new' END AS status,
    complex,
    complex_name,
    shared,
    complex_size,
    overlap,
    p
FROM cluster
JOIN (SELECT run, complexes FROM run JOIN known_complex USING (dataset) GROUP BY ALL) USING (run)
LEFT JOIN best USING (run, complexes, cluster)
WHERE size >= 2;

-- One row per (run, complexes, complex): how a complex spreads over clusters.
--   complex_size: Its members in the dataset.
--   spread: Its members in each cluster, descending.
--   main_cluster: The cluster that holds most of it.
--   main_cluster_size: That cluster's size.
CREATE VIEW complex_spread AS
SELECT
    run,
    complexes,
    complex,
    complex_name,
    complex_size,
    list(shared ORDER BY shared DESC) AS spread,
    first(cluster ORDER BY shared DESC, cluster_size, cluster) AS main_cluster,
    first(cluster_size ORDER BY shared DESC, cluster_size, cluster) AS main_cluster_size
FROM complex_overlap
GROUP BY run, complexes, complex, complex_name, complex_size;

-- One row per (run, complexes) that `compare` has paired: how well clusters recover complexes, both
-- of three or more proteins (Nepusz et al. 2012).
--   n_clusters: Clusters of three or more.
--   n_complexes: Complexes with three or more members in the dataset.
--   precision: Share of those clusters that match a complex.
--   recall: Share of those complexes that match a cluster.
--   f: Harmonic mean of the two.
--   mmr: Maximum matching ratio: the best one-to-one pairing's overlap, per complex.
CREATE VIEW complex_recovery AS
WITH matched AS (
    SELECT run, complexes, count(DISTINCT cluster) AS clusters_hit, count(DISTINCT complex) AS complexes_hit
    FROM complex_overlap
    WHERE overlap >= 0.25 AND cluster_size >= 3 AND complex_size >= 3
    GROUP BY run, complexes
)
SELECT
    run,
    complexes,
    n_clusters,
    n_complexes,
    coalesce(clusters_hit, 0) / nullif(n_clusters, 0) AS precision,
    coalesce(complexes_hit, 0) / nullif(n_complexes, 0) AS recall,
    coalesce(2 / (n_clusters / clusters_hit + n_complexes / complexes_hit), 0) AS f,
    total_overlap / nullif(n_complexes, 0) AS mmr
FROM complex_pairing
JOIN run USING (run)
JOIN (SELECT run, count(*) FILTER (size >= 3) AS n_clusters FROM cluster GROUP BY run) USING (run)
JOIN (
    SELECT dataset, complexes, count(*) FILTER (complex_size >= 3) AS n_complexes
    FROM known_complex
    GROUP BY dataset, complexes
) USING (dataset, complexes)
LEFT JOIN matched USING (run, complexes);
