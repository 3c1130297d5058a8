-- Make a protein list the background of $run. Its names are in `linked`, and the terms of those
-- outside the network in `propagated`. Names of one protein count once.
INSERT INTO background_change (run, protein, added_terms)
SELECT $run, protein, NULL
FROM protein
WHERE dataset = $dataset AND protein NOT IN (SELECT protein FROM linked WHERE protein IS NOT NULL);

INSERT INTO background_change (run, protein, added_terms)
SELECT $run, name, coalesce(terms, [])
FROM (SELECT min(name) AS name, any_value(product) AS product FROM linked WHERE protein IS NULL GROUP BY identity)
LEFT JOIN (
    -- Only the dataset's own terms are tested.
    SELECT product, list(term ORDER BY term) AS terms
    FROM propagated SEMI JOIN (FROM term_frequency WHERE dataset = $dataset) USING (term)
    GROUP BY product
) USING (product);
