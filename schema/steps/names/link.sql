-- Tie the names in `resolved`, which come from some other file, to the proteins in known_name
-- (name, identity, protein). `linked` gets a row for each name, with a NULL protein if none fits.
CREATE OR REPLACE TEMP TABLE linked AS
WITH member_identity AS (
    SELECT name, 'name ' || key AS identity FROM lookup
    UNION ALL
    SELECT name, 'name ' || entity FROM lookup JOIN key_entity USING (key)
    UNION ALL
    SELECT name, 'product ' || min(product) FROM lookup JOIN key_product USING (key)
    GROUP BY name, key HAVING count(*) = 1
),
fit AS (
    SELECT name, protein, 0 AS distance FROM resolved JOIN known_name USING (name)
    UNION ALL
    SELECT resolved.name, protein, 1 FROM resolved JOIN known_name USING (identity)
    UNION ALL
    SELECT resolved.name, protein, 2
    FROM resolved JOIN known_name ON upper(resolved.identity) = upper(known_name.identity)
    WHERE product IS NULL
    UNION ALL
    -- The other file may give a name that the network uses, as CORUM gives symbols for accessions.
    SELECT resolved.name, protein, 3
    FROM resolved
    JOIN lookup USING (name)
    JOIN key_entity USING (key)
    JOIN entity_name other USING (input, entity)
    JOIN known_name ON known_name.name = other.name
    WHERE product IS NULL AND is_main AND NOT contains(resolved.name, ';')
    UNION ALL
    -- A protein group, on either side, matches through any member.
    SELECT own.name, protein, 4
    FROM (FROM member_identity WHERE contains(name, ';')) own JOIN known_name USING (identity)
    UNION ALL
    SELECT lookup.name, protein, 5
    FROM lookup JOIN (
        SELECT protein, bare_name(trim(unnest(string_split(name, ';')))) AS key FROM known_name
    ) USING (key)
),
best AS (
    SELECT name, min(protein) AS protein, min(distance) AS link_distance
    FROM (FROM fit QUALIFY distance = min(distance) OVER (PARTITION BY name))
    GROUP BY name
    HAVING count(DISTINCT protein) = 1
)
SELECT resolved.*, protein, link_distance FROM resolved LEFT JOIN best USING (name);
