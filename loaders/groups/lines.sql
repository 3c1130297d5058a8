-- One group a line, as MCL writes clusters. Groups are numbered in the file's order.
INSERT INTO parsed BY NAME
SELECT
    line,
    (row_number() OVER (ORDER BY line))::VARCHAR AS group_id,
    list_transform(CASE WHEN len(c) = 1 THEN parts(text, ' +') ELSE c END, lambda name: tidy(name))
        AS members
FROM body;
