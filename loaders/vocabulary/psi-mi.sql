-- psi-mi.obo, which the loader of OBO files has read.
INSERT INTO meant
WITH RECURSIVE above(term, ancestor) AS (
    SELECT term, term FROM parsed
    UNION
    SELECT above.term, target FROM above JOIN link ON link.term = ancestor AND relation = 'is_a'
),
spelt AS (SELECT term, lower(unnest([term, term_name])) AS spelling FROM parsed)
SELECT own.spelling, other.spelling
FROM above JOIN spelt own USING (term) JOIN spelt other ON other.term = ancestor;
