INSERT INTO dataset_sequence (dataset, input, position, product, protein)
SELECT $dataset, input, position, product, protein
FROM (SELECT input, position, name FROM sequence WHERE input = $sequences) JOIN linked USING (name)
WHERE coalesce(product, protein) IS NOT NULL;
