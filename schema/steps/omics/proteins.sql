-- Give each row of omics_name its protein, from `linked`. Of rows that name one protein, only the
-- best match, and then the first, keeps it, so that a join never doubles a gene.
CREATE OR REPLACE TEMP TABLE omics_protein AS
WITH placed AS (
    SELECT
        row_id, name, protein, matched_by, name_fault(name) AS fault,
        row_number() OVER (PARTITION BY protein ORDER BY link_distance, distance, row_id) AS place
    FROM omics_name LEFT JOIN linked USING (name)
)
SELECT
    row_id,
    name,
    CASE WHEN place = 1 THEN protein END AS protein,
    CASE
        WHEN protein IS NOT NULL THEN CASE WHEN place = 1 THEN 'matched' ELSE 'duplicate' END
        WHEN fault IS NOT NULL THEN fault
        WHEN matched_by = 'ambiguous' THEN 'ambiguous'
        ELSE 'not in the dataset'
    END AS protein_match
FROM placed;

INSERT INTO omics_match (input, dataset, name, protein)
SELECT $input, $dataset, name, protein FROM omics_protein WHERE protein IS NOT NULL;
