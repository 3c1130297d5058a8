-- SGD's go_slim_mapping.tab: ORF, symbol, SGD id, aspect, term name, GO id, feature type. It has no
-- evidence codes, and writes "function unknown" as the aspect's root.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 7) AS reason,
    cell(c, 3) AS product,
    coalesce(cell(c, 2), cell(c, 1)) AS symbol,
    cell(c, 1) AS synonyms,
    cell(c, 6) AS term,
    CASE WHEN term IN ('GO:0008150', 'GO:0003674', 'GO:0005575') THEN 'ND' END AS evidence_code,
    replace(cell(c, 7), ' ', '_') AS product_type
FROM body;
