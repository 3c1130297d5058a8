-- A set is a GO term when its name or description holds a GO id.
INSERT INTO parsed BY NAME
SELECT
    line,
    CASE WHEN list_count(members) = 0 THEN 'set without members' END AS reason,
    coalesce(nullif(regexp_extract(concat(head, ' ', about), 'GO:[0-9]{7}'), ''), id) AS term,
    if(term = id, name, head) AS term_name,
    unnest(CASE WHEN list_count(members) = 0 THEN [NULL] ELSE list_distinct(members) END) AS product
FROM gene_set_row;

UPDATE parsed SET reason = name_fault(product) WHERE reason IS NULL;
