-- gaf-eco-mapping.txt and gaf-eco-mapping-derived.txt, which order their columns differently.
CREATE OR REPLACE TEMP VIEW mapped AS
SELECT
    line,
    nullif(regexp_extract(text, 'ECO:[0-9]{7}'), '') AS eco,
    list_filter(c, lambda value: regexp_full_match(tidy(value), '[A-Z]{2,3}'))[1] AS code
FROM body;

INSERT INTO rejection SELECT line, 'no ECO id and code' FROM mapped WHERE eco IS NULL OR code IS NULL;

INSERT INTO meant SELECT eco, tidy(code) FROM mapped;
