-- NCBI's gene2go: tax_id, GeneID, GO_ID, Evidence, Qualifier, GO_term, PubMed, Category.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 8) AS reason,
    cell(c, 1) AS taxon,
    cell(c, 2) AS product,
    cell(c, 3) AS term,
    upper(nullif(cell(c, 4), '-')) AS evidence_code,
    has_not(c[5]) AS negated,
    'PMID:' || replace(nullif(cell(c, 7), '-'), '|', '|PMID:') AS reference
FROM body;
