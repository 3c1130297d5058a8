-- Find the proteins of $dataset among those that the diff has so far: by identity, else by name, else by
-- symbol. One that is not found keeps its name. A foreign bait matches only itself.
CREATE OR REPLACE TEMP TABLE counterpart AS
WITH own AS (
    SELECT DISTINCT ON (protein) * FROM (
        SELECT protein, symbol, identity, 0 AS place FROM protein WHERE dataset = $dataset
        UNION ALL SELECT protein, symbol, identity, 1 FROM detected_protein WHERE dataset = $dataset
        UNION ALL SELECT protein, if(organism IS NULL, gene, protein), identity, 2 FROM bait WHERE dataset = $dataset
    )
    ORDER BY protein, place
),
held AS (SELECT protein AS other, symbol, identity FROM diff_protein WHERE diff = $diff),
fit AS (
    SELECT protein, other, 0 AS distance FROM own JOIN held USING (identity)
    UNION ALL SELECT protein, other, 1 FROM own JOIN held ON protein = other
    UNION ALL SELECT protein, other, 2 FROM own JOIN held ON upper(own.symbol) = upper(held.symbol)
    WHERE protein NOT IN (SELECT protein FROM bait WHERE dataset = $dataset AND organism IS NOT NULL)
),
best AS (
    FROM (FROM fit QUALIFY row_number() OVER (PARTITION BY protein ORDER BY distance, other) = 1)
    QUALIFY row_number() OVER (PARTITION BY other ORDER BY distance, protein) = 1
)
SELECT protein AS own_name, coalesce(other, protein) AS protein, symbol, identity, other IS NOT NULL AS is_found
FROM own LEFT JOIN best USING (protein);
