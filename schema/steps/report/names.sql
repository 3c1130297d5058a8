-- The names that a reader may paste, to be matched as any others are: the networks' own, the annotations', and
-- the shortest $most of the alias tables'. Of names that differ only in case, the lower-case form is added, to
-- stand for every other spelling.
CREATE OR REPLACE TEMP TABLE offered_name AS
WITH own AS (FROM dataset WHERE dataset = $dataset),
spelt AS MATERIALIZED (
    SELECT unnest([protein, symbol]) AS name FROM protein WHERE dataset = $dataset
    UNION SELECT name FROM name_match WHERE dataset = $dataset
    UNION SELECT unnest([product, symbol] || synonyms)
    FROM dataset_products($dataset, $annotations, $taxon)
    UNION (
        SELECT name FROM (
            SELECT unnest([entity, alias]) AS name, is_symbol
            FROM alias_rows((SELECT aliases || networks || evidence_networks FROM own))
        )
        GROUP BY name ORDER BY bool_or(is_symbol) DESC, length(name), name LIMIT $most
    )
)
FROM spelt UNION SELECT lower(name) FROM spelt GROUP BY ALL HAVING count(*) > 1;
