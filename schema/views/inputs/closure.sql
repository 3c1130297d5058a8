-- Each term's ancestors over the given relations, within one aspect, the term itself included.
-- Paths stop at 64 steps (GO's longest has about 20), so a cycle cannot run for ever: it shows
-- as a term that is its own ancestor at a distance above 0.
CREATE MACRO term_closure(ontology_name, relations) AS TABLE
WITH RECURSIVE
-- Numbers join faster than identifiers.
node AS MATERIALIZED (
    SELECT term, aspect, (row_number() OVER ())::INTEGER AS id FROM term WHERE ontology = ontology_name
),
-- Aspects are compared after grouping, so that the planner cannot join terms on aspect alone.
step AS MATERIALIZED (
    SELECT min(id) FILTER (edge_end = term) AS child, min(id) FILTER (edge_end = parent) AS parent
    FROM (
        SELECT term, parent, unnest([term, parent]) AS edge_end
        FROM term_edge
        WHERE ontology = ontology_name AND list_contains(relations, relation)
    )
    JOIN (SELECT term AS edge_end, aspect, id FROM node) USING (edge_end)
    GROUP BY term, parent
    HAVING min(aspect) = max(aspect)
),
-- Each round holds the paths of one length, so DISTINCT need not look back at earlier rounds. Were
-- `step` named only inside the recursion, DuckDB would compute it again in every round.
path(start, reached, distance) AS (
    SELECT child, parent, 1 FROM step
    UNION ALL
    SELECT DISTINCT start, parent, distance + 1
    FROM path JOIN step ON child = reached
    WHERE distance < 64 AND start <> reached
),
pair AS (
    SELECT start, reached, min(distance) AS distance
    FROM path
    GROUP BY start, reached
    UNION ALL
    SELECT id, id, 0 FROM node
)
SELECT below.term AS term, above.term AS ancestor, distance
FROM pair JOIN node below ON below.id = start JOIN node above ON above.id = reached;
