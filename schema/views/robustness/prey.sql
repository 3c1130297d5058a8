-- Dunn et al.'s three, rising with the number of baits: those of one pathway catch each other's partners.
CREATE MACRO max_baits_among(n_baits) AS greatest(3, floor(least(n_baits / 3, 1.5 * log2(n_baits + 1))))::INTEGER;

-- Where none of a dataset's networks names roles, a plain table is read as bait, then prey, unless
-- every row has its names in order, which shows that the order means nothing. These are such tables.
CREATE MACRO directed_tables(dataset_name) AS TABLE
SELECT network
FROM interaction_evidence JOIN input ON input = network
WHERE dataset = dataset_name AND format = 'table'
    AND NOT EXISTS (FROM interaction_evidence WHERE dataset = dataset_name AND bait IS NOT NULL)
GROUP BY network
HAVING bool_or(name_a > name_b) AND bool_or(name_a < name_b);

-- Each bait gene of a dataset, with each of its prey.
CREATE MACRO caught_prey(dataset_name) AS TABLE
SELECT DISTINCT bait, if(bait = protein_a, protein_b, protein_a) AS protein
FROM (
    SELECT
        protein_a, protein_b,
        CASE WHEN network IN (FROM directed_tables(dataset_name)) THEN protein ELSE bait END AS bait
    FROM interaction_evidence JOIN (FROM name_match WHERE dataset = dataset_name) USING (dataset)
    WHERE name = name_a AND protein_a <> protein_b
)
WHERE bait IS NOT NULL;

-- The prey that more than max_baits bait genes caught, which `ppidb perturb` flags.
CREATE MACRO promiscuous_prey(dataset_name, max_baits := NULL) AS TABLE
FROM (SELECT protein, count(*) AS n_baits FROM caught_prey(dataset_name) GROUP BY protein)
WHERE n_baits > coalesce(max_baits, (SELECT max_baits_among(count(DISTINCT bait)) FROM caught_prey(dataset_name)));
