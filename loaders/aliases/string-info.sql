-- STRING's protein.info: id and preferred name.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 2) AS reason,
    regexp_replace(field(c, 'string_protein_id'), '^[0-9]+\.', '') AS entity,
    field(c, 'preferred_name') AS symbol
FROM body;
