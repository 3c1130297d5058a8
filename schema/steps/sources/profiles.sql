-- The numbers at the positions $measurements are measurements of the gene in column $genes.
INSERT INTO source_profile (dataset, source, protein, numbers)
SELECT $dataset, $source, protein, list(mean ORDER BY i)
FROM (
    SELECT protein, i, avg(number) AS mean
    FROM (
        SELECT protein, generate_subscripts(numbers, 1) AS i, unnest(numbers) AS number
        FROM (SELECT id, list_select(numbers, $measurements::BIGINT[]) AS numbers FROM given_row)
        JOIN given_gene USING (id)
        WHERE position = $genes AND protein IS NOT NULL AND list_count(numbers) > 0
    )
    GROUP BY protein, i
)
GROUP BY protein;

CREATE OR REPLACE TEMP TABLE covered AS
SELECT protein FROM source_profile WHERE dataset = $dataset AND source = $source;
