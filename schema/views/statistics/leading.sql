-- Many significant terms say the same thing, so a few *lead*, and each stands for others. The relation `candidates`
-- has (side, place, term, aspect, ancestors, carriers), and each side, such as a cluster or a direction, is taken apart.
--
-- The term in first place leads. It stands for its ancestors and descendants, and for every term half of whose carriers
-- are its own. The first of the rest leads next, until there are `most`. GO's aspects say different things of one
-- complex, so where `aspect` is filled, a term stands for none of another of them.
-- Gives each term's leader, which for a leading term is itself.
CREATE MACRO term_leaders(candidates, most := 30) AS TABLE
WITH RECURSIVE sifted AS (
    SELECT side, place, term, aspect, ancestors, carriers, 0 AS turn, NULL::VARCHAR AS leader FROM query_table(candidates)
    UNION ALL
    SELECT side, place, term, aspect, ancestors, carriers, turn + 1, CASE
        WHEN list_contains(ancestors, head['term']) OR list_contains(head['ancestors'], term) THEN head['term']
        WHEN aspect <> head['aspect'] AND NOT is_set(aspect) AND NOT is_set(head['aspect']) THEN NULL
        WHEN 2 * len(list_intersect(carriers, head['carriers'])) >= len(carriers) THEN head['term']
    END
    FROM sifted JOIN (
        SELECT side, arg_min({'term': term, 'aspect': aspect, 'ancestors': ancestors, 'carriers': carriers}, place) AS head
        FROM sifted WHERE leader IS NULL GROUP BY side
    ) USING (side)
    WHERE leader IS NULL AND turn < most
)
SELECT side, term, leader FROM sifted WHERE leader IS NOT NULL;

-- A window: the names of the three strongest other terms that have the same leader, within a `scope`.
CREATE MACRO stood_for(term, term_name, leader, place, scope := NULL) AS
    coalesce(min_by(term_name, place, 3) FILTER (term <> leader) OVER (PARTITION BY scope, leader), []);

-- The ancestors of each term of a dataset.
CREATE MACRO term_lineages(dataset_name) AS TABLE
SELECT term, coalesce(found, []) AS ancestors
FROM (SELECT term FROM term_frequency WHERE dataset = dataset_name)
LEFT JOIN (SELECT term, list(ancestor) AS found FROM dataset_ancestor WHERE dataset = dataset_name GROUP BY term) USING (term);

-- A term on more proteins than this is too broad to be a label, or to lead a list.
CREATE MACRO broadest_label() AS 1000;
