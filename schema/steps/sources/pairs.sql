-- Columns $genes and $other are partners. A pair keeps its highest weight.
INSERT INTO source_pair (dataset, source, protein_a, protein_b, weight)
SELECT $dataset, $source, least(a.protein, b.protein) AS low, greatest(a.protein, b.protein) AS high, max(weight)
FROM (
    SELECT id, CASE WHEN $weight IS NULL THEN 1 ELSE $sign * numbers[$weight::INTEGER] END AS weight FROM given_row
)
JOIN (FROM given_gene WHERE position = $genes) a USING (id)
JOIN (FROM given_gene WHERE position = $other) b USING (id)
WHERE a.protein <> b.protein AND NOT isnan(weight)
GROUP BY low, high;

CREATE OR REPLACE TEMP TABLE covered AS
SELECT unnest([protein_a, protein_b]) AS protein FROM source_pair WHERE dataset = $dataset AND source = $source;
