-- Two columns: a gene, and one or more GO ids.
INSERT INTO parsed BY NAME
SELECT
    line,
    name_fault(cell(c, 1)) AS reason,
    cell(c, 1) AS product,
    unnest(CASE WHEN len(terms) = 0 THEN [NULL] ELSE terms END) AS term
FROM (SELECT *, list_distinct(regexp_extract_all(upper(text), 'GO:[0-9]{7}')) AS terms FROM body);
