-- One row per (input, name, sample) that was detected, in a loaded table of counts or intensities.
--   name: The protein, or the first of its group, as the table names it.
--   sample: As the table names it.
--   amount: Its spectra, or its intensity.
CREATE VIEW quantity AS
SELECT input, name, sample, amount
FROM quantity_cell
JOIN (SELECT input, position AS protein_position, name FROM quantity_protein) USING (input, protein_position)
JOIN (SELECT input, position AS sample_position, sample FROM quantity_sample) USING (input, sample_position);

-- The screens of a dataset that ppidb scored.
CREATE MACRO scorings(dataset_name) AS TABLE
FROM scoring WHERE network IN (SELECT unnest(networks) FROM dataset WHERE dataset = dataset_name);

-- `ppidb baits --only samples`: how each sample was read, and whether it worked.
CREATE MACRO baits_samples(dataset_name) AS TABLE
SELECT
    sample, label, condition, batch, replicate, is_control, problem, n_detected, depth, agreement, bait_name,
    bait_amount, bait_rank, controls, network
FROM scored_sample SEMI JOIN scorings(dataset_name) USING (network)
ORDER BY network, is_control, label, condition, replicate, sample;

-- Each pair that was detected with a bait that ppidb scored, with its test.
CREATE MACRO scored_pairs(dataset_name) AS TABLE
SELECT
    pull_down.*, symbol, p, control_mean, coalesce(intensities, pull_down.replicates::DOUBLE[]) AS amounts,
    (bait, prey) IN (SELECT (bait, protein) FROM bait WHERE dataset = dataset_name) AS is_bait
FROM pull_down
JOIN (FROM screen_row SEMI JOIN scorings(dataset_name) USING (network)) USING (network, line)
JOIN (SELECT dataset, protein AS prey, symbol FROM detected_protein) USING (dataset, prey)
WHERE dataset = dataset_name;

-- The exported table `saint`.
CREATE MACRO export_saint(dataset_name) AS TABLE
SELECT
    if(condition = default_condition(), bait, bait || '_' || condition) AS "Bait",
    prey AS "Prey",
    symbol AS "PreyGene",
    array_to_string(list_transform(amounts, lambda amount: printf('%.10g', amount)), '|') AS "Spec",
    list_sum(amounts) AS "SpecSum",
    list_avg(amounts) AS "AvgSpec",
    len(amounts) AS "NumReplicates",
    control_mean AS "ctrlCounts",
    score AS "Score",
    fold_change AS "FoldChange",
    p AS "PValue",
    bfdr AS "BFDR"
FROM scored_pairs(dataset_name)
ORDER BY 1, score DESC, prey;
