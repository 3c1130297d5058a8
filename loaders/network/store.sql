CREATE OR REPLACE TEMP TABLE faulty AS
SELECT name, name_fault(name) AS fault
FROM (SELECT name_a AS name FROM parsed UNION SELECT name_b FROM parsed)
WHERE fault IS NOT NULL;

CREATE OR REPLACE TEMP VIEW judged AS
SELECT parsed.* REPLACE (coalesce(reason, a.fault, CASE WHEN alone THEN NULL ELSE b.fault END) AS reason)
FROM parsed
LEFT JOIN faulty a ON a.name IS NOT DISTINCT FROM name_a
LEFT JOIN faulty b ON b.name IS NOT DISTINCT FROM name_b;

INSERT INTO rejection SELECT line, reason FROM judged WHERE reason IS NOT NULL;

CREATE OR REPLACE TEMP TABLE typed AS
SELECT type, edge_kind(type) AS kind, count(*) AS n FROM parsed WHERE NOT is_missing(type) GROUP BY type;

INSERT INTO evidence BY NAME
WITH for_all_threads AS MATERIALIZED (FROM judged WHERE reason IS NULL)
SELECT $input AS network, for_all_threads.* EXCLUDE (reason, alone, type) REPLACE (
    (negative OR kind = 'negative') IS TRUE AS negative,
    (genetic OR kind = 'genetic') IS TRUE AS genetic,
    (not_protein OR kind = 'not protein' OR name_a ILIKE 'chebi:%' OR name_b ILIKE 'chebi:%') IS TRUE
        AS not_protein,
    contaminant IS TRUE AS contaminant
)
FROM for_all_threads LEFT JOIN typed USING (type);
