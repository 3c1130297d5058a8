-- `ppidb clusters`: each cluster of two or more, with its label, leading terms and members. Each
-- comes before its parts. `within` keeps one cluster and its parts, and `in_region` those of one region.
CREATE MACRO clusters(run_name, within := NULL, in_region := NULL) AS TABLE
SELECT cluster, size, label, q, stability, terms, members, name, parent, level, hits, label_from, fdr, region, leaders
FROM (FROM cluster_label WHERE run = run_name)
JOIN (SELECT cluster, parent, level, path FROM cluster_tree WHERE run = run_name) USING (cluster)
WHERE (within IS NULL OR list_contains(path, within)) AND (in_region IS NULL OR region = in_region)
ORDER BY path;

-- `ppidb enrich --show all`: every pair of a cluster and a term with a hit.
CREATE MACRO enrich_all(run_name) AS TABLE
SELECT * EXCLUDE (run) REPLACE (unless_carried(p, run_name) AS p, unless_carried(log10_p, run_name) AS log10_p)
FROM enrichment WHERE run = run_name ORDER BY enrichment.log10_p, cluster, term;

-- `ppidb enrich --show significant`.
CREATE MACRO enrich_significant(run_name) AS TABLE
SELECT cluster, term, term_name, aspect, hits, cluster_size, term_size, background_size, p, q, q_cluster, p_fwer, source
FROM significant_term
WHERE run = run_name AND q IS NOT NULL
ORDER BY log10_p, cluster, term;

-- `ppidb enrich`: a few terms for each cluster, not redundant.
CREATE MACRO enrich_top(run_name) AS TABLE
SELECT
    cluster, term, term_name, aspect, hits, cluster_size, term_size, background_size, unless_carried(p, run_name) AS p, q,
    q_cluster, p_fwer, source
FROM significant_term
JOIN (SELECT cluster, term, rank FROM cluster_top_term WHERE run = run_name) USING (cluster, term)
WHERE run = run_name
ORDER BY min(log10_p) OVER (PARTITION BY cluster), cluster, rank;

-- `ppidb enrich --show proteins`: the members behind each significant term.
CREATE MACRO enrich_proteins(run_name) AS TABLE
SELECT cluster, term, term_name, min(q) AS q, list(symbol ORDER BY symbol) AS proteins
FROM enriched_protein
WHERE run = run_name
GROUP BY cluster, term, term_name
ORDER BY cluster, q, term;

-- `ppidb summary`: the number and size of the clusters.
CREATE MACRO summary_sizes(run_name) AS TABLE
SELECT COLUMNS(lambda name: NOT starts_with(name, 'size_')) FROM run_size WHERE run = run_name;

-- `ppidb summary`: the clusters in each range of sizes.
CREATE MACRO summary_size_ranges(run_name) AS TABLE
SELECT run, singletons, COLUMNS('^size_') FROM run_size WHERE run = run_name;

-- `ppidb summary`: the significant terms, and the rule behind them.
CREATE MACRO summary_terms(run_name) AS TABLE
SELECT
    run, n_significant, terms_per_cluster, terms_per_protein, mean_depth, clusters_without_terms,
    p_overall, significance || ' < ' || alpha AS rule, background
FROM run_summary JOIN enrichment_setting USING (run)
WHERE run = run_name;
