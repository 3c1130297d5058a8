-- Dunn's criteria 4 and 5.
CREATE MACRO largest_is_small(share) AS share < 0.2;
CREATE MACRO singletons_are_few(share) AS share < 0.1;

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
    coalesce(mean_size BETWEEN 5 AND 20, false)::INTEGER + largest_is_small(largest_share)::INTEGER
        + singletons_are_few(singleton_share)::INTEGER AS criteria_met,
    modularity
FROM sized;

-- One row per (run) with a removal order: the cut that `--remove-edges auto` takes along it. Of the
-- cuts that meet most of criteria 3 to 5, that is the best on criterion 1. Criterion 2 always
-- favours more removals, and would let annotations into the clusters.
--   n_removed: Edges removed.
--   search_end: Clusters only shrink, so no cut is looked at beyond this one, the first with a small
--     enough largest cluster and too many singletons. NULL when the stored order ends before it.
--   criteria_met: As in cut_criteria.
--   size_distance: As in cut_criteria.
--   mean_size: As in cut_criteria.
--   largest_share: As in cut_criteria.
--   singleton_share: As in cut_criteria.
CREATE VIEW automatic_cut AS
SELECT run, n_removed, search_end, criteria_met, size_distance, mean_size, largest_share, singleton_share
FROM (
    SELECT
        *,
        min(n_removed) FILTER (largest_is_small(largest_share) AND NOT singletons_are_few(singleton_share))
            OVER (PARTITION BY run) AS search_end
    FROM cut_criteria
)
WHERE n_removed <= coalesce(search_end, n_removed) AND n_clusters > 0
QUALIFY row_number() OVER (PARTITION BY run ORDER BY criteria_met DESC, round(size_distance, 9), n_removed) = 1;

-- `ppidb cuts`: the criteria at each of a list of numbers of removals.
CREATE MACRO cuts(run_name, removals) AS TABLE
SELECT * EXCLUDE (run) FROM cut_criteria
WHERE run = run_name AND list_contains(removals, n_removed)
ORDER BY n_removed;
