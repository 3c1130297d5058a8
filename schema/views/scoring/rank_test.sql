-- Score every cluster on a numeric column of a table that has a `protein` column, such as
-- cluster_scores('krogan', 'omics.expression', 'log2FoldChange'). Each cluster with two or more
-- measured members is set against the run's other measured proteins by the two-sided Mann–Whitney
-- test (normal approximation, with the corrections for ties and continuity). q is Benjamini–Hochberg
-- over those clusters.
CREATE MACRO cluster_scores(run_name, table_name, column_name, rows := NULL) AS TABLE
WITH
member AS (SELECT cluster, protein FROM cluster_member WHERE run = run_name),
measured AS (FROM measurements(run_name, table_name, column_name, rows := rows)),
ranked AS (
    SELECT *, count(*) OVER (PARTITION BY value) AS tied, rank() OVER (ORDER BY value) + (tied - 1) / 2 AS rank
    FROM measured
),
whole AS (SELECT count(*) AS n, sum(tied::DOUBLE * tied - 1) AS ties FROM ranked),
summed AS (
    SELECT
        cluster, count(*) AS size, count(value) AS n_measured, median(value) AS median,
        sum(rank) - n_measured * (n_measured + 1) / 2 AS u
    FROM member LEFT JOIN ranked USING (protein)
    GROUP BY cluster
    HAVING n_measured >= 2
),
spread AS (
    SELECT
        *,
        u - n_measured * (n - n_measured) / 2 AS shift,
        n_measured * (n - n_measured) / 12 * (n + 1 - ties / (n * (n - 1))) AS variance
    FROM summed, whole
),
tested AS (
    SELECT *, CASE WHEN variance > 0 THEN log_erfc((abs(shift) - 0.5) / sqrt(2 * variance)) ELSE 0 END AS log_p
    FROM spread
),
placed AS (SELECT *, count(*) OVER () / count(*) OVER (ORDER BY log_p) AS factor FROM tested)
SELECT
    cluster,
    size,
    n_measured,
    median,
    CASE WHEN shift > 0 THEN 'up' WHEN shift < 0 THEN 'down' ELSE 'none' END AS direction,
    u,
    exp(log_p) AS p,
    log_p / ln(10) AS log10_p,
    exp(least(0, min(log_p + ln(factor)) OVER (ORDER BY log_p DESC))) AS q
FROM placed;

-- `ppidb score`: cluster_scores with each cluster's label, the strongest first. Nested clusters share
-- their signal, so `echoes` names the strongest cluster above or below it that goes the same way.
CREATE MACRO score(run_name, table_name, column_name, rows := NULL) AS TABLE
WITH scored AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY log10_p, cluster) AS place
    FROM cluster_scores(run_name, table_name, column_name, rows := rows)
    JOIN (SELECT cluster, parent, path FROM cluster_tree WHERE run = run_name) USING (cluster)
),
lineage AS (SELECT cluster AS part, unnest(path) AS whole FROM scored),
echo AS (
    SELECT cluster, arg_min(other, other_place) AS echoes
    FROM (SELECT unnest([part, whole]) AS cluster, unnest([whole, part]) AS other FROM lineage)
    JOIN scored USING (cluster)
    JOIN (SELECT cluster AS other, place AS other_place, direction FROM scored) USING (other, direction)
    WHERE other_place < place
    GROUP BY cluster
)
SELECT cluster, label, scored.* EXCLUDE (cluster, u, path, place), name, echoes
FROM scored
JOIN (SELECT cluster, label, name FROM cluster_label WHERE run = run_name) USING (cluster)
LEFT JOIN echo USING (cluster)
ORDER BY place;
