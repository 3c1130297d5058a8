-- GMT: name, description, members.
INSERT INTO parsed BY NAME
SELECT line, cell(c, 1) AS group_id, list_transform(c[3:], lambda name: tidy(name)) AS members
FROM body;
