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

INSERT INTO evidence BY NAME
SELECT $input AS network, * EXCLUDE (reason, alone) REPLACE (
    coalesce(negative, false) AS negative,
    coalesce(genetic, false) AS genetic,
    coalesce(not_protein, false) AS not_protein
)
FROM judged
WHERE reason IS NULL;
