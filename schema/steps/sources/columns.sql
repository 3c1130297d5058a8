-- Each column of names in $source, beside the main one, which names the most proteins.
CREATE OR REPLACE TEMP TABLE label AS
WITH main AS (
    SELECT id, position AS main, gene AS main_gene FROM given_gene
    WHERE position = (
        SELECT position FROM given_gene GROUP BY position ORDER BY count(DISTINCT protein) DESC, position LIMIT 1
    )
)
SELECT
    position, heading, position = main AS is_main, count(*) AS n_rows,
    count(*) FILTER (gene = main_gene) AS n_same, count(*) FILTER (gene <> main_gene) AS n_other
FROM (FROM main, source_column WHERE input = $source AND NOT is_number) LEFT JOIN given_gene USING (id, position)
GROUP BY position, heading, main;

CREATE OR REPLACE TEMP TABLE number AS
SELECT position, heading, coalesce(is_tiny, false) AS is_tiny
FROM (FROM source_column WHERE input = $source AND is_number)
LEFT JOIN (
    SELECT position, min(value) >= 0 AND min(value) FILTER (value > 0) < 1e-8 AND median(value) < 0.05 AS is_tiny
    FROM (SELECT generate_subscripts(numbers[:12], 1) AS position, unnest(numbers[:12]) AS value FROM given_row)
    GROUP BY position
) USING (position);
