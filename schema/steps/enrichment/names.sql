-- The label and the name of each cluster of $runs.
-- Reads: cluster_namesake, for known complexes; cluster_top_term and cluster_leader; cluster_tree.
-- Makes: chosen_label, and the column `name` of cluster.
CREATE OR REPLACE TEMP TABLE own_tree AS SELECT run, cluster, size, path FROM cluster_tree WHERE list_contains($runs, run);

CREATE OR REPLACE TEMP TABLE own_term AS FROM cluster_top_term WHERE list_contains($runs, run);

-- 1. A known complex comes before a term, and no two clusters of a tree have the same label. Random lists' modules are
-- pieces of complexes too, so a complex names a module only if some term has passed the test against those; its own q
-- would overstate.
CREATE OR REPLACE TEMP TABLE own_label AS
WITH offered AS (
    FROM (
        SELECT run, cluster, complex_name AS label, NULL AS term, shared AS hits, log10_p, CASE WHEN NOT is_module THEN q END AS q
        FROM (SELECT *, run IN (SELECT run FROM module_run) AS is_module FROM cluster_namesake WHERE list_contains($runs, run)) own
        WHERE NOT is_module OR EXISTS (FROM own_term WHERE run = own.run AND cluster = own.cluster)
        UNION ALL
        SELECT run, cluster, term_name, term, hits, log10_p, q FROM own_term WHERE is_label
    )
    QUALIFY row_number() OVER (PARTITION BY run, cluster ORDER BY term IS NOT NULL) = 1
)
FROM offered JOIN own_tree USING (run, cluster)
QUALIFY row_number() OVER (PARTITION BY run, path[1], lower(label) ORDER BY term IS NOT NULL, cluster) = 1;

INSERT INTO chosen_label (run, cluster, label, term, hits, log10_p, q)
SELECT run, cluster, label, term, hits, log10_p, q FROM own_label;

-- 2. What a cluster is around: its largest labelled part, and the next outside that if it is a tenth of the whole. They
-- must make up a quarter of it. Clusters are numbered by falling size.
CREATE OR REPLACE TEMP TABLE own_parts AS
WITH part AS (
    SELECT *, min(part) OVER (PARTITION BY run, cluster) AS largest
    FROM (SELECT run, unnest(path) AS cluster, cluster AS part, path AS part_path, size AS part_size, label FROM own_label)
    JOIN own_tree USING (run, cluster)
)
SELECT run, cluster, string_agg(label, ' and ' ORDER BY part) AS around
FROM (
    FROM part WHERE part = largest OR 10 * part_size >= size AND NOT list_contains(part_path, largest)
    QUALIFY row_number() OVER (PARTITION BY run, cluster ORDER BY part) <= 2
)
GROUP BY run, cluster, size
HAVING 4 * sum(part_size) >= size;

-- 3. A label that another tree has too gains the leading proteins. A name that is no label is in square brackets.
CREATE OR REPLACE TEMP TABLE own_name AS
SELECT run, cluster, size, CASE
    WHEN label IS NULL AND around IS NOT NULL THEN '[around ' || around || ']'
    WHEN label IS NULL THEN '[' || array_to_string(leaders[:3], ', ') || if(size > 3, ', …]', ']')
    WHEN count(*) OVER (PARTITION BY run, lower(label)) > 1 THEN label || ' (' || array_to_string(leaders[:3], ', ') || ')'
    ELSE label
END AS name
FROM own_tree
LEFT JOIN (SELECT run, cluster, label FROM own_label) USING (run, cluster)
LEFT JOIN own_parts USING (run, cluster)
LEFT JOIN (FROM cluster_leader WHERE list_contains($runs, run)) USING (run, cluster);

-- 4. Names that are still alike gain their sizes. A protein in no cluster goes by its symbol.
UPDATE cluster SET name = named.name
FROM (
    SELECT
        run, cluster,
        if(count(*) OVER (PARTITION BY run, name) = 1, name, name[:-2] || '; ' || size || ' proteins' || name[-1]) AS name
    FROM own_name
    UNION ALL
    SELECT run, cluster, symbol FROM (FROM cluster_member WHERE list_contains($runs, run)) ANTI JOIN own_tree USING (run, cluster)
) named
WHERE cluster.run = named.run AND cluster.cluster = named.cluster;
