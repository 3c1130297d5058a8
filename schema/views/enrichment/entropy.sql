-- One row per (run, cluster) with an informative term: how mixed its functions are (Trivodaliev et
-- al. 2014). Two terms carried equally often give ln 2; a single term gives 0.
--   size: Number of proteins.
--   entropy: Shannon entropy of the members' informative terms, in nats.
--   normalised_entropy: Entropy over the logarithm of the dataset's number of informative terms.
--   coverage: Share of the dataset's informative terms that some member carries.
CREATE VIEW cluster_entropy AS
WITH term_share AS (
    SELECT run, dataset, cluster, count(*) / sum(count(*)) OVER (PARTITION BY run, cluster) AS share
    FROM cluster_member JOIN run USING (run) JOIN protein_term USING (dataset, protein)
    WHERE informative
    GROUP BY run, dataset, cluster, term
)
SELECT
    run,
    cluster,
    size,
    sum(share * ln(1 / share)) AS entropy,
    CASE WHEN n_informative > 1 THEN entropy / ln(n_informative) ELSE 0 END AS normalised_entropy,
    count(*) / n_informative AS coverage
FROM term_share JOIN cluster USING (run, cluster) JOIN dataset_summary USING (dataset)
GROUP BY run, cluster, size, n_informative;

-- One row per (run) with an annotated cluster of three or more. Of a hierarchy, only clusters without
-- children count, since entropy grows with size.
--   entropy: Mean entropy of those clusters.
--   normalised_entropy: Their mean normalised entropy.
CREATE VIEW run_entropy AS
SELECT run, avg(entropy) AS entropy, avg(normalised_entropy) AS normalised_entropy
FROM cluster_entropy JOIN cluster_tree USING (run, cluster, size)
WHERE size >= 3 AND n_children = 0
GROUP BY run;
