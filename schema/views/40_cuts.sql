-- One row per (run, n_removed): Dunn's five criteria for choosing a Girvan–Newman cut, and
-- modularity, along the stored removal order. In a protein-term graph, terms count as nodes.
--   n_removed: Edges removed, from 0.
--   n_clusters: Clusters of two or more.
--   size_distance: Criterion 1: total variation distance from the sizes of purified complexes, which
--     are 51, 18, 15, 6, 4 and 6% in the bins to 5, 10, 20, 30, 40 and beyond. Lower is better.
--   terms_per_protein: Criterion 2, as in run_summary; NULL at cuts that `ppidb cuts` has not shown.
--   mean_size: Criterion 3: should be 5 to 20.
--   largest_share: Criterion 4: should be under 0.2.
--   singleton_share: Criterion 5: should be under 0.1.
--   criteria_met: How many of criteria 3 to 5 hold.
--   modularity: Modularity of the clusters on the whole graph.
CREATE VIEW cut_criteria AS
WITH sized AS (
    SELECT
        cut_profile.*,
        n_proteins + CASE WHEN graph = 'protein-term' THEN n_informative ELSE 0 END AS n_nodes,
        nullif(n_clusters, 0) AS n
    FROM cut_profile JOIN run USING (run) JOIN dataset_summary USING (dataset)
)
SELECT
    run,
    n_removed,
    n_clusters,
    (
        abs(size_1_5 / n - 0.51) + abs(size_6_10 / n - 0.18) + abs(size_11_20 / n - 0.15)
        + abs(size_21_30 / n - 0.06) + abs(size_31_40 / n - 0.04) + abs(size_over_40 / n - 0.06)
    ) / 2 AS size_distance,
    terms_per_protein,
    (n_nodes - n_singletons) / n AS mean_size,
    largest / n_nodes AS largest_share,
    n_singletons / n_nodes AS singleton_share,
    coalesce(mean_size BETWEEN 5 AND 20, false)::INTEGER + (largest_share < 0.2)::INTEGER
        + (singleton_share < 0.1)::INTEGER AS criteria_met,
    modularity
FROM sized;
