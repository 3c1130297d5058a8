-- GMT: name, description, members. A set is a GO term when its name or description holds a GO id.
INSERT INTO parsed BY NAME
SELECT
    line,
    CASE WHEN len(members) = 0 THEN 'set without members' END AS reason,
    coalesce(nullif(regexp_extract(concat(c[1], ' ', c[2]), 'GO:[0-9]{7}'), ''), cell(c, 1)) AS term,
    coalesce(CASE WHEN cell(c, 1) = term THEN cell(c, 2) END, cell(c, 1)) AS term_name,
    unnest(CASE WHEN len(members) = 0 THEN [NULL] ELSE members END) AS product
FROM (SELECT *, list_distinct(list_transform(c[3:], lambda name: tidy(name))) AS members FROM body);

UPDATE parsed SET reason = name_fault(product) WHERE reason IS NULL;
