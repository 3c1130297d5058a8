CREATE MACRO is_uniprot(name) AS regexp_full_match(name, '[OPQ][0-9][A-Z0-9]{3}[0-9]|[A-NR-Z][0-9]([A-Z][A-Z0-9]{2}[0-9]){1,2}');

-- The accession of each protein of a dataset, and of each that its screens detected. It is the first to be one UniProt
-- accession of: its gene product; its own names; its synonyms and aliases; those of its symbol. Failing that it is its gene product.
CREATE MACRO protein_accessions(dataset_name) AS TABLE
WITH own AS MATERIALIZED (
    SELECT protein, product, symbol FROM protein WHERE dataset = dataset_name
    UNION ALL
    SELECT protein, product, symbol FROM detected_protein
    WHERE dataset = dataset_name AND protein NOT IN (SELECT protein FROM protein WHERE dataset = dataset_name)
),
lacking AS MATERIALIZED (FROM own WHERE is_uniprot(product) IS NOT TRUE),
made_of AS (FROM dataset WHERE dataset = dataset_name),
other AS MATERIALIZED (
    SELECT input, entity, unnest([entity, alias]) AS name, unnest([false, is_symbol]) AS is_symbol
    FROM alias_rows((SELECT aliases || networks || [annotations] FROM made_of)) WHERE EXISTS (FROM lacking)
),
offered AS (
    SELECT protein, 1 AS place, bare_name(protein) AS name FROM lacking
    UNION ALL
    SELECT protein, 1, bare_name(name) FROM name_match SEMI JOIN lacking USING (protein) WHERE dataset = dataset_name
    UNION ALL
    SELECT protein, 2, accession.name
    FROM (SELECT protein, coalesce(product, protein) AS name FROM lacking)
    JOIN (SELECT DISTINCT * FROM other) USING (name)
    JOIN (SELECT DISTINCT * FROM other WHERE is_uniprot(name)) accession USING (input, entity)
    UNION ALL
    SELECT protein, 3, accession.name
    FROM (SELECT protein, symbol AS name FROM lacking)
    JOIN (SELECT DISTINCT * FROM other WHERE is_symbol) USING (name)
    JOIN (SELECT DISTINCT * FROM other WHERE is_uniprot(name)) accession USING (input, entity)
)
SELECT protein, coalesce(name, product) AS accession
FROM own LEFT JOIN (
    SELECT protein, arg_min(name, place) AS name FROM (
        SELECT protein, place, min(name) AS name FROM offered WHERE is_uniprot(name)
        GROUP BY protein, place HAVING count(DISTINCT name) = 1
    )
    GROUP BY protein
) USING (protein);

CREATE MACRO run_accessions(run_name) AS TABLE FROM protein_accessions((SELECT dataset FROM run WHERE run = run_name));
