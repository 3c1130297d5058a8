-- Step 4 of a dataset: store its proteins with their terms. `position` has each protein's degree and
-- component.

CREATE OR REPLACE TEMP TABLE member AS
SELECT protein, any_value(product) AS product, any_value(identity) AS identity, min(symbol) AS symbol
FROM named SEMI JOIN kept_protein USING (protein)
GROUP BY protein;

SET VARIABLE term_cut = coalesce(
    try_cast($term_cut AS INTEGER), greatest(40, least((SELECT count(*) FROM member) // 8, 300))
);

UPDATE dataset SET filters = json_merge_patch(filters, {'term_cut': getvariable('term_cut')})
WHERE dataset = $dataset;

INSERT INTO term_frequency (dataset, term, term_name, aspect, depth, source, n_proteins, informative)
SELECT
    $dataset, term, term_name, aspect, depth, source, n_proteins,
    n_proteins <= getvariable('term_cut') AND (NOT is_set(aspect) OR source = $annotations)
FROM (SELECT term, count(*) AS n_proteins FROM propagated GROUP BY term) JOIN known_term USING (term);

CREATE OR REPLACE TEMP TABLE carried AS
SELECT term, informative FROM term_frequency WHERE dataset = $dataset;

INSERT INTO protein_term (dataset, protein, term, direct, informative)
WITH for_all_threads AS MATERIALIZED (FROM propagated)
SELECT $dataset, protein, term, direct, informative
FROM member JOIN for_all_threads USING (product) JOIN carried USING (term);

INSERT INTO dataset_ancestor (dataset, term, ancestor)
WITH for_all_threads AS MATERIALIZED (FROM lineage SEMI JOIN carried USING (term) WHERE term <> ancestor)
SELECT $dataset, term, ancestor FROM for_all_threads;

INSERT INTO protein_negation (dataset, protein, term)
SELECT DISTINCT $dataset, protein, lineage.term
FROM member
JOIN (SELECT DISTINCT product, term FROM judged WHERE negated) denied USING (product)
JOIN (FROM lineage WHERE ancestor IN (SELECT term FROM judged WHERE negated)) lineage
    ON ancestor = denied.term
WHERE lineage.term = ancestor OR lineage.term IN (SELECT term FROM carried);

INSERT INTO protein (
    dataset, protein, symbol, product, identity, degree, component, n_terms, n_informative
)
SELECT
    $dataset, protein, coalesce(gene.symbol, member.symbol, protein), product, identity, degree,
    component, coalesce(n_terms, 0), coalesce(n_informative, 0)
FROM member
JOIN position USING (protein)
LEFT JOIN product_symbols($dataset) gene USING (product)
LEFT JOIN (
    SELECT product, count(*) AS n_terms, count(*) FILTER (informative) AS n_informative
    FROM propagated JOIN carried USING (term)
    GROUP BY product
) USING (product)
ORDER BY protein;

INSERT INTO lost_annotation (dataset, annotations, line, product, term, reason)
SELECT $dataset, annotations, line, product, given_term, reason
FROM judged
WHERE reason IN ('obsolete term', 'unknown term');

INSERT INTO dataset_exclusion (dataset, subject, reason, n)
SELECT $dataset, 'annotations', reason, count(DISTINCT (annotations, line, product, given_term))
FROM judged
WHERE reason IS NOT NULL
GROUP BY reason;
