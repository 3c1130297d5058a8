-- Products are stored bare, as they are looked up, so an isoform's terms are its protein's.
CREATE OR REPLACE TEMP TABLE spelling AS SELECT product AS given, bare_name(product) AS bare FROM (SELECT DISTINCT product FROM parsed);
UPDATE parsed SET product = bare FROM spelling WHERE product = given AND bare <> given;

CREATE OR REPLACE TEMP VIEW judged AS
SELECT * REPLACE (
    coalesce(
        reason, CASE WHEN product IS NULL THEN 'empty name' WHEN term IS NULL THEN 'no term' END
    ) AS reason,
    CASE WHEN starts_with(term, 'go:') THEN upper(term) ELSE term END AS term
)
FROM parsed;

INSERT INTO rejection SELECT line, reason FROM judged WHERE reason IS NOT NULL;

INSERT INTO annotation (annotations, line, product, term, negated, evidence_code, reference)
SELECT $input, line, product, term, negated, evidence_code, reference
FROM judged WHERE reason IS NULL AND term_name IS NULL
UNION ALL
-- One set may list a gene twice, or two isoforms.
SELECT DISTINCT $input, line, product, term, negated, evidence_code, reference
FROM judged WHERE reason IS NULL AND term_name IS NOT NULL;

-- Rows of one product may differ in its symbol; the commonest wins and the rest become synonyms.
INSERT INTO product (annotations, product, symbol, product_type, taxon, synonyms)
SELECT
    $input,
    product,
    first(symbol ORDER BY symbol IS NULL, n DESC, symbol) AS main_symbol,
    min(product_type),
    min(taxon_in(taxon)),
    list_sort(list_distinct(flatten(list(parts(concat_ws('|', synonyms, symbol), '\|')))))
FROM (
    SELECT product, symbol, synonyms, product_type, taxon, count(*) AS n
    FROM judged
    WHERE reason IS NULL
    GROUP BY ALL
)
GROUP BY product;

INSERT INTO gene_set (annotations, term, term_name)
SELECT $input, term, min(term_name) FROM judged WHERE term_name IS NOT NULL AND reason IS NULL GROUP BY term;
