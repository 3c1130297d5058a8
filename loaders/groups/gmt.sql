-- A description names a set only where its first cell is an identifier.
INSERT INTO parsed BY NAME
SELECT
    line,
    id AS group_id,
    if(is_id(id), name, id) AS group_name,
    members
FROM gene_set_row LEFT JOIN (SELECT line, list(member) AS members FROM gene_set_member GROUP BY line) USING (line);
