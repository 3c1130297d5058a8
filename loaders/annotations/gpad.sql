-- GPAD 1.1 and 2.0, both of 12 columns. Version 2.0 has DB:id in column 1 and NOT in column 2;
-- 1.1 has the database, the id and then the qualifiers. Symbols come from the GPI, as aliases.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 10) AS reason,
    CASE WHEN contains(c[1], ':') THEN regexp_replace(cell(c, 1), '^[^:]*:', '') ELSE cell(c, 2) END
        AS product,
    has_not(CASE WHEN contains(c[1], ':') THEN c[2] ELSE c[3] END) AS negated,
    cell(c, 4) AS term,
    cell(c, 5) AS reference,
    coalesce(nullif(regexp_extract(c[12], 'go_evidence=([A-Z]+)', 1), ''), evidence_code_of(cell(c, 6)))
        AS evidence_code
FROM body;
