-- A set is a GO term when its name or description holds a GO id.
CREATE OR REPLACE TEMP TABLE own_set AS
SELECT
    line,
    coalesce(nullif(regexp_extract(concat(head, ' ', about), 'GO:[0-9]{7}'), ''), id) AS term,
    if(term = id, name, head) AS term_name
FROM gene_set_row;

CREATE OR REPLACE TEMP TABLE own_member AS
SELECT member, name_fault(member) AS fault FROM (SELECT DISTINCT member FROM gene_set_member);

INSERT INTO parsed BY NAME
SELECT line, fault AS reason, term, term_name, member AS product
FROM gene_set_member JOIN own_set USING (line) JOIN own_member USING (member);

INSERT INTO rejection
SELECT line, 'set without members' FROM own_set ANTI JOIN (FROM gene_set_member WHERE member IS NOT NULL) USING (line);
