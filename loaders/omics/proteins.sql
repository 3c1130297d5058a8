-- Give each row of omics_typed its protein, from `linked`. Of rows that name one protein, only the
-- best match, and then the first, keeps it, so that a join never doubles a gene.
CREATE OR REPLACE TEMP TABLE omics_protein AS
WITH placed AS (
    SELECT
        ppidb_line, protein, matched_by, name_fault(ppidb_name) AS fault,
        row_number() OVER (PARTITION BY protein ORDER BY link_distance, distance, ppidb_line) AS place
    FROM (SELECT ppidb_line, ppidb_name FROM omics_typed) LEFT JOIN linked ON name = ppidb_name
)
SELECT
    ppidb_line,
    CASE WHEN place = 1 THEN protein END AS protein,
    CASE
        WHEN protein IS NOT NULL THEN CASE WHEN place = 1 THEN 'matched' ELSE 'duplicate' END
        WHEN fault IS NOT NULL THEN fault
        WHEN matched_by = 'ambiguous' THEN 'ambiguous'
        ELSE 'not in the dataset'
    END AS protein_match
FROM placed;
