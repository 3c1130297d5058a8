-- SGD_features.tab: SGD id, type, qualifier, systematic name, symbol, aliases, parent, other ids.
INSERT INTO parsed BY NAME
SELECT
    line,
    coalesce(too_few(c, 4), CASE WHEN upper(cell(c, 2)) <> 'ORF' THEN 'not an ORF' END) AS reason,
    cell(c, 4) AS entity,
    cell(c, 5) AS symbol,
    parts(concat_ws('|', cell(c, 1), cell(c, 6), cell(c, 8)), '\|') AS aliases
FROM body;
