-- A row for each protein, and a column for each sample.
CREATE OR REPLACE TEMP TABLE staged_sample AS
SELECT unnest($samples::VARCHAR[]) AS sample, unnest(range(len($samples::VARCHAR[]))) AS position;

-- A query of the CRAPome gives a mean over the runs that found the protein, and how many did, as 17 / 411. That
-- becomes the mean over the highest quarter of all its runs.
CREATE OR REPLACE TEMP TABLE staged_share AS
SELECT line, least(1, 4 * try_cast(found[1] AS DOUBLE) / try_cast(found[2] AS DOUBLE)) AS share
FROM (SELECT line, parts(cell(c, $frequency), '/') AS found FROM body WHERE $frequency IS NOT NULL);

CREATE OR REPLACE TEMP TABLE staged_amount AS
SELECT line, position, plain, CASE WHEN plain IS NULL THEN tidy(text) END AS text
FROM (
    SELECT *, plain_number(text) AS plain FROM (
        SELECT
            line, unnest(range(len($amounts::INTEGER[])))::INTEGER AS position,
            unnest(list_select(c, $amounts::INTEGER[])) AS text
        FROM body
    )
    WHERE text NOT IN ('', '0', 'NaN', 'NA')
);
