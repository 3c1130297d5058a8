-- Dunn et al.'s three, rising with the number of baits: those of one pathway catch each other's partners.
CREATE MACRO default_max_baits(n_baits) AS greatest(3, floor(1.5 * log2(greatest(n_baits, 1))));

-- Where none of a dataset's networks names roles, a plain table is read as bait, then prey, unless
-- every row has its names in order, which shows that the order means nothing. These are such tables.
CREATE MACRO directed_tables(dataset_name) AS TABLE
SELECT network
FROM interaction_evidence JOIN input ON input = network
WHERE dataset = dataset_name AND format = 'table'
    AND NOT EXISTS (FROM interaction_evidence WHERE dataset = dataset_name AND bait IS NOT NULL)
GROUP BY network
HAVING bool_or(name_a > name_b) AND bool_or(name_a < name_b);

-- The prey that more than max_baits distinct bait genes caught, which `ppidb perturb` flags.
CREATE MACRO promiscuous_prey(dataset_name, max_baits := NULL) AS TABLE
WITH caught AS (
    SELECT
        protein_a, protein_b,
        CASE WHEN network IN (FROM directed_tables(dataset_name)) THEN protein ELSE bait END AS bait
    FROM interaction_evidence JOIN (FROM name_match WHERE dataset = dataset_name) USING (dataset)
    WHERE name = name_a AND protein_a <> protein_b
)
SELECT CASE WHEN bait = protein_a THEN protein_b ELSE protein_a END AS protein, count(DISTINCT bait) AS n_baits
FROM caught
WHERE bait IS NOT NULL
GROUP BY ALL
HAVING n_baits > coalesce(max_baits, default_max_baits((SELECT count(DISTINCT bait) FROM caught)));
