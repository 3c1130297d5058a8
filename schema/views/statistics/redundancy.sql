-- Whether an earlier term accounts for the same proteins as this one: it is an ancestor or descendant, or
-- their carriers have a Jaccard index of 0.75 or more. GO's aspects say different things of the same proteins,
-- so they are compared only with themselves and with sets. Three lists give the earlier terms, their ancestors,
-- and their {aspect, carriers}: one list of it all is several times as slow. `hits` counts the carriers.
CREATE MACRO is_redundant(term, aspect, ancestors, carriers, hits, terms_before, ancestors_before, before) AS CASE
    WHEN before IS NULL THEN false
    WHEN is_kin(term, ancestors, terms_before, flatten(ancestors_before)) THEN true
    -- |A∩B| / |A∪B| ≥ 3/4 is 7 |A∩B| ≥ 3 (|A| + |B|). The sizes alone rule out most pairs.
    ELSE coalesce(list_bool_or(list_transform(
        list_filter(before, lambda other:
            (other['aspect'] = aspect OR is_set(aspect) OR is_set(other['aspect']))
            AND 7 * least(hits, len(other['carriers'])) >= 3 * (hits + len(other['carriers']))),
        lambda other: 7 * len(list_intersect(carriers, other['carriers'])) >= 3 * (hits + len(other['carriers']))
    )), false)
END;

CREATE MACRO is_kin(term, ancestors, others, their_ancestors) AS
    list_has_any(ancestors, others) OR list_contains(their_ancestors, term);

-- A list or a ranking has many themes, each with many terms. On each `side` of the relation `candidates` (side,
-- place, term, ancestors, carriers), the first term leads, and stands for its kin and for every term half of
-- whose carriers are its own. The first of the rest leads next, until there are 30. Gives each term's leader.
CREATE MACRO term_leaders(candidates) AS TABLE
WITH RECURSIVE sifted AS (
    SELECT side, place, term, ancestors, carriers, 0 AS turn, NULL::VARCHAR AS leader FROM query_table(candidates)
    UNION ALL
    SELECT side, place, term, ancestors, carriers, turn + 1, CASE
        WHEN is_kin(term, ancestors, [head['term']], head['ancestors']) OR 2 * len(list_intersect(carriers, head['carriers'])) >= len(carriers)
        THEN head['term']
    END
    FROM sifted JOIN (
        SELECT side, arg_min({'term': term, 'ancestors': ancestors, 'carriers': carriers}, place) AS head
        FROM sifted WHERE leader IS NULL GROUP BY side
    ) USING (side)
    WHERE leader IS NULL AND turn < 30
)
SELECT term, leader FROM sifted WHERE leader IS NOT NULL;

-- A window: the names of the three strongest other terms that have the same leader.
CREATE MACRO stood_for(term, term_name, leader, place) AS
    coalesce(min_by(term_name, place, 3) FILTER (term <> leader) OVER (PARTITION BY leader), []);

-- A term on more proteins than this is too broad to be a label, or to lead a list.
CREATE MACRO broadest_label() AS 1000;

-- Outside a run, which has its own setting, a term is significant below this q.
CREATE MACRO default_fdr() AS 0.05;
