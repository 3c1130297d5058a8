-- Decide the fate of each annotation of the products in wanted_product, into `judged`.

CREATE OR REPLACE TEMP TABLE listed_member AS
FROM complex_members($all_annotations::VARCHAR[], (SELECT taxon FROM dataset WHERE dataset = $dataset));

-- A GMT set stands by itself, unless it is a GO term and there is an ontology to ask. An id that is only a
-- number, or that another source has too, takes its file's name before it.
CREATE OR REPLACE TEMP TABLE source_set AS
WITH given AS (
    SELECT annotations, term, term_name, 'gene_set' AS aspect FROM gene_set
    WHERE list_contains($all_annotations::VARCHAR[], annotations) AND ($ontology IS NULL OR term NOT LIKE 'GO:%')
        AND term NOT IN (SELECT term FROM term WHERE ontology = $ontology)
    UNION ALL
    SELECT DISTINCT input, group_id, group_name, 'complex' FROM listed_member
),
stemmed AS (SELECT *, regexp_replace(annotations, '(\.[A-Za-z]{1,8})+$', '') AS stem FROM given)
SELECT
    annotations, term AS given_term, term_name, aspect,
    CASE
        WHEN count(*) OVER (PARTITION BY term, stem) > 1 THEN annotations || ':' || term
        WHEN count(*) OVER (PARTITION BY term) > 1
            OR regexp_full_match(term, '[0-9]+') AND (aspect = 'complex' OR annotations <> $annotations)
            THEN stem || ':' || term
        ELSE term
    END AS term
FROM stemmed;

CREATE OR REPLACE TEMP TABLE known_term AS
SELECT term, term_name, aspect, depth, (
    SELECT string_agg(DISTINCT annotations, ' + ' ORDER BY annotations)
    FROM annotation SEMI JOIN (FROM term WHERE ontology = $ontology) USING (term)
    WHERE list_contains($all_annotations::VARCHAR[], annotations)
) AS source
FROM term WHERE ontology = $ontology
UNION ALL
SELECT term, term_name, aspect, 0, annotations FROM source_set;

-- A product has the annotations of all its gene's. An ECO id takes its code from a vocabulary.
-- A NOT holds whatever its evidence. The filters are for the ontology's terms, and leave sets alone.
CREATE OR REPLACE TEMP TABLE judged AS
WITH genes AS MATERIALIZED (
    SELECT $annotations::VARCHAR AS annotations, product, gene FROM gene_products($annotations)
    UNION ALL
    SELECT annotations, product, gene FROM joined_product
    WHERE dataset = $dataset AND list_contains($all_annotations::VARCHAR[], annotations)
),
stated AS (
    SELECT annotations, line, product, term, negated, evidence_code FROM annotation
    WHERE list_contains($all_annotations::VARCHAR[], annotations)
    UNION ALL
    SELECT input, 0, member, group_id, false, NULL FROM listed_member
),
eco AS (
    SELECT term AS evidence_code, min(meaning) AS code FROM vocabulary_term
    WHERE list_contains($vocabularies::VARCHAR[], input)
    GROUP BY term
),
given_annotation AS (
    SELECT
        stated.annotations, line, gene AS product, coalesce(source_set.term, stated.term) AS term, negated,
        coalesce(code, evidence_code) AS evidence_code, source_set.term IS NOT NULL AS is_set
    FROM stated
    JOIN (FROM genes WHERE gene IN (FROM wanted_product)) USING (annotations, product)
    LEFT JOIN eco USING (evidence_code)
    LEFT JOIN source_set ON source_set.annotations = stated.annotations AND given_term = stated.term
)
SELECT
    annotations,
    line,
    product,
    annotation.term AS given_term,
    known_term.term,
    negated,
    CASE
        WHEN negated THEN 'NOT'
        WHEN evidence_code = 'ND' THEN 'ND'
        WHEN is_set AND evidence_code IS NULL THEN NULL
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
