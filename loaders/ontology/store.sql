-- A term without its parent would silently lose ancestors. Parents in other ontologies do not matter.
SELECT refuse('Line ' || line || ': ' || term || ' is_a ' || target || ', which the file does not '
    || 'define. The file is cut short or incomplete; download it again.')
FROM (
    SELECT * FROM link
    WHERE relation = 'is_a' AND split_part(target, ':', 1) = split_part(term, ':', 1)
        AND target NOT IN (SELECT term FROM parsed)
        AND target NOT IN (SELECT target FROM link WHERE relation = 'alt_id')
    ORDER BY line
    LIMIT 1
);

-- Stanzas with one id describe one term.
INSERT INTO term (ontology, term, term_name, aspect, depth)
SELECT $input, term, coalesce(arg_min(term_name, line), term), coalesce(arg_min(aspect, line), 'unknown'), 0
FROM parsed
GROUP BY term
HAVING NOT bool_or(obsolete);

CREATE OR REPLACE TEMP TABLE live AS SELECT term FROM term WHERE ontology = $input;

-- A replacement may itself have been merged or replaced.
INSERT INTO term_redirect (ontology, old_id, term)
WITH RECURSIVE
hop AS (
    SELECT target AS old_id, term AS new_id FROM link
    WHERE relation = 'alt_id' AND target NOT IN (FROM live)
    UNION
    SELECT term, target FROM link WHERE relation = 'replaced_by' AND term NOT IN (FROM live)
),
reached AS (
    FROM hop
    UNION
    SELECT reached.old_id, hop.new_id FROM reached JOIN hop ON hop.old_id = reached.new_id
),
retired AS (SELECT old_id FROM hop UNION SELECT term FROM parsed WHERE obsolete)
SELECT $input, old_id, new_id
FROM retired LEFT JOIN (FROM reached WHERE new_id IN (FROM live)) USING (old_id);

INSERT INTO term_edge (ontology, term, parent, relation)
SELECT DISTINCT $input, link.term, coalesce(redirect.term, target) AS parent, relation
FROM link
LEFT JOIN term_redirect redirect ON redirect.ontology = $input AND redirect.old_id = target
WHERE relation NOT IN ('alt_id', 'replaced_by') AND link.term IN (FROM live) AND parent IN (FROM live);

CREATE OR REPLACE TEMP TABLE closure AS FROM term_closure($input, ['is_a', 'part_of']);

SELECT refuse(min(term) || ' is its own ancestor, or lies 64 steps below one: the is_a and part_of '
    || 'relations must have no cycle. Use go-basic, which has none.')
FROM closure
WHERE term = ancestor AND distance > 0 OR distance = 64
HAVING count(*) > 0;

INSERT INTO term_ancestor (ontology, term, ancestor, distance)
SELECT $input, term, ancestor, distance FROM closure;

UPDATE term SET depth = found.depth
FROM (
    SELECT term, min(distance) AS depth
    FROM closure
    WHERE ancestor IN (SELECT term FROM closure GROUP BY term HAVING count(*) = 1)
    GROUP BY term
) found
WHERE term.ontology = $input AND term.term = found.term;
