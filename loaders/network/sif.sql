-- Cytoscape's SIF: source, type, then one or more targets. A name alone is a node.
INSERT INTO parsed BY NAME
SELECT
    line,
    cell(c, 1) AS name_a,
    unnest(CASE WHEN len(targets) = 0 THEN [NULL] ELSE targets END) AS name_b,
    len(targets) = 0 AND cell(c, 2) IS NULL AS alone,
    cell(c, 2) AS type
FROM (SELECT *, list_distinct(list_transform(c[3:], lambda name: tidy(name))) AS targets FROM body);
