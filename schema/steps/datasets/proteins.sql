-- Step 2 of a dataset: names with one identity become one protein. The earliest network's name wins,
-- then the better match, then the one with more interactions.
CREATE OR REPLACE TEMP TABLE named AS
WITH used AS (
    SELECT name, min(place) AS place, count(*) AS n_rows
    FROM (SELECT unnest([name_a, name_b]) AS name, place FROM source_row WHERE reason IS NULL)
    GROUP BY name
)
SELECT
    *,
    first(without_isoform(coalesce(called, name))) OVER (
        PARTITION BY identity ORDER BY place, distance, n_rows DESC, name
    ) AS protein
FROM resolved JOIN used USING (name);

CREATE OR REPLACE TEMP TABLE known_name AS SELECT name, identity, protein FROM named;
