-- The rows of $source in one form, whichever $kind of input it is.
CREATE OR REPLACE TEMP TABLE given_row AS
SELECT row_number() OVER () AS id, * FROM (
    SELECT labels, numbers FROM source_line WHERE input = $source
    UNION ALL
    SELECT [name_a, name_b], [coalesce(score, median(score) OVER (), 1)] FROM evidence
    WHERE network = $source AND name_b IS NOT NULL AND NOT negative
    UNION ALL
    SELECT [member, group_id], [] FROM group_member WHERE input = $source
);

CREATE OR REPLACE TEMP TABLE given_name AS
FROM (SELECT id, generate_subscripts(labels, 1) AS position, unnest(labels) AS name FROM given_row)
WHERE name IS NOT NULL AND ($kind <> 'complexes' OR position = 1);
