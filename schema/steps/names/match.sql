-- Resolve the names in wanted_name to the gene products of $annotations and of the other sources of
-- $dataset, into `resolved`.
--
-- A name matches by identifier, else by symbol, else by a synonym or an alias from $alias_inputs.
-- Any match in exact case comes before any in another case. A name that fits several products
-- equally well is ambiguous.

-- A name is tried as written, then bare; a protein group, member by member but for contaminants.
CREATE OR REPLACE TEMP TABLE lookup AS
SELECT name, 0 AS attempt, without_isoform(name) AS key FROM wanted_name
UNION ALL
SELECT name, 1, bare_name(trim(member))
FROM (SELECT name, unnest(string_split(name, ';')) AS member FROM wanted_name)
WHERE bare_name(trim(member)) NOT IN (without_isoform(name), '') AND NOT is_contaminant(trim(member));

-- Tier 1 is the identifier, 2 the symbol, 3 a synonym. One product stands for all of its gene.
CREATE OR REPLACE TEMP TABLE product_name AS
WITH eligible AS (FROM dataset_products($dataset, $annotations, $taxon)),
spelt AS (
    SELECT gene, product AS name, 1 AS tier FROM eligible
    UNION ALL SELECT gene, symbol, 2 FROM eligible WHERE symbol IS NOT NULL
    UNION ALL SELECT gene, unnest(synonyms), 3 FROM eligible
)
SELECT gene AS product, name, upper(name) AS folded, min(tier) AS tier
FROM (FROM spelt UNION ALL SELECT gene, bare_name(name), tier FROM spelt WHERE regexp_matches(name, '[.:|]|-[0-9P]'))
GROUP BY gene, name;

CREATE OR REPLACE TEMP TABLE entity_name AS
SELECT input, entity, name, upper(name) AS folded, bool_or(is_main) AS is_main, bool_or(is_symbol) AS is_symbol
FROM (
    SELECT input, entity, unnest([entity, alias]) AS name, unnest([true, is_symbol]) AS is_main,
        unnest([false, is_symbol]) AS is_symbol
    FROM alias_rows($alias_inputs::VARCHAR[])
)
GROUP BY input, entity, name;

-- CASK_BOVIN is no human gene, whatever its symbol. So another species' proteins lose their aliases,
-- unless the annotations have their identifiers.
CREATE OR REPLACE TEMP TABLE suffixed AS
FROM (
    SELECT entity, species_suffix(name) AS suffix, is_main FROM entity_name WHERE contains(name, '_')
    UNION ALL
    SELECT key, species_suffix(name), true FROM lookup WHERE contains(name, '|') AND NOT contains(name, ';')
)
WHERE suffix IS NOT NULL;

SET VARIABLE host = coalesce(
    $taxon, (SELECT species_taxon(suffix) FROM suffixed GROUP BY suffix ORDER BY count(*) DESC, suffix LIMIT 1)
);

DELETE FROM entity_name WHERE entity IN (
    SELECT entity FROM suffixed
    JOIN (
        SELECT suffix, species_taxon(suffix) AS taxon, is_other_species(suffix, getvariable('host')) AS is_other
        FROM (SELECT DISTINCT suffix FROM suffixed)
    ) USING (suffix)
    WHERE taxon IS NOT NULL OR is_main AND NOT regexp_full_match(suffix, '[A-Z][0-9]+[A-Z]')
    GROUP BY entity
    HAVING bool_and(is_other)
    EXCEPT
    SELECT entity FROM entity_name SEMI JOIN (FROM product_name WHERE tier = 1) USING (name)
);

-- Mouse Trf is transferrin, and human TRF an old name of TERF1. So a name that is spelt as the other mammal's
-- symbols are may match an official name in another case, but no synonym.
CREATE OR REPLACE TEMP TABLE lookup_key AS
SELECT DISTINCT key, is_spelt_as_other_mammal(key, getvariable('host')) AS is_foreign FROM lookup;

-- In each alias table, the genes that a key names best.
CREATE OR REPLACE TEMP TABLE key_entity AS
SELECT key, input, entity, key <> name AS inexact
FROM lookup_key JOIN entity_name ON folded = upper(key)
WHERE NOT (is_foreign AND inexact) OR is_main
QUALIFY rank() OVER (PARTITION BY key, input ORDER BY inexact, NOT is_main) = 1;

-- And those genes' products. A gene's old names are often another's symbol, so where its own symbol
-- is known they may only match an identifier.
CREATE OR REPLACE TEMP TABLE entity_product AS
WITH named AS (
    SELECT *, bool_or(is_symbol) OVER (PARTITION BY input, entity) AS has_symbol
    FROM entity_name SEMI JOIN key_entity USING (input, entity)
),
fit AS (
    SELECT
        input, entity, product,
        min(2 * CASE WHEN tier = 1 THEN 0 WHEN is_main THEN tier ELSE tier + 2 END
            + (named.name <> known.name)::INTEGER) AS distance,
        count(*) AS n_names,
        first(known.name ORDER BY tier, known.name) AS matched_name
    FROM named JOIN product_name known USING (folded)
    WHERE tier = 1 OR is_main OR NOT has_symbol
    GROUP BY input, entity, product
)
FROM fit QUALIFY rank() OVER (PARTITION BY input, entity ORDER BY distance, n_names DESC) = 1;

-- Among products that fit equally well, one that both the annotations and an alias table name wins.
CREATE OR REPLACE TEMP TABLE key_product AS
WITH candidate AS (
    SELECT key, product, name AS matched_name, tier, false AS by_alias,
        tier + 3 * (key <> name)::INTEGER AS distance
    FROM lookup_key JOIN product_name ON folded = upper(key)
    WHERE NOT (is_foreign AND key <> name) OR tier < 3
    UNION ALL
    SELECT key, product, matched_name, 3, true, 3 + 3 * inexact::INTEGER
    FROM key_entity JOIN entity_product USING (input, entity)
)
SELECT
    key,
    product,
    min(distance) AS best,
    first(matched_name ORDER BY distance, by_alias, matched_name) AS matched_name,
    first(CASE WHEN by_alias THEN 'alias' ELSE ['identifier', 'symbol', 'synonym'][tier] END
        ORDER BY distance, by_alias) AS matched_by
FROM candidate
GROUP BY key, product
QUALIFY rank() OVER (PARTITION BY key ORDER BY best, count(DISTINCT by_alias) DESC) = 1;

-- `identity` is what names must share to be one protein: their product, else their gene in an alias
-- table, else their bare name.
CREATE OR REPLACE TEMP TABLE resolved AS
WITH fit AS (
    SELECT
        name,
        list_sort(list(DISTINCT product)) AS products,
        min(best + 6 * attempt) AS distance,
        first(matched_name ORDER BY best, matched_name) AS matched_name,
        first(matched_by ORDER BY best, matched_name) AS matched_by
    FROM (
        FROM lookup JOIN key_product USING (key) QUALIFY attempt = min(attempt) OVER (PARTITION BY name)
    )
    GROUP BY name
),
gene AS (
    SELECT lookup.name, min(entity) AS entity, min(entity_name.name) AS symbol
    FROM lookup
    JOIN key_entity USING (key)
    LEFT JOIN (FROM entity_name WHERE is_symbol) entity_name USING (input, entity)
    GROUP BY lookup.name
    HAVING count(DISTINCT entity) = 1
)
SELECT
    name,
    CASE WHEN len(products) = 1 THEN products[1] END AS product,
    CASE WHEN len(products) > 1 THEN products END AS candidates,
    CASE len(products) WHEN 1 THEN fit.matched_by END AS way,
    coalesce(way, CASE WHEN products IS NULL THEN 'unmatched' ELSE 'ambiguous' END) AS matched_by,
    CASE WHEN product IS NOT NULL THEN fit.matched_name END AS matched_name,
    distance,
    gene.symbol,
    CASE
        WHEN product IS NOT NULL THEN 'product ' || product
        WHEN products IS NULL AND entity IS NOT NULL THEN 'name ' || entity
        WHEN contains(name, ';') THEN 'name ' || name
        ELSE 'name ' || bare_name(name)
    END AS identity
FROM wanted_name LEFT JOIN fit USING (name) LEFT JOIN gene USING (name);
