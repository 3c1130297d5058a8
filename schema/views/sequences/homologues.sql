-- The pairs of a dataset's proteins that are homologous, like the rows of source_pair. A pair's weight is its bit score for each
-- residue of the longer sequence, so that a shared domain counts for less than a likeness throughout.
CREATE MACRO homologue_pairs(dataset_name) AS TABLE
WITH own AS (
    SELECT dataset, input, position, protein, length FROM dataset_sequence JOIN sequence USING (input, position)
    WHERE dataset = dataset_name AND protein IS NOT NULL
)
SELECT
    a.dataset, a.input AS source, least(a.protein, b.protein) AS protein_a, greatest(a.protein, b.protein) AS protein_b,
    max(bits::DOUBLE / greatest(a.length, b.length)) AS weight
FROM (FROM homologue WHERE query = target AND query IN (SELECT input FROM own))
JOIN own a ON a.position = query_position
JOIN own b ON b.position = target_position
WHERE a.protein <> b.protein
GROUP BY ALL;
