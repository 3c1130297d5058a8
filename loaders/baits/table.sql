-- A table of what each bait's label means. The parameters are column numbers; see reading/kinds/screens.py.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_many(c, $width) AS reason,
    coalesce(cell(c, $label), CASE WHEN $label IS NULL THEN cell(c, $gene) END) AS label,
    stated(cell(c, $gene)) AS gene,
    condition_in(c, $condition) AS condition,
    stated(cell(c, $organism)) AS organism
FROM body;
