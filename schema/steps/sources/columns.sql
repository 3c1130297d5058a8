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
