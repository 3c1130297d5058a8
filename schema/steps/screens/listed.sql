-- A list, whose names are in `linked`, as the background. A prey that passes was detected, listed or not.
CREATE OR REPLACE TEMP TABLE tested_against AS
SELECT protein, identity, product FROM detected_protein
WHERE dataset = $dataset AND protein IN (
    SELECT protein FROM linked UNION SELECT prey FROM bait_prey WHERE dataset = $dataset
)
UNION ALL
SELECT min(name), identity, any_value(product) FROM linked
WHERE protein IS NULL AND name NOT IN (SELECT protein FROM detected_protein WHERE dataset = $dataset)
GROUP BY identity;
