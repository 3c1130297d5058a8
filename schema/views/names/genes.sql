-- Each product of an annotation set, and the one that stands for its gene: of those that share a symbol
-- in one organism, the best annotated. Products of different loci stay apart, as do complexes.
CREATE MACRO gene_products(annotations_name) AS TABLE
WITH own AS (
    SELECT product, symbol, organism(taxon) AS taxon, product_type ILIKE '%complex' AS is_complex, list_filter(
        [product] || synonyms,
        lambda name: regexp_full_match(name, 'AT[1-5CM]G[0-9]{5}|Y[A-P][LR][0-9]{3}[WC](-[A-Z])?', 'i')
            OR name = product AND regexp_full_match(
                name, '([A-Za-z]+:|S|FBgn|WBGene|ENS[A-Z]*G|ZDB-GENE-[0-9]+-|DDB_G)?[0-9]+'
            )
    )[1] AS locus
    FROM product WHERE annotations = annotations_name
),
shared AS (
    SELECT symbol, taxon, first(product ORDER BY n DESC, product) AS gene
    FROM own
    LEFT JOIN (SELECT product, count(*) AS n FROM annotation WHERE annotations = annotations_name GROUP BY ALL)
        USING (product)
    WHERE is_complex IS NOT TRUE AND name_fault(symbol) IS NULL AND symbol <> 'NA'
    GROUP BY symbol, taxon
    HAVING count(*) > 1 AND count(DISTINCT upper(locus)) <= 1
)
SELECT product, coalesce(gene, product) AS gene
FROM own LEFT JOIN shared
    ON own.symbol = shared.symbol AND own.taxon IS NOT DISTINCT FROM shared.taxon AND is_complex IS NOT TRUE;

-- The gene products that a dataset's names may match, each with the one that stands for its gene: those of
-- the main annotations, and those that only other sources have. Annotated complexes share names with their
-- subunits, and are not here.
CREATE MACRO dataset_products(dataset_name, annotations_name, own_taxon) AS TABLE
SELECT gene, product, symbol, synonyms
FROM product JOIN gene_products(annotations_name) USING (product)
WHERE annotations = annotations_name
    AND coalesce(organism(taxon) = own_taxon, true)
    AND coalesce(product_type NOT ILIKE '%complex', true)
UNION ALL
SELECT gene, product, symbol, synonyms FROM joined_product WHERE dataset = dataset_name AND is_new;

-- The members of those of these inputs that are complexes: of one organism, by default each file's commonest.
CREATE MACRO complex_members(input_names, own_taxon) AS TABLE
SELECT input, group_id, group_name, member
FROM (
    SELECT *, mode(taxon ORDER BY taxon) OVER (PARTITION BY input) AS commonest FROM group_member
    WHERE list_contains(input_names, input)
)
WHERE taxon IS NULL OR organism(taxon) = organism(coalesce(own_taxon, commonest));

-- The symbol of each gene product that a dataset may match.
CREATE MACRO product_symbols(dataset_name) AS TABLE
SELECT product, symbol FROM product SEMI JOIN (FROM dataset WHERE dataset = dataset_name) USING (annotations)
UNION ALL
SELECT gene, symbol FROM joined_product WHERE dataset = dataset_name AND is_new AND product = gene;

-- The rows of `alias` for some inputs. Annotations serve too, with their gene products' symbols and synonyms.
CREATE MACRO alias_rows(input_names) AS TABLE
SELECT input, entity, alias, is_symbol FROM alias WHERE list_contains(input_names, input)
UNION ALL
SELECT input, entity, alias, alias = symbol AS is_symbol
FROM (
    SELECT annotations AS input, product AS entity, symbol, unnest(synonyms) AS alias FROM product
    WHERE list_contains(input_names, annotations) AND coalesce(product_type NOT ILIKE '%complex', true)
);
