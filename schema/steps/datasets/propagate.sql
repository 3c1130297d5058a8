-- Give the products in wanted_product their terms and those terms' ancestors, into `propagated`.
-- `judged` keeps each annotation's fate.

CREATE OR REPLACE TEMP TABLE known_term AS
SELECT term, term_name, aspect, depth FROM term WHERE ontology = $ontology
UNION ALL
-- A GMT set stands by itself, unless it is a GO term and there is an ontology to ask.
SELECT term, term_name, 'gene_set', 0 FROM gene_set
WHERE annotations = $annotations AND ($ontology IS NULL OR term NOT LIKE 'GO:%')
    AND term NOT IN (SELECT term FROM term WHERE ontology = $ontology);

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
        WHEN list_contains($exclude_evidence::VARCHAR[], evidence_code)
            OR len($evidence_codes::VARCHAR[]) > 0
                AND NOT list_contains($evidence_codes::VARCHAR[], coalesce(evidence_code, ''))
            THEN 'evidence code'
        WHEN known_term.term IS NULL AND old_id IS NOT NULL THEN 'obsolete term'
        WHEN known_term.term IS NULL THEN 'unknown term'
        WHEN len($aspects::VARCHAR[]) > 0 AND NOT list_contains($aspects::VARCHAR[], aspect)
            THEN 'aspect'
    END AS reason
FROM (FROM annotation WHERE annotations = $annotations AND product IN (FROM wanted_product)) annotation
LEFT JOIN (FROM term_redirect WHERE ontology = $ontology) redirect ON old_id = annotation.term
LEFT JOIN known_term ON known_term.term = coalesce(redirect.term, annotation.term);

CREATE OR REPLACE TEMP TABLE propagated AS
SELECT product, coalesce(ancestor, term) AS term, bool_or(coalesce(ancestor = term, true)) AS direct
FROM (SELECT DISTINCT product, term FROM judged WHERE reason IS NULL) LEFT JOIN lineage USING (term)
GROUP BY product, coalesce(ancestor, term);
