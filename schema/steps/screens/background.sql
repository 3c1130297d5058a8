-- Store the proteins in `tested_against`, with the terms in `propagated`. Only the dataset's own are tested.
INSERT INTO bait_background (dataset, protein, identity, terms)
SELECT $dataset, protein, identity, coalesce(terms, [])
FROM tested_against
LEFT JOIN (
    SELECT product, list(term ORDER BY term) AS terms
    FROM propagated SEMI JOIN (FROM term_frequency WHERE dataset = $dataset) USING (term)
    GROUP BY product
) USING (product);
