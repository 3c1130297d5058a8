-- The pairs of the reference's rows in source_row, whose names are in `linked`.
INSERT INTO known_pair (dataset, protein_a, protein_b)
SELECT $dataset, least(a.protein, b.protein), greatest(a.protein, b.protein)
FROM source_row JOIN linked a ON a.name = name_a JOIN linked b ON b.name = name_b
WHERE reason IS NULL AND a.protein IS NOT NULL AND b.protein IS NOT NULL
UNION
SELECT $dataset, protein, protein FROM linked WHERE protein IS NOT NULL;
