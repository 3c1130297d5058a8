-- The cells that name a gene, which may lie outside the network.
CREATE OR REPLACE TEMP TABLE given_gene AS
SELECT id, position, protein, coalesce(protein, product) AS gene
FROM given_name JOIN linked USING (name)
WHERE gene IS NOT NULL;
