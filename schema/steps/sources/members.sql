-- Column $other names the sets of the gene in column $genes. A cell may list several.
INSERT INTO source_member (dataset, source, gene_set, protein)
SELECT DISTINCT $dataset, $source, trim(gene_set), protein
FROM (
    SELECT protein, unnest(regexp_split_to_array(labels[$other::INTEGER], '[;|]|,\b')) AS gene_set
    FROM given_row JOIN given_gene USING (id)
    WHERE position = $genes AND protein IS NOT NULL
)
WHERE upper(trim(gene_set)) NOT IN ('', '-', '.', 'NA', 'N/A', '#N/A', 'NAN', 'NULL', 'NONE');

CREATE OR REPLACE TEMP TABLE covered AS
SELECT protein FROM source_member WHERE dataset = $dataset AND source = $source
QUALIFY count(*) OVER (PARTITION BY gene_set) > 1;
