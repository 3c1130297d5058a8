-- Each term's ancestors over the given relations, within one aspect, the term itself included.
-- Paths stop at 64 steps (GO's longest has about 20), so a cycle cannot run for ever: it shows
-- as a term that is its own ancestor, with `longest` above 0.
CREATE MACRO term_closure(ontology_name, relations) AS TABLE
WITH RECURSIVE
-- Aspects are compared after grouping, so that the planner cannot join terms on aspect alone.
step AS MATERIALIZED (
    SELECT term, parent
    FROM (
        SELECT term, parent, unnest([term, parent]) AS edge_end
        FROM term_edge
        WHERE ontology = ontology_name AND list_contains(relations, relation)
    )
    JOIN (SELECT term AS edge_end, aspect FROM term WHERE ontology = ontology_name) USING (edge_end)
    GROUP BY term, parent
    HAVING min(aspect) = max(aspect)
),
path(term, ancestor, distance) AS (
    SELECT term, term, 0 FROM term WHERE ontology = ontology_name
    UNION
    SELECT path.term, step.parent, path.distance + 1
    FROM path JOIN step ON step.term = path.ancestor
    WHERE path.distance < 64
)
SELECT term, ancestor, min(distance) AS distance, max(distance) AS longest
FROM path
GROUP BY term, ancestor;
