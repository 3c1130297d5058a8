-- GAF 1.0 (15 columns) to 2.2 (17). Editors drop empty last columns, so 15 are enough.
INSERT INTO parsed BY NAME
SELECT
    line,
    coalesce(
        too_few(c, 15),
        CASE WHEN upper(coalesce(cell(c, 9), '')) NOT IN ('P', 'F', 'C') THEN 'aspect is not P, F or C' END
    ) AS reason,
    cell(c, 2) AS product,
    cell(c, 3) AS symbol,
    has_not(c[4]) AS negated,
    cell(c, 5) AS term,
    cell(c, 6) AS reference,
    upper(cell(c, 7)) AS evidence_code,
    cell(c, 11) AS synonyms,
    cell(c, 12) AS product_type,
    cell(c, 13) AS taxon
FROM body;
