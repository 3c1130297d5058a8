-- GPI, the companion of GPAD. Version 1.2 opens with the database and the id; 1.1 with the id; 2.0
-- with DB:id. Symbol, name and synonyms follow. The taxon's column tells 1.2 from the others.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 6) AS reason,
    CASE WHEN c[6] ILIKE 'NCBITaxon:%' THEN regexp_replace(cell(c, 1), '^[^:]*:', '')
        ELSE cell(c, 1 + shift) END AS entity,
    cell(c, 2 + shift) AS symbol,
    parts(concat_ws('|', cell(c, 4 + shift), cell(c, CASE WHEN c[6] ILIKE 'NCBITaxon:%' THEN 10
        ELSE 8 + shift END)), '\|') AS aliases
FROM (SELECT *, coalesce(c[7] ILIKE '%taxon:%', false)::INTEGER AS shift FROM body);
