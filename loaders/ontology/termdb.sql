-- GO's MySQL dump. Each row opens with its table's name:
--   term       id, name, term_type, acc, is_obsolete
--   term2term  id, relationship_type_id, parent id, child id
-- `term` also holds relations, subsets and the artificial root `all`.

INSERT INTO rejection SELECT line, 'too few columns' FROM body WHERE len(c) < 5 + (c[1] = 'term')::INTEGER;

CREATE OR REPLACE TEMP TABLE numbered AS
SELECT line, cell(c, 2) AS id, cell(c, 3) AS name, cell(c, 4) AS aspect, cell(c, 5) AS acc,
    cell(c, 6) = '1' AS obsolete
FROM body
WHERE c[1] = 'term' AND len(c) >= 6;

INSERT INTO parsed SELECT line, acc, name, aspect, obsolete FROM numbered WHERE acc LIKE 'GO:%';

-- An id that `term` lacks passes as an undefined parent, which the store refuses.
INSERT INTO link
SELECT body.line, child.acc, relation.acc, coalesce(parent.acc, 'GO: row ' || cell(c, 4))
FROM body
JOIN numbered relation ON relation.id = cell(c, 3)
LEFT JOIN numbered parent ON parent.id = cell(c, 4)
JOIN numbered child ON child.id = cell(c, 5)
WHERE c[1] = 'term2term' AND child.acc LIKE 'GO:%' AND coalesce(parent.acc LIKE 'GO:%', true);
