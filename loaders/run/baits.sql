-- Which bait caught which prey in $dataset. Where no network names roles, a plain table is read as
-- bait, then prey, unless every row has its names in order, which shows that the order means nothing.
CREATE OR REPLACE TEMP TABLE directed_table AS
SELECT network
FROM interaction_evidence JOIN input ON input = network
WHERE dataset = $dataset AND format = 'table'
    AND NOT EXISTS (FROM interaction_evidence WHERE dataset = $dataset AND bait IS NOT NULL)
GROUP BY network
HAVING bool_or(name_a > name_b) AND bool_or(name_a < name_b);

CREATE OR REPLACE TEMP TABLE caught AS
SELECT bait, CASE WHEN bait = protein_a THEN protein_b ELSE protein_a END AS prey
FROM (
    SELECT protein_a, protein_b, CASE WHEN network IN (FROM directed_table) THEN protein ELSE bait END AS bait
    FROM interaction_evidence JOIN (FROM name_match WHERE dataset = $dataset) USING (dataset)
    WHERE name = name_a AND protein_a <> protein_b
)
WHERE bait IS NOT NULL;
