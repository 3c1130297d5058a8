-- One row per (run, cluster, protein) of a run of modules.
--   value: Its value in the table's column. For a list, 1 for a hit, 0 for another gene, and NULL outside the background.
--   is_linker: It only joins the others: it is no hit, or its own value hardly responds.
CREATE VIEW module_member AS
SELECT run, cluster, protein, symbol, value, list_contains(linkers, protein) AS is_linker
FROM cluster_member JOIN module USING (run, cluster) LEFT JOIN module_value USING (run, protein);

CREATE MACRO modules_of_runs(run_names) AS TABLE
SELECT
    run, cluster, direction, name, size, if(evidence IS NULL, NULL, median) AS median, evidence, p_fwer, label, q,
    terms, held.members, held.linkers
FROM (FROM module WHERE is_among(run, run_names))
JOIN (SELECT run, cluster, size, name, label, q, terms FROM cluster_label WHERE is_among(run, run_names)) USING (run, cluster)
JOIN (
    SELECT
        run, cluster, median(value) AS median,
        coalesce(list(symbol ORDER BY symbol) FILTER (NOT is_linker), []) AS members,
        coalesce(list(symbol ORDER BY symbol) FILTER (is_linker), []) AS linkers
    FROM module_member WHERE is_among(run, run_names) GROUP BY run, cluster
) held USING (run, cluster);

-- `ppidb active`, and the modules of `ppidb hits`: the strongest or largest first. Like the views, it gives them as
-- they were found; changed_values tells whether their table has been edited since.
CREATE MACRO modules(run_name) AS TABLE
SELECT * EXCLUDE (run) FROM modules_of_runs([run_name::VARCHAR]) ORDER BY evidence DESC, cluster;

-- The proteins whose value in a table is not the one that a run of `active` was made from. Give the table,
-- column and rows that `active` was given. With --sign-from, those that have no sign are listed too.
CREATE MACRO changed_values(run_name, table_name, column_name, rows := NULL) AS TABLE
SELECT protein, stored.value AS stored, present.value AS present
FROM (FROM module_value WHERE run = run_name) stored
FULL JOIN dataset_measurements(
    (SELECT dataset FROM run WHERE run = run_name), table_name, column_name, rows := rows,
    read_as := (SELECT own.read_as FROM module_run own WHERE run = run_name)
) present USING (protein)
WHERE stored.value IS DISTINCT FROM present.value
ORDER BY protein;

-- The exported table `module_members`.
CREATE MACRO export_module_members(run_name) AS TABLE
SELECT cluster, direction, protein, symbol, value, is_linker
FROM module_member JOIN module USING (run, cluster)
WHERE run = run_name
ORDER BY cluster, is_linker, symbol;
