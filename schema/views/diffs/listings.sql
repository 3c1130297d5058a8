-- The diffs that tested a run's clusters.
CREATE MACRO diffs_of(run_name) AS TABLE
SELECT name AS diff FROM dependency WHERE kind = 'diff_clusters' AND source_kind = 'run' AND source = run_name;

-- `ppidb diff`: how many pairs have each status, and on which side they pass.
CREATE MACRO diff_summary(diff_name) AS TABLE
SELECT
    status, reason, count(*) AS n_pairs,
    count(*) FILTER (in_a) AS n_in_a, count(*) FILTER (in_b) AS n_in_b
FROM interaction_change
WHERE diff = diff_name
GROUP BY status, reason
ORDER BY list_position(['kept', 'gained', 'lost', 'inconclusive', 'untested'], status), reason;

-- `ppidb diff`: each bait's pairs by status. A kept pair's counts may have risen or fallen too, at q < 0.05.
CREATE MACRO diff_baits(diff_name) AS TABLE
SELECT
    bait, run_in, own_a, own_b, depth_ratio,
    count(*) FILTER (status = 'kept') AS n_kept,
    count(*) FILTER (status = 'gained') AS n_gained,
    count(*) FILTER (status = 'lost') AS n_lost,
    count(*) FILTER (status = 'inconclusive') AS n_inconclusive,
    count(*) FILTER (status = 'untested') AS n_untested,
    CASE WHEN count(q) > 0 THEN count(*) FILTER (status = 'kept' AND q < 0.05 AND log2_change > 0) END AS n_kept_up,
    CASE WHEN count(q) > 0 THEN count(*) FILTER (status = 'kept' AND q < 0.05 AND log2_change < 0) END AS n_kept_down
FROM (
    SELECT bait, own_a, own_b, depth_ratio, CASE WHEN in_a AND in_b THEN 'both' WHEN in_a THEN 'A' ELSE 'B' END AS run_in
    FROM diff_bait WHERE diff = diff_name
)
LEFT JOIN (FROM pair_change WHERE diff = diff_name) USING (bait)
GROUP BY bait, run_in, own_a, own_b, depth_ratio
ORDER BY run_in <> 'both', bait;

-- `ppidb diff`: every pair, the changed ones first.
CREATE MACRO diff_pairs(diff_name) AS TABLE
SELECT * EXCLUDE (diff) FROM interaction_change
WHERE diff = diff_name
ORDER BY status = 'untested', status = 'inconclusive', status = 'kept', p, protein_a, protein_b;

-- `ppidb diff`: each bait's prey whose counts were tested, the most changed first.
CREATE MACRO diff_counts(diff_name) AS TABLE
SELECT bait, symbol AS prey, status, reason, count_a, count_b, log2_change, p, q
FROM (FROM pair_change WHERE diff = diff_name AND p IS NOT NULL)
JOIN (SELECT diff, bait, protein AS bait_protein FROM diff_bait) USING (diff, bait)
JOIN (FROM diff_protein WHERE diff = diff_name) ON protein = if(protein_a = bait_protein, protein_b, protein_a)
ORDER BY p, bait, prey;

-- `ppidb diff`: every cluster, the most changed first. One is leading unless a cluster within or around it
-- is more changed. `conserved_rank` orders the most conserved in the same way: those that keep most of
-- their pairs, by the share kept with ten changed pairs added.
CREATE MACRO diff_clusters(diff_name) AS TABLE
WITH placed AS MATERIALIZED (
    SELECT
        *,
        row_number() OVER (ORDER BY p, n_gained + n_lost DESC, cluster) AS place,
        CASE WHEN p IS NOT NULL AND n_kept > n_gained + n_lost
            THEN row_number() OVER (ORDER BY n_kept / (n_kept + n_gained + n_lost + 10) DESC, cluster) END AS other_place
    FROM cluster_change WHERE diff = diff_name
),
above AS MATERIALIZED (
    SELECT cluster, unnest(path) AS other FROM cluster_tree WHERE run IN (SELECT run FROM placed)
),
best AS (
    SELECT cluster, min(place) AS best_place, min(other_place) AS best_other
    FROM (FROM above UNION SELECT other, cluster FROM above)
    JOIN (SELECT cluster AS other, place, other_place FROM placed) USING (other)
    GROUP BY cluster
)
SELECT
    cluster, n_kept, n_gained, n_lost, n_inconclusive, n_untested, direction, share_kept, share_expected, p, q,
    place = best_place AS is_leading, CASE WHEN other_place = best_other THEN other_place END AS conserved_rank
FROM placed JOIN best USING (cluster)
ORDER BY place;

-- diff_clusters with the clusters' names, which come from the diff's run.
CREATE MACRO diff_named_clusters(diff_name, run_name) AS TABLE
SELECT cluster, name, size, listed.* EXCLUDE (cluster)
FROM diff_clusters(diff_name) listed JOIN (SELECT cluster, name, size FROM cluster_label WHERE run = run_name) USING (cluster)
ORDER BY p, n_gained + n_lost DESC, cluster;

-- `ppidb list`: the diffs.
CREATE MACRO contents_diffs() AS TABLE
FROM diff ORDER BY diff;

-- `ppidb show DIFF`: what it compares.
CREATE MACRO show_diff(diff_name) AS TABLE
FROM diff WHERE diff = diff_name;

-- `ppidb show DIFF`: as diff_summary.
CREATE MACRO show_changes(diff_name) AS TABLE
FROM diff_summary(diff_name);

-- The exported table `pair_changes`: those of every diff that tested a run's clusters.
CREATE MACRO export_pair_changes(run_name) AS TABLE
FROM interaction_change
WHERE diff IN (FROM diffs_of(run_name))
ORDER BY diff, status = 'untested', status = 'inconclusive', status = 'kept', p, protein_a, protein_b;

-- The exported table `cluster_changes`.
CREATE MACRO export_cluster_changes(run_name) AS TABLE
SELECT diff, cluster, name, size, change.* EXCLUDE (diff, cluster, run)
FROM (FROM cluster_change WHERE run = run_name) change
JOIN (SELECT cluster, name, size FROM cluster_label WHERE run = run_name) USING (cluster)
ORDER BY diff, p, cluster;

-- The pairs that changed: gained, lost, or kept with counts that differ significantly. The first of the two is the bait, or
-- without one the protein with more changes.
CREATE MACRO diff_changed_pairs(diff_name) AS TABLE
WITH changed AS MATERIALIZED (
    FROM interaction_change WHERE diff = diff_name AND (status IN ('gained', 'lost') OR (status = 'kept' AND q < default_fdr()))
),
busy AS (SELECT protein, count(*) AS n FROM (SELECT unnest([protein_a, protein_b]) AS protein FROM changed) GROUP BY protein)
SELECT
    bait,
    if(is_turned, protein_b, protein_a) AS first_protein, if(is_turned, symbol_b, symbol_a) AS first_symbol,
    if(is_turned, protein_a, protein_b) AS second_protein, if(is_turned, symbol_a, symbol_b) AS second_symbol,
    if(status <> 'kept', status, if(log2_change > 0, 'kept, with more', 'kept, with less')) AS change,
    count_a, count_b, log2_change, q
FROM (
    SELECT changed.*, coalesce(diff_bait.protein = protein_b, b.n > a.n) AS is_turned
    FROM changed LEFT JOIN diff_bait USING (diff, bait) JOIN busy a ON a.protein = protein_a JOIN busy b ON b.protein = protein_b
)
ORDER BY status = 'kept', p, status, first_protein, second_protein;
