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
