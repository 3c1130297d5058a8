-- Give the products in wanted_product their terms and those terms' ancestors, into `propagated`.
-- `judged` keeps each annotation's fate.

CREATE OR REPLACE TEMP TABLE known_term AS
SELECT term, term_name, aspect, depth FROM term WHERE ontology = $ontology
UNION ALL
-- A GMT set stands by itself, unless it is a GO term and there is an ontology to ask.
SELECT term, term_name, 'gene_set', 0 FROM gene_set
WHERE annotations = $annotations AND ($ontology IS NULL OR term NOT LIKE 'GO:%')
    AND term NOT IN (SELECT term FROM term WHERE ontology = $ontology);

-- A product has the annotations of all its gene's. An ECO id takes its code from a vocabulary.
CREATE OR REPLACE TEMP TABLE given_annotation AS
WITH genes AS MATERIALIZED (FROM gene_products($annotations)),
kin AS (
    SELECT own.product AS wanted, other.product
    FROM (FROM genes SEMI JOIN wanted_product USING (product)) own JOIN genes other USING (gene)
),
eco AS (
    SELECT term AS evidence_code, min(meaning) AS code FROM vocabulary_term
    WHERE list_contains($vocabularies::VARCHAR[], input)
    GROUP BY term
)
SELECT line, wanted AS product, term, negated, coalesce(code, evidence_code) AS evidence_code
FROM annotation JOIN kin USING (product) LEFT JOIN eco USING (evidence_code)
WHERE annotations = $annotations;

-- A NOT holds whatever its evidence.
CREATE OR REPLACE TEMP TABLE judged AS
SELECT
    line,
    product,
    annotation.term AS given_term,
    known_term.term,
    negated,
    CASE
        WHEN negated THEN 'NOT'
        WHEN evidence_code = 'ND' THEN 'ND'
        WHEN len($exclude_evidence::VARCHAR[] || $evidence_codes::VARCHAR[]) > 0
            AND coalesce(evidence_code LIKE 'ECO:%', true) THEN 'unknown evidence'
        WHEN list_contains($exclude_evidence::VARCHAR[], evidence_code)
            OR len($evidence_codes::VARCHAR[]) > 0
                AND NOT list_contains($evidence_codes::VARCHAR[], evidence_code)
            THEN 'evidence code'
        WHEN known_term.term IS NULL AND old_id IS NOT NULL THEN 'obsolete term'
        WHEN known_term.term IS NULL THEN 'unknown term'
        WHEN len($aspects::VARCHAR[]) > 0 AND NOT list_contains($aspects::VARCHAR[], aspect)
            THEN 'aspect'
    END AS reason
FROM given_annotation annotation
LEFT JOIN (FROM term_redirect WHERE ontology = $ontology) redirect ON old_id = annotation.term
LEFT JOIN known_term ON known_term.term = coalesce(redirect.term, annotation.term);

CREATE OR REPLACE TEMP TABLE propagated AS
SELECT product, coalesce(ancestor, term) AS term, bool_or(coalesce(ancestor = term, true)) AS direct
FROM (SELECT DISTINCT product, term FROM judged WHERE reason IS NULL) LEFT JOIN lineage USING (term)
GROUP BY product, coalesce(ancestor, term);
